"""Reading one document in order, to say who its pronouns, names and descriptions stand for."""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from conll05._support.arrays import Array
from conll05.core.english import INDEFINITE_ARTICLES, PERSONAL_PRONOUNS
from conll05.core.frames import PronounLink
from conll05.events.referents import speakers
from conll05.events.referents.candidates import Belief, Entity, Pair, Seen, Window, agreeing_pronouns
from conll05.events.referents.cast import Cast, Referent
from conll05.events.referents.constraints import allowed
from conll05.events.referents.histories import add_histories, note_mention
from conll05.events.referents.mentions import Mention, SentenceMentions
from conll05.events.referents.ranker import PronounModel
from conll05.features.vocabulary import Encoded
from conll05.models.choice import normalised

# The probabilities that a link needs. They were set for 85% right links, by cross-validation on GUM.
SURE_OF_A_PERSON, SURE_OF_A_THING = 0.5, 0.65
MOST_ENTITIES = 500  # are remembered: those that were last mentioned
_MOST_BELIEFS = 3  # of a pronoun, for later ones to inherit
_REFLEXIVE_PRECISION = 0.88  # 178 of the 202 marked reflexives of the training sets stand for the subject found
_UNLIKELY = 0.005  # a candidate with less probability is not followed
_LONGEST_QUOTATION = 15  # sentences without a mark, after which the closing one is taken to be missing
_GENDER = {pronoun.subject: pronoun.gender for pronoun in PERSONAL_PRONOUNS}


class Ranking(NamedTuple):
    """What the model made of one pronoun. Each field has an entry for each candidate, with "none" first."""

    pairs: Sequence[Pair]
    features: Array
    probabilities: list[float]


class Resolution(NamedTuple):
    """What one sentence's mentions stand for."""

    pronouns: tuple[PronounLink, ...]
    referents: dict[int, str]  # the fullest name of each mention that has one, by its head


class Reading(NamedTuple):
    """A sentence's resolution, and how it came about."""

    resolution: Resolution
    seen: list[Seen]
    rankings: list[Ranking]


class Discourse:
    """What is remembered of one document so far. It is pickled without its model: set `model` after unpickling.

    A pronoun is linked if its likeliest entity is likely enough. `sure` replaces the usual thresholds: 0 always links.
    """

    def __init__(self, model: PronounModel, sure: float | None = None) -> None:
        self.model = model
        self.sure = sure
        self._cast = Cast()
        self._window = Window()
        self._entities: dict[Referent | str, Entity] = {}  # the latest last
        self._sentences = 0
        self._quoted_until = -1  # the last sentence that an open quotation may reach

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "model"}

    def resolve(self, sentences: Sequence[SentenceMentions]) -> list[Resolution]:
        """Return what the mentions of the document's next sentences stand for."""
        return [reading.resolution for reading in self.readings(sentences)]

    def readings(self, sentences: Sequence[SentenceMentions]) -> Iterator[Reading]:
        """Read the document's next sentences. How a document is cut into calls changes nothing."""
        seen = [self._see(sentence) for sentence in sentences]
        choices = [self._window.pairs_in(of_sentence) for of_sentence in seen]
        pairs = list(chain.from_iterable(chain.from_iterable(choices)))
        encoded = self.model.encode(pairs) if pairs else None
        row = 0
        for sentence, its_seen, its_choices in zip(sentences, seen, choices, strict=True):
            self._meet_nouns(its_seen)
            rankings = []
            for choice in its_choices:
                assert encoded is not None
                if not self._takes_its_subject(choice[0].target, sentence, its_seen):
                    rankings.append(self._rank(choice, encoded[row : row + len(choice)]))
                self._count_pronoun(choice[0].target)
                row += len(choice)
            _give_speakers(sentence, its_seen)
            yield Reading(self._resolution(its_seen), its_seen, rankings)

    def _see(self, sentence: SentenceMentions) -> list[Seen]:
        """Place a sentence's mentions in the document. A quotation may have been opened in an earlier one."""
        number = self._sentences
        self._sentences += 1
        is_open = number <= self._quoted_until
        if sentence.ends_quoted is not None:
            self._quoted_until = number + _LONGEST_QUOTATION if sentence.ends_quoted else -1
        return [Seen(each, number, is_open if each.quoted is None else each.quoted) for each in sentence.mentions]

    def _meet_nouns(self, sentence: Sequence[Seen]) -> None:
        """Give each noun phrase its entity."""
        for seen in sentence:
            mention = seen.mention
            if mention.kind == "pronoun":
                continue
            if named := _name_described_by(mention, sentence):
                seen.beliefs = named.beliefs
                continue
            entity = self._entity_of(mention, seen.sentence)
            note_mention(entity, seen, 1.0)
            if mention.kind == "list":
                entity.members = _members(mention, sentence)
            seen.beliefs = (Belief(entity, 1.0, mention.characters),)

    def _entity_of(self, mention: Mention, sentence: int) -> Entity:
        """Return the entity of a name's referent, or that of a noun: "the man" is the last man, but "a man" is new."""
        referent = self._cast.meet(mention.naming, sentence) if mention.naming else None
        if mention.kind in ("part", "other"):  # each "one of the guards" or "this" is another
            return Entity(mention.text)
        key = referent or mention.text
        entity = self._entities.pop(key, None)
        if entity is None or (referent is None and mention.opener in INDEFINITE_ARTICLES):
            entity = Entity(mention.text, referent)
        self._entities[key] = entity
        if len(self._entities) > MOST_ENTITIES:
            del self._entities[next(iter(self._entities))]
        return entity

    def _takes_its_subject(self, pronoun: Seen, sentence: SentenceMentions, seen: Sequence[Seen]) -> bool:
        """Give a reflexive the beliefs of its clause's subject, if the two agree. Tell whether that was done."""
        for reflexive, head in sentence.reflexives:
            subject = _headed_by(head, seen) if reflexive == pronoun.mention.head else None
            if subject and subject is not pronoun and pronoun.mention.text in agreeing_pronouns(subject.mention):
                pronoun.beliefs = _inherited(subject, _REFLEXIVE_PRECISION)
                return True
        return False

    def _rank(self, pairs: Sequence[Pair], encoded: Encoded) -> Ranking:
        """Weigh a pronoun's candidates, and give it its beliefs."""
        add_histories(pairs)
        features = self.model.features(pairs, encoded)
        if len(kept := allowed(pairs)) < len(pairs):
            pairs, features = [pairs[position] for position in kept], features[kept]
        probabilities = normalised(self.model.scores(features))
        pairs[0].target.beliefs = _beliefs(pairs, probabilities)
        return Ranking(pairs, features, probabilities)

    def _count_pronoun(self, pronoun: Seen) -> None:
        """Let a pronoun count towards the gender of each entity that it may stand for."""
        form = pronoun.mention.text
        for entity, probability, _ in pronoun.beliefs:
            note_mention(entity, pronoun, probability)
            if entity.referent and probability >= threshold_for(pronoun.mention):
                self._cast.hear(entity.referent, _GENDER[form], pronoun.sentence)

    def _resolution(self, sentence: Sequence[Seen]) -> Resolution:
        links, referents = [], {}
        for seen in sentence:
            if not seen.beliefs:
                continue
            mention, (entity, probability, characters) = seen.mention, seen.beliefs[0]
            if mention.kind != "pronoun":
                if entity.referent:
                    referents[mention.head] = entity.referent.name
            elif probability >= (threshold_for(mention) if self.sure is None else self.sure):
                referents[mention.head] = entity.name
                links.append(PronounLink(mention.head, entity.name, *characters, round(probability, 3)))
        return Resolution(tuple(links), referents)


