"""What VerbNet's syntactic frames (Kipper Schuler 2005) say of each verb: which role stands in which place."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

# A frame may ask for a kind of preposition, and not name any.
_AT_REST = "in on at under over behind beside near inside outside above below between against around"
_TOWARD, _AWAY, _ALONG = "to into onto toward towards", "from out off", "through across along down up past over around"
_PREPOSITIONS = {
    "loc": _AT_REST,
    "src": _AWAY,
    "dest": _TOWARD,
    "dest_dir": "to toward towards at",
    "dest_conf": "into onto",
    "dir": _ALONG,
    "path": f"{_TOWARD} {_AWAY} {_ALONG}",
    "spatial": f"{_AT_REST} {_TOWARD} {_AWAY} {_ALONG}",
}


def _prepositions(element: Element) -> list[str]:
    kinds = [kind.get("type", "") for kind in element.iter("SELRESTR") if kind.get("Value") == "+"]
    named = element.get("value", "").replace("|", " ").replace("?", "")
    return " ".join([named, *(_PREPOSITIONS.get(kind, "") for kind in kinds)]).split()


def _slots(syntax: Element) -> Iterator[tuple[str, str]]:
    """Yield each place of one frame, and its role.

    Clauses and adverbs, which VerbNet also calls NP, are passed over.
    """
    tags = [element.tag for element in syntax]
    if tags[:2] != ["NP", "VERB"]:
        return
    objects = []
    for before, element in zip(syntax[1:], syntax[2:], strict=False):
        if element.tag == "NP" and element.find("SYNRESTRS/SYNRESTR") is None:
            if before.tag == "PREP":
                yield from ((preposition, element.get("value", "")) for preposition in _prepositions(before))
            elif before.tag in ("VERB", "NP"):
                objects.append(element.get("value", ""))
    yield "subject" if tags[2:3] == ["NP"] else "lone subject", syntax[0].get("value", "")
    yield from zip(("first object", "second object") if len(objects) > 1 else ("object",), objects, strict=False)


def _members(verb_class: Element, inherited: list[Element]) -> Iterator[tuple[str, list[Element]]]:
    """Yield each verb with its frames. A subclass has those of the class above it too."""
    frames = [*inherited, *verb_class.iterfind("FRAMES/FRAME/SYNTAX")]
    for member in verb_class.iterfind("MEMBERS/MEMBER"):
        yield member.get("name", ""), frames
    for subclass in verb_class.iterfind("SUBCLASSES/VNSUBCLASS"):
        yield from _members(subclass, frames)


def read_slots(folder: Path) -> dict[str, dict[str, list[str]]]:
    """Return, by verb and place, the roles that any of its frames puts there: give, "first object": recipient."""
    slots: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for path in sorted(folder.glob("*.xml")):
        for verb, frames in _members(ElementTree.parse(path).getroot(), []):
            for slot, role in (found for syntax in frames if verb.isalpha() for found in _slots(syntax)):
                slots[verb][slot].add(role.lower().strip("?"))
    return {verb: {slot: sorted(roles) for slot, roles in places.items()} for verb, places in slots.items()}
