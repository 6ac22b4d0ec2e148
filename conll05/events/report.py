"""The web page that `conll05 label --format html` writes: each sentence's markup, and the facts that it is searched by.

The page is written a sentence at a time, so the counting is done in the browser, by `templates/page_tally.js`.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from conll05._support.templates import render
from conll05.core.frames import Frame, Sentence, Stretch
from conll05.formats.pretty import list_properties

Named = tuple[str, str | None]  # some text and, if it ends in a linked pronoun, the name
_PLACE_OF_SENTENCES = "<!-- sentences -->"  # in the page's template


def counted_names(frame: Frame) -> dict[str, str | None]:
    """Return the names by which the page counts a frame. A frame that was stored without referents has its own."""
    agent, patient = frame.agent_referent or frame.agent, frame.patient_referent or frame.patient
    return {"agent": agent, "action": frame.predicate.lemma, "patient": patient}


def _cut_at_pronouns(sentence: Sentence, stretches: Iterable[Stretch]) -> Iterator[tuple[Stretch, list[Named]]]:
    """Yield each stretch of a whole sentence, with its text cut after each linked pronoun."""
    names = {sentence.offsets[link.index][1] - sentence.start: link.name for link in sentence.pronouns}
    end = 0
    for stretch in stretches:
        start, end = end, end + len(stretch.text)
        cuts = sorted({start, end, *(cut for cut in names if start < cut < end)})
        yield stretch, [(sentence.text[left:right], names.get(right)) for left, right in pairwise(cuts)]


def _frame_facts(sentence: Sentence, frame: Frame) -> dict[str, Any]:
    """Return what a search can ask of a frame. Each field has a list, since "Ada and Bo" are two agents."""
    happened = None if frame.happened is None else str(frame.happened).lower()
    why = {"status": frame.status, "governor": frame.governor, "source": frame.source}
    fields = {**counted_names(frame), "happened": happened, **why}
    worded = {"agent": frame.agent, "patient": frame.patient}  # so that `agent: she` finds a linked one too
    return {
        "roleset": frame.predicate.roleset or frame.predicate.lemma,
        "fields": {name: value.split(" | ") for name, value in fields.items() if value},
        "worded": {name: value.split(" | ") for name, value in worded.items() if value and value != fields[name]},
        "pieces": [(stretch.label, stretch.text) for stretch in sentence.stretches(frame) if stretch.label],
    }


def format_sentence(sentence: Sentence) -> str:
    """Return one sentence's part of the page."""
    frames = [_frame_facts(sentence, frame) for frame in sentence.frames]
    facts = {"text": sentence.text, "file": sentence.document or "", "frames": frames}
    ((_, whole),) = _cut_at_pronouns(sentence, [Stretch(sentence.text, "")])
    lines = [(frame, _cut_at_pronouns(sentence, sentence.stretches(frame))) for frame in sentence.frames]
    parts = {"sentence": sentence, "facts": facts, "whole": whole, "lines": lines}
    return render("page_sentence.html", list_properties=list_properties, **parts) + "\n"


def _empty_page() -> str:
    from conll05.events.status import STATUSES  # which brings numba, though `--help` lists the formats

    return render("page.html", statuses=STATUSES)


def opening() -> str:
    """Return the page as far as its first sentence."""
    return _empty_page().partition(_PLACE_OF_SENTENCES)[0]


def closing() -> str:
    """Return the page after its last sentence."""
    return _empty_page().partition(_PLACE_OF_SENTENCES)[2] + "\n"
