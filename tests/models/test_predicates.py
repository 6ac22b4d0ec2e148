import pytest

from conll05.core.tree import read_tree
from conll05.models.predicates import find_predicates


@pytest.mark.parametrize(
    ("brackets", "lemmas"),
    [
        ("(VP (VBZ has) (VP (VBN been) (VP (VBG doing) (NP (PRP it)))))", ["do"]),
        ("(VP (VBD got) (VP (VBN fired)))", ["fire"]),
        ("(VP (VBD got) (ADJP (JJ angry)))", ["get"]),
        ("(SQ (VBZ Is) (NP (PRP it)) (ADJP (JJ cold)))", ["be"]),
        ("(SQ (VBZ Does) (NP (PRP it)) (VP (VB have) (NP (NNS legs))))", ["have"]),
        ("(VP (VBZ is) (VP (VBG going) (S (VP (TO to) (VP (VB rain))))))", ["rain"]),
        ("(VP (VBZ does) (RB n't))", []),
        ("(VP (VBZ is) (UCP (ADJP (JJ clean)) (CC and) (VP (VBN run) (ADVP (RB well)))))", ["be", "run"]),
        ("(VP (VBZ is) (ADJP (JJ busy)) (VP (VBG cooking)))", ["be", "cook"]),
        ("(PP (VBG according) (PP (TO to) (NP (PRP her))))", []),
    ],
)
def test_main_verbs_and_never_auxiliaries(brackets, lemmas, labeler):
    assert list(find_predicates(read_tree(brackets), labeler.model.lexicon).values()) == lemmas


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        *[("criticised", "criticize"), ("analyses", "analyze"), ("honoured", "honor"), ("centred", "center")],
        *[("fulfils", "fulfill"), ("moulded", "mold"), ("e-mailed", "email"), ("cookin'", "cook"), ("eatin", "eat")],
        *[("recieved", "receive"), ("recomends", "recommend"), ("reffered", "refer")],
        *[("advised", "advise"), ("poured", "pour"), ("revealed", "reveal"), ("blorpised", "blorpise")],
    ],
)
def test_another_spelling_finds_its_frame_file(labeler, word, lemma):
    ((frame,),) = [sentence.frames for sentence in labeler(f"She {word} the plan.", predicates=[1])]
    assert frame.predicate.lemma == lemma
    assert all(argument.description for argument in frame.arguments) == (word != "blorpised")


@pytest.mark.parametrize(("word", "lemma"), [("stanning", "stan"), ("adducted", "adduct"), ("cabin", "cabin")])
def test_a_verb_with_no_frame_file_is_not_taken_for_a_slip(labeler, word, lemma):
    assert labeler.model.lexicon.predicate_lemma(word, "VBD") == lemma


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("I wanna go home.", ["want", "go"]),
        ("u r the best", ["be"]),
        ("I should of known.", ["know"]),
        ("He shoulda called.", ["call"]),
    ],
)
def test_verbs_as_people_type_them(labeler, text, lemmas):
    assert [frame.predicate.lemma for frame in labeler(text)[0].frames] == lemmas


@pytest.mark.parametrize("name", ["organised", "organise", "organize"])
def test_a_verb_may_be_named_in_either_spelling(labeler, name):
    (frame,) = labeler("They organised a party.", predicates=[name])[0].frames
    assert frame.predicate.roleset == "organize.01"


def test_intent_is_heard_in_either_spelling(labeler):
    american, british, plain = (
        labeler(f"She broke the vase{ending}.")[0].frames[0].arguments[0].properties["volition"]
        for ending in (" without realizing it", " without realising it", "")
    )
    assert american == british < plain - 0.3
