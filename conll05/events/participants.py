"""Who acted, and who was acted on: a frame's agent and patient.

The *agent* is the subject of the verb in the active, and the *patient* its object, however the sentence arranges them.
The verb's linking tells which roles those are. Where the frame lacks one, the tree may still show it.
"""

from collections.abc import Iterable, Sequence

from conll05.core.english import WEEKDAYS
from conll05.core.frames import Argument, Frame, Predicate
from conll05.core.roles import AGENT, NUMBERED, PATIENT, REFERENCE
from conll05.core.tree import Tree
from conll05.events.linking import linking_of, sense_of
from conll05.events.names import Name, names_in, names_of
from conll05.events.subjects import clause_around, objects_of, own_subject, subject_of
from conll05.features.atoms.nouns import class_of_referent
from conll05.features.context import Target
from conll05.features.word_tables import everyday_noun_classes

_SENTIENT = ("person", "animal", "they", "group", "name")  # how the noun classes of such things begin
# VerbNet's classes of what befalls a subject: "break", "grow" and "fall"; "choke"; "faint"; "die".
_BEFALLS = ("45.", "40.7", "40.8", "42.4", "48.2")
_PLACES = frozenset({"destination", "initial_location", "location", "source", "trajectory", "extent"})  # VerbNet's
_PLACE_TAGS = ("dir", "loc", "ext")  # the frame files' tags for the same
_ORDINALS = frozenset({"first", "second", "third", "next", "last", "latest", "only"})
Filler = Argument | Tree  # a participant: as the labeler found it, or else as the tree shows it
Pair = tuple[Filler | None, Filler | None]  # an agent and a patient


def agent_and_patient(target: Target, frame: Frame, tokens: Sequence[str]) -> tuple[list[Name], list[Name]]:
    """Return the names of the two, with one name for each conjunct. A list is empty if there is no such participant."""
    if target.lemma == "be" or target.pos == "adjective":
        return [], []
    roles = _Roles(target, frame)
    if target.pos == "noun":
        agent, patient = _of_a_noun(roles)
    elif target.passive and not roles.acts_as_subject():
        agent, patient = _in_the_passive(roles)
    else:
        agent, patient = _in_the_active(roles)
    agents, patients = _names(agent, target, tokens), _names(patient, target, tokens)
    return agents, [name for name in patients if name not in agents]


def is_a_measure(target: Target, predicate: Predicate, role: str) -> bool:
    """Tell whether a role says how much, so that it is no true object: "Prices rose *five percent*"."""
    sense = sense_of(target, predicate.roleset)
    is_extent = sense["themes"].get(role) == "extent" or sense["roles"].get(role, "").startswith("EXT")
    return role not in (AGENT, PATIENT) and is_extent


class _Roles:
    """A frame's numbered arguments, and what is known of its verb."""

    def __init__(self, target: Target, frame: Frame) -> None:
        self.target, self.frame = target, frame
        self.linking = linking_of(target, frame.predicate)
        self.sense = sense_of(target, frame.predicate.roleset)
        self.numbered: dict[str, Argument] = {}  # a reference such as "who" counts only if its referent is missing
        for argument in sorted(frame.arguments, key=lambda argument: argument.role):  # A0 sorts before R-A0
            if (role := argument.role.removeprefix(REFERENCE)) in NUMBERED:
                self.numbered.setdefault(role, argument)

    def first(self, roles: Iterable[str], but: Iterable[Filler | None] = ()) -> Argument | None:
        """Return the argument of the first of these roles that is filled, and not by a prepositional phrase."""
        for role in roles:
            argument = self.numbered.get(role)
            if argument and argument not in but and not self.preposition(argument):
                return argument
        return None

    def at(self, node: Tree) -> Argument | None:
        """Return the argument, of any role, that holds a phrase's head."""
        for argument in self.frame.arguments:
            if any(start <= node.head < end for start, end in argument.spans):
                return self.numbered.get(_role(argument), argument)
        return None

    def preposition(self, argument: Argument) -> str:
        """Return the preposition that opens an argument, if one does."""
        leaf = self.target.parse.leaves[argument.spans[0][0]]
        opens_a_phrase = leaf.label in ("IN", "TO") and leaf.parent is not None and leaf.parent.label in ("PP", "WHPP")
        return leaf.word.lower() if opens_a_phrase else ""

    def after_by(self) -> Argument | None:
        """Return the argument in "by the guards", unless it is a measure, as in "cut by half"."""
        for role, argument in self.numbered.items():
            if self.preposition(argument) == "by" and not is_a_measure(self.target, self.frame.predicate, role):
                return argument
        return None

    def acts_as_subject(self) -> bool:
        """Tell whether a participle with no auxiliary follows its A0, and so is a past tense that was tagged wrongly."""
        agent = self.first([AGENT])
        return agent is not None and self.target.auxiliary is None and agent.spans[0][0] < self.target.index

    def objects(self) -> list[Filler]:
        """Return the verb's objects. Of two, the thing given comes first, since its role has the lower number."""
        labelled, unlabelled = [], []
        for node in objects_of(self.target.spine[0]):
            argument = self.at(node)
            if argument is None:
                unlabelled.append(node)
            elif _role(argument) in NUMBERED[1:] and not is_a_measure(self.target, self.frame.predicate, argument.role):
                labelled.append(argument)
        return [*sorted(labelled, key=_role), *unlabelled]


