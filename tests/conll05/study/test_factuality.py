import json

from conll05.corpora.archives import ARCHIVES, read_archive
from conll05.corpora.factuality import veridicality_table
from conll05.features.veridicality import RATINGS


def test_the_model_beats_the_simplest_rule(mirror, run):
    model, _, rule = json.loads(run("factuality", "--json").stdout)["systems"]
    assert model["accuracy"] > rule["accuracy"] + 0.08 and model["r"] > 0.72
    assert "Parses: builtin" in run("factuality").stdout


def test_a_study_of_factuality(mirror, run):
    study = json.loads(run("ablate", "--task", "factuality", "--quick", "--only", "verb", "--json").stdout)
    assert study["runs"][0]["f1"] < study["full_f1"]


def test_the_bundled_table_is_what_the_command_makes(mirror):
    assert veridicality_table(read_archive(ARCHIVES["veridicality"])) == RATINGS.read_text(encoding="utf-8")


def test_an_explanation_shows_what_decided_it(run):
    (explanation,) = json.loads(run("explain", "She did not forget to pay.", "--json").stdout)
    happening = explanation["predicates"][1]["happening"]
    evidence = happening["evidence"]
    assert happening["event"]["happened"] and "“forget” is negated." in happening["reasons"]
    assert abs(sum(item["weight"] for item in evidence["contributions"]) - evidence["score"]) < 1e-6
