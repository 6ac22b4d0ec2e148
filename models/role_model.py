"""From parses to decisions. `RoleModel.label` is the whole labeler of one parse; `ensembles.py` combines several."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from conll05._support import archive
from conll05._support.cache import unpacked
from conll05._support.errors import Conll05Error, InputError, located
from conll05._support.files import StrPath
from conll05._support.packed import packed
from conll05.core.frames import Frame, Predicate
from conll05.core.schemes import CLASSIC, pos_of_entry, scheme_for
from conll05.core.sentences import AnnotatedSentence, ParsedSentence
from conll05.features.context import Parse, Target, targets_in
from conll05.features.lexicon import Lexicon
from conll05.features.selection import FeatureSet
from conll05.inference.decoders import DECODERS
from conll05.inference.pooling import Vote
from conll05.inference.problem import Option, Problem
from conll05.migrations import open_model
from conll05.models import ensembles
from conll05.models.candidates import Prune, PrunedCandidates
from conll05.models.choice import Weights
from conll05.models.cleanup import Draft, cleaned
from conll05.models.decision import Decision, LocalScores
from conll05.models.frame_patterns import FramePatterns
from conll05.models.local import LocalModel
from conll05.models.nominals import find_nominals
from conll05.models.predicates import find_predicates
from conll05.models.reranker import Reranker
from conll05.models.senses import SenseModel
from conll05.models.settings import Recipe
from conll05.models.verb_finder import corrected_verbs
from conll05.parsers.marked import MarkedParser

BATCH = 128  # sentences to decide at once, with all their trees


@dataclass
class RoleModel:
    """All that a model file holds."""

    recipe: Recipe
    lexicon: Lexicon
    members: list[LocalModel]  # the classifiers; only an ensemble has more than one
    reranker: Reranker | None
    senses: SenseModel
    training: dict[str, Any] = field(default_factory=dict)  # the data's digests and sizes, and its predicates' counts
    digest: str = "unsaved"  # of the file that it came from
    patterns: FramePatterns = field(default_factory=FramePatterns)  # only if decoding or clean-up needs them
    parsers: dict[str, MarkedParser] = field(default_factory=dict)  # the members' own, by their marks
    finders: dict[str, Weights] = field(default_factory=dict)  # of "nominal" and "verb" predicates; of the best "parse"

    @property
    def name(self) -> str:
        """Name the model for a score's signature: by its recipe, its file's digest, and those of a user's features."""
        own = {atom.digest for member in self.members for atom in member.vocabulary.atoms.values() if atom.is_users}
        return "-".join([self.recipe.name, self.digest, *sorted(own)])

    def with_likely_verbs(self, sentence: AnnotatedSentence) -> AnnotatedSentence:
        """Return a sentence to be parsed, with the verbs that an adapted model expects, for the parser to heed."""
        opinions = corrected_verbs(sentence.words, self.finders["verb"]) if "verb" in self.finders else {}
        return replace(sentence, frames=tuple(Frame(Predicate(index, "")) for index in opinions if opinions[index]))

    def with_predicates(self, sentence: ParsedSentence, pos: str = "verb") -> ParsedSentence:
        """Return the sentence with the predicates that are found in its best parse, of those that `pos` takes in."""
        self.check_knows(pos, None)
        found = find_predicates(sentence.best_tree, self.lexicon) if pos in ("verb", "all") else {}
        if "verb" in self.finders and found:
            opinions = corrected_verbs(sentence.best_tree.words(), self.finders["verb"])
            found = {index: lemma for index, lemma in found.items() if opinions.get(index, True)}
        if pos != "verb":
            found |= find_nominals(Parse(sentence.best_tree, self.lexicon), self.finders["nominal"], pos)
        return replace(sentence, predicates=dict(sorted(found.items())))

    def check_knows(self, pos: str, scheme: str | None) -> None:
        """Refuse to label with other predicates, or in another scheme, than the model learned."""
        if self.recipe.pos not in (pos, "all") or scheme_for(scheme, pos, self.recipe.scheme) != self.recipe.scheme:
            known = f"pos {self.recipe.pos} in the scheme {self.recipe.scheme}"
            raise InputError(f"this model knows only {known}; ask for those, or name no model for the bundled one")

    def _check_predicates(self, sentences: Sequence[ParsedSentence]) -> None:
        """Refuse predicates of a kind that the model never learned: a model of verbs would take a noun for one."""
        given = {pos_of_entry(entry) for sentence in sentences for entry in sentence.predicates.values()}
        for pos in sorted(given):
            self.check_knows(pos, None)

    def decide(self, sentences: Sequence[ParsedSentence], prune: Prune = PrunedCandidates) -> list[list[Decision]]:
        """Return a decision for each predicate of each sentence."""
        self._check_predicates(sentences)
        if ensembles.is_needed(self.recipe, sentences):
            decisions = ensembles.label(self, sentences, prune)
        else:
            targets = [
                target for sentence in sentences for target in targets_in(sentence, sentence.best_tree, self.lexicon)
            ]
            decisions = self.label(targets, prune)
        in_order = iter(decisions)
        return [[next(in_order) for _ in sentence.predicates] for sentence in sentences]

    def label(self, targets: Sequence[Target], prune: Prune = PrunedCandidates) -> list[Decision]:
        """Find the arguments and the sense of each target, which is a predicate in a parse.

        Each stage works on all the targets at once, since classifiers are quicker on many rows than on one.
        """
        (local_model,) = self.members
        options = local_model.classify(targets, prune)  # prune, find the features, identify, and classify
        reranked = self.rerank(targets, options)  # by the scores of whole frames
        problems = list(map(self.problem, targets, reranked))
        decoded = map(self.decode, problems)  # the ILP
        chosen = list(map(self.clean_up, targets, decoded, reranked))
        rolesets = self.senses.predict(targets, chosen)

        decisions = []
        for target, local, problem, own, roleset in zip(targets, options, problems, chosen, rolesets, strict=True):
            scores = LocalScores(local_model, target, local, Vote(1.0, problem.options))  # kept for `explain`
            decisions.append(Decision(target, problem, own, roleset, [scores.vote], [scores]))
        return decisions

    def rerank(self, targets: Sequence[Target], options: list[list[Option]]) -> list[list[Option]]:
        """Return each target's options with the re-ranker's probabilities, or as they are if the model has none."""
        return self.reranker.rescore(targets, options, self.recipe.constraints) if self.reranker else options

    def problem(self, target: Target, options: list[Option], is_pooled: bool = False) -> Problem:
        """Return what the decoder is to solve: the options, with the predicate's roles and the recipe's thresholds."""
        recipe = self.recipe
        threshold = recipe.pooled_threshold if is_pooled else recipe.threshold
        problem = Problem(target.index, options, self.lexicon.roles(target.entry), threshold)
        if recipe.decoder == "frames":
            if not self.patterns.counts:
                raise Conll05Error('this model knows no frames to choose among; train one with decoder = "frames"')
            problem = problem._replace(frames=self.patterns.probabilities(target.lemma))
        return problem.with_clear_arguments(recipe.argument_threshold)

    def decode(self, problem: Problem) -> list[Option]:
        """Choose options that obey the constraints, by the recipe's decoder, which is usually the ILP."""
        return DECODERS[self.recipe.decoder](problem, self.recipe.constraints)

    def clean_up(self, target: Target, chosen: list[Option], options: list[Option]) -> list[Option]:
        """Return the chosen options after the recipe's clean-up steps, if it has any."""
        steps = self.recipe.cleanup
        return cleaned(Draft(target, chosen, options, self.patterns), steps) if steps else chosen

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
            "finders": {name: archive.pack_weights(weights) for name, weights in self.finders.items()},
            "parsers": {mark: parser.content for mark, parser in self.parsers.items()},
        }
        archive.save(path, "roles", content)

    @classmethod
    def load(
        cls, path: StrPath | None = None, features: FeatureSet | None = None, scheme: str = CLASSIC
    ) -> "RoleModel":
        """Open a model file, or the scheme's bundled one. A file names no code, so users' features are given again."""
        model, atoms = unpacked(path or archive.BUNDLED_MODELS[scheme], cls._read), (features or FeatureSet()).atoms
        with located(path):
            model.recipe.check()  # it may name a part that another program added to one of the tables
            for member in model.members:
                member.vocabulary.connect(atoms)
        return model

    @classmethod
    def _read(cls, path: StrPath) -> "RoleModel":
        with open_model(path, "roles") as content:
            recipe = Recipe.from_json(content["recipe"])
            members = zip(content["members"], recipe.members, strict=True)
            return cls(
                recipe=recipe,
                lexicon=Lexicon.from_json(content["lexicon"]),
                members=[LocalModel.from_json(stored, settings) for stored, settings in members],
                reranker=Reranker.from_json(content["reranker"], recipe.nbest) if content["reranker"] else None,
                senses=SenseModel.from_json(content["senses"]),
                training=dict(content["training"]),
                digest=content["digest"],
                patterns=FramePatterns.from_json(content["patterns"]),
                parsers={mark: MarkedParser(content["parsers"][mark]) for mark in recipe.parser_marks},
                finders={name: packed(archive.unpack_weights(stored)) for name, stored in content["finders"].items()},
            )
