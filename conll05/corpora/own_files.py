"""A user's own corpus: a file in any format that we read, or a folder of column files such as OntoNotes."""

from dataclasses import replace
from pathlib import Path

from conll05._support.errors import InputError
from conll05._support.limits import MAX_TOKENS
from conll05._support.loops import log
from conll05.core.schemes import PROPBANK, SUFFIXES, in_scheme, pos_of_tag
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import treebank_words
from conll05.core.tree import tags_in
from conll05.features.lexicon import bundled_lexicon
from conll05.formats.readers import read_file

_BEFORE_BASE_FORM = frozenset({"to", "will", "would", "can", "could", "may", "might", "shall", "should", "must"})
_BEFORE_NOUNS = frozenset({"a", "an", "the", "no", "'s", "my", "your", "his", "her", "its", "our", "their", "of"})


def _completed(sentence: AnnotatedSentence, scheme: str) -> AnnotatedSentence:
    """Give each predicate the lemma and the part of speech that its file may not say.

    With no tags to go by, the word before tells "to found" from "she found", and "a rise" from "prices rise".
    """
    words, frames = ["", *(word.lower() for word in treebank_words(sentence.words))], []
    tags = tags_in(sentence.trees.get("given", ""))
    for frame in sentence.frames:
        verb, (before, word) = frame.predicate, words[frame.predicate.index : frame.predicate.index + 2]
        pos, tag = verb.pos, "VB" if before in _BEFORE_BASE_FORM else "VBD"
        if scheme == PROPBANK and not sentence.domain:
            lexicon = bundled_lexicon(scheme)
            others = [other for other in SUFFIXES if lexicon.entry(word, other) in lexicon.rolesets]
            is_other = others and (before in _BEFORE_NOUNS or not lexicon.is_verb(lexicon.lemma(word, tag)))
            pos = (pos_of_tag(tags[verb.index]) if tags else others[0] if is_other else None) or pos
        lemma = (verb.lemma or bundled_lexicon(scheme).predicate_lemma(word, tag)) if pos == "verb" else ""
        frames.append(replace(frame, predicate=replace(verb, lemma=lemma, pos=pos)))
    return replace(sentence, frames=tuple(frames))


def read_own_corpus(path: Path, encoding: str | None, pos: str, scheme: str) -> list[AnnotatedSentence]:
    """Return a file's sentences in a scheme, with the predicates that `pos` takes in."""
    sentences, propositions = [], 0
    for written in read_file(path, encoding):
        if written.length > MAX_TOKENS and written.propositions:
            raise written.error(f"the sentence has over {MAX_TOKENS} tokens; put a blank line after each sentence")
        sentences.append(in_scheme(_completed(written.annotated(), scheme), scheme, pos))
        propositions += len(written.propositions)
    if not sentences:
        raise InputError("no sentences were found", path)
    frames = [frame for sentence in sentences for frame in sentence.frames]
    if passed_over := propositions - len(frames):
        wanted = {"verb": "main verbs", "all": "main verbs, nouns or adjectives"}.get(pos, f"{pos}s")
        log.warning(f"Warning: {path}: {passed_over} of {propositions} propositions are not of {wanted}: left out")
    if not propositions:
        log.warning(f"Warning: {path}: there are no propositions, so nothing can be scored or learned")
    return sentences
