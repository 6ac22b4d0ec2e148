"""Running a system on a corpus and scoring it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from conll05 import __version__
from conll05._support.batching import batches
from conll05._support.errors import Conll05Error, InputError, check_choice
from conll05._support.files import StrPath
from conll05._support.progress import log, progress
from conll05._support.workers import jobs_for, ordered_map
from conll05.core.chunks import chunk_tree
from conll05.core.frames import Frame, Predicate
from conll05.core.schemes import scheme_for
from conll05.core.sentences import AnnotatedSentence, ParsedSentence
from conll05.corpora import SETS, load_corpus, store
from conll05.corpora.own_files import pos_of_sentences
from conll05.features.pruning import PRUNERS
from conll05.features.selection import FeatureSet
from conll05.formats.props import format_props
from conll05.formats.role_slips import role_slips
from conll05.models.baseline import baseline_frames
from conll05.models.candidates import gold_pieces
from conll05.models.decision import Decision
from conll05.models.role_model import BATCH, RoleModel
from conll05.models.settings import Recipe
from conll05.parsers.syntax import SUPPLIED, default_syntax, megabytes_for, parse, source_names, syntax_signature
from conll05.scoring.scorer import Counts, Score, percent

_SLIPS_SHOWN = 10  # a file with more unknown roles has a scheme of its own


class Prediction(NamedTuple):
    """One sentence's predicted frames."""

    length: int
    frames: list[Frame]


class Labelled(NamedTuple):
    """A corpus sentence, what the model saw of it, and what it decided for each predicate."""

    sentence: AnnotatedSentence
    parsed: ParsedSentence
    decisions: list[Decision]


@dataclass
class Evaluation:
    """A system's official score on one corpus, and how its pruning, senses and predicates did. They can be added."""

    score: Score = field(default_factory=Score)
    predictions: list[Prediction] = field(default_factory=list)
    pruning: Counter[str] = field(default_factory=Counter)  # the gold "pieces", and how many each pruner keeps
    senses: Counter[str] = field(default_factory=Counter)  # "scored", "right", and right as the "commonest"
    predicates: Counts = field(default_factory=Counts)  # only when they were predicted
    signature: str = ""
    syntax: str = ""  # the parses that the system read

    def __add__(self, other: "Evaluation") -> "Evaluation":
        return Evaluation(
            self.score + other.score,
            self.predictions + other.predictions,
            self.pruning + other.pruning,
            self.senses + other.senses,
            self.predicates + other.predicates,
            syntax=self.syntax if self.syntax == other.syntax else "",
        )

    def props(self) -> str:
        """Write the predictions as the official scorer reads them."""
        return "".join(format_props(length, frames) for length, frames in self.predictions)

    def to_json(self) -> dict[str, Any]:
        """Return what `evaluate --json` prints."""
        report = self.score.to_json()
        if pieces := self.pruning["pieces"]:
            pruners = [name for name in PRUNERS if name in self.pruning]
            report["pruning_recall"] = {name: percent(self.pruning[name], pieces) for name in pruners}
        if scored := self.senses["scored"]:
            report["senses"] = {
                "count": scored,
                "accuracy": percent(self.senses["right"], scored),
                "most_frequent_sense": percent(self.senses["commonest"], scored),
            }
        if self.predicates != Counts():
            report["predicates"] = self.predicates.to_json()
        if self.syntax:
            report["syntax"] = self.syntax
        if self.signature:
            report["signature"] = self.signature
        return report


def _can_be_had(source: str, sentences: Sequence[AnnotatedSentence]) -> bool:
    if source in SUPPLIED:
        return all(source in sentence.trees for sentence in sentences)
    return not any(sentence.wordless for sentence in sentences)


def syntax_for(recipe: Recipe, sentences: Sequence[AnnotatedSentence]) -> str:
    """Return the parses on which to score a model: those that its recipe names, as far as the sentences have them.

    A set with none of them gets its usual parses: EWT has none of Collins', and so gets the built-in parser's.
    """
    named = source_names(recipe.syntax)
    at_hand = [source for source in named if _can_be_had(source, sentences)]
    syntax = ",".join(at_hand) or default_syntax(sentences)
    if at_hand != named and recipe.syntax != Recipe.syntax:
        lacking = " or ".join(source for source in named if source not in at_hand)
        log.warning(f"Warning: this set has no {lacking} parses, which the recipe names, so it is scored on {syntax}.")
    return syntax


