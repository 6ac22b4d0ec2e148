import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conll05
from conll05.events.status import STATUSES


@pytest.mark.parametrize(
    "marked",
    [
        "She didnt *break the vase.",
        "She no longer *breaks things.",
        "She neither *broke nor bent it.",
        "She neither bent nor *broke it.",
        "She *broke no windows.",
        "She *broke none of the plates.",
        "Not one of them *broke the vase.",
        "No one *saw it.",
        "Never did she *break a vase.",
        "She *is not here.",
        "She *has no money.",
        "She can\N{RIGHT SINGLE QUOTATION MARK}t *sell it.",
        "She is not going to *sell it.",
        "We do not *hire people with experience.",
    ],
)
def test_an_event_is_negated_in_many_ways(marked, frame_of):
    frame = frame_of(marked)
    assert frame.negated and not frame.happened


@pytest.mark.parametrize(
    "marked",
    [
        "No doubt she *broke it.",
        "Not long ago she *broke the vase.",
        "Not surprisingly, she *broke it.",
        "Nobody but Ann *broke it.",
        "No fewer than six windows *broke.",
        "She nearly always *breaks it.",
        "She not only *broke it but hid it.",
        "She *broke nothing but a cup.",
        "She did not *break it on purpose.",
    ],
)
def test_not_every_negative_word_denies_the_event(marked, frame_of):
    frame = frame_of(marked)
    assert frame.negated is False and frame.happened


@pytest.mark.parametrize(
    ("marked", "modal"),
    [
        ("She won't *sell it.", "will"),
        ("She cannot *sell it.", "can"),
        ("She'll *sell it.", "will"),
        ("Could she *sell it?", "could"),
        ("She is going to *sell it.", "going to"),
        ("She's gonna *sell it.", "going to"),
        ("She has to *sell it.", "have to"),
        ("She ought to *sell it.", "ought to"),
        ("She will have to *sell it.", "will | have to"),
        ("She has a car to *sell.", ""),
    ],
)
def test_a_modal_is_whole(marked, modal, frame_of):
    assert frame_of(marked).modal == modal


@pytest.mark.parametrize(
    ("marked", "status", "happened"),
    [
        ("She *paid.", "stated", True),
        ("She had to *sell the car.", "stated", True),
        ("Police said that he *fled.", "reported", True),
        ('"We *won," she said.', "reported", True),
        ("She refused to *sign it.", "ruled out", False),
        ("She did not fail to *sign it.", "implied", True),
        ("She managed to *escape.", "implied", True),
        ("She did not manage to *escape.", "ruled out", False),
        ("She managed to avoid *paying tax.", "ruled out", False),
        ("She failed to avoid *paying tax.", "implied", True),
        ("She will manage to *escape.", "future", False),
        ("He did not realize that she had *called.", "implied", True),
        ("She was unable to *break the vase.", "ruled out", False),
        ("She wasn't able to *break the vase.", "ruled out", False),
        ("They prevented him from *leaving.", "ruled out", False),
        ("She left without *paying.", "ruled out", False),
        ("I did not mean to *break the vase.", "implied", True),
        ("I don't think that he *stole it.", "doubted", False),
        ("It is unlikely that he *paid.", "doubted", False),
        ("He hoped to *sell the farm.", "wished for", False),
        ("The judge ordered the firm to *pay.", "required", False),
        ("Has the mayor *resigned?", "question", False),
        ("Why did the mayor *resign?", "question", True),
        ("They asked whether he *killed her.", "question", False),
        ("Unless you *pay, we will sue.", "condition", False),
        ("Please *shut the gate.", "command", False),
        ("You must *pay.", "required", False),
        ("It might *rain.", "possible", False),
        ("The goods *sold in May were faulty.", "modifier", True),
    ],
)
def test_the_chain_of_clauses_tells_whether_it_happened(marked, status, happened, frame_of):
    frame = frame_of(marked)
    assert (frame.status, frame.happened) == (status, happened)


