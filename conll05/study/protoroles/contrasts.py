"""Does the model hear the words that matter? Minimal pairs, labelled from raw text as a user's would be."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean

from conll05._support.errors import InputError, check_choice
from conll05.core.frames import Sentence
from conll05.core.properties import Properties
from conll05.models.protoroles.minimal_pairs import SAME, MinimalPair, Side
from conll05.pipeline import Labeler
from conll05.study.report import Cell, Table

CLEAR = 0.3  # a difference in probability that a reader would notice


def _properties(side: Side, sentences: Sequence[Sentence]) -> Properties | None:
    """Return the properties of the marked verb's argument that holds the last marked word, if one was found."""
    for frame in sentences[0].frames:
        if frame.predicate.index != side.argument.verb:
            continue
        for argument in frame.arguments:
            if argument.properties and any(start <= side.argument.head < end for start, end in argument.spans):
                return argument.properties
    return None


def contrast_tables(labeler: Labeler, pairs: Sequence[MinimalPair], errors: bool = False) -> list[Table]:
    """Count the right pairs, by kind and property. A pair whose argument the labeler misses counts as wrong."""
    if not (pairs and labeler.properties):
        raise InputError("there are no minimal pairs to check, or no properties to check them on")
    labelled = labeler.pipe(side.text for pair in pairs for side in (pair.having, pair.lacking))
    measured: dict[tuple[str, str], list[tuple[float, float]]] = defaultdict(list)
    outcomes: dict[tuple[str, str], list[bool]] = defaultdict(list)
    wrong: list[list[Cell]] = []
    for pair in pairs:
        having, lacking = (_properties(side, next(labelled)) for side in (pair.having, pair.lacking))
        for name in pair.properties:
            check_choice("property", name, labeler.properties.names)
            is_right = False
            if having and lacking:
                measured[pair.kind, name].append((having[name], lacking[name]))
                difference = having[name] - lacking[name]
                is_right = abs(difference) < CLEAR if pair.kind == SAME else difference >= CLEAR
            outcomes[pair.kind, name].append(is_right)
            if not is_right:
                probabilities = [found[name] if found else None for found in (having, lacking)]
                wrong.append([pair.having.text, pair.lacking.text, name, *probabilities])
    rows: list[list[Cell]] = []
    for (kind, name), right in outcomes.items():
        means: list[Cell] = [mean(column) for column in zip(*measured[kind, name], strict=True)]
        rows.append([kind, name, len(right), sum(right), *(means or [None, None])])
    note = (
        f"A pair is right if the first probability is at least {CLEAR} above the second; or, under “{SAME}”, if they "
        "are closer than that. The pairs are model-labelled."
    )
    headers = ["kind", "property", "pairs", "right", "mean of first", "mean of second"]
    tables = [Table("contrasts", "Minimal pairs", headers, rows, note, digits=2)]
    if errors:
        headers = ["first", "second", "property", "of first", "of second"]
        tables.append(Table("errors", "The pairs that are wrong", headers, wrong, digits=2))
    return tables
