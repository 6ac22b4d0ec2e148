"""Tags for a user's tree that has none. Many neural parsers print _, XX or UNK in place of each."""

from conll05.core.tree import KNOWN_TAGS, Tree
from conll05.parsers import get_parser
from conll05.parsers.base import Words

_VERB_PHRASE_HEADS = ("VB", "MD", "TO", "AUX")
_NO_PHRASES = "X"  # the label of a tree that is only a row of words


def _builtin_parse(words: Words, verbs: list[int]) -> Tree:
    ((_, tree), *_) = get_parser("builtin").parse([words], [verbs])[0]
    return tree


def _unnoticed_verbs(tree: Tree, tags: list[str]) -> list[int]:
    """Find the verbs that the tagger missed.

    The tree knows better than the tagger: a VP with no VP in it has a verb, mostly its first word but an adverb.
    """
    found = []
    for phrase in tree.nodes():
        if phrase.label == "VP" and not any(child.label == "VP" for child in phrase.children):
            own = [child.start for child in phrase.children if not child.children]
            if not any(tags[index].startswith(_VERB_PHRASE_HEADS) for index in own):
                possible = [index for index in own if tags[index][0].isalpha() and tags[index] != "RB"]
                found += possible[:1]
    return found


def with_tags(tree: Tree, verbs: list[int]) -> Tree:
    """Give the tree, in place, the built-in parser's tags. One with no phrases either gives way to that parser's."""
    words = tree.words()
    leaves = tree.leaves()
    verbs = sorted({*verbs, *(leaf.start for leaf in leaves if leaf.label == "VERB")})
    parsed = _builtin_parse(words, verbs)
    if tree.label == _NO_PHRASES and len(tree.children) == len(leaves):
        return parsed
    if unnoticed := _unnoticed_verbs(tree, [leaf.label for leaf in parsed.leaves()]):
        parsed = _builtin_parse(words, sorted({*verbs, *unnoticed}))
    for leaf, tagged in zip(leaves, parsed.leaves(), strict=True):
        if leaf.label not in KNOWN_TAGS or leaf.label == "AUX":  # Universal Dependencies' AUX takes in the modals
            leaf.label = tagged.label
    return tree
