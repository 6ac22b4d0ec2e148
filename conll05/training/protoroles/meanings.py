"""Building meanings.zip: what WordNet and VerbNet (Kipper Schuler 2005) say that bears on proto-role properties."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from conll05._support import archive
from conll05._support.files import StrPath
from conll05.corpora.framenet import read_role_table
from conll05.features.meanings import Meanings, VerbMeaning, bundled_meanings
from conll05.features.word_tables import everyday_noun_classes, verb_entailments
from conll05.training.protoroles.intent_words import intent_words
from conll05.training.wordnet import WordNet, lines_in, read_wordnet

# A class's effect is the first of these whose predicates its first frame has. "!" is VerbNet's "not".
_EFFECTS = {
    "destruction": {"destroyed", "!alive result", "!exist result", "take_in", "disappear"},
    "creation": {"exist result", "created_image", "made_of"},
    "transfer": {"ch_of_poss"},
    "motion": {"motion", "ch_of_loc"},
    "change": {"ch_of_state", "ch_on_scale", "degradation_material_integrity", "harmed", "mingled", "apart", "cooked"},
    "message": {"tr_of_info"},
    "contact": {"contact", "exert_force"},
    "experience": {"perceive", "emotional_state", "desire", "experience", "discomfort"},
    "reflex": {"involuntary", "body_process"},
}


def _effect(verb_class: Element) -> str:
    predicates = set()
    for predicate in verb_class.iterfind("FRAMES/FRAME[1]/SEMANTICS/PRED"):
        name = predicate.get("value", "")
        arguments = [argument.get("value", "") for argument in predicate.iter("ARG")]
        time = arguments[0].partition("(")[0] if arguments else ""
        predicates |= {name, f"{predicate.get('bool', '')}{name} {time}", *arguments}
    effect = next((effect for effect, marks in _EFFECTS.items() if marks & predicates), "other")
    return f"caused {effect}" if "cause" in predicates else effect


def _members(verbnet: Path) -> Iterator[tuple[str, Element, Element]]:
    """Yield each verb's entry, behind its class's name and the class."""
    for path in sorted(verbnet.glob("*.xml")):
        verb_class = ElementTree.parse(path).getroot()
        for member in verb_class.iter("MEMBER"):
            yield path.stem.partition("-")[0], verb_class, member


def _effects(verbnet: Path, wordnet_folder: Path) -> dict[str, str]:
    """Return, of each verb's classes, the effect that its commonest senses have. A sense counts for 1 / its rank."""
    ranks = {key.removesuffix("::"): int(rank) for key, _, rank, _ in lines_in(wordnet_folder / "index.sense")}
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for _, verb_class, member in _members(verbnet):
        senses = [key.lstrip("?") for key in member.get("wn", "").split()]
        votes[member.get("name", "")][_effect(verb_class)] += sum(1 / ranks[key] for key in senses if key in ranks)
    return {verb: max(counts, key=counts.__getitem__) for verb, counts in votes.items()}


def _verb_meaning(wordnet: WordNet, verb: str, effect: str | None) -> list[str | None]:
    """Return the first fields of a `VerbMeaning`.

    A hypernym is named by its first word and its field, since several senses may share a first word.
    """
    line = [wordnet.synsets[name] for name in wordnet.ancestry(wordnet.senses["v"][verb][0])]
    root, branch, *_ = [f"{synset.words[0]} ({synset.field})" for synset in (*reversed(line), line[0])]
    return [effect, line[0].field, root, branch]


def build_meanings(path: StrPath) -> None:
    """Distil NLTK's WordNet and VerbNet, so that training the property model needs neither."""
    from conll05.training.plain_text import nltk_corpus

    folder, verbnet = nltk_corpus("wordnet"), nltk_corpus("verbnet3")
    wordnet = read_wordnet(folder)
    effects = _effects(verbnet, folder)
    verbs = {verb: _verb_meaning(wordnet, verb, effects.get(verb)) for verb in wordnet.senses["v"] if verb.isalpha()}
    archive.save(path, "meanings", Meanings(*intent_words(wordnet), verbs).to_json())


def _frame_elements() -> dict[str, list[str]]:
    """Return each verb's entries in FrameNet's table of roles."""
    elements = defaultdict(list)
    for (verb, frame, element), role in read_role_table().items():
        elements[verb].append(f"{frame}:{element}:{role}")
    return elements


def meanings_for(corpus: str) -> Meanings:
    """Return the verbs' meanings for a corpus.

    Only SPR1's templates read FrameNet's elements and the entailments, so only its model carries them.
    """
    meanings = replace(bundled_meanings(), nouns=everyday_noun_classes())
    if corpus != "spr1":
        return meanings
    verbs = {verb: VerbMeaning(*values) for verb, values in meanings.verbs.items()}
    for verb, elements in _frame_elements().items():
        verbs[verb] = verbs.get(verb, VerbMeaning())._replace(elements=" ".join(elements))
    for verb, entailments in verb_entailments().items():
        verbs[verb] = verbs.get(verb, VerbMeaning())._replace(entailments=" ".join(entailments))
    return replace(meanings, verbs={verb: list(meaning) for verb, meaning in verbs.items()})
