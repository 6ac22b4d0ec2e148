"""Building words.zip: word classes from WordNet and VerbNet, and clusters from plain text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np

from conll05._support import archive
from conll05._support.arrays import Array
from conll05._support.files import StrPath
from conll05._support.progress import log, progress
from conll05.core.english import FORMS_OF_BE, FORMS_OF_DO, FORMS_OF_HAVE, INDEFINITE_PERSONS, PERSONAL_PRONOUNS
from conll05.corpora import load_corpus
from conll05.training.verbnet import read_slots
from conll05.training.wordnet import WordNet, lines_in, read_wordnet

BUNDLED_WORD_LISTS = archive.BUNDLED / "words.zip"
_PRONOUN_CLASSES = {  # WordNet has no pronouns
    **dict.fromkeys(sorted({*INDEFINITE_PERSONS, "who", "whom", "people"}), "person"),
    **{
        form: pronoun.subject if pronoun.subject in ("it", "they") else "person"
        for pronoun in PERSONAL_PRONOUNS
        for form in (pronoun.subject, pronoun.object, pronoun.reflexive)
        if form != "yourselves"  # the bundled models were trained without it
    },
}
COMMON_VERB_FORMS = {
    **dict.fromkeys(sorted(FORMS_OF_BE - {"be"}), "be"),
    **dict.fromkeys(sorted(FORMS_OF_HAVE - {"have"}), "have"),
    **dict.fromkeys(sorted(FORMS_OF_DO - {"do"}), "do"),
    "goes": "go",
}
_COARSE, _FINE = 64, 12  # the number of clusters, and of the smaller ones in each
_DIMENSIONS = 80  # of a word's vector
_SMOOTHING = 0.75  # a power of the neighbours' counts, against PMI's liking for rare ones (Levy et al. 2015)


class _Context(NamedTuple):
    """A position beside a word, whose occupants describe it."""

    before: int  # how many words before; negative for after
    vocabulary: int  # only this many of the commonest words count
    weight: float


_CONTEXTS = (_Context(1, 5000, 1.0), _Context(-1, 5000, 1.0), _Context(2, 1500, 0.5), _Context(-2, 1500, 0.5))


def _wordnet_classes(wordnet: WordNet, part: str) -> dict[str, str]:
    """Return the lexicographer file of each word's commonest sense. Names keep their capital, and so stay apart."""
    classes: dict[str, str] = {}
    for word, senses in wordnet.senses[part].items():
        for synset in (wordnet.synsets[name] for name in senses if "_" not in word):
            classes.setdefault(word if word in synset.words else word.title(), synset.field)
    return classes


def _verbnet_classes(folder: Path) -> dict[str, str]:
    """Return each verb's first class, cut to two levels: give-13.1.xml gives 13.1."""
    classes: dict[str, str] = {}
    for path in sorted(folder.glob("*.xml")):
        for member in ElementTree.parse(path).iter("MEMBER"):
            classes.setdefault(member.get("name", ""), ".".join(path.stem.partition("-")[2].split(".")[:2]))
    return {verb: name for verb, name in classes.items() if verb.isalpha()}


def _associations(text: Array, counts: Array, context: _Context) -> Any:
    """Return a sparse matrix of words by neighbours: weight × √(max(PMI, 0) × log(1 + count)).

    `text` has each token's rank by frequency, and `counts` the frequency at each rank. Rarer tokens are left out.
    """
    from scipy.sparse import coo_matrix

    neighbours = np.roll(text, context.before)
    seen = (text < len(counts)) & (neighbours < context.vocabulary)
    ones = np.ones(seen.sum(), np.float32)
    pairs = coo_matrix((ones, (text[seen], neighbours[seen])), (len(counts), context.vocabulary))
    pairs = pairs.tocsr().tocoo()  # sums the repeats
    smoothed = np.asarray(pairs.sum(axis=0)).ravel() ** _SMOOTHING
    expected = counts[pairs.row] * smoothed[pairs.col] / smoothed.sum()
    pairs.data = context.weight * np.sqrt(np.log(pairs.data / expected).clip(0) * np.log1p(pairs.data))
    return pairs


