"""Unlabelled English from NLTK's data packages, for the built-in parser and the word clusters to learn from."""

import html
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from conll05._support.errors import Conll05Error
from conll05.core.spelling import treebank_words
from conll05.text import split_sentences, tokenise
from conll05.text.words import is_word

Words = list[str]
NOVELS = ("austen-persuasion", "bryant", "burgess", "carroll", "chesterton", "edgeworth")
_ABBREVIATED = frozenset({"Mln", "Dlrs", "Pct", "Qtr", "Net", "Stg", "Billion"})
# Reuters' house style, and the Journal's.
_REUTERS_STYLE = (
    (r"\bmln\b", "million"),
    (r" pct\b", "%"),
    (r"\bcts\b", "cents"),
    (r"(\d[\d.,]*(?: [mb]illion)?) [dD]lrs?\b", r"$\1"),
    (r"\b(Inc|Corp|Co|Ltd)\b(?!\.)", r"\1."),
    (r" ?<[A-Z.]+>|[<>]", ""),
)


def nltk_corpus(name: str) -> Path:
    """Return the folder of an unzipped NLTK corpus."""
    import nltk

    for root in nltk.data.path:
        if (folder := Path(root, "corpora", name)).is_dir():
            return folder
    raise Conll05Error(f"NLTK's {name} corpus is missing; run `python -m nltk.downloader {name}`, and unzip it")


def _read(corpus: str, pattern: str) -> Iterator[str]:
    for path in sorted(nltk_corpus(corpus).glob(pattern)):
        yield path.read_bytes().decode("utf-8", errors="ignore").replace("\r", "")


def _sentences(text: str) -> Iterator[Words]:
    return (treebank_words(sentence.tokens) for sentence in split_sentences(text))


def _lines(corpus: str, *patterns: str) -> Iterator[Words]:
    """Read a corpus that has a paragraph on each line."""
    for pattern in patterns:
        for text in _read(corpus, pattern):
            yield from _sentences(re.sub(r"(?m)^[\w #]{1,25}: ", "", text).replace("\n", "\n\n"))


def reuters_stories(files: str = "*/*") -> Iterator[list[str]]:
    """Yield the paragraphs of each of Reuters' stories, without its headline, and in the Journal's style."""
    for story in _read("reuters", files):
        paragraphs = [" ".join(each.split()) for each in re.split(r"\n {5,}", html.unescape(story).partition("\n")[2])]
        for pattern, replacement in _REUTERS_STYLE:
            paragraphs = [re.sub(pattern, replacement, paragraph) for paragraph in paragraphs]
        yield paragraphs


def _reuters() -> Iterator[Words]:
    for paragraphs in reuters_stories():
        for paragraph in paragraphs:
            yield from _sentences(paragraph)


def headlines() -> list[Words]:
    """Return the titles of ABC's stories, and those of Reuters', in title case, that have no abbreviations."""
    titles = [story.partition("\n")[0] for text in _read("abc", "*.txt") for story in text.split("\n\n")]
    reuters = (story.partition("\n")[0].split() for story in _read("reuters", "*/*"))
    titles += [" ".join(words).title() for words in reuters if all(word.isalpha() and is_word(word) for word in words)]
    found = (treebank_words(tokenise(title).tokens) for title in dict.fromkeys(titles) if title.strip())
    return [words for words in found if 3 <= len(words) <= 12 and _ABBREVIATED.isdisjoint(words)]


def _brown() -> Iterator[Words]:
    # CoNLL-2005's Brown test set comes from category k (general fiction), so all of k is left out.
    for text in _read("brown", "c[a-jl-r][0-9][0-9]"):
        for line in text.splitlines():
            words = " ".join(token.rpartition("/")[0] for token in line.split())
            if words:
                yield treebank_words(tokenise(re.sub(r"([;?!]) \1", r"\1", words)).tokens)


def _novels() -> Iterator[Words]:
    for name in NOVELS:
        for text in _read("gutenberg", f"{name}*.txt"):
            yield from _sentences(text.replace("_", ""))


def _questions() -> Iterator[Words]:
    for text in _read("qc", "train.txt"):
        yield from (treebank_words(line.split()[1:]) for line in text.splitlines())


def _product_reviews() -> Iterator[Words]:
    for corpus in ("product_reviews_1", "product_reviews_2"):
        for text in _read(corpus, "*.txt"):
            for line in re.findall(r"(?m)^(?:\w.*\].*)?##(.+)", text):  # the opinions are noted before each sentence
                yield from _sentences(line)


class Source(NamedTuple):
    read: Callable[[], Iterator[Words]]
    share: int  # of the text that is parsed, beside the other sources' shares


SOURCES = {
    "reuters": Source(_reuters, 33),
    "brown": Source(_brown, 38),
    "abc": Source(lambda: _lines("abc", "*.txt"), 17),
    "gutenberg": Source(_novels, 4),
    "state_union": Source(lambda: _lines("state_union", "19[89]*.txt", "20*.txt"), 3),
    "webtext": Source(lambda: _lines("webtext", "overheard.txt"), 3),
    "qc": Source(_questions, 2),
}
# The neural teacher, unlike BLLIP, has learned from web text too.
SOURCES_WITH_WEB_TEXT = {
    **SOURCES,
    "brown": Source(_brown, 24),
    "webtext": Source(SOURCES["webtext"].read, 8),
    "product_reviews": Source(_product_reviews, 8),
    "movie_reviews": Source(lambda: _lines("movie_reviews", "*/cv[0-2]*.txt"), 9),
}
_SHORTEST, _LONGEST = 4, 36  # words. Long sentences cost BLLIP far more time a word than short ones
_LEAST_LOWER_CASE = 0.4  # the share of a sentence's words


def _is_prose(words: Words, longest: int) -> bool:
    """Tell whether a sentence is prose. Tables teach nothing."""
    if not _SHORTEST <= len(words) <= longest:
        return False
    lower_case = sum(word.islower() for word in words)
    ending = words[-2] if words[-1] == "''" else words[-1]
    return lower_case >= _LEAST_LOWER_CASE * len(words) and ending in (".", "?", "!")


def mixed_sample(size: int, sources: Mapping[str, Source] = SOURCES, longest: int = _LONGEST) -> list[Words]:
    """Return sentences from every source. A smaller sample is the start of a larger one, so parsing can be extended."""
    ranked = []
    for read, share in sources.values():
        # Ordered by checksum: a shuffle that a change to one sentence does not disturb.
        shuffled = sorted(
            {(zlib.crc32(" ".join(words).encode()), tuple(words)) for words in read() if _is_prose(words, longest)}
        )
        ranked += [(rank / share, list(words)) for rank, (_, words) in enumerate(shuffled)]
    return [words for _, words in sorted(ranked)[:size]]
