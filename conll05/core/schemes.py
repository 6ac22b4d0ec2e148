"""The two *schemes* of roles and rolesets, and the parts of speech that get frames.

`2005` is the shared task's: verbs alone, with PropBank's first roles. `propbank` is today's: the rolesets of frames
3.4, more adjuncts such as AM-GOL, and frames for nouns and adjectives too. A corpus is kept in its own labels, and is
brought to a scheme as it is loaded.
"""

from dataclasses import replace

from conll05._support.errors import InputError, check_choice
from conll05.core.frames import Frame, Predicate, frame_from_pieces
from conll05.core.roles import from_propbank
from conll05.core.sentences import AnnotatedSentence

SCHEMES = CLASSIC, PROPBANK = ("2005", "propbank")
POS_CHOICES = ("verb", "noun", "adjective", "all")
LATER_CONVENTIONS = "ontonotes"  # the domain of a corpus that follows today's PropBank
# PropBank names a noun's entry in its frame files "invasion-n", and an adjective's "happy-j".
SUFFIXES = {"noun": "-n", "adjective": "-j"}
_POS_OF_SUFFIX = {suffix: pos for pos, suffix in SUFFIXES.items()}


def pos_of_entry(entry: str) -> str:
    """Return the part of speech of an entry, such as "invade" or "invasion-n". A bare "-n" is any noun."""
    return _POS_OF_SUFFIX.get(entry[-2:], "verb")


def pos_of_tag(tag: str) -> str | None:
    """Return the kind of predicate that a word with one of the Treebank's tags can be."""
    return {"VB": "verb", "NN": "noun", "JJ": "adjective"}.get(tag[:2])


def entry_of(frame: Frame) -> str:
    """Return a verb's lemma, or else the bare suffix that stands for a noun or adjective yet to be looked up."""
    return SUFFIXES.get(frame.predicate.pos, frame.predicate.lemma)


def marked_lemma(predicate: Predicate) -> str:
    """Return a lemma as files give it, with its part of speech: invade for "invaded", and invade-n for "invasion"."""
    return predicate.lemma + SUFFIXES.get(predicate.pos, "")


def split_mark(marked: str) -> tuple[str, str | None]:
    """Return the lemma and the part of speech, which is None if there is no mark. This undoes `marked_lemma`."""
    pos = _POS_OF_SUFFIX.get(marked[-2:])
    return (marked.removesuffix(SUFFIXES[pos]), pos) if pos else (marked, None)


def scheme_for(scheme: str | None, pos: str, usual: str = CLASSIC) -> str:
    """Return a run's scheme: the one that is asked for, or else the one that `pos` needs, or else the `usual` one."""
    check_choice("pos", pos, POS_CHOICES)
    scheme = str(scheme or (usual if pos == "verb" else PROPBANK))
    check_choice("scheme", scheme, SCHEMES)
    if scheme == CLASSIC and pos != "verb":
        raise InputError(f"the scheme 2005 has only verbs; for pos {pos}, leave the scheme out or give propbank")
    return scheme


def _relabelled(frame: Frame, scheme: str) -> Frame:
    pieces, predicate = frame.pieces(), frame.predicate
    renamed = [
        (start, end, from_propbank(label) if scheme == CLASSIC else label.replace("AM-PNC", "AM-PRP"))
        for start, end, label in pieces
    ]
    if renamed == pieces:
        return frame
    return frame_from_pieces(predicate.index, predicate.lemma, predicate.roleset, renamed, predicate.pos)


def in_scheme(sentence: AnnotatedSentence, scheme: str = CLASSIC, pos: str = "verb") -> AnnotatedSentence:
    """Return a sentence with only these predicates, and with each role as the scheme has it."""
    frames = (_relabelled(frame, scheme) for frame in sentence.frames if pos in ("all", frame.predicate.pos))
    return replace(sentence, frames=tuple(frames))
