"""From parses to decisions: prune, identify, classify, re-rank, combine, decode, clean up, pick the sense."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import log
from typing import Any, NamedTuple

from conll05._support import archive
from conll05._support.errors import Conll05Error
from conll05._support.files import StrPath
from conll05._support.packed import deferred, packed
from conll05._support.unpacking import unpacked
from conll05.core.parsed import ParsedSentence, WeightedTree
from conll05.features.context import Target, targets_in
from conll05.features.lexicon import Lexicon
from conll05.features.names import FIRST_ATOMS
from conll05.features.selection import FeatureSet
from conll05.inference.choosers import CHOOSERS, role_score
from conll05.inference.combiners import COMBINERS
from conll05.inference.decoders import DECODERS
from conll05.inference.pooling import Vote, pool
from conll05.inference.problem import Option, Problem
from conll05.models.candidates import CandidateTable, PrunedCandidates
from conll05.models.choice import WeightTable
from conll05.models.cleanup import Draft, cleaned
from conll05.models.decision import Decision
from conll05.models.frame_patterns import FramePatterns
from conll05.models.local import LocalModel
from conll05.models.reranker import Reranker, VerbContext
from conll05.models.senses import SenseModel
from conll05.models.settings import Recipe
from conll05.models.stacking import show_views
from conll05.parsers.marked import MarkedParser

BATCH = 128  # sentences to decide at once, with all their trees
_NOT_TAGGED_AS_VERB = 0.1  # a parse that takes the verb for a noun deserves little say
_LEAST_WEIGHT = 1e-300  # of a parse, so that its logarithm stays finite

Prune = Callable[[LocalModel, Sequence[Target]], CandidateTable]


class _Occurrence(NamedTuple):
    """A verb in one of its sentence's parses."""

    verb: int  # its number among all the verbs of the batch
    weight: float
    target: Target


class Opinion(NamedTuple):
    """What one member made of one verb in one parse. Explanations are read off these."""

    verb: int  # its number among all the verbs of the batch
    member: LocalModel
    target: Target
    local: list[Option]  # before any re-ranking
    vote: Vote


def _trust(target: Target) -> float:
    """What a parse's weight is multiplied by, for one of its verbs."""
    return 1.0 if target.parse.tags[target.index].startswith("VB") else _NOT_TAGGED_AS_VERB


