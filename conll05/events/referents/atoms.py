"""Atoms of a pronoun and one of its candidates, from which it is learned what the pronoun stands for.

In each example the pronoun is starred, and the candidate is in brackets.
"""

from collections.abc import Callable

from conll05.events.referents.candidates import History, Pair, Seen
from conll05.features.atoms import Atom, Function, Scope, Value, bucket

PRONOUN_ATOMS: dict[str, Atom] = {}
PRONOUN_GROUPS = [
    *("pronoun_form", "agreement", "gender", "words", "context", "syntax", "roles", "distance", "quotation"),
    *("prominence", "chain", "conjunctions"),
]
_QUOTATIONS = (("out out", "out in"), ("in out", "in in"))


def atom(scope: Scope, *groups: str) -> Callable[[Function], Function]:
    """Declare an atom under its function's name. One with no group is never left out."""

    def declare(function: Function) -> Function:
        PRONOUN_ATOMS[function.__name__] = Atom(function.__name__, frozenset(groups), scope, function)
        return function

    return declare


# The pronoun.


@atom("target")
def pronoun(pronoun: Seen) -> Value:
    """Which pronoun it is. "He" and "she" behave alike but for their gender, so they share a value.

    Source: Soon, Ng and Lim 2001.
    Example: "[The nurse] lost *her* keys." gives "he or she".
    """
    return "he or she" if pronoun.mention.text in ("he", "she") else pronoun.mention.text


@atom("target", "gender")
def gender_of_pronoun(pronoun: Seen) -> Value:
    """Whether it is "he" or "she".

    Source: Soon, Ng and Lim 2001.
    Example: "[The nurse] lost *her* keys." gives "she".
    """
    return pronoun.mention.text if pronoun.mention.text in ("he", "she") else None


@atom("target", "pronoun_form")
def form(pronoun: Seen) -> Value:
    """The pronoun as it is written, and its tag.

    Source: Durrett and Klein 2013.
    Example: "[The nurse] lost *her* keys." gives "her PRP$".
    """
    return f"{pronoun.mention.word} {pronoun.mention.tag}"


@atom("target", "syntax")
def own_function(pronoun: Seen) -> Value:
    """Its grammatical function.

    Source: Lappin and Leass 1994.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "subject".
    """
    return pronoun.mention.place.function


@atom("target", "context")
def own_governor(pronoun: Seen) -> Value:
    """The word that it depends on.

    Source: Durrett and Klein 2013.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "pay".
    """
    return pronoun.mention.place.governor


@atom("target", "context")
def own_previous(pronoun: Seen) -> Value:
    """The word before it.

    Source: Durrett and Klein 2013.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "then".
    """
    return pronoun.mention.place.previous


@atom("target", "context")
def own_following(pronoun: Seen) -> Value:
    """The word after it.

    Source: Durrett and Klein 2013.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "pay".
    """
    return pronoun.mention.place.following


@atom("target", "syntax")
def own_predicate(pronoun: Seen) -> Value:
    """What follows its verb, which helps to show an "it" that stands for nothing.

    Source: Lappin and Leass 1994.
    Example: "[The nurse] said that *it* is a shame." gives "NP".
    """
    return pronoun.mention.place.predicate


@atom("target", "syntax")
def own_depth(pronoun: Seen) -> Value:
    """How many clauses hold it, up to 3.

    Source: Lappin and Leass 1994.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives 1.
    """
    return min(pronoun.mention.place.depth, 3)


@atom("target", "distance")
def own_start(pronoun: Seen) -> Value:
    """How many words of its sentence come before it.

    Source: our own.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives 1.
    """
    return bucket(pronoun.mention.start)


@atom("target", "roles")
def own_role(pronoun: Seen) -> Value:
    """Whether it is an agent or a patient.

    Source: Ponzetto and Strube 2006.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "agent".
    """
    return pronoun.mention.role


# The candidate.


@atom("phrase")
def kind(candidate: Seen) -> Value:
    """Whether it is a name, a noun, a pronoun, a list, a part, some other phrase, or "none".

    Source: Durrett and Klein 2013.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "noun".
    """
    return candidate.mention.kind


@atom("phrase", "words")
def head(candidate: Seen) -> Value:
    """Its head word or, for a name, the noun that describes it.

    Source: Durrett and Klein 2013.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "nurse".
    """
    return candidate.mention.noun or candidate.mention.word


@atom("phrase", "words")
def ending(candidate: Seen) -> Value:
    """The last three letters of its head, which tell a "countess" from a "footman".

    Source: our own.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "rse".
    """
    return candidate.mention.word[-3:]


