"""The spaCy component: `nlp.add_pipe("conll05")`, then `doc._.frames`.

spaCy imports this module whenever it starts, so the labeler is imported only when a component is first used.
"""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from conll05._support.files import replacing
from conll05._support.loops import Notices, batches, log
from conll05.core.frames import Frame, Sentence
from conll05.formats.records import frame_from_json, to_json

# A frame lies in `doc.user_data` under the key that spaCy would give an attribute of its verb: ("._.", _KEY, offset,
# None). spaCy moves such keys when it cuts or joins Docs. So a frame's own positions are characters from its verb.
_KEY = "conll05"
_MODELS = ("model", "properties")


def _frame_keys(doc: Doc) -> list[tuple[Any, ...]]:
    return sorted(key for key in doc.user_data if isinstance(key, tuple) and key[:2] == ("._.", _KEY))


def _store(doc: Doc, sentence: Sentence) -> None:
    """Plain JSON values, which DocBin and worker processes carry."""
    whole = to_json(sentence)
    for record in whole["frames"]:
        record["thresholds"] = whole.get("thresholds")
        verb = record["predicate"]
        origin = sentence.offsets[verb["index"]][0]

        def place(start: int, end: int, origin: int = origin) -> tuple[int, str]:
            return sentence.offsets[start][0] - origin, sentence.text_of([(start, end)])

        verb["index"] = place(verb["index"], verb["index"] + 1)
        for part in (verb, *record["arguments"]):
            part["spans"] = [place(*span) for span in part["spans"]]
        for argument in record["arguments"]:
            argument["head"] = place(argument["head"], argument["head"] + 1)
        doc.user_data["._.", _KEY, origin, None] = record


def _restored(doc: Doc, text: str, origin: int, record: dict[str, Any]) -> Frame | None:
    """The frame in this Doc's tokens, less whatever was cut off."""

    def tokens(shift: int, written: str) -> tuple[int, int] | None:
        start = origin + shift
        if start < 0 or not text.startswith(written, start):
            return None
        span = doc.char_span(start, start + len(written), alignment_mode="expand")
        return span.start, span.end

    if not (word := tokens(*record["predicate"]["index"])):
        return None
    verb_spans = [span for place in record["predicate"]["spans"] if (span := tokens(*place))]
    arguments = []
    for argument in record["arguments"]:
        spans, head = [tokens(*place) for place in argument["spans"]], tokens(*argument["head"])
        if head and all(spans):
            arguments.append({**argument, "spans": spans, "head": head[0]})
    verb = {**record["predicate"], "index": word[0], "spans": verb_spans or [word]}
    return frame_from_json({**record, "predicate": verb, "arguments": arguments}, record.get("thresholds"))


def _frames_of_doc(doc: Doc) -> list[Frame]:
    if _KEY in doc.user_data:
        from conll05.migrations import frames_of_old_doc

        return frames_of_old_doc(doc.user_data[_KEY], doc)
    text = doc.text
    return [frame for key in _frame_keys(doc) if (frame := _restored(doc, text, key[2], doc.user_data[key]))]


def _frames_of_span(span: Span) -> list[Frame]:
    return [frame for frame in _frames_of_doc(span.doc) if span.start <= frame.predicate.index < span.end]


Doc.set_extension("frames", getter=_frames_of_doc, force=True)
Span.set_extension("frames", getter=_frames_of_span, force=True)


def _sentences(doc: Doc) -> Iterator[Sentence]:
    """spaCy's own sentences or, if nothing has set any, ours over spaCy's tokens."""
    spans = list(doc.sents) if doc.has_annotation("SENT_START") else None
    if spans is None:
        from conll05.text import split_sentences

        starts = {sentence.start for sentence in split_sentences(doc.text)}
        cuts = sorted({0, len(doc), *(token.i for token in doc if token.idx in starts)})
        spans = [doc[start:end] for start, end in zip(cuts, cuts[1:], strict=False)]
    for span in spans:
        if tokens := [token for token in span if not token.is_space]:
            offsets = tuple((token.idx, token.idx + len(token)) for token in tokens)
            yield Sentence(span.text, tuple(token.text for token in tokens), offsets, start=span.start_char)


class RoleComponent:
    def __init__(self, **settings: Any) -> None:
        self.settings = settings
        self._labeler: Any = None

    def __getstate__(self) -> dict[str, Any]:
        return {"settings": self.settings, "_labeler": None}

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        from conll05 import load
        from conll05.text.language import NOT_ENGLISH, is_passed_over

        notices = Notices()
        self._labeler = self._labeler or load(**self.settings)
        for batch in batches(docs, batch_size):
            owned = [(doc, sentence) for doc in batch for sentence in _sentences(doc)]
            sentences = [sentence for _, sentence in owned]
            for doc in batch:
                for key in (_KEY, *_frame_keys(doc)):  # a second component's frames replace the first's
                    doc.user_data.pop(key, None)
            for (doc, _), sentence in zip(owned, self._labeler.label(sentences), strict=True):
                if sentence.error:
                    log.warning(f"Character {sentence.start}: {sentence.error}")
                notices.say_if(is_passed_over(sentence), NOT_ENGLISH)
                _store(doc, sentence)
            yield from batch

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        """A saved pipeline has its own copy of any model file, so that it can be moved."""
        Path(path).mkdir(exist_ok=True)
        for name in _MODELS:
            copy = Path(path, f"{name}.zip")
            if isinstance(file := self.settings.get(name), str):
                with replacing(copy) as temporary:
                    shutil.copyfile(file, temporary)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> "RoleComponent":
        """The copies stand in for model files that are no longer where the settings say."""
        for name in _MODELS:
            file, copy = self.settings.get(name), Path(path, f"{name}.zip")
            if isinstance(file, str) and not Path(file).exists() and copy.exists():
                self.settings[name], self._labeler = str(copy.resolve()), None
        return self


@Language.factory(
    "conll05",
    default_config={"model": None, "parser": "builtin", "properties": True, "pos": "verb", "scheme": None},
    assigns=["doc._.frames"],
)
def make_component(
    nlp: Language, name: str, model: str | None, parser: str, properties: bool | str, pos: str, scheme: str | None
) -> RoleComponent:
    return RoleComponent(model=model, parser=parser, properties=properties, pos=pos, scheme=scheme)