@pytest.mark.parametrize(
    ("marked", "agent", "patient"),
    [
        ("We *stopped him.", "we", "he"),
        ("He was *stopped by us.", "we", "he"),
        ("The van was *searched by the two border guards.", "border guards", "van"),
        ("Bank of America *hired two of the guards.", "Bank of America", "guards"),
        ("The Food and Drug Administration *approved Kim's new drug.", "Food and Drug Administration", "drug"),
        ("Former President Bush, a Texan, *met boys and girls.", "President Bush", "boys | girls"),
        ("The cake that the baker *sold was stale.", "baker", "cake"),
        ("They *arrived.", "they", ""),
        ("He *died.", "", "he"),
        ("Prices *fell.", "", "prices"),
        ("She *suffered a stroke.", "she", "stroke"),
        ("She *said that it was late.", "she", ""),
        ("She *is a teacher.", "", ""),
    ],
)
def test_agents_and_patients_can_be_counted_as_they_stand(marked, agent, patient, frame_of):
    frame = frame_of(marked)
    assert (frame.agent, frame.patient) == (agent, patient)


@pytest.mark.parametrize(
    ("marked", "event"),
    [
        ("The buyer may not: (i) resell the car, or (ii) *rent it out.", (True, "may", False, "buyer")),
        ("The buyer may not: resell the car; *rent it out.", (True, "may", False, "buyer")),
        ("The buyer shall (a) pay the price and (b) *collect the car.", (False, "shall", False, "buyer")),
        ("Staff must:\n\n- wear a badge\n\n- not *share passwords", (True, "must", False, "staff")),
        ("The firm shall, at its cost:\n(a) not:\n  (i) sell it;\n  (ii) *lend it.", (True, "shall", False, "firm")),
        ("The firm shall:\n(a) not:\n  (i) sell it;\n(b) *water the plants.", (False, "shall", False, "firm")),
        ("The board:\n1. approved the budget\n2. *hired a clerk", (False, "", True, "board")),
        ("Instructions:\n1. *Close the door\n2. Paint the walls", (False, "", False, "")),
        ("Changes:\n- *fixed a crash\n- added tests", (False, "", True, "")),
        ("We must not:\n- lie\n- cheat\n\nThe clerk *signed it.", (False, "", True, "clerk")),
    ],
)
def test_an_item_takes_what_its_lead_in_gives(marked, event, frame_of):
    frame = frame_of(marked)
    assert (frame.negated, frame.modal, frame.happened, frame.agent) == event


def test_an_items_arguments_stay_in_its_own_text(labeler, run, tmp_path):
    *_, item = labeler("The tenant must not: (a) sublet the flat; (b) keep a dog.")
    assert [argument.text for argument in item.frames[0].arguments] == ["a dog"]
    assert conll05.from_json(conll05.to_json(item)) == item
    (tmp_path / "rules.md").write_text("The tenant must not:\n\n1. sublet the flat\n2. keep a dog\n")
    assert run("label", "-i", tmp_path / "rules.md", "--format", "events").stdout.count(",true,must,") == 2


@pytest.mark.parametrize("settings", [{"properties": False}, {"system": "baseline"}])
def test_the_event_needs_no_properties_and_no_learned_roles(settings, labeler):
    text = "The guards did not stop the lorry."
    assert conll05.load(**settings)(text)[0].frames[0].event() == labeler(text)[0].frames[0].event()


def test_json_from_before_events_opens_with_none(labeler):
    record = conll05.to_json(labeler("It fell.")[0])
    record["frames"] = [{key: frame[key] for key in ("predicate", "arguments")} for frame in record["frames"]]
    assert set(conll05.from_json(record).frames[0].event().values()) == {None}


WORDS = "she not no to pay failed that if and ? , said going have was without who the dog of : (a) being"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=12))
def test_any_words_give_whole_and_consistent_events(labeler, words):
    for frame in (frame for sentence in labeler(" ".join(words)) for frame in sentence.frames):
        assert frame.status in STATUSES and None not in frame.event().values()
        assert frame.happened == (frame.factuality > 0.5)
        assert not (frame.happened and frame.status in ("negated", "ruled out", "doubted", "future", "wished for"))
