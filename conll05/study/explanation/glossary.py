"""What the names in an explanation mean. An atom's entry is read from its extractor's docstring, at run time."""

import inspect
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from conll05._support.errors import InputError
from conll05.data import read_rows
from conll05.events.atoms import FACTS
from conll05.events.referents.atoms import PRONOUN_ATOMS
from conll05.events.status import STATUSES
from conll05.features.atoms import Atom
from conll05.features.atoms.bags import PROPERTY_ATOMS
from conll05.features.selection import FeatureSet
from conll05.inference.constraints import CONSTRAINTS
from conll05.models.reranker import FEATURE_MEANINGS
from conll05.study.explanation.reranking import LOCAL_SCORE

_SECTIONS = {
    "candidate": "How the phrase stands to the predicate",
    "phrase": "The phrase",
    "target": "The predicate",
    "history": "A tagger’s earlier tags",
}
_OF_AN_ARGUMENT = "An argument with its role, for proto-roles"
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
    id: str = ""  # in a page; no two entries share one


def _prose(text: str) -> str:
    return " ".join(text.split())


def _entry(atom: Atom, section: str) -> Entry:
    function = getattr(atom.function, "function", atom.function)  # a user's is wrapped
    docstring = inspect.getdoc(function) or "Its function has no docstring."
    lines = dict(_CREDIT_OR_EXAMPLE.findall(docstring))
    meaning = _prose(_CREDIT_OR_EXAMPLE.sub("", docstring))
    return Entry(atom.name, section, meaning, lines.get("Example", ""), lines.get("Source", "").removesuffix("."))


def _status_entry(name: str, description: str) -> Entry:
    meaning, _, example = description.partition(": ")
    return Entry(name, "An event’s status", f"{meaning[0].upper()}{meaning[1:]}.", example)


def _with_ids(by_kind: Mapping[str, Sequence[Entry]]) -> Iterator[Entry]:
    """Give each entry an id. A name's first is "term-clause", and a later one adds its kind: "term-clause-atom"."""
    taken = set()
    for kind, entries in by_kind.items():
        for entry in entries:
            name = f"term-{entry.name.replace(' ', '-')}"
            while name in taken:
                name += f"-{kind}"
            taken.add(name)
            yield entry._replace(id=name)


def glossary(atoms: Iterable[Atom] = ()) -> list[Entry]:
    """Return the field's terms, the roles, tags, statuses and constraints, and every feature, with users' `atoms`."""
    built_in = sorted(FeatureSet().atoms.values(), key=lambda atom: (atom.scope, atom.name))
    of_frames = {LOCAL_SCORE: "The sum of its arguments' log-odds, times the re-ranker's trust in them."}
    by_kind = {
        "term": [Entry(**row) for row in read_rows("glossary.tsv")],
        "status": [_status_entry(name, description) for name, description in STATUSES.items()],
        "constraint": [Entry(name, "Constraints", _prose(rule.__doc__ or "")) for name, rule in CONSTRAINTS.items()],
        "atom": [
            *(_entry(atom, _SECTIONS.get(atom.scope, atom.scope.title())) for atom in built_in),
            *(_entry(atom, "Your own features") for atom in atoms if atom.is_users),
        ],
        "property": [_entry(PROPERTY_ATOMS[name], _OF_AN_ARGUMENT) for name in sorted(PROPERTY_ATOMS)],
        "event": [Entry(name, _OF_A_CLAUSE, fact.meaning) for name, fact in FACTS.items()],
        "pronoun": [
            _entry(atom, _OF_A_LINK)._replace(name=name + _OF_PRONOUNS) for name, atom in PRONOUN_ATOMS.items()
        ],
        "frame": [Entry(name, "A whole frame", meaning) for name, meaning in (of_frames | FEATURE_MEANINGS).items()],
    }
    return list(_with_ids(by_kind))


def _plain(text: str) -> str:
    return text.lower().replace("_", " ")


def look_up(entries: Sequence[Entry], word: str) -> list[Entry]:
    """Return the entries of that name, the same spelling first; else of its singular; else those that mention it."""
    spelt = _plain(word)
    for name in (spelt, spelt.removesuffix("s"), spelt.removesuffix("es")):
        if found := [entry for entry in entries if _plain(entry.name.removesuffix(_OF_PRONOUNS)) == name]:
            return sorted(found, key=lambda entry: entry.name != word)
    found = [entry for entry in entries if spelt in _plain(f"{entry.name} {entry.meaning}")]
    if not found:
        names = sorted({entry.name for entry in entries})
        close = get_close_matches(word, names)
        advice = f"did you mean {' or '.join(map(repr, close))}?" if close else "`conll05 glossary` lists them all"
        raise InputError(f"unknown name {word!r}, and no entry mentions it; {advice}")
    return found
