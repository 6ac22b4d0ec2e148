import gzip
import json
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from conll05.core.frames import frame_from_pieces
from conll05.formats.props import format_props
from conll05.scoring.scorer import oracle, score, score_files
from conll05.study.combination import combine, combine_files, gains

VERBLESS = "-\n-\n\n"
GOLD = VERBLESS + "- (A0*\n- *)\nsell (V*)\n- (A1*\n- *)\n- (AM-TMP*)\n\n"


@pytest.fixture
def files(tmp_path):
    """Three systems in three formats. Each makes another mistake."""
    (tmp_path / "gold.props").write_text(GOLD)
    saved_on_windows = "\ufeff" + GOLD.replace("A0", "A2").replace("\n", "\r\n")
    (tmp_path / "one.props.gz").write_bytes(gzip.compress(saved_on_windows.encode()))
    (tmp_path / "two.bio").write_text("2 The farmer sold a goat today ||| B-ARG0 I-ARG0 B-V O B-ARG1 B-ARGM-TMP\n")
    words, tags = (
        ["The", "farmer", "sold", "a", "goat", "today"],
        ["B-ARG0", "I-ARG0", "B-V", "B-ARG1", "I-ARG1", "B-ARGM-LOC"],
    )
    records = [{"words": ["Oh", "dear"], "verbs": []}, {"words": words, "verbs": [{"verb": "sold", "tags": tags}]}]
    (tmp_path / "three.json").write_text("".join(json.dumps(record) + "\n" for record in records))
    return [tmp_path / name for name in ("one.props.gz", "two.bio", "three.json")]


@pytest.mark.parametrize("name", ["joined.props", "joined.jsonl"])
def test_files_in_any_format_outvote_each_others_mistakes(run, files, tmp_path, name):
    report = run("combine", *files, "-o", tmp_path / name, "--gold", tmp_path / "gold.props").stdout
    assert [float(line.split()[-1]) for line in report.splitlines()[-5:]] == [66.67] * 3 + [100, 100]
    assert score_files(tmp_path / "gold.props", tmp_path / name).overall.f1 == 100


def test_a_lemma_is_found_where_no_file_has_one(run, files):
    assert "sell" in run("combine", *files[1:]).stdout


def test_a_noun_stays_a_noun(tmp_path):
    frames = [frame_from_pieces(1, "invade", None, [(0, 1, "A0"), (1, 2, "V")], "noun")]
    assert combine([[frames], [frames]]) == [frames]
    path = tmp_path / "nouns.bio"
    path.write_text("1 Their invasion failed ||| B-ARG0 B-V O\n")
    (frame,) = json.loads(combine_files([path, path], style="jsonl"))["frames"]
    assert (frame["predicate"]["lemma"], frame["predicate"]["pos"]) == ("invade", "noun")


def test_a_verb_that_few_systems_found_is_left_out(run, tmp_path):
    (tmp_path / "with").write_text("run (V*)\n- (A1*)\n")
    (tmp_path / "without").write_text("-\n-\n")
    assert run("combine", *(tmp_path / name for name in ("with", "without", "without"))).stdout.split() == ["-", "-"]


@pytest.mark.parametrize(
    ("text", "message"),
    [(VERBLESS, "ends after 1 sentence"), (VERBLESS + VERBLESS, "has 2 tokens, but 6"), ("", "no sentences")],
)
def test_files_of_other_sentences_are_refused_and_nothing_is_written(run, files, tmp_path, text, message):
    (tmp_path / "other.props").write_text(text)
    result = run("combine", files[0], tmp_path / "other.props", "-o", tmp_path / "out", status=1)
    assert message in result.stderr and "other.props" in result.stderr and not (tmp_path / "out").exists()


def test_the_output_may_not_be_an_input(run, files):
    before = files[1].read_text()
    run("combine", *files, "-o", files[1], status=1)
    assert files[1].read_text() == before


