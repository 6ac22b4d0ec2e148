"""Whether an item of a list finishes its lead-in's clause. If so, its events are those of the whole sentence."""

from conll05.core.frames import Frame, Sentence
from conll05.core.roles import CORE, MODAL, NEGATION
from conll05.features.lexicon import Lexicon
from conll05.text.lead_ins import UNFINISHED_CLAUSE
from conll05.text.words import may_be_finite

_DETERMINERS = frozenset({"the", "a", "an", "this", "each", "every", "any", "all", "no", "our", "my", "your", "their"})
_REACH = 3  # tokens before an item's first verb, as in "will not knowingly sublet"


def _is_a_subject(words: list[str], lexicon: Lexicon) -> bool:
    """Tell "The council" or "Alice" from a heading such as "Changes" or "Monday", before "closed the library"."""
    head = words[-1].lower()
    if head in ("following", "follows") or head.endswith("day") or not head[0].isalpha():
        return False
    return words[0].lower() in _DETERMINERS or lexicon.noun_class(head) in (None, "person", "group")


def finished_frames(item: Sentence, whole: Sentence, lexicon: Lexicon) -> dict[int, Frame]:
    """Return the frames of the labelled `whole` that lie in the item, by their position in it.

    There are none if the item does not finish its lead-in's clause, as in "Instructions: 1. Close the door".
    """
    lead_in = (item.lead_in or "").split()
    size = len(lead_in)
    frames = {frame.predicate.index - size: frame for frame in whole.frames if frame.predicate.index >= size}
    if not frames or min(frames) > _REACH:
        return {}
    first = frames[min(frames)]
    inherited = [argument for argument in first.arguments if argument.spans[-1][1] <= size]
    if lead_in[-1].lower() in UNFINISHED_CLAUSE or any(argument.role in (MODAL, NEGATION) for argument in inherited):
        return frames
    subjects = [argument.spans[0] for argument in inherited if argument.role in CORE and argument.spans[0][1] == size]
    is_finite = may_be_finite(whole.tokens[size]) or may_be_finite(whole.tokens[first.predicate.index])
    return frames if is_finite and any(_is_a_subject(lead_in[start:], lexicon) for start, _ in subjects) else {}
