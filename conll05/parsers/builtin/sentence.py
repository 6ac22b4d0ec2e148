"""What the search knows of each word before it starts: spelling, the tagger's proposals, and the punctuation around."""

from collections.abc import Sequence

import numpy as np

from conll05._support.arrays import Array
from conll05.parsers.builtin.tagger import ATTRIBUTES

PROPOSALS = 3  # the most tags that the parser chooses among for a word
PADDING = 4  # blank records after a sentence, so that features can read four words of the queue at any position
NO_TAG = 0  # a proposal is a tag's number plus 1
HIDDEN = -1  # in place of a word or cluster, this turns off the features that use it
SPELLING = ("word", "cluster", "coarse", "frames", "kind")  # the fields that are copied from the tagger's attributes

WORD = np.dtype(
    [
        ("word", np.int64),
        ("cluster", np.int64),
        ("coarse", np.int64),
        ("frames", np.int64),
        ("kind", np.int64),
        ("ahead", np.int64),  # the next two landmarks
        ("marks", np.int64),  # a running count of the commas and colons before it
        ("quoted", np.int64),  # which quotation marks and brackets are open before it
        ("proposals", np.int64, PROPOSALS),  # the likeliest first
        ("sureness", np.int64, PROPOSALS),  # the level of each proposal's probability
    ]
)

# Stored parsers were trained with the values below, so a change to one needs a new parser.
_LEAST_PROBABILITY = 0.015  # of a proposal
_SURENESS_BOUNDS = (0.03, 0.06, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 0.975)
SURENESS_LEVELS = len(_SURENESS_BOUNDS) + 1

# Whether a verb comes before the next comma says much about where a phrase ends.
_LANDMARK_KINDS = 8
_NO_LANDMARK, _FINITE_VERB, _COMMA, _COLON, _CONJUNCTION, _WH_WORD, _FULL_STOP, _END = range(_LANDMARK_KINDS)
_LANDMARKS = {
    **dict.fromkeys(("VBD", "VBZ", "VBP", "MD"), _FINITE_VERB),
    **dict.fromkeys(("WDT", "WP"), _WH_WORD),
    ",": _COMMA,
    ":": _COLON,
    "CC": _CONJUNCTION,
    ".": _FULL_STOP,
}
# A bracket counts for more than a quotation mark, so that the sum tells which is open.
_OPENINGS = {"``": 1, "''": -1, "-LRB-": 3, "-RRB-": -3}
_QUOTED_VALUES = 16  # the sum wraps around, because a negative value would be taken as hidden


def _proposals(probabilities: Array) -> tuple[Array, Array]:
    """Return each word's likeliest tags, and how sure the tagger is of each."""
    likeliest = np.argsort(-probabilities, axis=1)[:, :PROPOSALS]
    probability = np.take_along_axis(probabilities, likeliest, axis=1)
    proposals = np.where(probability > _LEAST_PROBABILITY, likeliest + 1, NO_TAG)
    return proposals, np.searchsorted(_SURENESS_BOUNDS, probability)


def _next_two(landmarks: Array) -> Array:
    """Return the two landmarks after each position, as the digits of one number.

    Nothing is seen beyond a sentence's end.
    """
    is_landmark = landmarks != _NO_LANDMARK
    in_order = np.append(landmarks[is_landmark], [_END, _END])
    passed = np.cumsum(is_landmark)
    first, second = in_order[passed], in_order[passed + 1]
    return first * _LANDMARK_KINDS + np.where(first == _END, _END, second)


def _sum_before(values: Array) -> Array:
    return np.cumsum(values) - values


def describe_sentences(facts: Sequence[Array], probabilities: Array, tags: Sequence[str]) -> list[Array]:
    """Return, for each sentence, a WORD record for each word and then the padding.

    `facts` has the rows of `WordFacts` for each sentence, and `probabilities` a row for each word of them all. The
    sentences are worked on as one array, which is much faster than one by one.
    """
    lengths = np.array([len(rows) for rows in facts])
    sizes = lengths + PADDING
    starts = _sum_before(sizes)
    words = np.zeros(sizes.sum(), WORD)
    real = np.arange(lengths.sum()) + PADDING * np.repeat(np.arange(len(facts)), lengths)

    attributes = np.concatenate(facts)
    for field in SPELLING:
        words[field][real] = attributes[:, ATTRIBUTES.index(field)]
    proposals, sureness = _proposals(probabilities)
    proposed = proposals.shape[1]  # a tiny grammar may have fewer tags than PROPOSALS
    words["proposals"][real, :proposed] = proposals
    words["sureness"][real, :proposed] = sureness

    # The rest goes by each word's likeliest tag. The padding has NO_TAG, which picks the first of each list.
    likeliest = words["proposals"][:, 0]
    landmarks = np.array([_END, *(_LANDMARKS.get(tag, _NO_LANDMARK) for tag in tags)])[likeliest]
    words["ahead"] = np.where(likeliest != NO_TAG, _next_two(landmarks), 0)
    words["marks"] = _sum_before((landmarks == _COMMA) | (landmarks == _COLON))
    opened = _sum_before(np.array([0, *(_OPENINGS.get(tag, 0) for tag in tags)])[likeliest])
    words["quoted"] = (opened - np.repeat(opened[starts], sizes)) % _QUOTED_VALUES
    return np.split(words, starts[1:])
