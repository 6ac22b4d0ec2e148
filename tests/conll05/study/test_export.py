import json

import pytest

from conll05.formats.kinds import OF_HEADS, OF_SPANS


@pytest.mark.parametrize("format", OF_SPANS)
def test_an_export_scores_100_against_its_set(run, tiny, tmp_path, format):
    run("data", "export", tiny.test, "--format", format, "-o", tmp_path / "out")
    assert json.loads(run("score", tiny.test, tmp_path / "out", "--json").stdout)["overall"]["f1"] == 100


@pytest.mark.parametrize("format", OF_HEADS)
def test_an_export_of_heads_has_every_argument(run, tiny, tmp_path, format):
    out = tmp_path / "out"
    assert "only heads" in run("data", "export", tiny.test, "--format", format, "-o", out).stderr
    by_spans = json.loads(run("score", tiny.test, tiny.test, "--json").stdout)
    assert json.loads(run("score", out, out, "--json").stdout)["A0"] == by_spans["roles"]["A0"]


def test_wordless_sentences_fit_only_props(run, mirror):
    assert "--format props" in run("data", "export", "wsj24", "--format", "bio", status=1).stderr
    assert "(A0*" in run("data", "export", "wsj24", "--format", "props").stdout
