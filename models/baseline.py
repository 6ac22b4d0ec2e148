"""The shared task's baseline: six rules over tags and chunks, read so as to reproduce its official scores."""

from collections.abc import Iterable, Iterator, Mapping

from conll05.core.english import FORMS_OF_BE, FORMS_OF_NOT, RELATIVE_PRONOUNS
from conll05.core.frames import Frame, Piece, frame_from_pieces
from conll05.core.spelling import unescape
from conll05.core.tree import Tree

_RELATIVES = RELATIVE_PRONOUNS - {"whom", "whose"}  # the published baseline has only the other three
_IN_PASSIVE = {"A0": "A1", "A1": "A0", "R-A0": "R-A1"}


def _noun_chunk(leaf: Tree) -> Tree | None:
    return leaf.parent if leaf.parent and leaf.parent.label == "NP" else None


def _is_barrier(leaf: Tree) -> bool:
    """Tell whether a word stops the search for a noun chunk: a conjunction, or a tag with no capital letter."""
    return leaf.label == "CC" or not any(map(str.isupper, unescape(leaf.label)))


def _verb_group(leaves: list[Tree], verb: int) -> tuple[list[Piece], bool]:
    """Apply rules 2 and 3, negation and modals. Also tell whether rule 6, the passive, applies."""
    pieces: list[Piece] = []
    position = verb - 1
    crossed_be = False
    while position >= 0:
        leaf = leaves[position]
        if leaf.label.startswith("VB"):
            crossed_be |= leaf.word in FORMS_OF_BE
        elif leaf.word in FORMS_OF_NOT and not pieces:
            pieces.append((position, position + 1, "AM-NEG"))
        else:
            if leaf.label == "MD":
                pieces.append((position, position + 1, "AM-MOD"))
            break
        position -= 1
    return pieces, crossed_be and not leaves[verb].word.lower().endswith("ing")


def _before(leaves: list[Tree], verb: int) -> Iterator[Piece]:
    """Apply rule 4: the first noun chunk before the verb is A0, and a relative word on the way is R-A0."""
    for leaf in leaves[:verb][::-1]:
        if leaf.word in _RELATIVES:
            yield leaf.start, leaf.end, "R-A0"
        elif chunk := _noun_chunk(leaf):
            yield chunk.start, leaf.end, "A0"
            return
        elif _is_barrier(leaf):
            return


def _after(leaves: list[Tree], verb: int) -> Iterator[Piece]:
    """Apply rule 5: the first noun chunk after the verb is A1."""
    for leaf in leaves[verb + 1 :]:
        if chunk := _noun_chunk(leaf):
            yield leaf.start, chunk.end, "A1"
            return
        if _is_barrier(leaf) or leaf.label in ("IN", "TO") or leaf.word in _RELATIVES:
            return


def _without_overlaps(pieces: Iterable[Piece]) -> list[Piece]:
    kept: list[Piece] = []
    for start, end, label in pieces:
        if all(end <= other_start or other_end <= start for other_start, other_end, _ in kept):
            kept.append((start, end, label))
    return kept


def baseline_frames(chunks: Tree, verbs: Mapping[int, str]) -> list[Frame]:
    """Label each verb, given by position and lemma, in a shallow tree. `chunks.chunk_tree` makes one from a parse."""
    leaves = chunks.leaves()
    frames = []
    for verb, lemma in verbs.items():
        group, is_passive = _verb_group(leaves, verb)
        found = [(verb, verb + 1, "V"), *group, *_before(leaves, verb), *_after(leaves, verb)]  # rule 1 is the V
        if is_passive:
            found = [(start, end, _IN_PASSIVE.get(label, label)) for start, end, label in found]
        frames.append(frame_from_pieces(verb, lemma, None, _without_overlaps(found)))
    return frames
