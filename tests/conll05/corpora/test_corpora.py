import json
import shutil

import pytest

from conll05._support.files import home
from conll05.core.tree import read_tree
from conll05.corpora import load_corpus, store
from conll05.corpora.propbank import annotate, read_propositions


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("train", (39_832, 10_948, 90_750, 239_858)),
        ("wsj24", (1346, 0, 3248, 8346)),
        ("wsj", (2416, 2416, 5267, 14_077)),
        ("brown", (426, 426, 804, 2177)),
        ("dev", (3914, 3914)),
        ("ewt-train", (12_543, 12_543)),
        ("ewt", (2062, 2062)),
    ],
)
def test_the_sets_have_their_published_sizes(mirror, name, counts):
    sentences = load_corpus(name)
    frames = [frame for sentence in sentences for frame in sentence.frames]
    found = (len(sentences), sum(not s.wordless for s in sentences), len(frames), sum(len(f.arguments) for f in frames))
    assert found[: len(counts)] == counts


def test_the_baseline_gives_the_official_counts(mirror, run):
    results = json.loads(run("evaluate", "wsj", "brown", "--system", "baseline", "--json").stdout)
    counts = {name: list(result["overall"].values())[:3] for name, result in results.items()}
    assert counts == {"wsj": [4105, 3923, 9972], "brown": [720, 429, 1457], "pooled": [4825, 4352, 11_429]}


@pytest.mark.parametrize(
    ("name", "syntax"), [("wsj", "charniak"), ("brown", "charniak"), ("brown", "collins"), ("brown", "builtin")]
)
def test_the_recorded_scores_are_the_bundled_models(mirror, run, name, syntax):
    from conll05.data import FOLDER

    result = json.loads(run("evaluate", name, "--syntax", syntax, "--json").stdout)[name]
    recorded = json.loads((FOLDER / "results" / f"roles-bundled-{syntax}.json").read_text())[name]
    assert result["overall"]["f1"] == pytest.approx(recorded["f1"], abs=0.05)
    # The model, data and parses are the same. A record keeps the number of the version that made it.
    assert result["signature"].partition("|version:")[0] == recorded["signature"].partition("|version:")[0]


def test_written_predictions_score_as_they_did_in_memory(mirror, run, tmp_path):
    learned = json.loads(run("evaluate", "brown", "--props", tmp_path / "learned", "--json").stdout)["brown"]
    table = run("evaluate", "brown", "--system", "baseline", "--props", tmp_path / "rules").stdout
    compared = json.loads(run("compare", "brown", tmp_path / "rules", tmp_path / "learned", "--json").stdout)
    assert compared["second_f1"] == learned["overall"]["f1"] and compared["p_value"] < 0.01
    assert "43.30" in table and "published: Punyakanok" in table and "model:baseline" in table


def test_a_syntax_that_a_set_lacks_names_the_remedy(mirror, run):
    assert "--ptb" in run("evaluate", "wsj24", "--syntax", "builtin", status=1).stderr
    assert "choose from builtin" in run("evaluate", "ewt", "--syntax", "collins", status=1).stderr.replace("gold, ", "")


def test_propbank_pointers_become_conll_pieces():
    tree = read_tree(
        "( (S (NP-SBJ-2 (NP (DT The) (NN cook)) (SBAR (WHNP-1 (WP who)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD gave) "
        "(PRT (RP up)))))) (VP (VBZ seems) (S (NP (-NONE- *-2)) (VP (TO to) (VP (VB rest)))))))",
        keep_traces=True,
    )
    lines = [
        "wsj/00/wsj_0001.mrg 0 4 gold give.08 vp--a 0:1*2:1*3:0-ARG0 4:0,5:1-rel",
        "wsj/00/wsj_0001.mrg 0 6 gold seem.01 vn-3a 0:2,7:2-ARG1 6:0-rel",
    ]
    (sentence,) = annotate([("0001_0", tree)], read_propositions(lines)["00"])
    assert [frame.pieces() for frame in sentence.frames] == [
        [(0, 2, "A0"), (2, 3, "R-A0"), (3, 5, "V")],
        [(0, 5, "A1"), (5, 6, "V"), (6, 8, "C-A1")],
    ]


@pytest.mark.parametrize("layout", ["parsed/mrg/wsj/24/wsj_2400.mrg", "COMBINED/WSJ/24/WSJ_2400.MRG"])
def test_a_licensed_treebank_fills_in_words_and_gold_trees(mirror, run, tmp_path, monkeypatch, layout):
    run("data", "fetch")
    lengths = [len(sentence.words) for sentence in load_corpus("wsj24")[:2]]
    shutil.copytree(
        store.path_of("wsj24").parent, tmp_path / "home" / store.path_of("wsj24").parent.relative_to(home())
    )
    monkeypatch.setenv("CONLL05_HOME", str(tmp_path / "home"))
    path = tmp_path / "ptb" / layout
    path.parent.mkdir(parents=True)

    def write(sizes):
        trees = (" ".join(f"(NN w{i})" for i in range(size)) for size in sizes)
        path.write_text("".join(f"( (S (NP-SBJ (-NONE- *))\n  (NP {words})) )\n" for words in trees))

    write([lengths[0], lengths[1] + 1])
    assert "tree 2 has" in run("data", "fetch", "--ptb", tmp_path / "ptb", status=1).stderr
    assert load_corpus("wsj24")[0].wordless
    write(lengths)
    run("data", "fetch", "--ptb", tmp_path / "ptb")
    first, _, third, *_ = load_corpus("wsj24")
    assert first.words[:2] == ("w0", "w1") and not first.wordless and third.wordless
    assert read_tree(first.trees["charniak"]).words() == read_tree(first.trees["gold"]).words() == list(first.words)
    assert "(optional) 24" in run("data", "status").stdout


def test_every_predicates_index_is_an_integer(mirror):
    assert {type(frame.predicate.index) for sentence in load_corpus("dev") for frame in sentence.frames} == {int}


@pytest.mark.parametrize("content", [b"", b"\x1f\x8b\x08"])
def test_a_prepared_file_that_is_empty_or_short_is_not_ready(run, offline, content):
    for name in ("test-wsj", "test-brown"):
        store.path_of(name).parent.mkdir(exist_ok=True)
        store.path_of(name).write_bytes(content)
    assert not any("test-" in line and "ready" in line for line in run("data", "status").stdout.splitlines())
    run("evaluate", "brown", status=1)
