"""The shared task's layers, joined with the words that CoNLL-2000 made public."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from conll05.core.conventions import raise_punctuation
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import NO_WORD, treebank_words
from conll05.corpora.archives import Members, lines_of
from conll05.corpora.propbank import Proposition
from conll05.formats.columns import Block, read_blocks
from conll05.formats.conll2005 import entity_types
from conll05.formats.props import read_frames

TRAINING_SECTIONS = tuple(f"{number:02}" for number in range(2, 22))
# The sections in each file of CoNLL-2000, and their sentences.
_PUBLIC = {"train": {"15": 2118, "16": 2785, "17": 1771, "18": 2262}, "test": {"20": 2012}}
Words = tuple[str, ...]


def _blocks(members: Members, name: str) -> list[Block]:
    return list(read_blocks(lines_of(members[name]), name)) if name in members else []


def test_words(tests: Members) -> dict[str, list[Words]]:
    """Return the words of each sentence of the `wsj` and `brown` test sets."""
    return {part: [block.columns()[0] for block in _blocks(tests, f"{part}.words")] for part in ("wsj", "brown")}


def public_words(conll2000: Members) -> dict[str, list[Words]]:
    """Return the words of each sentence of sections 15 to 18 and 20, which CoNLL-2000 published."""
    words = {}
    for file, sections in _PUBLIC.items():
        blocks = iter(_blocks(conll2000, file))
        for section, size in sections.items():
            words[section] = [next(blocks).columns()[0] for _ in range(size)]
    return words


def _usual_tag(charniak: str, upc: str) -> str:
    """No other parser has Charniak's AUX tags, and his section 24 tags opening quotation marks as closing ones."""
    if charniak.startswith("AUX"):
        return upc if upc.startswith("VB") else "VBZ"
    return upc if upc == "``" else charniak


def _trees(words: Sequence[str], upc: Block, charniak: Block, collins: Block) -> dict[str, str]:
    """Return the three analyses that the shared task gave out, as brackets."""
    tags, chunks, clauses = upc.columns()
    own_tags, parse = charniak.columns()
    own_tags = tuple(map(_usual_tag, own_tags, tags))
    trees = {
        "chunks": upc.tree(words, tags, clauses, chunks),
        "charniak": charniak.tree(words, own_tags, parse),
        "collins": raise_punctuation(collins.tree(words, *collins.columns())),
    }
    return {name: str(tree) for name, tree in trees.items()}


def read_section(members: Members, section: str, words: list[Words] | None) -> Iterator[AnnotatedSentence]:
    """Join a section's layers, which are a file each. Without `words`, its sentences are wordless."""
    names = ("props", "ne", "synt.upc", "synt.cha", "synt.col2")
    layers = [_blocks(members, f"{section}.{name}") for name in names]
    senses = _blocks(members, f"{section}.senses")
    for number, (props, entities, *syntax) in enumerate(zip(*layers, strict=True)):
        targets, *arguments = props.columns()
        tokens = words[number] if words else (NO_WORD,) * len(targets)
        yield AnnotatedSentence(
            f"{section}:{number}",
            tokens,
            read_frames(props, targets, arguments, senses[number].columns()[0] if senses else None),
            _trees(treebank_words(tokens) if words else tokens, *syntax),
            entity_types(entities, entities.columns()[0]),
            wordless=not words,
        )


def link_to_propbank(sentences: list[AnnotatedSentence], propositions: list[Proposition]) -> list[AnnotatedSentence]:
    """Find each target's line in prop.txt, by aligning the two sequences of verbs."""
    targets = [frame.predicate.lemma for sentence in sentences for frame in sentence.frames]
    matcher = SequenceMatcher(None, targets, [proposition.lemma for proposition in propositions], autojunk=False)
    line_of_target = {
        block.a + offset: propositions[block.b + offset]
        for block in matcher.get_matching_blocks()
        for offset in range(block.size)
    }
    lines = (line_of_target.get(number) for number in range(len(targets)))
    return [_with_lines(sentence, [next(lines) for _ in sentence.frames]) for sentence in sentences]


def _with_lines(sentence: AnnotatedSentence, lines: list[Proposition | None]) -> AnnotatedSentence:
    """Note each frame's key. A wordless sentence also takes what its lines tell of prepositions and voice."""
    sentence = replace(sentence, keys=tuple(line.key if line else "" for line in lines))
    if not sentence.wordless:
        return sentence
    frames, passives = [], []
    for frame, line in zip(sentence.frames, lines, strict=True):
        prepositions = line.prepositions() if line else {}
        arguments = tuple(replace(argument, text=prepositions.get(argument.role, "")) for argument in frame.arguments)
        frames.append(replace(frame, arguments=arguments))
        if line and line.inflection.endswith("p"):
            passives.append(frame.predicate.index)
    return replace(sentence, frames=tuple(frames), passives=tuple(passives))
