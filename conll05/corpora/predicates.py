"""The part of speech and the lemma of each predicate in a user's file.

Our own files say which predicates are nouns or adjectives, and so do CoNLL-2012's tags. For other files it is judged
here, from the frame files. "Invasion" can only be a noun. "Rise" may be either, so it is a verb unless the file plainly
has nouns too: a tagger's mistake must not take a verb out of a corpus of verbs.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from conll05.core.english import ARTICLES, MODALS, POSSESSIVE_DETERMINERS
from conll05.core.frames import Frame
from conll05.core.schemes import PROPBANK, SUFFIXES, pos_of_tag
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import treebank_words
from conll05.features.lexicon import bundled_lexicon
from conll05.formats.written import Proposition, WrittenSentence

_BEFORE_BASE_FORM = MODALS | {"to"}
_BEFORE_NOUNS = ARTICLES | POSSESSIVE_DETERMINERS | {"no", "'s", "of"}
_ROLES_OF_NOUNS = frozenset({"AM-ADJ", "AM-LVB", "ARGM-ADJ", "ARGM-LVB"})
# A file has nouns and adjectives if this share of its predicates cannot be verbs. In news, about a third of
# all predicates are nouns or adjectives; the margin is for a file of verbs with a stray mistake.
_LEAST_SHARE = 0.04


class _Guess(NamedTuple):
    """The likeliest part of speech of a predicate, and whether a verb is ruled out."""

    pos: str
    cannot_be_verb: bool = False


def _lower_case(words: Sequence[str]) -> list[str]:
    return [word.lower() for word in treebank_words(words)]


def _could_be_verb(word: str, lemma: str) -> bool:
    """Tell whether a word is a form of its file's lemma or, if the file has none, of any verb."""
    lexicon = bundled_lexicon(PROPBANK)
    lemmas = {find(word, tag) for find in (lexicon.lemma, lexicon.predicate_lemma) for tag in ("VB", "VBD")}
    if lemma and lemma.partition("_")[0] not in lemmas:
        return False
    return any(map(lexicon.is_verb, lemmas))


def _looks_nominal(proposition: Proposition, words: Sequence[str]) -> bool:
    """Tell "a rise" and "sharp rises of" from "prices rise", where there are no tags to go by."""
    index = proposition.position
    if any(label in _ROLES_OF_NOUNS for _, _, label in proposition.pieces):
        return True
    if words[index].endswith("ed"):
        return False
    return not _BEFORE_NOUNS.isdisjoint(words[index - 1 : index]) or "of" in words[index + 1 : index + 2]


def _guess(proposition: Proposition, words: Sequence[str], tags: Sequence[str] | None) -> _Guess:
    tagged = pos_of_tag(tags[proposition.position]) if tags else None
    if tagged == "verb" or not words:
        return _Guess("verb")
    lexicon, word = bundled_lexicon(PROPBANK), words[proposition.position]
    listed = [pos for pos in SUFFIXES if lexicon.entry(word, pos) in lexicon.rolesets]
    if not listed:
        return _Guess(tagged or "verb")
    if not _could_be_verb(word, proposition.lemma):
        return _Guess(tagged or listed[0], cannot_be_verb=True)
    return _Guess(tagged or (listed[0] if _looks_nominal(proposition, words) else "verb"))


def parts_of_speech(sentences: Sequence[WrittenSentence]) -> list[dict[int, str]]:
    """Return each predicate's part of speech by its position, for each sentence of one file."""
    found: list[dict[int, str]] = []
    guesses: list[tuple[int, int, _Guess]] = []
    for number, sentence in enumerate(sentences):
        found.append({given.position: given.pos or "verb" for given in sentence.propositions})
        if unstated := [given for given in sentence.propositions if not given.pos]:
            words = _lower_case(sentence.words or ())
            guesses += [(number, given.position, _guess(given, words, sentence.tags)) for given in unstated]
    marks_its_nouns = any(pos != "verb" for stated in found for pos in stated.values())
    certain = sum(guess.cannot_be_verb for _, _, guess in guesses)
    has_unmarked_nouns = not marks_its_nouns and certain >= _LEAST_SHARE * len(guesses)
    for number, position, guess in guesses:
        if has_unmarked_nouns or guess.cannot_be_verb:
            found[number][position] = guess.pos
    return found


def _lemma(words: Sequence[str], index: int, pos: str, scheme: str) -> str:
    """Look a predicate's lemma up. The word before tells "to found" from "she found"."""
    if pos != "verb":
        lexicon = bundled_lexicon(PROPBANK)
        return lexicon.lemma_of_entry(lexicon.entry(words[index], pos))
    tag = "VB" if index > 0 and words[index - 1] in _BEFORE_BASE_FORM else "VBD"
    return bundled_lexicon(scheme).predicate_lemma(words[index], tag)


def _completed(frame: Frame, pos: str, words: Sequence[str], scheme: str) -> Frame:
    lemma = frame.predicate.lemma or _lemma(words, frame.predicate.index, pos, scheme)
    return replace(frame, predicate=replace(frame.predicate, lemma=lemma, pos=pos))


def annotated_sentences(sentences: Sequence[WrittenSentence], scheme: str) -> list[AnnotatedSentence]:
    """Return one file's sentences, with a part of speech and a lemma for every predicate."""
    completed = []
    for written, parts in zip(sentences, parts_of_speech(sentences), strict=True):
        sentence = written.annotated()
        words = _lower_case(sentence.words)
        frames = tuple(_completed(frame, parts[frame.predicate.index], words, scheme) for frame in sentence.frames)
        completed.append(replace(sentence, frames=frames))
    return completed
