"""Part 5: a feature of the student's own, marked by what it adds to a MaxEnt classifier on other sentences."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, TypeVar

from conll05.features.voice import is_passive
from conll05.homework.edition import FeatureRules, read_rows
from conll05.homework.marks import Ask, Check, Failure, Marking, Marks
from conll05.homework.parts._cases import shown, shown_call
from conll05.homework.running import Answer, Call
from conll05.homework.toolkit import Example, examples_in, indented

MOST_VALUES = 5  # for one phrase: enough for a few ideas, and the classifier still trains in seconds
_COST_OF_ERROR = 3.0  # scikit-learn's C
_CONFUSIONS = 3  # that the feedback names
_SHARE_DRAWN = 0.8  # of the key's verbs. A smaller share would vary more from seed to seed, and so would the marks.

Values = Sequence[Sequence[str]]  # the student's strings for each training example, and then for each scored one
Verb = TypeVar("Verb")


class Trial(NamedTuple):
    """The examples to learn from, those to be scored on, and the rules."""

    train: list[Example]
    scored: list[Example]
    rules: FeatureRules


def drawn(verbs: Sequence[Verb], seed: int | None) -> list[Verb]:
    """Return those of the key's verbs that a seed marks on."""
    return Random(seed).sample(verbs, round(_SHARE_DRAWN * len(verbs)))


def trial_of(marking: Marking) -> Trial:
    """Choose the sentences. A student tunes on the development ones, and a seed puts others in their place."""
    edition = marking.edition
    if marking.key:
        scored = drawn(read_rows(marking.key / "sentences.tsv"), marking.seed)
    else:
        scored = edition.rows("dev" if marking.seed is None else edition.feature.seeded_split)
    return Trial(examples_in(edition.rows("train")), examples_in(scored), edition.feature)


def _call(example: Example) -> Call:
    return Call("feature", example.tree, (example.verb, example.phrase, example.lemma))


def _features(example: Example, own: Sequence[str], knows_words: bool) -> dict[str, Any]:
    """Return phrase type, position and voice; and three words, the lemma and `own`, each alone and joined to those."""
    position = "before" if example.phrase.start < example.verb.start else "after"
    words = [word.lower() for word in example.tree.words()]
    joined = f"{example.phrase.label} {position} {'passive' if is_passive(example.verb, words) else 'active'}"
    phrase = example.phrase
    known = [
        f"first {words[phrase.start]}",
        f"last {words[phrase.end - 1]}",
        f"head {words[phrase.head]}",
        example.lemma,
    ]
    own = [*(known if knows_words else []), *(f"own {value}" for value in sorted(set(own)))]
    return {
        "type": example.phrase.label,
        "position": position,
        "joined": joined,
        "own": own,
        "own joined": [f"{value} {joined}" for value in own],
    }


