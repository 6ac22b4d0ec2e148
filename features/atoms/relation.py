"""Atoms of how a phrase stands to the verb. In the examples, the verb is *starred* and the phrase [bracketed]."""

import re
from functools import lru_cache

from conll05.features.atoms import Value, atom, bucket
from conll05.features.context import Candidate

_REPEATS = re.compile(r"([↑↓][A-Z]+)\1+(?![A-Z])")
_NOT_CLAUSES = re.compile(r"↑(?!S)[A-Z]+")
PIVOTS = frozenset({"NP", "S", "SBAR"})  # the phrases that a syntactic frame shows
# The values of `between`, by verbs and then commas. They are spelled once, and not for every candidate.
_BETWEEN = [[f"{verbs} verbs, {commas} commas" for commas in range(3)] for verbs in range(4)]


@atom("candidate", "path")
def path_from_verb(candidate: Candidate) -> str:
    """The `path` the other way round, from the verb to the phrase. It begins with V, whatever the verb's tag.

    Source: Gildea and Jurafsky 2002.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "V↑VP↑VP↑S↓NP".
    """
    return candidate.up + candidate.down


@atom("candidate", "path", name="path")
def path_to_verb(candidate: Candidate) -> str:
    """The way through the tree from the phrase, up to the lowest node that also holds the verb, and down to its tag.

    Source: Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "NP↑S↓VP↓VP↓VB".
    """
    down_to_phrase = candidate.down.split("↓")[1:]
    up_from_verb = [node.label for node in candidate.target.spine[: candidate.level + 1]]
    return "↑".join(reversed(down_to_phrase)) + "↑" + "↓".join(reversed(up_from_verb))


@lru_cache(maxsize=20_000)
def _compress(steps: str) -> str:
    return _REPEATS.sub(r"\1", steps)


@atom("candidate", "path", "partial_path")
def compressed_path(candidate: Candidate) -> str:
    """The path with repeated labels collapsed, so that auxiliaries do not lengthen it, and with the side it ends on.

    Source: our own, after Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "V↑VP↑S↓NP←".
    """
    return _compress(candidate.up) + candidate.down + ("←" if candidate.before else "→")


@lru_cache(maxsize=20_000)
def _clauses(steps: str) -> str:
    return _NOT_CLAUSES.sub("", steps)


@atom("candidate", "path", "partial_path")
def clause_path(candidate: Candidate) -> str:
    """The clauses that the path climbs through. The paper has four such "clause-based path variations".

    Source: our own, after Pradhan et al. 2005.
    Example: "[She] plans to *turn* the offer down" gives "V↑S↑S".
    """
    return _clauses(candidate.up)


@atom("candidate", "path", "partial_path")
def partial_path(candidate: Candidate) -> str:
    """The path from the common ancestor down to the phrase, as in the paper, with the child it came by and the side.

    Source: our own, after Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "VP↑S↓NP←".
    """
    spine = candidate.target.spine
    came_by = spine[candidate.level - 1].label if candidate.level > 1 else "V"
    return f"{came_by}↑{spine[candidate.level].label}{candidate.down}{'←' if candidate.before else '→'}"


@atom("candidate", "position")
def position(candidate: Candidate) -> str:
    """Whether the phrase is before the verb or after it.

    Source: Gildea and Jurafsky 2002.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "before".
    """
    return "before" if candidate.before else "after"


@atom("candidate", "distance")
def distance(candidate: Candidate) -> int:
    """Tokens between the phrase and the verb, rounded down as `length` is. The paper measures distance in the tree.

    Source: our own, after Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* the fine [in March]" gives 2.
    """
    start, end = candidate.gap
    return bucket(end - start)


@atom("candidate", "distance")
def between(candidate: Candidate) -> str:
    """Verbs (up to 3) and commas (up to 2) between the phrase and the verb: a distance that counts only barriers.

    Source: our own, after Pradhan et al. 2005.
    Example: "[She] plans to *turn* the offer down" gives "1 verbs, 0 commas".
    """
    start, end = candidate.gap
    parse = candidate.target.parse
    verbs = parse.verbs_before[end] - parse.verbs_before[start]
    commas = parse.commas_before[end] - parse.commas_before[start]
    by_commas = _BETWEEN[verbs if verbs < 3 else 3]  # as `min`, which is slower
    return by_commas[commas if commas < 2 else 2]


@atom("candidate", "distance")
def nearer_phrases(candidate: Candidate) -> int:
    """Noun phrases (up to 3) that hang from the spine on the same side, nearer to the verb.

    They compete to be its subject or object. The paper's "ordinal constituent position" is the like.

    Source: our own, after Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* the fine [in March]" gives 1.
    """
    start, end = candidate.gap
    count = 0
    if start < end:
        for node in candidate.target.spine[1 : candidate.level + 1]:
            for child in node.children:
                if child.label == "NP" and start <= child.start and child.end <= end:
                    count += 1
    return count if count < 3 else 3


