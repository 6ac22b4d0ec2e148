"""Learning which nouns and adjectives are predicates, for `models/nominals.py`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from conll05.corpora import SETS, load_corpus
from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon
from conll05.models import nominals
from conll05.models.choice import Choices, Weights
from conll05.recipes import Recipe
from conll05.training.data import TrainingSet

_CLASSES_OF_EVENTS = ("act", "event", "process")  # WordNet's


class _Word(NamedTuple):
    """A noun or adjective that has a roleset, in one sentence."""

    entry: str
    features: list[str]
    is_marked: bool  # as a predicate
    names_an_act: bool


def train_finder(data: Sequence[TrainingSet], lexicon: Lexicon, recipe: Recipe) -> Weights:
    """Return the finder's weights. A word that is left unmarked teaches that it is no predicate, with two exceptions.

    An example of the frame files marks only one word. And EWT never marks some nouns that plainly name an act, such as
    "merger", "theft" and "liquidation": 174 words of its training split.
    """
    choices = Choices()
    for part in data:
        if all(frame.predicate.pos == "verb" for sentence in part.sentences for frame in sentence.frames):
            continue
        words = list(_words(part, lexicon, recipe))
        ever_marked = {word.entry for word in words if word.is_marked}
        marks_only_one = part.source.set.startswith("examples")
        for word in words:
            was_overlooked = marks_only_one or (word.names_an_act and word.entry not in ever_marked)
            if word.is_marked or not was_overlooked:
                choices.add([word.features, []], [word.is_marked, not word.is_marked], [0.0, 0.0])
    return choices.fit(nominals.SCHEDULE, recipe.seed)


def _words(part: TrainingSet, lexicon: Lexicon, recipe: Recipe) -> Iterator[_Word]:
    # Sentences with no predicate at all teach too, and a named set still has them.
    whole = load_corpus(part.source.set, None, recipe.pos, recipe.scheme) if part.source.set in SETS else ()
    sentences = [*part.sentences, *(sentence for sentence in whole if not sentence.frames)]
    for sentence, parsed in replace(part, sentences=sentences).parsed():
        marked = {frame.predicate.index for frame in sentence.frames}
        for target in nominals.possible_nominals(Parse(parsed.best_tree, lexicon), recipe.pos):
            features = nominals.nominal_features(target)
            yield _Word(target.entry, features, target.index in marked, _names_an_act(target, lexicon))


def _names_an_act(target: Target, lexicon: Lexicon) -> bool:
    """Tell whether a noun is made from a verb, as "merger" is from "merge", and WordNet takes it for an event."""
    word = target.entry.rpartition("-")[0]
    is_made_from_a_verb = target.pos == "noun" and word != target.lemma and lexicon.is_verb(target.lemma)
    return is_made_from_a_verb and lexicon.noun_class(word) in _CLASSES_OF_EVENTS
