"""Adapting a trained labeler to a user's own kind of text, from a few dozen corrected sentences.

The model's scores are the starting point, and a *change* to each weight is learned on top of them. It is learned from
the sentences that were corrected, and from a few unchanged ones for each of those; only their features may change. So
that nothing else is forgotten, the model also *rehearses* other sentences, on which it must go on giving the
probabilities that it gave before. Drafts that nobody corrected therefore teach nothing.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import NamedTuple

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
from conll05.corpora import SETS, load_corpus, pos_of_data
from conll05.corpora.leaks import fingerprint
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
from conll05.training.corrections import Review, cross_validated, log_gain, reviewed, scheme_of_drafts, verbs_of
from conll05.training.data import Proposition, TrainingSet, evenly, load_source

# These were chosen on the project's own recipes and maintenance log, and on `dev` and `ewt-dev` for what is lost.
_STEPS, _RATE, _DAMPING, _PENALTY, _SMALLEST = 30, 0.12, 0.3, 0.5, 0.005
_REHEARSED = 4.5  # everyday sentences for each of the user's; more would outvote the corrections
_CONFIRMED = 5  # unchanged sentences that are learned for each corrected one; with 0 or 1, recipes gained less
CAUTION = 2.0  # a penalty for each row that has a feature. On `dev`, it cut the harm of 25 sentences from 1.2 to 0.4
_FINDER = Schedule(epochs=12, rate=0.5, damping=0.3, smallest=0.05)
_NEW_ROLE = -4.0  # the bias of a role that the model lacked


class _Rows(NamedTuple):
    """Some candidates, and the label that each should get."""

    encoded: Encoded
    labels: Array

    def only(self, kept: Array) -> "_Rows":
        rows = np.flatnonzero(kept)
        return _Rows(self.encoded[rows], self.labels[rows])


def _changed(
    stage: Stage, vocabulary: Vocabulary, own: _Rows, rehearsed: Encoded, classes: int, caution: float
) -> Stage:
    """Return a stage that gives the user's rows their labels, and keeps the probabilities of the rehearsed rows."""
    assert isinstance(stage.classifier, Linear)
    index, known = stage.index.extended(vocabulary, own.encoded), stage.classifier
    bias = np.pad(known.bias, (0, classes - len(known.bias)), constant_values=_NEW_ROLE)
    start = known.plus(np.zeros(0, int), np.zeros((0, len(bias))), bias, len(index))
    rows = [index.transform(encoded) for encoded in (own.encoded, rehearsed)]
    movable = np.unique(rows[0][rows[0] >= 0])
    matrices = [to_sparse(features, len(index))[:, movable] for features in rows]
    scores = [start.scores(features) for features in rows]
    targets = [np.eye(classes, dtype=np.float32)[own.labels], softmax(scores[1])]
    changes = np.zeros((len(movable), len(bias)), np.float32)
    squares = changes + _DAMPING
    counts = sum(np.asarray(matrix.sum(axis=0), np.float32).reshape(-1, 1) for matrix in matrices)
    penalties = _PENALTY + caution * counts  # a common feature's weight is well known, and touches many sentences
    for _ in range(_STEPS):
        gradient = penalties * changes
        for matrix, score, target in zip(matrices, scores, targets, strict=True):
            gradient += matrix.T @ (softmax(score + matrix @ changes) - target)
        changes, squares = adagrad_step(changes, squares, gradient, _RATE)
    return Stage(index, start.plus(movable, changes * (np.abs(changes) > _SMALLEST), bias, len(index))).compact()


def _adapted_member(
    local: LocalModel, taught: Sequence[Proposition], kept: Sequence[Proposition], caution: float
) -> LocalModel:
    """Learn the frames of the `taught` propositions, and go on judging the `kept` ones as before."""
    pruned = PrunedCandidates([found.target for found in taught], local.settings.pruner)
    truth = []
    for proposition, candidates in zip(taught, pruned.by_predicate, strict=True):
        truth += gold_labels(candidates, proposition.frame)
    if not truth:
        return local
    labels = list(dict.fromkeys([*local.labels, *truth]))
    vocabulary = local.vocabulary.extended(pruned.candidates)
    others = PrunedCandidates([found.target for found in kept], local.settings.pruner)
    own = _Rows(vocabulary.encode(pruned.candidates), np.array([labels.index(label) for label in truth]))
    rehearsed = vocabulary.encode(others.candidates)
    identification = local.identification
    if identification:
        is_argument = np.array(truth) != NONE
        yes_or_no = _Rows(own.encoded, is_argument.astype(int))
        identification = _changed(identification, vocabulary, yes_or_no, rehearsed, 2, caution)
        own = own.only(is_argument | (identification.probabilities(own.encoded)[:, 1] > PASS_MARK))
        rehearsed = rehearsed[np.flatnonzero(identification.probabilities(rehearsed)[:, 1] > PASS_MARK)]
    classification = _changed(local.classification, vocabulary, own, rehearsed, len(labels), caution)
    return LocalModel(local.settings, vocabulary, labels, identification, classification)


