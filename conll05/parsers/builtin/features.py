"""The features of a parser's state: the templates of Zhu et al. (2013), adapted, with clusters and punctuation.

An atom is one fact about a state. s0 is the node on top of the stack and s1 to s3 are those below it; q0 is the first
word of the queue and q1 to q3 follow it. A template joins up to four atoms with +. For the stack [NP he] [VBD ate] and
the queue "the pie", `s0.word+s1.label+q0.tag` is the feature (ate, NP, DT). A feature is known only by its key, a hash
of its template's number and its atoms, so a stored parser depends on the order of the templates.
"""

import re
from typing import NamedTuple

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import step
from conll05.parsers.builtin.sentence import HIDDEN
from conll05.parsers.builtin.states import EMPTY
from conll05.parsers.builtin.tagger import KEY_MASK


class NodeAtoms(NamedTuple):
    """What is read of each of s0 to s3."""

    label: int
    tag: int  # this and the next five are of its head word
    word: int
    cluster: int
    coarse: int
    frames: int
    kind: int
    first_tag: int
    first_word: int
    last_tag: int
    last_word: int
    length: int
    left_label: int  # of its left child
    left_word: int  # that child's head word
    right_label: int
    right_word: int
    dependent: int  # the coarse cluster of the head word of the child that joined last
    last_kind: int  # of its last word
    punctuation: int  # its commas and colons (0, 1 or more), and whether it leaves a quotation or bracket unmatched


class WordAtoms(NamedTuple):
    """What is read of each of q0 to q3."""

    tag: int  # the tagger's first proposal
    word: int
    cluster: int
    coarse: int
    kind: int


class StateAtoms(NamedTuple):
    """What is read of the state as a whole."""

    nothing: int  # always 0; it fills out the templates that have fewer than four atoms
    gap: int  # the distance between the head words of s1 and s0
    ahead: int  # the next two landmarks after q0, such as a verb and then a comma
    quoted: int  # the quotation marks and brackets that are open at q0
    earlier_action: int  # the one before the last, which s0 already shows
    second_tag: int  # the tagger's second proposal for q0


