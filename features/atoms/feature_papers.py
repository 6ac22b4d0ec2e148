"""Atoms that only the reproductions of papers use, spelled as those papers spell them.

In the examples, the verb is *starred* and the phrase [bracketed].
"""

from functools import lru_cache

from conll05.core.frames import Span
from conll05.features.atoms import Value, atom
from conll05.features.context import Candidate, Phrase, Target
from conll05.features.pruning.xue_palmer import xue_palmer


@atom("phrase", "relatives", "words")
def preposition_above(phrase: Phrase) -> Value:
    """The head of the phrase's parent, if that is a prepositional phrase. PropBank often marks only the noun phrase.

    Source: Xue and Palmer 2004.
    Example: "The owner of Rex will *pay* the fine in [March]" gives "in".
    """
    return phrase.parse.words[phrase.parent.head] if phrase.parent.label == "PP" else None


@atom("candidate", "path", "partial_path")
def path_to_ancestor(candidate: Candidate) -> str:
    """The paper's partial path: from the phrase up to the common ancestor, and not down again to the verb.

    Source: Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "NP↑S".
    """
    climbed = reversed(candidate.down.split("↓")[1:])
    return "↑".join([*climbed, candidate.target.spine[candidate.level].label])


@atom("candidate", "distance", "phrase_type", "position")
def ordinal_position(candidate: Candidate) -> str:
    """Which phrase of its type this is, counting outwards from the verb among those that hang from the spine.

    Source: Pradhan et al. 2005.
    Example: "She *gave* Rex [the book]" gives "NP 2 after".
    """
    start, end = candidate.gap
    label = candidate.phrase.label
    hanging = (child for node in candidate.target.spine[1 : candidate.level + 1] for child in node.children)
    nearer = sum(child.label == label and start <= child.start and child.end <= end for child in hanging)
    return f"{label} {nearer + 1} {'before' if candidate.before else 'after'}"


@lru_cache(maxsize=1)  # a verb's candidates come together
def _survivors(target: Target) -> set[Span]:
    return {(candidate.phrase.start, candidate.phrase.end) for candidate in xue_palmer(target)}


@atom("candidate", "path")
def survives_pruning(candidate: Candidate) -> str:
    """Whether Xue and Palmer's pruning would keep the phrase.

    Source: our own, after Johansson and Nugues 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "yes".
    """
    return "yes" if (candidate.phrase.start, candidate.phrase.end) in _survivors(candidate.target) else "no"
