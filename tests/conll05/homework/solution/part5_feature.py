TIME = [
    "day",
    "days",
    "week",
    "weeks",
    "month",
    "months",
    "year",
    "years",
    "morning",
    "night",
    "evening",
    "afternoon",
    "hour",
    "hours",
    "minute",
    "minutes",
    "noon",
    "midnight",
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
    "summer",
    "winter",
    "spring",
    "autumn",
    "today",
    "tomorrow",
    "yesterday",
    "time",
    "weekend",
    "lunch",
    "dinner",
    "breakfast",
    "march",
    "may",
    "june",
    "july",
]


def feature(verb, phrase, lemma):
    words = [word.lower() for word in phrase.words()]
    objects = [node for node in verb.parent.children[verb.rank + 1 :] if node.label in ("NP", "S", "SBAR", "ADJP")]
    place = objects.index(phrase) if phrase in objects else "none"
    head = phrase.leaves()[phrase.head - phrase.start]
    is_person = (head.label in ("PRP", "NNP") and words != ["it"]) or head.word.endswith(("er", "ers", "man", "ist"))
    return [
        f"objects={[node.label for node in objects]} place={place}",
        f"time={any(word in TIME for word in words)}",
        f"person={is_person} {bool(objects)}",
        f"{lemma} {words[0] if phrase.label == 'PP' else ''} {bool(objects)}",
        f"ending={phrase.leaves()[-1].label} {words[-1][-2:]}",
    ]
