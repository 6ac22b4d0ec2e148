"""Atoms of an argument that have several values at once, as a bag of words does.

People who rate an argument read all of it, and not only its head: "a Cleveland bank" tells where something happened.
And where the words are not public, the sentence's tags, names and verbs are all that hints at what it is about.
"""

import re
from collections.abc import Callable, Iterator
from functools import wraps

from conll05.core.roles import is_core
from conll05.features.atoms import Atom
from conll05.features.atoms.role import ROLE_ATOMS
from conll05.features.fillers import Filler
from conll05.features.lexicon import class_of
from conll05.features.user_values import Observation, observe

Bag = Callable[[Filler], Iterator[str | None]]
Observer = Callable[[Filler], Observation | None]
BAG_ATOMS: dict[str, Atom] = {}

_NO_NAME = "O"
_DESCRIBING = 3  # words at the start of another role's description


def bag_atom(*groups: str) -> Callable[[Bag], Observer]:
    """Declare an atom that yields its values. Each fires once, however often it is yielded, and None never does."""

    def declare(function: Bag) -> Observer:
        @wraps(function)
        def observer(filler: Filler) -> Observation | None:
            return observe(function(filler))

        BAG_ATOMS[function.__name__] = Atom(function.__name__, frozenset(groups), "candidate", observer, is_bag=True)
        return observer

    return declare


def _inside(filler: Filler) -> range:
    return range(filler.phrase.start, filler.phrase.end)


def _words_of(description: str) -> list[str]:
    return re.findall("[a-z]+", description.lower())


@bag_atom("words")
def words_inside(filler: Filler) -> Iterator[str | None]:
    """Each word of the argument.

    Source: our own, after Reisinger et al. 2015.
    Example: "The owner of Rex will *pay* [the fine] in March" gives ["fine", "the"].
    """
    yield from filler.words


@bag_atom("first_last")
def tags_inside(filler: Filler) -> Iterator[str]:
    """The part of speech of each word of the argument.

    Source: our own, after Reisinger et al. 2015.
    Example: "The owner of Rex will *pay* [the fine] in March" gives ["DT", "NN"].
    """
    yield from (filler.target.parse.tags[token] for token in _inside(filler))


@bag_atom("word_classes", "words")
def clusters_inside(filler: Filler) -> Iterator[str | None]:
    """The cluster of each word of the argument.

    Source: our own, after Koo, Carreras and Collins 2008.
    Example: "The owner of Rex will *pay* [the fine] in March" gives ["13.4", "54.9"].
    """
    yield from (filler.target.parse.lexicon.cluster(word) for word in filler.words if word)


@bag_atom("word_classes", "words")
def classes_inside(filler: Filler) -> Iterator[str | None]:
    """WordNet's class for each noun of the argument.

    Source: our own, after Ciaramita and Johnson 2003.
    Example: "The house was *sold* [to a teacher]" gives ["person"].
    """
    parse = filler.target.parse
    yield from (class_of(parse.lexicon, parse.words[token], parse.tags[token]) for token in _inside(filler))


@bag_atom("named_entities")
def names_inside(filler: Filler) -> Iterator[str]:
    """Each kind of name in the argument, alone and with its part of speech, where the corpus marks names.

    Source: our own, after Surdeanu et al. 2003.
    Example: "[The owner of Rex] will *pay* the fine in March" gives ["PER", "PER NNP"].
    """
    parse = filler.target.parse
    for token, kind in enumerate(parse.entities or ()):
        if kind != _NO_NAME and token in _inside(filler):
            yield from (kind, f"{kind} {parse.tags[token]}")


@bag_atom("named_entities", "word_classes", "words")
def place_inside(filler: Filler) -> Iterator[str]:
    """Whether the argument names a "place" anywhere, or else a "people", as "Japanese banks" does, or "none".

    Where the corpus marks no names, WordNet lists places, and an adjective with a capital is taken for a people's.

    Source: our own, after Reisinger et al. 2015.
    Example: "[The owner of Rex] will *pay* the fine in March" gives ["none"].
    """
    parse = filler.target.parse
    tokens = slice(filler.phrase.start, filler.phrase.end)
    if parse.entities:
        is_place = "LOC" in parse.entities[tokens]
        is_people = "MISC" in parse.entities[tokens]
    else:
        named = [leaf for leaf in parse.leaves[tokens] if leaf.word[:1].isupper()]
        is_place = any(class_of(parse.lexicon, leaf.word, leaf.label) == "name location" for leaf in named)
        is_people = any(leaf.label == "JJ" and leaf.start > 0 for leaf in named)
    if is_place:
        yield "place"
    else:
        yield "people" if is_people else "none"


