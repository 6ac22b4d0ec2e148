"""The closed classes of English words: those, such as the pronouns, that are few enough to list.

Each class is listed here once, in lower case, and cut into tokens as the Treebank cuts them ("n't"). A rule that needs
a slightly different set derives it from these, and says why. Trained models have learned from the rules that read
these lists, so a word that is added here changes predictions.
"""

from typing import NamedTuple


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Verbs that help another verb, or mean little by themselves.

FORMS_OF_BE = _words("be am is are was were been being")
FORMS_OF_HAVE = _words("have has had having")
FORMS_OF_DO = _words("do does did done doing")
MODALS = _words("will would can could shall should may might must")  # come before a verb's plain form: "may go"
# What the Treebank's tokens leave of a modal: wo n't, ca n't, sha n't, she 'll, she 'd.
WHOLE_MODALS = {"wo": "will", "ca": "can", "sha": "shall", "'ll": "will", "ll": "will", "'d": "would", "d": "would"}
# Those that can follow a subject directly: "she has", but not "she having".
FINITE_AUXILIARIES = (FORMS_OF_BE | FORMS_OF_HAVE | FORMS_OF_DO | MODALS) - _words("be been being having done doing")
AUXILIARY_LEMMAS = _words("be have do get")  # the dictionary forms of the auxiliaries that are not modals
LIGHT_VERBS = _words("take make have give do get")  # leave the event to their object: "take a walk"
COPULAS = _words("be become get feel remain stay seem look")  # link a subject to what it is: "seem tired"
CLITICS = ("n't", "'s", "'m", "'d", "'ll", "'re", "'ve")  # are written as a part of the word before: "she'll"

# Negation.

FORMS_OF_NOT = _words("not n't")
NEGATORS = FORMS_OF_NOT | {"never"}  # adverbs that deny their clause
NEGATIVE_QUANTIFIERS = _words("no nobody none neither nothing noone no-one")  # deny it from a noun phrase


class Pronoun(NamedTuple):
    """The forms of one personal pronoun, and what it tells of whoever it stands for."""

    subject: str
    object: str
    possessive: str  # before a noun: "her book"
    reflexive: str
    person: int  # 1 is the speaker, 2 the hearer, and 3 anyone else
    number: str
    gender: str = ""


PERSONAL_PRONOUNS = (
    Pronoun("i", "me", "my", "myself", 1, "singular"),
    Pronoun("we", "us", "our", "ourselves", 1, "plural"),
    Pronoun("you", "you", "your", "yourself", 2, "singular"),
    Pronoun("you", "you", "your", "yourselves", 2, "plural"),
    Pronoun("he", "him", "his", "himself", 3, "singular", "masculine"),
    Pronoun("she", "her", "her", "herself", 3, "singular", "feminine"),
    Pronoun("it", "it", "its", "itself", 3, "singular", "neuter"),
    Pronoun("they", "them", "their", "themselves", 3, "plural"),
)
SUBJECT_PRONOUNS = frozenset(pronoun.subject for pronoun in PERSONAL_PRONOUNS)
OBJECT_PRONOUNS = frozenset(pronoun.object for pronoun in PERSONAL_PRONOUNS)
POSSESSIVE_DETERMINERS = frozenset(pronoun.possessive for pronoun in PERSONAL_PRONOUNS)
# Each form's subject form: "him", "his" and "himself" all give "he".
SUBJECT_FORM = {
    form: pronoun.subject
    for pronoun in PERSONAL_PRONOUNS
    for form in (pronoun.subject, pronoun.object, pronoun.possessive, pronoun.reflexive)
}
INDEFINITE_PERSONS = _words("someone somebody anyone anybody everyone everybody nobody")  # people, but none by name

# Words that open a noun phrase.

INDEFINITE_ARTICLES = _words("a an")
ARTICLES = INDEFINITE_ARTICLES | {"the"}
DEMONSTRATIVES = _words("this that these those")  # point at something
QUANTIFIERS = _words("each every any all no")  # say how much of a kind is meant: "every tenant"

# Words that open a clause, or join two.

RELATIVE_PRONOUNS = _words("who whom whose which that")  # stand for the noun before: "the man who left"
RELATIVE_ADVERBS = _words("where when")  # do so for a place or a time: "the day when he left"
QUESTION_WORDS = _words("who what which when where why how")
COORDINATORS = _words("and or nor but")  # join equals
CONDITIONAL_CONJUNCTIONS = _words("if unless whether provided providing lest")  # leave open whether the clause is so
TEMPORAL_CONJUNCTIONS = _words("when whenever once until till before after as while")  # say when

# The calendar.

WEEKDAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
