"""How a sentence arranges a frame's roles: which of them is an object, and which follows a preposition."""

from collections.abc import Iterable
from operator import attrgetter

from conll05.core.frames import Argument, Frame
from conll05.core.roles import AGENT, NUMBERED, PATIENT, REFERENCE
from conll05.core.tree import Tree
from conll05.events.linking import is_a_measure, linking_of, sense_of
from conll05.events.subjects import objects_of
from conll05.features.atoms.nouns import class_of_referent
from conll05.features.context import Target
from conll05.features.word_tables import everyday_noun_classes

Filler = Argument | Tree  # a participant: as the labeler found it, or else as the tree shows it


class Arrangement:
    """A frame's numbered arguments, and what is known of its verb."""

    def __init__(self, target: Target, frame: Frame) -> None:
        self.target, self.frame = target, frame
        self.sense = sense_of(target, frame.predicate.roleset)
        self.linking = linking_of(target.lemma, frame.predicate.roleset, self.sense)
        self.numbered: dict[str, Argument] = {}  # a reference such as "who" counts only if its referent is missing
        for argument in sorted(frame.arguments, key=attrgetter("role")):  # A0 sorts before R-A0
            if (role := bare_role(argument)) in NUMBERED:
                is_owned = target.parse.tags[argument.spans[0][0]] == "WP$"  # but "a town whose mayor left" did not
                if is_owned or role not in self.numbered:
                    self.numbered[role] = argument

    def first(self, roles: Iterable[str], but: Iterable[Filler | None] = ()) -> Argument | None:
        """Return the argument of the first of these roles that is filled, and not by a measure or a preposition."""
        for role in roles:
            argument = self.numbered.get(role)
            if (
                argument
                and argument not in but
                and not self.preposition(argument)
                and not is_a_measure(self.sense, role)
            ):
                return argument
        return None

    def at(self, node: Tree) -> Argument | None:
        """Return the argument, of any role, that holds a phrase's head."""
        for argument in self.frame.arguments:
            for start, end in argument.spans:
                if start <= node.head < end:
                    return self.numbered.get(bare_role(argument), argument)
        return None

    def preposition(self, argument: Argument) -> str:
        """Return the preposition that opens an argument, if one does."""
        leaf = self.target.parse.leaves[argument.spans[0][0]]
        opens_a_phrase = leaf.label in ("IN", "TO") and leaf.parent is not None and leaf.parent.label in ("PP", "WHPP")
        return leaf.word.lower() if opens_a_phrase else ""

    def after_by(self) -> Argument | None:
        """Return the argument in "by the guards", unless it is a measure, as in "cut by half"."""
        for role, argument in self.numbered.items():
            if self.preposition(argument) == "by" and not is_a_measure(self.sense, role):
                return argument
        return None

    def acts_as_subject(self) -> bool:
        """Tell whether a participle with no auxiliary follows its A0, and so is a wrongly tagged past tense."""
        agent = self.first([AGENT])
        if agent is None or self.target.auxiliary is not None:
            return False
        return agent.spans[0][0] < self.target.index and self.after_by() is None

    def objects(self) -> list[Filler]:
        """Return the verb's objects. Of two, the thing given comes first, since its role has the lower number."""
        labelled, unlabelled = [], []
        for node in objects_of(self.target.spine[0]):
            argument = self.at(node)
            if argument is None:
                unlabelled.append(node)
            elif bare_role(argument) in NUMBERED[1:] and not is_a_measure(self.sense, argument.role):
                labelled.append(argument)
        if len(labelled) == len(unlabelled) == 1 and self._is_the_thing_given(unlabelled[0], labelled[0]):
            return [*unlabelled, *labelled]
        return [*sorted(labelled, key=bare_role), *unlabelled]

    def _is_the_thing_given(self, node: Tree, other: Argument) -> bool:
        """Tell whether a phrase with no role is the second object of a verb that takes two."""
        takes_two = "second object" in self.target.parse.lexicon.slots_of(self.target.lemma)
        is_a_time = self.noun_class(node) == "time"
        is_open = other.role != PATIENT or self.frame.predicate.roleset is None  # the baseline calls the first A1
        return takes_two and is_open and node.start > other.spans[0][0] and not is_a_time

    def is_a_figure(self, argument: Argument) -> bool:
        """Tell whether an argument ends in a number or a percentage."""
        last, parse = argument.spans[0][1] - 1, self.target.parse
        return parse.tags[last] == "CD" or parse.words[last] in ("%", "percent", "pct")

    def noun_class(self, node: Tree) -> str:
        """Return the kind of thing that a phrase names, such as "person"."""
        return class_of_referent(self.target.phrase(node), everyday_noun_classes()) or ""

    def unlabelled(self, sisters: Iterable[Tree], preposition: str) -> Tree | None:
        """Return the phrase that a preposition opens, if the labeler gave it no role."""
        for sister in sisters:
            if sister.label == "PP" and self.target.parse.words[sister.start] == preposition and not self.at(sister):
                return sister
        return None

    def role_of_lone(self, subject: Filler) -> str:
        """Return a lone subject's role. The baseline, which has no rolesets, calls every subject A0."""
        if isinstance(subject, Argument) and (subject.role != AGENT or self.frame.predicate.roleset):
            return bare_role(subject)
        return self.linking.lone_subjects[0]


def bare_role(argument: Argument) -> str:
    """Return an argument's role, which for a "who" labelled R-A0 is A0."""
    return argument.role.removeprefix(REFERENCE)
