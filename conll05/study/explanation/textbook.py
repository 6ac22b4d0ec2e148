"""A candidate's features as Gildea and Jurafsky (2002) list them, in plain words.

A noun or adjective has no voice and no clause of its own, so it has other features in place of three of them.
"""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from conll05.data import read_rows
from conll05.features.atoms import Atom
from conll05.features.context import Candidate
from conll05.features.templates import ATOMS
from conll05.study.explanation.records import TextbookRow

# The Penn Treebank's labels, for someone who has not met them.
CATEGORIES = {label: row["meaning"] for row in read_rows("categories.tsv") for label in row["labels"].split()}


def category(label: str) -> str:
    return CATEGORIES.get(label, label)


def value_of(atom: Atom, candidate: Candidate) -> Any:
    """Return what an atom sees in a candidate, in a form that JSON can hold."""
    value = atom.value_of(candidate)
    return str(value) if atom.is_bag and value else value


def _path(candidate: Candidate, value: str) -> str:
    up, down = candidate.down.count("↓"), candidate.level  # `candidate.down` goes from the top to the phrase
    top = category(candidate.target.spine[candidate.level].label)
    return f"from the phrase, up {up} to the {top} that holds both, then down {down} to the {candidate.target.pos}"


def _phrase_type(candidate: Candidate, value: str) -> str:
    phrase = candidate.phrase
    if not phrase.repair:
        return category(phrase.label)
    how = "lengthened" if phrase.repair.startswith("+") else "shortened"
    return f"{category(phrase.label)}, {how} in case the parser erred"


def _head_word(candidate: Candidate, value: str) -> str:
    phrase = candidate.phrase
    return f"the {category(phrase.parse.tags[phrase.head])} that the phrase is built around"


def _voice(candidate: Candidate, value: str) -> str:
    return "the subject is usually acted on" if candidate.target.passive else "the subject is usually the doer"


def _position(candidate: Candidate, value: str) -> str:
    return f"the phrase comes {value} the {candidate.target.pos}"


def _subcategorisation(candidate: Candidate, value: str) -> str:
    sisters = [category(label) for label in value.partition("→")[2].split() if label != "V"]
    return f"beside the verb: {', '.join(sisters)}" if sisters else "the verb is alone in its phrase"


def _governing_category(candidate: Candidate, value: str | None) -> str:
    if value is None:
        return "only a noun phrase under a clause or verb phrase has one"
    return "under a verb phrase, as objects are" if value == "VP" else "under a clause, as subjects are"


_PLACES = {
    "possessor": "it is the {pos}’s possessor, which is often the doer",
    "noun": "it is a noun just before the {pos}",
    "of": "it follows the {pos} with “of”, which often marks the thing affected",
    "by": "it follows the {pos} with “by”, which often marks the doer",
    "subject": "it is the subject of the support verb",
    "far subject": "it is the subject of a verb further up",
}


def _nominal_place(candidate: Candidate, value: str) -> str:
    side = "outside" if value.endswith(" outside") else "inside"
    return _PLACES.get(value, f"it lies {side} the {{pos}}’s own phrase").format(pos=candidate.target.pos)


def _nominal_frame(candidate: Candidate, value: str) -> str:
    names = {"possessor": "a possessor", "noun": "a noun before it", "none": "no possessor, noun or preposition"}
    filled = [names.get(place, f"“{place}” after it") for place in value.split()]
    return f"the {candidate.target.pos} has {' and '.join(filled)}"


def _support_verb(candidate: Candidate, value: str) -> str:
    pos = candidate.target.pos
    if value == "none":
        return f"the {pos} is no verb’s object or complement"
    return f"the {pos} completes this verb, and may share its subject"


class _Feature(NamedTuple):
    name: str
    atom: str
    meaning: Callable[[Candidate, Any], str]


_OF_ANY = (
    _Feature("Path", "path", _path),
    _Feature("Phrase type", "phrase_type", _phrase_type),
    _Feature("Head word", "head_word", _head_word),
)
_OF_A_VERB = (
    *_OF_ANY,
    _Feature("Voice", "voice", _voice),
    _Feature("Position", "position", _position),
    _Feature("Subcategorisation", "subcategorisation", _subcategorisation),
    _Feature("Governing category", "governing_category", _governing_category),
)
_OF_A_NOUN_OR_ADJECTIVE = (
    *_OF_ANY,
    _Feature("Position", "position", _position),
    _Feature("Place", "nominal_place", _nominal_place),
    _Feature("Filled places", "nominal_frame", _nominal_frame),
    _Feature("Support verb", "support_verb", _support_verb),
)


def textbook_table(candidate: Candidate, used: Collection[str]) -> list[TextbookRow]:
    """Describe the seven features. `used` has the atoms that the model reads. The path counts in either direction."""
    rows = []
    for name, atom, meaning in _OF_A_VERB if candidate.target.pos == "verb" else _OF_A_NOUN_OR_ADJECTIVE:
        value = value_of(ATOMS[atom], candidate)
        is_used = atom in used or (atom == "path" and "path_from_verb" in used)
        rows.append(TextbookRow(name=name, atom=atom, value=value, meaning=meaning(candidate, value), used=is_used))
    return rows
