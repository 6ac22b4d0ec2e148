"""Clauses that tell whether another clause's act was meant: "…, but it was an accident", "It was by chance that …".

They are set phrases, and are found among the words, since a parser hangs them in many places. What "it" stands for
is a guess, so its nouns and adjectives are listed here, and not taken from WordNet: "It was a mistake" regrets a
choice, and "It was automatic" may be said of a door.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from conll05.core.tree import PUNCTUATION, Tree
from conll05.features.context import Parse, Target
from conll05.features.manner import OBJECTS, OWNERS, read_phrase
from conll05.features.meanings import INTENDED, UNINTENDED, Cue, Meanings, VerbMeaning
from conll05.features.negation import NOT

EXCUSING = frozenset({"mean", "intend"})  # "I did not mean to" admits the act, and "I do not want to" does not
DENYING = frozenset({*NOT, "no", "hardly"})
OF_A_PURPOSE = (*EXCUSING, "intention", "intentional", "deliberate", "voluntary")
OF_A_MISHAP = (
    *("accident", "coincidence", "fluke", "oversight"),
    *("accidental", "inadvertent", "involuntary", "unintended", "unintentional"),
)
_VERDICTS = dict.fromkeys(OF_A_PURPOSE, Cue(INTENDED, UNINTENDED)) | dict.fromkeys(OF_A_MISHAP, Cue(UNINTENDED, ""))

# A clause is matched in outline: its lemmas, without negations or modifiers, and with * for the word of intent.
_UNHEEDED_TAGS = ("RB", "JJ", "UH")
_UNHEEDED_WORDS = DENYING | {"a", "an", "all"}
_THEY_SAY = r"(?:(?:i|we|you|he|she|they) (?:say|swear|insist|claim|think|know|promise) (?:that )?)?"
_WHO = rf"{_THEY_SAY}(?:(?P<who>i|we|you|he|she|they) )?"
_HOW = r"(?:by |on |through )?\*"
_FORMS = (
    re.compile(rf"{_WHO}(?:do |have )?\* to(?: do (?:it|that|so))?"),  # I didn't mean to
    re.compile(rf"{_WHO}(?:do )?do (?:it|that|so) {_HOW}"),  # she didn't do it on purpose
    re.compile(rf"{_THEY_SAY}(?:it|that|this) be (?P<who>my|our|your|his|her|their) \*"),  # that wasn't my intention
    re.compile(rf"{_THEY_SAY}(?:it|that|this) be (?:do )?{_HOW}"),  # it was an accident
    re.compile(rf"it be {_HOW} (?P<cleft>that) .+"),  # it was by chance that we met
)
_CONCEDING = frozenset({"though", "although"})
_CONTRASTING = _CONCEDING | {"but", "yet"}
_JOINING = _CONTRASTING | {"and"}
# WordNet's classes of verbs that answer an accident more often than they are one: "She blamed me, but it was …".
_REACTIONS = frozenset({"communication", "cognition", "emotion", "social", "perception", "stative"})


class Remark(NamedTuple):
    """A clause in one of the `_FORMS`. A cleft ends at its word of intent."""

    start: int
    end: int
    verdict: int  # where its word of intent is
    whose: str | None  # "my" for "I didn't mean to", and None for "it was an accident"
    is_cleft: bool


def _clauses(parse: Parse) -> Iterator[range]:
    """The stretches of words between punctuation marks and conjunctions."""
    breaks = [at for at, tag in enumerate(parse.tags) if tag in PUNCTUATION or parse.words[at] in _JOINING]
    for before, after in pairwise([-1, *breaks, len(parse.words)]):
        yield range(before + 1, after)


def _outline(parse: Parse, clause: range, verdict: int) -> str:
    heeded = []
    for position in clause:
        word = parse.words[position] or "_"
        if position == verdict:
            heeded.append("*")
        elif word not in _UNHEEDED_WORDS and not parse.tags[position].startswith(_UNHEEDED_TAGS):
            heeded.append(word)
    return " ".join(heeded)


def _remarks(parse: Parse, meanings: Meanings) -> Iterator[Remark]:
    for verdict, word in enumerate(parse.words):
        if word and (word in _VERDICTS or meanings.of_modifier(word)):
            clause = next((clause for clause in _clauses(parse) if verdict in clause), range(0))
            outline = _outline(parse, clause, verdict)
            for match in filter(None, (form.fullmatch(outline) for form in _FORMS)):
                who, is_cleft = match.groupdict().get("who"), "cleft" in match.groupdict()
                end = verdict + 1 if is_cleft else clause.stop
                yield Remark(clause.start, end, verdict, OWNERS.get(who or "", who), is_cleft)


def _cue(target: Target, remark: Remark, meanings: Meanings) -> Cue | None:
    """After "by", or as an adverb, any word of intent will do, as it would in the act's own clause."""
    word = target.parse.words[remark.verdict] or ""
    cue = meanings.of_modifier(word)
    if cue and (phrase := read_phrase(target, remark.verdict, cue)):
        return phrase[1]
    return cue if word.endswith("ly") else _VERDICTS.get(word)


