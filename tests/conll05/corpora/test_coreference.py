"""The readers of GUM, LitBank and GAP."""

import pytest

from conll05.corpora import gap, gum, litbank, load_documents

GUM = """\
# newdoc id = GUM_news_made
# newpar
1-2 Ann's _ _ _ _ _ _ _ _
1 Ann Ann PROPN NNP _ 3 nmod:poss _ Entity=(1-animal-new(2-person-new
2 's 's PART POS _ 1 case _ Entity=2)
3 dog dog NOUN NN _ 4 nsubj _ Entity=1)
4 bit bite VERB VBD _ 0 root _ _
4.1 bit bite VERB VBD _ _ _ _ _
5 Bob Bob PROPN NNP _ 4 obj _ Entity=(3-person-new
6 Lee Lee PROPN NNP _ 5 flat _ Entity=3)|SpaceAfter=No
7 . . PUNCT . _ 4 punct _ _

# newpar
1 It it PRON PRP _ 2 nsubj _ Entity=(1-animal-giv)
2 ran run VERB VBD _ 0 root _ _
"""


@pytest.fixture
def news():
    lines = [line if line.startswith("#") else line.replace(" ", "\t") for line in GUM.split("\n")]
    (document,) = gum.read_documents("\n".join(lines))
    return document


def test_gum_is_running_text_with_its_mentions(news):
    assert (news.genre, news.text) == ("news", "Ann's dog bit Bob Lee.\n\nIt ran")
    assert [(news.text[m.start : m.end], news.text[m.head_start : m.head_end], *m[4:]) for m in news.mentions] == [
        ("Ann's", "Ann", "2", "person", "name"),
        ("Ann's dog", "dog", "1", "animal", "noun"),
        ("Bob Lee", "Bob Lee", "3", "person", "name"),
        ("It", "It", "1", "animal", "pronoun"),
    ]


@pytest.mark.parametrize(
    ("phrase", "entity"),
    [("Ann", "2"), ("Ann's", "2"), ("Ann's dog", "1"), ("dog", "1"), ("Lee", "3"), ("bit", None), ("dog bit", None)],
)
def test_a_phrase_is_the_mention_whose_head_it_has(news, phrase, entity):
    start = news.text.index(phrase)
    mention = news.mention_at(start, start + len(phrase))
    assert (mention and mention.entity) == entity


def test_litbank_is_spaced_as_a_book_and_has_speakers():
    lines = ["\" I ca n't , \" said the boy sitting in Tom 's boat ."]
    rows = ["MENTION T1 0 1 0 1 I PER PRON", "MENTION T2 0 7 0 13 … PER NOM", "COREF T1 boy-0", "COREF T2 boy-0"]
    rows += ["QUOTE Q1 0 0 0 5 …", "ATTRIB Q1 boy-0"]
    novel = litbank.read_document("made", lines, [row.replace(" ", "\t") for row in rows])
    assert novel.text == "\"I can't,\" said the boy sitting in Tom's boat."
    assert [(novel.text[m.head_start : m.head_end], m.entity) for m in novel.mentions] == [
        ("I", "boy-0"),
        ("boy", "boy-0"),
    ]
    assert novel.quotations == [(0, 10, "boy-0")]


def test_gap_has_no_quoting():
    header = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref"
    (passage,) = gap.read_passages([header, 'x\t"Ann met Eve, her aunt\ther\t14\tAnn\t1\tTRUE\tEve\t9\tFALSE', ""])
    assert passage.text[slice(*passage.pronoun)] == "her"
    assert passage.choices == [(1, 4, True), (9, 12, False)]


@pytest.mark.parametrize(
    ("corpus", "sizes"), [("gum", [148, 30, 30]), ("litbank", [80, 10, 10]), ("gap", [2000, 454, 2000])]
)
def test_the_splits_share_no_document(mirror, corpus, sizes):
    splits = [load_documents(f"{corpus}-{split}") for split in ("train", "dev", "test")]
    assert list(map(len, splits)) == sizes
    assert len({document.name for split in splits for document in split}) == sum(sizes)
