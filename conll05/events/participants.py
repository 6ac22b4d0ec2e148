"""Who acted, and who was acted on: a frame's agent and patient.

The *agent* is the subject of the verb in the active, and the *patient* its object, however the sentence arranges them.
The verb's linking tells which roles those are. Where the frame lacks one, the tree may still show it.
"""

from collections.abc import Sequence

from conll05.core.english import ARTICLES, COPULAS, WEEKDAYS
from conll05.core.frames import Argument, Frame
from conll05.core.roles import AGENT, NUMBERED, PATIENT
from conll05.core.tree import Tree
from conll05.events.arrangement import Arrangement, Filler, bare_role
from conll05.events.names import Name, names_in, names_of, node_at
from conll05.events.subjects import clause_around, own_subject, shared_object, subject_of
from conll05.features.constructions import FINITE_TAGS
from conll05.features.context import Target

_ALIVE = ("person", "animal", "they", "group")  # how the noun classes of such things begin
_SENTIENT = (*_ALIVE, "name")
_AIMING = ("at", "on", "against")
_FELT = ("31.3", "40.7", "40.8")  # VerbNet's classes of "suffer", "choke" and "faint"
_BEFALLS = (*_FELT, "45.", "42.4", "48.2")  # and those of "break", "grow", "fall" and "die"
_PLACES = frozenset({"destination", "initial_location", "location", "source", "trajectory", "extent"})  # VerbNet's
_PLACE_TAGS = ("dir", "loc", "ext")  # the frame files' tags for the same
_ORDINALS = frozenset({"first", "second", "third", "next", "last", "latest", "only"})
Pair = tuple[Filler | None, Filler | None]  # an agent and a patient


def agent_and_patient(target: Target, frame: Frame, tokens: Sequence[str]) -> tuple[list[Name], list[Name]]:
    """Return the agent's names and the patient's, one for each conjunct. A list is empty if there is no such one."""
    if target.lemma == "be" or target.pos == "adjective":
        return [], []
    roles = Arrangement(target, frame)
    if target.pos == "noun":
        agent, patient = _of_a_noun(roles)
    elif target.passive and not roles.acts_as_subject():
        agent, patient = _in_the_passive(roles)
    else:
        agent, patient = _in_the_active(roles)
    agents, patients = _names(agent, target, tokens), _names(patient, target, tokens)
    return agents, [name for name in patients if name not in agents]


def _in_the_active(roles: Arrangement) -> Pair:
    """Return the subject and the object. A lone subject that only undergoes the event is the patient."""
    objects = roles.objects()
    if not objects and roles.linking.is_transitive and (shared := shared_object(roles.target.spine[0])):
        objects = [roles.at(shared) or shared]
    agent = _active_subject(roles, objects)
    patient = objects[0] if objects else roles.first([*roles.linking.objects, PATIENT], but=[agent])
    if patient is not None:
        return agent, _raised_object(roles, patient) or patient
    if agent is not None and roles.target.lemma not in COPULAS and _befalls(roles, agent):
        return None, agent
    if patient := _after_its_preposition(roles, agent) or _aimed_at(roles):
        return agent, patient
    if agent is None or _has_a_complement(roles.target) or _acts_alone(roles, agent):
        return agent, None
    return None, agent


def _has_a_complement(target: Target) -> bool:
    """Tell whether an adjective or a clause completes a verb, whose subject is then not alone: "proved *false*"."""
    following = target.spine[1].children[target.spine[0].rank + 1 :]
    return target.spine[1].label == "VP" and bool(following) and following[0].label in ("ADJP", "S")


def _raised_object(roles: Arrangement, patient: Filler) -> Tree | None:
    """Return the "them" of "allowed them to stay" or "saw them leave". PropBank makes the whole clause one argument.

    In 5,000 WSJ sentences this finds 147 patients.
    """
    verb = roles.target.spine[0]
    assert verb.parent is not None
    clause = next(iter(verb.parent.children[verb.rank + 1 :]), None)
    if isinstance(patient, Tree) or clause is None or clause.label != "S" or patient.spans[0][0] != clause.start:
        return None
    subject, last = clause.children[0], clause.children[-1]
    is_finite = last.label == "VP" and roles.target.parse.tags[last.head] in FINITE_TAGS
    return subject if subject.label == "NP" and not is_finite else None


