"""The parts of the homework. Each file has the cases of one, which its file in starter/ must fully describe."""

from conll05.homework.marks import Part
from conll05.homework.parts import constraints, own_feature, path, pruning, scoring, voice

PARTS = (
    Part("The path feature", "part1_path.py", path.mark),
    Part("Voice", "part2_voice.py", voice.mark),
    Part("Xue and Palmer's pruning", "part3_pruning.py", pruning.mark),
    Part("Constraints", "part4_constraints.py", constraints.mark),
    Part("A feature of your own", "part5_feature.py", own_feature.mark),
    Part("Scoring a system, and reading its errors", "part6_scoring.py", scoring.mark),
)
