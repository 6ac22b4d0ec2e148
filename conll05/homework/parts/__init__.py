"""The parts of the homework. Each module marks one, whose file in the starter must fully describe it."""

from conll05.homework.edition import Edition
from conll05.homework.marks import Part
from conll05.homework.parts import constraints, own_feature, path, pruning, recorded_scoring, scoring, voice

_BY_MARKER = {
    "path": Part("The path feature", "part1_path.py", path.mark),
    "voice": Part("Voice", "part2_voice.py", voice.mark),
    "pruning": Part("Xue and Palmer's pruning", "part3_pruning.py", pruning.mark),
    "constraints": Part("Constraints", "part4_constraints.py", constraints.mark),
    "own_feature": Part("A feature of your own", "part5_feature.py", own_feature.mark),
    "scoring": Part("Scoring a system, and reading its errors", "part6_scoring.py", scoring.mark),
    "recorded_scoring": Part("Scoring by words, and reading the misses", "part6_scoring.py", recorded_scoring.mark),
}


def parts_of(edition: Edition) -> list[Part]:
    """Return an edition's parts, in order."""
    return [_BY_MARKER[marker] for marker in edition.markers]