def _role(argument: Argument) -> str:
    return argument.role.removeprefix(REFERENCE)


def _in_the_active(roles: _Roles) -> Pair:
    """Return the subject and the object. A lone subject that only undergoes the event is the patient."""
    objects = roles.objects()
    agent = _active_subject(roles, objects)
    patient = objects[0] if objects else roles.first([*roles.linking.objects, PATIENT], but=[agent])
    if patient is not None:
        return agent, patient
    if agent is not None and _befalls(roles, agent):
        return None, agent
    if patient := _after_its_preposition(roles, agent):
        return agent, patient
    return (agent, None) if agent is None or _acts_alone(roles, agent) else (None, agent)


def _active_subject(roles: _Roles, objects: list[Filler]) -> Filler | None:
    """Return the A0, or else whatever the grammar makes the subject, if its role can be one."""
    if agent := roles.first([AGENT]):
        return agent
    target, linking = roles.target, roles.linking
    possible = (*linking.subjects, *linking.lone_subjects)
    subject = subject_of(target)
    argument = roles.at(subject) if subject else None
    if argument and _role(argument) in NUMBERED:
        has_another = any(other is not argument for other in roles.numbered.values())
        is_its_own = subject is own_subject(clause_around(target.spine[0]))
        can_be = objects or _role(argument) in possible or (is_its_own and has_another)
        return argument if can_be else None  # not in "He is easy to please"
    earlier = [argument for argument in roles.numbered.values() if argument.spans[0][0] < target.index]
    is_a_modifier = target.spine[1].label != "VP"  # "the rising tide"
    candidates = list(roles.numbered.values()) if is_a_modifier else earlier
    labelled = next((argument for argument in candidates if _role(argument) in possible), None)
    return labelled or (subject if argument is None else None)


def _after_its_preposition(roles: _Roles, agent: Filler | None) -> Argument | None:
    """Return the target of "fired on the crowd" or "relied on luck". Where someone goes or stays is no target."""
    target = roles.target
    for role, argument in roles.numbered.items():
        preposition = roles.preposition(argument)
        if argument is agent or not preposition:
            continue
        if role == PATIENT:
            return argument
        tag = target.parse.lexicon.function_tag(target.lemma, role)
        is_a_place = roles.sense["themes"].get(role) in _PLACES or tag in _PLACE_TAGS
        is_aimed_at = preposition in ("at", "on", "upon", "against") and AGENT in roles.numbered
        if preposition in roles.linking.prepositions and (is_aimed_at or not is_a_place):
            return argument
    return None


def _befalls(roles: _Roles, subject: Filler) -> bool:
    """Tell whether the verb says that its lone subject is changed, as "die" and "break" do."""
    target = roles.target
    role = _role(subject) if isinstance(subject, Argument) else roles.linking.lone_subjects[0]
    verb_class = roles.sense["verbnet"] or target.parse.lexicon.verb_classes.get(target.lemma, "")
    if role == AGENT and PATIENT in roles.sense["roles"] and PATIENT not in roles.linking.objects:
        return False
    if role == AGENT:  # it causes the change if the verb takes an object, and the baseline calls every subject A0
        return verb_class.startswith(_BEFALLS) and AGENT not in roles.linking.lone_subjects[:1]
    has_a_partner = "co-patient" in roles.sense["themes"].values()  # as those who marry or merge do
    return verb_class.startswith(_BEFALLS) or (roles.sense["themes"].get(role) == "patient" and not has_a_partner)


