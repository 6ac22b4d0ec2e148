"""Who acted, and who was acted on: a frame's agent and patient, by what its roles mean for this verb.

A role's number does not tell. In "We moved" and in "The window broke", the subject is A1. So a role is judged by
VerbNet's name for it, and by whether the frame file marks it as a Proto-Agent or a Proto-Patient. Where those leave it
open, Dowty's (1991) properties decide: what is sentient, and moves or acts of itself, is an agent.
"""

from collections.abc import Sequence

from conll05.core.frames import Argument
from conll05.core.roles import AGENT, NUMBERED, PATIENT, REFERENCE
from conll05.core.tree import Tree
from conll05.events.names import names_of, node_at
from conll05.features.atoms.nouns import class_of_referent
from conll05.features.context import Target
from conll05.features.word_tables import everyday_noun_classes

_SENTIENT = ("person", "animal", "they", "group", "name")  # how the noun classes of such things begin
_CHANGE_OF_STATE = "45."  # VerbNet's classes of "break", "grow" and "fall"
_PROTO_PATIENT = "ppt"  # the frame files' tag


def _node(target: Target, argument: Argument) -> Tree:
    return node_at(target.parse.leaves, argument.spans[0], argument.head or argument.spans[0][0])


def _undergoes(target: Target, argument: Argument) -> bool:
    """Tell whether the verb says that this role is changed or affected, as "die" and "suffer" do of their subjects."""
    if argument.role == AGENT and argument.verbnet_role == "Experiencer":
        return target.parse.lexicon.function_tag(target.lemma, AGENT) == _PROTO_PATIENT
    return argument.verbnet_role == "Patient"


def _acts_alone(target: Target, argument: Argument) -> bool:
    """Tell whether an A1 with no A0 beside it acts of itself, as "we" does in "We moved to Ohio"."""
    lexicon, node = target.parse.lexicon, _node(target, argument)
    is_subject = (
        target.pos == "verb"
        and not target.passive
        and (node.start < target.index or target.spine[target.clause_level].label == "SINV")
    )
    is_its_object = (
        target.auxiliary is not None and target.auxiliary.label == "TO" and node.end == target.auxiliary.start
    )
    if not is_subject or (is_its_object and AGENT in lexicon.roles(target.entry)):  # "a man to admire"
        return False
    if _undergoes(target, argument) or lexicon.verb_classes.get(target.lemma, "").startswith(_CHANGE_OF_STATE):
        return False
    return (class_of_referent(target.phrase(node), everyday_noun_classes()) or "").startswith(_SENTIENT)


def _numbered_arguments(arguments: Sequence[Argument]) -> dict[str, Argument]:
    """Return one argument for each numbered role. A reference such as "who" counts only if its referent is missing."""
    by_role: dict[str, Argument] = {}
    for argument in sorted(arguments, key=lambda argument: argument.role):  # A0 sorts before R-A0
        if (role := argument.role.removeprefix(REFERENCE)) in NUMBERED:
            by_role.setdefault(role, argument)
    return by_role


def _participants(target: Target, arguments: Sequence[Argument]) -> tuple[Argument | None, Argument | None]:
    """Return the arguments that are the agent and the patient. They are A0 and A1, unless the verb says otherwise."""
    by_role = _numbered_arguments(arguments)
    agent, patient = by_role.get(AGENT), by_role.get(PATIENT)
    if agent and _undergoes(target, agent):
        return None, agent
    if patient and not agent and _acts_alone(target, patient):
        return patient, None
    for argument in (patient, *by_role.values()):
        if argument and argument is not agent and argument.verbnet_role == "Patient":
            return agent, argument
    return agent, patient


def _name(target: Target, argument: Argument | None, tokens: Sequence[str]) -> str:
    return " | ".join(names_of(_node(target, argument), tokens)) if argument else ""


def agent_and_patient(target: Target, arguments: Sequence[Argument], tokens: Sequence[str]) -> tuple[str, str]:
    """Return the names of the two, with " | " between conjuncts. A name is empty if there is no such participant."""
    if target.lemma == "be" or target.pos == "adjective":
        return "", ""
    agent, patient = _participants(target, arguments)
    return _name(target, agent, tokens), _name(target, patient, tokens)
