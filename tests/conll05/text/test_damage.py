import pytest

from conll05 import to_events
from conll05.text import split_sentences


def read(text):
    return " | ".join(" ".join(sentence.tokens) for sentence in split_sentences(text)).replace("’", "'")


@pytest.mark.parametrize(
    "mark",
    ["´", "`", "‘", "′", '"', "\x92", "\ufffd", "?", " '", "' ", " ", "\\'", "â€™", "â\x80\x99", "‚Äô", "Ã¢â‚¬â„¢"],
)
def test_a_damaged_apostrophe_keeps_the_negation(mark):
    text = f"She didn{mark}t sign."
    (sentence,) = split_sentences(text)
    assert read(text) == "She did n't sign ."
    assert [text[start:end] for start, end in sentence.offsets] == ["She", "did", f"n{mark}t", "sign", "."]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("He did'nt take Kim`s car.", "He did n't take Kim 's car ."),
        ("He said â€œnoâ€ to the cafÃ©.", "He said “ no ” to the café ."),
        ("The “café” in SÃO PAULO shut.", "The “ café ” in SÃO PAULO shut ."),
        ("We won t-shirts.", "We won t-shirts ."),
        ("The mill shut.Workers lost pay.", "The mill shut . | Workers lost pay ."),
        ("It shut in 2004.The town shrank.", "It shut in 2004 . | The town shrank ."),
        ("We met Mr.Smith there.", "We met Mr. Smith there ."),
        (
            "Use os.Path or Amazon.Com or Kim.Lee@example.org now.",
            "Use os.Path or Amazon.Com or Kim.Lee@example.org now .",
        ),
        ("Lee et al. [6, 11] found it.", "Lee et al. found it ."),
        ("Lee [2004], [2-5] found it [Kim and Day, 1999].", "Lee found it ."),
        ("Prices rose [6].", "Prices rose ."),
        ("We follow [6] as in [7].", "We follow [ 6 ] as in [ 7 ] ."),
        ("Set data[1] now.", "Set data [ 1 ] now ."),
        ("Scores span the range [1, 5].", "Scores span the range [ 1 , 5 ] ."),
    ],
)
def test_damage_is_mended_and_sound_text_is_left(text, tokens):
    assert read(text) == tokens


@pytest.mark.parametrize("authors", ["Lee et al. [6, 11]", "Lee et al", "Lee et al. (2004)"])
def test_cited_authors_have_one_name(authors, labeler):
    (event,) = to_events(labeler(f"{authors} found the cause."))
    assert event["agent"] == "Lee et al."
