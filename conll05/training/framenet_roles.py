"""Which PropBank role each of FrameNet's elements is, for each verb.

A labeler that never saw FrameNet labels its sentences, and an element takes the role that its spans get most. One
sentence often misleads the labeler, but a few dozen seldom do, and so the sentences that misled it teach something.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from conll05._support.batching import batches
from conll05._support.files import StrPath, write_text
from conll05._support.progress import progress
from conll05.core.roles import CORE, role_of
from conll05.corpora import store
from conll05.corpora.framenet import Key, key_of
from conll05.corpora.prepare import require
from conll05.models.role_model import BATCH, RoleModel
from conll05.parsers.syntax import parse
from conll05.recipes import load_recipe
from conll05.training.labeler import train

# These mean the same in every frame.
_ADJUNCTS = {
    **dict.fromkeys(("Time", "Duration", "Frequency", "Iteration", "Iterations", "Period_of_iterations"), "AM-TMP"),
    **dict.fromkeys(("Manner", "Speed"), "AM-MNR"),
    **dict.fromkeys(("Explanation", "Reason"), "AM-CAU"),
    "Place": "AM-LOC",
    "Purpose": "AM-PNC",
}
_MAJORITY = 0.6  # of the votes; an element with no such role is left out
_LEAST_VOTES = 1.5  # in summed probability, so that one sentence never labels itself
_HEADER = """# The PropBank role of each frame element, by verb and frame.
# `conll05 build framenet` makes this table, which is model-labelled.
# The frames and elements are those of FrameNet 1.7 (Baker, Fillmore and Lowe 1998), CC BY 3.0.
"""

Votes = Counter[str]


def _votes(teacher: RoleModel) -> dict[Key, Votes]:
    """Return, for each element, the probability of each role, summed over its spans."""
    sentences = store.read_sentences(require("framenet-elements"))
    pairs = progress(zip(sentences, parse(sentences, "builtin", best_only=True), strict=True), "Labelling FrameNet")
    votes: dict[Key, Votes] = defaultdict(Counter)
    for batch in batches(pairs, BATCH):
        for (sentence, _), (decision,) in zip(batch, teacher.decide([parsed for _, parsed in batch]), strict=True):
            (frame,), allowed = sentence.frames, decision.problem.allowed
            for element in frame.arguments:
                its_votes = votes[key_of(frame.predicate, element)]
                for option in decision.problem.options:
                    role = role_of(option.label)
                    if option.span == element.spans[0] and role != "V" and (role in allowed or role not in CORE):
                        its_votes[role] += option.probability  # type: ignore[assignment]
    return votes


def _winner(votes: Votes) -> str | None:
    for role, count in votes.most_common(1):
        if count >= _LEAST_VOTES and count >= _MAJORITY * votes.total():
            return role
    return None


def _roles(votes: Mapping[Key, Votes]) -> dict[Key, str]:
    """Give the elements their roles.

    A numbered role that wins comes before a usual adjunct: where one puts something is no mere place.
    """
    by_frame: dict[tuple[str, str], Votes] = defaultdict(Counter)
    for (_, frame, element), its_votes in votes.items():
        by_frame[frame, element].update(its_votes)
    roles = {}
    for key, its_votes in votes.items():
        _, frame, element = key
        own, of_frame = _winner(its_votes), _winner(by_frame[frame, element])
        # An adjunct, unlike a number, means the same for the frame's other verbs.
        role = own if own in CORE else _ADJUNCTS.get(element) or own or (None if of_frame in CORE else of_frame)
        if role:
            roles[key] = role
    return roles


def build_role_table(path: StrPath, teacher: RoleModel | None = None) -> None:
    """Build the table from FrameNet's elements to PropBank's roles.

    The teacher is, unless one is given, the default recipe without FrameNet and without its re-ranker.
    """
    if teacher is None:
        recipe = load_recipe()
        data = tuple(source for source in recipe.data if source.set != "framenet")
        teacher = train(replace(recipe, data=data, combination="ilp"))
    roles = _roles(_votes(teacher))
    lines = []
    for (lemma, frame), keys in groupby(sorted(roles), key=lambda key: key[:2]):
        lines.append("\t".join([lemma, frame, *(f"{key[2]}={roles[key]}" for key in keys)]) + "\n")
    write_text(path, _HEADER + "".join(lines))
