"""Atoms of the target verb and its clause. In the examples, the verb is *starred*."""

from functools import lru_cache

from conll05.core.roles import CORE
from conll05.core.tree import PUNCTUATION
from conll05.features.atoms import Value, atom
from conll05.features.context import Target


@atom("target", "predicate")
def lemma(target: Target) -> str:
    """The verb in its dictionary form. The paper calls it the target word.

    Source: Gildea and Jurafsky 2002.
    Example: "The house was *sold* to a teacher" gives "sell".
    """
    return target.lemma


@atom("target", "predicate")
def verb_tag(target: Target) -> str:
    """The verb's part of speech.

    Source: Punyakanok, Roth and Yih 2008.
    Example: "The house was *sold* to a teacher" gives "VBN".
    """
    return target.spine[0].label


@atom("target", "predicate", "words")
def particle(target: Target) -> Value:
    """The verb's particle, which may change its meaning and its roles.

    The paper counts how often a verb is followed by a particle or preposition.

    Source: our own, after Surdeanu et al. 2003.
    Example: "She plans to *turn* the offer down" gives "down".
    """
    return None if target.particle is None else target.parse.words[target.particle]


@atom("target", "voice")
def voice(target: Target) -> str:
    """Active or passive. The subject of a passive has the role of the active's object.

    A noun or an adjective has no voice, and gives its part of speech.

    Source: Gildea and Jurafsky 2002.
    Example: "The house was *sold* to a teacher" gives "passive".
    """
    if target.pos != "verb":
        return target.pos
    return "passive" if target.passive else "active"


@atom("target", "subcategorisation")
def subcategorisation(target: Target) -> str:
    """The rule that expands the verb's parent.

    Source: Gildea and Jurafsky 2002.
    Example: "The owner of Rex will *pay* the fine in March" gives "VP→V NP PP".
    """
    verb, parent = target.spine[:2]
    children = ["V" if child is verb else child.label for child in parent.children if child.label not in PUNCTUATION]
    return f"{parent.label}→{' '.join(children)}"


@atom("target", "subcategorisation")
def complement(target: Target) -> str:
    """The first object or clause after the verb: a coarse subcategorisation, to tell "opened it" from "it opened".

    Source: our own, after Gildea and Jurafsky 2002.
    Example: "The owner of Rex will *pay* the fine in March" gives "NP".
    """
    verb, parent = target.spine[:2]
    for sister in parent.children[verb.rank + 1 :]:
        if sister.label in ("NP", "S", "SBAR", "ADJP", "VP"):
            return sister.label
    return "none"


@atom("target", "verb_class")
def verb_class(target: Target) -> Value:
    """The verb's class in VerbNet or, failing that, WordNet. Verbs of one class take like arguments.

    Source: Punyakanok, Roth and Yih 2008.
    Example: "The owner of Rex will *pay* the fine in March" gives "13.1".
    """
    return target.parse.lexicon.verb_classes.get(target.lemma) or None


@atom("target", "verb_class")
def frame_roles(target: Target) -> str:
    """The core roles in the verb's frame file. They speak for verbs that training never saw.

    The paper uses them as a constraint, not as a feature.

    Source: our own, after Punyakanok, Roth and Yih 2008.
    Example: "The owner of Rex will *pay* the fine in March" gives "A0 A1 A2 A3".
    """
    roles = target.parse.lexicon.roles(target.entry)
    return "unknown" if roles is CORE else _in_order(roles)


@lru_cache(maxsize=1000)
def _in_order(roles: frozenset[str]) -> str:
    return " ".join(sorted(roles))


@atom("target", "verb_class")
def near_functions(target: Target) -> Value:
    """The function tags that frames 3.1 give to A0 and A1: "pag" is a proto-agent, and "ppt" a proto-patient.

    Source: our own, after Bonial, Stowe and Palmer 2013.
    Example: "The house was *sold* to a teacher" gives "pag ppt".
    """
    return target.parse.lexicon.functions.get(target.lemma, "").partition("|")[0] or None


@atom("target", "verb_class")
def far_functions(target: Target) -> Value:
    """The function tags of A2 to A4. With "gol", a goal, a phrase in "to" is likely that role even if the verb is rare.

    Source: our own, after Bonial, Stowe and Palmer 2013.
    Example: "The owner of Rex will *pay* the fine in March" gives "gol ppt -".
    """
    return target.parse.lexicon.functions.get(target.lemma, "").partition("|")[2] or None


@atom("target", "verb_class")
def verb_cluster(target: Target) -> Value:
    """The lemma's cluster, from the table that `cluster` reads. The paper clusters verbs by their objects.

    Source: our own, after Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* the fine in March" gives "6.0".
    """
    return target.parse.lexicon.cluster(target.lemma)


@atom("target", "clause")
def clause(target: Target) -> str:
    """The clause around the verb and the two nodes above it, with whether it has a subject.

    It extends the paper's "missing subject": a verb with none finds its agent further off.

    Source: our own, after Toutanova, Haghighi and Manning 2008.
    Example: "She plans to *turn* the offer down" gives "S↑VP↑S".
    """
    verb_phrase, *nodes = target.spine[target.clause_level - 1 : target.clause_level + 3]
    has_subject = "NP" in [sister.label for sister in nodes[0].children[: verb_phrase.rank]]
    return "↑".join([node.label for node in nodes]) + (" with subject" if has_subject else "")


@atom("target", "clause")
def auxiliary(target: Target) -> str:
    """The kind of word that the verb follows ("to", a modal or another verb), with the verb's own tag.

    The paper has a feature for whether there is a modal.

    Source: our own, after Punyakanok, Roth and Yih 2008.
    Example: "The owner of Rex will *pay* the fine in March" gives "MD VB".
    """
    kind = target.auxiliary.label[:2] if target.auxiliary else "none"  # VBZ, VBD and the rest are all VB
    return f"{kind} {target.spine[0].label}"


@atom("target", "clause", "words")
def governor(target: Target) -> Value:
    """The word that takes the verb's clause as its complement: "persuade" or "promise", "by" or "without".

    It tells where a missing subject, which the paper marks, is to be found.

    Source: our own, after Toutanova, Haghighi and Manning 2008.
    Example: "She plans to *turn* the offer down" gives "plan".
    """
    spine = target.spine
    above_clause = target.clause_level + 1
    return target.parse.words[spine[above_clause].head] if above_clause < len(spine) else "none"


@atom("target")
def wordless(target: Target) -> Value:
    """Marks a training sentence whose words are licensed, and so unknown.

    Features joined with this take up what differs in such sentences, and never fire on real text. The paper adapts a
    model to several domains in this way.

    Source: our own, after Daumé III 2007.
    Example: "_ *_* _" gives "yes".
    """
    return "yes" if target.parse.wordless else None


@atom("target")
def domain(target: Target) -> Value:
    """Marks a training sentence from a corpus with other conventions, such as the English Web Treebank.

    It works as `wordless` does. CoNLL-2005 has no "be", so that verb is never marked, and the other corpus's
    conventions for it are ours.

    Source: our own, after Daumé III 2007.
    Example: "We *loved* this hotel" gives "ontonotes".
    """
    return None if target.lemma == "be" else target.parse.domain or None
