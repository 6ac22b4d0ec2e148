import json
import re
from copy import copy
from dataclasses import replace
from math import exp
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conll05
from conll05 import InputError, to_json
from conll05.core.roles import CORE, MEANINGS
from conll05.events.status import STATUSES
from conll05.features.selection import FeatureSet
from conll05.inference.constraints import CONSTRAINTS
from conll05.inference.problem import Option
from conll05.models.settings import Member, Recipe, Source
from conll05.parsers import get_parser
from conll05.study.explanation import explain, relaxed, strongest_features
from conll05.study.explanation.glossary import glossary, look_up
from conll05.study.explanation.happening import _SAYS
from conll05.study.explanation.text import format_explanation
from conll05.study.explanation.textbook import CATEGORIES
from conll05.study.explanation.wording import percent, quoted
from conll05.training import train

PHRASES = (
    "the cook|a farmer|she|the door|who|that|to the bank|by the council|on Monday|with a key|not|will|was|and|,|up|to|"
    "opened|gave|said|sold|painted|asked|left|running|broken|blue|quickly|because it rained|three dollars"
)
sentences = st.lists(st.sampled_from(PHRASES.split("|")), min_size=2, max_size=9).map(lambda parts: " ".join(parts))
options = st.builds(
    lambda start, length, label, probability: Option(start, start + length, label, probability, start, "NP"),
    st.integers(0, 3),
    st.integers(1, 2),
    st.sampled_from(["A0", "A1", "A5", "R-A0", "C-A1", "AM-TMP"]),
    st.floats(0.2, 0.99),
)


def with_model(labeler, model):
    other = copy(labeler)
    other.model = model
    return other


def offering(labeler, offered, **recipe):
    """A labeler whose first member offers these options for every verb."""
    member = copy(labeler.model.members[0])
    member.settings = replace(member.settings, blend=True)  # so that there is a stage for the offer to enter at
    member.options = lambda table: [list(offered) for _ in range(table.predicate_count)]
    model = replace(labeler.model, members=[member], recipe=replace(labeler.model.recipe, **recipe))
    return with_model(labeler, model if model.recipe.reranks else replace(model, reranker=None))


def only_verb(labeler, text):
    (verb,) = explain(labeler, labeler(text)[0])["predicates"]
    return verb


def labels(pieces):
    return {piece["span"]: piece["label"] for piece in pieces}


def assert_sums(evidence):
    if evidence and evidence["score"] is not None:
        assert sum(item["weight"] for item in evidence["contributions"]) == pytest.approx(evidence["score"], abs=1e-3)


def assert_words_agree(verb):
    """Whatever a sentence of the explanation claims of a phrase is true of the answer."""
    answer = {(quoted(piece["text"]), piece["label"]) for piece in verb["after"]}
    candidates = {quoted(candidate["text"]) for candidate in verb["candidates"]}
    for phrase in verb["phrases"]:
        reason = phrase["reason"]
        given = re.search(r"(?:made it|changed it from \S+ to) ([A-Z][\w-]+)", reason)
        assert (given and given[1]) == phrase["label"]
        assert all(
            (words, role) in answer for role, words in re.findall(r"only one (\S+), and (“.*?”) took it", reason)
        )
        assert all(pair in answer for pair in re.findall(r"overlap, and (“.*?”) is the ([\w-]+)", reason))
        assert all(role in dict(answer).values() for role in re.findall(r"part of the ([\w-]+)\.", reason))
        assert set(re.findall(r"is inside (“.*?”), which is the candidate", reason)) <= candidates
        assert "another frame" not in reason
        for chance, needed in re.findall(r"is ([\d.]+)% likely[^,]*, and needs over ([\d.]+)%", reason):
            assert float(chance) < float(needed)
        assert "punctuation" not in reason or not any(map(str.isalnum, phrase["text"]))
    assert "dropped no" not in verb["steps"][0]["summary"]
    if reranking := verb["reranking"]:
        for total in reranking["totals"]:
            assert total["probability"] == pytest.approx(
                sum(reranking["frames"][n]["probability"] for n in total["frames"])
            )
        if reranking["winner"] is not None:
            assert labels(reranking["frames"][reranking["winner"]]["pieces"]) == labels(verb["after"])
        assert not reranking["lead"] or reranking["lead"]["score"] >= 0


