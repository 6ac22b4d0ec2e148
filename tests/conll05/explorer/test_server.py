"""The server, and its pages in a real browser."""

import http.client
import json
import re
import threading
from copy import copy
from dataclasses import replace
from itertools import combinations
from urllib.parse import quote

import pytest

import conll05
from conll05.core.schemes import POS_CHOICES
from conll05.explorer.page import MATTERS, render_page
from conll05.explorer.server import Explorer
from conll05.inference.constraints import CONSTRAINTS
from conll05.inference.problem import Option
from conll05.study.explanation import explain, relaxed

LONG = (
    "When the storm that had flooded the valley finally ended, the farmers who lived near the river asked the council "
    "to repair the bridge, which engineers said had been damaged so badly that nobody could drive across it."
)
CLASH = [Option(0, 1, "A1", 0.9999, 0, "NP"), Option(2, 3, "A1", 0.99, 2, "NP")]
LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def server(labeler):
    with Explorer(labeler) as explorer:
        threading.Thread(target=explorer.serve_forever, args=(0.01,)).start()
        yield explorer
        explorer.shutdown()


@pytest.fixture
def page(tab, server):
    """No page may raise an error, or ask for anything from elsewhere."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda sent: sent.url.startswith((server.address, "file:", "data:")) or faults.append(sent.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size(LAPTOP)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


def visit(page, server, text):
    page.goto(f"{server.address}?text={quote(text)}")


def submit(page, text):
    page.fill("#text", text)
    with page.expect_navigation(url=lambda url: text.split()[1] in url):
        page.keyboard.press("Enter")


def export(page, path):
    with page.expect_download() as download:
        page.click("#export")
    download.value.save_as(path)
    return path.as_uri()


def test_a_student_asks_why_and_why_not(page, server):
    visit(page, server, "The cook who left opened the door of the shed.")
    assert page.inner_text("#verbs [aria-pressed=true]") == "opened" and "opener" in page.inner_text("#answer").lower()
    assert "NP↑S↓VP↓VBD" in page.inner_text("#textbook") and page.locator("#tree path.lit").count() == 3
    page.press("#argument-5-10", "Enter")
    assert "door" in page.inner_text("#textbook") and page.url.endswith("#sentence=1&verb=4&phrase=5-10")
    for table in page.locator("#phrase .weights").all():
        *parts, score = [float(text.replace("−", "-")) for text in table.locator(".number").all_text_contents()]
        assert sum(parts) == pytest.approx(score, abs=0.005 * (len(parts) + 1))

    page.click("#textbook >> text=Voice")
    assert "Active or passive" in page.inner_text("#glossary :focus")
    page.keyboard.press("Escape")
    page.click("#tree [data-span='2-3'] text")
    assert "Pruning dropped it" in page.inner_text("#verdict")
    page.fill("#why-not", "door of")
    page.keyboard.press("Enter")
    assert "The parser did not" in page.inner_text("#verdict")
    page.press("#step-pruning", "Enter")
    page.press("#kept-0-4", "Enter")
    assert "A0" in page.inner_text("#verdict")


_FAULTS_OF_LAYOUT = """(parts) => {
    const faults = [], box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const click = (id) => document.getElementById(id).click();
    const ids = (selector) => [...document.querySelectorAll(selector)].map((node) => node.id);
    let views = 0;
    for (const verb of ids("#verbs button")) {
        click(verb);
        for (const argument of ids("#answer mark[role=button]")) {
            click(argument);
            views += 1;
            const cut = parts.filter((part) => box(part).bottom > innerHeight);
            if (box("#tree svg").right > box("#tree").right + 1) cut.push("the tree's side");
            if (document.documentElement.scrollWidth > innerWidth) cut.push("the page's side");
            if (!document.querySelector("#tree .selected") || !document.querySelector("#tree .lit")) cut.push("path");
            faults.push(...cut.map((part) => `${verb} ${argument}: ${part}`));
        }
    }
    return views > 10 ? faults : ["too few arguments"];
}"""


def test_every_argument_of_a_long_sentence_fits_a_laptop_and_a_phone(page, server):
    visit(page, server, LONG)
    assert page.evaluate(_FAULTS_OF_LAYOUT, ["#answer", "#tree", "#verdict", "#textbook"]) == []
    page.set_viewport_size(PHONE)
    assert page.evaluate(_FAULTS_OF_LAYOUT, []) == []
    page.check("#whole")
    assert page.locator("#tree .words").count() == len(LONG.split()) + 3 and page.locator("#tree .fold").count() == 0


def test_screen_address_and_export_agree_about_a_constraint(page, server, labeler, monkeypatch, tmp_path):
    monkeypatch.setattr(labeler.model.members[0], "options", lambda table: [CLASH] * table.predicate_count)
    visit(page, server, "Ada sold it.")
    page.click("#switches")
    usual = page.inner_text("main")
    assert "a verb has only one A1, and “Ada” took it" in usual and page.locator("#answer mark.a1").count() == 1
    place = page.locator("#unique_core").bounding_box()
    page.uncheck("#unique_core")
    switched = page.inner_text("main")
    assert (
        page.locator("#unique_core").bounding_box() == place
        and page.locator("#answer .frame").bounding_box()["y"] < 400
    )
    assert "took it" not in switched and page.locator("#answer mark.a1").count() == 2
    assert "off=unique_core" in page.url and "not the labeler’s usual answer" in page.inner_text("#off")
    saved = export(page, tmp_path / "saved.html")
    page.reload()
    assert page.inner_text("main") == switched
    page.goto(saved)  # which has no server, and so offers no other sentences
    assert page.inner_text("main") == switched.replace(" See it matter.", "")
    page.check("#unique_core")
    assert page.inner_text("main") == usual.replace(" See it matter.", "")


def test_a_role_that_the_reranker_gave_opens_with_the_rerankers_weights(page, server, labeler, monkeypatch):
    torn = [Option(0, 1, "A1", 0.55, 0, "NP"), Option(0, 1, "A0", 0.4, 0, "NP")]
    monkeypatch.setattr(labeler.model.members[0], "options", lambda table: [torn] * table.predicate_count)
    member = labeler.model.members[0]
    monkeypatch.setattr(member, "settings", replace(member.settings, blend=True))  # a stage for the offer to enter at
    reranker = replace(labeler.model.reranker, weights={"core=A0 V & active": 3.0})
    monkeypatch.setattr(labeler.model, "reranker", reranker)
    visit(page, server, "Ada sold it.")
    assert "Re-ranking changed it from A1 to A0" in page.inner_text("#verdict")
    assert re.match(r"\+3.00\s+core=A0 V & active", page.inner_text("#phrase .weights"))


def test_a_student_searches_the_glossary_and_is_soon_at_the_stages(page, server):
    visit(page, server, "The minister’s dog didn’t bark.")
    page.fill("#why-not", "didn't")
    page.keyboard.press("Enter")
    assert not page.inner_text("#not-found")
    page.focus("#text")
    presses = next(
        n
        for n in range(1, 99)
        if page.keyboard.press("Tab") or page.evaluate("document.activeElement.id") == "step-pruning"
    )
    assert presses < 20
    page.click("#open-glossary")
    page.keyboard.type("log-odds")
    assert page.is_visible("#term-log-odds") and page.is_hidden("#term-sister")


@pytest.mark.parametrize(("pos", "scheme"), [*((pos, None) for pos in POS_CHOICES), ("verb", "propbank")])
def test_each_switch_links_to_a_sentence_on_which_it_matters(tab, pos, scheme):
    assert set(MATTERS) == set(CONSTRAINTS) - {"not_over_verb"}
    with Explorer(conll05.load(pos=pos, scheme=scheme, properties=False)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            visit(tab, server, "The army's invasion of the city made them afraid of war.")
            links = {name: tab.get_attribute(f"label:has(#{name}) a", "href") for name in MATTERS}
            for name, link in links.items():
                tab.goto(server.address + link[1:])
                tab.uncheck(f"#{name}")
                notice = tab.inner_text("#off")
                assert "Let through: “" in notice and f"({name})" in notice and "not the labeler’s usual" in notice
                assert "no constraint broken" not in tab.inner_text("#steps")
        finally:
            server.shutdown()


def test_the_page_turns_nouns_on_and_so_does_its_saved_copy(page, server, tmp_path):
    visit(page, server, "The army's invasion of the city alarmed them.")
    for address in (page.url, export(page, tmp_path / "saved.html")):
        page.goto(address)
        assert page.locator("#verb-3").count() == 0 and page.is_visible("#baseline")
        page.check("#nouns")
        page.click("#verb-3")
        assert "The noun “invasion” has a frame because" in page.inner_text("#answer") and "pos=all" in page.url
        assert "possessor" in page.inner_text("#textbook") and "Voice" not in page.inner_text("#textbook")
        assert page.locator("#baseline").count() == 0 and not re.search(
            "[Tt]he verb|This verb", page.inner_text("main")
        )
    visit(page, server, "It fell.")
    page.check("#nouns")
    submit(page, "The sale failed.")
    assert page.is_checked("#nouns")


def test_the_answer_has_the_event_and_reranking_has_what_the_constraints_ruled_out(page, server):
    visit(page, server, "The company failed to pay the fine.")
    page.click("#verb-4")
    event = " ".join(page.inner_text("#answer #event").split())
    assert "agent company patient fine status ruled out" in event and "“failed” implies that “pay” did not" in event
    assert "chance that it did happen" in event and "She " not in page.text_content("main")
    visit(page, server, MATTERS["unique_core"]["text"])
    page.click("#verb-4")
    assert "“She” and “him” are both A0" in page.inner_text("#steps li:has(#step-reranking)")
    assert "already ruled out" in page.inner_text("#step-constraints")


def test_the_glossary_has_unique_ids_puts_an_exact_match_first_and_says_when_there_is_none(page, server):
    page.goto(f"{server.address}glossary")
    ids = page.eval_on_selector_all("[id]", "(nodes) => nodes.map((node) => node.id)")
    assert len(ids) == len(set(ids))
    for word in ("source", "classifier", "S", "NNS", "planned", "voice"):
        page.fill("#search-glossary", word)
        assert page.locator("dl:visible dt").first.inner_text() == word and not page.inner_text("#no-entry")
    page.fill("#search-glossary", "zzz")
    assert "No entry has “zzz”" in page.inner_text("#no-entry")


def test_export_after_back_saves_the_sentence_on_screen(page, server, tmp_path):
    visit(page, server, "The cook slept.")
    submit(page, "A farmer left.")
    page.go_back()
    page.wait_for_selector("#answer >> text=slept")
    assert page.input_value("#text") == "The cook slept."
    page.fill("#text", "This was never sent.")
    page.goto(export(page, tmp_path / "saved.html"))
    assert "slept" in page.inner_text("#answer") and page.locator("form").count() == 0


def test_odd_input_gets_a_clear_result(page, server):
    visit(page, server, "")
    assert "no sentence to label" in page.inner_text("body")
    page.focus("#text")
    page.keyboard.insert_text("word " * 130)
    page.keyboard.press("Enter")
    assert "650 characters, and the limit is 600" in page.inner_text("#problem")
    assert len(page.input_value("#text")) == 650

    submit(page, 'What a day! She wrote "></script><svg id=x> today. Привет, мир.')
    assert "<svg" in page.inner_text("#answer") and page.locator("#x").count() == 0
    page.click("#sentence-1")
    assert "Only main verbs" in page.inner_text("#answer") and page.is_visible("#tree") and page.is_hidden("#stages")
    page.click("#sentence-3")
    assert "not in English" in page.inner_text("#answer")


def test_the_page_holds_what_labelling_gives_under_every_choice_of_constraints(labeler, monkeypatch):
    offered = [*CLASH, Option(2, 4, "A5", 0.8, 2, "NP"), Option(3, 4, "R-A0", 0.6, 3, "NP")]
    monkeypatch.setattr(labeler.model.members[0], "options", lambda table: [offered] * table.predicate_count)
    held = render_page(labeler, "Ada sold it there").partition('type="application/json">')[2].partition("</script>")[0]
    (verb,) = json.loads(held)["sentences"][0]["predicates"]
    (sentence,), names, other = labeler("Ada sold it there"), labeler.model.recipe.constraints, copy(labeler)
    for off in (off for size in range(len(names) + 1) for off in combinations(names, size)):
        other.model = relaxed(labeler.model, off)
        (expected,) = explain(other, sentence)["predicates"]
        choice = ",".join(sorted(set(off) & set(verb["at_stake"])))
        shown = {**verb, **(verb["variants"][verb["switched"][choice]] if choice else {})}
        for part, key in (("after", "label"), ("steps", "summary"), ("phrases", "reason")):
            assert [item[key] for item in shown[part]] == [item[key] for item in expected[part]]


@pytest.mark.parametrize(
    ("method", "path", "host", "status", "says"),
    [
        ("GET", "/?text=" + quote("word " * 200), "localhost", 413, 'value="' + "word " * 200),
        ("GET", "/export?text=" + quote("a " * 200), "localhost", 413, "the limit is 120"),
        ("GET", "/?text=" + "a" * 70_000, "localhost", 414, "the limit is 600"),
        ("POST", "/", "localhost", 405, "use GET"),
        ("GET", "/../setup.cfg", "localhost", 404, "Not Found"),
        ("GET", "/", "other.example", 403, "localhost"),
        ("GET", "/?text=%20", "localhost", 200, "no sentence"),
        ("GET", "/glossary", "localhost", 200, 'id="term-compressed_path"'),
    ],
    ids=range(8),
)
def test_requests_are_limited(server, method, path, host, status, says):
    connection = http.client.HTTPConnection(*server.server_address)
    connection.request(method, path, headers={"Host": host})
    response = connection.getresponse()
    assert server.server_address[0] == "127.0.0.1" and response.status == status and says in response.read().decode()


def test_only_a_busy_port_is_blamed_on_the_port(server, labeler, run, monkeypatch):
    monkeypatch.setattr("conll05.load", lambda **_: labeler)
    assert "choose another with --port" in run("serve", "--port", server.server_port, status=1).stderr

    def fail(*_):
        raise FileNotFoundError(2, "No such file", "parser.zip")

    monkeypatch.setattr("conll05.explorer.server.render_page", fail)
    assert run("serve", "--port", 0, status=1).stderr.strip() == "Error: parser.zip: No such file"
