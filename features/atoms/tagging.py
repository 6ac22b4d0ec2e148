"""Atoms for a tagger, which sees a word or a chunk at a time, and so must look around it and at its own last steps.

In the examples, the verb is *starred* and the unit [bracketed].
"""

from collections.abc import Sequence
from functools import cache

from conll05.core.roles import CORE
from conll05.core.tree import CLAUSES
from conll05.data import read_toml
from conll05.features.atoms import Value, atom
from conll05.features.context import Candidate, History, Phrase, Target
from conll05.features.voice import is_passive_by_words

_LONGEST_PATH = 6  # a longer one would be seen too seldom to learn from


def _at(layer: Sequence[str | None], token: int) -> Value:
    return layer[token] if 0 <= token < len(layer) else "none"


@atom("phrase", "boundaries", "words")
def word_two_before(phrase: Phrase) -> Value:
    """The word before `word_before`. Taggers look through a window of two tokens on each side.

    Source: Kudo and Matsumoto 2001.
    Example: "The owner of Rex will *pay* the [fine] in March" gives "pay".
    """
    return _at(phrase.parse.words, phrase.start - 2)


@atom("phrase", "boundaries", "words")
def word_two_after(phrase: Phrase) -> Value:
    """The word after `word_after`.

    Source: Kudo and Matsumoto 2001.
    Example: "The owner of Rex will *pay* the [fine] in March" gives "march".
    """
    return _at(phrase.parse.words, phrase.end + 1)


@atom("phrase", "boundaries")
def tag_two_before(phrase: Phrase) -> Value:
    """The part of speech before `tag_before`.

    Source: Kudo and Matsumoto 2001.
    Example: "The owner of Rex will *pay* the [fine] in March" gives "VB".
    """
    return _at(phrase.parse.tags, phrase.start - 2)


@atom("phrase", "boundaries")
def tag_two_after(phrase: Phrase) -> Value:
    """The part of speech after `tag_after`.

    Source: Kudo and Matsumoto 2001.
    Example: "The owner of Rex will *pay* the [fine] in March" gives "NNP".
    """
    return _at(phrase.parse.tags, phrase.end + 1)


@atom("phrase", "boundaries")
def chunk_tag(phrase: Phrase) -> str:
    """Whether the unit's first word begins a chunk or is inside one, and the chunk's type.

    Source: Hacioglu et al. 2004.
    Example: "The owner of Rex will *pay* the [fine] in March" gives "I-NP".
    """
    return phrase.parse.chunk_tags[phrase.start]


@atom("phrase", "boundaries")
def chunk_tag_before(phrase: Phrase) -> Value:
    """The same of the word just before the unit.

    Source: Hacioglu et al. 2004.
    Example: "The owner of Rex will *pay* the [fine] in March" gives "B-NP".
    """
    return _at(phrase.parse.chunk_tags, phrase.start - 1)


@atom("phrase", "boundaries")
def chunk_tag_after(phrase: Phrase) -> Value:
    """The same of the word just after the unit.

    Source: Hacioglu et al. 2004.
    Example: "The owner of Rex will *pay* the [fine] in March" gives "B-PP".
    """
    return _at(phrase.parse.chunk_tags, phrase.end)


@atom("phrase", "boundaries")
def chunks_before(phrase: Phrase) -> str:
    """The two chunks that begin before the phrase.

    Source: Tsai et al. 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "NP VP".
    """
    return " ".join(phrase.parse.chunks_between(0, phrase.start)[-2:])


@atom("phrase", "boundaries")
def chunks_after(phrase: Phrase) -> str:
    """The two that begin after it.

    Source: Tsai et al. 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "PP NP".
    """
    return " ".join(phrase.parse.chunks_between(phrase.end, len(phrase.parse.tags))[:2])


@cache
def _semantic_classes() -> dict[str | None, str]:
    classes = read_toml("word-lists.toml")["semantic-classes"]
    return {word: name for name, words in classes.items() for word in words.split()}


@atom("phrase", "word_classes", "words")
def semantic_class(phrase: Phrase) -> Value:
    """Whether the unit's last word is a common one for a person, organisation, time, location, number or money.

    The paper does not give its lists, so they are ours.

    Source: our own, after Mitsumori et al. 2005.
    Example: "The owner of Rex will *pay* the fine in [March]" gives "time".
    """
    return _semantic_classes().get(phrase.parse.words[phrase.end - 1])


