"""A user's own corpus: a file in any format that we read, or a folder of column files such as OntoNotes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from conll05._support.errors import InputError
from conll05._support.limits import MAX_TOKENS
from conll05._support.loops import log
from conll05.core.schemes import CLASSIC, PROPBANK, SUFFIXES, in_scheme, pos_of_tag, scheme_for
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import treebank_words
from conll05.core.tree import tags_in
from conll05.features.lexicon import bundled_lexicon
from conll05.formats.readers import read_file

_BEFORE_BASE_FORM = frozenset({"to", "will", "would", "can", "could", "may", "might", "shall", "should", "must"})
_BEFORE_NOUNS = frozenset({"a", "an", "the", "no", "'s", "my", "your", "his", "her", "its", "our", "their", "of"})
# A file that marks no noun or adjective is still taken to have some, if over this share of its predicates cannot be
# verbs. SHARES
_NOT_VERBS_BY_CHANCE = 0.05


def pos_of_sentences(sentences: Iterable[AnnotatedSentence]) -> str:
    """Return the narrowest `pos` that takes in all the sentences' predicates: verb, noun, adjective or all."""
    parts = {frame.predicate.pos for sentence in sentences for frame in sentence.frames}
    return "all" if len(parts) > 1 else next(iter(parts), "verb")


def _in_context(sentence: AnnotatedSentence, index: int) -> tuple[str, str]:
    """Return the word before a predicate, and the predicate's own, in lower case."""
    words = ["", *treebank_words(sentence.words)]
    return words[index].lower(), words[index + 1].lower()


def _likely_verb_tag(before: str) -> str:
    """Return the tag of a verb after this word, which tells "to found" from "she found"."""
    return "VB" if before in _BEFORE_BASE_FORM else "VBD"


def _listed_pos(word: str) -> str | None:
    """Return "noun" or "adjective", if the frame files list the word as one."""
    lexicon = bundled_lexicon(PROPBANK)
    return next((pos for pos in SUFFIXES if lexicon.entry(word, pos) in lexicon.rolesets), None)


def _cannot_be_verb(before: str, word: str) -> bool:
    """Tell whether the frame files know a word only as a noun or an adjective, as they do "invasion"."""
    lexicon = bundled_lexicon(PROPBANK)
    return bool(_listed_pos(word)) and not lexicon.is_verb(lexicon.lemma(word, _likely_verb_tag(before)))


def _has_unmarked_nominals(sentences: Sequence[AnnotatedSentence]) -> bool:
    """Tell whether more of a file's supposed verbs cannot be verbs than slips would explain."""
    cannot_be_verbs = [
        _cannot_be_verb(*_in_context(sentence, frame.predicate.index))
        for sentence in sentences
        for frame in sentence.frames
    ]
    return sum(cannot_be_verbs) > _NOT_VERBS_BY_CHANCE * len(cannot_be_verbs)


def _guessed_pos(sentence: AnnotatedSentence, index: int) -> str:
    """Guess a predicate's part of speech by its tag. With no tags, the word before tells "a rise" from "they rise"."""
    if tags := tags_in(sentence.trees.get("given", "")):
        return pos_of_tag(tags[index]) or "verb"
    before, word = _in_context(sentence, index)
    if before in _BEFORE_NOUNS or _cannot_be_verb(before, word):
        return _listed_pos(word) or "verb"
    return "verb"


def _with_guessed_pos(sentence: AnnotatedSentence) -> AnnotatedSentence:
    frames = []
    for frame in sentence.frames:
        predicate = replace(frame.predicate, pos=_guessed_pos(sentence, frame.predicate.index))
        frames.append(replace(frame, predicate=predicate))
    return replace(sentence, frames=tuple(frames))


def _with_lemmas(sentence: AnnotatedSentence, scheme: str) -> AnnotatedSentence:
    """Give each verb the lemma that its file may not say. A noun or adjective is looked up by its word, and has none."""
    frames = []
    for frame in sentence.frames:
        lemma = frame.predicate.lemma
        if frame.predicate.pos != "verb":
            lemma = ""
        elif not lemma:
            before, word = _in_context(sentence, frame.predicate.index)
            lemma = bundled_lexicon(scheme).predicate_lemma(word, _likely_verb_tag(before))
        frames.append(replace(frame, predicate=replace(frame.predicate, lemma=lemma)))
    return replace(sentence, frames=tuple(frames))


def _read(path: Path, encoding: str | None, expects_nominals: bool = False) -> tuple[list[AnnotatedSentence], int]:
    """Return a file's sentences, each predicate with its part of speech, and count the propositions written there."""
    sentences, propositions = [], 0
    for written in read_file(path, encoding):
        if written.length > MAX_TOKENS and written.propositions:
            raise written.error(f"the sentence has over {MAX_TOKENS} tokens; put a blank line after each sentence")
        sentences.append(written.annotated())
        propositions += len(written.propositions)
    if not sentences:
        raise InputError("no sentences were found", path)
    is_marked = pos_of_sentences(sentences) != "verb" or any(sentence.domain for sentence in sentences)
    if not is_marked and (expects_nominals or _has_unmarked_nominals(sentences)):
        sentences = list(map(_with_guessed_pos, sentences))
    return sentences, propositions


def pos_of_files(paths: Iterable[Path], encoding: str | None = None) -> str:
    """Return the narrowest `pos` that takes in all the predicates of some files."""
    return pos_of_sentences(sentence for path in paths for sentence in _read(path, encoding)[0])


def read_own_corpus(path: Path, encoding: str | None, pos: str | None, scheme: str | None) -> list[AnnotatedSentence]:
    """Return a file's sentences, with the predicates that `pos` takes in. None takes in all that the scheme can."""
    sentences, propositions = _read(path, encoding, expects_nominals=pos not in (None, "verb"))
    pos = pos or ("verb" if scheme == CLASSIC else pos_of_sentences(sentences))
    scheme = scheme_for(scheme, pos)
    sentences = [_with_lemmas(in_scheme(sentence, scheme, pos), scheme) for sentence in sentences]
    frames = [frame for sentence in sentences for frame in sentence.frames]
    if passed_over := propositions - len(frames):
        wanted = {"verb": "main verbs", "all": "main verbs, nouns or adjectives"}.get(pos, f"{pos}s")
        log.warning(f"Warning: {path}: {passed_over} of {propositions} propositions are not of {wanted}: left out")
    if not propositions:
        log.warning(f"Warning: {path}: there are no propositions, so nothing can be scored or learned")
    return sentences
