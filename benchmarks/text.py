"""How well running text is read, on text that the project did not write. Usage: python benchmarks/text.py [SPLIT]

The rules were chosen on EWT's `train` split, and the default is `test`. Other languages, Brown's sentences, bug titles
and speeches are NLTK's europarl_raw, brown, webtext and state_union.
"""

import logging
import re
import sys
import textwrap
from itertools import accumulate

from conll05._support.tables import draw_table
from conll05.corpora.archives import ARCHIVES, read_archive
from conll05.corpora.ewt import FORM, dependency_documents
from conll05.text import split_sentences, tokenise
from conll05.text.broken_words import dashes
from conll05.text.language import is_foreign
from conll05.training.plain_text import nltk_corpus


def _written(rows):
    return "".join(row[FORM] + ("" if "SpaceAfter=No" in row[-1] else " ") for row in rows if row[0].isdigit()).strip()


def _boundaries(documents, separator=" ", laid_out=str):
    """The precision and recall of the places where sentences begin, counted in letters and digits."""
    right = found = wanted = 0
    for sentences in documents:
        text = laid_out(separator.join(sentences))
        before = [0, *accumulate(map(str.isalnum, text))]
        ours = {before[sentence.start] for sentence in split_sentences(text)} - {0, before[-1]}
        gold = set(accumulate(sum(map(str.isalnum, sentence)) for sentence in sentences)) - {0, before[-1]}
        right, found, wanted = right + len(ours & gold), found + len(ours), wanted + len(gold)
    return f"precision {right / found:.1%}, recall {right / wanted:.1%} of {wanted:,}"


def _share(sentences):
    return f"{sum(map(is_foreign, sentences)):,} of {len(sentences):,}"


def _lines(corpus, pattern):
    files = sorted(nltk_corpus(corpus).glob(pattern))
    return [line for file in files for line in file.read_text(errors="ignore").splitlines() if line.strip()]


def rows(split):
    documents = [sentences for _, sentences in dependency_documents(read_archive(ARCHIVES["ud"], None), split)]
    documents = [list(map(_written, sentences)) for sentences in documents]
    stopped = [[text for text in sentences if text.rstrip("\"')").endswith((".", "?", "!"))] for sentences in documents]
    yield "EWT, each document on one line", _boundaries(documents)
    yield "  only its sentences with stops", _boundaries(stopped)
    for width in (40, 72):
        wrap = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False).fill
        yield f"  those, wrapped at {width} columns", _boundaries(stopped, laid_out=wrap)
    spoken = [[" ".join(re.findall(r"[\w']+", text.lower())) for text in sentences] for sentences in stopped]
    yield "  those, in lower case with no marks", _boundaries([it for it in spoken if len(" ".join(it).split()) > 100])
    titles = [title for title in _lines("webtext", "firefox.txt") if title[-1].isalnum()]
    yield "Bug titles, twenty at a time", _boundaries([titles[at : at + 20] for at in range(0, 4000, 20)], "\n")
    brown = [[token.rpartition("/")[0] for token in line.split()] for line in _lines("brown", "c[a-jl-r][0-9][0-9]")]
    yield "Taken for another language: EWT", _share([tokenise(text).tokens for it in documents for text in it])
    yield "  Brown", _share(brown)
    for language in ("french", "german", "spanish"):
        lines = [line.split() for line in _lines("europarl_raw", f"{language}/ep-00-01-17*") if line.count(" ") > 4]
        yield f"  {language.title()}", _share(lines)
    for name, lines in (("speeches", _lines("state_union", "*.txt")), ("EWT", sum(documents, []))):
        yield f"Hyphens read as dashes: {name}", sum(len(list(dashes(line))) for line in lines)


if __name__ == "__main__":
    logging.getLogger("conll05").setLevel(logging.ERROR)
    print(draw_table(rows(*sys.argv[1:] or ["test"]), style="plain"))
