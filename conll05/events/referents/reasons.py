"""Why each pronoun of a document was linked, or left alone. An explanation is data, for others to draw."""

from collections.abc import Sequence
from typing import NamedTuple

from conll05.core.frames import PronounLink, Span
from conll05.events.referents.candidates import Pair, Seen
from conll05.events.referents.discourse import Discourse, Ranking, Reading, threshold_for
from conll05.events.referents.mentions import THIRD_PERSON, SentenceMentions
from conll05.events.referents.ranker import PronounModel


class Alternative(NamedTuple):
    """One of a pronoun's candidates, as the model weighed it."""

    text: str  # its name as its sentence words it, such as "Marsh" or "she"; "none" for standing for no candidate
    characters: Span | None  # counted as the sentences' offsets are; None for "none"
    stands_for: str  # the fullest name of its likeliest entity; empty if it has none
    probability: float  # those of a pronoun's candidates sum to 1
    score: float
    contributions: list[tuple[str, float]]  # each feature and its weight, the strongest first. They sum to the score.


class Reasons(NamedTuple):
    """How one pronoun was decided."""

    sentence: int  # its number among those that were given
    index: int  # the pronoun's token
    word: str
    method: str  # ranking, reflexive (it takes its clause's subject) or speaker (it is a quoted "I")
    link: PronounLink | None
    threshold: float  # the probability that a link needs
    entities: list[tuple[str, float]]  # names, and their probabilities summed over the candidates; the likeliest first
    alternatives: list[Alternative]  # the likeliest first. A ranking's lack those that `constraints.py` rules out.


def reasons_in(sentences: Sequence[SentenceMentions], model: PronounModel) -> list[Reasons]:
    """Return the reasons for each third-person pronoun of one document, and for each "I" that has a speaker."""
    reasons = []
    for number, reading in enumerate(Discourse(model).readings(sentences)):  # names grow, so read each at once
        for seen in reading.seen:
            if seen.mention.kind == "pronoun" and (seen.mention.text in THIRD_PERSON or seen.beliefs):
                reasons.append(_reasons(number, seen, reading, model))
    return reasons


def _reasons(sentence: int, pronoun: Seen, reading: Reading, model: PronounModel) -> Reasons:
    mention = pronoun.mention
    link = next((link for link in reading.resolution.pronouns if link.index == mention.head), None)
    entities = [(belief.entity.name, belief.probability) for belief in pronoun.beliefs]
    ranking = next((ranking for ranking in reading.rankings if ranking.pairs[0].target is pronoun), None)
    if ranking:
        method, alternatives = "ranking", _alternatives(ranking, model)
    else:
        method, alternatives = "reflexive" if mention.text in THIRD_PERSON else "speaker", []
    return Reasons(sentence, mention.head, mention.word, method, link, threshold_for(mention), entities, alternatives)


def _alternatives(ranking: Ranking, model: PronounModel) -> list[Alternative]:
    names = iter(model.index.names(ranking.features[ranking.features >= 0]))  # one call for all, which is much faster
    alternatives = []
    for pair, features, probability in zip(*ranking, strict=True):
        contributions = [(next(names), weight) for weight in model.weights[features[features >= 0]].tolist()]
        contributions.sort(key=lambda contribution: -abs(contribution[1]))
        score = sum(weight for _, weight in contributions)
        alternatives.append(Alternative(*_described(pair), probability, score, contributions))
    return sorted(alternatives, key=lambda alternative: -alternative.probability)


def _described(pair: Pair) -> tuple[str, Span | None, str]:
    """Return a candidate's words, its characters, and the name of its likeliest entity."""
    if not pair.rank:
        return "none", None, ""
    mention, beliefs = pair.phrase.mention, pair.phrase.beliefs
    text = mention.word if mention.kind == "pronoun" else mention.text
    return text, mention.characters, beliefs[0].entity.name if beliefs else ""
