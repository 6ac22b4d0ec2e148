"""Why a pronoun was linked, or left alone. That depends on the sentences before it, so a document is read in order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conll05.batching import BATCH
from conll05.core.frames import Frame, Sentence
from conll05.events.drafts import Draft
from conll05.events.in_order import Reader, with_answers
from conll05.events.referents.candidates import NONE, Pair, Seen
from conll05.events.referents.constraints import is_placeholder
from conll05.events.referents.discourse import Discourse, Ranking, Reading, threshold_for
from conll05.events.referents.ranker import PronounModel
from conll05.models.named_predicates import Verbs
from conll05.pipeline import Labeler
from conll05.study.explanation.evidence import largest_first
from conll05.study.explanation.records import Antecedent, Evidence, PronounEvidence
from conll05.study.explanation.steps import percent, quoted

_CANDIDATES_SHOWN = 5
_REFLEXIVE = "A reflexive takes its clause’s subject"
_SPEAKER = "Inside a quotation it is the speaker"


class InContext(NamedTuple):
    """What a sentence's document shows of it."""

    frames: Sequence[Frame] = ()  # with their referents
    pronouns: Sequence[PronounEvidence] = ()


class ContextReader:
    """Follows documents sentence by sentence, as `label` does. A sentence is labelled only once it is needed."""

    def __init__(self, labeler: Labeler) -> None:
        self._labeler = labeler
        self._waiting: list[tuple[Sentence, Verbs]] = []
        self._readers: tuple[Reader, Discourse] | None = None  # one gives the answers, and the other its reasons

    def add(self, sentence: Sentence, verbs: Verbs = None, opens_document: bool = False) -> None:
        """Take the next sentence. One that opens a document makes the reader forget the last."""
        if opens_document:
            self._waiting, self._readers = [], None
        elif len(self._waiting) >= BATCH:
            self.latest()
        self._waiting.append((sentence, verbs))

    def latest(self) -> InContext:
        """Read up to the sentence that was just added, and return what its document shows of it."""
        waiting, self._waiting = self._waiting, []
        if (model := self._labeler.pronouns) is None:
            return InContext()
        reader, discourse = self._readers = self._readers or (Reader(model), Discourse(model))
        drafts = self._labeler.draft([sentence for sentence, _ in waiting], [verbs for _, verbs in waiting])
        *_, answers = reader.read([draft.clues for draft in drafts], ())
        *_, reading = discourse.readings([draft.clues.mentions for draft in drafts])
        pronouns = list(_describe_pronouns(model, drafts[-1], reading))
        return InContext(with_answers(drafts[-1], answers).frames, pronouns)


def _describe_pronouns(model: PronounModel, draft: Draft, reading: Reading) -> Iterator[PronounEvidence]:
    """Yield the evidence for each pronoun that the model ranked, or that a rule of grammar settled."""
    links = {link.index: link for link in reading.resolution.pronouns}
    rankings = {ranking.pairs[0].target: ranking for ranking in reading.rankings}
    tokens, mentions = draft.sentence.tokens, draft.clues.mentions
    by_rule = {_REFLEXIVE: mentions.reflexives, _SPEAKER: mentions.speakers}
    rules = {token: f"{rule}, {quoted(tokens[head])}." for rule, pairs in by_rule.items() for token, head in pairs}
    for seen in reading.seen:
        index, ranking = seen.mention.head, rankings.get(seen)
        if seen.mention.kind == "pronoun" and (ranking or index in rules):
            link = links.get(index)
            yield PronounEvidence(
                index=index,
                word=tokens[index],
                name=link.name if link else None,
                reasons=[*([] if ranking else [rules[index]]), *_reasons(seen, ranking)],
                candidates=_candidates(model, ranking) if ranking and len(ranking.pairs) > 1 else [],
            )


def _reasons(pronoun: Seen, ranking: Ranking | None) -> Iterator[str]:
    if is_placeholder(pronoun.mention):
        yield "By rule, it stands for nothing, as in “it rains” or “it is hard to say”."
        return
    if ranking and pronoun.mention.text in ("he", "she"):
        yield "Any candidate that is clearly of another gender, or a company, is ruled out first."
    if not pronoun.beliefs:
        yield "Nothing that it could stand for leads to a noun."
        return
    likeliest = pronoun.beliefs[0]
    name, chance = quoted(likeliest.entity.name), percent(likeliest.probability)
    summed = ", summed over the candidates that lead to it" if ranking else ""
    needed = threshold_for(pronoun.mention)
    yield f"The likeliest referent is {name}, with {chance}{summed}. A link needs {needed:.0%}."


def _where(pair: Pair) -> str:
    if pair.phrase is NONE:
        return "it stands for no phrase nearby"
    apart = pair.target.sentence - pair.phrase.sentence
    if not apart:
        return "earlier in this sentence" if pair.rank > 0 else "later in this sentence"
    return "in the sentence before" if apart == 1 else f"{apart} sentences before"


def _candidates(model: PronounModel, ranking: Ranking) -> list[Antecedent]:
    """Return the likeliest candidates, each with the weights that sum to its score."""
    likeliest = sorted(range(len(ranking.pairs)), key=lambda number: -ranking.probabilities[number])
    candidates = []
    for number in likeliest[:_CANDIDATES_SHOWN]:
        pair = ranking.pairs[number]
        mention, beliefs = pair.phrase.mention, pair.phrase.beliefs
        fired = [feature for feature in ranking.features[number].tolist() if feature >= 0]
        weights = model.weights[fired].tolist()
        contributions = largest_first(zip(model.index.names(fired), weights, strict=True))
        text = mention.word if mention.kind == "pronoun" else mention.text
        candidates.append(
            Antecedent(
                text=None if pair.phrase is NONE else text,
                where=_where(pair),
                stands_for=beliefs[0].entity.name if beliefs and beliefs[0].entity.name != text else None,
                passes_on=beliefs[0].probability if beliefs else 0.0,
                evidence=Evidence(
                    probability=ranking.probabilities[number], score=sum(weights), contributions=contributions, note=""
                ),
            )
        )
    return candidates