def evaluate(
    model: RoleModel,
    sentences: Sequence[AnnotatedSentence],
    syntax: str | None = None,
    jobs: int | None = 1,
    predicates: str = "gold",
    pos: str | None = None,
) -> Evaluation:
    """Score a learned model, on the gold `predicates` as in the shared task, or on those that it finds.

    It looks for those that `pos` takes in: by default, the kinds that the sentences have.
    """
    check_choice("kind of predicates", predicates, ("gold", "predicted"))
    syntax = syntax or syntax_for(model.recipe, sentences)
    pos = pos or pos_of_sentences(sentences)
    result = Evaluation(syntax=syntax)
    for sentence, _, decisions in label_corpus(model, sentences, syntax, jobs, predicates == "predicted", pos):
        frames = [decision.frame() for decision in decisions]
        if predicates == "predicted":
            _score_end_to_end(result, sentence, frames)
            continue
        result.predictions.append(Prediction(len(sentence.words), frames))
        result.score.add(sentence.frames, frames)
        for gold, decision in zip(sentence.frames, decisions, strict=True):
            _count_pruning(result.pruning, model, gold, decision)
            if model.lexicon.shares_numbering(decision.target.entry, sentence.domain):
                _count_sense(result.senses, model, gold.predicate, decision)
    result.signature = signature(model.name, sentences, syntax, predicates)
    return result


class ModelFile(NamedTuple):
    """A stored model, or the bundled one, which each worker can open for itself."""

    path: StrPath | None = None
    features: tuple[str, ...] = ()
    pos: str | None = None  # None leaves it to the data; see `with_corpus`
    scheme: str | None = None

    def load(self) -> RoleModel:
        """Open the model. Which bundled one it is depends on the `pos` and the `scheme`."""
        model = RoleModel.load(self.path, FeatureSet(self.features), scheme_for(self.scheme, self.pos or "verb"))
        model.check_knows(self.pos or model.recipe.pos, self.scheme)
        return model

    def only_pos(self) -> str | None:
        """Return the `pos` that was asked for, or else the only one that the model knows. None is any."""
        if self.pos or not self.path:
            return self.pos
        known = self.load().recipe.pos
        return None if known == "all" else known

    def with_corpus(self, name: StrPath, encoding: str | None = None) -> tuple["ModelFile", list[AnnotatedSentence]]:
        """Load a set or a file to score, and return it after the model that fits its predicates.

        A file with nouns or adjectives gets the bundled model that knows them. Any that the user's own model does not
        know are left out, with a warning.
        """
        pos = self.only_pos()
        scheme = self.load().recipe.scheme if self.path else self.scheme
        sentences = load_corpus(name, encoding, pos, scheme)
        if pos not in (None, "verb") and not any(sentence.frames for sentence in sentences):
            raise InputError(f"{name} has no frames for --pos {pos}; ewt and ewt-dev have them")
        if name not in SETS:
            for slip in islice(
                role_slips(sentences, self.load().recipe.roles if self.path else (), encoding), _SLIPS_SHOWN
            ):
                log.warning(f"Warning: {slip}")
        return self._replace(pos=pos or pos_of_sentences(sentences)), sentences


_opened = lru_cache(maxsize=1)(ModelFile.load)  # by a worker, which ends with its run


def _evaluate_shard(file: ModelFile, sentences: list[AnnotatedSentence], syntax: str, predicates: str) -> Evaluation:
    return evaluate(_opened(file), sentences, syntax, 1, predicates, file.pos)


def evaluate_file(
    file: ModelFile,
    sentences: Sequence[AnnotatedSentence],
    syntax: str | None = None,
    jobs: int | None = None,
    predicates: str = "gold",
) -> Evaluation:
    """Do as `evaluate` does, but share the sentences among `jobs` workers. None chooses how many."""
    file = file._replace(pos=file.pos or pos_of_sentences(sentences))
    model = file.load()
    syntax = syntax or syntax_for(model.recipe, sentences)
    jobs = jobs or jobs_for(len(sentences), megabytes_for(syntax))
    if jobs == 1:
        return evaluate(model, sentences, syntax, jobs, predicates, file.pos)
    shards = [(file, shard, syntax, predicates) for shard in batches(sentences, BATCH)]
    results = ordered_map(_evaluate_shard, shards, jobs)
    result = sum(progress(results, "Labelling", total=len(shards), unit="batch"), Evaluation(syntax=syntax))
    result.signature = signature(model.name, sentences, syntax, predicates)
    return result