@atom("phrase", "clause")
def clause_marks(phrase: Phrase) -> str:
    """The brackets of the clauses around the unit that open or close with it, up to two of each.

    Source: Hacioglu et al. 2004.
    Example: "She plans [to] *turn* the offer down" gives "(*".
    """
    clauses = [node for node in phrase.node.ancestors() if node.label in CLAUSES]
    opened = sum(clause.start == phrase.start for clause in clauses)
    closed = sum(clause.end == phrase.end for clause in clauses)
    return "(" * min(opened, 2) + "*" + ")" * min(closed, 2)


@atom("target", "predicate")
def tags_around_verb(target: Target) -> str:
    """The parts of speech on either side of the verb: what subcategorisation can be had with no parse.

    Source: our own, after Hacioglu et al. 2004.
    Example: "The owner of Rex will *pay* the fine in March" gives "MD _ DT".
    """
    tags = target.parse.tags
    return f"{_at(tags, target.index - 1)} _ {_at(tags, target.index + 1)}"


@atom("target", "voice")
def flat_voice(target: Target) -> str:
    """Voice from the words to the verb's left. `voice` looks for the auxiliary in a tree, which chunks do not give.

    Source: our own, after Hacioglu et al. 2004.
    Example: "The house was *sold* to a teacher" gives "passive".
    """
    parse = target.parse
    is_passive = target.passive if parse.wordless else is_passive_by_words(parse.tags, parse.words, target.index)
    return "passive" if is_passive else "active"


def flat_steps(candidate: Candidate) -> tuple[str, ...]:
    """Return the chunks between a unit and the verb, and the tags of the words there that are in none."""
    parse = candidate.target.parse
    between = slice(*candidate.gap)
    layers = zip(parse.chunk_tags[between], parse.tags[between], strict=True)
    return tuple(tag if chunk == "O" else chunk[2:] for chunk, tag in layers if chunk[0] != "I")


@atom("candidate", "path")
def flat_path(candidate: Candidate) -> str:
    """The chunks between the unit and the verb, with the tags of the words outside any: commas, "and", quotation marks.

    Source: Hacioglu et al. 2004.
    Example: "[The] owner of Rex will *pay* the fine in March" gives "←PP NP VP".
    """
    steps = list(flat_steps(candidate))
    if len(steps) > _LONGEST_PATH:
        steps[2:-2] = ["…"]
    return ("←" if candidate.before else "→") + " ".join(steps)


@atom("history")
def previous_label(history: History) -> Value:
    """What the tagger made of the unit before this one.

    Source: Kudo and Matsumoto 2001.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "B-AM-MOD".
    """
    return _at(history, len(history) - 1)


@atom("history")
def label_before_previous(history: History) -> Value:
    """And what it made of the unit before that.

    Source: Kudo and Matsumoto 2001.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "I-A0".
    """
    return _at(history, len(history) - 2)


@atom("history")
def core_roles_so_far(history: History) -> str:
    """The numbered roles that the tagger has given out, which it should not give again.

    Source: our own, after Màrquez et al. 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "A0".
    """
    return " ".join(sorted({label[2:] for label in set(history)} & CORE))


def _in_view(candidate: Candidate, view: int, token: int) -> Value:
    views = candidate.target.views
    return _at(views[view], token) if view < len(views) else None


@atom("candidate")
def first_view(candidate: Candidate) -> Value:
    """As `stacked`, but from the recipe's first member alone, so that the tagger learns when to trust which.

    Source: Pradhan et al. 2005.
    Example: "[The owner] of Rex will *pay* the fine in March" gives "B-A0".
    """
    return _in_view(candidate, 0, candidate.phrase.start)


@atom("candidate")
def first_view_after(candidate: Candidate) -> Value:
    """What the first member made of the token after the unit.

    Source: Pradhan et al. 2005.
    Example: "[The owner] of Rex will *pay* the fine in March" gives "I-A0".
    """
    return _in_view(candidate, 0, candidate.phrase.end)


@atom("candidate")
def second_view(candidate: Candidate) -> Value:
    """As `first_view`, from the second member.

    Source: Pradhan et al. 2005.
    Example: "[The owner] of Rex will *pay* the fine in March" gives "B-A1".
    """
    return _in_view(candidate, 1, candidate.phrase.start)


@atom("candidate")
def second_view_after(candidate: Candidate) -> Value:
    """What the second member made of the token after the unit.

    Source: Pradhan et al. 2005.
    Example: "[The owner] of Rex will *pay* the fine in March" gives "O".
    """
    return _in_view(candidate, 1, candidate.phrase.end)
