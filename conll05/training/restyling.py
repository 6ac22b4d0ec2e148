"""Real sentences rewritten, with their trees, in the styles that treebanks lack: headlines, commands, dialogue.

Each style takes a simple clause out of a parsed sentence, and rearranges its subtrees. So the words and attachments
are real, and the new tree is as right as the old one. The examples all start from "The girl rescued a swan".
"""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from conll05.core.english import ARTICLES, AUXILIARY_LEMMAS, SUBJECT_PRONOUNS
from conll05.core.tree import Tree, read_tree
from conll05.features.lexicon import Lexicon

_SHORT, _LONGEST_CLAUSE = 12, 14  # tokens
_PLURAL_SUBJECTS = SUBJECT_PRONOUNS - {"he", "she", "it"}  # those that take "walk", not "walks"
_SMALL_WORDS = frozenset({*ARTICLES, "of", "to", "in", "on", "at", "for", "and", "n't"})  # even in a title
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_SPEAKING = ("37.3", "37.7", "38")  # VerbNet's classes of "whisper", "say" and "roar"
_GIVING = ("11.1", "11.3", "13.1", "13.3", "13.5", "37.1")  # "send", "bring", "give", "offer", "get" and "tell"
_STOP = "(. .)"


class Clause(NamedTuple):
    subject: Tree
    predicate: Tree  # its verb phrase, which begins with a finite verb


def _phrase(label: str, *parts: Tree | str) -> Tree:
    """Return a new tree of copies of the parts. A part may be given in brackets."""
    return read_tree(f"({label} {' '.join(map(str, parts))})")


def _clauses(tree: Tree) -> Iterator[Clause]:
    for node in tree.nodes():
        for subject, predicate in pairwise(node.children if node.label == "S" else ()):
            if (subject.label, predicate.label) == ("NP", "VP") and predicate.end - subject.start <= _LONGEST_CLAUSE:
                words = subject.words() + predicate.words()
                if predicate.children[0].label in _FINITE and all(word.strip("`',-:;") for word in words):
                    yield Clause(subject, predicate)


def _without_articles(tree: Tree) -> Tree:
    for node in tree.nodes():
        if node.label == "NP" and len(node.children) > 1 and node.children[0].word.lower() in ARTICLES:
            node.adopt(node.children[1:])
    return read_tree(str(tree))


def _capitalised(tree: Tree, as_title: bool = False) -> Tree:
    for leaf in tree.leaves():
        if leaf.start == 0 or (as_title and leaf.word not in _SMALL_WORDS):
            leaf.word = leaf.word[0].upper() + leaf.word[1:]
    return tree


def _in_mid_sentence(phrase: Tree) -> Tree:
    """Return a copy of a phrase without the capital that it had for beginning a sentence."""
    copy = read_tree(str(phrase))
    if not (first := copy.leaves()[0]).label.startswith("NNP") and first.word != "I":
        first.word = first.word.lower()
    return copy


def _inflected(lemma: str, tag: str) -> str:
    """Spell a regular verb: "carry" gives carries for VBZ, and carried for VBD."""
    if tag not in ("VBZ", "VBD"):
        return lemma
    if lemma[-1] == "y" and lemma[-2] not in "aeiou":
        return lemma[:-1] + ("ies" if tag == "VBZ" else "ied")
    if tag == "VBD":
        return lemma.removesuffix("e") + "ed"
    return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


def _present_tense(subject: Tree) -> str:
    """Return the tag of a verb that agrees with the subject."""
    while subject.children[0].label == "NP" and not any(child.label == "CC" for child in subject.children):
        subject = subject.children[0]
    last = subject.children[-1]
    is_plural = last.label in ("NNS", "NNPS", "CD") or last.word.lower() in _PLURAL_SUBJECTS
    return "VBP" if is_plural or any(child.label == "CC" for child in subject.children) else "VBZ"


