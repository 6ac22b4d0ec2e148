import numpy as np
import pytest

from conll05 import InputError
from conll05.core.tree import read_tree
from conll05.features.atoms import ATOMS, GROUPS
from conll05.features.context import Parse, Target
from conll05.features.pruning import PRUNERS, candidate_for
from conll05.features.selection import FeatureSet
from conll05.features.templates import groups_of
from conll05.features.vectorise import FeatureIndex
from conll05.features.vocabulary import VocabularyBuilder

PAID = "(S (NP (DT The) (NN owner)) (VP (VBD paid) (NP (DT the) (NN fine)) (PP (IN in) (NP (NNP March)))))"


@pytest.fixture
def target(labeler):
    return lambda brackets=PAID: Target(Parse(read_tree(brackets), labeler.model.lexicon), 2, "pay")


def fitted(templates, candidates, atoms=ATOMS):
    builder = VocabularyBuilder([name for template in templates for name in template], atoms)
    builder.add(candidates)
    vocabulary, encoded = builder.finish()
    return FeatureIndex.fit(vocabulary, templates, encoded, 1)


def firing(index, candidate, keep=bool):
    (row,) = index.mask(index.transform(index.vocabulary.encode([candidate])), keep)
    return set(index.names(row[row >= 0]))


def test_features_keep_their_names_and_unknown_values_do_not_fire(target):
    owner, fine, march = (candidate_for(target(), *span) for span in ((0, 2), (3, 5), (5, 7)))
    index = fitted([("lemma",), ("lemma", "head_word")], [owner, fine])
    assert firing(index, fine) == {"lemma=pay", "lemma=pay & head_word=fine"}
    assert firing(index, march) == {"lemma=pay"}


def users(results, target):
    """An index fitted to a user's feature that gave these results, and a way to see what fires for another."""
    waiting, candidate = list(results), candidate_for(target(), 0, 2)

    def mine(candidate):
        return waiting.pop()

    index = fitted([("mine",), ("mine", "position")], [candidate] * len(waiting), FeatureSet(functions=[mine]).atoms)

    def fired(result, keep=lambda template: len(template) == 1):
        waiting.append(result)
        return {name.removeprefix("mine=") for name in firing(index, candidate, keep)}

    return fired


def test_each_item_of_a_users_list_fires(target):
    fired = users([["a", "b"], {"c"}, iter("d"), [], None, ("a", "z")], target)
    assert fired(["d", "c", "new", "b", "a", "a"]) == {"a", "b", "c", "d"}
    assert fired([]) == fired(None) == set() and fired(("a", "z")) == {"('a', 'z')"}
    assert fired(["b", "c"], lambda template: len(template) == 2) == {"b & position=before", "c & position=before"}


def test_a_users_number_fires_the_thresholds_that_it_reaches(target):
    fired = users([0.25, np.float32(0.5), 2, float("nan")], target)
    assert (fired(0.1), fired(0.3), fired(float("nan"))) == (set(), {"≥0.25"}, set())
    assert fired(99.5) == {"≥0.25", "≥0.5", "≥2"} == fired(2) - {"2"}
    assert users([True, False], target)(True) == {"True"}


@pytest.mark.parametrize("group", GROUPS)
def test_leaving_out_a_group_removes_its_conjunctions(group):
    full, fewer = (set(FeatureSet().templates(without=without, pos="all").together()) for without in ([], [group]))
    assert fewer < full and all(group in groups_of(template) for template in full - fewer)
    assert not any(group in ATOMS[name].groups for template in fewer for name in template)


def test_features_are_chosen_singly_by_group_and_by_conjunction():
    def chosen(*names, without=()):
        return ["+".join(template) for template in FeatureSet().templates(names, without).together()]

    assert chosen("phrase_type", "voice + lemma") == ["phrase_type", "voice+lemma"]
    rarer = ["ordinal_position", "child_ngrams"]
    assert chosen("group:phrase_type", without=["rule", *rarer]) == ["phrase_type", "marker"]
    assert chosen("group:phrase_type", without=["feature:phrase_type", *rarer]) == ["rule", "marker"]
    assert chosen("lemma", "head_word", "conjunctions") == ["lemma", "head_word", "lemma+head_word"]
    for names, message in ((["pth"], "unknown feature or group 'pth'"), (["conjunctions"], "no feature is left")):
        with pytest.raises(InputError, match=message):
            chosen(*names)


def test_without_the_words_group_no_feature_reads_another_word(target):
    other = PAID.replace("owner", "cook").replace("March", "town").replace(" in)", " at)")
    builder = VocabularyBuilder(FeatureSet().templates(without=["words"]).atom_names(), ATOMS)
    for brackets in (PAID, other):
        builder.add(PRUNERS["repaired"](target(brackets)))
    first, second = np.split(builder.finish()[1].first, 2)
    assert (first == second).all()


def test_pairs_joins_every_two_of_the_papers_features_before_it():
    chosen = FeatureSet().templates(["lemma", "voice", "wordless", "lemma+path", "position", "pairs", "length"])
    joined = [template for template in chosen.classification if len(template) > 1]
    assert joined == [("lemma", "path"), ("lemma", "voice"), ("lemma", "position"), ("voice", "position")]


def test_hundreds_of_templates_keep_their_features_apart(target):
    singles = [name for name, atom in ATOMS.items() if atom.scope == "phrase"][:26]
    templates = FeatureSet().templates([*singles, "pairs", "lemma+head_endings"]).classification
    candidates = [candidate_for(target(), *span) for span in ((0, 2), (3, 5), (5, 7))]
    index = fitted(templates, candidates)
    assert len(templates) == 26 + 325 + 1

    halves = [fitted(half, candidates) for half in (templates[:176], templates[176:])]
    for candidate in candidates:
        assert firing(index, candidate) == firing(halves[0], candidate) | firing(halves[1], candidate)
    assert "lemma=pay & head_endings=ner" in firing(index, candidates[0])
    assert firing(index.only(templates[176:].__contains__), candidates[0]) == firing(halves[1], candidates[0])
