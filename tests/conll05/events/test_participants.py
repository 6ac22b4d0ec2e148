import json
import re

import pytest

import conll05
from conll05.core.frames import Argument, Frame, Predicate
from conll05.core.sentences import AnnotatedSentence
from conll05.core.tree import read_tree
from conll05.corpora.qasrl import asks_for
from conll05.events.linking import linking_of
from conll05.events.names import Name, joined, names_of
from conll05.events.subjects import subject_of
from conll05.features.context import Parse, Target
from conll05.features.lexicon import bundled_lexicon
from conll05.study.participants import AnsweredVerb, verdict_on
from conll05.training.data import Proposition
from conll05.training.linking import linking_table


def parsed(brackets):
    """Words are written as the/DT."""
    return Parse(read_tree(re.sub(r"([^\s()]+)/([^\s()]+)", r"(\2 \1)", brackets)), bundled_lexicon())


def columns(labeler, marked):
    (sentence,) = labeler(marked.replace("*", ""))
    (frame,) = (frame for frame in sentence.frames if sentence.offsets[frame.predicate.index][0] == marked.index("*"))
    return frame.agent, frame.patient


@pytest.mark.parametrize(
    ("marked", "agent", "patient"),
    [
        ("Clara *admired Edmund.", "Clara", "Edmund"),
        ("The court *fined the driver.", "court", "driver"),
        ("The driver was *fined by the court.", "court", "driver"),
        ("Clara *married a sailor.", "Clara", "sailor"),
        ("The box *includes a cable.", "box", "cable"),
        ("She *gave the boy a book.", "she", "book"),
        ("The boy was *given a book.", "", "book"),
        ("Police *fired on the crowd.", "police", "crowd"),
        ("They *relied on luck.", "they", "luck"),
        ("We *moved to Ohio.", "we", ""),
        ("The window *broke.", "", "window"),
        ("Ten people *died of cholera.", "", "people"),
        ("She *suffered.", "", "she"),
        ("Prices *rose five percent.", "", "prices"),
        ("The law *allows tenants to keep pets.", "law", "tenants"),
        ("Officers *arrested and questioned two men.", "officers", "men"),
        ("The ice will melt, possibly *disrupting the currents.", "ice", "currents"),
        ("She was the first to *climb the peak.", "she", "peak"),
        ("They met a man whose wife *sold the farm.", "wife", "farm"),
    ],
)
def test_the_agent_is_the_active_subject_and_the_patient_its_object(marked, agent, patient, labeler):
    assert columns(labeler, marked) == (agent, patient)


@pytest.mark.parametrize(
    ("marked", "agent", "patient"),
    [
        ("The window *broke.", "", "window"),
        ("The van was *searched by guards.", "guards", "van"),
        ("He *gave her a book.", "he", "book"),
    ],
)
def test_the_baseline_has_them_too(marked, agent, patient):
    assert columns(conll05.load(system="baseline", properties=False), marked) == (agent, patient)


@pytest.mark.parametrize(
    ("marked", "agent", "patient"),
    [
        ("Shareholders rejected the Halden Corp *offer.", "Halden Corp", ""),
        ("The *destruction of the city by the army shocked us.", "army", "city"),
        ("The *death of the king caused riots.", "", "king"),
        ("The Monday *meeting ended.", "", ""),
    ],
)
def test_a_noun_has_those_of_its_verb(marked, agent, patient):
    assert columns(conll05.load(pos="all", properties=False), marked) == (agent, patient)


@pytest.mark.parametrize(
    ("brackets", "subject"),
    [
        ("(S (NP she/PRP) (VP left/VBD (PP by/IN (S (VP paying/VBG)))))", "she"),
        ("(S (S (VP paying/VBG)) ,/, (NP she/PRP) (VP left/VBD))", "she"),
        ("(S (NP she/PRP) (VP told/VBD (NP him/PRP) (S (VP to/TO (VP pay/VB)))))", "him"),
        ("(S (NP she/PRP) (VP accused/VBD (NP him/PRP) (PP of/IN (S (VP paying/VBG)))))", "him"),
        ("(NP her/PRP$ plan/NN (S (VP to/TO (VP pay/VB))))", "her"),
        ("(S (NP it/PRP) (VP is/VBZ (ADJP hard/JJ) (S (VP to/TO (VP pay/VB)))))", None),
        ("(S (NP aim/NN) (VP is/VBZ (S (VP to/TO (VP pay/VB)))))", None),
        ("(S (VP pay/VB))", None),
    ],
)
def test_a_clause_borrows_the_subject_that_the_grammar_gives_it(brackets, subject):
    parse = parsed(brackets)
    found = subject_of(Target(parse, parse.words.index("pay"), "pay"))
    assert (found and found.words()[0]) == subject


