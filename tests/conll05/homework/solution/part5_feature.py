UNITS = {"moment", "instant", "minute", "hour", "day", "night", "morning", "evening", "week", "month", "year", "time"}
TIMES = UNITS | {"today", "tomorrow", "yesterday", "summer", "winter", "after", "before", "till", "until", "ago"}
MOVING = ("fall", "fell", "rise", "rose", "sink", "sank", "fade", "grow", "grew", "roll", "mov", "drop", "disappear")


def objects(verb, phrase):
    """Say whether the verb has an object or, of an object, what else follows the verb."""
    later = [node for node in verb.parent.children[verb.rank + 1 :] if node.label in ("NP", "S", "SBAR")]
    if phrase not in later:
        return "has an object" if later else "has no object"
    if len(later) == 1:
        return None
    return "first of two" if phrase is later[0] else "second of two"


def time(verb, phrase):
    return "time" if any(word.lower().removesuffix("s") in TIMES for word in phrase.words()[:4]) else None


def manner(verb, phrase):
    return "ends in -ly" if phrase.label in ("ADVP", "RB") and phrase.words()[-1].endswith("ly") else None


def set_off(verb, phrase):
    """Say whether punctuation parts the phrase from the verb, as it does one who is spoken to."""
    words = [*verb.ancestors()][-1].words()
    beside = words[phrase.end] if phrase.start < verb.start else words[phrase.start - 1]
    return "set off" if beside in (",", "!", ";") else None


def fronted(verb, phrase):
    """Say whether the verb's own subject stands between the phrase and the verb, as in "the book that she read"."""
    for node in verb.ancestors():
        subjects = [child for child in node.children if child.label == "NP" and child.end <= verb.start]
        if subjects:
            return "fronted" if phrase.end <= subjects[-1].start and node.label != "NP" else None
    return None


def verb_class(verb, phrase):
    """Say that the verb is one of moving, whose subject is A1, or that "there" stands in for its subject."""
    before = [*verb.ancestors()][-1].leaves()[max(verb.start - 2, 0) : verb.start]
    if any(leaf.label == "EX" for leaf in before):
        return "there is"
    return "moving" if verb.word.lower().startswith(MOVING) else None


def clause(verb, phrase):
    """Say how a clause begins, if not with a subject: with a participle, or with "to"."""
    if phrase.label not in ("S", "SBAR"):
        return None
    return {"VBG": "participle", "VBN": "participle", "TO": "infinitive"}.get(phrase.leaves()[0].label)


def gap(verb, phrase):
    """Say that a wh-word may have taken an argument to the front, as in "what she told him"."""
    is_wh = any(node.label in ("SBAR", "SBARQ") and node.children[0].label == "WHNP" for node in verb.ancestors())
    return "under a wh-word" if is_wh else None


def feature(verb, phrase, lemma):
    ideas = (objects, set_off, fronted, time, manner, verb_class, clause, gap)
    return [value for idea in ideas if (value := idea(verb, phrase))][:5]
