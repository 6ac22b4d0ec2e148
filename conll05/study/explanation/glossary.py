"""What the names in an explanation mean. An atom's entry is read from its extractor's docstring, at run time."""

import inspect
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from conll05._support.errors import check_choice
from conll05.data import read_rows
from conll05.events.atoms import FACTS
from conll05.events.referents.atoms import PRONOUN_ATOMS
from conll05.features.atoms import Atom
from conll05.features.atoms.bags import PROPERTY_ATOMS
from conll05.features.selection import FeatureSet
from conll05.inference.constraints import CONSTRAINTS
from conll05.models.reranker import FEATURE_MEANINGS
from conll05.study.explanation.reranking import LOCAL_SCORE

_SECTIONS = {
    "candidate": "How the phrase stands to the verb",
    "phrase": "The phrase",
    "target": "The verb",
    "history": "A tagger’s earlier tags",
}
_OF_A_CLAUSE = "A clause, for whether it happened; the examples are of “pay” in “She did not forget to pay.”"
_OF_A_LINK = "A pronoun and its candidate; in the examples, the pronoun is starred and the candidate bracketed"
_OF_PRONOUNS = " (pronouns)"  # ends those atoms' names, since some are also the names of others
_CREDIT_OR_EXAMPLE = re.compile(r"^(Source|Example): (.*)$", re.MULTILINE)


class Entry(NamedTuple):
    name: str
    section: str
    meaning: str
    example: str = ""  # the verb is *starred* and the phrase [bracketed]
    source: str = ""


def _prose(text: str) -> str:
    return " ".join(text.split())


def _entry(atom: Atom, section: str) -> Entry:
    function = getattr(atom.function, "function", atom.function)  # a user's is wrapped
    docstring = inspect.getdoc(function) or "Its function has no docstring."
    lines = dict(_CREDIT_OR_EXAMPLE.findall(docstring))
    meaning = _prose(_CREDIT_OR_EXAMPLE.sub("", docstring))
    return Entry(atom.name, section, meaning, lines.get("Example", ""), lines.get("Source", "").removesuffix("."))


def glossary(atoms: Iterable[Atom] = ()) -> list[Entry]:
    """Return the field's terms, the roles and properties, the constraints, and every feature, with users' `atoms`."""
    entries = [Entry(**row) for row in read_rows("glossary.tsv")]
    entries += [Entry(name, "Constraints", _prose(rule.__doc__ or "")) for name, rule in CONSTRAINTS.items()]
    built_in = sorted(FeatureSet().atoms.values(), key=lambda atom: (atom.scope, atom.name))
    entries += [_entry(atom, _SECTIONS.get(atom.scope, atom.scope.title())) for atom in built_in]
    entries += [_entry(atom, "Your own features") for atom in atoms if atom.is_users]
    entries += [
        _entry(PROPERTY_ATOMS[name], "An argument with its role, for proto-roles") for name in sorted(PROPERTY_ATOMS)
    ]
    entries += [Entry(name, _OF_A_CLAUSE, fact.meaning) for name, fact in FACTS.items()]
    entries += [_entry(atom, _OF_A_LINK)._replace(name=name + _OF_PRONOUNS) for name, atom in PRONOUN_ATOMS.items()]
    of_frames = {LOCAL_SCORE: "The sum of its arguments' log-odds, times the re-ranker's trust in them."}
    return entries + [Entry(name, "A whole frame", meaning) for name, meaning in (of_frames | FEATURE_MEANINGS).items()]


def look_up(entries: Sequence[Entry], word: str) -> list[Entry]:
    """Return the entries of that name or, if there are none, those that mention it."""
    spelt = word.lower().replace("_", " ")
    names = [entry.name.removesuffix(_OF_PRONOUNS).lower().replace("_", " ") for entry in entries]
    found = [entry for entry, name in zip(entries, names, strict=True) if name in (spelt, spelt.removesuffix("s"))]
    found = found or [entry for entry in entries if spelt in f"{entry.name} {entry.meaning}".lower().replace("_", " ")]
    if not found:
        check_choice("name", word, sorted({entry.name for entry in entries}))
    return found
