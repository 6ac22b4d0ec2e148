"""Finding the words that tell whether an act was meant, by spreading out through WordNet from a few.

Hu and Liu (2004) grow a list of opinion words so, by synonyms and antonyms. Here definitions are read too: a word that
means "without care" says the opposite of "care".
"""

import heapq
import re
from collections.abc import Iterator
from typing import NamedTuple

from conll05.data import word_list
from conll05.features.meanings import INTENDED, UNAWARE, UNINTENDED
from conll05.training.wordnet import ANTONYM, DERIVED, HYPONYM, PERTAINS, SIMILAR, Link, Synset, WordNet


class Leaning(NamedTuple):
    """What a sense says of whoever acts."""

    is_of_awareness: bool  # or else only of their will
    has_it: bool

    def opposite(self) -> "Leaning":
        return Leaning(self.is_of_awareness, not self.has_it)

    @property
    def intent(self) -> str:
        if self.has_it:
            return INTENDED
        return UNAWARE if self.is_of_awareness else UNINTENDED


Cues = dict[str, list[str]]  # what each word says of intent, and what it says when it is negated


class Reached(NamedTuple):
    strength: float  # 1 for a seed, and less with each step away from one
    leaning: Leaning


# Senses of words in the training pairs, as word.part.rank. The pairs that are checked on turn on none of these words.
SEEDS = {
    Leaning(False, True): "deliberately.r.1 voluntarily.r.1 willingly.r.1 carefully.r.1 maliciously.r.1 "
    "methodically.r.1 purpose.n.1 volition.n.1 choice.n.2 planning.n.3 mean.v.4 try.v.1 choose.v.2 decide.v.1 want.v.1",
    Leaning(False, False): "accidentally.r.1 accidentally.r.3 involuntarily.r.1 carelessly.r.1 erroneously.r.1 "
    "instinctively.r.1 automatically.r.1 clumsily.r.1 fortuitous.a.2 fortuity.n.1 luck.n.2 luck.n.3 mistake.n.1 "
    "mistake.n.2 coincidence.n.1 carelessness.n.1 duress.n.1 happen.v.3 force.v.1 oblige.v.1",
    Leaning(True, True): "knowingly.r.1 consciously.r.1 attentively.r.1 knowledge.n.1 notice.v.1 know.v.1 think.v.3",
    Leaning(True, False): "unknowingly.r.1 unconsciously.r.1 absentmindedly.r.1 inattention.n.1 sleep.n.1",
}
NEUTRAL = word_list("neutral")
# The share of a sense's strength that passes along each kind of link. These were chosen on the development pairs.
_PASSED_ON = {PERTAINS: 0.95, ANTONYM: 0.9, DERIVED: 0.85, SIMILAR: 0.85, HYPONYM: 0.8}
_BY_DEFINITION = 0.85
_BY_RANK = 0.87  # for each commoner sense that a word has
_DEFINING = 0.8  # the strength that a word needs to speak for those that it defines
_LEAST = 0.6  # and to be reached at all
_SURE = 0.72  # and to be listed
_DENIABLE = 0.85  # "not deliberately" tells of an accident, but "not freely" need not
_LONGEST_DEFINITION = 10  # words; a longer one mentions much that it does not mean
_NEGATORS = frozenset({"without", "not", "no", "lack", "lacking", "devoid", "failure", "absence", "against"})
_ABSTRACT = frozenset({"Tops", "act", "attribute", "cognition", "event", "feeling", "phenomenon", "state"})


def _seeds() -> Iterator[tuple[str, str, int, Leaning]]:
    for leaning, listed in SEEDS.items():
        for word, part, rank in (seed.split(".") for seed in listed.split()):
            yield word, part, int(rank), leaning


def _is_neutral(synset: Synset) -> bool:
    return _spellings(synset)[0] in NEUTRAL


def _spellings(synset: Synset) -> list[str]:
    return [word.lower().partition("(")[0] for word in synset.words]  # an adjective may be marked, as in "unaware(p)"


def _links(wordnet: WordNet) -> dict[str, list[Link]]:
    """Return the links that lead to no neutral sense.

    WordNet leads from an adverb to its adjective, and these lead back too.
    """
    links = {name: list(synset.links) for name, synset in wordnet.synsets.items()}
    for name in (name for name in links if name[0] == "r"):
        for kind, adjective in wordnet.synsets[name].links:
            if kind == PERTAINS:
                links[adjective].append(Link(PERTAINS, name))
    neutral = {name for name, synset in wordnet.synsets.items() if _is_neutral(synset)}
    return {name: [link for link in its_links if link.synset not in neutral] for name, its_links in links.items()}


def _spread(links: dict[str, list[Link]], sources: dict[str, Reached]) -> dict[str, Reached]:
    """Spread the leanings. Each sense takes the leaning that reaches it most strongly, by Dijkstra's algorithm."""
    reached: dict[str, Reached] = {}
    queue = sorted((-strength, name, leaning) for name, (strength, leaning) in sources.items())
    while queue:
        negated_strength, name, leaning = heapq.heappop(queue)
        if name in reached:
            continue
        reached[name] = Reached(-negated_strength, leaning)
        for kind, other in links[name]:
            strength = -negated_strength * _PASSED_ON.get(kind, 0)
            if strength >= _LEAST:
                heapq.heappush(queue, (-strength, other, leaning.opposite() if kind == ANTONYM else leaning))
    return reached


