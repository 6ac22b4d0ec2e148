"""Names, descriptions and speakers."""

import pickle

import pytest

from conll05.events.referents.cast import MOST_REFERENTS, Cast
from conll05.events.referents.namings import Naming


def agents(labeler, text):
    return [frame.agent_referent for sentence in labeler(text) for frame in sentence.frames]


@pytest.mark.parametrize(
    ("names", "referents"),
    [
        ("Helen Marsh, Judge Marsh, Marsh, Helen, Ms Marsh", ", ".join(["Helen Marsh"] * 5)),
        ("Judge Marsh, Helen Marsh, Marsh", "Marsh, Helen Marsh, Helen Marsh"),
        ("Mr Bennet, Mrs Bennet, Mr Bennet, Mrs. Bennet", "Bennet, Mrs Bennet, Bennet, Mrs Bennet"),
        ("Mrs Bennet, Mr Bennet, Mrs Bennet", "Mrs Bennet, Bennet, Mrs Bennet"),
        ("Mr and Mrs Bennet, Mr Bennet", "Bennet | Mrs Bennet, Bennet"),
        ("Mr Bennet, Elizabeth Bennet, Mr Bennet", "Bennet, Elizabeth Bennet, Bennet"),
        ("Emma Woodhouse, Mr Woodhouse, Miss Woodhouse", "Emma Woodhouse, Woodhouse, Emma Woodhouse"),
        ("Margaret Thatcher, Mrs Thatcher", "Margaret Thatcher, Margaret Thatcher"),
        ("Mrs John Dashwood, John Dashwood, Mrs Dashwood", "Mrs John Dashwood, John Dashwood, Mrs Dashwood"),
        ("Miss Bates, Mrs Bates", "Miss Bates, Mrs Bates"),
        ("John Reed, Susan Reed, Reed, Mr Reed", "John Reed, Susan Reed, Reed, John Reed"),
        ("Prime Minister John Major, Mr Major", "John Major, John Major"),
        ("Norvik Corp, Norvik, Norvik Corporation", "Norvik Corp, Norvik Corp, Norvik Corp"),
        ("Norvik, Norvik Oil Corp, Norvik", "Norvik, Norvik Oil Corp, Norvik Oil Corp"),
        ("Norvik Plc, Norvik NV, Norvik", "Norvik Plc, Norvik NV, Norvik"),
        ("General Motors, Norvik Freight Systems Inc, NFS", "General Motors" + ", Norvik Freight Systems Inc" * 2),
        ("Japan, Japan Airlines, Japan", "Japan, Japan Airlines, Japan"),
        ("Kuwait Petroleum Corp, Kuwait", "Kuwait Petroleum Corp, Kuwait"),
        ("South Africa, Africa", "South Africa, Africa"),
        (
            "National Distillers and Chemical Corp, National Distillers",
            ", ".join(["National Distillers and Chemical Corp"] * 2),
        ),
    ],
)
def test_the_forms_of_a_name(labeler, names, referents):
    text = " ".join(f"{name} signed the contract." for name in names.split(", "))
    assert agents(labeler, text) == referents.split(", ")


@pytest.mark.parametrize(
    ("text", "referent"),
    [
        ("Norvik Corp bought Halden Inc. The company hired a lawyer.", "Norvik Corp"),
        ("Norvik Corp hired a lawyer. Halden Inc closed a mill. The firm sold a ship.", "Halden Inc"),
        ("Police searched Norvik Corp today. The company hired a lawyer.", "Norvik Corp"),
        ("Google closed an office. The company hired a lawyer.", "Google"),
        ("Norvik Savings Bank closed an office. The bank hired a lawyer.", "Norvik Savings Bank"),
        ("Norvik Corp sold a mill. Halden Inc will run the mill, the company said.", "company"),
        ("China closed a mill. The company hired a lawyer.", "company"),
        ("Emma told a joke. The company drank the wine.", "company"),
        ("Norvik Corp closed a mill. A company hired a lawyer.", "company"),
        ("Norvik Corp closed a mill. " + "Snow covered the roads. " * 8 + "The company hired a lawyer.", "company"),
    ],
)
def test_a_description_takes_the_name_last_spoken_of(labeler, text, referent):
    assert agents(labeler, text)[-1] == referent


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('"I sold my goat," said Helen Marsh.', ["Helen Marsh"] * 2),
        ('Helen Marsh told Tom Reed, "I sold the goat."', ["Helen Marsh"]),
        ('Helen Marsh opened the door. "I sold the goat," she whispered.', ["Helen Marsh"] * 2),
        ("‘Now take your tea,’ said Miss Betsey, ‘and I will tell you.’", ["Miss Betsey"]),
        ('Helen Marsh was told, "I sold the goat."', []),
        ('Helen Marsh said "no", and I sold the goat.', []),
        ('"I sold the goat."', []),
    ],
)
def test_a_quoted_i_is_the_speaker(labeler, text, names):
    assert [link.name for link in labeler(text)[-1].pronouns] == names


def test_the_cast_is_bounded_and_keeps_whoever_is_still_named():
    cast, sizes = Cast(), []
    marsh = Naming("Helen Marsh", ("helen", "marsh"), may_be_a_person=True)
    first = cast.meet(marsh, 0)
    for number in range(1000, 1000 + 4 * MOST_REFERENTS):
        cast.meet(Naming(f"Firm{number} Corp", (f"firm{number}",), kind="company", legal_form="corp"), number)
        if number % MOST_REFERENTS == 0:
            sizes.append(len(pickle.dumps(cast)))
        if number % 100 == 0:
            assert cast.meet(marsh, number) is first
    assert sizes[-1] < 1.05 * sizes[1]
