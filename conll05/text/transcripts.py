"""Cutting a text that has no stops, such as a transcript of speech, where a new subject begins a clause."""

from collections.abc import Sequence

from conll05.core.english import FINITE_AUXILIARIES, SUBJECT_PRONOUNS
from conll05.text.words import UNFINISHED

# A transcript has no stops. With more tokens than the first of these, and no mark at all, a text is taken for one;
# with more than the second, whatever its commas. Two of the 23,491 WSJ and EWT training sentences are cut.
_LONG_WITHOUT_MARKS, _LONG = 70, 200
_SHORTEST_PIECE = 5  # tokens
_LEAD_INS = frozenset({"and", "but", "so", "then", "now", "well", "okay", "ok", "yeah", "anyway", "also"})
_REPORTING = """think thought know knew say says said guess hope mean believe feel sure like so how why what all
something thing things way time since although though once unless"""
_TAKES_A_CLAUSE = UNFINISHED.union(_REPORTING.split()) - {"and", "but"} - FINITE_AUXILIARIES
RUN_ON = "Some of the text has no full stops, so it was cut into sentences at likely places. Expect more errors there."


def _opens_a_clause(words: Sequence[str], position: int) -> bool:
    """Tell whether a subject stands here that begins a new sentence, and not a clause inside the last one."""
    word, following = words[position], words[position + 1]
    is_before_verb = following in FINITE_AUXILIARIES or following.startswith("'")
    before = words[position - 1]
    if word in ("it", "you", "there", "this", "that"):  # these may be objects too
        is_subject = is_before_verb and not (word == "that" and following != "'s")
    else:
        is_subject = word in SUBJECT_PRONOUNS or (word in ("the", "a", "my", "our") and before in _LEAD_INS - {"and"})
    return is_subject and (before in _LEAD_INS or not (before in _TAKES_A_CLAUSE or before in FINITE_AUXILIARIES))


def likely_starts(tokens: Sequence[str]) -> list[int]:
    """Return where the sentences of a text with no stops seem to begin, after the first. An ordinary one has none."""
    if len(tokens) <= (_LONG if {",", ";", "."} & set(tokens) else _LONG_WITHOUT_MARKS):
        return []
    words, starts = [token.lower().replace("’", "'") for token in tokens], [0]
    for position in range(_SHORTEST_PIECE, len(words) - 2):
        if _opens_a_clause(words, position):
            while words[position - 1] in _LEAD_INS and position > starts[-1]:  # "and then we …" begins at "and"
                position -= 1
            if position - starts[-1] >= _SHORTEST_PIECE:
                starts.append(position)
    return starts[1:]
