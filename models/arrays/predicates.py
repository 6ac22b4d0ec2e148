"""`models/predicates.py`."""

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import any_of_each, ranges
from conll05._support.strings import Strings
from conll05.features.arrays.bare import TaggedTrees
from conll05.features.arrays.brackets import NO_NODE
from conll05.features.lexicon import Lexicon
from conll05.models.predicates import AUXILIARIES, PREPOSITIONS, SEMI_MODALS


def _are_auxiliaries(trees: TaggedTrees, verb: Array, word: Strings, lemma: Strings) -> Array:
    nodes, clause = trees.nodes, trees.nodes.parent[verb]
    second = Strings.of(trees.written[nodes.start[clause] + 1].tolist())
    has_second = nodes.start[clause] + 1 < nodes.end[clause]
    is_slurred = word.is_one_of("got", "gon") & has_second & second.is_one_of("ta", "na")

    later = nodes.first_later_sister(verb, ~nodes.label.is_one_of("RB", "ADVP"))
    has_to = nodes.is_a(later, "S") & nodes.is_phrase[later] & nodes.is_a(nodes.leaf_at[nodes.start[later]], "TO")
    has_to &= nodes.is_a(np.where(has_to, nodes.first_child[later], NO_NODE), "VP")
    is_semi_modal = word.is_one_of(*SEMI_MODALS) & (~word.is_one_of("used") | nodes.is_a(verb, "VBD"))

    is_question = nodes.is_a(clause, "SQ", "SINV") & lemma.is_one_of("do")
    decisive = nodes.first_later_sister(verb, nodes.label.is_one_of("CC", "CONJP", "ADJP", "UCP", "VP"))
    serves = nodes.is_a(decisive, "VP") | nodes.is_a(later, *[label for label in nodes.labels if label[:2] == "VB"])
    owner, sister = ranges(verb + 1, nodes.after_children[clause])
    is_not = Strings.of(trees.lower[nodes.start[sister]].tolist()).is_one_of("n't", "not") & ~nodes.is_phrase[sister]
    is_elliptic = lemma.is_one_of("do", "have") & any_of_each(is_not, owner, len(verb)) & (later == NO_NODE)

    is_helper = lemma.is_one_of(*AUXILIARIES) & (is_question | serves | is_elliptic)
    return is_slurred | np.where(has_to, lemma.is_one_of("have") | is_semi_modal, is_helper)


def _found(trees: TaggedTrees, position: Array, lexicon: Lexicon) -> dict[int, str]:
    """The main verbs among some that are tagged as verbs."""
    nodes, words = trees.nodes, trees.lower[position].tolist()
    lemmas, verb = list(map(lexicon.predicate_lemma, words, trees.tags[position])), nodes.leaf_at[position]
    word = Strings.of(words)
    is_preposition = word.is_one_of(*PREPOSITIONS) & nodes.is_a(nodes.parent[verb], "PP")
    is_word = np.array([lemma[:1].isalpha() for lemma in lemmas], bool) & ~word.is_one_of("ca", "wo")
    is_main = is_word & ~is_preposition & ~_are_auxiliaries(trees, verb, word, Strings.of(lemmas))
    return dict(compress(zip(position.tolist(), lemmas, strict=True), is_main.tolist()))


def predicates_in(trees: TaggedTrees, named: Sequence[Mapping[int, str] | None], lexicon: Lexicon) -> dict[int, str]:
    """The verbs' positions and lemmas, in order. A sentence's are found, unless it names them or is not held."""
    nodes, tagged = trees.nodes, trees.verb_tokens()
    is_searched = trees.is_held & np.array([verbs is None for verbs in named])
    found = _found(trees, tagged[is_searched[nodes.parse[nodes.leaf_at[tagged]]]], lexicon)
    for number in np.flatnonzero(trees.is_held & ~is_searched).tolist():
        for index, lemma in (named[number] or {}).items():
            position = int(nodes.first_token[number]) + index
            found[position] = lemma or lexicon.predicate_lemma(trees.lower[position], trees.tags[position])
    return dict(sorted(found.items()))
