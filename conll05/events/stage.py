"""The pipeline's step from frames to events: whether each happened, who did it, and to whom."""

from collections.abc import Sequence
from dataclasses import replace

from conll05.core.frames import Frame, Sentence
from conll05.events.drafts import Draft
from conll05.events.factuality import HAPPENED, FactualityModel
from conll05.events.mentions import EventMention, mention_of
from conll05.events.names import joined
from conll05.events.participants import agent_and_patient
from conll05.events.sources import source_of
from conll05.features.context import Target


def with_events(
    sentences: Sequence[Sentence], targets: Sequence[Sequence[Target]], model: FactualityModel
) -> list[Draft]:
    """Return the sentences with their frames' event fields filled in. A sentence has one frame for each target."""
    mentions = [mention_of(target) for its_targets in targets for target in its_targets]
    probabilities = model.probabilities(mentions).tolist()  # one call for the whole batch, which is much faster
    judgements = zip(mentions, probabilities, strict=True)
    labelled = []
    for sentence, its_targets in zip(sentences, targets, strict=True):
        frames, speakers, participants = [], [], []
        for frame, target in zip(sentence.frames, its_targets, strict=True):
            mention, factuality = next(judgements)
            participants.append(agent_and_patient(target, frame, sentence.tokens))
            agent, patient = map(joined, participants[-1])
            frames.append(_with_event(frame, mention, factuality, agent, patient))
            speakers.append(mention.verdict.speaker)
        agents = {frame.predicate.index: frame.agent or "" for frame in frames}
        for number, speaker in enumerate(speakers):
            if speaker is not None:
                source = source_of(speaker, agents, its_targets[number].parse, sentence.tokens)
                frames[number] = replace(frames[number], source=source)
        labelled.append(Draft(replace(sentence, frames=tuple(frames), pronouns=()), tuple(participants)))
    return labelled


def _with_event(frame: Frame, mention: EventMention, factuality: float, agent: str, patient: str) -> Frame:
    return Frame(
        frame.predicate,
        frame.arguments,
        negated=mention.clause.negation is not None or mention.verdict.status == "negated",
        modal=" | ".join(mention.clause.modals),
        status=mention.verdict.status,
        factuality=factuality,
        happened=factuality > HAPPENED,
        agent=agent,
        patient=patient,
        governor=mention.verdict.governor,
        source="",  # filled in once the speaker's own frame has its agent
        agent_referent=agent,  # until the document shows who that is
        patient_referent=patient,
    )
