from conll05.features.meanings import VerbMeaning
from conll05.features.word_tables import read_word_table, verb_entailments
from conll05.training.protoroles.meanings import bundled_meanings, meanings_for


def test_a_verb_has_each_heading_that_it_stands_under(tmp_path):
    table = tmp_path / "entailments.txt"
    table.write_text("# not a verb\n== contact: it touches\nhit\nsmash\n\n== destruction: it ends\nkill smash\n")
    assert read_word_table(table) == {"hit": ["contact"], "smash": ["contact", "destruction"], "kill": ["destruction"]}


def test_every_verb_with_entailments_has_a_frame_file(labeler):
    assert verb_entailments().keys() <= labeler.model.lexicon.rolesets.keys()


def test_spr1_adds_to_a_verbs_meaning_and_takes_nothing_away():
    plain, full = (VerbMeaning(*meanings_for(corpus).verbs["sell"]) for corpus in ("spr2", "spr1"))
    assert full.entailments == "transfer" and "Commerce_sell:Buyer:A2" in full.elements.split()
    assert full._replace(elements=None, entailments=None) == plain
    assert meanings_for("spr2").verbs == bundled_meanings().verbs