def _is_an_act(verb: Tree, parse: Parse) -> bool:
    """Whether it is told as having happened, and not to describe a thing or a time: "the vase that she bought"."""
    if verb.label not in ("VBD", "VBN", "VBP", "VBZ") or parse.words[verb.start] in ("be", "have"):
        return False
    for above in verb.ancestors():
        opener = parse.leaves[above.start]
        is_adverbial = above.label == "SBAR" and opener.label in ("IN", "WRB") and opener.word.lower() != "that"
        is_relative = above.label == "SBAR" and opener.label in ("WP", "WDT")
        if is_adverbial or is_relative or above.label in ("NP", "PP"):
            return False
    return True


def _act_of(remark: Remark, parse: Parse) -> int | None:
    """The last act before it; or the first after it, if it leads up to one: "I didn't mean to, but I …"."""
    acts = [leaf.start for leaf in parse.leaves if _is_an_act(leaf, parse)]
    before, after = [act for act in acts if act < remark.start], [act for act in acts if act >= remark.end]
    if before and not remark.is_cleft:
        is_quoted = "``" in parse.tags[before[-1] : remark.start]  # I said, "I didn't mean to"
        return None if is_quoted else before[-1]
    leads_up = remark.whose and not _CONTRASTING.isdisjoint(parse.words[: remark.end + 2])
    return after[0] if after and (remark.is_cleft or leads_up) else None


def _may_be_the_subjects(whose: str, target: Target) -> bool:
    """Compare "Ann hit him, but she didn't mean to" with "Ann hit him, but he didn't mean to"."""
    words, clause = target.parse.words, target.spine[target.group]
    subjects = [words[child.head] for child in clause.children if child.label == "NP" and child.end <= target.index]
    if subjects and subjects[-1] in OWNERS:
        return OWNERS[subjects[-1]] == whose
    next_word = words[target.index + 1] if target.index + 1 < len(words) else None
    return whose in ("his", "her", "their") and OBJECTS.get(next_word or "") != whose


def _is_about(remark: Remark, target: Target, meanings: Meanings) -> bool:
    """Whether it is this act that was or was not meant, and not some other to which this one is an answer."""
    if remark.is_cleft:
        return True
    if remark.whose:
        return not target.passive and _may_be_the_subjects(remark.whose, target)
    # "I paid for it, although it was an accident"
    is_conceded = target.parse.words[remark.start - 1] in _CONCEDING and target.parse.tags[remark.verdict] == "NN"
    return not is_conceded and VerbMeaning(*meanings.verbs.get(target.lemma, ())).field not in _REACTIONS


def remarked_intent(target: Target, meanings: Meanings) -> str | None:
    """A lack of intent that another clause tells of. Never intent: "It is no accident that rivers flood" has none."""
    if not _is_an_act(target.spine[0], target.parse):
        return None
    for remark in _remarks(target.parse, meanings):
        cue = _cue(target, remark, meanings)
        if cue and _act_of(remark, target.parse) == target.index and _is_about(remark, target, meanings):
            is_denied = not DENYING.isdisjoint(target.parse.words[remark.start : remark.verdict])
            intent = cue.when_negated if is_denied else cue.says
            if intent and intent != INTENDED:
                return intent
    return None
