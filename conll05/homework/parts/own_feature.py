"""Part 5: a feature of the student's own, marked by what it adds to a MaxEnt classifier on other sentences."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from conll05.features.voice import is_passive
from conll05.homework.marks import Ask, Check, Failure, Marks
from conll05.homework.parts._cases import shown, shown_call
from conll05.homework.running import Answer, Call
from conll05.homework.toolkit import Example, examples, examples_in, indented, rows_of

# Percent of the mistakes mended, a mark for each. The phrase's words or length mend under 8, and the verb's objects 10.
GAINS = (8, 11, 14, 17, 20)
MOST_VALUES = 5  # for one phrase: enough for a few ideas, and the classifier still trains in seconds
_COST_OF_ERROR = 3.0  # scikit-learn's C
_CONFUSIONS = 3  # that the feedback names


@cache
def _examples(split: str) -> tuple[list[Example], list[Example]]:
    """Return the examples to learn from, and those of a split to be scored on."""
    return examples("train"), examples_in(rows_of(split))


def _call(example: Example) -> Call:
    return Call("feature", example.tree, (example.verb, example.phrase, example.lemma))


def _features(example: Example, own: Sequence[str]) -> dict[str, Any]:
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
    own = [*known, *(f"own {value}" for value in sorted(set(own)))]
    return {
        "type": example.phrase.label,
        "position": position,
        "joined": joined,
        "own": own,
        "own joined": [f"{value} {joined}" for value in own],
    }


def _predicted_roles(split: str, own: Sequence[Sequence[str]]) -> list[str]:
    """Train a classifier, and return its role for each example of the split.

    `own` has the student's values for the training examples, and then for the split's.
    """
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    train, dev = _examples(split)
    rows = [_features(example, values) for example, values in zip(train + dev, own, strict=True)]
    model = make_pipeline(DictVectorizer(), LogisticRegression(C=_COST_OF_ERROR, solver="newton-cg"))
    model.fit(rows[: len(train)], [example.role for example in train])
    return model.predict(rows[len(train) :]).tolist()


def _accuracy(split: str, roles: Sequence[str]) -> float:
    """Return the percentage of roles that are right, rounded as it is shown, so that the marks agree with it."""
    _, dev = _examples(split)
    return round(100 * sum(role == example.role for role, example in zip(roles, dev, strict=True)) / len(dev), 1)


@cache
def _baseline_accuracy(split: str) -> float:
    return _accuracy(split, _predicted_roles(split, [[] for part in _examples(split) for _ in part]))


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


def _marks(gain: float, failure: Failure | None, notes: Sequence[str] = ()) -> Marks:
    checks = [
        Check(f"mends {least}% of the mistakes", gain >= least, None if gain >= least else failure) for least in GAINS
    ]
    return Marks(checks, notes)


def _measured(split: str, own: list[list[str]]) -> Marks:
    """Return the marks that the student's values earn, with the commonest confusion's first example as feedback."""
    train, dev = _examples(split)
    roles = _predicted_roles(split, own)
    before, after = _baseline_accuracy(split), _accuracy(split, roles)
    gain = round(100 * (after - before) / (100 - before))
    notes = [f"Roles right, of {len(dev):,}: {before:.1f}% without your feature, {after:.1f}% with it."]
    notes.append(f"That mends {gain}% of the mistakes.")
    pairs = [(example.role, role) for example, role in zip(dev, roles, strict=True)]
    confusions = Counter((right, given) for right, given in pairs if right != given).most_common(_CONFUSIONS)
    if not confusions:
        return _marks(gain, None, notes)
    counted = [f"{right} taken for {given} ({count})" for (right, given), count in confusions]
    notes.append(f"Commonest mistakes: {', '.join(counted)}.")
    number = pairs.index(confusions[0][0])
    example, values = dev[number], own[len(train) + number]
    yours = f"{shown(values)}, from which it chose {roles[number]}"
    expected = f"values from which the classifier chooses {example.role}"
    return _marks(gain, Failure(indented(example.tree), shown_call(_call(example)), expected, yours), notes)


def mark(ask: Ask, seed: int | None = None) -> Marks:
    """Mark the student's feature.

    A student tunes on the development sentences. With any seed, the held-out ones are scored in their place.
    """
    split = "dev" if seed is None else "held-out"
    calls = [_call(example) for part in _examples(split) for example in part]
    own = []
    for call, answer in zip(calls, ask(calls), strict=True):
        if (values := _values(answer)) is None:
            expected = f"a string, a list of at most {MOST_VALUES} strings, or None"
            yours = "" if answer.error else shown(answer.value)
            return _marks(0, Failure(indented(call.tree), shown_call(call), expected, yours, answer.error))
        own.append(values)
    return _measured(split, own)