def threshold_for(pronoun: Mention) -> float:
    """Return the probability that a pronoun's link needs."""
    return SURE_OF_A_THING if pronoun.text in ("it", "they") else SURE_OF_A_PERSON


def _beliefs(pairs: Sequence[Pair], probabilities: Sequence[float]) -> list[Belief]:
    """Return the entities that a pronoun most likely stands for.

    An entity's probability is summed over all the ways to it. A candidate that is itself a pronoun passes its share on
    to its own beliefs, and so a chain of pronouns is followed back to its noun.
    """
    totals: dict[Entity, float] = {}
    likeliest: dict[Entity, tuple[float, tuple[int, int]]] = {}
    for pair, probability in zip(pairs, probabilities, strict=True):
        if probability > _UNLIKELY:
            for entity, inherited, characters in pair.phrase.beliefs:
                share = probability * inherited
                totals[entity] = totals.get(entity, 0.0) + share
                if entity not in likeliest or share > likeliest[entity][0]:
                    likeliest[entity] = (share, characters)
    beliefs = [Belief(entity, total, likeliest[entity][1]) for entity, total in totals.items()]
    return sorted(beliefs, key=attrgetter("probability"), reverse=True)[:_MOST_BELIEFS]


def _headed_by(head: int, sentence: Sequence[Seen]) -> Seen | None:
    """Return the largest mention with this head: a list, rather than its last member."""
    return next((seen for seen in reversed(sentence) if seen.mention.head == head), None)


def _name_described_by(mention: Mention, sentence: Sequence[Seen]) -> Seen | None:
    """Return the name to which a noun is in apposition: "Norvik" for "a lender" in "Norvik, a lender, said…"."""
    if mention.place.function != "apposition" or mention.kind != "noun":
        return None
    holders = (seen for seen in sentence if seen.mention.head < mention.head < seen.mention.place.end)
    return next((seen for seen in holders if seen.mention.kind == "name" and seen.mention.noun == mention.word), None)


def _members(whole: Mention, sentence: Sequence[Seen]) -> tuple[Entity, ...]:
    """Return the entities of a list's members, which come before it. It has none if any is a pronoun."""
    texts = whole.text.split(" | ")
    inside = [seen for seen in sentence if whole.start <= seen.mention.head < whole.end and seen.beliefs]
    members = tuple(seen.beliefs[0].entity for seen in inside if seen.mention.text in texts)
    return members if len(members) == len(texts) else ()


def _give_speakers(sentence: SentenceMentions, seen: Sequence[Seen]) -> None:
    """Give each quoted "I" the beliefs of its speaker."""
    for token, head in sentence.speakers:
        pronoun, speaker = _headed_by(token, seen), _headed_by(head, seen)
        if pronoun and speaker:
            pronoun.beliefs = _inherited(speaker, speakers.PRECISION)


def _inherited(source: Seen, precision: float) -> list[Belief]:
    """Return a mention's beliefs, for a pronoun that a rule of this precision ties to it."""
    return [belief._replace(probability=belief.probability * precision) for belief in source.beliefs]
