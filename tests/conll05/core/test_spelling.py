import pytest

from conll05.core.spelling import treebank_words


def test_treebank_spelling():
    tokens = ['"', "(", "n’t", "1\\/2", "—", "f(x)", '"']
    assert treebank_words(tokens) == ["``", "-LRB-", "n't", "1/2", "--", "f-LRB-x-RRB-", "''"]


@pytest.mark.parametrize(
    ("written", "spelt"),
    [
        ("r u goin thru town tmrw", "are you going through town tomorrow"),
        ("i left bc ppl were loud", "i left because people were loud"),
        ("an RN saw a robin in 44 bc", "an RN saw a robin in 44 bc"),
        ("press r for a u - turn", "press r for a u - turn"),
    ],
)
def test_casual_spellings_are_written_in_full_where_they_are_words(written, spelt):
    assert treebank_words(written.split()) == spelt.split()
