"""Keeping frames and pronouns' links in a spaCy Doc, and reading them back in that Doc's own tokens.

A frame lies in `doc.user_data` as plain JSON values, which DocBin and worker processes carry. Its key is the one that
spaCy would give an attribute of its predicate's token, and spaCy moves such keys when it cuts or joins Docs. So a frame
counts no tokens: each of its spans is a *place*, the number of characters from its key and the text that is there.
A link is kept in the same way, under its pronoun's token.
"""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc, Span

from conll05.core.frames import Frame, PronounLink, Sentence
from conll05.formats.records import frame_from_json, to_json

_NAME = "conll05"
_PRONOUNS = "conll05_pronoun"
Record = dict[str, Any]


def _key(origin: int, name: str = _NAME) -> tuple[str, str, int, None]:
    return "._.", name, origin, None


def _origin_of(doc: Doc, start: int, end: int) -> int:
    """Return the character at which to keep a word's record: the start of its last part, if spaCy cuts it."""
    return max(start, doc.char_span(start, end, alignment_mode="expand")[-1].idx)


def _origins(doc: Doc, name: str = _NAME) -> list[int]:
    """Return the character at which each of a Doc's frames, or each of its links, is kept."""
    return sorted(key[2] for key in doc.user_data if isinstance(key, tuple) and key[:2] == ("._.", name))


def store_frames(doc: Doc, sentences: Iterable[Sentence]) -> None:
    """Keep the frames of a Doc's labelled sentences, in place of any that it had."""
    for key in (_NAME, *map(_key, _origins(doc))):
        doc.user_data.pop(key, None)
    for sentence in sentences:
        whole = to_json(sentence)
        for record in whole["frames"]:
            origin = _origin_of(doc, *sentence.offsets[record["predicate"]["index"]])
            _count_in_characters(record, sentence, origin)
            doc.user_data[_key(origin)] = {**record, "thresholds": whole.get("thresholds")}


def _count_in_characters(record: Record, sentence: Sentence, origin: int) -> None:
    """Change a frame's positions from the sentence's tokens to places."""

    def place(start: int, end: int) -> tuple[int, str]:
        return sentence.offsets[start][0] - origin, sentence.text_of([(start, end)])

    predicate = record["predicate"]
    predicate["index"] = place(predicate["index"], predicate["index"] + 1)
    for part in (predicate, *record["arguments"]):
        part["spans"] = [place(*span) for span in part["spans"]]
    for argument in record["arguments"]:
        argument["head"] = place(argument["head"], argument["head"] + 1)


def _tokens_at(doc: Doc, start: int, written: str) -> tuple[int, int] | None:
    """Return the tokens that hold some text, or None if that text was cut from the Doc."""
    span = doc.char_span(start, start + len(written), alignment_mode="expand") if start >= 0 else None
    if span is None or not span.text_with_ws.startswith(written, start - span.start_char):
        return None
    return span.start, span.end


def _restored(doc: Doc, origin: int) -> Frame | None:
    """Return a frame in this Doc's tokens, less whatever was cut off.

    spaCy cuts some of our words in parts. A word's position is then that of its last part: "elected" in "re-elected".
    """

    def tokens(shift: int, written: str) -> tuple[int, int] | None:
        return _tokens_at(doc, origin + shift, written)

    record = doc.user_data[_key(origin)]
    word = tokens(*record["predicate"]["index"])
    if not word:
        return None
    arguments = []
    for argument in record["arguments"]:
        spans = [tokens(*place) for place in argument["spans"]]
        head = tokens(*argument["head"])
        if head and all(spans):
            arguments.append({**argument, "spans": spans, "head": head[1] - 1})
    own_spans = [span for place in record["predicate"]["spans"] if (span := tokens(*place))]
    predicate = {**record["predicate"], "index": word[1] - 1, "spans": own_spans or [word]}
    return frame_from_json({**record, "predicate": predicate, "arguments": arguments}, record.get("thresholds"))


def _frames_at(doc: Doc, origins: Iterable[int]) -> list[Frame]:
    if _NAME in doc.user_data:
        from conll05.migrations import frames_of_old_doc

        return frames_of_old_doc(doc.user_data[_NAME], doc)
    return [frame for origin in origins if (frame := _restored(doc, origin))]


def frames_of_doc(doc: Doc) -> list[Frame]:
    """Return all of a Doc's frames, in order."""
    return _frames_at(doc, _origins(doc))


def frames_of_span(span: Span) -> list[Frame]:
    """Return the frames whose predicates lie in a span. No other part of the Doc is looked at."""
    origins = [origin for origin in range(span.start_char, span.end_char) if _key(origin) in span.doc.user_data]
    return [frame for frame in _frames_at(span.doc, origins) if span.start <= frame.predicate.index < span.end]


def store_pronouns(doc: Doc, sentences: Iterable[Sentence]) -> None:
    """Keep the links of a Doc's pronouns, in place of any that it had."""
    for origin in _origins(doc, _PRONOUNS):
        del doc.user_data[_key(origin, _PRONOUNS)]
    text = doc.text  # spaCy joins its tokens anew each time that it is asked
    for sentence in sentences:
        for link in sentence.pronouns:
            start, end = sentence.offsets[link.index]
            origin = _origin_of(doc, start, end)
            doc.user_data[_key(origin, _PRONOUNS)] = {
                "pronoun": (start - origin, text[start:end]),
                "phrase": (link.start - origin, text[link.start : link.end]),
                "name": link.name,
                "score": link.score,
            }


def _links_at(doc: Doc, origins: Iterable[int]) -> list[PronounLink]:
    """Return the links in this Doc's tokens and characters, less any whose noun phrase was cut off."""
    links = []
    for origin in origins:
        record = doc.user_data[_key(origin, _PRONOUNS)]
        (shift, pronoun), (phrase_shift, phrase) = record["pronoun"], record["phrase"]
        word, start = _tokens_at(doc, origin + shift, pronoun), origin + phrase_shift
        if word and _tokens_at(doc, start, phrase):
            links.append(PronounLink(word[1] - 1, record["name"], start, start + len(phrase), record["score"]))
    return links


def pronouns_of_doc(doc: Doc) -> list[PronounLink]:
    """Return the links of all of a Doc's pronouns, in order."""
    return _links_at(doc, _origins(doc, _PRONOUNS))


def pronouns_of_span(span: Span) -> list[PronounLink]:
    """Return the links of the pronouns that lie in a span. Their noun phrases may lie before it."""
    characters = range(span.start_char, span.end_char)
    return _links_at(span.doc, [origin for origin in characters if _key(origin, _PRONOUNS) in span.doc.user_data])
