"""Adapting a trained labeler to a user's own kind of text, from a few dozen corrected sentences.

The model's scores are the starting point, and a *change* to each weight is learned on top of them. Only the features
that the user's sentences have may change. So that nothing else is forgotten, the model also *rehearses* some general
sentences, on which it must go on giving the probabilities that it gave before.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05._support.loops import log
from conll05._support.settings import several
from conll05.core.roles import CORE
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import load_corpus
from conll05.corpora.leaks import fingerprint
from conll05.evaluation import evaluate
from conll05.features.lexicon import Lexicon
from conll05.features.vectorise import to_sparse
from conll05.features.vocabulary import Encoded, Vocabulary
from conll05.linear import Linear, adagrad_step, softmax
from conll05.models.candidates import NONE, PrunedCandidates, gold_labels
from conll05.models.choice import Choices, Schedule, Weights, total_weights
from conll05.models.local import PASS_MARK, LocalModel, Stage
from conll05.models.role_model import RoleModel
from conll05.models.settings import Source
from conll05.models.verb_finder import possible_verbs
from conll05.training.data import TrainingSet, evenly, load_training_sets

# These were chosen on the project's own recipes and maintenance log, and on `dev` and `ewt-dev` for what is lost.
_STEPS, _RATE, _DAMPING, _PENALTY, _SMALLEST = 30, 0.12, 0.3, 0.5, 0.005
_REHEARSED = 4.5  # everyday sentences for each of the user's; more would outvote the corrections
_FINDER = Schedule(epochs=12, rate=0.5, damping=0.3, smallest=0.05)
_NEW_ROLE = -4.0  # the bias of a role that the model lacked
_HELD_OUT = 0.25


def _changed(stage: Stage, vocabulary: Vocabulary, own: Encoded, wanted: Array, rehearsed: Encoded) -> Stage:
    """Return a stage that gives the user's rows the `wanted` probabilities, and keeps those of the rehearsed rows."""
    assert isinstance(stage.classifier, Linear)
    index, known = stage.index.extended(vocabulary, own), stage.classifier
    bias = np.pad(known.bias, (0, wanted.shape[1] - len(known.bias)), constant_values=_NEW_ROLE)
    start = known.plus(np.zeros(0, int), np.zeros((0, len(bias))), bias, len(index))
    rows = [index.transform(encoded) for encoded in (own, rehearsed)]
    movable = np.unique(rows[0][rows[0] >= 0])
    matrices = [to_sparse(features, len(index))[:, movable] for features in rows]
    scores = [start.scores(features) for features in rows]
    targets = [wanted, softmax(scores[1])]
    changes = np.zeros((len(movable), len(bias)), np.float32)
    squares = changes + _DAMPING
    for _ in range(_STEPS):
        gradient = _PENALTY * changes
        for matrix, score, target in zip(matrices, scores, targets, strict=True):
            gradient += matrix.T @ (softmax(score + matrix @ changes) - target)
        changes, squares = adagrad_step(changes, squares, gradient, _RATE)
    return Stage(index, start.plus(movable, changes * (np.abs(changes) > _SMALLEST), bias, len(index))).compact()


def _adapted_member(
    local: LocalModel, data: Sequence[TrainingSet], general: TrainingSet, lexicon: Lexicon
) -> LocalModel:
    propositions = [found for part in data for found in part.propositions(lexicon)]
    pruned = PrunedCandidates([found.target for found in propositions], local.settings.pruner)
    truth = [
        label for it, own in zip(propositions, pruned.by_predicate, strict=True) for label in gold_labels(own, it.frame)
    ]
    labels = list(dict.fromkeys([*local.labels, *truth]))
    vocabulary = local.vocabulary.extended(pruned.candidates)
    others = PrunedCandidates([found.target for found in general.propositions(lexicon)], local.settings.pruner)
    own, rehearsed = vocabulary.encode(pruned.candidates), vocabulary.encode(others.candidates)
    wanted = np.eye(len(labels), dtype=np.float32)[[labels.index(label) for label in truth]]
    identification = local.identification
    if identification:
        is_argument = np.array(truth) != NONE
        identification = _changed(
            identification, vocabulary, own, np.eye(2, dtype=np.float32)[1 * is_argument], rehearsed
        )
        passed = np.flatnonzero(is_argument | (identification.probabilities(own)[:, 1] > PASS_MARK))
        own, wanted = own[passed], wanted[passed]
        rehearsed = rehearsed[np.flatnonzero(identification.probabilities(rehearsed)[:, 1] > PASS_MARK)]
    classification = _changed(local.classification, vocabulary, own, wanted, rehearsed)
    return LocalModel(local.settings, vocabulary, labels, identification, classification)


