"""The English Web Treebank: PropBank's trees and frames, joined with Universal Dependencies' words."""

from collections.abc import Iterator
from dataclasses import replace

from conll05.core.conventions import make_classic
from conll05.core.hyphens import join_hyphens
from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import treebank_words
from conll05.corpora.archives import Members, lines_of
from conll05.formats.columns import Block, read_blocks
from conll05.formats.conll2012 import read_sentence

SPLITS = ("train", "dev", "test")
Rows = list[list[str]]  # a sentence in CoNLL-U
FORM, LEMMA, HEAD = 1, 2, 6  # its columns
_TAGS, _PARSE = 4, 5  # the columns of a skeleton


def dependency_documents(ud: Members, split: str) -> Iterator[tuple[str, list[Rows]]]:
    """Yield each document's name and its sentences' CoNLL-U rows, in corpus order."""
    for name in filter(None, lines_of(ud[f"file-lists/files.{split}"])):
        paragraphs = ud[f"sources/{name}"].decode("utf-8").split("\n\n")
        rows = ([line.split("\t") for line in text.split("\n") if line[:1].isdigit()] for text in paragraphs)
        yield name.removesuffix(".conllu"), [sentence for sentence in rows if sentence]


def _sentence(name: str, block: Block, rows: Rows) -> AnnotatedSentence:
    """Return a PropBank skeleton, which has no words, filled in from the same sentence's CoNLL-U rows."""
    tokens = tuple(row[FORM] for row in rows)
    words, columns = treebank_words(tokens), block.columns()
    sentence = read_sentence(block, words).annotated()
    # A roleset may be named for a related word, so a verb's lemma is UD's.
    frames = tuple(
        replace(frame, predicate=replace(frame.predicate, lemma=rows[frame.predicate.index][LEMMA].lower()))
        if frame.predicate.pos == "verb"
        else replace(frame, predicate=replace(frame.predicate, lemma=""))
        for frame in sentence.frames
    )
    joined = make_classic(join_hyphens(block.tree(words, columns[_TAGS], columns[_PARSE])))
    trees = {"gold": str(make_classic(block.tree(words, columns[_TAGS], columns[_PARSE])))}
    if joined.end < len(words):
        trees["joined"] = str(joined)
    return replace(sentence, name=name, words=tokens, frames=frames, trees=trees)


def read_split(ud: Members, skeletons: Members, split: str) -> Iterator[AnnotatedSentence]:
    """Sentences are named by their 1-based position in the UD split, as SPR2 names them.

    Where a sentence has split hyphens, its `joined` tree has them as the classic Treebank would, for training parsers.
    """
    position = 0
    for document, sentences in dependency_documents(ud, split):
        if (skeleton := skeletons.get(document.replace("/", "/00/"))) is not None:
            blocks = read_blocks(lines_of(skeleton), document)
            for number, (block, rows) in enumerate(zip(blocks, sentences, strict=True), position + 1):
                yield _sentence(f"{split}:{number}", block, rows)
        position += len(sentences)
