"""The stage of the labeler at which each error arose."""

from collections.abc import Iterator, Sequence

from conll05.core.frames import Frame, Span
from conll05.core.sentences import ParsedSentence
from conll05.features.context import targets_in
from conll05.features.pruning import PRUNERS
from conll05.models.decision import Decision
from conll05.models.role_model import RoleModel
from conll05.scoring.scorer import arguments_of

STAGES = ("parser", "pruning", "identification", "classification", "decoding")


def _stage_of_miss(
    role: str, spans: Sequence[Span], decision: Decision, constituents: set[Span], candidates: set[Span]
) -> str:
    """Return the first stage after which the argument could no longer come out right."""
    if lost := set(spans) - candidates:
        return "pruning" if lost <= constituents else "parser"
    problem = decision.problem
    scores = [{option.label: option.probability for option in problem.options if option.span == span} for span in spans]
    if any(sum(by_label.values()) <= problem.threshold for by_label in scores):
        return "identification"
    labels = [role, *[f"C-{role}"] * (len(spans) - 1)]
    is_best = all(
        by_label.get(label, 0) >= max(problem.threshold, *by_label.values())
        for label, by_label in zip(labels, scores, strict=True)
    )
    return "decoding" if is_best else "classification"


def _overlap(spans: Sequence[Span], others: Sequence[Span]) -> bool:
    return any(start < other_end and other_start < end for start, end in spans for other_start, other_end in others)


def errors_of(
    model: RoleModel, parsed: ParsedSentence, gold: Frame, decision: Decision
) -> Iterator[tuple[str, str, str, tuple[Span, ...]]]:
    """Yield each error's kind (missed or excess), stage, role and spans."""
    wanted, given = arguments_of(gold), arguments_of(decision.frame())
    if wanted == given:
        return
    trees = [tree for _, tree in parsed.trees]
    constituents = {(node.start, node.end) for tree in trees for node in tree.nodes()}
    all_targets = [target for tree in trees for target in targets_in(parsed, tree, model.lexicon)]
    targets = [target for target in all_targets if target.index == gold.predicate.index]
    pruner = PRUNERS[model.recipe.members[0].candidates]
    candidates = {(found.phrase.start, found.phrase.end) for target in targets for found in pruner(target)}
    missed = [
        (_stage_of_miss(*argument, decision, constituents, candidates), *argument)
        for argument in sorted(wanted - given)
    ]
    yield from (("missed", *miss) for miss in missed)
    for role, spans in sorted(given - wanted):
        # An excess argument that overlaps a missed one is the same mistake.
        twins = (stage for stage, _, other in missed if _overlap(spans, other))
        yield "excess", next(twins, "identification"), role, spans