def evaluate_baseline(
    sentences: Sequence[AnnotatedSentence], syntax: str | None = None, jobs: int | None = 1
) -> Evaluation:
    """Score the six rules. Unless a syntax is named, the official chunks are used where there are any."""
    if pos_of_sentences(sentences) != "verb":
        raise InputError('the baseline has only 2005\'s verbs and roles; load the sentences with pos="verb"')
    has_chunks = all("chunks" in sentence.trees for sentence in sentences)
    syntax = syntax or ("chunks" if has_chunks else default_syntax(sentences))
    result = Evaluation(syntax=syntax)
    for sentence, parsed in zip(sentences, parse(sentences, syntax, jobs, best_only=True), strict=True):
        chunks = parsed.best_tree if syntax == "chunks" else chunk_tree(parsed.best_tree)
        frames = baseline_frames(chunks, parsed.predicates)
        result.score.add(sentence.frames, frames)
        result.predictions.append(Prediction(len(sentence.words), frames))
    result.signature = signature("baseline", sentences, syntax)
    return result


def label_corpus(
    model: RoleModel,
    sentences: Sequence[AnnotatedSentence],
    syntax: str,
    jobs: int | None = 1,
    find_verbs: bool = False,
    pos: str = "verb",
) -> Iterator[Labelled]:
    """Run the model over a corpus. If it is to find the predicates, of a `pos`, the parser is not told of them."""
    if find_verbs and any(sentence.wordless for sentence in sentences):
        raise Conll05Error("predicates cannot be found in sentences whose words are not public")
    visible = list(map(model.with_likely_verbs, sentences)) if find_verbs else sentences
    pairs = zip(sentences, parse(visible, syntax, jobs), strict=True)
    for batch in batches(progress(pairs, "Labelling", total=len(sentences), unit="sentence"), BATCH):
        parsed = [model.with_predicates(parses, pos) if find_verbs else parses for _, parses in batch]
        yield from map(Labelled, (sentence for sentence, _ in batch), parsed, model.decide(parsed))


def signature(system: str, sentences: Sequence[AnnotatedSentence], syntax: str, predicates: str = "gold") -> str:
    """Say how a score was made: equal signatures mean equal scores."""
    data, parses = store.digest_of(sentences), syntax_signature(syntax)
    return f"model:{system}|data:{data}|syntax:{parses}|predicates:{predicates}|version:{__version__}"


def _count_pruning(counts: Counter[str], model: RoleModel, gold: Frame, decision: Decision) -> None:
    """Count the gold pieces that are candidates in the best parse: by the model's pruner, and by Xue and Palmer's."""
    wanted = {(start, end) for start, end, label in gold_pieces(gold) if label != "C-V"}
    counts["pieces"] += len(wanted)
    for name in {"xue-palmer", model.recipe.members[0].candidates}:
        if not PRUNERS[name].is_sequence:  # there, an argument need not be one candidate
            kept = {(candidate.phrase.start, candidate.phrase.end) for candidate in PRUNERS[name](decision.target)}
            counts[name] += len(wanted & kept)


def _count_sense(counts: Counter[str], model: RoleModel, gold: Predicate, decision: Decision) -> None:
    if gold.roleset:
        first_listed = next(iter(model.lexicon.rolesets[decision.target.entry]))
        counts["scored"] += 1
        counts["right"] += decision.roleset == gold.roleset
        counts["commonest"] += model.senses.commonest.get(decision.target.entry, first_listed) == gold.roleset


def _score_end_to_end(result: Evaluation, sentence: AnnotatedSentence, frames: list[Frame]) -> None:
    """Score found predicates strictly: a missed one's arguments are missed, and a spurious one's are excess."""
    gold = {frame.predicate.index for frame in sentence.frames}
    if not sentence.domain:  # CoNLL-2005 has no propositions for "be", so there is nothing to compare those with
        frames = [frame for frame in frames if frame.predicate.lemma != "be" or frame.predicate.index in gold]
    result.predictions.append(Prediction(len(sentence.words), frames))
    result.predicates.add_sets(gold, {frame.predicate.index for frame in frames})
    result.score.add(sentence.frames, frames, strict=True)
