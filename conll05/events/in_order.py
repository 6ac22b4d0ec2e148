"""The pipeline's last step, and the only one that needs a document's sentences in order: who each participant is.

It has three parts, so that any worker can do the first and the last, for any batch:

    with_clues      notes what each sentence's parse shows
    Reader.read     goes through the clues in order, and gives each sentence its `Answers`
    with_answers    fills them in
"""

import io
import pickle
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from conll05._support.errors import InputError
from conll05.core.frames import PronounLink, Sentence
from conll05.core.sentences import ParsedSentence
from conll05.events.drafts import Clues, Draft
from conll05.events.names import Name, joined
from conll05.events.referents.discourse import Discourse, Resolution
from conll05.events.referents.mentions import mentions_in
from conll05.events.referents.ranker import PronounModel
from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon
from conll05.text.lead_ins import as_lead_in

ByWord = dict[str, str | None]  # a lead-in's referents, by their head words in lower case
_LEAD_INS_KEPT = 100  # a list needs its own again after those of all the lists inside one of its items


class Answers(NamedTuple):
    """What a document shows of one of its sentences."""

    pronouns: tuple[PronounLink, ...]
    referents: dict[int, str]  # by the position of a mention's head
    of_lead_in: ByWord


def with_clues(
    drafts: Sequence[Draft], parsed: Sequence[ParsedSentence], targets: Sequence[Sequence[Target]], lexicon: Lexicon
) -> list[Draft]:
    """Give each draft its mentions. A sentence with no predicate has some too, as the heading "Helen Marsh" does."""
    noted = []
    for draft, parses, its_targets in zip(drafts, parsed, targets, strict=True):
        sentence = draft.sentence
        parse = its_targets[0].parse if its_targets else Parse(parses.best_tree, lexicon)
        clues = Clues(mentions_in(sentence, parse, draft.participants), sentence.lead_in, as_lead_in(sentence))
        noted.append(draft._replace(clues=clues))
    return noted


class Reader:
    """Reads a stream of documents, any number of sentences at a time, and remembers only the one that it is in."""

    def __init__(self, model: PronounModel, memory: bytes = b"") -> None:
        """Begin a stream or, with the `memory` of another reader, go on where that one was."""
        self.model = model
        self.discourse = Discourse(model)
        self.lead_ins: dict[str, ByWord] = {}
        if memory:
            self.discourse, self.lead_ins = _MemoryUnpickler(io.BytesIO(memory)).load()
            self.discourse.model = model

    def memory(self) -> bytes:
        """Return all that is remembered of the present document. Its size has a bound."""
        return pickle.dumps((self.discourse, self.lead_ins))

    def read(self, clues: Sequence[Clues], opens_document: Iterable[bool]) -> list[Answers]:
        """Return the answers for the next sentences. Each that opens a document makes the reader forget the last."""
        openings = [number for number, opens in enumerate(opens_document) if opens]
        answers: list[Answers] = []
        for opening in openings:
            answers += self._read_on(clues[len(answers) : opening])
            self.discourse, self.lead_ins = Discourse(self.model), {}
        return answers + self._read_on(clues[len(answers) :])

    def _read_on(self, clues: Sequence[Clues]) -> list[Answers]:
        resolutions = self.discourse.resolve([of_one.mentions for of_one in clues]) if clues else []
        return list(map(self._answers, clues, resolutions))

    def _answers(self, clues: Clues, resolution: Resolution) -> Answers:
        """Lend an item the referents of its lead-in, and keep those of a sentence that may lead in to a list."""
        of_lead_in = self.lead_ins.get(clues.lead_in or "", {})
        if clues.as_lead_in:
            own = {mention.word: resolution.referents.get(mention.head) for mention in clues.mentions.mentions}
            self.lead_ins.pop(clues.as_lead_in, None)  # so that it counts as the newest
            self.lead_ins[clues.as_lead_in] = of_lead_in | own
            if len(self.lead_ins) > _LEAD_INS_KEPT:
                del self.lead_ins[next(iter(self.lead_ins))]
        return Answers(resolution.pronouns, resolution.referents, of_lead_in)


class _MemoryUnpickler(pickle.Unpickler):
    """Builds only the classes that a reader's memory holds. It comes from a file, and a pickle can name any code."""

    def find_class(self, module: str, name: str) -> Any:
        is_ours = module.startswith("conll05.events.") or module == "conll05.core.frames"
        if is_ours or (module == "collections" and name in ("deque", "Counter", "OrderedDict")):
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module and found is not _MemoryUnpickler:
                return found
        raise InputError("the interrupted run's bookmark is damaged; run the command again to start afresh")


def with_answers(draft: Draft, answers: Answers) -> Sentence:
    """Return the finished sentence, with its pronouns' links and its frames' referents."""
    sentence = draft.sentence
    if not any(answers):
        return sentence

    def referent(name: Name) -> Name:
        if name.head < 0:
            known = answers.of_lead_in.get((sentence.lead_in or "").split()[name.head].lower())
        else:
            known = answers.referents.get(name.head)
        return name._replace(text=known) if known else name

    frames = []
    for frame, (agents, patients) in zip(sentence.frames, draft.participants, strict=True):
        agent, patient = joined(map(referent, agents)), joined(map(referent, patients))
        if (agent, patient) != (frame.agent, frame.patient):
            frame = replace(frame, agent_referent=agent, patient_referent=patient)
        frames.append(frame)
    return replace(sentence, frames=tuple(frames), pronouns=answers.pronouns)


def with_referents(
    drafts: Sequence[Draft], opens_document: Iterable[bool], model: PronounModel | None
) -> list[Sentence]:
    """Finish the drafts of whole documents, in one process. With no model, each referent stays as it is worded."""
    if model is None:
        return [draft.sentence for draft in drafts]
    return list(map(with_answers, drafts, Reader(model).read([draft.clues for draft in drafts], opens_document)))
