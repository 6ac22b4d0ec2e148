"""Links that are never made, however well the candidate is placed. The model ranks what remains."""

from collections.abc import Sequence

from conll05.core.english import COPULAS
from conll05.events.referents.candidates import Pair
from conll05.events.referents.mentions import Mention

# Values of the atom `gender`. In the training sets, about 1% of 8,000 nouns that have one are right for "he" or "she".
_DISAGREEING = frozenset({"opposite title", "opposite name", "opposite by definition", "it company"})
_OF_WEATHER = ("rain", "snow")
_BEFORE_A_CLAUSE = ("ADJP S", "ADJP SBAR", "NP S")
_LINKING = COPULAS | {"appear", "take", "make", "find"}


def is_placeholder(pronoun: Mention) -> bool:
    """Tell whether an "it" stands for nothing: "it rains", "it is hard to say", "it seems that…".

    Grammars call it *pleonastic*. In GUM's training set, 101 of the 111 that it finds stand for no candidate.
    """
    verb, rest = pronoun.place.governor, pronoun.place.predicate
    if pronoun.word != "it":
        return False
    if verb in _OF_WEATHER or (verb in ("seem", "appear") and rest == "SBAR"):
        return True
    return verb in _LINKING and rest in _BEFORE_A_CLAUSE


def allowed(pairs: Sequence[Pair]) -> Sequence[int]:
    """Return the positions of one pronoun's pairs that are not ruled out. "None", the first, never is."""
    pronoun = pairs[0].target.mention
    if is_placeholder(pronoun):
        return [0]
    if pronoun.text in ("he", "she"):
        return [
            position
            for position, pair in enumerate(pairs)
            if pair.history.gender not in _DISAGREEING or _is_excused(pair)
        ]
    return range(len(pairs))


def _is_excused(pair: Pair) -> bool:
    """Tell whether the document outweighs the guess at a person's gender.

    It does if this pronoun has stood for the person before, or if it follows the name as in "Andrea Rossi said he".
    """
    if pair.history.pronouns_so_far.startswith("same"):
        return True
    pronoun, candidate = pair.target, pair.phrase.mention
    is_an_untitled_name = (
        candidate.naming is not None and candidate.naming.may_be_a_person and not candidate.naming.gender
    )
    commands = (
        pair.phrase.sentence == pronoun.sentence and candidate.end <= pronoun.mention.head < candidate.place.reach
    )
    return is_an_untitled_name and commands and candidate.place.function == "subject"
