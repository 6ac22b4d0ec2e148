"""How well pronouns are linked in GUM, LitBank and GAP, beside a baseline."""

from collections.abc import Callable, Mapping, Sequence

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
_MASCULINE = ("he", "him", "his")
_HEADERS = ["with a noun", "links", "% right", "% found", "baseline right", "baseline found"]
_NOTE = (
    "Right: of the links. Found: of the pronouns with an earlier noun, those that get a right link. ± is half of the "
    "95% interval, over documents. The baseline takes the nearest subject that agrees."
)


def _verdicts(documents: Drafted, system: System) -> list[list[Verdict]]:
    return [list(verdicts_on(document, system(drafts))) for document, drafts in documents]


def _tallies(by_document: list[list[Verdict]], **wanted: str) -> list[Tally]:
    """Count each document's pronouns of the `group` or `genre` that is wanted."""

    def is_wanted(verdict: Verdict) -> bool:
        return all(getattr(verdict, field) == value for field, value in wanted.items())

    return [Tally.of(filter(is_wanted, verdicts)) for verdicts in by_document]


def _scores(systems: Sequence[list[list[Verdict]]], **wanted: str) -> list[Cell]:
    """Return the model's counts and scores, and the baseline's scores."""
    model, baseline = (Tally(*map(sum, zip(*_tallies(verdicts, **wanted), strict=True))) for verdicts in systems)
    return [model.with_earlier_noun, model.links, model.precision, model.recall, baseline.precision, baseline.recall]


def _with_margins(systems: Sequence[list[list[Verdict]]], **wanted: str) -> list[Cell]:
    """Add half the 95% intervals of the model's scores. Whole documents are resampled, since errors come in chains."""
    counts = np.array(_tallies(systems[0], **wanted))
    samples = [Tally(*totals) for totals in resampled_totals(counts, seed=0)]
    low, high = np.percentile([(sample.precision, sample.recall) for sample in samples], MIDDLE_95, axis=0)
    return [*_scores(systems, **wanted), *((high - low) / 2).tolist()]


def _link_tables(gum: Drafted, litbank: Drafted, model: PronounModel) -> list[Table]:
    """Return the scores by pronoun, and by genre. A genre has too few documents for an interval."""
    systems: list[System] = [lambda drafts: with_links(drafts, Discourse(model)), with_nearest_subjects]
    on_gum, on_litbank = ([_verdicts(documents, system) for system in systems] for documents in (gum, litbank))
    by_pronoun: list[list[Cell]] = [
        ["GUM: all", *_with_margins(on_gum)],
        *([f"GUM: {group}", *_with_margins(on_gum, group=group)] for group in dict.fromkeys(GROUPS.values())),
        ["LitBank: he, she", *_with_margins(on_litbank)],
    ]
    genres = sorted({document.genre for document, _ in gum})
    by_genre: list[list[Cell]] = [[genre, *_scores(on_gum, genre=genre)] for genre in genres]
    return [
        Table("pronouns", "Third-person pronouns", ["pronouns", *_HEADERS, "± right", "± found"], by_pronoun, _NOTE),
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
    by_pronoun, by_genre = _link_tables(gum, litbank, model)
    by_pronoun = by_pronoun._replace(note=f"{by_pronoun.note}\nParses: {labeler.parser}")
    return [by_pronoun, by_genre, _gap_table(gap, model, split), names_table(gum, litbank, model)]