@atom("phrase", "agreement")
def tag(candidate: Seen) -> Value:
    """The tag of its head, which shows its number.

    Source: Soon, Ng and Lim 2001.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "NN".
    """
    return candidate.mention.tag


@atom("phrase", "agreement")
def noun_class(candidate: Seen) -> Value:
    """WordNet's class for it.

    Source: Soon, Ng and Lim 2001.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "person".
    """
    return candidate.mention.noun_class


@atom("phrase", "words")
def opener(candidate: Seen) -> Value:
    """Its determiner, or else the tag of its first word.

    Source: Durrett and Klein 2013.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "the".
    """
    return candidate.mention.opener


@atom("phrase", "words")
def length(candidate: Seen) -> Value:
    """How many words it has up to its head, up to 4.

    Source: Durrett and Klein 2013.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives 2.
    """
    return min(candidate.mention.end - candidate.mention.start, 4)


@atom("phrase", "syntax")
def function(candidate: Seen) -> Value:
    """Its grammatical function.

    Source: Lappin and Leass 1994.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "subject".
    """
    return candidate.mention.place.function


@atom("phrase", "syntax")
def depth(candidate: Seen) -> Value:
    """How many clauses hold it, up to 3.

    Source: Lappin and Leass 1994.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives 1.
    """
    return min(candidate.mention.place.depth, 3)


@atom("phrase", "syntax")
def nesting(candidate: Seen) -> Value:
    """How many larger noun phrases of its clause hold it, up to 2.

    Source: Lappin and Leass 1994.
    Example: "The son of [the nurse] thanked *her*." gives 1.
    """
    return min(candidate.mention.place.nesting, 2)


@atom("phrase", "context")
def governor(candidate: Seen) -> Value:
    """The word that it depends on.

    Source: Durrett and Klein 2013.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "thank".
    """
    return candidate.mention.place.governor


@atom("phrase", "context")
def previous(candidate: Seen) -> Value:
    """The word before it.

    Source: Durrett and Klein 2013.
    Example: "Tom thanked [the nurse], and *she* smiled." gives "thank".
    """
    return candidate.mention.place.previous


@atom("phrase", "context")
def following(candidate: Seen) -> Value:
    """The word after it and its modifiers.

    Source: Durrett and Klein 2013.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "thank".
    """
    return candidate.mention.place.following


@atom("phrase", "roles")
def role(candidate: Seen) -> Value:
    """Whether it is an agent or a patient.

    Source: Ponzetto and Strube 2006.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "agent".
    """
    return candidate.mention.role


# The two together.


@atom("candidate", "distance")
def sentences_apart(pair: Pair) -> Value:
    """How many sentences back the candidate is.

    Source: Durrett and Klein 2013.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives 1.
    """
    return bucket(pair.target.sentence - pair.phrase.sentence) if pair.rank else None


@atom("candidate", "distance")
def rank(pair: Pair) -> Value:
    """Its place among the candidates, from the nearest. One after the pronoun has a negative place.

    Source: Durrett and Klein 2013.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives 2.
    """
    return bucket(pair.rank) if pair.rank > 0 else pair.rank


@atom("candidate", "syntax")
def binding(pair: Pair) -> Value:
    """How the two stand in one tree.

    A phrase *commands* what its parent holds. It seldom is what a plain pronoun of its own clause stands for: in "Tom
    saw him", "him" is somebody else.

    Source: Reinhart 1976.
    Example: "[The nurse] said that *she* paid." gives "commands another clause".
    """
    if pair.phrase.sentence != pair.target.sentence:
        return "apart"
    pronoun, candidate = pair.target.mention, pair.phrase.mention
    clause = "its clause" if pronoun.place.clause == candidate.place.clause else "another clause"
    if candidate.start <= pronoun.head < candidate.place.end:
        return "holds"
    if pair.rank < 0:
        return f"commanded in {clause}" if candidate.head < pronoun.place.reach else f"follows in {clause}"
    return f"commands {clause}" if pronoun.head < candidate.place.reach else f"precedes in {clause}"


@atom("candidate", "roles")
def takes_part(pair: Pair) -> Value:
    """How the candidate takes part in the events of the two verbs above the pronoun.

    Source: Ponzetto and Strube 2006.
    Example: "Tom told [the nurse] to bring *her* keys." gives "near agent".
    """
    if pair.phrase.sentence == pair.target.sentence:
        for head, part in pair.target.mention.neighbours:
            if head == pair.phrase.mention.head:
                return part
    return None