@atom("candidate", "syntactic_frame")
def syntactic_frame(candidate: Candidate) -> Value:
    """The verb and the noun phrases and clauses around it, with the candidate in brackets.

    It has no value for a phrase outside the verb's own clause.

    Source: Xue and Palmer 2004.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "np v np [PP]".
    """
    target, phrase = candidate.target, candidate.phrase
    if candidate.level > target.clause_level:
        return None
    verb, parent = target.spine[:2]
    nodes = parent.children
    if target.clause_level > 1:  # the subject stands in the clause, before the outermost verb phrase
        clause, verb_phrase = target.spine[target.clause_level], target.spine[target.clause_level - 1]
        nodes = clause.children[: verb_phrase.rank] + nodes
    parts = []
    for node in nodes:
        if node is verb:
            parts.append("v")
        elif node.start <= phrase.start < node.end:
            parts.append(f"[{candidate.down[1:]}]")
        elif node.label in PIVOTS:
            parts.append(node.label.lower())
    return " ".join(parts)


@atom("candidate", "clause", "words")
def meeting_word(candidate: Candidate) -> Value:
    """For a phrase outside the verb's clause, the head of the phrase that holds both: often the controlling verb.

    The paper meets the same difficulty, of subjects far from their verbs, with a "projected path".

    Source: our own, after Toutanova, Haghighi and Manning 2008.
    Example: "[She] plans to *turn* the offer down" gives "plan".
    """
    target = candidate.target
    if candidate.level <= target.clause_level:
        return None
    node = target.spine[candidate.level]
    # Auxiliaries head the clause, so go down the spine to the last verb phrase above the target's own clause.
    for lower in target.spine[candidate.level - 1 : target.clause_level : -1]:
        if lower.label != "VP":
            break
        node = lower
    return target.parse.words[node.head]


def _role_at(candidate: Candidate, token: int) -> Value:
    """Return the role that a token usually opens for the verb, if it is a preposition."""
    parse = candidate.target.parse
    if parse.wordless or token >= len(parse.tags) or parse.tags[token] not in ("IN", "TO"):
        return None
    return parse.lexicon.prepositions.get(f"{candidate.target.lemma} {parse.words[token]}", "none")


@atom("candidate", "verb_class", "words")
def usual_role(candidate: Candidate) -> Value:
    """The role that this preposition most often opens for this verb, as PropBank lists it for the wordless sentences.

    The paper joins the verb with the head word, which learns this only from sentences that have words.

    Source: our own, after Xue and Palmer 2004.
    Example: "The house was *sold* [to a teacher]" gives "A2 often".
    """
    return _role_at(candidate, candidate.phrase.head) if candidate.phrase.label == "PP" else None


@atom("candidate", "verb_class", "words")
def usual_role_after(candidate: Candidate) -> Value:
    """`usual_role` for a preposition just after the phrase. If it opens a role, the phrase is right to end there.

    Source: our own, after Xue and Palmer 2004.
    Example: "They *imposed* [a ban] on cars" gives "A2 often".
    """
    return None if candidate.before else _role_at(candidate, candidate.phrase.end)


@atom("candidate", "verb_class", "words")
def usual_role_inside(candidate: Candidate) -> Value:
    """`usual_role` for a prepositional phrase that ends this one, and that the parser may have attached too low.

    Source: our own, after Xue and Palmer 2004.
    Example: "They *put* [a tax on cars]" gives "A2 often".
    """
    last = None if candidate.before else candidate.phrase.last_pp
    return _role_at(candidate, last.head) if last else None


@atom("candidate", "boundaries", "words")
def inner_preposition(candidate: Candidate) -> Value:
    """The preposition of a prepositional phrase that ends this one, after the verb.

    Joined with the verb or the head word, it tells which of the two the preposition prefers, as in the paper.

    Source: our own, after Hindle and Rooth 1993.
    Example: "They *put* [a tax on cars]" gives "on".
    """
    last = None if candidate.before else candidate.phrase.last_pp
    return candidate.target.parse.words[last.head] if last else None


@atom("candidate")
def stacked(candidate: Candidate) -> Value:
    """What the parse-based models made of the phrase's first token, when their output is stacked into a tagger.

    The paper is the entry in the shared task, not the journal article of the same year.

    Source: Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "B-A0".
    """
    tags = candidate.target.stacked
    return tags[candidate.phrase.start] if tags else None