def _words(wordnet: WordNet, reached: dict[str, Reached], parts: str) -> dict[str, Reached]:
    """Return the words of these parts of speech, each by its strongest sense.

    Of the nouns, only abstract ones will do.
    """
    words: dict[str, Reached] = {}
    for name, (strength, leaning) in reached.items():
        synset = wordnet.synsets[name]
        if name[0] in parts and (name[0] != "n" or synset.field in _ABSTRACT):
            for word in (word for word in _spellings(synset) if name[0] == "v" or word not in NEUTRAL):
                found = Reached(strength * _BY_RANK ** wordnet.senses[name[0]][word].index(name), leaning)
                words[word] = max(found, words.get(word, found))
    return {word: found for word, found in words.items() if found.strength >= _LEAST}


def _by_definition(definition: str, defining: dict[str, Reached]) -> Iterator[Reached]:
    for clause in re.sub(r"\(.*?\)", "", definition).split(";"):
        words = re.findall(r"[a-z]+", clause)
        for place, word in enumerate(words if len(words) <= _LONGEST_DEFINITION else []):
            if found := defining.get(word):
                is_negated = not _NEGATORS.isdisjoint(words[:place])
                yield Reached(
                    found.strength * _BY_DEFINITION, found.leaning.opposite() if is_negated else found.leaning
                )


def _senses_of_intent(wordnet: WordNet) -> dict[str, Reached]:
    """Spread from the seeds, add the senses that the strongest words so found define, and spread again."""
    links = _links(wordnet)
    seeds = {wordnet.senses[part][word][rank - 1]: Reached(1.0, leaning) for word, part, rank, leaning in _seeds()}
    near = _words(wordnet, _spread(links, seeds), "nar")
    defining = {word: found for word, found in near.items() if found.strength >= _DEFINING}
    defined = {
        name: found
        for name, synset in wordnet.synsets.items()
        if name[0] in "ar" and not _is_neutral(synset)
        if (found := max(_by_definition(synset.definition, defining), default=None))
    }
    return _spread(links, defined | seeds)


def _at_least(strength: float, words: dict[str, Reached]) -> dict[str, Reached]:
    return {word: found for word, found in words.items() if found.strength >= strength and "_" not in word}


def _cues(words: dict[str, Reached], deniable: float) -> Cues:
    """Make cues of the words. Only a word that is `deniable` or stronger says the opposite when it is negated."""
    cues = {}
    for word, (strength, leaning) in sorted(words.items()):
        when_negated = leaning.opposite().intent if strength >= deniable else ""
        joined = word.replace("-", "")
        for spelling in (word, joined, joined.replace("minded", "-minded")):
            cues[spelling] = [leaning.intent, when_negated]
    return cues


def _adverbs_by_spelling(
    wordnet: WordNet, nouns: dict[str, Reached], adjectives: dict[str, Reached]
) -> dict[str, Reached]:
    """Find more adverbs by their spelling.

    WordNet lacks many adverbs whose adjectives it has, and files others apart from their adjectives and nouns.
    """
    adverbs = {
        f"{word}ly": found
        for word, found in adjectives.items()
        if word.endswith(("ous", "ive", "less", "ing", "al", "ent"))
        if found.strength >= _DENIABLE or f"{word}ly" not in wordnet.senses["r"]
    }
    for word, found in nouns.items():  # negligence, negligently
        spellings = [word.removesuffix("ce") + ending for ending in ("tly", "tally")]
        adverbs |= {adverb: found for adverb in spellings if word.endswith("ence") and adverb in wordnet.senses["r"]}
    return adverbs


def intent_words(wordnet: WordNet) -> tuple[Cues, Cues]:
    """Return the modifiers, and the verbs."""
    senses = _senses_of_intent(wordnet)
    nouns, adjectives, adverbs, verbs = (_words(wordnet, senses, part) for part in "narv")
    # A seed counts however rare its sense is, as the "mean" of "mean to" is.
    verbs |= {word: Reached(1.0, leaning) for word, part, _, leaning in _seeds() if part == "v"}
    # A weak link will do for a noun of mishap, which counts only in "by …" and the like; or if "un-" bears it out.
    weak = {word: found for word, found in nouns.items() if not found.leaning.has_it}
    weak |= {word: found for word, found in adverbs.items() if word[:2] == "un" and found.leaning.intent == UNAWARE}
    of_awareness = {word: found for word, found in adjectives.items() if found.leaning.is_of_awareness}
    modifiers = _cues(_at_least(_LEAST, weak) | _at_least(_SURE, of_awareness | nouns), _SURE)
    from_phrases = {word.removeprefix("by_"): found for word, found in adverbs.items() if word.startswith("by_")}
    for words in (from_phrases, _adverbs_by_spelling(wordnet, nouns, adjectives), adverbs):
        modifiers |= _cues(_at_least(_SURE, words), _DENIABLE)
    return modifiers, _cues(_at_least(_SURE, verbs), _SURE)
