"""Rated arguments as the property model sees them: with the role and roleset that the labeler gives them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from conll05._support.batching import batches
from conll05.core.frames import Frame, Predicate, Span
from conll05.core.roles import is_core
from conll05.core.sentences import AnnotatedSentence
from conll05.features.circumstances import Event, describe_event
from conll05.features.context import Target
from conll05.features.fillers import Filler
from conll05.features.heads import content_head
from conll05.features.meanings import Meanings
from conll05.inference.problem import Option
from conll05.models.decision import Decision
from conll05.models.predicates import with_lemmas
from conll05.models.protoroles.data import Pair, sentences_of
from conll05.models.role_model import BATCH, RoleModel
from conll05.parsers.syntax import parse


def _projection(target: Target, head: int) -> Span:
    """Return the largest phrase that a word heads, short of the verb."""
    node = target.parse.leaves[head]
    while node.parent and node.parent not in target.spine and content_head(node.parent) == head:
        node = node.parent
    return node.start, node.end


def filler_at(span: Span, decision: Decision, event: Event, meanings: Meanings) -> Filler:
    """Return any span, with the core role of the option that best supports it."""
    start, end = span

    def support(option: Option) -> float:
        """Return an option's probability, times the share of the two spans' tokens that are in both."""
        in_both = min(end, option.end) - max(start, option.start)
        return option.probability * in_both / (max(end, option.end) - min(start, option.start))

    core = [option for option in decision.problem.options if is_core(option.label)]
    best = max(core, key=support, default=None)
    label = best.label.removeprefix("C-") if best and support(best) > 0 else "none"
    return Filler(decision.target, span, label, decision.roleset, decision.chosen, event, meanings)


def _filler(pair: Pair, unit: str, decision: Decision, meanings: Meanings) -> Filler:
    span = pair.spans[0] if unit == "spans" else _projection(decision.target, pair.head)
    return filler_at(span, decision, describe_event(decision.target, meanings), meanings)


def _with_rated_verbs(pairs: Sequence[Pair]) -> Iterator[AnnotatedSentence]:
    """Yield each sentence with only its rated verbs.

    Their gold lemmas are kept only where there are no words to tell.
    """
    rated = defaultdict(set)
    for pair in pairs:
        rated[pair.sentence.name].add(pair.verb)
    for sentence in sentences_of(pairs):
        lemmas = {frame.predicate.index: frame.predicate.lemma for frame in sentence.frames if sentence.wordless}
        frames = [Frame(Predicate(index, lemmas.get(index, ""))) for index in sorted(rated[sentence.name])]
        yield replace(sentence, frames=tuple(frames))


def fillers_of(
    model: RoleModel, meanings: Meanings, pairs: Sequence[Pair], unit: str = "spans", syntax: str = "best"
) -> list[Filler]:
    """Return each pair's filler.

    `syntax` is `best` (gold trees, or else Charniak's) or a parser. Gold roles and rolesets are never read.
    """
    sentences = list(_with_rated_verbs(pairs))
    parses = parse(sentences, "charniak", prefer="gold") if syntax == "best" else parse(sentences, syntax)
    decided = {}
    for batch in batches(zip(sentences, parses, strict=True), BATCH):
        parsed = [
            with_lemmas(replace(own_parses, entities=sentence.entities), model.lexicon)
            for sentence, own_parses in batch
        ]
        for (sentence, _), decisions in zip(batch, model.decide(parsed), strict=True):
            decided.update({(sentence.name, decision.target.index): decision for decision in decisions})
    return [_filler(pair, unit, decided[pair.sentence.name, pair.verb], meanings) for pair in pairs]
