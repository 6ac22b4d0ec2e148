"""How often `agent` and `patient` are whom people name, in QA-SRL's answers to "Who did it?" and "To what?"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conll05.core.english import SUBJECT_FORM
from conll05.core.frames import sentence_from_tokens
from conll05.corpora import store
from conll05.corpora.prepare import require
from conll05.pipeline import Labeler
from conll05.scoring.scorer import percent
from conll05.study.report import Cell, Table

_LONGEST_PATIENT = 6  # tokens; longer answers are mostly clauses, which name nobody
_OPENS_A_CLAUSE = frozenset({"to", "that", "it", '"', "``", "“"})


class AnsweredVerb(NamedTuple):
    """A verb whose agent and patient people have named. Each is the set of the words in their answers."""

    part: str
    words: tuple[str, ...]
    verb: int
    agent: frozenset[str]
    patient: frozenset[str]


class Verdict(NamedTuple):
    """How one verb's columns compare with the answers."""

    both_right: bool
    agent_as_patient: bool
    names_given: int
    names_right: int


def _plain(word: str) -> str:
    """Return a word in lower case, and a pronoun in its subject form."""
    return SUBJECT_FORM.get(word.lower(), word.lower())


def answered_verbs(parts: Sequence[str]) -> Iterator[AnsweredVerb]:
    """Yield the verbs that have an agent, and a patient that is a short phrase and no clause."""
    for record in store.read_records(require("qasrl")):
        words = tuple(record["words"])
        for verb in record["verbs"] if record["part"] in parts else ():
            is_nameable = any(
                end - start <= _LONGEST_PATIENT and words[start].lower() not in _OPENS_A_CLAUSE
                for start, end in verb["patient"]
            )
            if verb["agent"] and is_nameable:
                agent, patient = (
                    frozenset(_plain(word) for start, end in verb[participant] for word in words[start:end])
                    for participant in ("agent", "patient")
                )
                yield AnsweredVerb(record["part"], words, verb["verb"], agent, patient)


def _is_among(names: str, answers: frozenset[str]) -> bool:
    """Tell whether the last word of a name is in the answers. One conjunct is enough."""
    return any(_plain(name.split()[-1]) in answers for name in names.split(" | ") if name)


def verdict_on(agent: str, patient: str, answered: AnsweredVerb) -> Verdict:
    """Compare a frame's two columns with people's answers."""
    agent_right, patient_right = _is_among(agent, answered.agent), _is_among(patient, answered.patient)
    return Verdict(
        both_right=agent_right and patient_right,
        agent_as_patient=not patient_right and _is_among(patient, answered.agent),
        names_given=bool(agent) + bool(patient),
        names_right=agent_right + patient_right,
    )


def _row(name: str, verdicts: Sequence[Verdict]) -> list[Cell]:
    both_right, swapped, given, right = map(sum, zip(*verdicts, strict=True))
    return [
        name,
        len(verdicts),
        percent(both_right, len(verdicts)),
        percent(swapped, len(verdicts)),
        percent(right, given),
    ]


def participant_tables(labeler: Labeler, parts: Sequence[str]) -> list[Table]:
    """Return the scores on each part, and on all together. The labeler finds the verbs itself, and may miss some."""
    verbs = list(answered_verbs(parts))
    sentences = {verb.words: sentence_from_tokens(verb.words) for verb in verbs}
    columns = {
        (words, frame.predicate.index): (frame.agent or "", frame.patient or "")
        for words, sentence in zip(sentences, labeler.label(list(sentences.values())), strict=True)
        for frame in sentence.frames
    }
    verdicts: dict[str, list[Verdict]] = {part: [] for part in parts}
    for verb in verbs:
        agent, patient = columns.get((verb.words, verb.verb), ("", ""))
        verdicts[verb.part].append(verdict_on(agent, patient, verb))
    rows = [_row(part, of_part) for part, of_part in verdicts.items()]
    if len(parts) > 1:
        rows.append(_row("together", [verdict for of_part in verdicts.values() for verdict in of_part]))
    headers = ["text", "verbs", "% both right", "% agent as patient", "% of names right"]
    title = "Agent and patient, against QA-SRL's answers"
    return [Table("participants", title, headers, rows, f"Parses: {labeler.parser}")]
