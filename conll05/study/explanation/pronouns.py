"""Why a pronoun was linked, or left alone. That depends on the sentences before it, so a document is read in order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conll05.batching import BATCH
from conll05.core.frames import Sentence
from conll05.events.drafts import Draft
from conll05.events.in_order import Answers, Reader
from conll05.events.referents.candidates import NONE, Pair, Seen
from conll05.events.referents.constraints import is_placeholder
from conll05.events.referents.discourse import Discourse, Ranking, Reading, threshold_for
from conll05.events.referents.ranker import PronounModel
from conll05.models.named_predicates import Verbs
from conll05.pipeline import Labeler
from conll05.study.explanation.evidence import largest_first
from conll05.study.explanation.labelled import Labelled
from conll05.study.explanation.records import Antecedent, Evidence, PronounEvidence
from conll05.study.explanation.wording import exact_percent, percent, quoted

_CANDIDATES_SHOWN = 5
_REFLEXIVE = "A reflexive takes its clause’s subject"
_SPEAKER = "Inside a quotation it is the speaker"


class InContext(NamedTuple):
    """A labelled sentence, and what its document shows of it."""

    labelled: Labelled
    answers: Answers | None = None  # None if the labeler finds no referents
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
            self._catch_up()
        self._waiting.append((sentence, verbs))

    def latest(self) -> InContext:
        """Label the sentence that was just added, and return it with what its document shows of it."""
        labelled = Labelled(self._labeler, *self._waiting.pop())
        self._catch_up()
        if (model := self._labeler.pronouns) is None:
            return InContext(labelled)
        answers, reading = self._read(model, [labelled.draft])
        return InContext(labelled, answers, list(_describe_pronouns(model, labelled.draft, reading)))

    def _catch_up(self) -> None:
        """Label and read the sentences that were passed over, since a later pronoun may refer to them."""
        waiting, self._waiting = self._waiting, []
        if waiting and (model := self._labeler.pronouns):
            sentences, verbs = zip(*waiting, strict=True)
            self._read(model, self._labeler.draft(sentences, verbs))

    def _read(self, model: PronounModel, drafts: Sequence[Draft]) -> tuple[Answers, Reading]:
        """Read the document's next sentences, and return what it shows of the last."""
        reader, discourse = self._readers = self._readers or (Reader(model), Discourse(model))
        *_, answers = reader.read([draft.clues for draft in drafts], ())
        *_, reading = discourse.readings([draft.clues.mentions for draft in drafts])
        return answers, reading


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
                reasons=[*([] if ranking else [rules[index]]), *_reasons(seen, ranking, draft.sentence)],
                candidates=_candidates(model, ranking) if ranking and len(ranking.pairs) > 1 else [],
            )


def _why_empty(pronoun: Seen, sentence: Sentence) -> str:
    """Say which of the two rules found that an "it" stands for nothing, and for which of the sentence's words."""
    mention = pronoun.mention
    place = mention.place
    uses = [frame.predicate.index for frame in sentence.frames if frame.predicate.lemma == place.governor]
    nearest = min(uses, key=lambda index: abs(index - mention.head), default=None)
    verb = quoted(place.governor if nearest is None else sentence.tokens[nearest])
    needs_no_clause = is_placeholder(mention._replace(place=place._replace(predicate="")))
    if needs_no_clause:
        return f"It stands for nothing: {verb} tells of the weather, which nobody does, but English needs a subject."
    return f"It stands for nothing: it only holds a place beside {verb} for the clause that comes later."


def _reasons(pronoun: Seen, ranking: Ranking | None, sentence: Sentence) -> Iterator[str]:
    if is_placeholder(pronoun.mention):
        yield _why_empty(pronoun, sentence)
        return
    if ranking and pronoun.mention.text in ("he", "she"):
        yield "Any candidate that is clearly of another gender, or a company, is ruled out first."
    if not pronoun.beliefs:
        yield "No noun phrase nearby fits it, and nor does a pronoun whose own referent is known."
        return
    likeliest = pronoun.beliefs[0]
    needed = threshold_for(pronoun.mention)
    name, chance = quoted(likeliest.entity.name), percent(likeliest.probability, needed)
    summed = ", summed over the candidates that lead to it" if ranking else ""
    yield f"The likeliest referent is {name}, with {chance}{summed}. A link needs {exact_percent(needed)}."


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
