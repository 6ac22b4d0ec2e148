"""What a document has shown so far of each candidate's entity: its gender, and how prominent it has been."""

from collections.abc import Sequence
from functools import lru_cache

from conll05.events.referents.candidates import Entity, History, Pair, Seen
from conll05.events.referents.genders import genders
from conll05.events.referents.mentions import Mention
from conll05.features.atoms import bucket

_PRONOUN_OF = {"masculine": "he", "feminine": "she", "either": "either"}
_SALIENCE_OF = {"subject": 1.0, "owner": 0.7, "object": 0.6}  # in the order of Lappin and Leass's weights
_LEAST_SALIENCE = 0.4
_FADING = 0.7  # for each sentence
_MOST_SALIENCE = 8  # halves
_STILL_SPEAKING = 2  # sentences after "she said"
_LEAST_PRONOUNS = 0.4  # a sum of probabilities: less says nothing of an entity's gender
_LAST_RANK = 5  # later places among the entities are not told apart
_RANKS = [str(rank) for rank in range(_LAST_RANK + 1)]


def _suggested_gender(entity: Entity, mention: Mention) -> str:
    """Return the pronoun that an entity's words suggest, and on what ground: "she title" for "Mrs Lee"."""
    naming = mention.naming
    if naming and naming.gender:
        return f"{_PRONOUN_OF[naming.gender]} title"
    if entity.gender.endswith("title"):
        return entity.gender
    of_noun = genders().of_nouns.get(mention.noun or mention.word, "")
    if naming is None:
        if mention.tag == "NNS" or mention.kind == "list":
            return "they number"
        return of_noun or ("either noun" if mention.noun_class == "person" else "unknown")
    kind = entity.referent.kind if entity.referent else naming.kind
    if kind == "company":
        return "it company"
    if of_noun.endswith("definition"):  # "her brother, Kim"; "the Queen"
        return of_noun
    words = entity.name.lower().split()
    if naming.may_be_a_person and words and (gender := genders().of_first_names.get(words[0])):
        return f"{_PRONOUN_OF[gender]} {'name' if len(words) > 1 else 'word'}"  # one word may be a surname, or a place
    if kind == "person" or mention.noun_class == "person":
        return "either person"
    return "unknown name" if naming.may_be_a_person else "it name"


def note_mention(entity: Entity, seen: Seen, probability: float) -> None:
    """Count a mention that stands for an entity with some probability.

    *Salience* is a count of mentions in which subjects weigh most, and which fades with each sentence (Lappin and
    Leass 1994).
    """
    mention = seen.mention
    function = mention.place.function
    faded = entity.salience * _FADING ** (seen.sentence - entity.last)
    entity.salience = faded + probability * _SALIENCE_OF.get(function, _LEAST_SALIENCE)
    entity.last = seen.sentence
    if function == "subject" and mention.place.is_speaking and not seen.is_quoted and probability > 0.5:
        entity.last_spoke = seen.sentence
    if mention.kind == "pronoun":
        entity.pronouns[mention.text] = entity.pronouns.get(mention.text, 0.0) + probability
        return
    entity.nouns += 1
    entity.subjects += function in ("subject", "owner")
    entity.last_noun = seen.sentence
    if mention.naming or not entity.referent:
        entity.gender = _suggested_gender(entity, mention)


def add_histories(pairs: Sequence[Pair]) -> None:
    """Give each of one pronoun's pairs its history. The pairs of earlier candidates come nearest first."""
    pronoun = pairs[0].target
    form, now, clause = pronoun.mention.text, pronoun.sentence, pronoun.mention.place.clause
    met: dict[Entity, History] = {}
    rank = 1
    for pair in pairs:
        candidate = pair.phrase
        if not candidate.beliefs:
            continue
        entity, probability, _ = candidate.beliefs[0]
        sureness = int(4 * probability)
        if nearer := met.get(entity):
            pair.history = History(*nearer[:-2], "again", sureness)
            continue
        gender = _agreement(entity.gender, form)
        so_far = _pronouns_so_far(entity, form) if entity.pronouns else "no"
        salience = min(int(2 * entity.salience * _FADING ** (now - entity.last)), _MOST_SALIENCE)
        place = candidate.mention.place
        if candidate.sentence == now and place.clause == clause and place.function == "subject":
            standing = "subject of its clause"
        elif pronoun.is_quoted and now - entity.last_spoke <= _STILL_SPEAKING:
            standing = "speaker"
        else:
            standing = "other"
        counts = bucket(entity.nouns), bucket(entity.subjects), salience, bucket(now - entity.last_noun)
        pair.history = met[entity] = History(gender, so_far, *counts, standing, _RANKS[rank], sureness)
        agrees = so_far.startswith("same") or (so_far == "no" and gender.startswith(("same", "either")))
        if agrees and rank < _LAST_RANK:
            rank += 1


@lru_cache(maxsize=1000)
def _agreement(suggested: str, pronoun: str) -> str:
    """Return "same title" for a suggestion of "she title" and the pronoun "she", and "opposite title" for "he"."""
    usual, _, ground = suggested.partition(" ")
    if usual == pronoun:
        return f"same {ground}"
    return f"opposite {ground}" if {usual, pronoun} == {"he", "she"} else suggested


def _pronouns_so_far(entity: Entity, pronoun: str) -> str:
    """Return "same 2" for "she", if about two of "she", "her" and "herself" have stood for the entity."""
    same = entity.pronouns.get(pronoun, 0.0)
    other = sum(entity.pronouns.values()) - same
    if max(same, other) < _LEAST_PRONOUNS:
        return "no"
    return f"same {_rounded(same)}" if same >= other else f"other {_rounded(other)}"


def _rounded(count: float) -> int:
    return 0 if count < 0.75 else 1 if count < 1.5 else 2 if count < 4 else 4
