"""The verb group: auxiliaries, particles, and voice (a feature since Gildea and Jurafsky 2002)."""

from collections.abc import Sequence

from conll05.core.english import FORMS_OF_BE
from conll05.core.tree import Tree

PASSIVE_AUXILIARIES = FORMS_OF_BE | {"get", "got", "become"}  # "got caught" and "became known" are passives too


def auxiliary_of(verb: Tree) -> Tree | None:
    """Return the verb, modal or "to" that takes this verb's phrase as its complement, even across a coordination."""
    phrase = verb.parent
    while phrase is not None and phrase.label in ("VP", "UCP") and (parent := phrase.parent) is not None:
        if parent.label in ("VP", "SQ", "SINV"):
            for sibling in parent.children[: phrase.rank][::-1]:
                if not sibling.children and sibling.label.startswith(("VB", "MD", "TO")):
                    return sibling
        phrase = parent
    return None


def is_passive(verb: Tree, words: Sequence[str | None]) -> bool:
    """Tell whether a verb is passive: a past participle, unless it follows "have".

    Taggers confuse VBN with VBD, so either will do.
    """
    if verb.label not in ("VBN", "VBD"):
        return False
    if (auxiliary := auxiliary_of(verb)) is None:
        return verb.label == "VBN"
    if auxiliary.word.lower() == "'s":  # is, or has: only the active has an object
        assert verb.parent is not None
        return words[verb.start] != "be" and all(child.label != "NP" for child in verb.parent.children)
    return words[auxiliary.start] in PASSIVE_AUXILIARIES


def is_passive_by_words(tags: Sequence[str], words: Sequence[str | None], verb: int) -> bool:
    """Tell the voice with no tree. The auxiliary is the verb just before, but for adverbs, "all" and quotes."""
    before = verb - 1
    while before >= 0 and tags[before] in ("RB", "RBR", "DT", "``"):
        before -= 1
    if before < 0 or not tags[before].startswith("VB"):
        return tags[verb] == "VBN"
    return tags[verb] in ("VBN", "VBD") and words[before] in PASSIVE_AUXILIARIES


def particle_of(verb: Tree) -> Tree | None:
    """Return the verb's particle, if any: the "down" of "turned down the offer" or "turned the offer down"."""
    assert verb.parent is not None
    for sibling in verb.parent.children[verb.rank + 1 :]:
        if sibling.label in ("PRT", "RP"):
            return sibling
    return None