def _adapted_finder(earlier: Weights, sentences: Sequence[AnnotatedSentence]) -> Weights:
    """Learn which words are main verbs, on top of the tagger and of what an earlier adaptation learned."""
    choices = Choices()
    for sentence in sentences:
        verbs = {frame.predicate.index for frame in sentence.frames if frame.predicate.pos == "verb"}
        words = possible_verbs(sentence.words)
        for word, known in zip(words, *total_weights(earlier, [[word.features for word in words]]), strict=True):
            is_verb = word.position in verbs
            choices.add([word.features, []], [is_verb, not is_verb], [word.log_odds + known, 0.0])
    changes = choices.fit(_FINDER, seed=0)
    return {name: earlier.get(name, 0.0) + changes.get(name, 0.0) for name in [*earlier, *changes]}


def _with_their_roles(lexicon: Lexicon, sentences: Sequence[AnnotatedSentence]) -> Lexicon:
    """Allow each verb the numbered roles that the user gave it, or a constraint would forbid what was just learned."""
    rolesets = dict(lexicon.rolesets)
    for frame in (frame for sentence in sentences for frame in sentence.frames):
        lemma, roles = frame.predicate.lemma, {argument.role for argument in frame.arguments} & CORE
        if added := dict.fromkeys(sorted(roles - lexicon.roles(lemma)), ""):
            rolesets[lemma] = {name: {**it, "roles": added | it["roles"]} for name, it in rolesets[lemma].items()}
    return replace(lexicon, rolesets=rolesets)


def adapted(model: RoleModel, sentences: Sequence[AnnotatedSentence]) -> RoleModel:
    """Return a model that has learned these sentences too. It needs no corpus."""
    (local, *others), scheme = model.members, model.recipe.scheme
    stages = [stage.classifier for stage in (local.identification, local.classification) if stage]
    if others or local.settings.labelling in ("bio", "tree") or not all(isinstance(it, Linear) for it in stages):
        raise InputError("only a model of one linear learner that judges whole phrases can be adapted, as ours can")
    everyday = load_corpus("everyday-train", scheme=scheme)
    general = TrainingSet.of(Source(share=min(1, _REHEARSED * len(sentences) / len(everyday))), everyday, scheme)
    # A hasty parse has the kinds of error that fresh sentences will get.
    data = [TrainingSet.of(Source(syntax=syntax), sentences, scheme) for syntax in ("builtin", "builtin:hasty")]
    lexicon = _with_their_roles(model.lexicon, sentences)
    seen = [*map(fingerprint, sentences), *(() if (known := model.training["fingerprints"]) is None else known)]
    return replace(
        model,
        recipe=replace(model.recipe, name=model.recipe.name.removesuffix("-adapted") + "-adapted"),
        lexicon=lexicon,
        members=[_adapted_member(local, data, general, lexicon)],
        training={**model.training, "fingerprints": np.unique(seen)},
        digest="unsaved",
        finders={
            **model.finders,
            "verb": _adapted_finder(model.finders.get("verb", {}), [*sentences, *general.sentences]),
        },
    )


def adapt(
    model: RoleModel | StrPath | None,
    data: StrPath | Sequence[StrPath],
    roles: Sequence[str] = (),
    encoding: str | None = None,
) -> RoleModel:
    """Adapt a model (None is the bundled one) to annotated files, which may have `roles` of your own.

    First a quarter of the sentences is held out, and the score on those, before and after, goes to the log.
    """
    model = model if isinstance(model, RoleModel) else RoleModel.load(None if model == "bundled" else model)
    known = (*model.recipe.roles, *several(roles))
    recipe = replace(model.recipe, data=tuple(Source(str(name)) for name in several(data)), roles=known)
    sentences = [sentence for part in load_training_sets(recipe, (), encoding)[0] for sentence in part.sentences]
    model = replace(model, recipe=replace(model.recipe, roles=known))
    is_held_out = evenly(len(sentences), _HELD_OUT)
    if len(sentences) >= 2 / _HELD_OUT:
        held_out, rest = (list(compress(sentences, kept)) for kept in (is_held_out, ~is_held_out))
        before, after = (
            evaluate(it, held_out, "builtin", 1, "predicted", model.recipe.pos).score.overall.f1
            for it in (model, adapted(model, rest))
        )
        log.info(
            f"F1 on {len(held_out)} held-out sentences, finding the predicates: {before:.1f} before, {after:.1f} after"
        )
    else:
        log.info("There are too few sentences to hold any out, so the gain is not measured")
    return adapted(model, sentences)
