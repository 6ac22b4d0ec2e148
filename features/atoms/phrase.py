"""Atoms of a phrase, whichever verb it is paired with.

Every atom's docstring ends with its source and an example, in which the verb is *starred* and the phrase [bracketed].
Words are read in lower case, and verbs as their lemmas.
"""

from conll05.core.english import WEEKDAYS
from conll05.data import word_list
from conll05.features.atoms import Value, atom, bucket
from conll05.features.context import Phrase
from conll05.features.lexicon import class_of

TEMPORAL = word_list("time") | WEEKDAYS
MARKED = frozenset({"PP", "SBAR", "WHPP"})  # headed by a preposition or a complementiser


@atom("phrase", "phrase_type")
def phrase_type(phrase: Phrase) -> str:
    """The phrase's syntactic category, with a mark if pruning made the span by a repair.

    Source: Gildea and Jurafsky 2002.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "NP".
    """
    return phrase.label + phrase.repair


@atom("phrase", "phrase_type")
def rule(phrase: Phrase) -> str:
    """The rule that expands the phrase, up to its fourth child. It is to a phrase what subcategorisation is to a verb.

    Source: our own, after Gildea and Jurafsky 2002.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "NP→NP PP".
    """
    return f"{phrase.label}→{' '.join([child.label for child in phrase.node.children[:4]])}"


@atom("phrase", "head_word", "words")
def head_word(phrase: Phrase) -> Value:
    """The word that heads the phrase, by Collins' rules.

    Source: Gildea and Jurafsky 2002.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "owner".
    """
    return phrase.parse.words[phrase.head]


@atom("phrase", "head_word", "phrase_type", "words")
def marker(phrase: Phrase) -> str:
    """The phrase type, with its preposition or complementiser if it has one; for a clause, with its head's tag.

    The paper does this for prepositions alone.

    Source: our own, after Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "PP-in".
    """
    if phrase.label in MARKED:
        return f"{phrase.label}-{phrase.parse.words[phrase.head] or '?'}"
    if phrase.label == "S":
        return f"S-{phrase.parse.tags[phrase.head]}"
    return phrase.label


@atom("phrase", "governing_category")
def governing_category(phrase: Phrase) -> Value:
    """Whether a noun phrase lies first under S, as subjects do, or under VP, as objects do.

    Source: Gildea and Jurafsky 2002.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "VP".
    """
    node = phrase.parent if phrase.label == "NP" else None
    while node and node.label not in ("S", "SINV", "SQ", "VP"):
        node = node.parent
    return node.label if node else None


@atom("phrase", "head_tag")
def head_tag(phrase: Phrase) -> str:
    """The head word's part of speech.

    Source: Surdeanu et al. 2003.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "NN".
    """
    return phrase.parse.tags[phrase.head]


@atom("phrase", "content_word", "words")
def content_word(phrase: Phrase) -> Value:
    """The word that carries the phrase's meaning, where the head is only a preposition or an auxiliary.

    Source: Surdeanu et al. 2003.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "march".
    """
    return phrase.parse.words[phrase.content]


@atom("phrase", "content_word")
def content_tag(phrase: Phrase) -> str:
    """The content word's part of speech.

    Source: Surdeanu et al. 2003.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "NNP".
    """
    return phrase.parse.tags[phrase.content]


@atom("phrase", "content_word", "words")
def content_ending(phrase: Phrase) -> Value:
    """The content word's last three letters or, for a number, its length. They speak for words that training never saw.

    Source: our own, after Surdeanu et al. 2003.
    Example: "The house was *sold* [to a teacher]" gives "her".
    """
    word = phrase.parse.words[phrase.content]
    if not word:
        return word
    return f"{len(word)} digits" if word.isdigit() else word[-3:]


@atom("phrase", "named_entities")
def entity(phrase: Phrase) -> Value:
    """The kind of name that the content word is part of, where the corpus marks names. Raw text has no such marks.

    Source: Surdeanu et al. 2003.
    Example: "The owner of [Rex] will *pay* the fine in March" gives "PER".
    """
    entities = phrase.parse.entities
    return entities[phrase.content] if entities and entities[phrase.content] != "O" else None


@atom("phrase", "word_classes", "words")
def cluster(phrase: Phrase) -> str | None:
    """The content word's cluster: words that keep the same company in plain text share one.

    The paper gives a parser clusters at two levels of detail. `broad_cluster` is our coarser one.

    Source: our own, after Koo, Carreras and Collins 2008.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "43.10".
    """
    parse = phrase.parse
    return parse.lexicon.cluster(parse.words[phrase.content] or "")


@atom("phrase", "word_classes", "words")
def broad_cluster(phrase: Phrase) -> Value:
    """The group of clusters that the content word's cluster is in.

    Source: our own, after Koo, Carreras and Collins 2008.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "43".
    """
    return (cluster(phrase) or "").partition(".")[0] or None


@atom("phrase", "word_classes", "words")
def noun_class(phrase: Phrase) -> Value:
    """WordNet's class for the content word: person, location, time, artifact and so on.

    The paper calls these classes supersenses. A proper noun's class begins with "name".

    Source: our own, after Ciaramita and Johnson 2003.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "person".
    """
    parse = phrase.parse
    return class_of(parse.lexicon, parse.words[phrase.content], parse.tags[phrase.content])