@atom("candidate", "distance")
def words_apart(pair: Pair) -> Value:
    """How many words come between the two, if they share a sentence.

    Source: Durrett and Klein 2013.
    Example: "[The nurse] lost *her* keys." gives 1.
    """
    if pair.phrase.sentence != pair.target.sentence or pair.rank < 0:
        return None
    return bucket(max(pair.target.mention.head - pair.phrase.mention.end, 0))


@atom("candidate", "context")
def same_governor(pair: Pair) -> Value:
    """Whether the two depend on the same word, be it said once or twice.

    Source: Durrett and Klein 2013.
    Example: "Tom washed [the cup]. Ann washed *it* too." gives "yes".
    """
    return "yes" if pair.rank and pair.target.mention.place.governor == pair.phrase.mention.place.governor else None


@atom("candidate", "roles")
def same_verb(pair: Pair) -> Value:
    """Whether the two have roles of the same verb, be it said once or twice.

    Source: Ponzetto and Strube 2006.
    Example: "[The nurse] paid Tom. Then *she* paid Ann." gives "yes".
    """
    return "yes" if pair.target.mention.verb and pair.target.mention.verb == pair.phrase.mention.verb else None


@atom("candidate", "quotation")
def quotation(pair: Pair) -> Value:
    """Whether the candidate, and then the pronoun, is inside quotation marks.

    Source: Bamman, Lewke and Mansoor 2020.
    Example: '[The nurse] said, "Then *she* paid."' gives "out in".
    """
    return _QUOTATIONS[pair.phrase.is_quoted][pair.target.is_quoted]


# What the document has shown of the candidate's entity. For a pronoun, that is the one that it most likely stands for.


@atom("history", "gender")
def gender(history: History) -> Value:
    """Whether its words suggest this pronoun, and on what ground: a title, a first name or a noun.

    Source: Bergsma and Lin 2006.
    Example: "[Helen Marsh] said that *she* paid." gives "same name".
    """
    return history.gender


@atom("history", "gender")
def agreement(history: History) -> Value:
    """The same without the ground, so that a rare ground shares in what is learned of the others.

    Source: Bergsma and Lin 2006.
    Example: "[Helen Marsh] said that *he* paid." gives "opposite".
    """
    return history.gender.partition(" ")[0]


@atom("history", "gender")
def pronouns_so_far(history: History) -> Value:
    """Whether earlier pronouns that stood for it were mostly the "same" as this one or "other", and how many.

    Source: Ge, Hale and Charniak 1998.
    Example: "[Marsh] lost her keys. Then *she* paid." gives "same 1".
    """
    return history.pronouns_so_far


@atom("history", "prominence")
def prominence(history: History) -> Value:
    """How many noun phrases have mentioned it.

    Source: Ge, Hale and Charniak 1998.
    Example: "Marsh came. [Marsh] said that *she* paid." gives 2.
    """
    return history.prominence


@atom("history", "prominence")
def times_subject(history: History) -> Value:
    """How many of those were subjects or owners.

    Source: Lappin and Leass 1994.
    Example: "Tom met Marsh. [Marsh] said that *she* paid." gives 1.
    """
    return history.times_subject


@atom("history", "prominence")
def salience(history: History) -> Value:
    """How much it has been mentioned lately, in halves of a subject of this sentence.

    Source: Lappin and Leass 1994.
    Example: "[The nurse] said that *she* paid." gives 2.
    """
    return history.salience


@atom("history", "chain")
def since_noun(history: History) -> Value:
    """How many sentences back a noun phrase last mentioned it.

    Source: our own.
    Example: "Helen left. [She] ran. Then *she* paid." gives 2.
    """
    return history.since_noun


@atom("history", "chain")
def standing(history: History) -> Value:
    """Whether it is the "subject of its clause" or, for a quoted pronoun, a recent "speaker". Neither is often "him".

    Source: Reinhart 1976.
    Example: "[The nurse] thanked *her*." gives "subject of its clause".
    """
    return history.standing


@atom("history", "prominence")
def entity_rank(history: History) -> Value:
    """Its place among the entities that could have this gender, from the nearest; "again" if a nearer candidate has it.

    Source: our own.
    Example: "[The nurse] thanked Tom. Then *she* paid the bill." gives "1".
    """
    return history.entity_rank


@atom("history", "chain")
def sureness(history: History) -> Value:
    """For a candidate that is a pronoun, how likely that entity is, in quarters.

    Source: our own.
    Example: "Helen said that [she] paid *her* bill." gives 3.
    """
    return history.sureness
