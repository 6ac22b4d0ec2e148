"""Parts 1 to 3, which read a tree.

Part 1: the path from a phrase to the verb (Gildea and Jurafsky 2002), in the direction that later papers print.

Part 2: voice. Every check has both answers, and an active participle, so that the tag alone earns nothing.

Part 3: the pruning of Xue and Palmer (2004). Each check adds one of its rules.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from conll05.features.atoms.relation import path_to_verb
from conll05.features.context import Target
from conll05.features.pruning.variants import all_constituents
from conll05.features.pruning.xue_palmer import xue_palmer
from conll05.features.voice import is_passive
from conll05.homework.marks import Ask, Marks
from conll05.homework.parts._cases import mark_cases, public_cases, shown, with_fresh
from conll05.homework.running import Call
from conll05.homework.toolkit import Tree, describe, find, tree


class PathCase(NamedTuple):
    brackets: str
    verb: str
    phrase: str
    path: str

    def call(self) -> Call:
        root = tree(self.brackets)
        return Call("path", root, (find(root, self.verb), find(root, self.phrase)))

    def expected(self) -> str:
        return repr(self.path)

    def mistake(self, value: Any) -> str:
        return "" if value == self.path else shown(value)


def _path_cases(target: Target) -> Iterator[tuple[int, PathCase]]:
    """Return the verb's last phrase of each kind, with the labeler's own path."""
    by_check = {}
    for found in all_constituents(target):
        is_deep, is_far, node = found.down.count("↓") > 1, found.level > target.group, found.phrase.node
        check = 5 if is_far else 4 if is_deep else 1 if found.level == 1 else 2 if node.children else 3
        by_check[check] = PathCase(
            str(target.parse.tree), describe(target.spine[0]), describe(node), path_to_verb(found)
        )
    return iter(by_check.items())


def mark_path(ask: Ask, seed: int | None = None) -> Marks:
    return mark_cases(with_fresh(public_cases("path", PathCase), seed, _path_cases), ask)


# After any other auxiliary, as in "looks tired" or "it's closed", the labeler has rules that the student is spared.
_PLAIN_AUXILIARIES = {"am", "is", "are", "was", "were", "be", "been", "being", "have", "has", "had", "having"}


class VoiceCase(NamedTuple):
    brackets: str
    verb: str
    voice: str

    def call(self) -> Call:
        root = tree(self.brackets)
        return Call("voice", root, (find(root, self.verb),))

    def expected(self) -> str:
        return repr(self.voice)

    def mistake(self, value: Any) -> str:
        return "" if value == self.voice else shown(value)


def _voice_cases(target: Target) -> Iterator[tuple[int, VoiceCase]]:
    """Yield a participle with the labeler's own answer. Other verbs are left out, as the labeler mends their tags."""
    verb, auxiliary, group = target.spine[0], target.auxiliary, target.spine[: target.group + 1]
    words = [word.lower() for word in target.parse.tree.words()]
    if (
        verb.label == "VBN"
        and group[1].label == "VP"
        and (not auxiliary or words[auxiliary.start] in _PLAIN_AUXILIARIES)
    ):
        is_joined = any(child.label == "CC" for node in group[1:-1] for child in node.children)
        is_chain = len(group) > 4 or group[-1].label == "SQ"
        check = 4 if is_joined else 5 if not auxiliary else 3 if is_chain else 1 if auxiliary.end == verb.start else 2
        yield (
            check,
            VoiceCase(str(target.parse.tree), describe(verb), "passive" if is_passive(verb, words) else "active"),
        )


def mark_voice(ask: Ask, seed: int | None = None) -> Marks:
    return mark_cases(with_fresh(public_cases("voice", VoiceCase), seed, _voice_cases), ask)


def _listed(descriptions: list[str]) -> str:
    return " ".join(f"[{description}]" for description in descriptions)


class PruningCase(NamedTuple):
    brackets: str
    verb: str
    kept: str  # left to right, with " | " between

    def call(self) -> Call:
        root = tree(self.brackets)
        return Call("candidates", root, (find(root, self.verb),))

    def expected(self) -> str:
        return _listed(self.kept.split(" | "))

    def mistake(self, value: Any) -> str:
        if not isinstance(value, list) or not all(isinstance(node, Tree) for node in value):
            return f"{shown(value)}, which is not a list of the tree's nodes"
        given = [describe(node) for node in sorted(value, key=lambda node: (node.start, -node.end))]
        wanted = self.kept.split(" | ")
        differences = {"missing": Counter(wanted) - Counter(given), "extra": Counter(given) - Counter(wanted)}
        faults = [f"\n{name}: {_listed(list(nodes))}" for name, nodes in differences.items() if nodes]
        return (_listed(given[: 4 * len(wanted)]) or "no nodes") + "".join(faults) if faults else ""


def _pruning_cases(target: Target) -> Iterator[tuple[int, PruningCase]]:
    """Yield the labeler's own candidates, for the check of the last rule that they need."""
    labels = {child.label for node in target.spine[1:] for child in node.children}
    check = 5 if "CC" in labels else 4 if "PP" in labels else 3 if len(target.spine) > 3 else 2
    nodes = sorted((found.phrase.node for found in xue_palmer(target)), key=lambda node: (node.start, -node.end))
    if nodes and "CONJP" not in labels and all(len(node.children) > 1 for node in nodes if node.label == "PP"):
        yield check, PruningCase(str(target.parse.tree), describe(target.spine[0]), " | ".join(map(describe, nodes)))


def mark_pruning(ask: Ask, seed: int | None = None) -> Marks:
    return mark_cases(with_fresh(public_cases("pruning", PruningCase), seed, _pruning_cases), ask)