def assert_adds_up(labeler, sentence, member=0):
    """The explained result is the labelled one, the changes lead to it, and the contributions sum to the scores."""
    explanation, labelled = explain(labeler, replace(sentence, tree=None), member=member), to_json(sentence)
    assert explanation["tree"] == labelled["tree"]
    for verb, record, frame in zip(explanation["predicates"], labelled["frames"], sentence.frames, strict=True):
        assert {key: (verb | verb["happening"]["event"])[key] for key in record} == record
        assert_words_agree(verb)
        first, *later = [step for step in verb["steps"] if step["frame"] is not None]
        so_far = labels(first["frame"])
        left = set()
        for change in (change for step in verb["steps"] for change in step["changes"]):
            assert (change["span"], change["after"]) not in left, "two changes undo each other"
            left.add((change["span"], change["before"]))
        for step in later:
            for change in step["changes"]:
                assert so_far.pop(change["span"], None) == change["before"] != change["after"]
                so_far |= {change["span"]: change["after"]} if change["after"] else {}
            assert so_far == labels(step["frame"])
        assert so_far == labels(verb["after"]) == labels(phrase for phrase in verb["phrases"] if phrase["label"])
        spans = {span for argument in frame.arguments for span in argument.spans}
        assert spans == {span for span, label in so_far.items() if label != "C-V"}
        for candidate in verb["candidates"]:
            assert_sums(candidate["identification"]), assert_sums(candidate["classification"])
        if reranking := verb["reranking"]:
            for evidence in (*reranking["frames"], reranking["lead"]):
                assert_sums(evidence)
    format_explanation(explanation), json.dumps(explanation)
    return explanation


def logistic(score):
    return 1 / (1 + exp(-score))


@settings(max_examples=40)
@given(sentences, st.sets(st.sampled_from(list(CONSTRAINTS))))
def test_the_explained_result_is_the_labelled_one(labeler, text, off):
    labeler = with_model(labeler, relaxed(labeler.model, off))
    for verb in assert_adds_up(labeler, labeler(text)[0])["predicates"]:
        trails = {phrase["span"]: {at["stage"]: at for at in phrase["trail"]} for phrase in verb["phrases"]}
        for candidate in verb["candidates"]:
            identification = candidate["identification"]
            assert identification["probability"] == pytest.approx(logistic(identification["score"]), abs=1e-4)
        for span, trail in trails.items():
            if at := trail.get("reranking"):  # the labeler's own probability is the total of the frames shown
                frames = [f for f in verb["reranking"]["frames"] if labels(f["pieces"]).get(span) == at["label"]]
                assert at["probability"] == pytest.approx(sum(frame["probability"] for frame in frames))
            if at := trail.get("blend"):  # it moves the probability of being an argument, and never the role
                assert at["label"] == trail["classification"]["label"]


@settings(max_examples=25)
@given(st.lists(options, max_size=5, unique_by=lambda option: option.span), st.sampled_from(["rerank", "ilp"]))
def test_options_that_clash_add_up_too_and_each_loss_to_the_ilp_has_its_constraint(labeler, offered, combination):
    labeler = offering(labeler, offered, combination=combination)
    (verb,) = assert_adds_up(labeler, labeler("Ada sold it to Rex")[0])["predicates"]
    for change in (change for step in verb["steps"] for change in step["changes"]):
        if change["stage"] == "constraints":
            assert change["constraints"]
        elif change["stage"] not in ("listing", "reranking"):
            assert not change["constraints"]


@pytest.mark.parametrize(("combination", "stage"), [("rerank", "listing"), ("ilp", "constraints")])
def test_a_change_names_its_constraint_and_where_it_acted(labeler, combination, stage):
    clash = [Option(0, 1, "A1", 0.7, 0), Option(2, 3, "A1", 0.99, 2)]
    (change,) = only_verb(offering(labeler, clash, combination=combination), "Ada sold it.")["changes"]
    assert (change["text"], change["before"], change["after"]) == ("Ada", "A1", None)
    assert (change["stage"], change["constraints"], change["reason"]) == (stage, ["unique_core"], "unique_core")