def _active_subject(roles: Arrangement, objects: list[Filler]) -> Filler | None:
    """Return the A0, or else whatever the grammar makes the subject, if its role can be one."""
    if agent := roles.first([AGENT]):
        return agent
    target, linking = roles.target, roles.linking
    possible = (*linking.subjects, *linking.lone_subjects)
    if target.spine[1].label != "VP":  # "the rising tide"
        return roles.first(possible)
    subject = subject_of(target)
    argument = roles.at(subject) if subject else None
    if argument and bare_role(argument) in NUMBERED:
        has_another = any(other is not argument for other in roles.numbered.values())
        is_its_own = subject is own_subject(clause_around(target.spine[0]))
        can_be = objects or bare_role(argument) in possible or (is_its_own and has_another)
        return argument if can_be else None  # not in "He is easy to please"
    earlier = [argument for argument in roles.numbered.values() if argument.spans[0][0] < target.index]
    labelled = next((argument for argument in earlier if bare_role(argument) in possible), None)
    return labelled or (subject if argument is None else None)


def _after_its_preposition(roles: Arrangement, agent: Filler | None) -> Argument | None:
    """Return the target of "relied on luck" or "talked to Kim". Where someone goes or stays is no target."""
    target = roles.target
    for role, argument in roles.numbered.items():
        preposition = roles.preposition(argument)
        if argument is agent or preposition in ("", "as") or roles.is_a_figure(argument):  # "fell to 18"
            continue
        if role == PATIENT:
            return argument
        tag = target.parse.lexicon.function_tag(target.lemma, role)
        is_a_place = roles.sense["themes"].get(role) in _PLACES or tag in _PLACE_TAGS
        if preposition in roles.linking.prepositions and not is_a_place:
            return argument
    return None


def _aimed_at(roles: Arrangement) -> Tree | None:
    """Return the people in "fired on the crowd", whatever their role, if VerbNet gives the verb that preposition.

    In 7,000 of FrameNet's sentences this finds 12 patients, all of them rightly.
    """
    target, verb = roles.target, roles.target.spine[0]
    phrase = next(iter(target.spine[1].children[verb.rank + 1 :]), None)
    if AGENT not in roles.numbered or phrase is None or phrase.label != "PP":
        return None
    preposition = target.parse.words[phrase.start]
    if preposition not in _AIMING or preposition not in target.parse.lexicon.slots_of(target.lemma):
        return None
    return phrase if roles.noun_class(phrase).startswith(_ALIVE) else None


def _befalls(roles: Arrangement, subject: Filler) -> bool:
    """Tell whether the verb says that its lone subject is changed, as "die" and "break" do."""
    role, themes = roles.role_of_lone(subject), roles.sense["themes"]
    verb_class = roles.sense["verbnet"] or roles.target.parse.lexicon.verb_classes.get(roles.target.lemma, "")
    if role == AGENT:  # which otherwise causes the change
        return themes.get(role) == "experiencer" and verb_class.startswith(_FELT) and len(roles.numbered) == 1
    has_a_partner = "co-patient" in themes.values()  # as those who marry or merge do
    return verb_class.startswith(_BEFALLS) or (themes.get(role) == "patient" and not has_a_partner)


def _acts_alone(roles: Arrangement, subject: Filler) -> bool:
    """Tell whether a lone subject acts of itself: an A0 does, and so does whatever is sentient (Dowty 1991)."""
    if roles.role_of_lone(subject) == AGENT:
        return True
    if isinstance(subject, Argument):
        subject = node_at(roles.target.parse, subject.spans[0], _head(subject))
    return roles.noun_class(subject).startswith(_SENTIENT)


