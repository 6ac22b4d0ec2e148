"""The spaCy component: `nlp.add_pipe("conll05")`, then `doc._.frames` and `doc._.pronouns`.

spaCy imports this module whenever it starts, so the labeler is imported only when a component is first used.
"""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from conll05._support.batching import batches
from conll05._support.files import replacing
from conll05._support.progress import Notices, log
from conll05.core.frames import Sentence
from conll05.spacy_frames import (
    frames_of_doc,
    frames_of_span,
    pronouns_of_doc,
    pronouns_of_span,
    store_frames,
    store_pronouns,
)

_MODELS = ("model", "properties")

Doc.set_extension("frames", getter=frames_of_doc, force=True)
Span.set_extension("frames", getter=frames_of_span, force=True)
Doc.set_extension("pronouns", getter=pronouns_of_doc, force=True)
Span.set_extension("pronouns", getter=pronouns_of_span, force=True)


def _sentences(doc: Doc, notices: Notices) -> list[Sentence]:
    """Read a Doc's text as the command would. If an earlier component found its sentences, they end where it says."""
    from conll05.text import split_sentences

    starts = [span.start_char for span in doc.sents] if doc.has_annotation("SENT_START") else None
    return list(split_sentences(doc.text, notices=notices, starts=starts))


class RoleComponent:
    """Labels each Doc, with the `settings` of `conll05.load`."""

    def __init__(self, **settings: Any) -> None:
        self.settings = settings
        self._labeler: Any = None

    def __getstate__(self) -> dict[str, Any]:
        return {"settings": self.settings, "_labeler": None}

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        from conll05 import load

        notices = Notices()
        self._labeler = self._labeler or load(**self.settings)
        for batch in batches(docs, batch_size):
            labelled = self._labeler.label_documents([_sentences(doc, notices) for doc in batch], notices)
            for doc, sentences in zip(batch, labelled, strict=True):
                store_frames(doc, sentences)
                store_pronouns(doc, sentences)
                for sentence in sentences:
                    if sentence.error:
                        log.warning(f"Character {sentence.start}: {sentence.error}")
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
    default_config={
        "model": None,
        "parser": "builtin",
        "properties": True,
        "pos": "verb",
        "scheme": None,
        "referents": True,
    },
    assigns=["doc._.frames", "doc._.pronouns"],
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    parser: str,
    properties: bool | str,
    pos: str,
    scheme: str | None,
    referents: bool,
) -> RoleComponent:
    return RoleComponent(model=model, parser=parser, properties=properties, pos=pos, scheme=scheme, referents=referents)
