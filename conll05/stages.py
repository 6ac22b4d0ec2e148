"""The steps of `pipeline.py` that take users' sentences to the parsers and models, and bring their results back.

Each takes a batch of sentences, since parsers and classifiers are quicker on many than on one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from conll05.core.frames import Frame, Predicate, Sentence
from conll05.core.schemes import pos_of_entry
from conll05.core.sentences import AnnotatedSentence, ParsedSentence
from conll05.core.spelling import escape
from conll05.core.tree import Tree, lacks_tags, tags_in
from conll05.features.context import Target, targets_in
from conll05.features.lexicon import Lexicon
from conll05.models.baseline import baseline_frames
from conll05.models.decision import Decision
from conll05.models.named_predicates import Verbs
from conll05.models.predicates import with_lemmas
from conll05.models.protoroles.classic.model import PropertyModel
from conll05.models.role_model import RoleModel
from conll05.parsers.syntax import parse

Framed = tuple[list[Sentence], list[list[Target]]]  # the sentences, and each frame's predicate in its parse


def parse_sentences(
    sentences: Sequence[Sentence], named: Sequence[Verbs], parser: str, model: RoleModel
) -> Iterable[ParsedSentence]:
    """Parse the sentences that bring no tree. A word that is known to be a verb is tagged as one."""
    unlabelled = []
    for sentence, verbs in zip(sentences, named, strict=True):
        annotated = _as_in_a_corpus(sentence, verbs)
        expects_verbs = verbs is None and "verb" in model.finders
        unlabelled.append(model.with_likely_verbs(annotated) if expects_verbs else annotated)
    return parse(unlabelled, parser, prefer="given", cache=False)


def _as_in_a_corpus(sentence: Sentence, verbs: Verbs) -> AnnotatedSentence:
    """Return a user's sentence as a corpus would have it, so that one function parses both."""
    frames = tuple(Frame(Predicate(index, entry, pos=pos_of_entry(entry))) for index, entry in (verbs or {}).items())
    return AnnotatedSentence("", sentence.tokens, frames, {"given": sentence.tree} if sentence.tree else {})


def with_predicates(
    parsed: Iterable[ParsedSentence], named: Sequence[Verbs], model: RoleModel, pos: str
) -> list[ParsedSentence]:
    """Find each sentence's predicates or, if the caller named them, only their lemmas."""
    return [
        model.with_predicates(parses, pos) if verbs is None else with_lemmas(parses, model.lexicon)
        for parses, verbs in zip(parsed, named, strict=True)
    ]


def with_trees(sentences: Sequence[Sentence], parsed: Sequence[ParsedSentence]) -> list[Sentence]:
    """Give each sentence its best parse, in brackets."""
    return [
        replace(sentence, tree=as_written(parses.best_tree, sentence))
        for sentence, parses in zip(sentences, parsed, strict=True)
    ]


def as_written(tree: Tree, sentence: Sentence) -> str:
    """Return the tree in brackets, with the user's own words and not the Treebank's. A tagged tree of theirs stays."""
    if sentence.tree and not lacks_tags(tags_in(sentence.tree)):
        return sentence.tree
    return tree.in_brackets([escape(token) for token in sentence.tokens])


def with_frames(
    sentences: Sequence[Sentence], by_sentence: Sequence[Sequence[Decision]], property_model: PropertyModel | None
) -> Framed:
    """Give each sentence its decisions as frames, with their arguments' text and proto-role properties."""
    every_decision = [decision for decisions in by_sentence for decision in decisions]
    properties = iter(property_model.of_decisions(every_decision) if property_model else ())
    framed, targets = [], []
    for sentence, decisions in zip(sentences, by_sentence, strict=True):
        frames = [decision.frame(sentence, next(properties, None)) for decision in decisions]
        framed.append(replace(sentence, frames=tuple(frames)))
        targets.append([decision.target for decision in decisions])
    return framed, targets


def with_baseline_frames(sentences: Sequence[Sentence], parsed: Sequence[ParsedSentence], lexicon: Lexicon) -> Framed:
    """Give each sentence the frames of the six rules."""
    framed, targets = [], []
    for sentence, parses in zip(sentences, parsed, strict=True):
        frames = baseline_frames(parses.shallow_tree(), parses.predicates)
        framed.append(replace(sentence, frames=tuple(_with_text(frame, sentence) for frame in frames)))
        targets.append(targets_in(parses, parses.best_tree, lexicon))
    return framed, targets


def _with_text(frame: Frame, sentence: Sentence) -> Frame:
    """Give the six rules' spans their text and their heads. A chunk's head is its last word."""
    arguments = []
    for argument in frame.arguments:
        _, end = argument.spans[0]
        arguments.append(replace(argument, head=end - 1, text=sentence.text_of(argument.spans)))
    return replace(frame, arguments=tuple(arguments))
