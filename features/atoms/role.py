"""Atoms of an argument that has its role, from which proto-role properties (Reisinger et al. 2015) are predicted.

The property model reads the labeler's own atoms too. These add what the labeler decided.
"""

from collections.abc import Callable

from conll05.core.roles import AGENT, CORE, MODAL, NEGATION, PATIENT
from conll05.features.atoms import Atom, Value
from conll05.features.atoms.nouns import class_of_referent
from conll05.features.atoms.phrase import noun_class
from conll05.features.fillers import Filler, first_labelled

_ANIMATE = frozenset({"person", "animal", "name person", "they"})  # values of `noun_class`


Extractor = Callable[[Filler], Value]
ROLE_ATOMS: dict[str, Atom] = {}  # apart from ATOMS, since the labeler cannot read a role that it has yet to choose


def role_atom(*groups: str) -> Callable[[Extractor], Extractor]:
    """Declare an atom of a filler. Leaving out any of its groups removes it."""

    def declare(function: Extractor) -> Extractor:
        ROLE_ATOMS[function.__name__] = Atom(function.__name__, frozenset(groups), "candidate", function)
        return function

    return declare


@role_atom("role")
def role(filler: Filler) -> Value:
    """The role that the labeler gave to the argument. The paper also predicts properties from PropBank's roles.

    Source: our own, after Teichert et al. 2017.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "A0".
    """
    return filler.role


@role_atom("role", "predicate")
def roleset(filler: Filler) -> Value:
    """The sense that the labeler gave to the verb. A core role has a meaning only within its roleset.

    Source: our own, after Palmer, Gildea and Kingsbury 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "pay.01".
    """
    return filler.roleset


@role_atom("role", "verb_class")
def thematic_role(filler: Filler) -> Value:
    """VerbNet's name for the role, as the frame file gives it.

    Source: our own, after Kipper, Dang and Palmer 2000.
    Example: "The house was *sold* [to a teacher]" gives "recipient".
    """
    return filler.sense["themes"].get(filler.role) or None


@role_atom("role", "verb_class")
def role_meaning(filler: Filler) -> Value:
    """The last five letters of the first word of the role's description in the frame file, which many verbs share.

    Source: our own, after Palmer, Gildea and Kingsbury 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "money".
    """
    description = filler.sense["roles"].get(filler.role, "")
    first_word = description.partition(" ")[0].strip(",")
    return first_word[-5:] or None


@role_atom("role", "verb_class")
def role_outcome(filler: Filler) -> Value:
    """The last word of the role's description in the frame file, as in the "moved" of "thing moved".

    Source: our own, after Palmer, Gildea and Kingsbury 2005.
    Example: "The house was *sold* [to a teacher]" gives "buyer".
    """
    return filler.sense["roles"].get(filler.role, "").lower().rpartition(" ")[2] or None


@role_atom("role")
def core_roles(filler: Filler) -> Value:
    """All the core roles that the verb was given. The paper re-ranks frames by their sequence of core roles.

    Source: our own, after Toutanova, Haghighi and Manning 2008.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "A0 A1".
    """
    return " ".join(sorted([piece.label for piece in filler.frame if piece.label in CORE]))


@role_atom("role", "words")
def modality(filler: Filler) -> Value:
    """The frame's modal and negation, if any: what will or did not happen has changed nothing.

    The paper has a feature for each of the two.

    Source: our own, after Punyakanok, Roth and Yih 2008.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "will".
    """
    found = []
    for piece in filler.frame:
        if piece.label == MODAL:
            found.append(filler.target.parse.words[piece.start] or "modal")
        elif piece.label == NEGATION:
            found.append("not")
    return " ".join(found)


@role_atom("role", "word_classes", "words")
def partner(filler: Filler) -> Value:
    """The noun class, or failing that the tag, of the A1 for an A0, and of the A0 for any other role.

    In the paper's theory, a verb's arguments are agent and patient by comparison with each other.

    Source: our own, after Dowty 1991.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "person".
    """
    other = first_labelled(filler.frame, PATIENT if filler.role == AGENT else AGENT)
    if other is None:
        return "none"
    parse = filler.target.parse
    return parse.lexicon.noun_class(parse.words[other.head] or "") or parse.tags[other.head]


