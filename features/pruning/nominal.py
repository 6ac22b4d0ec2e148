"""The candidates of a noun or an adjective, after Jiang and Ng (2006).

Most of a noun's arguments lie inside its own phrase, as in "[Russia's] invasion [of Ukraine]". The rest are arguments
of a *support* verb, as "She" is in "She took a walk". An adjective's subject is that of its "be".
"""

from conll05.core.tree import CLAUSES
from conll05.features.context import Candidate, Target
from conll05.features.pruning.climbing import climb
from conll05.features.pruning.repaired import repaired

_CLAUSES_UP = 2  # "She wanted to take a walk" finds its subject in the second
_LONGEST_MODIFIER = 3  # words


def nominal(target: Target) -> list[Candidate]:
    """Return a verb's kinds of candidate, if they are near; and support verbs, determiners and runs of modifiers."""
    clauses = [level for level, node in enumerate(target.spine) if node.label in CLAUSES - {"SBAR"}]
    top = clauses[:_CLAUSES_UP][-1] + 1 if clauses else len(target.spine)
    found = {(it.phrase.start, it.phrase.end): it for it in repaired(target) if it.level <= top}
    for level in climb(target):
        if level.number > (clauses[0] if clauses else top):
            break
        before = [sister for sister in level.sisters if sister.end <= target.index and not sister.children]
        for sister in before:
            if sister.label == "DT" or sister.label.startswith("VB"):
                found.setdefault((sister.start, sister.end), level.candidate(sister))
        # A flat noun phrase has no node for the "stock market" of "stock market crash".
        for first in before if level.number == 1 else ():
            for last in before:
                if 0 < last.start - first.start < _LONGEST_MODIFIER and first.label != "DT":
                    phrase = target.phrase(last, "+run", first.start, last.end)
                    found.setdefault(
                        (first.start, last.end), Candidate(target, phrase, 1, level.up, f"↓{last.label}+run")
                    )
    return list(found.values())