def predicted_roles(trial: Trial, own: Values) -> list[str]:
    """Train a classifier, and return its role for each scored example."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    train, scored, rules = trial
    rows = [_features(example, values, rules.knows_words) for example, values in zip(train + scored, own, strict=True)]
    model = make_pipeline(DictVectorizer(), LogisticRegression(C=_COST_OF_ERROR, solver="newton-cg"))
    model.fit(rows[: len(train)], [example.role for example in train])
    return model.predict(rows[len(train) :]).tolist()


def accuracy(scored: Sequence[Example], roles: Sequence[str]) -> float:
    """Return the percentage of roles that are right, rounded as it is shown, so that the marks agree with it."""
    right = sum(role == example.role for role, example in zip(roles, scored, strict=True))
    return round(100 * right / len(scored), 1)


def mended(before: float, after: float) -> int:
    """Return the percentage of the mistakes that are mended: an accuracy that goes from 90 to 92 gives 20."""
    return round(100 * (after - before) / (100 - before))


def _values(answer: Answer) -> list[str] | None:
    """Return an answer as a list of strings, or None if it is of no kind that the part allows."""
    if answer.value is None:
        values = []
    elif isinstance(answer.value, list):
        values = answer.value
    else:
        values = [answer.value]
    is_allowed = not answer.error and len(values) <= MOST_VALUES and all(isinstance(value, str) for value in values)
    return values if is_allowed else None


def _marks(rules: FeatureRules, gain: float, failure: Failure | None, notes: Sequence[str] = ()) -> Marks:
    name = "gains {} points" if rules.in_points else "mends {}% of the mistakes"
    checks = [Check(name.format(least), gain >= least, None if gain >= least else failure) for least in rules.gains]
    return Marks(checks, notes)


def _gain(trial: Trial, roles: Sequence[str]) -> tuple[float, list[str]]:
    """Return how far these roles better those of the classifier without the feature, and the notes that say so."""
    nothing: Values = [[]] * (len(trial.train) + len(trial.scored))
    before = accuracy(trial.scored, predicted_roles(trial, nothing))
    after = accuracy(trial.scored, roles)
    note = f"Roles right, of {len(trial.scored):,}: {before:.1f}% without your feature, {after:.1f}% with it"
    if trial.rules.in_points:
        points = round(after - before, 1)
        return points, [f"{note} ({points:+.1f})."]
    share = mended(before, after)
    return share, [f"{note}.", f"That mends {share}% of the mistakes."]


def _measured(trial: Trial, own: Values, notes: list[str]) -> Marks:
    """Return the marks that the student's values earn, with the commonest confusion's first example as feedback."""
    train, scored, rules = trial
    roles = predicted_roles(trial, own)
    gain, measures = _gain(trial, roles)
    notes = [*notes, *measures]
    pairs = [(example.role, role) for example, role in zip(scored, roles, strict=True)]
    confusions = Counter((right, given) for right, given in pairs if right != given).most_common(_CONFUSIONS)
    if not confusions:
        return _marks(rules, gain, None, notes)
    counted = [f"{right} taken for {given} ({count})" for (right, given), count in confusions]
    notes.append(f"Commonest mistakes: {', '.join(counted)}.")
    number = pairs.index(confusions[0][0])
    example, values = scored[number], own[len(train) + number]
    yours = f"{shown(values)}, from which it chose {roles[number]}"
    expected = f"values from which the classifier chooses {example.role}"
    return _marks(rules, gain, Failure(indented(example.tree), shown_call(_call(example)), expected, yours), notes)


def _within_budget(trial: Trial, own: Values, budget: int) -> Marks:
    """Measure the feature if it keeps to the budget. If not, show the example on which it first went over.

    Only the training examples count, so the student and the lecturer always get the same count.
    """
    used: set[str] = set()
    failure = None
    for example, values in zip(trial.train, own, strict=False):
        used.update(values)
        if len(used) > budget and failure is None:
            expected = f"at most {budget} different strings in all; group your values into a few classes"
            yours = f"{shown(values)}, which goes over the budget"
            failure = Failure(indented(example.tree), shown_call(_call(example)), expected, yours)
    notes = [f"Different strings: {len(used):,}, of a budget of {budget}."]
    return _marks(trial.rules, 0, failure, notes) if failure else _measured(trial, own, notes)


def mark(ask: Ask, marking: Marking) -> Marks:
    trial = trial_of(marking)
    calls = [_call(example) for example in trial.train + trial.scored]
    own = []
    for call, answer in zip(calls, ask(calls), strict=True):
        if (values := _values(answer)) is None:
            expected = f"a string, a list of at most {MOST_VALUES} strings, or None"
            yours = "" if answer.error else shown(answer.value)
            return _marks(trial.rules, 0, Failure(indented(call.tree), shown_call(call), expected, yours, answer.error))
        own.append(values)
    if trial.rules.budget is None:
        return _measured(trial, own, [])
    return _within_budget(trial, own, trial.rules.budget)
