"""`features/voice.py`. Each function takes some verbs' leaves."""

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import any_of_each, follow
from conll05.features.arrays.brackets import NO_NODE
from conll05.features.arrays.nodes import Nodes
from conll05.features.voice import PASSIVE_AUXILIARIES


def auxiliary_of(nodes: Nodes, verb: Array) -> Array:
    numbers = np.arange(len(nodes.parent))
    tags = [label for label in nodes.labels if label.startswith(("VB", "MD", "TO"))]
    latest = np.maximum.accumulate(np.where(nodes.label.is_one_of(*tags) & ~nodes.is_phrase, numbers, NO_NODE))
    before = np.roll(latest, 1)
    is_verb_phrase = nodes.label.is_one_of("VP", "UCP") & (nodes.parent != NO_NODE)
    has_own = is_verb_phrase & (nodes.parent[before] == nodes.parent) & nodes.is_a(nodes.parent, "VP", "SQ", "SINV")
    phrase = follow(np.where(is_verb_phrase & ~has_own, nodes.parent, numbers))[nodes.parent[verb]]
    return np.where(has_own[phrase], before[phrase], NO_NODE)


def is_passive(nodes: Nodes, verb: Array, words: Array, lower: Array) -> Array:
    """`words` has lemmas for verbs, and `lower` has each word as it is written, in lower case."""
    auxiliary = auxiliary_of(nodes, verb)
    owner, sister = nodes.children(nodes.parent[verb])
    has_no_object = (words[nodes.start[verb]] != "be") & ~any_of_each(nodes.is_a(sister, "NP"), owner, len(verb))
    follows_be = np.fromiter(map(PASSIVE_AUXILIARIES.__contains__, words[nodes.start[auxiliary]]), bool)
    by_auxiliary = np.where(lower[nodes.start[auxiliary]] == "'s", has_no_object, follows_be)
    return nodes.is_a(verb, "VBN", "VBD") & np.where(auxiliary == NO_NODE, nodes.is_a(verb, "VBN"), by_auxiliary)


def particle_of(nodes: Nodes, verb: Array) -> Array:
    return nodes.first_later_sister(verb, nodes.label.is_one_of("PRT", "RP"))
