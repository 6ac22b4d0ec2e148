"""Atoms of where a noun phrase ends: does the preposition at its edge belong to its noun, or to the verb?

That turns on four words: the verb, the noun, the preposition and its object, as in "bought a house with a garden".
In the examples, the verb is *starred* and the phrase [bracketed].
"""

from conll05.core.tree import Tree
from conll05.features.atoms import Value, atom
from conll05.features.atoms.phrase import TEMPORAL
from conll05.features.context import Parse, Phrase
from conll05.features.heads import content_head
from conll05.features.lexicon import class_of


def _pp_at(parse: Parse, position: int) -> Tree | None:
    """Return the prepositional phrase that opens at a token, if one does and a noun comes just before it."""
    if position >= len(parse.tags) or parse.tags[position] not in ("IN", "TO"):
        return None
    node = parse.leaves[position].parent
    return node if node and node.label == "PP" and parse.tags[position - 1][:2] == "NN" else None


def _last_pp(phrase: Phrase) -> Tree | None:
    """Return the prepositional phrase that ends a phrase, whether the parser or a repair put it there."""
    return _pp_at(phrase.parse, phrase.node.end) if phrase.repair == "+PP" else phrase.last_pp


def _with_object(parse: Parse, pp: Tree | None) -> Value:
    """Return a preposition with the class of its object, as in "with artifact"."""
    if pp is None or parse.wordless:
        return None
    noun = content_head(pp)
    word = parse.words[noun]
    kind = "time" if word in TEMPORAL else class_of(parse.lexicon, word, parse.tags[noun]) or parse.tags[noun]
    return f"{parse.words[pp.head]} {kind}"


def _with_noun(parse: Parse, pp: Tree | None) -> Value:
    """Return a preposition after the word before it, as in "tax on"."""
    return None if pp is None or parse.wordless else f"{parse.words[pp.start - 1]} {parse.words[pp.head]}"


@atom("phrase", "boundaries", "word_classes", "words")
def pp_inside(phrase: Phrase) -> Value:
    """The preposition of a prepositional phrase that ends this one, with its object's class.

    Source: our own, after Ratnaparkhi, Reynar and Roukos 1994.
    Example: "They *put* [a tax on cars]" gives "on artifact".
    """
    return _with_object(phrase.parse, _last_pp(phrase))


@atom("phrase", "boundaries", "word_classes", "words")
def pp_after(phrase: Phrase) -> Value:
    """The preposition that follows the phrase's last noun, with its object's class.

    Source: our own, after Ratnaparkhi, Reynar and Roukos 1994.
    Example: "They *imposed* [a ban] on cars" gives "on artifact".
    """
    return _with_object(phrase.parse, _pp_at(phrase.parse, phrase.end))


@atom("phrase", "boundaries", "words")
def noun_with_pp(phrase: Phrase) -> Value:
    """The noun and the preposition that this phrase keeps together, at its end.

    Source: our own, after Hindle and Rooth 1993.
    Example: "They *put* [a tax on cars]" gives "tax on".
    """
    return _with_noun(phrase.parse, _last_pp(phrase))


@atom("phrase", "boundaries", "words")
def noun_from_pp(phrase: Phrase) -> Value:
    """The noun and the preposition that this phrase parts, by ending after the one or by opening with the other.

    Source: our own, after Hindle and Rooth 1993.
    Example: "They *imposed* [a ban] on cars" gives "ban on".
    """
    return _with_noun(phrase.parse, _pp_at(phrase.parse, phrase.start if phrase.label == "PP" else phrase.end))


@atom("phrase", "boundaries", "word_classes", "words")
def cut_nouns(phrase: Phrase) -> Value:
    """For either half of a noun phrase that may be two objects, the tag and class of the noun before the cut.

    A person or a plural seldom modifies another noun, but often receives something.

    Source: our own, after Lauer 1995.
    Example: "She *feeds* [cats] fish" gives "NNS animal".
    """
    parse, node = phrase.parse, phrase.node
    if phrase.label != "NP" or phrase.repair not in ("−first", "−second"):
        return None
    noun = (phrase.start if phrase.start > node.start else phrase.end) - 1
    return f"{parse.tags[noun]} {class_of(parse.lexicon, parse.words[noun], parse.tags[noun])}"
