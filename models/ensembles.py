"""Labelling with several local models, or several parses. The stages are those of `RoleModel.label`.

Each model scores each predicate in each parse, which makes one *vote*. The votes become a frame in one of three ways:

    pooling        their probabilities are averaged (Punyakanok et al. 2005), or their frames are joined
    stacking       the last model reads the others' votes as features, and alone decides (Pradhan et al. 2005)
    parse choice   one parse is chosen by the roles that it leads to, and only its vote counts
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import log
from typing import TYPE_CHECKING, NamedTuple

from conll05.core.roles import VERB
from conll05.core.schemes import pos_of_tag
from conll05.core.sentences import ParsedSentence, WeightedTree
from conll05.features.context import Target, targets_in
from conll05.inference.choosers import CHOOSERS, role_score
from conll05.inference.combiners import COMBINERS
from conll05.inference.pooling import Vote, pool
from conll05.inference.problem import Option, Problem
from conll05.models.bio import OUTSIDE
from conll05.models.candidates import Prune
from conll05.models.choice import total_weights
from conll05.models.decision import Decision, LocalScores
from conll05.models.local import LocalModel
from conll05.models.settings import Member, Recipe

if TYPE_CHECKING:
    from conll05.models.role_model import RoleModel

_MISTAGGED = 0.1  # a parse that takes a verb for a noun, or a noun for a verb, deserves little say
_LEAST_WEIGHT = 1e-300  # of a parse, so that its logarithm stays finite
_DOUBTFUL, _SURE = 0.3, 0.7  # the probabilities between which a stacked tag gets a question mark


class _Occurrence(NamedTuple):
    """A predicate in one of its sentence's parses."""

    predicate: int  # its number among all those of the batch
    weight: float  # the parse's share of the sentence's
    target: Target


def is_needed(recipe: Recipe, sentences: Sequence[ParsedSentence]) -> bool:
    """Tell whether there is more to do than to run one model on each sentence's one parse."""
    is_plain = len(recipe.members) == 1 and recipe.members[0].reads_every_parse and recipe.combiner == "average"
    return not is_plain or any(len(sentence.trees) > 1 for sentence in sentences)


def label(model: RoleModel, sentences: Sequence[ParsedSentence], prune: Prune) -> list[Decision]:
    """Return a decision for each of the sentences' predicates, in order."""
    recipe = model.recipe
    if recipe.parse_choice:
        sentences = [replace(sentence, trees=sentence.trees[: recipe.parses_tried]) for sentence in sentences]
    in_parses = _occurrences(model, sentences)
    in_best_parse = {found.predicate: found.target for found in reversed(in_parses)}
    scores = _local_scores(model, sentences, in_parses, prune)
    if recipe.parse_choice:
        votes = _votes_of_chosen_parses(model, sentences, scores)
    elif recipe.stacks:
        votes = [_votes_of(model.members[-1], own) for own in scores]
    else:
        votes = [[local.vote for local in own] for own in scores]
    targets = [in_best_parse[number] for number in range(len(votes))]
    combined = [combine(model, target, own) for target, own in zip(targets, votes, strict=True)]
    problems, chosen = [problem for problem, _ in combined], [options for _, options in combined]
    return list(map(Decision, targets, problems, chosen, model.senses.predict(targets, chosen), votes, scores))


def combine(model: RoleModel, target: Target, votes: Sequence[Vote]) -> tuple[Problem, list[Option]]:
    """Return the problem that a predicate's votes make together, and the options that the recipe's combiner chooses."""
    problem = model.problem(target, pool(votes), is_pooled=len(votes) > len(model.members))

    def decode(options: list[Option]) -> list[Option]:
        return model.decode(problem if options is problem.options else model.problem(target, options))

    chosen = COMBINERS[model.recipe.combiner](problem, votes, decode, model.recipe.constraints)
    return problem, model.clean_up(target, chosen, problem.options)


def _votes_of(member: LocalModel, scores: Sequence[LocalScores]) -> list[Vote]:
    """Return one member's votes on a predicate, one for each parse that it read."""
    return [local.vote for local in scores if local.member is member]


def _trust(target: Target) -> float:
    """Return what a parse's weight is multiplied by, for one of its predicates."""
    return 1.0 if pos_of_tag(target.parse.tags[target.index]) == target.pos else _MISTAGGED


def _trees_for(model: RoleModel, sentence: ParsedSentence, member: Member) -> Sequence[WeightedTree]:
    """Return the trees that a member reads: its own parser's, the chunks, one source's, or all of them."""
    if member.own_parser:
        return model.parsers[member.own_parser].reparse(sentence).trees
    if member.pruner.is_shallow and sentence.predicates:
        return [WeightedTree(1.0, sentence.shallow_tree())]
    return sentence.by_source.get(member.syntax, sentence.trees)


