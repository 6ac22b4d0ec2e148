"""Training a labeler from a recipe: its local models, whatever combines them, and its senses."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain, compress
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

import numpy as np

from conll05 import __version__
from conll05._support.progress import log, progress
from conll05.core.schemes import CLASSIC
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import EVERYDAY, SETS, store
from conll05.corpora.leaks import fingerprint
from conll05.features.lexicon import Lexicon, bundled_lexicon
from conll05.features.pruning import candidate_for
from conll05.features.selection import FeatureSet, StageTemplates
from conll05.inference.pooling import Vote
from conll05.inference.problem import Option, Problem
from conll05.models.candidates import gold_pieces
from conll05.models.choice import Choices, Weights, normalised
from conll05.models.cleanup import STEPS
from conll05.models.ensembles import parse_features, parse_scores
from conll05.models.frame_patterns import FramePatterns
from conll05.models.local import LocalModel
from conll05.models.reranker import SCHEDULE, SHARPNESS, Example, Reranker, closeness, fit_reranker
from conll05.models.role_model import RoleModel
from conll05.models.senses import SenseModel, SenseTrainer
from conll05.parsers.syntax import parse
from conll05.recipes import Member, Recipe, load_recipe
from conll05.training.data import FOLDS, TrainingSet, evenly, load_training_sets
from conll05.training.examples import extract_examples
from conll05.training.lexicon import build_lexicon
from conll05.training.local import LocalTrainer
from conll05.training.marked_parser import reparsed, train_marked_parser
from conll05.training.nominal_finder import train_finder

_LITTLE_DATA = 2000  # frames
_LISTS = 800  # sentences whose lists of parses a parse re-ranker learns from; parsing them is slow
# The groups and features that a re-ranker's own features draw on. A recipe's `without` does not reach those.
_RERANKER_READS = {
    *("predicate", "lemma", "voice", "verb_class", "frame_roles", "clause"),
    *("phrase_type", "head_word", "marker", "head_tag", "position", "words"),
}


def train(
    recipe: Recipe | str = "default",
    features: FeatureSet | None = None,
    held_out: Sequence[str | AnnotatedSentence] = (),
    encoding: str | None = None,
) -> RoleModel:
    """Train on the recipe's data, less the sentences that are `held_out`. The same inputs give the same model."""
    recipe = load_recipe(recipe) if isinstance(recipe, str) else recipe
    features = features or FeatureSet()
    for member in recipe.members:  # a misspelt name is reported before any work is done
        templates_for(recipe, member, features)
    seen = ", ".join(name for name in recipe.without if name.removeprefix("feature:") in _RERANKER_READS)
    if recipe.reranks and seen:
        log.warning(f'Warning: the re-ranker still reads {seen}; to leave that out everywhere, set combination = "ilp"')
    data, _ = load_training_sets(recipe, held_out, encoding)
    lemmas = [frame.predicate.lemma for part in data for sentence in part.sentences for frame in sentence.frames]
    if len(lemmas) < _LITTLE_DATA:
        log.warning(
            f"Warning: this model will know only these {len(lemmas):,} frames, of {len(set(lemmas)):,} verbs, and will "
            "fail on most other text. To add them to what the bundled model knows, run `conll05 train --from bundled`."
        )
    return fit_model(recipe, data, lexicon_for(recipe, data), features)


