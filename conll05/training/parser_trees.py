"""The trees that the built-in parser learns from. None comes from the NLTK sample or from a test set.

Trees of everyday English and of fiction, for the parser to learn from.

Nobody parsed these sentences, but their verbs and arguments are marked. So a first parser lists its best parses, with
the tags that the marks imply, and the first parse in which every argument is a sister of its verb's spine is kept.
"""

import sys
from collections.abc import Iterator, Sequence

from conll05._support.loops import batches, progress
from conll05.core.frames import Span
from conll05.core.roles import MODAL, NEGATION
from conll05.core.sentences import PARTLY_LABELLED, AnnotatedSentence
from conll05.core.spelling import treebank_words, unescape
from conll05.core.tree import Tree, read_tree
from conll05.corpora import TEST_SETS, load_corpus
from conll05.corpora.leaks import HeldOutText
from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon, bundled_lexicon
from conll05.features.pruning import PRUNERS
from conll05.models.candidates import gold_pieces
from conll05.models.predicates import find_predicates
from conll05.parsers import get_parser
from conll05.parsers.bllip import BllipParser
from conll05.parsers.builtin.parser import BuiltinParser, KnownTags
from conll05.parsers.cache import cached_parses
from conll05.training.plain_text import SOURCES_WITH_WEB_TEXT, headlines, mixed_sample
from conll05.training.restyling import Restyler, as_people_type

_HELD_OUT = (*TEST_SETS, "dev", "ewt-dev", "examples-dev", "everyday-dev")
_LONGEST_LEARNED, _LONGEST_TAUGHT = 60, 40  # words; a chart grows with the square of the length
_RESTYLED_FOR_TEACHER = 400  # trees in each style


def _argument_spans(sentence: AnnotatedSentence) -> set[Span]:
    return {(start, end) for frame in sentence.frames for start, end, _ in frame.pieces()}


def _agreement(tree: Tree, sentence: AnnotatedSentence) -> int:
    """How many of PropBank's arguments are constituents of the tree. People marked those spans on the gold trees."""
    spans = {(node.start, node.end) for node in tree.nodes()}
    return len(spans & _argument_spans(sentence))


def _is_whole(tree: Tree, sentence: AnnotatedSentence) -> bool:
    return _agreement(tree, sentence) == len(_argument_spans(sentence))


def _bllip(jobs: int) -> BllipParser:
    return BllipParser(nbest=20, overparsing=7, jobs=jobs)  # over three times as fast as its defaults


def wsj_trees(jobs: int) -> list[Tree]:
    """Return a tree for each public sentence of the WSJ.

    It is the shared task's own, by Charniak's parser, if that has all of PropBank's arguments as constituents.
    Otherwise BLLIP's ten best are tried too, and the first that has the most is taken.
    """
    sentences = [sentence for sentence in load_corpus("train") if not sentence.wordless]
    trees = [read_tree(sentence.trees["charniak"]) for sentence in sentences]
    faulty = [number for number, sentence in enumerate(sentences) if not _is_whole(trees[number], sentence)]
    parses = cached_parses(_bllip(jobs), [treebank_words(sentences[number].words) for number in faulty], 10)
    for number, ranked in zip(faulty, parses, strict=True):
        choices = [*(tree for _, tree in ranked), trees[number]]
        trees[number] = max(choices, key=lambda tree: _agreement(tree, sentences[number]))
    return trees


def ewt_trees() -> Iterator[Tree]:
    """EWT's training trees, with hyphenated words both split and joined."""
    for sentence in load_corpus("ewt-train"):
        yield from (read_tree(brackets) for brackets in sentence.trees.values())


def training_trees(extra: int, jobs: int) -> Iterator[Tree]:
    """The first stage's: WSJ with and without words, EWT, and `extra` sentences of other text."""
    yield from wsj_trees(jobs)
    for sentence in load_corpus("train"):
        if sentence.wordless and sentence.frames:
            tree = read_tree(sentence.trees["charniak"])
            if _is_whole(tree, sentence):  # the others are known to be wrong
                yield tree
    yield from ewt_trees()
    bllip = _bllip(jobs)
    for texts in batches(mixed_sample(extra), 2000):
        yield from (ranked[0][1] for ranked in cached_parses(bllip, texts, 1) if ranked)


def teacher_trees(jobs: int) -> list[Tree]:
    """Return what benepar learns from: the WSJ and EWT, and some of their sentences again in other styles."""
    trees = [*wsj_trees(jobs), *ewt_trees()]
    trees += [*as_people_type(trees)[::2], *Restyler(trees, bundled_lexicon()).sample(_RESTYLED_FOR_TEACHER)]
    return [tree for tree in trees if tree.end <= _LONGEST_LEARNED]


def development_trees() -> list[Tree]:
    """Return every fourth tree of EWT's development split, which is enough to watch training by."""
    return [read_tree(sentence.trees["gold"]) for sentence in load_corpus("ewt-dev")[::4]]