def _in_the_passive(roles: Arrangement) -> Pair:
    """Return whoever follows "by", and the subject; but in "She was given a book" the patient is the book."""
    agent = roles.after_by() or roles.numbered.get(AGENT) or roles.unlabelled(roles.target.spine[1].children, "by")
    subject = subject_of(roles.target) if roles.target.spine[1].label == "VP" else None
    argument = roles.at(subject) if subject else None
    places = [filler for filler in (argument, *roles.objects()) if isinstance(filler, Argument)]
    patient = roles.first(sorted(map(bare_role, places)), but=[agent])
    patient = patient or roles.first([*roles.linking.objects, *NUMBERED[1:3]], but=[agent])
    return agent, patient or (subject if argument is None else None)


def _of_a_noun(roles: Arrangement) -> Pair:
    """Return those of the noun's verb: "Norvik's purchase of the mill" is like "Norvik purchased the mill"."""
    _, phrase, *above = roles.target.spine
    heads_its_phrase = above and above[0].label == "NP" and phrase.end == roles.target.index + 1
    following = above[0].children[phrase.rank + 1 :] if heads_its_phrase else []
    agent = roles.numbered.get(AGENT) or roles.after_by() or roles.unlabelled(following, "by")
    patient: Filler | None = None
    for role in (*roles.linking.objects, PATIENT):
        argument = roles.numbered.get(role)
        if argument and argument is not agent and (role == PATIENT or roles.preposition(argument) in ("", "of")):
            patient = patient or argument
    patient = patient or roles.unlabelled(following, "of")
    if agent is None and patient is not None and AGENT not in roles.sense["roles"]:  # "the arrival of the guests"
        return (patient, None) if _acts_alone(roles, patient) and not _befalls(roles, patient) else (None, patient)
    return agent or _name_before(roles), patient


def _name_before(roles: Arrangement) -> Argument | None:
    """Return the proper name in "the Nortek bid", unless it has a role of its own, or is a place or a time.

    In 6,000 WSJ sentences this finds 19 agents that the labeler missed, about 12 of them rightly.
    """
    parse, end = roles.target.parse, roles.target.index
    start = end
    while start > roles.target.spine[1].start and parse.tags[start - 1].startswith("NNP"):
        start -= 1
    if start == end or parse.tags[end].startswith("NNP") or AGENT not in roles.sense["roles"]:
        return None
    if parse.words[roles.target.spine[1].start] not in ARTICLES:  # "Bible sales" are a kind of sale
        return None
    argument, word = roles.at(parse.leaves[end - 1]), parse.leaves[end - 1].word
    if argument and (bare_role(argument) in NUMBERED or argument.role in ("AM-LOC", "AM-TMP")):
        return None
    is_a_setting = word.lower() in WEEKDAYS or parse.lexicon.noun_class(word) in ("time", "location")
    return None if is_a_setting else Argument(AGENT, ((start, end),), head=end - 1)


def _head(argument: Argument) -> int:
    start, end = argument.spans[0]
    return argument.head if argument.head is not None and start <= argument.head < end else start


def _names(filler: Filler | None, target: Target, tokens: Sequence[str]) -> list[Name]:
    if filler is None:
        return []
    if isinstance(filler, Tree):
        return names_of(filler, target.parse, tokens)
    if target.parse.tags[filler.spans[-1][0]] in FINITE_TAGS:  # a clause in two parts: "None, he said, were hurt"
        return []
    if subject := _the_first_to(filler, target):
        return names_of(subject, target.parse, tokens)
    return names_in(filler.spans[0], _head(filler), target.parse, tokens)


def _the_first_to(argument: Argument, target: Target) -> Tree | None:
    """Return the "she" of "She was the first to climb it", or of "She became the first woman to climb it".

    In 5,000 WSJ sentences this changes 4 names.
    """
    parse, (start, end) = target.parse, argument.spans[0]
    is_an_infinitive = target.auxiliary is not None and target.auxiliary.label == "TO"
    if not is_an_infinitive or end > target.index or _ORDINALS.isdisjoint(parse.words[start:end]):
        return None
    for above in target.spine[2:]:
        if above.label == "VP" and above.head < start:
            is_a_copula = parse.words[above.head] in ("be", "become") and above.head >= start - 2
            subject = own_subject(clause_around(above)) if is_a_copula else None
            return subject if subject and parse.tags[subject.head] != "EX" else None
    return None