@bag_atom("named_entities")
def names_outside(filler: Filler) -> Iterator[str]:
    """Each kind of name in the rest of the sentence, and its side. A pronoun after a person's name may stand for it.

    Source: our own, after Surdeanu et al. 2003.
    Example: "The owner of Rex will *pay* [the fine] in March" gives ["PER before"].
    """
    for token, kind in enumerate(filler.target.parse.entities or ()):
        if kind != _NO_NAME and token not in _inside(filler):
            yield f"{kind} {'before' if token < filler.phrase.start else 'after'}"


@bag_atom("clause", "words")
def other_verbs(filler: Filler) -> Iterator[str | None]:
    """The lemma of each other verb of the sentence.

    Source: our own, after Reisinger et al. 2015.
    Example: "[The house] was *sold* to a teacher" gives ["be"].
    """
    parse = filler.target.parse
    for token, tag in enumerate(parse.tags):
        if tag.startswith("VB") and token != filler.target.index:
            yield parse.words[token]


@bag_atom("clause")
def sentence_tags(filler: Filler) -> Iterator[str]:
    """Each part of speech in the sentence. Quotation marks go with people, and numbers with prices.

    Source: our own, after Reisinger et al. 2015.
    Example: "[She] *broke* it by accident" gives ["IN", "NN", "PRP", "VBD"].
    """
    yield from filler.target.parse.tags


@bag_atom("role")
def adjunct_roles(filler: Filler) -> Iterator[str]:
    """The label of each of the verb's arguments that is not numbered.

    Source: our own, after Toutanova, Haghighi and Manning 2008.
    Example: "[The owner of Rex] will *pay* the fine in March" gives ["AM-MOD"].
    """
    yield from (piece.label for piece in filler.frame if not is_core(piece.label))


@bag_atom("role", "verb_class")
def description(filler: Filler) -> Iterator[str]:
    """Each word of the role's description in the frame file.

    Source: our own, after Palmer, Gildea and Kingsbury 2005.
    Example: "[The house] was *sold* to a teacher" gives ["sold", "thing"].
    """
    yield from _words_of(filler.sense["roles"].get(filler.role, ""))


@bag_atom("role", "verb_class")
def other_descriptions(filler: Filler) -> Iterator[str]:
    """The first words of the descriptions of the verb's other roles. A verb with a "start point" moves something.

    Source: our own, after Palmer, Gildea and Kingsbury 2005.
    Example: "[She] *broke* it by accident" gives ["A1 broken", "A1 thing", "A2 instrument", "A3 pieces"].
    """
    for role, text in filler.sense["roles"].items():
        if role != filler.role:
            yield from (f"{role} {word}" for word in _words_of(text)[:_DESCRIBING])


@bag_atom("role", "verb_class")
def frame_elements(filler: Filler) -> Iterator[str]:
    """Each FrameNet frame that the verb may evoke, and each element of it that answers to the argument's role.

    Source: our own, after Baker, Fillmore and Lowe 1998.
    Example: "The house was *sold* [to a teacher]" gives ["A2 of Commerce_sell", "Buyer"].
    """
    for entry in (filler.event.verb.elements or "").split():
        frame, element, role = entry.split(":")
        yield f"{filler.role} of {frame}"
        if role == filler.role:
            yield element


@bag_atom("verb_class")
def entailments(filler: Filler) -> Iterator[str]:
    """What the verb entails: that something moves, is touched, changes hands, comes or ceases to be, and so on.

    Nearly half of SPR1's verbs have only one or two rated arguments, so they must learn from verbs that are alike.

    Source: our own, after Dowty 1991.
    Example: "[She] *broke* it by accident" gives ["change", "destruction"].
    """
    yield from (filler.event.verb.entailments or "").split()


PROPERTY_ATOMS = ROLE_ATOMS | BAG_ATOMS  # those that the property model has, and the labeler has not
