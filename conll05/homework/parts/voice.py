"""Part 2: voice. Every check has both answers, and an active participle, so that the tag alone earns nothing."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from conll05.core.english import FORMS_OF_BE, FORMS_OF_HAVE
from conll05.features.context import Target
from conll05.features.voice import is_passive
from conll05.homework.marks import Ask, Marking, Marks
from conll05.homework.parts._cases import mark_cases, recorded_cases, shown, with_fresh
from conll05.homework.running import Call
from conll05.homework.toolkit import describe, find, tree

# After any other auxiliary, as in "looks tired" or "it's closed", the labeler has rules that the student is spared.
_PLAIN_AUXILIARIES = FORMS_OF_BE | FORMS_OF_HAVE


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


def _check_of(target: Target) -> int:
    """Return the number of the check that a participle belongs to."""
    verb = target.spine[0]
    chain = target.spine[: target.clause_level + 1]  # the verb, and the phrases that its auxiliaries head
    if any(child.label == "CC" for node in chain[1:-1] for child in node.children):  # "was cut and dried"
        return 4
    if not target.auxiliary:  # "the cake baked today"
        return 5
    if len(chain) > 4 or chain[-1].label == "SQ":  # "has been cut", "was it cut?"
        return 3
    return 1 if target.auxiliary.end == verb.start else 2  # "was cut", or "was not cut"


def _voice_cases(target: Target) -> Iterator[tuple[int, VoiceCase]]:
    """Yield a participle with the labeler's own answer. Other verbs are left out, as the labeler mends their tags."""
    verb = target.spine[0]
    if verb.label != "VBN" or target.spine[1].label != "VP":
        return
    words = [word.lower() for word in target.parse.tree.words()]
    if target.auxiliary and words[target.auxiliary.start] not in _PLAIN_AUXILIARIES:
        return
    voice = "passive" if is_passive(verb, words) else "active"
    yield _check_of(target), VoiceCase(str(target.parse.tree), describe(verb), voice)


def mark(ask: Ask, marking: Marking) -> Marks:
    return mark_cases(with_fresh(recorded_cases("voice", VoiceCase, marking), marking, _voice_cases), ask)
