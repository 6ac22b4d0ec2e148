import pytest

from conll05.features.clauses import clause_of
from conll05.features.implication import Ground, is_future
from conll05.features.veridicality import NO, OPEN, YES

TO_PAY = "(S (VP (TO to) (VP (VB *pay))))"
THAT_I_PAID = "(SBAR (IN that) (S (NP (PRP I)) (VP (VBD *paid))))"


def she(verb_phrase):
    return f"(S (NP (PRP She)) (VP {verb_phrase}))"


@pytest.mark.parametrize(
    ("brackets", "ground", "implied"),
    [
        (she("(VBD *paid)"), Ground.ASSERTION, YES),
        (she("(MD could) (RB not) (VP (VB *pay))"), Ground.ASSERTION, NO),
        (she("(MD may) (RB not) (VP (VB *pay))"), Ground.ASSERTION, OPEN),
        ("(NP (DT the) (VBG *paying) (NNS guests))", Ground.PARTICIPLE, YES),
        (she(f"(VBD did) (RB not) (VP (VB know) {THAT_I_PAID})"), Ground.FACTIVE, YES),
        (she(f"(VBD failed) {TO_PAY}"), Ground.IMPLICATIVE, NO),
        (she(f"(VBD did) (RB not) (VP (VB fail) {TO_PAY})"), Ground.IMPLICATIVE, YES),
        (she(f"(VBD said) {THAT_I_PAID}"), Ground.REPORT, YES),
        (she(f"(VBD did) (RB not) (VP (VB say) {THAT_I_PAID})"), Ground.REPORT, OPEN),
        (she(f"(VBD hoped) {TO_PAY}"), Ground.ATTITUDE, OPEN),
        (she(f"(VBD walked) {TO_PAY}"), Ground.INFINITIVE, OPEN),
        (she("(VBD left) (PP (IN without) (S (VP (VBG *paying))))"), Ground.OMISSION, NO),
        ("(SQ (VBD Did) (NP (PRP she)) (VP (VB *pay)) (. ?))", Ground.QUESTION, OPEN),
        (f"(SBAR (IN If) {she('(VBZ *pays)')})", Ground.CONDITION, OPEN),
        ("(S (VP (VB *Pay)))", Ground.IMPERATIVE, OPEN),
        (she(f"(MD will) (VP (VB manage) {TO_PAY})"), Ground.INHERITED, OPEN),
    ],
)
def test_what_is_implied_and_on_what_ground(brackets, ground, implied, target_in):
    clause = clause_of(target_in(brackets))
    assert (clause.setting.ground, clause.implied) == (ground, implied)


@pytest.mark.parametrize(
    ("brackets", "expected"),
    [
        (she("(MD will) (VP (VB *pay))"), True),
        (she(f"(MD will) (VP (VB manage) {TO_PAY})"), True),
        (she("(MD might) (VP (VB *pay))"), False),
        (f"(SBAR (IN If) {she('(MD will) (VP (VB *pay))')})", False),
    ],
)
def test_the_future_is_inherited_but_is_not_supposed(brackets, expected, target_in):
    assert is_future(clause_of(target_in(brackets))) is expected