ROLES = ("A0", "A1", "A2", "AM-TMP", "AM-PRP", "AM-GOL")


@st.composite
def frames(draw, verb):
    """Its arguments are single words of a sentence of eight, and obey the constraints."""
    places = draw(st.lists(st.sampled_from([place for place in range(8) if place != verb]), unique=True, max_size=5))
    pieces = [(place, place + 1, role) for place, role in zip(places, draw(st.permutations(ROLES)), strict=False)]
    if len(pieces) > 1 and pieces[0] < pieces[-1] and draw(st.booleans()):
        pieces[-1] = (*pieces[-1][:2], f"C-{pieces[0][2]}")
    return frame_from_pieces(verb, "go", None, [(verb, verb + 1, "V"), *pieces])


@st.composite
def gold_and_system(draw):
    verbs = draw(st.lists(st.sets(st.integers(0, 7), max_size=2), min_size=1, max_size=4))
    return [[[draw(frames(verb)) for verb in sorted(own)] for own in verbs] for _ in range(2)]


def saved(path, system, later_names=False):
    text = "".join(format_props(8, sentence) for sentence in system)
    path.write_text(re.sub(r"\bA(?=[0-9M])", "ARG", text) if later_names else text)
    return path


@given(gold_and_system(), st.booleans())
def test_one_systems_oracle_has_its_recall_and_its_vote_with_itself_changes_nothing(tmp_path_factory, pair, later):
    (gold, system), folder = pair, tmp_path_factory.mktemp("votes")
    expected = score(gold, system).overall
    assume(expected.correct + expected.missed)  # a gold file with no argument is refused
    assert combine([system, system]) == system and oracle(gold, [system]).recall == expected.recall
    truth, mine = saved(folder / "gold", gold, later), saved(folder / "mine", system, later)
    (folder / "joined").write_text(combine_files([mine, mine]))
    *rows, (_, _, bound, _) = gains(truth, [mine, mine], folder / "joined").rows
    assert {row[1:] for row in rows} == {(expected.precision, expected.recall, expected.f1)}
    assert bound == expected.recall and (folder / "joined").read_text().split() == mine.read_text().split()


@pytest.mark.parametrize("predicates", ["gold", "predicted"])
def test_every_command_gives_one_set_of_predictions_the_same_score(run, tiny, stored, tmp_path, predicates):
    def printed(*arguments):
        return json.loads(run(*arguments, "--json").stdout)

    props, gold, model = tmp_path / "mine.props", str(tiny.test), ("--model", stored / "roles-v1.zip")
    f1 = printed("evaluate", gold, *model, "--predicates", predicates, "--props", props)
    f1 = f1[gold]["overall"]["f1"]
    assert printed("score", gold, props, "--strict")["overall"]["f1"] == f1 < 100
    if predicates == "gold":
        assert (
            printed("score", gold, props)["overall"]["f1"] == printed("compare", gold, props, props)["first_f1"] == f1
        )
        assert printed("analyse", gold, *model)[gold]["overall"]["f1"] == f1
        assert printed("tabulate", gold, *model)["rows"][0]["f1"] == f1
        assert f"{f1:.2f}" in run("combine", props, "-o", tmp_path / "joined", "--gold", gold).stdout.splitlines()[-2]


@pytest.mark.parametrize("name", ["joined.props", "joined.jsonl"])
def test_combined_bio_files_can_be_scored(run, tmp_path, name):
    (tmp_path / "gold.props").write_text("-\n" * 6 + "\n" + GOLD + VERBLESS)
    (tmp_path / "a.bio").write_text("2 The farmer sold a goat today ||| B-A0 I-A0 B-V B-A1 I-A1 B-AM-TMP\n")
    run("combine", tmp_path / "a.bio", tmp_path / "a.bio", "-o", tmp_path / name, "--gold", tmp_path / "gold.props")
    assert score_files(tmp_path / "gold.props", tmp_path / name).overall.f1 == 100
