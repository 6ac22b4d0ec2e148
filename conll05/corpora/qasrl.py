"""People's answers to "Who did it?" and "To what?", from the QA-SRL Gold Standard (Roit et al. 2020)."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from conll05.corpora.archives import Members, lines_of

PARTS = ("wikinews", "wikipedia")  # the two development files


def asks_for(question: dict[str, str]) -> str | None:
    """Return "agent" for "Who sold something?" and "patient" for "What was sold?". Other questions give None."""
    if question["wh"].lower() not in ("who", "what"):
        return None
    is_passive = question["is_passive"] == "True"
    if not question["subj"]:
        return "patient" if is_passive else "agent"
    if is_passive:
        return "agent" if question["prep"] == "by" and not question["obj2"] else None
    is_stranded = question["prep"] and not question["obj2"]  # "What did someone look at?"
    asks_for_an_action = not {"do", "doing"}.isdisjoint([question["obj2"], *question["prep"].split()])
    return None if question["obj"] or is_stranded or asks_for_an_action else "patient"


def read_answers(members: Members) -> Iterator[dict[str, Any]]:
    """Yield each sentence: its part, its words, and for each verb the spans that people gave as agent and patient."""
    for part in PARTS:
        words = {row["qasrl_id"]: row["tokens"] for row in csv.DictReader(lines_of(members[f"{part}.dev.full"]))}
        sentences: dict[str, dict[str, Any]] = defaultdict(dict)
        for row in csv.DictReader(lines_of(members[f"{part}.dev.gold"])):
            if participant := asks_for(row):
                empty = {"verb": int(row["verb_idx"]), "agent": [], "patient": []}
                verb = sentences[row["qasrl_id"]].setdefault(row["verb_idx"], empty)
                verb[participant] += [list(map(int, span.split(":"))) for span in row["answer_range"].split("~!~")]
        for name, verbs in sentences.items():
            yield {"part": part, "words": words[name].split(" "), "verbs": list(verbs.values())}
