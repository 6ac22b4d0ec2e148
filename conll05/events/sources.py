"""An event's source: who says or thinks so, as a name to count by."""

from collections.abc import Mapping, Sequence

from conll05.events.names import joined, names_of
from conll05.events.subjects import subject_of
from conll05.features.context import Parse, Target


def source_of(speaker: int, agents: Mapping[int, str], parse: Parse, tokens: Sequence[str]) -> str:
    """Return the agent of the verb at `speaker`, or the name after "according to". `agents` are by verb's position."""
    word = parse.leaves[speaker]
    if word.word.lower() == "according" and word.parent:
        return joined(names_of(word.parent, parse, tokens))
    if speaker in agents or not word.label.startswith("VB"):
        return agents.get(speaker, "")
    verb = Target(parse, speaker, "")  # it has no frame, as when the caller names the predicates
    subject = None if verb.passive else subject_of(verb)
    return joined(names_of(subject, parse, tokens)) if subject else ""