def test_the_reranker_gets_the_credit_for_its_own_change(labeler):
    labeler = offering(labeler, [Option(0, 1, "A1", 0.55, 0, "NP"), Option(0, 1, "A0", 0.4, 0, "NP")])
    labeler.model.reranker = replace(labeler.model.reranker, weights={"core=A0 V & active": 3.0})
    verb = only_verb(labeler, "Ada sold it.")
    (change,) = verb["changes"]
    assert (change["stage"], change["before"], change["after"], change["constraints"]) == ("reranking", "A1", "A0", [])
    (reason,) = [phrase["reason"] for phrase in verb["phrases"] if phrase["label"]]
    assert re.search(r"A1 went from .* \(under the \d+% needed\) and A0 went from .* \(over the", reason)
    assert (verb["reranking"]["winner"], verb["reranking"]["rival"]) == (1, 0)
    assert verb["reranking"]["lead"]["contributions"][0] == {"feature": "core=A0 V & active", "weight": 3.0}


def test_a_constraint_is_put_in_words_before_any_percentage(labeler):
    labeler = offering(labeler, [Option(0, 1, "A1", 0.999, 0, "NP"), Option(2, 3, "A1", 0.999, 2, "NP")])
    labeler.model.reranker = replace(labeler.model.reranker, weights={"core=V A1 & active": 3.0})
    reason = next(it["reason"] for it in only_verb(labeler, "Ada sold it.")["phrases"] if it["text"] == "Ada")
    assert reason.startswith(
        "Re-ranking dropped it as A1, because a verb has only one A1, and “it” took it; so A1 went"
    )


def test_no_frame_is_called_the_winner_when_the_totals_give_another(labeler):
    torn = [Option(0, 1, "A0", 0.45, 0, "NP"), Option(2, 3, "A1", 0.45, 2, "NP")]
    labeler = offering(labeler, torn)
    labeler.model.reranker = replace(labeler.model.reranker, weights={})
    verb = only_verb(labeler, "Ada sold it.")
    assert not verb["reranking"]["frames"][0]["pieces"] and len(verb["after"]) == 2
    assert verb["reranking"]["winner"] is verb["reranking"]["lead"] is None
    assert [total["kept"] for total in verb["reranking"]["totals"]] == [True, True]


def test_a_pruned_phrase_is_told_where_it_lies(labeler):
    said, left = explain(labeler, labeler("The owner of the dog said that Rex left.")[0])["predicates"]
    assert "“the dog” is inside “The owner of the dog”, which is the candidate" in json.dumps(said, ensure_ascii=False)
    assert "another verb" in next(phrase["reason"] for phrase in left["phrases"] if phrase["text"] == "said")
    assert [step["stage"] for step in said["steps"]] == [
        "pruning",
        "identification",
        "classification",
        "reranking",
        "constraints",
        "sense",
    ]


def test_the_glossary_has_the_fields_terms_and_a_search(run, labeler):
    terms = [
        "argument",
        "candidate",
        "sister",
        "adjunct",
        "A0",
        "log-odds",
        "ILP",
        "pruning",
        *labeler.properties.names,
    ]
    entries = json.loads(run("glossary", *terms, "--json").stdout)
    assert {entry["name"] for entry in entries if entry["example"]} == set(terms)
    assert "ILP" in run("glossary", "linear programming").stdout and "sister" in run("glossary", "Sisters").stdout
    assert "unknown name" in run("glossary", "zzz", status=1).stderr


def test_the_rule_for_clear_arguments_and_a_clean_up_get_theirs(labeler):
    torn = [Option(0, 1, label, chance, 0) for label, chance in (("A0", 0.35), ("A1", 0.3), ("A2", 0.3))]
    verb = only_verb(
        offering(labeler, torn, combination="ilp", argument_threshold=0.8, cleanup=("modals",)), "Ada will sell it."
    )
    assert [(change["stage"], change["after"]) for change in verb["changes"]] == [
        ("clear", "A0"),
        ("cleanup", "AM-MOD"),
    ]


