"""What a caller may pass as a document, and the sentences that it holds."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import isnan
from numbers import Real
from typing import Any

from conll05._support.errors import InputError
from conll05._support.progress import Notices
from conll05.core.frames import Sentence, sentence_from_tokens
from conll05.core.spelling import escape, unescape
from conll05.core.tree import Tree, read_tree
from conll05.text import split_sentences
from conll05.text.stand_in import is_abbreviation

Document = Any  # a string, a sequence of tokens, a `Sentence`, or a tree: ours or NLTK's
_LAST_WORD = re.compile(r"""(?:[^.]{2,}\.|.*[?!]|\.)["'”’)]*""")  # but not "D.C." or an initial
_USE_PIPE = "for several sentences or documents, use labeler.pipe(documents)"


def sentence_from_tree(tree: Tree) -> Sentence:
    """A sentence that keeps this parse."""
    return sentence_from_tokens(map(unescape, tree.words()), str(tree))


def sentence_from_brackets(brackets: str) -> Sentence:
    """The same for a tree that is yet to be read."""
    tree = read_tree(brackets)
    sentence = sentence_from_tree(tree)
    tree.discard()
    return sentence


def _brackets(node: Any) -> str:
    """An NLTK tree as text. Its own `pformat` would leave a bracket in a word as it is."""
    if not hasattr(node, "label"):
        return escape(str(node))
    return f"({node.label()} {' '.join(map(_brackets, node))})"


def _are_sentences(items: Sequence[str]) -> bool:
    """A token may hold a space, as "New York" does. But it does not end as a sentence does, nor are all so long."""
    split = [words for item in items if (words := item.split())]
    phrases = [words for words in split if len(words) > 1]
    if any(_LAST_WORD.fullmatch(words[-1]) and not is_abbreviation(words[-1]) for words in _with_letters(phrases)):
        return True
    return bool(phrases) and phrases == split and all(any(map(str.islower, words)) for words in phrases)


def _with_letters(phrases: Iterable[list[str]]) -> list[list[str]]:
    """So that ". . ." may be a token."""
    return [words for words in phrases if any(map(str.isalpha, "".join(words)))]


def each_document(documents: Iterable[Document]) -> Iterable[Document]:
    """Looping over one document would give its letters or its phrases, and over a table its columns' names."""
    if isinstance(documents, str | Sentence | Tree) or hasattr(documents, "pformat"):
        return [documents]
    if isinstance(documents, Mapping) or hasattr(documents, "columns"):
        remedy = "pass a dictionary's .values(), or a table's column of texts"
        raise InputError(f"expected documents, not a {type(documents).__name__}; {remedy}")
    return documents


def as_cell(document: Document) -> Document:
    """Read what a table's column may hold as the command does: None, NaN and pandas' NA are empty, and 7 is "7"."""
    if document is None or type(document).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return ""
    return ("" if isnan(document) else str(document)) if isinstance(document, Real) else document


def sentences_in(document: Document, notices: Notices | None = None) -> list[Sentence]:
    """Split and tokenise a string. Anything else is one sentence."""
    if isinstance(document, str):
        return list(split_sentences(document, 0, notices))
    if isinstance(document, Sentence):
        return [document]
    if isinstance(document, Tree):
        return [sentence_from_tree(document)]
    if hasattr(document, "pformat"):
        return [sentence_from_brackets(_brackets(document))]
    if isinstance(document, Sequence) and not isinstance(document, bytes) and all(isinstance(t, str) for t in document):
        if _are_sentences(document):
            raise InputError(f"a list is one sentence's tokens, but these look like sentences; {_USE_PIPE}")
        return [sentence_from_tokens(document)] if document else []
    advice = f"; {_USE_PIPE}" if isinstance(document, Iterable) and not isinstance(document, bytes) else ""
    raise TypeError(f"expected a string, a list of tokens or an nltk.Tree, not {type(document).__name__}{advice}")
