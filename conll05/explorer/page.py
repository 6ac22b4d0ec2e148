"""The explorer's page. It holds every outcome that its switches can reach, so a saved copy needs no server."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any
from urllib.parse import urlencode

from conll05._support.errors import InputError
from conll05._support.templates import render
from conll05.core.schemes import CLASSIC
from conll05.explorer.questions import Question, in_context, questions_in
from conll05.features.atoms import Atom
from conll05.inference.constraints import CONSTRAINTS
from conll05.pipeline import Labeler
from conll05.study.explanation import Inquiry
from conll05.study.explanation.glossary import glossary
from conll05.study.explanation.inquiry import unexplained
from conll05.study.explanation.records import Outcome
from conll05.study.explanation.steps import TITLES
from conll05.study.explanation.textbook import CATEGORIES
from conll05.study.explanation.verdicts import NOT_A_PHRASE, find_words

LONGEST_TEXT = 600  # characters
EXAMPLES = (
    "The baker who won the prize will not sell his recipe to the factory next year.",
    "The bridge was closed by the council after the storm.",
    "She promised her brother to repair the bicycle that he had borrowed.",
)
# For each constraint, a sentence and a verb's position, whose answer from both bundled models changes without it.
# `not_over_verb` has none, since pruning never offers a phrase that holds the verb.
MATTERS = {
    "no_overlap": {"text": "She put a tax on imports.", "verb": 1},
    "unique_core": {"text": "She reminded him to pay the rent.", "verb": 4},
    "reference": {"text": "This is the moment where we met.", "verb": 6},
    "continuation": {"text": "But, the mayor warned, the river will flood.", "verb": 4},
    "frame_roles": {"text": "She yawned it off.", "verb": 1},
}


def _subsets(names: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return (subset for size in range(1, len(names) + 1) for subset in combinations(names, size))


def _add_switches(inquiry: Inquiry, verbs: list[dict[str, Any]]) -> None:
    """Give each verb the constraints that can matter to it, and what differs when any choice of those is off.

    `switched` has a position in `variants` for each choice, named as in "no_overlap,unique_core". A variant has only
    the parts of the outcome that differ from the usual.
    """
    by_choice: dict[tuple[str, ...], list[int]] = {}
    for number, (verb, names) in enumerate(zip(verbs, inquiry.constraints_at_stake(), strict=True)):
        verb.update(at_stake=sorted(names), switched={}, variants=[])
        for off in _subsets(verb["at_stake"]):
            by_choice.setdefault(off, []).append(number)
    for off, numbers in by_choice.items():
        for number, outcome in inquiry.outcomes(off, numbers).items():
            verb = verbs[number]
            variant = _differences(outcome, verb)
            if variant not in verb["variants"]:
                verb["variants"].append(variant)
            verb["switched"][",".join(off)] = verb["variants"].index(variant)


def _differences(outcome: Outcome, usual: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in outcome.items() if value != usual[key]}


def _sentence_data(labeler: Labeler, question: Question, member: int) -> dict[str, Any]:
    if question.error:
        return dict(unexplained(question.sentence, question.error))
    inquiry = Inquiry(labeler, question.sentence, question.verbs, member, question.context)
    explanation = inquiry.explanation()
    verbs: list[dict[str, Any]] = [dict(verb) for verb in explanation["predicates"]]
    _add_switches(inquiry, verbs)
    for verb in verbs:
        for candidate in verb["candidates"]:
            del candidate["features"]  # large, and the page does not show them
    gaps = [start > end for (_, end), (start, _) in pairwise(question.sentence.offsets)]
    return {**explanation, "predicates": verbs, "space_after": [*gaps, False]}


@lru_cache(maxsize=2)
def _with_other_pos(labeler: Labeler) -> Labeler | None:
    """Return the labeler that the page's switch for nouns leads to; None if the model or the scheme allows none."""
    choices = labeler.choices
    if labeler.pos == "all":
        return Labeler(*choices._replace(pos="verb", scheme=labeler.model.recipe.scheme))
    may_have_all = choices.scheme != CLASSIC if choices.model is None else labeler.model.recipe.pos == "all"
    return Labeler(*choices._replace(pos="all")) if may_have_all else None


def _reading(labeler: Labeler, questions: Iterable[Question], member: int) -> dict[str, Any]:
    sentences = _rounded([_sentence_data(labeler, question, member) for question in questions])
    return {"pos": labeler.pos, "sentences": sentences}


def _constraint_data(labeler: Labeler, name: str) -> dict[str, Any]:
    example = MATTERS.get(name) if labeler.choices.model is None else None  # with another model it may not matter
    return {"name": name, "meaning": CONSTRAINTS[name].__doc__, "example": example}


def _rounded(data: Any) -> Any:
    """Round every number in the data.

    Five significant figures are more than the page shows, and halve its numbers' length.
    """
    return json.loads(json.dumps(data), parse_float=lambda number: float(f"{float(number):.5g}"))


def atoms_of(labeler: Labeler) -> Iterable[Atom]:
    return {name: atom for member in labeler.model.members for name, atom in member.vocabulary.atoms.items()}.values()


def opening_view(questions: Sequence[Question], off: Sequence[str] = (), phrases: Sequence[str] = ()) -> str:
    """Return the view in which a page should open, spelt as its address spells it after the #."""
    view = {"off": ",".join(off)} if off else {}
    tokens = questions[0].sentence.tokens if questions else ()
    spans = [span for words in phrases for span in find_words(tokens, words)]
    if spans:
        start, end = spans[0]
        view |= {"sentence": "1", "phrase": f"{start}-{end}"}
    return urlencode(view)


def render_questions(
    labeler: Labeler,
    questions: Sequence[Question],
    view: str = "",
    member: int = 0,
    text: str | None = None,
    has_pos_switch: bool = True,
) -> str:
    """Return a self-contained page.

    With the `text` that it came from, it is live: it has a form, and can be exported. The switch for nouns labels
    the questions again, so it needs every sentence of their documents, and no predicates named.
    """
    has_pos_switch = has_pos_switch and all(question.verbs is None for question in questions)
    other = _with_other_pos(labeler) if has_pos_switch else None
    data = {
        **_reading(labeler, questions, member),
        "other": other and _reading(other, in_context(other, questions), member),
        "constraints": [_constraint_data(labeler, name) for name in labeler.model.recipe.constraints],
        "titles": TITLES,
        "categories": CATEGORIES,
        "not_a_phrase": NOT_A_PHRASE,
        "view": view,
    }
    return _render(text, data=data, glossary=glossary(atoms_of(labeler)))


def render_page(labeler: Labeler, text: str, live: bool = False, view: str = "") -> str:
    """Return the page for some running text. A `live` one also has the form that asks the server for another."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"The text has {len(text):,} characters, and the limit is {LONGEST_TEXT}. Shorten it.")
    questions = list(questions_in(labeler, text))
    return render_questions(labeler, questions, view, text=text if live else None)


def render_refusal(text: str, problem: str) -> str:
    """Return the form, with the whole text still in it, and why nothing was labelled."""
    return _render(text, problem=problem)


def _render(text: str | None, **values: Any) -> str:
    return render("explorer.html", text=text, live=text is not None, limit=LONGEST_TEXT, examples=EXAMPLES, **values)


def render_glossary(atoms: Iterable[Atom] = ()) -> str:
    """Return the glossary as a page of its own."""
    return render("glossary.html", glossary=glossary(atoms))
