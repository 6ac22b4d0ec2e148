"""PropBank's frame files: each word's rolesets, and what each numbered role means."""

import re
from collections import defaultdict
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from conll05.core.roles import CORE
from conll05.corpora.archives import Members

# By entry and roleset: its name, the frames' version, its particle, its VerbNet class and FrameNet frame; and for each
# numbered role, its description ("roles"), its VerbNet role ("themes") and its function tag ("functions").
Rolesets = dict[str, dict[str, dict[str, Any]]]
_SURE_LINK = 0.8  # frames 3.4 have links that a program guessed, with less confidence than this


def _roleset(element: Element, particle: str, version: int) -> dict[str, Any]:
    roles, functions = {}, {}
    themes: dict[str, str] = {}
    links = [link for link in element.iter("lexlink") if float(link.get("confidence", 1)) >= _SURE_LINK]
    classes = element.get("vncls", "").split()
    for role in element.iterfind("roles/role"):
        label = "A" + role.get("n", "").upper()
        if label not in CORE:
            continue
        roles[label] = " ".join(role.get("descr", "").split())
        functions[label] = role.get("f", "").lower()
        for link in (*role.iterfind("vnrole"), *role.iterfind("rolelinks/rolelink[@resource='VerbNet']")):
            themes.setdefault(label, link.get("vntheta", link.text or "").lower())
            classes.append(link.get("vncls", link.get("class", "")))
    classes += [link.get("class", "") for link in links if link.get("resource") == "VerbNet"]
    return {
        "name": " ".join(element.get("name", "").split()),
        "version": version,
        "particle": particle,
        "verbnet": next((number[0] for name in classes if (number := re.search(r"\d[\d.]*", name))), ""),
        "framenet": next((link.get("class", "") for link in links if link.get("resource") == "FrameNet"), ""),
        "roles": roles,
        "themes": themes,
        "functions": functions,
    }


def _entries(roleset: Element, version: int) -> list[str]:
    """Return the words that have a roleset, without particles. In frames 1.0, the roleset's id names its one verb."""
    suffixes = {"v": "", "n": "-n", "j": "-j"} if version == 4 else {"v": ""}
    aliases = [(alias.text or "", alias.get("pos", "")) for alias in roleset.iter("alias")]
    aliases = aliases or [(roleset.get("id", "").rpartition(".")[0], "v")]
    return [re.split("[_ ]", word.strip())[0] + suffixes[pos] for word, pos in aliases if pos in suffixes]


def read_rolesets(members: Members, version: int) -> Rolesets:
    """Read frames 1.0 (`version` 1), 3.1 (3) or 3.4 (4). Their examples, which may quote test sets, are not read."""
    rolesets: Rolesets = defaultdict(dict)
    for file, content in sorted(members.items()):
        for predicate in ElementTree.fromstring(content).iter("predicate") if file != "prop.txt" else ():
            particle = predicate.get("lemma", "").partition("_")[2]
            for element in predicate.iter("roleset"):
                for entry in _entries(element, version):
                    rolesets[entry][element.get("id", "")] = _roleset(element, particle, version)
    return {entry: dict(sorted(senses.items())) for entry, senses in sorted(rolesets.items()) if entry}
