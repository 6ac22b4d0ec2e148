"""Atoms of the systems of 2005 that count what lies between a phrase and its verb, or inside it.

In the examples, the verb is *starred* and the phrase [bracketed].
"""

from conll05.core.tree import Tree
from conll05.features.atoms import atom, bucket
from conll05.features.context import Candidate, Phrase, Target


def _tags_between(candidate: Candidate, tag: str) -> int:
    return bucket(candidate.target.parse.tags[slice(*candidate.gap)].count(tag))


def _chunks_between(candidate: Candidate, chunk: str) -> int:
    return bucket(candidate.target.parse.chunk_tags[slice(*candidate.gap)].count(f"B-{chunk}"))


@atom("candidate", "distance")
def noun_chunks_between(candidate: Candidate) -> int:
    """How many NP chunks begin between the phrase and the verb.

    Source: Park and Rim 2005.
    Example: "The owner of Rex will *pay* the fine [in March]" gives 1.
    """
    return _chunks_between(candidate, "NP")


@atom("candidate", "distance")
def verb_chunks_between(candidate: Candidate) -> int:
    """How many VP chunks do.

    Source: Park and Rim 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives 1.
    """
    return _chunks_between(candidate, "VP")


@atom("candidate", "distance")
def complementisers_between(candidate: Candidate) -> int:
    """How many SBAR chunks do. Such a chunk is the word that opens a clause, as "that" or "because" does.

    Source: Park and Rim 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives 0.
    """
    return _chunks_between(candidate, "SBAR")


@atom("candidate", "distance")
def coordinators_between(candidate: Candidate) -> int:
    """How many words such as "and" and "or" lie between the phrase and the verb.

    Source: Park and Rim 2005.
    Example: "[They] bought and *sold* cars" gives 1.
    """
    return _tags_between(candidate, "CC")


@atom("candidate", "distance")
def commas_between(candidate: Candidate) -> int:
    """How many commas do.

    Source: Park and Rim 2005.
    Example: "`` [We] won , '' he *said*" gives 1.
    """
    return _tags_between(candidate, ",")


@atom("candidate", "distance")
def colons_between(candidate: Candidate) -> int:
    """How many colons, semicolons and dashes do.

    Source: Park and Rim 2005.
    Example: "`` [We] won , '' he *said*" gives 0.
    """
    return _tags_between(candidate, ":")


@atom("candidate", "distance")
def quotes_between(candidate: Candidate) -> int:
    """How many quotation marks do.

    Source: Park and Rim 2005.
    Example: "`` [We] won , '' he *said*" gives 1.
    """
    return _tags_between(candidate, "``") + _tags_between(candidate, "''")


def _on_path(candidate: Candidate, label: str) -> int:
    return bucket(candidate.up.count(f"↑{label}") + candidate.down.count(f"↓{label}"))


@atom("candidate", "path")
def verb_phrases_crossed(candidate: Candidate) -> int:
    """How many verb phrases the path has.

    Source: Surdeanu and Turmo 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives 2.
    """
    return _on_path(candidate, "VP")


@atom("candidate", "path")
def noun_phrases_crossed(candidate: Candidate) -> int:
    """How many noun phrases it has.

    Source: Ponzetto and Strube 2005.
    Example: "The owner of [Rex] will *pay* the fine in March" gives 2.
    """
    return _on_path(candidate, "NP")


@atom("candidate", "path")
def prepositions_crossed(candidate: Candidate) -> int:
    """How many prepositional phrases it has.

    Source: Ponzetto and Strube 2005.
    Example: "The owner of [Rex] will *pay* the fine in March" gives 1.
    """
    return _on_path(candidate, "PP")


@atom("candidate", "distance")
def steps_up(candidate: Candidate) -> int:
    """How many steps the path climbs from the verb, before it turns down to the phrase.

    Source: Ponzetto and Strube 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives 3.
    """
    return bucket(candidate.level)


@atom("candidate", "distance")
def adjacency(candidate: Candidate) -> str:
    """Whether the phrase is "inside" the verb's chunk, "adjacent" to that, or "apart" from it.

    Source: Ponzetto and Strube 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "adjacent".
    """
    start, end = candidate.gap
    # Each token that does not carry on a chunk is a boundary, from the gap's first to the one that follows the gap.
    boundaries = sum(tag[0] != "I" for tag in candidate.target.parse.chunk_tags[start : end + 1])
    return ("inside", "adjacent", "apart")[min(boundaries, 2)]


@atom("candidate", "distance")
def depth_difference(candidate: Candidate) -> int:
    """How much deeper in the tree the verb lies than the phrase. The paper calls it the subsumption count.

    Source: Surdeanu and Turmo 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives 2.
    """
    return candidate.level - candidate.down.count("↓")


def _phrases_under(node: Tree) -> int:
    return bucket(sum(bool(below.children) for below in node.nodes() if below is not node))


@atom("phrase", "boundaries")
def phrases_inside(phrase: Phrase) -> int:
    """How many phrases lie inside the phrase.

    Source: Ponzetto and Strube 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives 3.
    """
    return _phrases_under(phrase.node)


@atom("target", "clause")
def phrases_in_sentence(target: Target) -> int:
    """How many the whole sentence has.

    Source: Ponzetto and Strube 2005.
    Example: "The house was *sold* to a teacher" gives 5.
    """
    return _phrases_under(target.parse.tree)


@atom("target", "clause")
def verbs_in_sentence(target: Target) -> int:
    """How many verbs the sentence has.

    Source: our own, after Ponzetto and Strube 2005.
    Example: "She plans to *turn* the offer down" gives 2.
    """
    return bucket(target.parse.verbs_before[-1])
