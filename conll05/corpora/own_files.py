"""A user's own corpus: a file in any format that we read, or a folder of column files such as OntoNotes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from conll05._support.errors import InputError
from conll05._support.limits import MAX_TOKENS
from conll05._support.progress import log
from conll05.core.frames import Frame
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import treebank_words
from conll05.features.lexicon import Lexicon, bundled_lexicon
from conll05.formats.readers import read_file

_BEFORE_BASE_FORM = frozenset({"to", "will", "would", "can", "could", "may", "might", "shall", "should", "must"})


def _with_lemma(frame: Frame, words: Sequence[str], lexicon: Lexicon) -> Frame:
    """There are no tags to go by, so the word before tells "to found" from "she found"."""
    index = frame.predicate.index
    tag = "VB" if index > 0 and words[index - 1] in _BEFORE_BASE_FORM else "VBD"
    lemma = frame.predicate.lemma or lexicon.predicate_lemma(words[index], tag)
    return replace(frame, predicate=replace(frame.predicate, lemma=lemma))


def _with_lemmas(sentence: AnnotatedSentence, lexicon: Lexicon) -> AnnotatedSentence:
    words = [word.lower() for word in treebank_words(sentence.words)]
    return replace(sentence, frames=tuple(_with_lemma(frame, words, lexicon) for frame in sentence.frames))


def read_own_corpus(path: Path, encoding: str | None = None) -> list[AnnotatedSentence]:
    """The sentences in CoNLL-2005's conventions. Verbs get lemmas where the format has none."""
    sentences, propositions = [], 0
    for written in read_file(path, encoding):
        if written.length > MAX_TOKENS and written.propositions:
            raise written.error(f"the sentence has over {MAX_TOKENS} tokens; put a blank line after each sentence")
        sentences.append(written.annotated())
        propositions += len(written.propositions)
    if not sentences:
        raise InputError("no sentences were found", path)
    frames = [frame for sentence in sentences for frame in sentence.frames]
    if passed_over := propositions - len(frames):
        log.warning(f"Warning: {path}: {passed_over} of {propositions} propositions are not of main verbs: left out")
    if not propositions:
        log.warning(f"Warning: {path}: there are no propositions, so nothing can be scored or learned")
    if all(frame.predicate.lemma for frame in frames):
        return sentences
    lexicon = bundled_lexicon()
    return [_with_lemmas(sentence, lexicon) for sentence in sentences]
