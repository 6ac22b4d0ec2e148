"""What the files of earlier releases need, done once as each is opened. No other package knows of older files.

A migration changes how a file is spelt, and never what its model says. `tests/release` has a file of each kind.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from conll05._support import archive
from conll05._support.files import StrPath
from conll05.core.frames import Frame
from conll05.features.custom import RESERVED_NAMES, YOURS
from conll05.features.word_tables import everyday_noun_classes
from conll05.formats.records import frame_from_json

Content = dict[str, Any]

# The first files do not say which atoms were a user's: any but those that were built in then.
_FIRST_ATOMS = RESERVED_NAMES
_FIRST_PROPERTY_ATOMS = _FIRST_ATOMS | {
    *("animacy", "core_roles", "modality", "partner", "role", "role_function", "role_meaning", "roleset"),
    *("thematic_role", "verb_family"),
}


def _rename_paths(holder: Content, indexes: list[Content]) -> None:
    """In format 1, `path` began at the verb, and the papers' path was `path_to_verb`."""
    own = holder.get("own_features", [])
    names = {old: new for old, new in (("path", "path_from_verb"), ("path_to_verb", "path")) if old not in own}
    names["path_from_verb"] = YOURS + "path_from_verb"  # only a user's feature can have had this name
    holder["vocabulary"] = {names.get(name, name): values for name, values in holder["vocabulary"].items()}
    holder["own_features"] = {names.get(name, name): "" for name in own}  # their digests are not known
    for index in indexes:
        index["templates"] = [[names.get(name, name) for name in template] for template in index["templates"]]


def _roles_from_1(content: Content) -> None:
    for member in content["members"]:
        if "patterns" not in content:
            member["own_features"] = sorted(member["vocabulary"].keys() - _FIRST_ATOMS)
        _rename_paths(member, [stage for stage in (member["identification"], member["classification"]) if stage])
    for senses in content["lexicon"]["rolesets"].values():
        for sense in senses.values():
            sense.update(verbnet="", framenet="")
    content.setdefault("patterns", {})
    content["finders"] = {}
    content["training"]["fingerprints"] = None  # it cannot tell which sentences it learned from


def _properties_from_1(content: Content) -> None:
    if "meanings" in content:
        content["meanings"].setdefault("nouns", everyday_noun_classes())  # it has weights for their classes
    else:
        content["meanings"] = {}
        content["own_features"] = sorted(content["vocabulary"].keys() - _FIRST_PROPERTY_ATOMS)
    _rename_paths(content, [content["index"]])
    if coverage := content.setdefault("coverage", None):
        _rename_paths(coverage, [coverage["stage"]])


def _parser_from_1(content: Content) -> None:
    content.setdefault("beam", {"width": 16, "margin": 150})
    content["meanings"] = {}


def _vectorizer_from_1(content: Content) -> None:
    _rename_paths(content, [content["index"]])


def _spell_blend(recipe: Content) -> None:
    """Say that a recipe blends, if it is silent. A file leaves `blend` out only if that was the default then."""
    for member in recipe["members"]:
        member.setdefault("blend", recipe.get("blend", True))


# For each kind of model, the step from format 1 to 2, then from 2 to 3, and so on.
_STEPS: dict[str, list[Callable[[Content], None]]] = {
    "roles": [_roles_from_1],
    "proto-roles": [_properties_from_1],
    "parser": [_parser_from_1],
    "vectorizer": [_vectorizer_from_1],
}


@contextmanager
def open_model(path: StrPath | archive.MemoryFile, kind: str | None) -> Iterator[Content]:
    """Give a model file's content as this release would have written it. With no `kind`, it may be of any."""
    with archive.opened(path, kind) as content:
        for step in _STEPS[content["kind"]][content["format"] - 1 :]:
            step(content)
        if content["kind"] == "roles":
            _spell_blend(content["recipe"])
        yield content


def study_result(content: Content) -> Content:
    """Return a stored run of a study. The first ones scored neither stage."""
    return {"identification": None, "classification": None, **content}


def frames_of_old_doc(records: list[Content], doc: Any) -> list[Frame]:
    """Return the frames of a spaCy Doc that kept them in one list, by token. They are void once the Doc is cut."""
    frames = [frame_from_json(record) for record in records]
    still_fit = all(frame.predicate.index < len(doc) for frame in frames) and all(
        argument.text == " ".join(doc[start:end].text for start, end in argument.spans)
        for frame in frames
        for argument in frame.arguments
    )
    return frames if still_fit else []
