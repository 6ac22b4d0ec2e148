"""The page of `conll05 label --format html`, in a real browser."""

from dataclasses import replace

import pytest

from conll05.core.frames import Frame, Predicate, PronounLink, sentence_from_tokens
from conll05.events import report
from conll05.events.status import STATUSES

MARKUP = '</script></noscript><!--<img id="x" src=x> & "so"'


def event(agent, action, patient, status="stated", document="a.txt", **fields):
    """Return a sentence with one frame, so that the page is tested apart from the labeler."""
    predicate = Predicate(1, action, spans=((1, 2),))
    frame = Frame(predicate, status=status, factuality=0.5, happened=status == "stated", agent=agent, patient=patient)
    sentence = sentence_from_tokens([agent or "It", action, patient or "so"], frames=[replace(frame, **fields)])
    return replace(sentence, document=document)


EVENTS = [
    *[event("we", "be", "people")] * 9,
    *[event("border guards", "stop", "van")] * 3,
    event("Border Guards | police", "stop", "van", document="my b.txt", source="Ada Marsh"),
    *[event("O\u2019Brien", "buy", "Norvik Corp", "ruled out", governor="fail")] * 4,
    event("O'Brien", "buy", "Norvik Corp", "negated"),
    *[event("O'Brien", "buy", "Norvik Corp", document="my b.txt")] * 2,
    event("guards", "sleep", ""),
]