@dataclass
class RoleModel:
    """All that a model file holds."""

    recipe: Recipe
    lexicon: Lexicon
    members: list[LocalModel]
    reranker: Reranker | None
    senses: SenseModel
    training: dict[str, Any] = field(default_factory=dict)  # the data's digests and sizes, and its verbs' counts
    digest: str = "unsaved"  # of the file that it came from
    patterns: FramePatterns = field(default_factory=FramePatterns)  # only if decoding or clean-up needs them
    parsers: dict[str, MarkedParser] = field(default_factory=dict)  # the members' own, by their marks

    def decide(
        self, sentences: Sequence[ParsedSentence], prune: Prune | None = None, opinions: list[Opinion] | None = None
    ) -> list[list[Decision]]:
        """Find the arguments of each sentence's verbs.

        A study passes a `prune` that remembers its features, and an explanation a list of `opinions` to be filled.
        """
        if self.recipe.parse_choice:
            sentences = [replace(sentence, trees=sentence.trees[: self.recipe.parses_tried]) for sentence in sentences]
        in_parses = self._occurrences(sentences, shallow=False)
        in_best_parse = {found.verb: found.target for found in reversed(in_parses)}
        votes: list[list[Vote]] = [[] for _ in in_best_parse]
        views: list[list[Vote]] = [[] for _ in in_best_parse]  # in stacking, one for each earlier member
        for member in self.members:
            occurrences = in_parses if member.settings.reads_every_parse else self._own_occurrences(sentences, member)
            if self.recipe.stacks and member is self.members[-1]:
                for verb, _, target in occurrences:
                    show_views(target, views[verb])
            targets = [found.target for found in occurrences]
            candidates = prune(member, targets) if prune else PrunedCandidates(targets, member.settings.pruner)
            for found, options in zip(occurrences, member.options(candidates), strict=True):
                reranked = self._reranked(found.target, options) if member is self.members[0] else options
                votes[found.verb].append(Vote(found.weight * member.settings.weight * _trust(found.target), reranked))
                if opinions is not None:
                    opinions.append(Opinion(found.verb, member, found.target, options, votes[found.verb][-1]))
            if self.recipe.stacks and member is not self.members[-1]:
                for its_views, its_votes in zip(views, votes, strict=True):
                    its_views.append(Vote(sum(vote.weight for vote in its_votes), pool(its_votes)))
                    its_votes.clear()
        if self.recipe.parse_choice:
            votes = self._in_chosen_parses(sentences, in_parses, votes)
        decisions = iter(self.conclude([in_best_parse[verb] for verb in range(len(votes))], votes))
        return [[next(decisions) for _ in sentence.verbs] for sentence in sentences]

    def _occurrences(self, sentences: Sequence[ParsedSentence], shallow: bool, source: str = "") -> list[_Occurrence]:
        """Each verb in each parse (of the `source`, if it has any), the best first; or in the one shallow tree."""
        occurrences, first_verb = [], 0
        for sentence in sentences:
            parses = sentence.by_source.get(source, sentence.trees)
            trees = [WeightedTree(1.0, sentence.shallow_tree())] if shallow and sentence.verbs else parses
            total = sum(weight for weight, _ in trees)
            for weight, tree in trees:
                for verb, target in enumerate(targets_in(sentence, tree, self.lexicon), first_verb):
                    occurrences.append(_Occurrence(verb, weight / total, target))
            first_verb += len(sentence.verbs)
        return occurrences

    def _own_occurrences(self, sentences: Sequence[ParsedSentence], member: LocalModel) -> list[_Occurrence]:
        """Each verb in the trees that are this member's alone."""
        if mark := member.settings.own_parser:
            return self._occurrences(list(map(self.parsers[mark].reparse, sentences)), shallow=False)
        return self._occurrences(sentences, member.settings.pruner.is_shallow, member.settings.syntax)

    def _in_chosen_parses(
        self, sentences: Sequence[ParsedSentence], occurrences: Sequence[_Occurrence], votes: list[list[Vote]]
    ) -> list[list[Vote]]:
        """Of each verb's votes, one for each parse, keep that of the parse which the recipe's chooser picks."""
        recipe = self.recipe
        role_scores: list[list[float]] = [[] for _ in votes]
        for verb, _, target in occurrences:
            parse = len(role_scores[verb])
            role_scores[verb].append(self._role_score(target, votes[verb][parse].options))
        chosen: list[int] = []
        for sentence in sentences:
            parse_scores = [recipe.parse_weight * log(max(weight, _LEAST_WEIGHT)) for weight, _ in sentence.trees]
            if of_its_verbs := role_scores[len(chosen) : len(chosen) + len(sentence.verbs)]:
                chosen += CHOOSERS[recipe.parse_choice](parse_scores, of_its_verbs)
        return [[Vote(1.0, its_votes[parse].options)] for its_votes, parse in zip(votes, chosen, strict=True)]

    def _role_score(self, target: Target, options: list[Option]) -> float:
        """The log-probability of the verb's best frame in one parse."""
        frame = DECODERS[self.recipe.decoder](self.problem(target, options), self.recipe.constraints)
        return role_score(options, frame) + log(_trust(target))

    def problem(self, target: Target, options: list[Option], is_pooled: bool = False) -> Problem:
        """What the decoder is to solve, under the recipe's thresholds."""
        recipe = self.recipe
        threshold = recipe.pooled_threshold if is_pooled else recipe.threshold
        problem = Problem(target.index, options, self.lexicon.roles(target.lemma), threshold)
        if recipe.decoder == "frames":
            if not self.patterns.counts:
                raise Conll05Error('this model knows no frames to choose among; train one with decoder = "frames"')
            problem = problem._replace(frames=self.patterns.probabilities(target.lemma))
        return problem.with_clear_arguments(recipe.argument_threshold)

    def cleaned(self, target: Target, chosen: list[Option], options: list[Option]) -> list[Option]:
        """A decoded frame after the recipe's clean-up steps."""
        steps = self.recipe.cleanup
        return cleaned(Draft(target, chosen, options, self.patterns), steps) if steps else chosen

    def _reranked(self, target: Target, options: list[Option]) -> list[Option]:
        if not self.reranker:
            return options
        problem = Problem(target.index, options, self.lexicon.roles(target.lemma))
        return self.reranker.rescore(problem, VerbContext.of(target), self.recipe.constraints)

    def conclude(self, targets: Sequence[Target], votes: Sequence[list[Vote]]) -> list[Decision]:
        """Combine each verb's votes and decode. Then the arguments tell the sense."""
        problems = list(map(self._pooled, targets, votes))
        chosen = list(map(self._decoded, targets, problems, votes))
        return list(map(Decision, targets, problems, chosen, self.senses.predict(targets, chosen), votes))

    def _pooled(self, target: Target, votes: list[Vote]) -> Problem:
        has_several_parses = len(votes) > len(self.members)
        return self.problem(target, pool(votes), has_several_parses)

    def _decoded(self, target: Target, problem: Problem, votes: list[Vote]) -> list[Option]:
        recipe, pooled = self.recipe, problem.options

        def decode(options: list[Option]) -> list[Option]:
            its_problem = problem if options is pooled else self.problem(target, options)
            return DECODERS[recipe.decoder](its_problem, recipe.constraints)

        chosen = COMBINERS[recipe.combiner](problem, votes, decode, recipe.constraints)
        return self.cleaned(target, chosen, pooled)

    def save(self, path: StrPath) -> None:
        """Write a model file."""
        content = {
            "recipe": self.recipe.to_json(),
            "training": self.training,
            "lexicon": self.lexicon.to_json(),
            "members": [member.to_json() for member in self.members],
            "reranker": self.reranker and self.reranker.to_json(),
            "senses": self.senses.to_json(),
            "patterns": self.patterns.to_json(),
            "parsers": {mark: parser.content for mark, parser in self.parsers.items()},
        }
        archive.save(path, "roles", content)

    @classmethod
    def load(cls, path: StrPath | None = None, features: FeatureSet | None = None) -> "RoleModel":
        """Open a model file, or the bundled model. A file never names code, so users' own features are given again."""
        if not path:
            return unpacked(archive.BUNDLED_MODEL, lambda: cls.load(archive.BUNDLED_MODEL)._as_arrays())
        atoms = (features or FeatureSet()).atoms
        with archive.opened(path, "roles") as content:
            if "patterns" not in content:  # version 1.0 did not say which atoms were a user's
                for stored in content["members"]:
                    stored["own_features"] = stored["vocabulary"].keys() - FIRST_ATOMS
            recipe = Recipe.from_json(content["recipe"])
            members = zip(content["members"], recipe.members, strict=True)
            return cls(
                recipe=recipe,
                lexicon=Lexicon.from_json(content["lexicon"]),
                members=[LocalModel.from_json(stored, settings, atoms) for stored, settings in members],
                reranker=Reranker.from_json(content["reranker"], recipe.nbest) if content["reranker"] else None,
                senses=SenseModel.from_json(content["senses"]),
                training=dict(content["training"]),
                digest=content["digest"],
                patterns=FramePatterns.from_json(content.get("patterns", {})),
                parsers={mark: MarkedParser(content["parsers"][mark]) for mark in recipe.parser_marks},
            )

    def _as_arrays(self) -> "RoleModel":
        """Turn all that is large into arrays, which can be mapped from disk."""
        self.lexicon = Lexicon(**{name: packed(table) for name, table in self.lexicon.to_json().items()})
        for member in self.members:
            member.vocabulary.pack()
            for stage in filter(None, (member.identification, member.classification)):
                stage.index.hash_table()
        self.senses.table, self.senses.weights = WeightTable(self.senses.weights), deferred(self.senses.weights)
        if reranker := self.reranker:
            reranker.table, reranker.weights = WeightTable(reranker.weights), deferred(reranker.weights)
        return self
