"""Trees of everyday English and of fiction, for the parser to learn from.

Nobody parsed these sentences, but their verbs and arguments are marked. So a first parser lists its best parses, with
the tags that the marks imply, and the first parse in which every argument is a sister of its verb's spine is kept.
"""

from collections.abc import Sequence

from conll05._support.batching import batches
from conll05._support.progress import progress
from conll05.core.english import AUXILIARY_LEMMAS
from conll05.core.roles import MODAL, NEGATION
from conll05.core.sentences import PARTLY_LABELLED, AnnotatedSentence
from conll05.core.spelling import treebank_words
from conll05.core.tree import Tree
from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon
from conll05.features.pruning import PRUNERS
from conll05.models.candidates import gold_pieces
from conll05.models.predicates import find_predicates
from conll05.parsers.builtin.parser import BuiltinParser, KnownTags

_AUXILIARIES = AUXILIARY_LEMMAS | {"go", "gon", "use"}  # as in "going to" and "used to"
_SENTENCES = frozenset({"S", "SQ", "SBARQ", "SINV"})
_TAG_OF_LABEL = {"C-V": "RP", MODAL: "MD", NEGATION: "RB"}


def _verb_tags(word: str, lemma: str, lexicon: Lexicon) -> set[str]:
    """Return the tags that a verb's spelling allows."""
    if lemma == "be" or word.startswith("'"):
        return {"VB", "VBP", "VBZ", "VBD", "VBN", "VBG"}
    if word == lemma:  # which may also be the past, as "put" is, if the verb has no regular one
        may_be_past = word.endswith(("t", "d")) and not any(map(lexicon.clusters.get, (word + "ed", word + "ted")))
        return {"VB", "VBP", "VBD", "VBN"} if may_be_past else {"VB", "VBN", "VBP"}
    if word.endswith("s"):
        return {"VBZ"}
    return {"VBG"} if word.endswith("ing") else {"VBD", "VBN"}


def _known_tags(sentence: AnnotatedSentence, tags: Sequence[str], lexicon: Lexicon) -> KnownTags:
    words = [word.lower() for word in treebank_words(sentence.words)]
    known = {}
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
    """Tell whether Xue and Palmer's pruning finds all the marked arguments, and the tree has no other main verb."""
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
    """Return a tree for each sentence that one of the beams, tried in turn, has a fitting parse of."""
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