@pytest.fixture
def page(tab):
    """No page may raise an error, or ask for anything from elsewhere."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda sent: sent.is_navigation_request() or faults.append(sent.url),
    }
    for name, listener in listeners.items():
        tab.on(name, listener)
    yield tab
    for name, listener in listeners.items():
        tab.remove_listener(name, listener)
    assert not faults


@pytest.fixture
def show(page, tmp_path):
    def open_report(sentences):
        html = report.opening() + "".join(map(report.format_sentence, sentences)) + report.closing()
        (tmp_path / "report.html").write_text(html, encoding="utf-8")
        page.goto((tmp_path / "report.html").as_uri())

    return open_report


def triples(page):
    """Return the entries for what happened, and those for what did not."""
    columns = [page.locator("#triples > div").nth(place).locator("button") for place in range(2)]
    return [[" ".join(text.split()) for text in column.all_text_contents()] for column in columns]


def lines(page):
    return page.locator("main details:visible").count()


def test_triples_leave_out_be_and_keep_apart_what_did_not_happen(page, show):
    show(EVENTS)
    happened, did_not = triples(page)
    assert happened == ["4 border guards stop van", "2 O\u2019Brien buy Norvik Corp", "1 police stop van"]
    assert did_not == ["5 O\u2019Brien buy Norvik Corp ruled out 4, negated 1"]
    actions = page.locator("#names > div").nth(1).locator("button").all_text_contents()
    assert actions == ["stop 4", "buy 2", "sleep 1"]


@pytest.mark.parametrize("query", ["", "file: b.txt", '"van', "agent:"])
def test_a_click_shows_the_frames_that_were_counted_for_the_search(page, show, query):
    show(EVENTS)
    page.fill("#search", query)
    entries = [entry for column in triples(page) for entry in column]
    assert entries
    for place, entry in enumerate(entries):
        page.fill("#search", query)
        page.locator("#triples button").nth(place).press("Enter")
        assert lines(page) == int(entry.split()[0])
        assert page.evaluate("document.activeElement.tagName") == "SECTION"


def test_the_tally_follows_the_search(page, show):
    show(EVENTS)
    page.fill("#search", "file:b.txt action:stop")
    assert triples(page) == [["1 border guards stop van", "1 police stop van"], []]


def test_the_search_forgives(page, show):
    show(EVENTS)
    for query, count in {
        'agent:"border guards"': 4,
        "Agent: Border  Guards": 4,
        "agent : the border guards action: stop": 4,
        "agent: \u201cborder guards\u201d": 4,
        "agent:border guards police": 1,  # the last word is no part of the name
        "agent: guards": 1,
        "patient: norvik": 7,
        'patient:"norvik"': 0,
        "agent:o'brien": 7,
        "agent: O\u2019Brien happened: true": 2,
        "o'brien": 7,
        "status: ruled out": 4,
        "governor: fail": 4,
        "source: Ada Marsh": 1,
        "file: my b.txt van": 1,
        "agent: nobody": 0,
        "(": 0,
    }.items():
        page.fill("#search", query)
        assert lines(page) == count, query


def test_a_line_says_why_it_did_not_happen_and_every_status_is_explained(page, show):
    show(EVENTS)
    reasons = ["ruled out (fail)"] * 4 + ["negated"]
    assert page.locator("summary .status").all_inner_texts() == [f"not counted as done: {why}" for why in reasons]
    page.press("#help summary", "Enter")
    assert all(meaning in page.inner_text("#help") for meaning in STATUSES.values())


def test_users_text_stays_text(page, show):
    show([event(MARKUP, "see", "__proto__", document=MARKUP), event("we", "see", "it")])
    assert page.locator("small").first.inner_text() == MARKUP
    page.locator("#triples button").first.click()
    assert lines(page) == 1 and MARKUP in page.inner_text("main summary")
    assert page.locator("img").count() == 0


def test_all_sentences_are_counted_but_drawn_only_when_asked_for(page, show):
    show([event("we", "see", "it")] * 250)
    assert triples(page)[0] == ["250 we see it"] and lines(page) == 100
    page.press("#show-more", "Enter")
    assert lines(page) == 200 and page.evaluate("document.activeElement.dataset.number") == "101"
    page.click("#show-all")
    assert lines(page) == 250 and page.is_hidden("#more")


def test_each_sentence_names_its_file(page, run, tmp_path):
    for name in ("first.txt", "second.txt"):
        (tmp_path / name).write_text("The cook opened the door.")
    run("label", "-i", tmp_path, "--format", "html", "-o", tmp_path / "frames.html")
    page.goto((tmp_path / "frames.html").as_uri())
    assert page.locator("small").all_inner_texts() == ["first.txt", "second.txt"]
    assert triples(page) == [["2 cook open door"], []]


def test_the_labelled_page_is_compact_and_searches_by_role(page, run, tmp_path):
    text = "The cook opened the door. She thanked the cook and left. What a day! " * 4
    run("label", text, "--format", "html", "-o", tmp_path / "frames.html")
    page.goto((tmp_path / "frames.html").as_uri())
    assert page.locator("main").bounding_box()["height"] < 12 * 48
    for query, sentences, frames in (
        ("cook", 8, 12),
        ("A0:cook", 4, 4),
        ("A0: cook", 4, 4),
        ('thank.01 a1:"the cook"', 4, 4),
        ("day", 4, 0),
        ("A0:he", 0, 0),
        ("agent:she", 4, 8),
    ):
        page.fill("#search", query)
        assert page.inner_text("#count") == f"{frames} of 12 frames, in {sentences} sentences"
        assert lines(page) == frames
    page.fill("#search", "")
    page.click("#tally button:text-is('door 4')")
    assert lines(page) == 4


def test_a_pronoun_is_counted_under_its_name_and_shown_with_it(page, show):
    linked = event("she", "open", "door", agent_referent=MARKUP, patient_referent="door")
    show([replace(linked, pronouns=(PronounLink(0, MARKUP, 0, 1, 0.9),)), event(MARKUP, "open", "door")])
    (entry,), _ = triples(page)
    assert entry.startswith("2 </script>") and entry.endswith("open door")
    assert f"she {MARKUP} open door" in page.locator("main summary").first.text_content()
    page.locator("#triples button").click()
    assert lines(page) == 2 and page.locator("#x").count() == 0
    for query, found in (("agent: she", 1), ('agent: "she"', 0)):
        page.fill("#search", query)
        assert lines(page) == found
