import pytest

from conll05.core.tree import read_tree
from conll05.features.circumstances import describe_event
from conll05.features.context import Parse, Target
from conll05.features.lexicon import bundled_lexicon
from conll05.text import tokenise


@pytest.fixture
def target_in():
    """Of the word behind the star, in a bracketed tree."""

    def find(brackets):
        index = next(leaf.start for leaf in read_tree(brackets).leaves() if leaf.word.startswith("*"))
        parse = Parse(read_tree(brackets.replace("*", "")), bundled_lexicon())
        suffix = {"NN": "-n", "JJ": "-j"}.get(parse.tags[index], "")
        return Target(parse, index, parse.words[index] + suffix)

    return find


@pytest.fixture
def event_of(labeler):
    """Of the verb behind the star, in the built-in parser's tree."""

    def describe(marked):
        sentence = tokenise(marked.replace("*", ""))
        verb = [start for start, _ in sentence.offsets].index(marked.index("*"))
        (parsed,) = labeler.parse([sentence], [None])
        parse = Parse(parsed.best_tree, labeler.model.lexicon)
        return describe_event(Target(parse, verb, parse.words[verb]), labeler.properties.meanings)

    return describe