_TEMPLATES = """
    # One node or word
    s0.label+s0.tag   s0.label+s0.word   s1.label+s1.tag   s1.label+s1.word   s2.label+s2.tag   s2.label+s2.word
    s3.label+s3.tag   q0.word+q0.tag   q1.word+q1.tag   q2.word+q2.tag   q3.tag+q2.tag+q1.tag
    # A node and a child
    s0.label+s0.left_label+s0.left_word   s0.label+s0.right_label+s0.right_word
    s1.label+s1.left_label+s1.left_word   s1.label+s1.right_label+s1.right_word
    # Two neighbours
    s0.word+s1.word   s0.word+s0.label+s1.label   s0.label+s1.word+s1.label   s0.label+s1.label   s0.word+q0.word
    s0.word+s0.label+q0.tag   s0.label+q0.word   s0.label+q0.tag   q0.word+q1.word   q0.word+q1.tag   q0.tag+q1.word
    q0.tag+q1.tag+q2.tag   s1.word+q0.word   s1.word+s1.label+q0.tag   s1.label+q0.word   s1.label+q0.tag
    # Three or four at once
    s0.label+s1.label+s2.label   s0.word+s1.label+s2.label   s0.label+s1.word+s2.label   s0.label+s1.label+s2.word
    s0.label+s1.label+q0.tag   s0.word+s1.label+q0.tag   s0.label+s1.word+q0.tag   s0.label+s1.label+q0.word
    s0.label+q0.tag+q1.tag   s0.label+q0.word+q1.tag   s0.label+s1.label+q0.tag+q1.tag
    s0.label+s1.label+s2.label+q0.tag   s0.label+s1.label+s2.label+s3.label   s0.label+s0.tag+s1.label+s1.tag
    s0.label+s0.left_label+s0.right_label+s1.label   s0.label+s1.label+s1.left_label+s1.right_label
    s0.label+s0.left_label+s0.right_label+q0.tag   s0.tag+s1.tag+s2.tag+s0.label   s0.label+s0.tag+q0.tag+s1.tag
    # Clusters, which stand in for rare words
    s0.label+s0.cluster   s1.label+s1.cluster+s0.label   s0.label+q0.cluster   q0.tag+q1.cluster
    s0.coarse+s1.coarse+s0.label+s1.label   s0.word+s1.cluster   s0.cluster+s1.word   s0.cluster+q0.word
    s1.cluster+s0.label+q0.word   s0.coarse+q0.coarse+s0.label   s2.cluster+s1.word+s0.label
    # The edges of phrases
    s0.label+s0.first_word+s1.label   s0.label+s0.last_word+q0.tag   s0.label+s1.label+s1.first_word
    s0.label+s1.last_word+s0.first_tag   s0.label+s0.first_tag+s0.last_tag+q0.tag
    s0.label+s1.label+s1.last_tag+s0.first_tag   s0.label+s1.label+s1.first_tag+s2.last_tag
    s0.label+s1.label+s2.last_word
    # Length, distance and punctuation
    s0.label+s0.length+q0.tag   s0.label+s1.label+s0.length+s1.length   s0.label+s1.label+gap   s1.word+s0.label+gap
    s0.label+s1.label+s0.punctuation+s1.punctuation   s0.label+s0.punctuation+q0.tag+s1.label
    s0.label+s1.label+q0.tag+ahead   s0.label+s0.tag+s1.label+ahead   s0.label+s1.label+q0.tag+quoted
    # Attachment: heads with their dependents
    s1.word+s0.word+s0.dependent   s0.word+s0.dependent+s1.label   s2.word+s1.word+s0.coarse
    s1.word+s0.coarse+s2.label   s0.label+s1.label+s1.dependent+s0.word   s0.label+s2.label+s0.tag+s2.tag
    s0.word+q0.word+q1.coarse   s1.word+s0.label+q0.word
    # History, and the tagger's doubt
    earlier_action+s0.label+s1.label   q0.tag+second_tag+s0.last_tag   q0.tag+second_tag+q1.tag+s0.label
    s0.label+s0.tag+q0.tag+q1.tag
    # The lexicon: whether a verb takes two objects, and whether a noun names a person or a time
    s0.frames+s0.right_label+s0.last_kind+q0.tag   s1.frames+s0.kind+s0.tag+q0.tag   s2.frames+s0.kind+s0.tag+q0.tag
    s0.label+s1.label+q0.word+q1.kind   s0.word+s0.last_kind+s1.label+s2.label
"""

_DEPTH = 4  # how many nodes of the stack, and words of the queue, are read
ATOMS = [
    *StateAtoms._fields,
    *(f"s{depth}.{name}" for depth in range(_DEPTH) for name in NodeAtoms._fields),
    *(f"q{depth}.{name}" for depth in range(_DEPTH) for name in WordAtoms._fields),
]
_STATE_START = 0
_STACK_START, _NODE_SIZE = ATOMS.index("s0.label"), len(NodeAtoms._fields)
_QUEUE_START, _WORD_SIZE = ATOMS.index("q0.tag"), len(WordAtoms._fields)


def _atom_numbers(template: str) -> list[int]:
    names = template.split("+")
    return [ATOMS.index(name) for name in names + ["nothing"] * (4 - len(names))]


_TEMPLATE_ATOMS = np.array([_atom_numbers(template) for template in re.sub("#.*", "", _TEMPLATES).split()], np.uint8)
TEMPLATE_COUNT = len(_TEMPLATE_ATOMS)
NO_FEATURE = -1