def fit_model(recipe: Recipe, data: Sequence[TrainingSet], lexicon: Lexicon, features: FeatureSet) -> RoleModel:
    """Train on sentences that are already at hand."""
    members, reranker = [], None
    # Each is made when it is first asked for, which may be while the folds are being fitted.
    senses, record = cache(partial(_train_senses, data, lexicon, recipe.seed)), cache(partial(_record, data))
    parsers = {mark: train_marked_parser(data, mark, recipe.seed) for mark in recipe.parser_marks}
    votes_by_member: list[list[Vote]] = []  # for stacking: what each earlier member says of each verb
    for number, member in enumerate(recipe.members):
        is_first, is_last = number == 0, number == len(recipe.members) - 1
        stacked = list(zip(*votes_by_member, strict=True)) if is_last else None
        own_data = [reparsed(part, parsers[member.own_parser]) for part in data] if member.own_parser else data
        trainer = local_trainer(recipe, member, own_data, lexicon, features, stacked)
        log.info(f"Fitting {member.learner} to {len(trainer.examples.labels):,} candidates")
        if recipe.reranks and is_first:
            local, reranker = _fit_with_reranker(recipe, trainer, lexicon, meanwhile=lambda: (senses(), record()))
        else:
            local = trainer.fit(recipe.seed, trainer.examples.rows_of_share(member.share))
        members.append(local)
        if recipe.stacks and not is_last:
            votes_by_member.append([Vote(member.weight, options) for options in trainer.held_out_options(recipe.seed)])
        del trainer  # its matrices take gigabytes
    patterns = frame_patterns(recipe, data)
    finders = {} if recipe.pos == "verb" else {"nominal": train_finder(data, lexicon, recipe)}
    model = RoleModel(recipe, lexicon, members, reranker, senses(), record(), "unsaved", patterns, parsers, finders)
    if recipe.parse_choice == "trained":
        finders["parse"] = _train_parse_choice(model, data)
    return model


def _train_parse_choice(model: RoleModel, data: Sequence[TrainingSet]) -> Weights:
    """Learn to pick, of a predicate's best frames in each parse, the one with the fewest mistakes."""
    recipe, choices = model.recipe, Choices()
    sentences = [sentence for part in data for sentence in part.sentences if not sentence.wordless]
    sentences = list(compress(sentences, evenly(len(sentences), _LISTS / max(len(sentences), 1))))
    for sentence, parsed in zip(sentences, parse(sentences, recipe.syntax), strict=True):
        for frame, decision in zip(sentence.frames, *model.decide([parsed]), strict=True):
            found = [model.decode(model.problem(local.target, local.vote.options)) for local in decision.scores]
            choices.add(
                alternatives=[parse_features(decision.target, options) for options in found],
                wanted=normalised([SHARPNESS * closeness(options, gold_pieces(frame)) for options in found]),
                head_starts=parse_scores(recipe, parsed),
            )
    return choices.fit(SCHEDULE, recipe.seed)


def lexicon_for(recipe: Recipe, data: Sequence[TrainingSet]) -> Lexicon:
    """Build a recipe's lexicon. Users' own files take the bundled one, so that training needs no download."""
    # Our own sentences name their senses as the bundled lexicon does, and so have no say in which frames it takes.
    sentences = [sentence for part in data if part.source.set not in EVERYDAY for sentence in part.sentences]
    is_users = not any(source.set in SETS and source.set not in EVERYDAY for source in recipe.data)
    if is_users and recipe.lexicon == "open" and not any(sentence.domain for sentence in sentences):
        return bundled_lexicon(recipe.scheme)
    return build_lexicon(recipe.lexicon, sentences, recipe.scheme)


def templates_for(recipe: Recipe, member: Member, features: FeatureSet) -> StageTemplates:
    """Return the templates that one member learns from."""
    without = [*recipe.without, *(["lexical_knowledge"] if recipe.lexicon == "closed" else [])]
    chosen = member.features or recipe.features
    extended = member.pruner.is_extended
    first = features.templates(member.identifier_features or chosen, without, recipe.pos, extended)
    second = features.templates(chosen, without, recipe.pos, extended)
    return StageTemplates(first.identification, second.classification)


def local_trainer(
    recipe: Recipe,
    member: Member,
    data: Sequence[TrainingSet],
    lexicon: Lexicon,
    features: FeatureSet,
    stacked: Sequence[Sequence[Vote]] | None = None,
) -> LocalTrainer:
    """Extract one member's examples, ready for fitting."""
    templates = templates_for(recipe, member, features)
    data = [part.with_syntax(member.syntax) for part in data] if member.syntax else data
    for_folds = recipe.reranks or recipe.stacks
    examples = extract_examples(data, member, lexicon, features, templates.atom_names(), stacked, for_folds)
    return LocalTrainer(member, examples, templates)