def _occurrences(
    model: RoleModel, sentences: Sequence[ParsedSentence], member: Member | None = None
) -> list[_Occurrence]:
    """Return each predicate in each parse, or in each that a member reads. A sentence's best parse comes first."""
    occurrences, first = [], 0
    for sentence in sentences:
        trees = _trees_for(model, sentence, member) if member else sentence.trees
        total = sum(weight for weight, _ in trees)
        for weight, tree in trees:
            for predicate, target in enumerate(targets_in(sentence, tree, model.lexicon), first):
                occurrences.append(_Occurrence(predicate, weight / total, target))
        first += len(sentence.predicates)
    return occurrences


def _local_scores(
    model: RoleModel, sentences: Sequence[ParsedSentence], in_parses: list[_Occurrence], prune: Prune
) -> list[list[LocalScores]]:
    """For each predicate, return what each member makes of it in each parse. Only the first member is re-ranked."""
    scores: list[list[LocalScores]] = [[] for sentence in sentences for _ in sentence.predicates]
    for member in model.members:
        settings = member.settings
        occurrences = in_parses if settings.reads_every_parse else _occurrences(model, sentences, settings)
        if model.recipe.stacks and member is model.members[-1]:
            for predicate, _, target in occurrences:
                by_member = [_votes_of(earlier, scores[predicate]) for earlier in model.members[:-1]]
                show_views(target, [Vote(sum(vote.weight for vote in votes), pool(votes)) for votes in by_member])
        targets = [occurrence.target for occurrence in occurrences]
        options = member.classify(targets, prune)
        reranked = model.rerank(targets, options) if member is model.members[0] else options
        for (predicate, weight, target), local, final in zip(occurrences, options, reranked, strict=True):
            vote = Vote(weight * settings.weight * _trust(target), final)
            scores[predicate].append(LocalScores(member, target, local, vote))
    return scores


def parse_scores(recipe: Recipe, sentence: ParsedSentence) -> list[float]:
    """Return what the parser's own opinion adds to the score of each parse that is tried."""
    return [
        recipe.parse_weight * log(max(weight, _LEAST_WEIGHT)) for weight, _ in sentence.trees[: recipe.parses_tried]
    ]


def parse_features(target: Target, frame: Sequence[Option]) -> list[str]:
    """Return the features by which a trained re-ranker judges a parse's best frame (Sutton and McCallum 2005)."""
    counts = Counter(option.label for option in frame)
    in_order = sorted([(target.index, VERB), *((option.start, option.label) for option in frame)])
    of_roles = [name for role, count in counts.items() for name in (role, f"{role} {target.lemma}", f"{count} {role}")]
    return [" ".join(role for _, role in in_order), *of_roles, *(f"{option.label}:{option.kind}" for option in frame)]


def _votes_of_chosen_parses(
    model: RoleModel, sentences: Sequence[ParsedSentence], scores: list[list[LocalScores]]
) -> list[list[Vote]]:
    """Of each predicate's votes, one for each parse, keep that of the parse which the recipe's chooser picks."""

    def best_frame_score(in_parse: LocalScores) -> float:
        target, options = in_parse.target, in_parse.vote.options
        frame = model.decode(model.problem(target, options))
        if "parse" in model.finders:
            return total_weights(model.finders["parse"], [[parse_features(target, frame)]])[0][0]
        return role_score(options, frame) + log(_trust(target))

    recipe, by_predicate = model.recipe, iter(scores)
    chosen: list[int] = []
    for sentence in sentences:
        if role_scores := [list(map(best_frame_score, next(by_predicate))) for _ in sentence.predicates]:
            chosen += CHOOSERS[recipe.parse_choice](parse_scores(recipe, sentence), role_scores)
    return [[Vote(1.0, own[parse].vote.options)] for own, parse in zip(scores, chosen, strict=True)]


def stacked_tags(options: Sequence[Option], length: int) -> list[str]:
    """Write some options as a BIO tag for each token. Where arguments overlap, the likeliest shows."""
    tags = [OUTSIDE] * length
    for option in sorted(options, key=lambda option: option.probability):
        if option.probability > _DOUBTFUL:
            label = option.label + ("?" if option.probability < _SURE else "")
            tags[option.start : option.end] = [f"B-{label}"] + [f"I-{label}"] * (option.end - option.start - 1)
    return tags


def show_views(target: Target, views: Sequence[Vote]) -> None:
    """Let the target's atoms see what each earlier member made of it, and their average."""
    length = len(target.parse.tags)
    target.views = [stacked_tags(view.options, length) for view in views]
    target.stacked = stacked_tags(pool(views), length)
