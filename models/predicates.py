"""Finding the predicates of a parsed sentence: its main verbs, and never its auxiliaries."""

from dataclasses import replace

from conll05.core.english import AUXILIARY_LEMMAS, FORMS_OF_NOT
from conll05.core.sentences import ParsedSentence
from conll05.core.tree import Tree
from conll05.features.lexicon import Lexicon

SEMI_MODALS = frozenset({"going", "gon", "used", "ought"})  # before "to"
PREPOSITIONS = frozenset({"according", "regarding", "concerning", "pending", "barring", "following"})


def is_auxiliary(verb: Tree, lemma: str) -> bool:
    """Tell whether a verb only serves another, as in "has left", "is going to leave" or "Did she?"."""
    assert verb.parent is not None
    clause = verb.parent
    if verb.word.lower() in ("got", "gon") and clause.words()[1:2] in (["ta"], ["na"]):  # however they were parsed
        return True
    later = [sister for sister in clause.children[verb.rank + 1 :] if sister.label not in ("RB", "ADVP")]
    if later and later[0].label == "S" and later[0].children[0].label == "VP" and later[0].leaves()[0].label == "TO":
        word = verb.word.lower()
        return lemma == "have" or (word in SEMI_MODALS and (word != "used" or verb.label == "VBD"))
    if lemma not in AUXILIARY_LEMMAS:
        return False
    if clause.label in ("SQ", "SINV") and lemma == "do":  # "Did she?" has no main verb
        return True
    for sister in later:
        if sister.label in ("CC", "CONJP"):  # "has and keeps": what follows is a conjunct
            return False
        if sister.label in ("ADJP", "UCP"):  # "is busy trying", "is clean and well run": it has a complement
            return False
        if sister.label == "VP" or (sister.label.startswith("VB") and sister is later[0]):
            return True
    # "She doesn't." The main verb is left unsaid.
    negated = any(sister.word.lower() in FORMS_OF_NOT for sister in clause.children[verb.rank + 1 :])
    return lemma in ("do", "have") and negated and not later


def find_predicates(tree: Tree, lexicon: Lexicon) -> dict[int, str]:
    """Return each main verb's lemma, by its position."""
    found = {}
    for leaf in tree.leaves():
        if leaf.label.startswith("VB") and leaf.parent:
            word = leaf.word.lower()
            lemma = lexicon.predicate_lemma(word, leaf.label)
            is_preposition = word in PREPOSITIONS and leaf.parent.label == "PP"
            is_word = lemma[:1].isalpha() and word not in ("ca", "wo")
            if is_word and not is_preposition and not is_auxiliary(leaf, lemma):
                found[leaf.start] = lemma
    return found


def with_lemmas(sentence: ParsedSentence, lexicon: Lexicon) -> ParsedSentence:
    """Return the sentence with a lemma for each of its predicates that has none."""
    leaves = sentence.best_tree.leaves()
    lemmas = {
        index: lemma or lexicon.predicate_lemma(leaves[index].word.lower(), leaves[index].label)
        for index, lemma in sorted(sentence.predicates.items())
    }
    return replace(sentence, predicates=lemmas)
