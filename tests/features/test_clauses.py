import pytest

from conll05.features.clauses import clause_of


def test_a_clause_has_its_verb_group_subject_and_negation(target_in):
    verb_phrase = "(VP (MD will) (RB not) (VP (VB have) (VP (VBN *paid) (PRT (RP up)))))"
    clause = clause_of(target_in(f"(S (NP (DT The) (NN guest)) {verb_phrase})"))
    assert (clause.lemma, clause.tag, clause.position, clause.next_word) == ("pay", "VBN", 5, "up")
    assert (clause.tense, clause.auxiliaries, clause.modals, clause.group_start) == ("MD", "will have", ("will",), 2)
    assert (clause.subject, clause.negation, clause.above) == ("guest", 3, None)


def test_a_modal_with_to_makes_no_clause_of_its_own(target_in):
    clause = clause_of(target_in("(S (NP (PRP She)) (VP (VBZ has) (S (VP (TO to) (VP (VB *pay))))))"))
    assert (clause.modals, clause.subject, clause.link.kind) == (("have to",), "she", "main")


@pytest.mark.parametrize(
    ("phrase", "lemma"),
    [("(VBD took) (NP (DT a) (NN *walk))", "take"), ("(VBD was) (ADJP (JJ *happy))", "be")],
)
def test_a_noun_or_adjective_has_the_clause_of_its_support_verb(phrase, lemma, target_in):
    assert clause_of(target_in(f"(S (NP (PRP She)) (VP {phrase}))")).lemma == lemma
