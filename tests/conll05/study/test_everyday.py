import json

CASES = """# kind: right
[A1|A0 The girl] [kick.01 kicked] [A1 a ball].
[A0 They] [turn.05 turned] [A1 the offer] [C-V down].
# kind: wrong
The girl [kick.01 kicked] [A1 a ball].
[A0 The girl] [kick.01 kicked] [A2 a ball].
[A0 The girl] [kick.01 kicked] a [A1 ball].
[A0 The girl] kicked a [ball.01 ball].
"""


def test_only_a_whole_frame_counts(run, tmp_path):
    (tmp_path / "cases.txt").write_text(CASES)
    report = json.loads(run("everyday", tmp_path / "cases.txt", "--json").stdout)
    assert report["kinds"] == {"right": {"right": 2, "sentences": 2}, "wrong": {"right": 0, "sentences": 4}}
    assert "found  no such verb" in run("everyday", tmp_path / "cases.txt", "--errors").stdout
    assert report["syntax"] == "builtin" and "Parses: builtin" in run("everyday", tmp_path / "cases.txt").stdout


def test_the_bundled_model_gets_everyday_english_right(run, offline):
    assert json.loads(run("everyday", "--json").stdout)["percent"] >= 92
