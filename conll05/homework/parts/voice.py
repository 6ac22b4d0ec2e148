"""Part 2: voice. Every check has both answers, and an active participle, so that the tag alone earns nothing."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from conll05.features.context import Target
from conll05.features.voice import is_passive
from conll05.homework.marks import Ask, Marks
from conll05.homework.parts._cases import mark_cases, public_cases, shown, with_fresh
from conll05.homework.running import Call
from conll05.homework.toolkit import describe, find, tree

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


def mark(ask: Ask, seed: int | None = None) -> Marks:
    return mark_cases(with_fresh(public_cases("voice", VoiceCase), seed, _voice_cases), ask)
