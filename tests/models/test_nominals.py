"""Nouns, adjectives, and today's PropBank, with the bundled model."""

import json

import pytest

import conll05
from conll05._support.archive import BUNDLED


@pytest.fixture(scope="module")
def everything():
    return conll05.load(pos="all")


def frames(labeler, text):
    return {frame.predicate.roleset: frame for sentence in labeler(text) for frame in sentence.frames}


def roles(frame):
    return {argument.role: argument.text for argument in frame.arguments}


def test_a_noun_shares_its_verbs_roleset_and_verbs_alone_are_the_default(everything, labeler):
    text = "Russia's invasion of Ukraine caused a sharp rise in prices."
    found = frames(everything, text)
    assert set(found) >= {"invade.01", "cause.01", "rise.01"} and set(frames(labeler, text)) == {"cause.01"}
    invasion = found["invade.01"]
    assert roles(invasion) == {"A0": "Russia's", "A1": "of Ukraine"}
    assert (invasion.predicate.pos, invasion.predicate.lemma, invasion.agent, invasion.patient) == (
        "noun",
        "invade",
        "Russia",
        "Ukraine",
    )


def test_a_thing_is_no_event(everything):
    assert "build.01" not in frames(everything, "The building collapsed.")
    assert roles(frames(everything, "The building of the dam took years.")["build.01"])["A1"] == "of the dam"


def test_a_light_verbs_subject_and_an_adjectives_are_found(everything):
    assert roles(frames(everything, "She took a walk.")["walk.01"]) == {"A0": "She", "AM-LVB": "took"}
    (afraid,) = frames(conll05.load(pos="adjective"), "The boy was afraid of the dark.").values()
    assert afraid.predicate.pos == "adjective" and set(roles(afraid).values()) == {"The boy", "of the dark"}


def test_a_scheme_chooses_the_roles_and_a_frame_names_its_files(labeler, run):
    text = "She sold the car to pay the rent."
    old, new = (frames(it, text)["sell.01"] for it in (labeler, conll05.load(scheme="propbank")))
    assert "AM-PNC" in roles(old) and "AM-PRP" in roles(new)
    assert (old.predicate.frame_files, new.predicate.frame_files) == ("1.0", "3.4")
    assert new.predicate.framenet_frame.lower() == "commerce_sell" and "13.1" in new.predicate.verbnet_class
    assert "ARGM-PRP" in run("label", text, "--format", "conll2012").stdout
    assert "ARGM-PNC" in run("label", text, "--format", "conll2012", "--scheme", "2005").stdout
    assert "only verbs" in run("label", text, "--pos", "noun", "--scheme", "2005", status=1).stderr


def test_a_model_of_2005_keeps_its_scheme_and_refuses_nouns(run, stored):
    assert run("label", "She left.", "--model", stored / "roles-v1.zip", "--format", "conllu").stdout
    assert (
        "knows only" in run("label", "She left.", "--model", stored / "roles-v1.zip", "--pos", "all", status=1).stderr
    )


def test_a_noun_is_explained(run):
    (explanation,) = json.loads(run("explain", "The sale of the house failed.", "--pos", "noun", "--json").stdout)
    (noun,) = explanation["predicates"]
    assert noun["predicate"]["roleset"] == "sell.01" and [piece["text"] for piece in noun["after"]] == ["of the house"]


def test_a_noun_that_is_prevented_or_planned_has_not_happened(everything):
    verbs = ("prevented", "planned", "condemned")
    attacks = [frames(everything, f"The army {verb} an attack on the city.")["attack.01"] for verb in verbs]
    assert [attack.happened for attack in attacks] == [False, False, True]


def test_every_command_scores_a_model_in_its_own_scheme(run, tmp_path):
    line = "1 She left to catch the bus . ||| B-A0 B-V B-{0} I-{0} I-{0} I-{0} O\n"
    for role in ("AM-PRP", "AM-PNC"):
        (tmp_path / f"{role}.bio").write_text(line.format(role))
    later, model = tmp_path / "AM-PRP.bio", BUNDLED / "propbank.zip"
    assert json.loads(run("tabulate", later, "--model", model, "--json").stdout)["rows"][0]["f1"] == 100
    assert json.loads(run("score", tmp_path / "AM-PNC.bio", later, "--json").stdout)["overall"]["f1"] == 100


@pytest.mark.parametrize(
    ("text", "lemma"), [("The proposed merger was cancelled.", "merge"), ("They ordered the liquidation.", "liquidate")]
)
def test_an_act_that_the_corpus_never_marks_is_found(text, lemma):
    (sentence,) = conll05.load(pos="noun")(text)
    assert [frame.predicate.lemma for frame in sentence.frames] == [lemma]
