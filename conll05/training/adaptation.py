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
from conll05._support.progress import log
from conll05._support.settings import several
from conll05.core.frames import Predicate
from conll05.core.roles import CORE
from conll05.core.schemes import scheme_for
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import load_corpus, pos_of_data
from conll05.corpora.leaks import fingerprint
from conll05.corpora.own_files import pos_of_sentences
from conll05.evaluation import evaluate
from conll05.features.lexicon import Lexicon
from conll05.features.vectorise import to_sparse
from conll05.features.vocabulary import Encoded, Vocabulary
from conll05.linear import Linear, adagrad_step, softmax
from conll05.models.candidates import NONE, PrunedCandidates, gold_labels
from conll05.models.choice import Choices, Schedule, Weights, total_weights
from conll05.models.local import PASS_MARK, LocalModel
from conll05.models.role_model import RoleModel
from conll05.models.settings import Source
from conll05.models.stage import Stage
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
    truth = []
    for proposition, candidates in zip(propositions, pruned.by_predicate, strict=True):
        truth += gold_labels(candidates, proposition.frame)
    labels = list(dict.fromkeys([*local.labels, *truth]))
    vocabulary = local.vocabulary.extended(pruned.candidates)
    others = PrunedCandidates([found.target for found in general.propositions(lexicon)], local.settings.pruner)
    own, rehearsed = vocabulary.encode(pruned.candidates), vocabulary.encode(others.candidates)
    wanted = np.eye(len(labels), dtype=np.float32)[[labels.index(label) for label in truth]]
    identification = local.identification
    if identification:
        is_argument = np.array(truth) != NONE
        identification = _changed(
            identification, vocabulary, own, np.eye(2, dtype=np.float32)[is_argument.astype(int)], rehearsed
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


def _entry(lexicon: Lexicon, sentence: AnnotatedSentence, predicate: Predicate) -> str:
    """Return a predicate's entry in the lexicon, such as "invade" or "invasion-n"."""
    if predicate.pos == "verb":
        return predicate.lemma
    return lexicon.entry(sentence.words[predicate.index].lower(), predicate.pos)


def _with_their_roles(lexicon: Lexicon, sentences: Sequence[AnnotatedSentence]) -> Lexicon:
    """Allow each predicate the numbered roles that the user gave it, or a constraint would forbid what was learned."""
    rolesets = dict(lexicon.rolesets)
    for sentence in sentences:
        for frame in sentence.frames:
            entry = _entry(lexicon, sentence, frame.predicate)
            given = {argument.role for argument in frame.arguments} & CORE
            if added := dict.fromkeys(sorted(given - lexicon.roles(entry)), ""):
                rolesets[entry] = {
                    name: {**roleset, "roles": added | roleset["roles"]} for name, roleset in rolesets[entry].items()
                }
    return replace(lexicon, rolesets=rolesets)


def _check_can_adapt(model: RoleModel) -> None:
    local, *others = model.members
    stages = [stage for stage in (local.identification, local.classification) if stage]
    is_linear = all(isinstance(stage.classifier, Linear) for stage in stages)
    if others or local.settings.labelling in ("bio", "tree") or not is_linear:
        raise InputError("only a model of one linear learner that judges whole phrases can be adapted, as ours can")


def adapted(model: RoleModel, sentences: Sequence[AnnotatedSentence]) -> RoleModel:
    """Return a model that has learned these sentences too. It needs no corpus."""
    _check_can_adapt(model)
    pos, scheme = pos_of_sentences(sentences), model.recipe.scheme
    model.check_knows(pos, None)
    everyday = load_corpus("everyday-train", scheme=scheme)
    general = TrainingSet.of(Source(share=min(1, _REHEARSED * len(sentences) / len(everyday))), everyday, scheme)
    # A hasty parse has the kinds of error that fresh sentences will get.
    data = [TrainingSet.of(Source(syntax=syntax), sentences, scheme) for syntax in ("builtin", "builtin:hasty")]
    lexicon = _with_their_roles(model.lexicon, sentences)
    finders = dict(model.finders)
    if any(frame.predicate.pos == "verb" for sentence in sentences for frame in sentence.frames):
        # A file of nouns alone leaves its verbs unmarked, and would teach that they are none.
        finders["verb"] = _adapted_finder(finders.get("verb", {}), [*sentences, *general.sentences])
    seen = list(map(fingerprint, sentences))
    if model.training["fingerprints"] is not None:
        seen.extend(model.training["fingerprints"])
    return replace(
        model,
        recipe=replace(model.recipe, name=model.recipe.name.removesuffix("-adapted") + "-adapted"),
        lexicon=lexicon,
        members=[_adapted_member(model.members[0], data, general, lexicon)],
        training={**model.training, "fingerprints": np.unique(seen)},
        digest="unsaved",
        finders=finders,
    )


def _log_gain(model: RoleModel, sentences: Sequence[AnnotatedSentence]) -> None:
    """Hold some sentences out, and log their score before and after adapting to the rest."""
    if len(sentences) < 2 / _HELD_OUT:
        log.info("There are too few sentences to hold any out, so the gain is not measured")
        return
    is_held_out = evenly(len(sentences), _HELD_OUT)
    held_out = list(compress(sentences, is_held_out))
    rest = list(compress(sentences, ~is_held_out))

    def f1(scored: RoleModel) -> float:
        return evaluate(scored, held_out, "builtin", 1, "predicted", pos_of_sentences(sentences)).score.overall.f1

    before, after = f1(model), f1(adapted(model, rest))
    log.info(
        f"F1 on {len(held_out)} held-out sentences, finding the predicates: {before:.1f} before, {after:.1f} after"
    )


def adapt(
    model: RoleModel | StrPath | None,
    data: StrPath | Sequence[StrPath],
    roles: Sequence[str] = (),
    encoding: str | None = None,
    pos: str | None = None,
    scheme: str | None = None,
) -> RoleModel:
    """Adapt a model to annotated files, which may have `roles` of your own.

    None is the bundled model that knows the files' predicates, or those that `pos` takes in. Any that a model does not
    know are left out, with a warning.

    First a quarter of the sentences is held out, and the score on those, before and after, goes to the log.
    """
    names = [str(name) for name in several(data)]
    if model is None or model == "bundled":
        pos = pos or pos_of_data(names, encoding, scheme)
        model = RoleModel.load(scheme=scheme_for(scheme, pos))
    elif not isinstance(model, RoleModel):
        model = RoleModel.load(model)
    if pos is None:
        pos = pos_of_data(names, encoding) if model.recipe.pos == "all" else model.recipe.pos
    model.check_knows(pos, scheme)
    model = replace(model, recipe=replace(model.recipe, roles=(*model.recipe.roles, *several(roles))))
    parts, _ = load_training_sets(replace(model.recipe, data=tuple(map(Source, names)), pos=pos), (), encoding)
    sentences = [sentence for part in parts for sentence in part.sentences]
    _log_gain(model, sentences)
    return adapted(model, sentences)
