from pathlib import Path

import pytest

import conll05
from conll05.data import FOLDER
from conll05.events.status import STATUSES
from conll05.features.word_tables import read_word_table


@pytest.mark.parametrize(
    ("marked", "status", "governor"),
    [
        ("The firm decided to *close the mine.", "planned", "decide"),
        ("It unveiled plans to *close the mine.", "planned", "plan"),
        ("They signed an agreement in principle to *buy the mine.", "planned", "agreement"),
        ("They did not reveal their plan to *buy the mine.", "planned", "plan"),
        ("They plan to begin *selling coal.", "planned", "plan"),
        ("They have no plans to *buy the mine.", "doubted", "plan"),
        ("An official, who asked not to be *named, left.", "wished for", "ask"),
        ("They lost their claim to *use the land.", "purpose", "claim"),
        ("She tried to *sell the farm.", "attempted", "try"),
        ("She made an effort to *sell the farm.", "attempted", "effort"),
        ("You have the right to *cancel the order.", "permitted", "right"),
        ("The buyer shall be entitled to *cancel the order.", "permitted", "entitle"),
        ("You may *copy the program.", "permitted", ""),
        ("You may *want a lawyer.", "possible", ""),
        ("The buyer shall not be entitled to *cancel the order.", "forbidden", "entitle"),
        ("Staff are prohibited from *accepting gifts.", "forbidden", "prohibit"),
        ("Staff must not *accept gifts.", "forbidden", ""),
        ("Staff must not try to *open the safe.", "forbidden", ""),
        ("Staff are required not to *accept gifts.", "forbidden", "require"),
        ("Staff are not required to *wear ties.", "possible", "require"),
        ("Staff do not have to *wear ties.", "possible", ""),
        ("The seller shall *pack the goods.", "required", ""),
        ("We shall *win.", "future", ""),
        ("When you *leave, you must lock the door.", "condition", ""),
        ("She had a curiosity to *see the house.", "purpose", "curiosity"),
    ],
)
def test_the_governor_or_the_modal_tells_why_it_has_not_happened(marked, status, governor, frame_of):
    frame = frame_of(marked)
    assert (frame.status, frame.governor, frame.happened) == (status, governor, False)


@pytest.mark.parametrize(
    ("marked", "source"),
    [
        ("The two engineers said that the wall *fell.", "engineers"),
        ("The wall *fell, the mayor said.", "mayor"),
        ("The mayor said that the firm had agreed to *rebuild the wall.", "mayor"),
        ("The mayor said that the firm will *rebuild the wall.", "mayor"),
        ("The mayor denied that the wall *fell.", "mayor"),
        ("The mayor said that engineers believe the wall *fell.", "engineers"),
        ("According to the police, the wall *fell.", "police"),
        ("The mayor *said that the wall fell.", ""),
        ("The mayor knew that the wall *fell.", ""),
        ("The wall *fell.", ""),
    ],
)
def test_the_source_is_the_nearest_who_says_or_thinks_so(marked, source, frame_of):
    assert frame_of(marked).source == source


def test_a_source_needs_no_frame_for_its_verb(run):
    assert "Its source is “mayor”" in run("explain", "The mayor said that he sold it.", "--predicate", "sell").stdout


def test_a_governor_has_one_class_in_each_frame_and_that_is_a_status():
    for word, headings in read_word_table(FOLDER / "governors.txt").items():
        frames, classes = zip(*(heading.split(" is ") for heading in headings), strict=True)
        assert len(set(frames)) == len(frames) and set(classes) <= set(STATUSES), word


PAGE = (Path(__file__).parents[3] / "docs" / "events.md").read_text(encoding="utf-8")


def test_the_manual_lists_every_status():
    assert all(f"\n| {status} | " in PAGE for status in STATUSES)


def test_the_manuals_first_rows(labeler):
    table = next(paragraph for paragraph in PAGE.split("\n\n") if paragraph.startswith("|"))
    header, _, *rows = [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines()]
    assert rows
    for text, lemma, *cells in rows:
        (event,) = [event for event in conll05.to_events(labeler(text)) if event["lemma"] == lemma]
        assert [str(event[name]).lower() for name in header[2:]] == cells