# Lengths and distances are grouped: 0 to 4 stand alone, then 5-6, 7-9, 10-14, 15-19, and 20 or more.
_LENGTH_GROUPS = np.array([0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 9])
# Large odd numbers, which scatter the keys: one for each of a template's atoms, and one for its number.
_MULTIPLIERS = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x14057B7EF767814F, 0x369DEA0F31A53F85)
_TEMPLATE_MULTIPLIER = 0x27BB2EE687B0B0FD
_DROPPED_BITS = 28  # a product's low bits are the least mixed


@numba.njit(inline="always")
def _length_group(length: int) -> int:
    return _LENGTH_GROUPS[min(length, len(_LENGTH_GROUPS) - 1)]


@step
def _read_node(states: Array, place: int, words: Array) -> NodeAtoms:
    node = states[place]
    left, right = states[node.left], states[node.right]
    head = words[node.head]
    first = words[node.start]
    last = words[node.end - 1]
    after = words[node.end]
    left_word = words[left.head].word if node.left != EMPTY else HIDDEN
    right_word = words[right.head].word if node.right != EMPTY else HIDDEN
    dependent = words[node.dependent].coarse if node.right != EMPTY else HIDDEN
    length = _length_group(node.end - node.start)
    marks = min(after.marks - first.marks, 2)
    crosses_quote = 1 if after.quoted != first.quoted else 0
    return NodeAtoms(
        label=node.label,
        tag=node.head_tag,
        word=head.word,
        cluster=head.cluster,
        coarse=head.coarse,
        frames=head.frames,
        kind=head.kind,
        first_tag=node.first_tag,
        first_word=first.word,
        last_tag=node.last_tag,
        last_word=last.word,
        length=length,
        left_label=left.label,
        left_word=left_word,
        right_label=right.label,
        right_word=right_word,
        dependent=dependent,
        last_kind=last.kind,
        punctuation=2 * marks + crosses_quote,
    )


@step
def _read_state(states: Array, place: int, words: Array) -> StateAtoms:
    state = states[place]
    next_word = words[state.end]
    return StateAtoms(
        nothing=0,
        gap=_length_group(state.head - states[state.below].head) if state.below != EMPTY else 0,
        ahead=next_word.ahead,
        quoted=next_word.quoted,
        earlier_action=states[state.previous].action,
        second_tag=next_word.proposals[1],
    )


@step
def _write(atoms: Array, start: int, values: tuple[int, ...]) -> None:
    for offset in range(len(values)):
        atoms[start + offset] = values[offset]


@step
def read_atoms(states: Array, place: int, words: Array, atoms: Array) -> None:
    """Fill `atoms`, in the order of ATOMS, from the state at `place`. A node that is not there reads as zeros."""
    _write(atoms, _STATE_START, _read_state(states, place, words))
    node = place
    for depth in range(_DEPTH):
        start = _STACK_START + depth * _NODE_SIZE
        if node == EMPTY:
            for offset in range(_NODE_SIZE):
                atoms[start + offset] = 0
        else:
            _write(atoms, start, _read_node(states, node, words))
        node = states[node].below
    for depth in range(_DEPTH):
        word = words[states[place].end + depth]
        values = WordAtoms(word.proposals[0], word.word, word.cluster, word.coarse, word.kind)
        _write(atoms, _QUEUE_START + depth * _WORD_SIZE, values)


@step
def feature_key(atoms: Array, template: int) -> int:
    """Return the top 36 bits of (template + 1) × M + Σ atomᵢ × Mᵢ, modulo 2⁶⁴; or NO_FEATURE if an atom is hidden."""
    total = (template + 1) * _TEMPLATE_MULTIPLIER
    is_hidden = False
    for part in range(len(_MULTIPLIERS)):
        atom = atoms[_TEMPLATE_ATOMS[template, part]]
        total += atom * _MULTIPLIERS[part]
        is_hidden |= atom == HIDDEN
    return NO_FEATURE if is_hidden else (total >> _DROPPED_BITS) & KEY_MASK