def test_a_candidate_opens_with_the_textbooks_table(labeler):
    verb = only_verb(labeler, "The owner of the dog paid the fine.")
    subject = next(candidate for candidate in verb["candidates"] if candidate["text"] == "The owner of the dog")
    assert subject["path"] == "NP↑S↓VP↓VBD" and subject["classification"]["label"] == "A0"
    values = [row["value"] for row in subject["textbook"]]
    assert values == ["NP↑S↓VP↓VBD", "NP", "owner", "active", "before", "VP→V NP", "S"]
    assert "the dog" in [node["text"] for node in verb["pruned"]]
    assert any("MD" in item["feature"] for item in strongest_features(labeler.model, "AM-MOD"))


def test_explaining_agrees_with_labelling_whatever_the_spelling(labeler):
    """Were the user's ’s put into the parse, the verb would no longer look passive."""
    (sentence,) = labeler("It’s sold.")
    (parsed,) = labeler.parse([sentence], [None])
    before = str(parsed.best_tree)
    assert labeler.label_parsed([replace(sentence, tree=None)], [parsed])[0].sentence == sentence
    assert str(parsed.best_tree) == before and "’s" in sentence.tree
    (verb,) = assert_adds_up(labeler, sentence)["predicates"]
    assert {candidate["features"]["voice"] for candidate in verb["candidates"]} == {"passive"}


def test_several_members_show_as_votes_and_one_that_is_not_linear_shows_no_weights(labeler):
    first = labeler.model.members[0]
    opaque = SimpleNamespace(probabilities=first.classification.classifier.probabilities)
    second = replace(first, settings=Member(weight=3), classification=replace(first.classification, classifier=opaque))
    recipe = replace(labeler.model.recipe, members=(first.settings, second.settings))
    labeler = with_model(labeler, replace(labeler.model, members=[first, second], recipe=recipe))
    (sentence,) = labeler("The cook opened the door.")
    explanation = assert_adds_up(labeler, sentence, member=1)
    (verb,) = explanation["predicates"]
    assert "model 2" in explanation["note"] and "reranking" not in [step["stage"] for step in verb["steps"]]
    assert [vote["share"] for vote in verb["votes"]] == [0.25, 0.75]
    for piece in verb["after"]:
        same = [(v["share"], o) for v in verb["votes"] for o in v["options"] if labels([o]) == labels([piece])]
        assert piece["probability"] == pytest.approx(sum(share * option["probability"] for share, option in same))
    evidence = [candidate["classification"] for candidate in verb["candidates"] if candidate["classification"]]
    assert evidence and all(found["score"] is None and found["note"] for found in evidence)
    with pytest.raises(InputError, match="no member 3"):
        explain(labeler, sentence, member=2)


def test_a_tagger_is_explained_with_the_tags_that_it_had_given(labeler, own_corpus, offline):
    tagger = Member("chunks", "bio", features=("position", "phrase_type", "previous_label"))
    labeler = with_model(labeler, train(Recipe(data=(Source(str(own_corpus)),), members=(tagger,))))
    (verb,) = assert_adds_up(labeler, labeler("The cook opened the door yesterday.")[0])["predicates"]
    door = next(candidate for candidate in verb["candidates"] if candidate["text"] == "the door")
    assert "previous_label=B-A0" in [item["feature"] for item in door["classification"]["contributions"]]
    assert [row["name"] for row in door["textbook"] if row["used"]] == ["Phrase type", "Position"]


def test_the_glossary_has_every_name_that_a_model_shows(labeler):
    def wide(candidate):
        """Whether it has several words."""

    entries = {entry.name: entry for entry in glossary(FeatureSet(functions=[wide]).atoms.values())}
    parts = {part for feature in labeler.model.reranker.weights for part in feature.split(" & ") if "=" in part}
    assert {part.partition("=")[0] for part in parts} | {*FeatureSet().atoms, *CONSTRAINTS} <= entries.keys()
    assert entries["voice"].source == "Gildea and Jurafsky 2002" and entries["voice"].example.endswith('"passive".')
    assert "Source" not in entries["voice"].meaning and entries["wide"].meaning == "Whether it has several words."