def unquoted_text(size: int) -> list[list[str]]:
    """Return at most `size` sentences of plain text, headlines first. None quotes a test or development set."""
    held_out = HeldOutText(sentence for name in _HELD_OUT for sentence in load_corpus(name))
    sample = [*headlines(), *mixed_sample(sys.maxsize, SOURCES_WITH_WEB_TEXT, _LONGEST_TAUGHT)]
    return [words for words in sample if not held_out.is_quoted_in(unescape(" ".join(words)))][:size]


def taught_trees(teacher: str, size: int) -> Iterator[Tree]:
    """Yield a benepar model's parses of that text. They are cached, so a stopped run goes on.

    This is *uptraining* (Petrov et al. 2010). Only 23,000 sentences have both public words and a good tree. That is few
    for a linear parser, but enough for one with a pretrained encoder, which can then make as many trees as are wanted.
    """
    parser = get_parser(f"benepar:{teacher}")
    for sentences in batches(unquoted_text(size), 5000):
        yield from (ranked[0][1] for ranked in cached_parses(parser, sorted(sentences, key=len), 1) if ranked)


_AUXILIARIES = frozenset({"be", "have", "do", "get", "go", "gon", "use"})
_SENTENCES = frozenset({"S", "SQ", "SBARQ", "SINV"})
_TAG_OF_LABEL = {"C-V": "RP", MODAL: "MD", NEGATION: "RB"}


def _verb_tags(word: str, lemma: str, lexicon: Lexicon) -> set[str]:
    """The tags that a verb's spelling allows."""
    if lemma == "be" or word.startswith("'"):
        return {"VB", "VBP", "VBZ", "VBD", "VBN", "VBG"}
    if word == lemma:  # which may also be the past, as "put" is, if the verb has no regular one
        may_be_past = word.endswith(("t", "d")) and not any(map(lexicon.clusters.get, (word + "ed", word + "ted")))
        return {"VB", "VBP", "VBD", "VBN"} if may_be_past else {"VB", "VBN", "VBP"}
    return {"VBZ"} if word.endswith("s") else {"VBG"} if word.endswith("ing") else {"VBD", "VBN"}


def _known_tags(sentence: AnnotatedSentence, tags: Sequence[str], lexicon: Lexicon) -> KnownTags:
    words, known = [word.lower() for word in treebank_words(sentence.words)], {}
    if sentence.domain != PARTLY_LABELLED:  # then all its main verbs and particles are marked
        others = {tag for tag in tags if not tag.startswith("VB") and tag != "RP"}
        for index, word in enumerate(sentence.words):
            # "Of" can stand for "have", but never does in these sentences.
            if words[index] == "of" or lexicon.lemma(words[index], "VBD") not in _AUXILIARIES:
                known[index] = others - {"NNP", "NNPS"} if word.islower() else others
    for frame in sentence.frames:
        verb = frame.predicate
        known[verb.index] = _verb_tags(words[verb.index], verb.lemma, lexicon)
        for start, end, label in gold_pieces(frame):
            if label in _TAG_OF_LABEL and end - start == 1:
                known[start] = {_TAG_OF_LABEL[label]}
    return known


def _fits(tree: Tree, sentence: AnnotatedSentence, lexicon: Lexicon) -> bool:
    """Whether Xue and Palmer's pruning finds all the marked arguments, and the tree has no other main verb."""
    verbs = {frame.predicate.index for frame in sentence.frames}
    is_whole = sentence.domain == PARTLY_LABELLED or find_predicates(tree, lexicon).keys() == verbs
    if tree.label not in _SENTENCES or not is_whole:
        return False
    parse = Parse(tree, lexicon)
    for frame in sentence.frames:
        target = Target(parse, frame.predicate.index, frame.predicate.lemma)
        found = {(kept.phrase.start, kept.phrase.end) for kept in PRUNERS["xue-palmer"](target)}
        if target.spine[1].label not in ("VP", "SQ", "SINV"):
            return False
        if any((start, end) not in found for start, end, _ in gold_pieces(frame)):
            return False
    return True


def fitting_trees(
    parser: BuiltinParser, sentences: Sequence[AnnotatedSentence], lexicon: Lexicon, beams: Sequence[int]
) -> list[Tree]:
    """A tree for each sentence that one of the beams, tried in turn, has a fitting parse of."""
    found = []
    for width in beams:
        misfits = []
        for batch in batches(progress(sentences, f"Parsing to fit the frames, with a beam of {width}"), 200):
            known = [_known_tags(sentence, parser.grammar.tags, lexicon) for sentence in batch]
            parses = parser.all_parses([treebank_words(sentence.words) for sentence in batch], known, width)
            for sentence, trees in zip(batch, parses, strict=True):
                if tree := next((tree for tree in trees if _fits(tree, sentence, lexicon)), None):
                    found.append(tree)
                else:
                    misfits.append(sentence)
        sentences = misfits
    return found