def _adapted_finder(earlier: Weights, sentences: Sequence[AnnotatedSentence]) -> Weights:
    """Learn which words are main verbs, on top of the tagger and of what an earlier adaptation learned."""
    choices = Choices()
    for sentence in sentences:
        verbs = verbs_of(sentence.frames)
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


def _propositions(model: RoleModel, sentences: Sequence[AnnotatedSentence], syntax: str) -> list[Proposition]:
    return list(TrainingSet.of(Source(syntax=syntax), sentences, model.recipe.scheme).propositions(model.lexicon))


def _at_most(count: float, sentences: Sequence[AnnotatedSentence]) -> list[AnnotatedSentence]:
    """Return that many of the sentences, evenly spread, or else all."""
    return list(compress(sentences, evenly(len(sentences), min(1, count / max(1, len(sentences))))))


def _learned(model: RoleModel, reviews: Sequence[Review], caution: float) -> RoleModel:
    """Return a model that has learned from what was corrected. If nothing was, it labels just as before."""
    corrected = [review.sentence for review in reviews if review.is_corrected]
    if not corrected:
        return model
    unchanged = [review.sentence for review in reviews if not review.is_corrected]
    confirmed = _at_most(_CONFIRMED * len(corrected), unchanged)
    taught = [*corrected, *confirmed]
    everyday = load_corpus("everyday-train", scheme=model.recipe.scheme)
    general = _at_most(_REHEARSED * len(taught), [sentence for sentence in everyday if sentence.frames])
    names = {sentence.name for sentence in confirmed}
    others = _at_most(_REHEARSED * len(taught), [sentence for sentence in unchanged if sentence.name not in names])

    finders = dict(model.finders)
    if any(review.has_other_verbs for review in reviews):
        finders["verb"] = _adapted_finder(finders.get("verb", {}), [*taught, *others, *general])
    model = replace(model, lexicon=_with_their_roles(model.lexicon, corrected), finders=finders)
    # A hasty parse has the kinds of error that fresh sentences will get.
    own = [*_propositions(model, taught, "builtin"), *_propositions(model, taught, "builtin:hasty")]
    kept = _propositions(model, [*others, *general], "builtin")
    return replace(model, members=[_adapted_member(model.members[0], own, kept, caution)])


def _adapted(model: RoleModel, reviews: Sequence[Review], caution: float) -> RoleModel:
    """Learn the corrections, and record in the model that it has seen these sentences."""
    seen = [fingerprint(review.sentence) for review in reviews]
    if model.training["fingerprints"] is not None:
        seen.extend(model.training["fingerprints"])
    return replace(
        _learned(model, reviews, caution),
        recipe=replace(model.recipe, name=model.recipe.name.removesuffix("-adapted") + "-adapted"),
        training={**model.training, "fingerprints": np.unique(seen)},
        digest="unsaved",
    )


def adapted(model: RoleModel, sentences: Sequence[AnnotatedSentence], caution: float = 0.0) -> RoleModel:
    """Return a model that has learned what these sentences correct in its own drafts. It needs no corpus."""
    _check_can_adapt(model)
    return _adapted(model, reviewed(model, sentences), caution)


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

    The gain, as cross-validation measures it, goes to the log.
    """
    names = [str(name) for name in several(data)]
    if model is None or model == "bundled":
        pos = pos or pos_of_data(names, encoding, scheme)
        if pos == "verb" and scheme is None and SETS.keys().isdisjoint(names):
            scheme = scheme_of_drafts(names, encoding)
        model = RoleModel.load(scheme=scheme_for(scheme, pos))
    elif not isinstance(model, RoleModel):
        model = RoleModel.load(model)
    if pos is None:
        pos = pos_of_data(names, encoding) if model.recipe.pos == "all" else model.recipe.pos
    model.check_knows(pos, scheme)
    _check_can_adapt(model)
    model = replace(model, recipe=replace(model.recipe, roles=(*model.recipe.roles, *several(roles))))
    recipe = replace(model.recipe, pos=pos)
    sentences = [sentence for name in dict.fromkeys(names) for sentence in load_source(name, recipe, encoding)]
    reviews = reviewed(model, sentences)
    caution, gain = 0.0, cross_validated(reviews, partial(_learned, model, caution=0.0))
    if gain and gain.after < gain.before:
        log.info("Learning the corrections in full harms other sentences, so they are learned cautiously")
        caution, gain = CAUTION, cross_validated(reviews, partial(_learned, model, caution=CAUTION))
    log_gain(reviews, gain)
    return _adapted(model, reviews, caution)
