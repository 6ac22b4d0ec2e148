"""The table of governors: what a word makes of the event under it. "Agree to" plans it, and "try to" attempts it."""

from collections.abc import Iterator
from functools import cache

from conll05.data import FOLDER
from conll05.features.clauses import Clause
from conll05.features.context import Parse
from conll05.features.word_tables import read_word_table

_ENDS_A_SEARCH = ("VB", "MD", "TO", "CC", "W", ",", ":")  # the starts of tags that part a noun from an infinitive


@cache
def _classes() -> dict[tuple[str, str], str]:
    """Return each word's class, by the word and the frame in which it takes an event."""
    table = {}
    for word, headings in read_word_table(FOLDER / "governors.txt").items():
        for heading in headings:
            frame, status = heading.split(" is ")
            table[word, frame] = status
    return table


def class_of(word: str | None, frame: str) -> str | None:
    """Return the status that a word gives to the event under it, if it is listed: "planned" for "agree" with "to"."""
    return _classes().get((word or "", frame))


def listed_governor(clause: Clause, parse: Parse) -> tuple[str, str, int] | None:
    """Return the lemma, the class and the position of a clause's governor, if the table has it."""
    frame = "to" if clause.tense == "TO" and clause.link.frame != "wh" else clause.link.frame
    if not frame:
        return None
    for position in _possible_governors(clause, parse):
        for lemma in _spellings(position, parse):
            if status := class_of(lemma, clause.link.frame) or class_of(lemma, frame):
                return lemma, status, position
    return None


def governor_position(clause: Clause, parse: Parse) -> int | None:
    """Return the position of the word whose complement a clause is."""
    link = clause.link
    if link.kind != "complement":
        return None
    if link.verb_above is not None and parse.words[link.verb_above] == link.governor:
        return link.verb_above
    return next((place for place in reversed(range(clause.position)) if parse.words[place] == link.governor), None)


def lemma_at(position: int, parse: Parse) -> str:
    """Return a word's lemma: "plan" for "plans", whether that is a verb or a noun."""
    word = parse.words[position] or ""
    return parse.lexicon.lemma(word, "VBZ") if parse.tags[position] in ("NNS", "NNPS") else word


def _possible_governors(clause: Clause, parse: Parse) -> Iterator[int]:
    """Yield the position of the parser's governor, and for an infinitive those of the words just before it.

    The parser often misses the noun, as in "signed an *agreement* in principle to buy".
    """
    position = governor_position(clause, parse)
    if position is not None and (parse.words[position] != "be" or position + 1 == clause.group_start):
        yield position  # "be" governs only in "is to buy"
    if clause.tense == "TO" and parse.words[clause.group_start - 1] != "order":
        for place in reversed(range(clause.group_start)):
            is_adjacent = parse.words[place + 1 : clause.group_start] in ([], ["not"])
            is_a_head_noun = parse.tags[place] in ("NN", "NNS") and not parse.tags[place + 1].startswith("NN")
            if is_adjacent or is_a_head_noun:
                yield place
            if parse.tags[place].startswith(_ENDS_A_SEARCH):
                break


def _spellings(position: int, parse: Parse) -> Iterator[str]:
    """Yield the forms to look a word up by. A participle, such as "entitled", is often tagged as an adjective."""
    lemma = lemma_at(position, parse)
    yield lemma
    if parse.tags[position] == "JJ" and lemma.endswith(("ed", "en")):
        yield parse.lexicon.lemma(lemma, "VBN")