def cluster_words(sentences: Iterable[Sequence[str]], least: int = 3, seed: int = 0) -> dict[str, str]:
    """Group words by their neighbours: positive PMI, reduced by SVD, then k-means on two levels."""
    from scipy.sparse import hstack
    from sklearn.cluster import KMeans
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    tokens = [word.lower() for sentence in sentences for word in ("<s>", *sentence)]
    words, counts = zip(*[pair for pair in Counter(tokens).most_common() if pair[1] >= least], strict=True)
    number = {word: position for position, word in enumerate(words)}
    text = np.array([number.get(token, len(words)) for token in tokens])
    blocks = [_associations(text, np.array(counts), context) for context in _CONTEXTS]
    left, sizes, _ = randomized_svd(normalize(hstack(blocks).tocsr()), _DIMENSIONS, random_state=seed)
    vectors = normalize(left * np.sqrt(sizes))
    weights = np.sqrt(counts)
    coarse = KMeans(min(_COARSE, len(words)), n_init=2, random_state=seed).fit_predict(vectors, sample_weight=weights)
    clusters = {}
    for group in np.unique(coarse):
        members = np.flatnonzero(coarse == group)
        fine = KMeans(min(_FINE, len(members)), n_init=1, random_state=seed)
        labels = fine.fit_predict(vectors[members], sample_weight=weights[members])
        clusters.update({words[member]: f"{group}.{label}" for member, label in zip(members, labels, strict=True)})
    return clusters


def build_word_lists(path: StrPath) -> None:
    """Distil NLTK's WordNet, VerbNet and plain-text corpora, so that neither training nor labelling needs them."""
    from conll05.training.plain_text import SOURCES, nltk_corpus

    wordnet = nltk_corpus("wordnet")
    senses = read_wordnet(wordnet)
    nouns = _wordnet_classes(senses, "n")
    nouns.update(
        {
            plural: nouns[one]
            for plural, one, *_ in lines_in(wordnet / "noun.exc")
            if one in nouns and plural not in nouns
        }
    )
    nouns.update(_PRONOUN_CLASSES)
    irregular = {form: lemma for form, lemma, *_ in lines_in(wordnet / "verb.exc") if "_" not in form}
    irregular.update(COMMON_VERB_FORMS)
    verbs = {**_wordnet_classes(senses, "v"), **_verbnet_classes(nltk_corpus("verbnet"))}
    text = [words for read, _ in progress(SOURCES.values(), "Reading plain text") for words in read()]
    text += [list(sentence.words) for name in ("train-words", "ewt-train") for sentence in load_corpus(name)]
    log.info("Clustering words")
    content: dict[str, Any] = {
        "irregular": irregular,
        "verb_classes": verbs,
        "noun_classes": nouns,
        "clusters": cluster_words(text),
    }
    content["parts_of_speech"] = _parts_of_speech(wordnet)
    content["verbnet_slots"] = read_slots(nltk_corpus("verbnet3"))
    archive.save(path, "words", content)


def _parts_of_speech(wordnet: Path) -> dict[str, str]:
    """Return what each word can be, as in "nv". The parser's tagger leans on this for words that it never saw."""
    parts: dict[str, str] = defaultdict(str)
    for letter, part in zip("nvar", ("noun", "verb", "adj", "adv"), strict=True):
        forms = [cells[0] for cells in lines_in(wordnet / f"index.{part}") if cells[0].isalpha()]
        for word in forms:
            parts[word] += letter
        for word in dict.fromkeys(cells[0] for cells in lines_in(wordnet / f"{part}.exc") if cells[0].isalpha()):
            parts[word] += letter.upper()
    return parts


def word_lists() -> dict[str, Any]:
    """Return the bundled lists: `irregular`, `verb_classes`, `noun_classes`, `clusters` and `parts_of_speech`."""
    with archive.opened(BUNDLED_WORD_LISTS, "words") as content:
        return content