def _fit_with_reranker(
    recipe: Recipe, trainer: LocalTrainer, lexicon: Lexicon, meanwhile: Callable[[], object]
) -> tuple[LocalModel, Reranker]:
    """Fit the local model, and a re-ranker to the mistakes that it makes in cross-validation.

    The folds' fits run outside Python's lock, so they take a second core while this thread runs `meanwhile`.
    """
    verbs, rows = trainer.examples.verbs, trainer.examples.rows_of_share(trainer.member.share)

    def example(number: int, options: list[Option]) -> Example:
        verb = verbs[number]
        problem = Problem(verb.position, options, lexicon.roles(verb.context.entry))
        return Example(problem, verb.context, verb.gold, place=number)

    local = trainer.fit(recipe.seed, rows)  # alone, since it takes the most memory and first loads the compiled code
    with ThreadPool(1) as beside:
        folds = beside.imap(partial(trainer.options_in_fold, recipe.seed), range(FOLDS))
        meanwhile()
        examples = (
            example(number, options)
            for fold in progress(folds, "Cross-validating", total=FOLDS, unit="fold")
            for number, options in fold.items()
            if verbs[number].is_whole
        )
        return local, fit_reranker(examples, recipe.constraints, recipe.nbest, recipe.seed, recipe.joint_features)


def _train_senses(data: Sequence[TrainingSet], lexicon: Lexicon, seed: int) -> SenseModel:
    """Learn senses from gold arguments, in only the first parse of a sentence that the recipe has several of."""
    trainer = SenseTrainer()
    seen: set[str] = set()
    for part in progress(data, "Learning senses", unit="source"):
        unseen = [sentence for sentence in part.sentences if sentence.name not in seen]
        seen.update(sentence.name for sentence in unseen)
        unseen = [sentence for sentence in unseen if any(frame.predicate.roleset for frame in sentence.frames)]
        for sentence, frame, target in chain.from_iterable(TrainingSet(part.source, unseen).in_batches(lexicon)):
            is_ours = part.source.set in EVERYDAY and part.scheme == CLASSIC
            if frame.predicate.roleset and (is_ours or lexicon.shares_numbering(target.entry, sentence.domain)):
                arguments = [
                    Option(start, end, label, 1.0, head=candidate_for(target, start, end).phrase.content)
                    for start, end, label in gold_pieces(frame)
                ]
                trainer.add(target, arguments, frame.predicate.roleset)
    return trainer.fit(seed)


def frame_patterns(recipe: Recipe, data: Sequence[TrainingSet]) -> FramePatterns:
    """Count the frames' patterns, if a decoder or clean-up needs them. A sentence counts once."""
    if recipe.decoder != "frames" and not any(STEPS[name].needs_patterns for name in recipe.cleanup):
        return FramePatterns()
    sentences = {sentence.name: sentence for part in data for sentence in part.sentences}
    return FramePatterns.of(frame for sentence in sentences.values() for frame in sentence.frames)


def _record(data: Sequence[TrainingSet]) -> dict[str, Any]:
    """Return what a model file tells of its training: its data's digests and fingerprints, and counts of lemmas."""
    verbs: Counter[str] = Counter()
    senses: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in {sentence.name: sentence for part in data for sentence in part.sentences}.values():
        for verb in (frame.predicate for frame in sentence.frames):
            verbs[verb.lemma] += 1
            if verb.roleset and not sentence.domain:
                senses[verb.lemma][verb.roleset] += 1
    sources = [
        {
            "set": Path(part.source.set).name,
            "syntax": part.source.syntax,
            "sentences": len(part.sentences),
            "with_words": sum(not sentence.wordless for sentence in part.sentences),
            "digest": store.digest_of(part.sentences),
        }
        for part in data
    ]
    fingerprints = np.unique([fingerprint(sentence) for part in data for sentence in part.sentences])
    counts = {"verbs": dict(verbs), "senses": dict(senses)}
    return {"version": __version__, "data": sources, "fingerprints": fingerprints, **counts}
