"""How well pronouns are linked in GUM, LitBank and GAP, beside a baseline."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain

import numpy as np

from conll05._support.errors import InputError
from conll05.core.frames import Sentence
from conll05.corpora import load_documents
from conll05.events.drafts import Draft
from conll05.events.referents.discourse import Discourse
from conll05.events.referents.ranker import PronounModel
from conll05.pipeline import Labeler
from conll05.scoring.bootstrap import MIDDLE_95, f1_of, resampled_totals
from conll05.scoring.pronouns import GROUPS, Tally, Verdict, gap_counts, verdicts_on
from conll05.study.names import Drafted, names_table
from conll05.study.nearest_subject import with_nearest_subjects
from conll05.study.report import Cell, Table
from conll05.training.gold_documents import drafted, with_links

System = Callable[[list[Draft]], list[Sentence]]  # links one document's pronouns
# Masculine, feminine and overall F1 on GAP's test file, from the passage alone (Webster et al. 2018).
_PUBLISHED: list[Cell] = ["Syntactic parallelism (published)", 69.4, 64.4, 66.9]
_FEWEST_RESAMPLED = 5  # documents; a genre has two, which say nothing of its spread
_MASCULINE = ("he", "him", "his")
_HEADERS = ["with a noun", "links", "% right", "± right", "% found", "± found", "baseline right", "baseline found"]
_NOTE = (
    "Right: of the links. Found: of the pronouns with an earlier noun, those that get a right link. ± is half of the "
    "95% interval, over documents. The baseline takes the nearest subject that agrees."
)


def _verdicts(documents: Drafted, system: System) -> list[list[Verdict]]:
    return [list(verdicts_on(document, system(drafts))) for document, drafts in documents]


def _margins(tallies: Sequence[Tally]) -> Sequence[float | None]:
    """Return half the 95% interval of precision and of recall. Documents are resampled, since errors come in chains."""
    if len(tallies) < _FEWEST_RESAMPLED:
        return None, None
    samples = [Tally(*totals) for totals in resampled_totals(np.array(tallies), seed=0)]
    low, high = np.percentile([(sample.precision, sample.recall) for sample in samples], MIDDLE_95, axis=0)
    return ((high - low) / 2).tolist()


def _row(name: str, systems: Sequence[list[list[Verdict]]], **wanted: str) -> list[Cell]:
    """Return the model's scores and the baseline's, on the pronouns of the `group` or `genre` that is wanted."""

    def is_wanted(verdict: Verdict) -> bool:
        return all(getattr(verdict, field) == value for field, value in wanted.items())

    model, baseline = (Tally.of(filter(is_wanted, chain.from_iterable(verdicts))) for verdicts in systems)
    by_document = [Tally.of(filter(is_wanted, verdicts)) for verdicts in systems[0]]
    right_margin, found_margin = _margins([tally for tally in by_document if any(tally)])
    scores = [model.precision, right_margin, model.recall, found_margin, baseline.precision, baseline.recall]
    return [name, model.with_earlier_noun, model.links, *scores]


def _link_tables(gum: Drafted, litbank: Drafted, model: PronounModel) -> list[Table]:
    """Return the scores by pronoun, and by genre."""
    systems: list[System] = [lambda drafts: with_links(drafts, Discourse(model)), with_nearest_subjects]
    on_gum, on_litbank = ([_verdicts(documents, system) for system in systems] for documents in (gum, litbank))
    by_pronoun = [
        _row("GUM: all", on_gum),
        *(_row(f"GUM: {group}", on_gum, group=group) for group in dict.fromkeys(GROUPS.values())),
        _row("LitBank: he, she", on_litbank),
    ]
    by_genre = [_row(genre, on_gum, genre=genre) for genre in sorted({document.genre for document, _ in gum})]
    return [
        Table("pronouns", "Third-person pronouns", ["pronouns", *_HEADERS], by_pronoun, _NOTE),
        Table("genres", "GUM by genre", ["genre", *_HEADERS], by_genre, digits=0),
    ]


def _gap_table(passages: Drafted, model: PronounModel, split: str) -> Table:
    """Return the F1 on GAP, for each gender and overall."""
    systems: Mapping[str, System] = {
        "The model, always choosing": lambda drafts: with_links(drafts, Discourse(model, sure=0.0)),
        "The nearest agreeing subject": with_nearest_subjects,
    }
    pronouns = [passage.text[slice(*passage.pronoun or (0, 0))].lower() for passage, _ in passages]
    is_masculine = np.isin(pronouns, _MASCULINE)
    rows: list[list[Cell]] = []
    for name, system in systems.items():
        counts = np.array([gap_counts(passage, system(drafts)) for passage, drafts in passages])
        parts = (counts[is_masculine], counts[~is_masculine], counts)
        rows.append([name, *(float(f1_of(part.sum(axis=0))) for part in parts)])
    if split == "test":
        rows.append(_PUBLISHED)
    return Table("gap", f"F1 on {len(passages):,} passages of GAP", ["system", "masculine", "feminine", "all"], rows)


def pronoun_tables(labeler: Labeler, split: str) -> list[Table]:
    """Return every table for the `dev` or `test` sets. The labeler is given only their text."""
    if (model := labeler.pronouns) is None:
        raise InputError("this labeler links no pronouns; load it without `referents=False`")
    sets = (load_documents(f"{corpus}-{split}") for corpus in ("gum", "litbank", "gap"))
    gum, litbank, gap = (list(zip(documents, drafted(documents, labeler), strict=True)) for documents in sets)
    return [*_link_tables(gum, litbank, model), _gap_table(gap, model, split), names_table(gum, litbank, model)]
