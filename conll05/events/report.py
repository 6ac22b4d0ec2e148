"""The web page that `conll05 label --format html` writes: each sentence's markup, and the facts that it is searched by.

The page is written a sentence at a time, so the counting is done in the browser, by `templates/page_tally.js`.
"""

from typing import Any

from conll05._support.templates import render
from conll05.core.frames import Frame, Sentence
from conll05.events.status import STATUSES

_PLACE_OF_SENTENCES = "<!-- sentences -->"  # in the page's template


def counted_names(frame: Frame) -> dict[str, str | None]:
    """Return the names by which the page counts a frame, and which `agent:`, `action:` and `patient:` find."""
    return {"agent": frame.agent, "action": frame.predicate.lemma, "patient": frame.patient}


def _frame_facts(sentence: Sentence, frame: Frame) -> dict[str, Any]:
    """Return what a search can ask of a frame. Each field has a list, since "Ada and Bo" are two agents."""
    happened = None if frame.happened is None else str(frame.happened).lower()
    why = {"status": frame.status, "governor": frame.governor, "source": frame.source}
    fields = {**counted_names(frame), "happened": happened, **why}
    return {
        "roleset": frame.predicate.roleset or frame.predicate.lemma,
        "fields": {name: value.split(" | ") for name, value in fields.items() if value},
        "pieces": [(stretch.label, stretch.text) for stretch in sentence.stretches(frame) if stretch.label],
    }


def format_sentence(sentence: Sentence) -> str:
    """Return one sentence's part of the page."""
    frames = [_frame_facts(sentence, frame) for frame in sentence.frames]
    facts = {"text": sentence.text, "file": sentence.document or "", "frames": frames}
    return render("page_sentence.html", sentence=sentence, facts=facts) + "\n"


def opening() -> str:
    """Return the page as far as its first sentence."""
    return render("page.html", statuses=STATUSES).partition(_PLACE_OF_SENTENCES)[0]


def closing() -> str:
    """Return the page after its last sentence."""
    return render("page.html", statuses=STATUSES).partition(_PLACE_OF_SENTENCES)[2] + "\n"