@role_atom("role", "verb_class")
def role_function(filler: Filler) -> Value:
    """The function tag that frames 3.1 give to the role, as in "gol" for a goal.

    Source: our own, after Bonial, Stowe and Palmer 2013.
    Example: "The house was *sold* [to a teacher]" gives "gol".
    """
    return filler.target.parse.lexicon.function_tag(filler.target.lemma, filler.role)


@role_atom("verb_class")
def verb_family(filler: Filler) -> Value:
    """The broad family of the verb's class. VerbNet's numbers are the book's: 13 is change of possession.

    Source: our own, after Levin 1993.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "13".
    """
    verb_class = filler.target.parse.lexicon.verb_classes.get(filler.target.lemma, "")
    return verb_class.partition(".")[0] or None


@role_atom("word_classes", "words")
def animacy(filler: Filler) -> Value:
    """Whether the argument is animate, inanimate, a group or a name, by the noun class of what it refers to.

    Sentience and volition, two of the paper's properties of agents, need something animate.

    Source: our own, after Dowty 1991.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "animate".
    """
    listed = filler.meanings.nouns  # a model with no such table learned from the head's own class
    found = class_of_referent(filler.phrase, listed) if listed else noun_class(filler.phrase)
    kind = str(found)  # so having no class is the value "None", which fires like any other
    if kind in _ANIMATE:
        return "animate"
    if kind.startswith("name"):
        return "name"
    return kind if kind in ("group", "None") else "inanimate"


@role_atom("role", "word_classes", "words")
def intent(filler: Filler) -> Value:
    """For whoever acts, what the clause says of their will: "intended", "unintended" or "unaware".

    Whoever acts is the A0 or, where there is none, the subject of an active verb: "He accidentally fell".

    Source: our own, after Dowty 1991.
    Example: "[She] *broke* it by accident" gives "unintended".
    """
    if not filler.event.intent:
        return None
    is_lone_subject = filler.before and not filler.target.passive and not first_labelled(filler.frame, AGENT)
    return filler.event.intent if filler.role == AGENT or is_lone_subject else None


@role_atom("words")
def factuality(filler: Filler) -> Value:
    """Whether the event is "negated", only "possible", or in the "future". One that simply happened has no value.

    It reads the negation and the modals, and the chain of clauses above: "failed to", "hopes to", "if".

    Source: our own, after Saurí and Pustejovsky 2009.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "future".
    """
    return filler.event.factuality


@role_atom("words")
def whole_modal(filler: Filler) -> Value:
    """The verb's modal, with "going to", "have to" and "ought to" among them.

    Source: our own, after Saurí and Pustejovsky 2009.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "will".
    """
    return filler.event.modal


@role_atom("verb_class")
def verb_effect(filler: Filler) -> Value:
    """What the verb's VerbNet class says comes of it: motion, transfer, change, creation, destruction and so on.

    Source: our own, after Kipper, Dang and Palmer 2000.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "caused transfer".
    """
    return filler.event.verb.effect


@role_atom("verb_class")
def verb_field(filler: Filler) -> Value:
    """WordNet's class for the verb's commonest sense: change, motion, cognition and so on.

    Source: our own, after Ciaramita and Johnson 2003.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "possession".
    """
    return filler.event.verb.field


@role_atom("verb_class")
def verb_root(filler: Filler) -> Value:
    """The most general of the verb's hypernyms in WordNet.

    Source: our own, after Miller 1995.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "transfer (possession)".
    """
    return filler.event.verb.root


@role_atom("verb_class")
def verb_branch(filler: Filler) -> Value:
    """The hypernym just under `verb_root`.

    Source: our own, after Miller 1995.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "give (possession)".
    """
    return filler.event.verb.branch
