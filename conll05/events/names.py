"""The name by which to count an argument: "by the two border guards" gives "border guards"."""

from collections.abc import Sequence

from conll05.core.english import SUBJECT_FORM
from conll05.core.frames import Span
from conll05.core.tree import Tree
from conll05.features.dependency_heads import NOUN_PHRASES

_RELATIVE_TAGS = ("WDT", "WP")
_COUNTING_TAGS = ("CD", "DT", "JJ", "JJR", "JJS", "RBS", "RBR")  # two, each, many, more, most
_COUNTING = frozenset({"lot", "lots", "couple", "none", "dozens", "hundreds", "thousands", "millions", "percent", "%"})
# A passive turns "We stopped him" into "He was stopped by us", and the names must not change.
_AS_SUBJECT = SUBJECT_FORM | {"whom": "who", "'s": "we"}  # as in "let's"


def node_at(leaves: Sequence[Tree], span: Span, head: int) -> Tree:
    """Return the largest node inside a span that holds its head. A relative pronoun gives way to its noun phrase."""
    node = leaves[head]
    while node.parent and span[0] <= node.parent.start and node.parent.end <= span[1]:
        node = node.parent
    if leaves[head].label in _RELATIVE_TAGS or (node.end == node.start + 1 and leaves[head].word == "that"):
        clause = next((above for above in node.ancestors() if above.label == "SBAR"), None)
        if clause and clause.start == node.start and clause.rank and clause.parent and clause.parent.label == "NP":
            return clause.parent.children[0]
    return node


def _is_proper(leaf: Tree) -> bool:
    return leaf.label.startswith("NNP") or (leaf.start > 0 and leaf.label == "JJ" and leaf.word[0].isupper())


def _conjuncts(leaves: list[Tree]) -> list[list[Tree]]:
    """Part a flat noun phrase at its commas and its "and", unless that joins two modifiers of one noun."""
    parts: list[list[Tree]] = [[]]
    for leaf in leaves:
        if leaf.label in ("CC", ",") and leaf.word != "&":
            parts.append([])
        else:
            parts[-1].append(leaf)
    nouns = [[leaf for leaf in part if leaf.label.startswith(("NN", "PRP"))] for part in parts]
    if len(parts) == 2 and len(nouns[0]) == 1 and len(nouns[1]) > 1 and parts[1] == nouns[1]:
        is_one_name = _is_proper(nouns[0][0]) and leaves[0].label == "DT"  # "the Food and Drug Administration"
        if is_one_name or nouns[0][0].label == "NN":  # "oil and gas companies"
            return [leaves]
    if not any(leaf.label == "CC" for leaf in leaves) or sum(map(bool, nouns)) < 2:
        return [leaves]
    return [part for part, its_nouns in zip(parts, nouns, strict=True) if its_nouns]


def _name(leaves: list[Tree], tokens: Sequence[str]) -> str:
    """Return the head of a flat noun phrase, with the nouns that are compounded with it."""
    last = max((place for place, leaf in enumerate(leaves) if leaf.label.startswith(("NN", "PRP"))), default=-1)
    if last < 0 or leaves[last].label.startswith("PRP"):  # "this", "two" or "$ 5" has no noun
        word = "$" if leaves[0].label == "$" else tokens[leaves[last].start].lower()
        return _AS_SUBJECT.get(word, word) if word != "." else ""
    compound = leaves[_start_of_compound(leaves, last) : last + 1]
    words = [tokens[leaf.start] if _is_proper(leaf) else tokens[leaf.start].lower() for leaf in compound]
    return " ".join(words).replace(" - ", "-")


def _start_of_compound(leaves: list[Tree], head: int) -> int:
    """Return the place at which a noun's compound starts: that of "border" in "the two border guards"."""
    is_name, first = _is_proper(leaves[head]), head
    for place in reversed(range(head)):
        leaf = leaves[place]
        is_no_one = (leaf.word.lower(), leaves[head].word) == ("no", "one")
        is_compounded = _is_proper(leaf) if is_name else leaf.label.startswith("NN")
        if is_no_one or is_compounded:
            first = place
        elif leaf.label not in ("CC", "HYPH"):
            break
    return first


def _before_et_al(phrase: Tree) -> list[Tree]:
    """Return the name in a phrase such as "Ruiz et al.", whose "et" a parser takes for an "and" between two names."""
    leaves = phrase.leaves()
    has_et_al = [leaf.word.removesuffix(".") for leaf in leaves[-2:]] == ["et", "al"]
    return leaves[:-2] if has_et_al and all(leaf.word[0].isupper() for leaf in leaves[:-2]) else []


def names_of(node: Tree, tokens: Sequence[str]) -> list[str]:
    """Return a name for each conjunct of a phrase. A clause names nobody."""
    if not node.children:
        return [_name([node], tokens)] if node.label.startswith(("NN", "PRP", "DT", "CD", "W")) else []
    if node.label not in (*NOUN_PHRASES, "PP", "WHPP", "UCP"):
        return []
    children = node.children
    if authors := _before_et_al(node):
        return [f"{_name(authors, tokens)} et al."]
    inner = [child for child in children if child.label in NOUN_PHRASES and child.children[-1].label != "POS"]
    if node.label not in NOUN_PHRASES:
        inner = inner or [child for child in children if child.label == "PP"]
    elif not inner or (children[-1].label.startswith("NN") and not any(child.label == "CC" for child in children)):
        own = [child for child in children if not child.children] or node.leaves()
        return [name for part in _conjuncts(own) if (name := _name(part, tokens))]
    if any(child.label in ("CC", "CONJP") for child in children):
        conjuncts = [child for child in children if child in inner or child.label.startswith("NN")]
        return [name for conjunct in conjuncts for name in names_of(conjunct, tokens)]
    if not inner:
        return []
    following = next(iter(children[inner[0].rank + 1 :]), None)
    return _with_of(inner[0], following, tokens)


def _with_of(phrase: Tree, following: Tree | None, tokens: Sequence[str]) -> list[str]:
    """Return a noun phrase's names. An "of" after it matters in "two of the guards" and in "Bank of America"."""
    names = names_of(phrase, tokens)
    if len(names) == 1 and following and following.label == "PP" and tokens[following.start].lower() == "of":
        head, others = phrase.leaves()[-1], names_of(following, tokens)
        if others and (head.label in _COUNTING_TAGS or names[0] in _COUNTING):
            return others
        if others and _is_proper(head) and _is_proper(following.leaves()[1]):
            return [f"{names[0]} of {others[0]}", *others[1:]]
    return names
