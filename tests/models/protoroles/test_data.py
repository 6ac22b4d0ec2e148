from conll05.core.sentences import AnnotatedSentence
from conll05.models.protoroles.data import Pair, Rating, gold_labels, load_pairs


def test_the_two_label_recipes():
    responses = {"both": [5, 3], "low": [4, 3], "inapplicable": [5, None], "neither": [None, None]}
    ratings = {name: [Rating("a", value, value is not None) for value in both] for name, both in responses.items()}
    rated = [Pair(AnnotatedSentence("s", ("It", "fell"), ()), 1, ((0, 1),), 0, ratings)]
    names = list(rated[0].ratings)
    assert gold_labels(rated, names).tolist() == [[True, False, False, False]]
    assert gold_labels(rated, names, "jiant").tolist() == [[True, False, True, False]]


def test_the_corpora_have_their_published_sizes(mirror):
    assert [len(pairs) for pairs in load_pairs("spr2").values()] == [4877, 632, 582]
    spr1 = load_pairs("spr1")
    assert [len(pairs) for pairs in spr1.values()] == [7505, 928, 934]
    assert sum(not pair.sentence.wordless for pair in spr1["test"]) == 335
    shared = load_pairs("spr1", training_sections_only=True)["train"]
    assert {pair.sentence.name[:2] for pair in shared} == {f"{section:02}" for section in range(2, 22)}