class Restyler:
    """Holds the clauses of some trees, and rewrites them. Each method gives None for a clause that does not suit."""

    def __init__(self, trees: Iterable[Tree], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._random = Random(0)
        self._clauses = [clause for tree in trees for clause in _clauses(tree)]
        self._verbs_of_class = defaultdict(list)  # those that are nouns too, and so mislead a tagger
        for verb, name in lexicon.verb_classes.items():
            if verb in lexicon.noun_classes and verb in lexicon.clusters and verb in lexicon.rolesets:
                self._verbs_of_class[name].append(verb)
        self._giving = [
            verb
            for verb, name in lexicon.verb_classes.items()
            if name in _GIVING and verb in lexicon.clusters and "second object" in lexicon.slots_of(verb)
        ]
        self._times = [
            phrase for clause in self._clauses for phrase in clause.predicate.children[2:] if self._is_time(phrase)
        ]

    def _is_time(self, phrase: Tree) -> bool:
        last = phrase.leaves()[-1].word.lower()
        is_short = phrase.label in ("PP", "NP") and phrase.end - phrase.start <= 3
        return is_short and (last.endswith("day") or self._lexicon.noun_class(last) == "time")

    def _lemma(self, verb: Tree) -> str:
        return self._lexicon.lemma(verb.word.lower(), verb.label)

    def _main_phrase(self, predicate: Tree) -> Tree | None:
        """Return the verb phrase under the modals, if its verb is active and no auxiliary."""
        while [child.label for child in predicate.children] == ["MD", "VP"]:
            predicate = predicate.children[1]
        verb = predicate.children[0]
        is_main = verb.label in ("VB", *_FINITE[:3]) and self._lemma(verb) not in AUXILIARY_LEMMAS
        return predicate if is_main and self._lexicon.is_verb(self._lemma(verb)) else None

    def _with_verb(self, phrase: Tree, tag: str) -> Tree:
        """Return a verb phrase in another tense. Half the time, its verb gives way to another of the same class."""
        lemma = self._lemma(phrase.children[0])
        if self._random.random() < 0.5 and [child.label for child in phrase.children[1:2]] == ["NP"]:
            lemma = self._random.choice(self._verbs_of_class.get(self._lexicon.verb_classes.get(lemma, ""), [lemma]))
        return _phrase("VP", f"({tag} {_inflected(lemma, tag)})", *phrase.children[1:])

    def _transitive(self, clause: Clause) -> Tree | None:
        phrase = self._main_phrase(clause.predicate)
        return phrase if phrase and [child.label for child in phrase.children[1:2]] in (["NP"], ["PRT"]) else None

    def headline(self, clause: Clause) -> Tree | None:
        """Make a headline, such as "Girl Rescues Swan". A passive loses its auxiliary: "Swan rescued by girl"."""
        subject, (first, *rest) = clause.subject, clause.predicate.children
        if not subject.leaves()[-1].label.startswith(("NN", "CD")):
            return None
        if self._lemma(first) == "be" and len(rest) == 1 and rest[0].label == "VP":
            predicate = rest[0]
        elif phrase := self._main_phrase(clause.predicate):
            predicate = self._with_verb(phrase, _present_tense(subject))
        else:
            return None
        return _capitalised(_without_articles(_phrase("S", subject, predicate)), as_title=self._random.random() < 0.5)

    def command(self, clause: Clause) -> Tree | None:
        """Make a command: "Rescue a swan", or as a recipe would put it, "Rescue swan"."""
        if not (phrase := self._transitive(clause)):
            return None
        command = _phrase("S", self._with_verb(phrase, "VB"), _STOP if self._random.random() < 0.8 else "")
        return _capitalised(_without_articles(command) if self._random.random() < 0.6 else command)

    def two_verbs(self, clause: Clause) -> Tree | None:
        """Join two verbs: "The girl rescues swans and plants trees", the second from any other clause."""
        phrases = [self._transitive(source) for source in (clause, self._random.choice(self._clauses))]
        if not (phrases[0] and phrases[1]):
            return None
        is_command = self._random.random() < 0.3
        tag = "VB" if is_command else _present_tense(clause.subject)
        first, second = (self._with_verb(phrase, tag) for phrase in phrases if phrase)
        both = _phrase("VP", first, "(CC and)", second)
        both = _without_articles(both) if self._random.random() < 0.5 else both
        return _capitalised(_phrase("S", "" if is_command else clause.subject, both, _STOP))

    def speech(self, clause: Clause) -> Tree | None:
        """Quote a clause: '"The girl rescued a swan!" shouted the farmer', said by any other clause's subject."""
        speaker = self._random.choice(self._clauses).subject
        last = speaker.leaves()[-1]
        is_person = last.label == "NNP" or self._lexicon.noun_class(last.word.lower()) == "person"
        verb = _inflected(self._random.choice(self._verbs_of_class[self._random.choice(_SPEAKING)]), "VBD")
        if not is_person or last.label == "PRP" or verb not in self._lexicon.clusters:  # the last: it is misspelt
            return None
        phrase = self._transitive(clause) if self._random.random() < 0.5 else None
        said = _capitalised(_phrase("S", self._with_verb(phrase, "VB")) if phrase else _phrase("S", *clause))
        mark = self._random.choice(["(. !)", "(, ,)"])
        return _phrase("SINV", "(`` ``)", said, mark, "('' '')", f"(VP (VBD {verb}))", _in_mid_sentence(speaker), _STOP)

    def two_objects(self, clause: Clause) -> Tree | None:
        """Give a verb two objects.

        "She gave a swan to the vet" becomes "She gave the vet a swan", often with a time after it.
        """
        if not (phrase := self._main_phrase(clause.predicate)) or len(phrase.children) < 3:
            return None
        verb, first, second, *rest = phrase.children
        verb_class = self._lexicon.verb_classes.get(self._lemma(verb), "")
        if first.label != "NP" or verb_class not in _GIVING:
            return None
        if second.label == "PP" and [child.label for child in second.children] == ["TO", "NP"]:
            first, second = second.children[1], first
        head = first.leaves()[-1]
        is_recipient = head.label in ("NNP", "PRP") or self._lexicon.noun_class(head.word) in ("person", "animal")
        if second.label != "NP" or second.children[0].label == "PRP" or not is_recipient or self._is_time(second):
            return None
        when = [self._random.choice(self._times)] if self._times and not rest and self._random.random() < 0.6 else []
        if self._random.random() < 0.5:  # "give" alone would have most of the examples
            lemma = self._random.choice(self._giving)
            tag = "VBD" if verb.label == "VBD" and _inflected(lemma, "VBD") in self._lexicon.clusters else ""
            tag = tag or ("VB" if verb.label == "VB" else _present_tense(clause.subject))
            verb = Tree(tag, [], _inflected(lemma, tag))
        verb_phrase = _phrase("VP", verb, first, second, *rest, *when)
        if phrase is not clause.predicate:
            verb_phrase = _phrase("VP", clause.predicate.children[0], verb_phrase)
        return _capitalised(_phrase("S", clause.subject, verb_phrase, _STOP))

    def sample(self, most: int) -> Iterator[Tree]:
        """Yield up to `most` trees in each style."""
        styles: list[Callable[[Clause], Tree | None]]
        styles = [self.headline, self.headline, self.command, self.two_verbs, self.speech, self.two_objects]
        for style in styles:
            shuffled = self._random.sample(self._clauses, len(self._clauses))
            yield from (tree for tree, _ in zip(filter(None, map(style, shuffled)), range(most), strict=False))


def _retyped(tree: Tree, style: int) -> Tree:
    """Retype in lower case (styles 0 to 2), as it is (3), in capitals (4) or as a title (5); often with no stop."""
    tree = read_tree(str(tree))
    if style not in (0, 4) and tree.children[-1].label == "." and len(tree.children) > 1:
        tree.adopt(tree.children[:-1])
    for leaf in tree.leaves():
        if not leaf.word.startswith("-") and style in (0, 1, 2, 4):  # but for -LRB-
            leaf.word = leaf.word.upper() if style == 4 else leaf.word.lower()
    return _capitalised(tree, as_title=True) if style == 5 else tree


def as_people_type(trees: Sequence[Tree]) -> list[Tree]:
    """Return each short tree in one of six careless styles, which its checksum picks."""
    return [_retyped(tree, zlib.crc32(str(tree).encode()) % 6) for tree in trees if tree.end <= _SHORT]