def test_a_noun_and_an_adjective_have_their_own_words_and_features():
    labeler = conll05.load(pos="all")
    (sentence,) = labeler("The army's invasion of the city was very afraid of dogs.")
    explanation = assert_adds_up(labeler, sentence)
    by_pos = {verb["predicate"]["pos"]: verb for verb in explanation["predicates"]}
    assert by_pos["verb"]["baseline"]
    for pos in ("noun", "adjective"):
        verb = by_pos[pos]
        assert re.match(rf"The {pos} .* because PropBank .* [\d.]+% likely", verb["why_a_frame"])
        atoms = {row["atom"] for candidate in verb["candidates"] for row in candidate["textbook"]}
        assert "nominal_place" in atoms and not atoms & {"voice", "governing_category"} and not verb["baseline"]
        printed = format_explanation({**explanation, "predicates": [verb]})
        assert not re.search("the verb|another verb", printed + " ".join(one["reason"] for one in verb["phrases"]))


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("Rex forgot to feed the cat.", "“forgot” implies that “feed” did not happen."),
        ("Police said that Rex fled.", "“fled” is what “police” says or thinks."),
        ("Rex must not smoke.", "the text says that “smoke” is forbidden."),
    ],
)
def test_the_event_is_told_in_the_sentences_own_words(labeler, text, summary):
    explanation = assert_adds_up(labeler, labeler(text)[0])
    happening = explanation["predicates"][-1]["happening"]
    assert happening["summary"] == f"In “{text[:-1]}”, {summary}"
    assert "paid" not in format_explanation(explanation) and _SAYS.keys() == STATUSES.keys()


def test_a_constraint_that_is_off_is_named_with_what_it_let_through(labeler):
    labeler = offering(labeler, [Option(0, 1, "A1", 0.999, 0, "NP"), Option(2, 3, "A1", 0.999, 2, "NP")])
    breach = {"constraint": "unique_core", "fault": "“Ada” and “it” are both A1"}
    usual = only_verb(labeler, "Ada sold it.")
    assert not usual["let_through"] and usual["reranking"]["ruled_out"][0]["breaches"] == [breach]
    labeler.model = replace(relaxed(labeler.model, ["unique_core"]), reranker=None)
    verb = only_verb(labeler, "Ada sold it.")
    assert verb["let_through"] == [breach] and breach["fault"] in verb["steps"][-2]["summary"]


def test_rounding_keeps_a_probability_on_its_side_of_a_threshold():
    assert [percent(chance, 0.01) for chance in (0.0098, 0.01004, 0.01, 0.5)] == ["0.98%", "1.004%", "1.0%", "50.0%"]


def test_a_sentence_is_parsed_and_decided_once(labeler, monkeypatch):
    (sentence,) = labeler("Ada said that she left.")
    calls = []
    for owner, name in ((labeler, "parse"), (labeler.model, "decide")):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, run=original: calls.append(run.__name__) or run(*given))
    assert explain(labeler, sentence)["pronouns"][0]["name"] == "Ada" and calls == ["parse", "decide"]


@pytest.mark.parametrize(
    ("text", "says"), [("It rained.", "“rained” tells of the weather"), ("It seems that Rex left.", "beside “seems”")]
)
def test_an_empty_it_is_told_which_rule_found_it(labeler, text, says):
    (pronoun,) = explain(labeler, labeler(text)[0])["pronouns"]
    assert says in pronoun["reasons"][0]


def test_the_glossary_has_every_tag_role_and_status_and_an_exact_match_comes_first():
    entries = glossary()
    terms = {"classifier", "governor", "source", "referent", "agent", "patient"}
    wanted = {*get_parser("builtin").grammar.tags, *CATEGORIES, *CORE, *MEANINGS, *STATUSES, *terms}
    assert {word for word in wanted if look_up(entries, word)[0].name != word} == set()
    assert len({entry.id for entry in entries}) == len(entries)
