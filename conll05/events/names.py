"""The name by which to count an argument: "by the two border guards" gives "border guards"."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from conll05.core.english import FORMS_OF_NOT, RELATIVE_PRONOUNS, SUBJECT_FORM, WEEKDAYS
from conll05.core.frames import Span
from conll05.core.tree import Tree
from conll05.events.joined_names import is_one_name
from conll05.features.context import Parse
from conll05.features.dependency_heads import NOUN_PHRASES

_COUNTING_TAGS = ("CD", "DT", "JJ", "JJR", "JJS", "RBS", "RBR")  # two, each, many, more, most
_COUNTING = """
lot lots couple none dozens scores hundreds thousands millions billions percent pct % majority minority bulk half
third thirds rest remainder handful plenty worth
"""
_COUNTING_NOUNS = frozenset(_COUNTING.split())
# "A number of banks" are banks, but "the number of banks" is a figure.
_COUNTING_AFTER_A = frozenset({"number", "total", "series", "variety", "range", "pair", "host", "maximum", "minimum"})
_IN_PLACE_OF = (["rather", "than"], ["instead", "of"])
# A passive turns "We stopped him" into "He was stopped by us", and the names must not change.
_AS_SUBJECT = SUBJECT_FORM | {"whom": "who", "'s": "we"}  # as in "let's"


class Name(NamedTuple):
    """One participant, and its place among the tokens. The examples are for "the two border guards at the gate"."""

    text: str  # border guards
    head: int  # the position of "guards"
    span: Span  # its noun phrase, without what follows the name: "the two border guards"


def joined(names: Iterable[Name]) -> str:
    """Return the names as a cell of the table of events holds them: "boys | girls"."""
    return " | ".join([name.text for name in names])


def node_at(parse: Parse, span: Span, head: int) -> Tree:
    """Return the largest node inside a span that holds its head."""
    node = parse.leaves[head]
    while node.parent and span[0] <= node.parent.start and node.parent.end <= span[1]:
        node = node.parent
    return node


def names_in(span: Span, head: int, parse: Parse, tokens: Sequence[str]) -> list[Name]:
    """Return the names of an argument, which need not be a whole phrase: "Halden Corp" in "the Halden Corp bid"."""
    start, end = span
    node = node_at(parse, span, head)
    if not node.children and node.label.startswith(("NN", "POS")) and node.parent:
        words = [leaf for leaf in node.parent.children if not leaf.children and start <= leaf.start < end]
        return _rejoined(_flat_names(words, tokens), parse, tokens)
    above = node.parent
    if above and above.label == "NP" and [child.label for child in above.children[:3]] == ["NP", ",", "NP"]:
        is_half_of_a_pair = node.rank == 0 and all(child.label != "CC" for child in above.children)
        node = above if is_half_of_a_pair else node  # the labeler left out an apposition
    return names_of(node, parse, tokens)


def names_of(node: Tree, parse: Parse, tokens: Sequence[str]) -> list[Name]:
    """Return a name for each conjunct of a phrase that is not denied. A clause names nobody."""
    names = []
    for name in _names(node, parse, tokens):
        antecedent = _antecedent(parse.leaves[name.head], parse) if name.text in RELATIVE_PRONOUNS else None
        names += _names(antecedent, parse, tokens) if antecedent else [name]
    if len(names) > 1:
        names = _rejoined([name for name in names if not _is_denied(name, parse)] or names, parse, tokens)
    return names


def _antecedent(pronoun: Tree, parse: Parse) -> Tree | None:
    """Return the noun phrase that a relative pronoun stands for: "the men" in "the men, two of whom left"."""
    clause = next((above for above in pronoun.ancestors() if above.label == "SBAR"), None)
    if clause is None or clause.children[0].end <= pronoun.start or clause.start == 0:
        return None
    if clause.rank and clause.parent and clause.parent.label == "NP":
        return clause.parent.children[0]
    # The parser hung the clause elsewhere. It still follows its noun.
    before = parse.leaves[clause.start - 1]
    if before.label == "," and before.start:
        before = parse.leaves[before.start - 1]
    return before.parent if before.label.startswith("NN") else None


def _is_denied(name: Name, parse: Parse) -> bool:
    """Tell whether a conjunct is ruled out, as in "the son but not the father" and "tea rather than coffee".

    In 5,000 WSJ sentences this drops 4 names.
    """
    start = name.span[0]
    if parse.words[start] in FORMS_OF_NOT:
        return parse.words[start + 1 : start + 2] not in (["only"], ["just"])
    before = parse.words[max(start - 2, 0) : start]
    return bool(before) and (before[-1] in FORMS_OF_NOT or before in _IN_PLACE_OF)


def _rejoined(names: list[Name], parse: Parse, tokens: Sequence[str]) -> list[Name]:
    """Join the conjuncts that are halves of one name, such as "Trinidad" and "Tobago"."""
    whole = names[:1]
    for name in names[1:]:
        last = whole[-1]
        end, start = last.span[1], name.span[0]
        is_adjacent = start == end + 1 and parse.words[end] == "and"
        if is_adjacent and is_one_name(last.text.split(), name.text.split(), parse, (last.span[0], name.span[1])):
            whole[-1] = Name(f"{last.text} {tokens[end]} {name.text}", name.head, (last.span[0], name.span[1]))
        else:
            whole.append(name)
    return whole


def _is_proper(leaf: Tree) -> bool:
    return leaf.label.startswith("NNP") or (leaf.start > 0 and leaf.label == "JJ" and leaf.word[0].isupper())


def _conjuncts(leaves: list[Tree]) -> list[list[Tree]]:
    """Part a flat noun phrase at its commas and its "and", unless that joins two modifiers of one noun."""
    if not [leaf for leaf in leaves if leaf.label == "CC" and leaf.word != "&"]:
        return [leaves]
    parts: list[list[Tree]] = [[]]
    for leaf in leaves:
        if leaf.label in ("CC", ",") and leaf.word != "&":
            parts.append([])
        else:
            parts[-1].append(leaf)
    nouns = [[leaf for leaf in part if leaf.label.startswith(("NN", "PRP"))] for part in parts]
    if len(parts) == 2 and len(nouns[0]) == 1 and len(nouns[1]) > 1 and parts[1] == nouns[1]:
        is_a_title = _is_proper(nouns[0][0]) and leaves[0].label == "DT"  # "the Food and Drug Administration"
        if is_a_title or nouns[0][0].label == "NN":  # "oil and gas companies"
            return [leaves]
    if sum(map(bool, nouns)) < 2:
        return [leaves]
    return [part for part, its_nouns in zip(parts, nouns, strict=True) if its_nouns]


def _flat_names(leaves: list[Tree], tokens: Sequence[str]) -> list[Name]:
    return [name for part in _conjuncts(leaves) if (name := _name(part, tokens)).text]


def _name(leaves: list[Tree], tokens: Sequence[str]) -> Name:
    """Return the head of a flat noun phrase, with the nouns that are compounded with it."""
    last = len(leaves) - 1
    while last >= 0 and not leaves[last].label.startswith(("NN", "PRP")):
        last -= 1
    head = leaves[last]
    if last < 0 or head.label.startswith("PRP"):  # "this", "two" or "$ 5" has no noun
        word = "$" if leaves[0].label == "$" else tokens[head.start].lower()
        text = _AS_SUBJECT.get(word, word) if word != "." else ""
    else:
        compound = leaves[_start_of_compound(leaves, last) : last + 1]
        words = [tokens[leaf.start] if _is_proper(leaf) else tokens[leaf.start].lower() for leaf in compound]
        text = " ".join(words).replace(" - ", "-")
    return Name(text, head.start, (leaves[0].start, head.end))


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


def _before_et_al(phrase: Tree, parse: Parse) -> list[Tree]:
    """Return the name in a phrase such as "Ruiz et al.", whose "et" a parser takes for an "and" between two names."""
    if parse.words[phrase.end - 1] not in ("al", "al.") or parse.words[phrase.end - 2] not in ("et", "et."):
        return []
    leaves = parse.leaves[phrase.start : phrase.end - 2]
    return leaves if all(leaf.word[0].isupper() for leaf in leaves) else []


def _names(node: Tree, parse: Parse, tokens: Sequence[str]) -> list[Name]:
    """Return a name for each conjunct of a phrase, as the tree parts them."""
    if not node.children:
        is_nominal = node.label.startswith(("NN", "PRP", "DT", "CD", "W")) or node.word == "that"
        return _flat_names([node], tokens) if is_nominal else []
    if node.label not in (*NOUN_PHRASES, "PP", "WHPP", "UCP"):
        return []
    children = node.children
    if authors := _before_et_al(node, parse):
        name = _name(authors, tokens)
        return [Name(f"{name.text} et al.", name.head, (node.start, node.end))]
    inner = [child for child in children if child.label in NOUN_PHRASES and child.children[-1].label != "POS"]
    if node.label not in NOUN_PHRASES:
        inner = inner or [child for child in children if child.label == "PP"]
    elif not inner or (children[-1].label.startswith("NN") and not any(child.label == "CC" for child in children)):
        names = _flat_names([child for child in children if not child.children] or node.leaves(), tokens)
        if names and children[0].children:  # the span takes in an owner, as in "Kim's dog"
            names[0] = names[0]._replace(span=(node.start, names[0].span[1]))
        return names
    if any(child.label in ("CC", "CONJP") for child in children):
        conjuncts = [child for child in children if child in inner or child.label.startswith("NN")]
        return [name for conjunct in conjuncts for name in _names(conjunct, parse, tokens)]
    if not inner:
        return []
    following = next(iter(children[inner[0].rank + 1 :]), None)
    if following and parse.words[following.start] == "but" and parse.words[node.start] in FORMS_OF_NOT:
        return _names(following, parse, tokens)  # "not Kim but Lee", if the parser took "but" for a preposition
    names = _with_of(inner[0], following, parse, tokens)
    return _in_apposition(names, inner, parse, tokens) or names


def _in_apposition(names: list[Name], phrases: list[Tree], parse: Parse, tokens: Sequence[str]) -> list[Name]:
    """Return the proper names that follow a description, as in "her brother, Edmund": 68 in 5,000 WSJ sentences."""
    if len(phrases) != 2 or len(names) != 1 or parse.tags[names[0].head] not in ("NN", "NNS"):
        return []
    before = phrases[1].start - 1
    follows_a_place = parse.tags[before - 1].startswith("NNP") and "in" in parse.words[names[0].head : before]
    if follows_a_place:  # "a mill in Dayton, Ohio"
        return []
    others = _names(phrases[1], parse, tokens)
    are_proper = all(_is_proper(parse.leaves[name.head]) and name.text.lower() not in WEEKDAYS for name in others)
    return others if are_proper else []


def _counts(name: Name, parse: Parse) -> bool:
    """Tell whether a phrase before "of" only says how many or how much: "two", "the majority", "a large number".

    In 5,000 WSJ sentences this changes about 300 names.
    """
    word = parse.words[name.head]
    if parse.tags[name.head] in _COUNTING_TAGS or word in _COUNTING_NOUNS:
        return True
    return word in _COUNTING_AFTER_A and parse.words[name.span[0]] in ("a", "an")


def _with_of(phrase: Tree, following: Tree | None, parse: Parse, tokens: Sequence[str]) -> list[Name]:
    """Return a noun phrase's names. An "of" after it matters in "two of the guards" and in "Bank of America"."""
    names = _names(phrase, parse, tokens)
    if len(names) != 1 or not following or following.label not in ("PP", "WHPP"):
        return names
    if parse.words[following.start] != "of":
        return names
    (name,) = names
    if _counts(name, parse):
        return _names(following, parse, tokens) or names
    is_a_title = _is_proper(parse.leaves[phrase.end - 1]) and following.end > following.start + 1
    if is_a_title and _is_proper(parse.leaves[following.start + 1]) and (others := _names(following, parse, tokens)):
        return [Name(f"{name.text} of {others[0].text}", name.head, (name.span[0], others[0].span[1])), *others[1:]]
    return names