@atom("phrase", "first_last", "words")
def first_word(phrase: Phrase) -> Value:
    """The phrase's first word.

    Source: Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "the".
    """
    return phrase.parse.words[phrase.start]


@atom("phrase", "first_last", "words")
def second_word(phrase: Phrase) -> Value:
    """The phrase's second word, which is joined with the first to catch openings such as "because of".

    Source: our own, after Pradhan et al. 2005.
    Example: "The house was *sold* [to a teacher]" gives "a".
    """
    return phrase.parse.words[phrase.start + 1] if phrase.end - phrase.start > 1 else "none"


@atom("phrase", "first_last", "words")
def last_word(phrase: Phrase) -> Value:
    """The phrase's last word.

    Source: Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "rex".
    """
    return phrase.parse.words[phrase.end - 1]


@atom("phrase", "first_last")
def first_tag(phrase: Phrase) -> str:
    """The first word's part of speech.

    Source: Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "DT".
    """
    return phrase.parse.tags[phrase.start]


@atom("phrase", "first_last")
def last_tag(phrase: Phrase) -> str:
    """The last word's part of speech.

    Source: Pradhan et al. 2005.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "NNP".
    """
    return phrase.parse.tags[phrase.end - 1]


@atom("phrase", "relatives")
def parent_type(phrase: Phrase) -> str:
    """The category of the phrase's parent.

    Source: Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "VP".
    """
    return phrase.parent.label


@atom("phrase", "relatives", "words")
def parent_word(phrase: Phrase) -> Value:
    """The head word of the phrase's parent.

    Source: Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "pay".
    """
    return phrase.parse.words[phrase.parent.head]


@atom("phrase", "relatives")
def left_type(phrase: Phrase) -> str:
    """The category of the sister on the left.

    Source: Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "NP".
    """
    return phrase.left.label if phrase.left else "none"


@atom("phrase", "relatives")
def right_type(phrase: Phrase) -> str:
    """The category of the sister on the right.

    Source: Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "PP".
    """
    return phrase.right.label if phrase.right else "none"


@atom("phrase", "relatives", "words")
def left_word(phrase: Phrase) -> Value:
    """The head word of the sister on the left.

    Source: Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "fine".
    """
    return phrase.parse.words[phrase.left.head] if phrase.left else None


@atom("phrase", "relatives", "words")
def right_word(phrase: Phrase) -> Value:
    """The head word of the sister on the right.

    Source: Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "in".
    """
    return phrase.parse.words[phrase.right.head] if phrase.right else None


@atom("phrase", "temporal_cues", "words")
def temporal_cue(phrase: Phrase) -> Value:
    """Whether a word of time is the content word ("head"), or else among the first five words ("inside").

    The paper has a feature for each cue word. The list of words here is ours.

    Source: our own, after Pradhan et al. 2005.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "head".
    """
    words = phrase.parse.words
    if words[phrase.content] in TEMPORAL:
        return "head"
    opening = words[phrase.start : min(phrase.end, phrase.start + 5)]
    return None if TEMPORAL.isdisjoint(opening) else "inside"


@atom("phrase", "boundaries")
def length(phrase: Phrase) -> int:
    """The phrase's length in tokens, rounded down more coarsely as it grows.

    Source: Punyakanok, Roth and Yih 2008.
    Example: "[The owner of Rex] will *pay* the fine in March" gives 4.
    """
    return bucket(phrase.end - phrase.start)


@atom("phrase", "boundaries")
def tag_before(phrase: Phrase) -> str:
    """The part of speech just before the phrase.

    Source: Punyakanok, Roth and Yih 2008.
    Example: "The owner of Rex will *pay* [the fine] in March" gives "VB".
    """
    return phrase.parse.tags[phrase.start - 1] if phrase.start else "none"


@atom("phrase", "boundaries")
def tag_after(phrase: Phrase) -> str:
    """The part of speech just after the phrase.

    Source: Punyakanok, Roth and Yih 2008.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "MD".
    """
    tags = phrase.parse.tags
    return tags[phrase.end] if phrase.end < len(tags) else "none"


@atom("phrase", "boundaries", "words")
def word_before(phrase: Phrase) -> Value:
    """The word just before the phrase.

    Source: Punyakanok, Roth and Yih 2008.
    Example: "The owner of Rex will *pay* the fine [in March]" gives "fine".
    """
    return phrase.parse.words[phrase.start - 1] if phrase.start else "none"


@atom("phrase", "boundaries", "words")
def word_after(phrase: Phrase) -> Value:
    """The word just after the phrase.

    Source: Punyakanok, Roth and Yih 2008.
    Example: "[The owner of Rex] will *pay* the fine in March" gives "will".
    """
    words = phrase.parse.words
    return words[phrase.end] if phrase.end < len(words) else "none"


@atom("phrase", "boundaries")
def open_quotes(phrase: Phrase) -> Value:
    """Opening quotation marks less closing ones, where they do not balance: a sign of a wrong boundary.

    The paper looks at the punctuation on either side of a phrase.

    Source: our own, after Pradhan et al. 2005.
    Example: "[`` We won] , '' he *said*" gives 1.
    """
    if not phrase.parse.has_quotes:
        return None
    tags = phrase.parse.tags[phrase.start : phrase.end]
    return tags.count("``") - tags.count("''") or None
