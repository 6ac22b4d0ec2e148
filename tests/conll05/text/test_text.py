import re
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from conll05.text import split_sentences, stream_sentences, tokenise

AWKWARD = st.lists(
    st.sampled_from([*"\"'`.,?!-—…“”‘’«»()&@$ \n\t\u00a0\u200b\u00adﬁ¹*•", "n't", "U.S.", "cannot", "a", "The", "👍🏽"])
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They can’t go. We won't.", "They ca n’t go . | We wo n't ."),
        ("Mr. Day left the U.K. office. It shut.", "Mr. Day left the U.K. office . | It shut ."),
        ("“Why?” he asked. Fine", "“ Why ? ” he asked . | Fine"),
        ("A title\n\nOne\nline.", "A title | One line ."),
        ("Mail a@b.org or AT&T (now)👍🏽.", "Mail a@b.org or AT&T ( now ) ."),
        ("She lives in the U.S.", "She lives in the U.S."),
        ("It\u00a0cost\u200b £5—cheap.", "It cost £ 5 — cheap ."),
        (" \n ", ""),
        ("I cannot, so I'm gonna go", "I can not , so I 'm gon na go"),
        ("'The boys' is Kim's.'", "' The boys ' is Kim 's . '"),
        ("Pay $1,000.50, or 5%, by 9:30: now--or never", "Pay $ 1,000.50 , or 5 % , by 9:30 : now -- or never"),
        ("See www.a.org/b?c=d, in 1914–18.", "See www.a.org/b?c=d , in 1914–18 ."),
        ("It is Kim's. Go.", "It is Kim 's . | Go ."),
        ("J. Day left Acme Inc. He quit.", "J. Day left Acme Inc. | He quit ."),
        ("An anti-U.S. Senator won.", "An anti-U.S. Senator won ."),
        ("It is No. 5. No. Six.", "It is No. 5 . | No . | Six ."),
        ("Well... maybe... The end", "Well ... maybe ... | The end"),
        ('He said "Go." (She went!!) Fine', 'He said " Go . " | ( She went ! ! ) | Fine'),
        ("it fell. it rose", "it fell . | it rose"),
    ],
)
def test_sentences_and_tokens(text, expected):
    assert " | ".join(" ".join(sentence.tokens) for sentence in split_sentences(text)) == expected


def letters(text):
    return [character for character in unicodedata.normalize("NFKD", text) if character.isalpha()]


@settings(max_examples=400)
@given(st.one_of(st.text(), AWKWARD.map("".join)))
def test_offsets_find_every_word_of_any_text(text):
    assume(not re.search(r"(?<!\w)[@#]\w|<|&\w+;", text))  # a handle, a hashtag or a tag is no word
    for sentences in (list(split_sentences(text)), [tokenise(text)]):
        position = 0
        for sentence in sentences:
            assert text[sentence.start :].startswith(sentence.text)
            for token, (start, end) in zip(sentence.tokens, sentence.offsets, strict=True):
                assert position <= start < end and token.split() == [token]
                assert letters(token) == letters(text[start:end])
                assert len(letters(text[position:start])) <= 1  # at most a list's "a)"
                position = end
        assert not letters(text[position:])


@pytest.mark.parametrize(
    "unit", ["Mr. Day went\nhome. It was\nlate. ", "- the cook ﬁn-\n  ished\n", "1. It fell. So\n"]
)
def test_streaming_a_long_paragraph_gives_the_same_sentences(unit, monkeypatch):
    monkeypatch.setattr("conll05.text.reading._HELD", 1000)
    text = unit * 500
    assert list(stream_sentences(text.splitlines(keepends=True))) == list(split_sentences(text))


@pytest.mark.parametrize("unit", [*".?'\")-@&, ¹*🇬", "a.", ". ", "a?)", "a@", "www.", "a-\n", "\n- a", ".[1]", "\x1b]"])
def test_a_long_row_of_one_thing_is_read_to_its_end(unit):
    text = f"It {unit * 10_000} and ended."
    *_, last = split_sentences(text)
    assert last.tokens[-2:] == ("ended", ".") and last.offsets[-1][1] == len(text)


def test_labelling_does_not_import_nltk():
    code = "import sys, conll05; assert conll05.load()('It fell.')[0].frames and 'nltk' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
