"""How the property model is fitted to each corpus. Everything here was chosen by cross-validation."""

from collections.abc import Callable
from typing import NamedTuple

from conll05.features.templates import Template
from conll05.models.protoroles.classic.ratings import READINGS

_OF_THE_VERB = """
lemma roleset verb_class verb_cluster verb_effect verb_field verb_root verb_branch
thematic_role role_function role_meaning role_outcome description other_descriptions frame_elements entailments
"""
_OF_THE_ARGUMENT = """
phrase_type marker rule tag_sequence chunk_sequence head_word content_word content_tag content_ending
first_word first_tag last_word last_tag noun_class cluster broad_cluster animacy entity
entities_inside names_inside place_inside words_inside tags_inside clusters_inside classes_inside
"""
OF_THE_VERB, OF_THE_ARGUMENT = frozenset(_OF_THE_VERB.split()), frozenset(_OF_THE_ARGUMENT.split())


def anything(template: Template) -> bool:
    return True


def what_the_verb_entails(template: Template) -> bool:
    """Tell whether a template tells what the verb does to a role, whatever fills it."""
    return not OF_THE_VERB.isdisjoint(template) and OF_THE_ARGUMENT.isdisjoint(template)


def what_the_argument_is(template: Template) -> bool:
    """Tell whether a template tells what kind of thing the argument is, whatever is done to it."""
    return not OF_THE_ARGUMENT.isdisjoint(template) and OF_THE_VERB.isdisjoint(template) and "role" not in template


class View(NamedTuple):
    """One ridge regression of the first level."""

    reads: Callable[[Template], bool]
    penalty: float  # on squared weights


class Plan(NamedTuple):
    views: tuple[View, ...]  # the first reads everything, and the other corpus is learned through it too
    readings: tuple[str, ...]  # of the corpus's own ratings
    stacking: float  # the second level's C, in scikit-learn's terms: the less, the greater the penalty


PLANS = {
    # Some properties turn on the verb ("created") and some on the argument ("exists_as_physical"). With a view of each
    # alone, the second level can weigh the two anew for every property. There is one annotator, so the readings that
    # are left out would only repeat these.
    "spr1": Plan(
        (View(anything, 160.0), View(what_the_verb_entails, 40.0), View(what_the_argument_is, 20.0)),
        readings=("mean", "label", "applies"),
        stacking=0.5,
    ),
    "spr2": Plan((View(anything, 50.0),), readings=tuple(READINGS), stacking=1.0),
}
