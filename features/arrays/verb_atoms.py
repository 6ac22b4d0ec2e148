"""The usual atoms of a verb. Those that read its tree have stand-ins, each of which gives a value for each verb."""

from collections.abc import Callable

import numpy as np

from conll05._support.ragged import any_of_each, ranges
from conll05._support.strings import Strings, choose
from conll05.core.tree import PUNCTUATION
from conll05.features.arrays.brackets import NO_NODE, NONE
from conll05.features.arrays.forest import Forest
from conll05.features.arrays.voice import auxiliary_of
from conll05.features.atoms import Atom, lexical, verb

# These are run as they are, on bare targets: the first few, on one for each lemma.
READ_THE_LEMMA = {
    verb.lemma,
    verb.verb_class,
    verb.frame_roles,
    verb.verb_cluster,
    verb.near_functions,
    verb.far_functions,
}
READ_NO_TREE = {
    *READ_THE_LEMMA,
    *(verb.particle, verb.voice, verb.wordless, verb.domain, lexical.sense_roles, lexical.short_sentence),
}


def verb_tag(forest: Forest) -> Strings:
    return forest.nodes.label[forest.leaf]


def subcategorisation(forest: Forest) -> Strings:
    nodes, parent = forest.nodes, forest.nodes.parent[forest.leaf]
    owner, child = nodes.children(parent)
    is_shown = ~nodes.is_a(child, *PUNCTUATION)
    shown = choose(child == forest.leaf[owner], "V", nodes.label[child])[is_shown]
    return nodes.label[parent] + "→" + shown.joined(owner[is_shown], len(parent), " ")


def complement(forest: Forest) -> Strings:
    nodes = forest.nodes
    return nodes.label[nodes.first_later_sister(forest.leaf, nodes.label.is_one_of("NP", "S", "SBAR", "ADJP", "VP"))]


def clause(forest: Forest) -> Strings:
    nodes, steps = forest.nodes, forest.steps
    node, verb_phrase = steps.clause, steps.spine[np.arange(len(steps.clause)), steps.group_of_verb - 1]
    owner, sister = ranges(nodes.first_child[node], verb_phrase)
    path = nodes.label[node]
    for above in (nodes.parent[node], nodes.parent[nodes.parent[node]]):
        path += choose(above == NO_NODE, "", "↑" + nodes.label[above])
    return path + choose(any_of_each(nodes.is_a(sister, "NP"), owner, len(node)), " with subject", "")


def auxiliary(forest: Forest) -> Strings:
    found = auxiliary_of(forest.nodes, forest.leaf)
    kinds = Strings.of([label[:2] for label in forest.nodes.spelling[found]])
    return choose(found == NO_NODE, NONE, kinds) + " " + verb_tag(forest)


def governor(forest: Forest) -> Strings:
    return forest.tokens.word[forest.nodes.head[forest.nodes.parent[forest.steps.clause]]]  # no node's head is "none"


VERB_STAND_INS: dict[Callable[..., object], Callable[[Forest], Strings]] = {
    verb.verb_tag: verb_tag,
    verb.subcategorisation: subcategorisation,
    verb.complement: complement,
    verb.clause: clause,
    verb.auxiliary: auxiliary,
    verb.governor: governor,
}


def needs_no_tree(atom: Atom) -> bool:
    """Whether it is an atom of the verb, and can be had from a forest."""
    return atom.function in READ_NO_TREE or atom.function in VERB_STAND_INS
