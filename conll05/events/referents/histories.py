"""What a document has shown so far of each candidate's entity: its gender, and how prominent it has been."""

from collections.abc import Sequence

from conll05.events.referents.candidates import Entity, History, Pair
from conll05.events.referents.genders import genders
from conll05.events.referents.mentions import Mention
from conll05.features.atoms import bucket

_WRONG_GENDERS = {"he": "f", "she": "m", "it": "fm", "they": "fm"}  # by their first letters
_LEAST_PRONOUNS = 0.4  # a sum of probabilities: less says nothing of an entity's gender
_LAST_RANK = 5  # later places among the entities are not told apart


def suggested_gender(entity: Entity, mention: Mention) -> str:
    """Return what a title, a legal form or a first name suggests of a named entity: "feminine title" for "Mrs Lee"."""
    naming = mention.naming
    if naming is None:
        return entity.gender
    if naming.gender:
        return f"{naming.gender} title"
    if entity.gender.endswith("title"):
        return entity.gender
    kind = entity.referent.kind if entity.referent else naming.kind
    if kind == "company":
        return kind
    words = entity.name.lower().split()
    if naming.may_be_a_person and (gender := genders().of_first_names.get(words[0])):
        return f"{gender} {'name' if len(words) > 1 else 'word'}"  # one word may be a surname, or a place
    return kind or ("unknown" if naming.may_be_a_person else "thing")


def add_histories(pairs: Sequence[Pair]) -> None:
    """Give each of one pronoun's pairs its history. The pairs of earlier candidates come nearest first."""
    pronoun = pairs[0].target.mention.text
    wrong_genders = _WRONG_GENDERS[pronoun]
    met: dict[Entity, History] = {}
    rank = 1
    for pair in pairs:
        beliefs = pair.phrase.beliefs
        if not beliefs:
            continue
        entity, probability, _ = beliefs[0]
        sureness = int(4 * probability)
        if nearer := met.get(entity):
            pair.history = History(*nearer[:4], "again", sureness)
            continue
        so_far = _pronouns_so_far(entity, pronoun) if entity.pronouns else "no"
        counts = bucket(entity.nouns), bucket(entity.subjects)
        pair.history = met[entity] = History(entity.gender, so_far, *counts, _RANKS[rank], sureness)
        could_be_meant = so_far[0] == "s" or (
            pair.phrase.mention.kind == "name" and so_far[0] != "o" and entity.gender[:1] not in wrong_genders
        )
        if could_be_meant and rank < _LAST_RANK:
            rank += 1


_RANKS = [str(rank) for rank in range(_LAST_RANK + 1)]


def _pronouns_so_far(entity: Entity, pronoun: str) -> str:
    """Return "same 2" for "she", if about two of "she", "her" and "herself" have stood for the entity."""
    same = entity.pronouns.get(pronoun, 0.0)
    other = sum(entity.pronouns.values()) - same
    if max(same, other) < _LEAST_PRONOUNS:
        return "no"
    return f"same {_rounded(same)}" if same >= other else f"other {_rounded(other)}"


def _rounded(count: float) -> int:
    return 0 if count < 0.75 else 1 if count < 1.5 else 2 if count < 4 else 4
