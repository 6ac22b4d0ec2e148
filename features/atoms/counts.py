"""Atoms of the systems of 2005 that count what lies between a phrase and its verb, in the sentence or in the tree.

In the examples, the verb is *starred* and the phrase [bracketed].
"""

from conll05.features.atoms import atom, bucket
from conll05.features.context import Candidate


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


@atom("candidate", "path")
def verb_phrases_crossed(candidate: Candidate) -> int:
    """How many verb phrases the path has.

    Source: Surdeanu and Turmo 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives 2.
    """
    return bucket(candidate.up.count("↑VP") + candidate.down.count("↓VP"))


@atom("candidate", "distance")
def depth_difference(candidate: Candidate) -> int:
    """How much deeper in the tree the verb lies than the phrase. The paper calls it the subsumption count.

    Source: Surdeanu and Turmo 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives 2.
    """
    return candidate.level - candidate.down.count("↓")