@pytest.mark.parametrize(
    ("brackets", "names"),
    [
        ("(NP Trinidad/NNP and/CC Tobago/NNP)", "Trinidad and Tobago"),
        ("(NP France/NNP and/CC Spain/NNP)", "France | Spain"),
        ("(NP (NP Office/NNP) (PP of/IN (NP Management/NNP and/CC Budget/NNP)))", "Office of Management and Budget"),
        ("(NP (NP Bank/NNP) (PP of/IN (NP America/NNP and/CC Citicorp/NNP)))", "Bank of America | Citicorp"),
        ("(NP (NP Moe/NNP Gas/NNP) and/CC (NP Water/NNP Co/NNP))", "Moe Gas and Water Co"),
        ("(NP (NP Moe/NNP Corp/NNP) and/CC (NP Water/NNP Co/NNP))", "Moe Corp | Water Co"),
        ("(NP (NP a/DT number/NN) (PP of/IN (NP banks/NNS)))", "banks"),
        ("(NP (NP the/DT number/NN) (PP of/IN (NP banks/NNS)))", "number"),
        ("(NP (NP the/DT majority/NN) (PP of/IN (NP voters/NNS)))", "voters"),
        ("(NP (NP her/PRP$ brother/NN) ,/, (NP Edmund/NNP) ,/,)", "Edmund"),
        ("(NP (NP (NP a/DT mill/NN) (PP in/IN (NP Dayton/NNP))) ,/, (NP Ohio/NNP))", "mill"),
        ("(NP (NP the/DT son/NN) (CONJP but/CC not/RB) (NP the/DT father/NN))", "son"),
        ("(NP (NP tea/NN) (CONJP rather/RB than/IN) (NP coffee/NN))", "tea"),
        ("(NP (CONJP not/RB only/RB) (NP tea/NN) but/CC (NP coffee/NN))", "tea | coffee"),
    ],
)
def test_a_name_is_what_the_phrase_stands_for(brackets, names):
    parse = parsed(brackets)
    assert joined(names_of(parse.tree, parse, parse.tree.words())) == names


def test_each_conjunct_has_its_place():
    parse = parsed("(NP (NP (NP two/CD border/NN guards/NNS) (PP at/IN (NP home/NN))) and/CC (NP a/DT dog/NN))")
    names = names_of(parse.tree, parse, parse.tree.words())
    assert names == [Name("border guards", 2, (0, 3)), Name("dog", 7, (6, 8))]


def test_who_gives_way_to_its_noun_wherever_the_parser_hangs_its_clause():
    parse = parsed("(VP met/VBD (NP a/DT nurse/NN) ,/, (SBAR (WHNP who/WP) (S (VP left/VBD))))")
    assert joined(names_of(parse.leaves[4], parse, parse.tree.words())) == "nurse"


def test_the_table_is_counted_from_the_places_of_roles():
    parse = parsed("(S (NP they/PRP) (VP fined/VBD (NP him/PRP)))")
    frame = Frame(Predicate(1, "fine", "fine.01"), (Argument("A0", ((0, 1),)), Argument("A2", ((2, 3),))))
    seen = ("2005", Proposition(AnnotatedSentence("", (), ()), frame, Target(parse, 1, "fine")))
    assert linking_table([seen] * 3).endswith("\nany\tfine\tA0\tA2\t-\t-\tyes\n")
    assert "fine\t" not in linking_table([seen])


def test_a_rare_verb_is_linked_as_its_frame_file_lists_its_roles():
    linking = linking_of("blick", "blick.01", {"version": 1, "roles": {"A1": "blicker", "A2": "blicked"}})
    assert (linking.subjects, linking.objects) == (("A1",), ("A2",))


@pytest.mark.parametrize(
    ("slots", "participant"),
    [
        ({"obj": "something"}, "agent"),
        ({"is_passive": "True"}, "patient"),
        ({"is_passive": "True", "subj": "something", "prep": "by"}, "agent"),
        ({"subj": "someone"}, "patient"),
        ({"subj": "someone", "prep": "at"}, None),
        ({"subj": "someone", "prep": "to", "obj2": "do"}, None),
        ({"wh": "when"}, None),
    ],
)
def test_a_question_asks_for_a_participant(slots, participant):
    empty = {"wh": "what", "subj": "", "obj": "", "obj2": "", "prep": "", "is_passive": "False"}
    assert asks_for(empty | slots) == participant


def test_a_name_is_right_if_its_last_word_is_in_an_answer():
    answered = AnsweredVerb("", (), 0, frozenset({"the", "guards"}), frozenset({"he"}))
    assert verdict_on("border guards", "he", answered) == (True, False, 2, 2)
    assert verdict_on("", "guards", answered) == (False, True, 1, 0)


def test_the_columns_agree_with_peoples_answers(mirror, run):
    (row,) = json.loads(run("participants", "wikinews", "--json").stdout)["participants"]
    assert row["verbs"] == 502 and row["% both right"] > 64 and row["% agent as patient"] < 2.5
    assert "Parses: builtin" in run("participants", "wikinews").stdout


@pytest.mark.parametrize(
    "text", ['"Stop the car," she shouted.', 'She said, "Stop the car."', '"Do not stop," said Kim.']
)
def test_the_speaker_of_a_command_is_not_its_agent(labeler, text):
    (stop,) = (frame for frame in labeler(text)[0].frames if frame.predicate.lemma == "stop")
    assert stop.agent == ""
