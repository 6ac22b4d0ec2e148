import csv
import io
from dataclasses import replace

import pytest

import conll05
from conll05 import Argument, Frame, InputError, Predicate
from conll05.core.frames import sentence_from_tokens
from conll05.events.table import EVENT_COLUMNS
from conll05.formats.rows import TABLE_COLUMNS
from conll05.output_formats import format_sentence

TEXTS = ["Kim sold it. It fell.", "", "Ada left."]


def sentence_with(*fillers):
    """A verb, and then one word for each role."""
    arguments = (Argument(role, ((n, n + 1),), text=word) for n, (role, word) in enumerate(fillers, 1))
    frame = Frame(Predicate(0, "go", "go.01", ((0, 1),)), tuple(arguments))
    return sentence_from_tokens(["went", *(word for _, word in fillers)], frames=[frame])


def test_a_row_has_the_frames_event(labeler):
    (event,) = conll05.to_events(labeler("The council won't sell the park."))
    assert tuple(event) == EVENT_COLUMNS
    assert [event[name] for name in ("negated", "modal", "happened", "agent")] == [True, "will", False, "council"]
    assert [row["head_word"] for row in conll05.to_rows(labeler("She sold it in March."))] == ["She", "it", "March"]


def test_no_repeated_or_rare_role_is_lost():
    sentence = sentence_with(("AM-TMP", "today"), ("R-A0", "who"), ("AM-TMP", "at\r\nnoon"), ("A5", "far"))
    (event,) = conll05.to_events([sentence])
    assert (event["AM-TMP"], event["other"]) == ("today | at noon", "R-A0: who | A5: far")


@pytest.mark.parametrize(("document", "written"), [("007", "007"), ("=1+1", "'=1+1")])
def test_cells_stay_text(document, written):
    sentence = replace(sentence_with(("A0", "@SUM(1)"), ("A1", ' =1,"x"')), document=document)
    (row,) = csv.DictReader(io.StringIO(format_sentence("events", sentence)), EVENT_COLUMNS)
    assert (row["document"], row["negated"], row["A0"], row["A1"]) == (written, "false", "'@SUM(1)", '\'=1,"x"')


def test_rows_from_what_pipe_yields(labeler):
    rows = conll05.to_rows(labeler.pipe(TEXTS), ids=iter(["007", "008", "009"]))
    assert [(row["document"], row["sentence"], row["text"], row["start"]) for row in rows] == [
        ("007", 0, "Kim", 0),
        ("007", 0, "it", 9),
        ("007", 1, "It", 13),
        ("009", 2, "Ada", 0),
    ]
    assert [event["document"] for event in conll05.to_events(labeler.pipe(TEXTS))] == [0, 0, 2]


def test_plain_sentences_give_the_columns_that_they_gave():
    (row,) = conll05.to_rows([sentence_with(("A0", "Kim"))], 5)
    assert tuple(row) == (*TABLE_COLUMNS, "verbnet_role", "head_word") and row["sentence"] == 5


@pytest.mark.parametrize(
    ("ids", "message"), [(["a"], "the ids ran out after 1"), (range(4), "documents ran out"), ("key", "not one name")]
)
def test_ids_must_match_the_documents(ids, message, labeler):
    with pytest.raises(InputError, match=message):
        list(conll05.to_rows(labeler.pipe(TEXTS), ids=ids))


def test_texts_must_be_labelled_first():
    with pytest.raises(TypeError, match=r"labeler\.pipe"):
        list(conll05.to_rows(TEXTS))


@pytest.mark.parametrize("role", ["AM-PNC", "AM-PRP"])
def test_a_purpose_has_one_column_in_either_scheme(role):
    (event,) = conll05.to_events([sentence_with((role, "to eat"), ("AM-COM", "with Kim"))])
    assert (event["AM-PNC"], event["AM-MNR"], event["other"]) == ("to eat", "", "AM-COM: with Kim")


@pytest.mark.parametrize(
    ("fillers", "negated", "modal"),
    [([("AM-MOD", "wo"), ("AM-NEG", "n't")], True, "will"), ([("AM-TMP", "never")], True, ""), ([], False, "")],
)
def test_json_without_an_event_is_negated_by_its_roles(fillers, negated, modal):
    record = conll05.to_json(sentence_with(*fillers))
    record["frames"] = [{key: frame[key] for key in ("predicate", "arguments")} for frame in record["frames"]]
    (event,) = conll05.to_events([conll05.from_json(record)])
    assert (event["negated"], event["modal"], event["happened"]) == (negated, modal, None)