def _acts_alone(roles: _Roles, subject: Filler) -> bool:
    """Tell whether a lone subject acts of itself: an A0 does, and so does whatever is sentient (Dowty 1991)."""
    target = roles.target
    if isinstance(subject, Tree):
        role, node = roles.linking.lone_subjects[0], subject
    else:
        role, node = _role(subject), target.parse.leaves[_head(subject)]
        while node.parent and subject.spans[0][0] <= node.parent.start and node.parent.end <= subject.spans[0][1]:
            node = node.parent
    noun_class = class_of_referent(target.phrase(node), everyday_noun_classes()) or ""
    return role == AGENT or noun_class.startswith(_SENTIENT)


def _in_the_passive(roles: _Roles) -> Pair:
    """Return whoever follows "by", and the subject; but in "She was given a book" the patient is the book."""
    agent = roles.after_by() or roles.numbered.get(AGENT)
    subject = subject_of(roles.target)
    argument = roles.at(subject) if subject else None
    places = [filler for filler in (argument, *roles.objects()) if isinstance(filler, Argument)]
    patient = roles.first(sorted(map(_role, places)), but=[agent])
    patient = patient or roles.first([*roles.linking.objects, *NUMBERED[1:3]], but=[agent])
    return agent, patient or (subject if argument is None else None)


def _of_a_noun(roles: _Roles) -> Pair:
    """Return those of the noun's verb: "Norvik's purchase of the mill" is like "Norvik purchased the mill"."""
    agent = roles.numbered.get(AGENT) or roles.after_by() or _unlabelled_after(roles, "by")
    patient: Filler | None = None
    for role in (*roles.linking.objects, PATIENT):
        argument = roles.numbered.get(role)
        if argument and argument is not agent and (role == PATIENT or roles.preposition(argument) in ("", "of")):
            patient = patient or argument
    patient = patient or _unlabelled_after(roles, "of")
    if agent is None and patient is not None and AGENT not in roles.sense["roles"]:  # "the arrival of the guests"
        return (patient, None) if _acts_alone(roles, patient) and not _befalls(roles, patient) else (None, patient)
    return agent or _name_before(roles), patient


def _unlabelled_after(roles: _Roles, preposition: str) -> Tree | None:
    """Return the phrase that a preposition opens after a noun, if the labeler gave it no role."""
    target = roles.target
    if len(target.spine) < 3 or target.spine[1].end != target.index + 1 or target.spine[2].label != "NP":
        return None
    for sister in target.spine[2].children[target.spine[1].rank + 1 :]:
        if sister.label == "PP" and target.parse.words[sister.start] == preposition and not roles.at(sister):
            return sister
    return None


def _name_before(roles: _Roles) -> Argument | None:
    """Return the proper name in "the Nortek bid", unless it has a role of its own, or is a place or a time."""
    parse, end = roles.target.parse, roles.target.index
    start = end
    while start > roles.target.spine[1].start and parse.tags[start - 1].startswith("NNP"):
        start -= 1
    if start == end or parse.tags[end].startswith("NNP") or AGENT not in roles.sense["roles"]:
        return None
    argument, word = roles.at(parse.leaves[end - 1]), parse.words[end - 1] or ""
    if argument and (_role(argument) in NUMBERED or argument.role in ("AM-LOC", "AM-TMP")):
        return None
    is_a_setting = word in WEEKDAYS or parse.lexicon.noun_class(word) in ("time", "location")
    return None if is_a_setting else Argument(AGENT, ((start, end),), head=end - 1)


def _head(argument: Argument) -> int:
    start, end = argument.spans[0]
    return argument.head if argument.head is not None and start <= argument.head < end else start


def _names(filler: Filler | None, target: Target, tokens: Sequence[str]) -> list[Name]:
    if filler is None:
        return []
    if isinstance(filler, Tree):
        return names_of(filler, target.parse, tokens)
    if subject := _the_first_to(filler, target):
        return names_of(subject, target.parse, tokens)
    return names_in(filler.spans[0], _head(filler), target.parse, tokens)


def _the_first_to(argument: Argument, target: Target) -> Tree | None:
    """Return the "she" of "She was the first to climb it", or of "She became the first woman to climb it"."""
    parse, (start, end) = target.parse, argument.spans[0]
    if end > target.index or _ORDINALS.isdisjoint(parse.words[start:end]):
        return None
    for above in target.spine[2:]:
        if above.label == "VP" and above.head < start:
            is_a_copula = parse.words[above.head] in ("be", "become") and above.head >= start - 2
            return own_subject(clause_around(above)) if is_a_copula else None
    return None
