"""Wordings that settle an event's status, whatever its governor is: one function for each construction.

The parser brackets these in many ways, so most are found by their words. Each `Example:` is a sentence with a star on
the verb, and then its status. The tests run them. The counts are of the verbs in a sample of 145,000 words of news,
speeches, fiction, web text and licences.
"""

from collections.abc import Iterator

from conll05.core.english import FORMS_OF_NOT, NEGATORS, WEEKDAYS
from conll05.core.tree import Tree
from conll05.events.governors import class_of, governor_position, lemma_at
from conll05.events.verdicts import Verdict
from conll05.features.clauses import Clause
from conll05.features.constructions import Link
from conll05.features.context import Parse
from conll05.features.implication import with_implication
from conll05.features.veridicality import NO, OPEN, YES

_INVERTING = frozenset({"had", "were", "should"})
_STARTS_A_SUBJECT = ("DT", "PRP", "NN", "EX", "JJ")
_LIKE_IF = frozenset(
    {"the event", "event that", "condition that", "extent that", "long as", "provide that", "provided that"}
    | {"providing that", "assume that", "suppose that"}
)
_PERIODS = WEEKDAYS | {"week", "weekend", "month", "quarter", "year", "spring", "summer", "autumn", "fall", "winter"}
_ONLY_DESCRIBES_A_TIME = frozenset({"the", "for", "of", "until", "about", "than", "from"})  # "a budget for next year"
_RANKS = frozenset({"first", "second", "third", "last", "latest", "only"})
_LONGEST_HEADLINE = 25  # tokens. A longer fragment is an item of a list, as in a licence.
_LONGEST_FALSE_CLAIM = 2  # words between "falsely" and its verb, or "false" and its noun


def verdict_by_wording(clause: Clause, above: Verdict | None, parse: Parse) -> Verdict | None:
    """Return the verdict of the first construction that fits. Each is tried only on the verb forms that it can have."""
    verdict = inverted_condition(clause, parse) or rather_than(clause, parse) or modifier(clause)
    if verdict:
        return verdict
    if clause.tense == "TO":
        verdict = too_to(clause, parse) or first_to(clause, above, parse) or headline_plan(clause, parse)
    elif clause.tense == "VB":
        verdict = quoted_command(clause, parse)
    if clause.above is None:
        return verdict or form_answered_no(clause, parse)
    return verdict or phrase_of_condition(clause, parse) or false_claim(clause, parse)


def inverted_condition(clause: Clause, parse: Parse) -> Verdict | None:
    """Find a condition that puts "had", "were" or "should" before its subject. (4 verbs)

    Example: Had they *waited, they would have won. → condition
    Example: Should the buyer *refuse the goods, we keep the fee. → condition
    """
    opener = parse.leaves[clause.group_start]
    if not (opener.rank == 0 and opener.parent and opener.parent.label in ("SQ", "SINV")):
        opener = parse.leaves[0]
    word, place = opener.word.lower(), opener.start
    if word not in _INVERTING or place >= clause.position or "?" in parse.words[place:]:
        return None
    is_inverted = parse.tags[place + 1].startswith(_STARTS_A_SUBJECT)
    is_first_verb = not any(tag.startswith(("VB", ",")) for tag in parse.tags[place + 1 : clause.group_start])
    has_a_result = word == "should" or "MD" in parse.tags
    follows_a_negative = place > 0 and parse.words[place - 1] in ("nor", "neither", "so", "never")
    return (
        Verdict(OPEN, "condition")
        if is_inverted and is_first_verb and has_a_result and not follows_a_negative
        else None
    )


def phrase_of_condition(clause: Clause, parse: Parse) -> Verdict | None:
    """Find a condition that opens with a phrase in place of "if". (44 verbs)

    Example: In the event that the buyer *cancels the order, we keep the fee. → condition
    Example: You can stay as long as you *pay the rent. → condition
    """
    if not clause.subject or clause.link.marker not in ("that", "as", ""):
        return None
    start = _clause_node(clause, parse).start
    if start < 2 or f"{parse.words[start - 2]} {parse.words[start - 1]}" not in _LIKE_IF:
        return None
    is_a_main_verb = clause.above and clause.above.position == start - 2 and clause.above.subject  # "It provides that"
    return None if is_a_main_verb else Verdict(OPEN, "condition")


def rather_than(clause: Clause, parse: Parse) -> Verdict | None:
    """Find an act that is passed over for another. (2 verbs)

    Example: They sold the mill rather than *repairing it. → ruled out
    """
    start = clause.group_start
    if parse.words[start - 1] == "than" and parse.words[start - 2] == "rather":
        return Verdict(NO, "ruled out")
    return None


def modifier(clause: Clause) -> Verdict | None:
    """Keep a participle that describes a noun out of the modal above it. (594 verbs)

    Example: You must return the *signed form. → modifier
    """
    return Verdict(YES, "modifier") if clause.link.kind == "modifier" else None


def too_to(clause: Clause, parse: Parse) -> Verdict | None:
    """Find what an excess prevents. "Never too late to" and "only too glad to" prevent nothing. (13 verbs)

    Example: He was too ill to *travel. → ruled out
    """
    for place in _since_the_last_verb(clause, parse):
        if parse.words[place] == "too" and parse.tags[place + 1] in ("JJ", "RB", "VBN"):
            is_lifted = parse.words[place - 1] in NEGATORS or parse.words[place - 1] in ("only", "but", "all")
            return None if is_lifted else Verdict(NO, "ruled out", "too")
    return None


def first_to(clause: Clause, above: Verdict | None, parse: Parse) -> Verdict | None:
    """Find an act by which someone is ranked, and which is therefore done. (2 verbs)

    Example: She was the first woman to *cross the desert. → implied
    """
    if clause.above and clause.above.lemma in ("be", "become") and above and above.implied == YES:
        for place in _since_the_last_verb(clause, parse):
            is_a_means = class_of(parse.words[clause.group_start - 1], "to")  # "the only way to", "the first plan to"
            if parse.words[place] in _RANKS and parse.words[place - 1] == "the" and not is_a_means:
                return Verdict(YES, "implied", parse.words[place] or "")
    return None


def headline_plan(clause: Clause, parse: Parse) -> Verdict | None:
    """Find an infinitive that is a headline's only verb, after who will act. (76 in 1,000 Reuters headlines)

    Example: Northern Rail to *close two stations → planned
    """
    start = clause.group_start
    follows_a_name = start > 0 and parse.tags[start - 1].startswith(("NN", "-RRB-", "SYM"))
    if clause.above or not follows_a_name or len(parse.words) > _LONGEST_HEADLINE:
        return None
    is_the_first_verb = not any(tag.startswith(("VB", "MD", "W")) for tag in parse.tags[:start])
    return Verdict(OPEN, "planned") if is_the_first_verb else None


def quoted_command(clause: Clause, parse: Parse) -> Verdict | None:
    """Find an order in quotation marks, which a verb of saying only passes on. (48 verbs)

    Example: "*Open the gate," said the captain. → command
    Example: "*Come back!" the man called. → command
    """
    speaker = clause.link.verb_above
    if clause.subject or clause.link.marker or speaker is None:
        return None
    # A bare verb that opens a quotation is a command, even under a verb that takes no "that", such as "scream".
    opens_quotation = tuple(parse.tags[clause.position - 1 : clause.position + 1]) == ("``", "VB")
    if not (opens_quotation or class_of(parse.words[speaker], "that")):
        return None
    is_quoted = clause.position < speaker or "``" in parse.tags[speaker : clause.position]
    return Verdict(OPEN, "command", speaker=speaker) if is_quoted else None


def false_claim(clause: Clause, parse: Parse) -> Verdict | None:
    """Find a claim that the writer marks as untrue. (None; a search of 3.8 million words finds 2.)

    Example: They wrongly believed that she *took the key. → ruled out
    Example: He made the false claim that the bank had *closed its doors. → ruled out
    """
    governor = governor_position(clause, parse)
    if governor is None or clause.link.frame == "wh":
        return None
    around = parse.words[max(governor - _LONGEST_FALSE_CLAIM, 0) : governor + _LONGEST_FALSE_CLAIM + 1]
    if not any(class_of(word, "claim") for word in around):
        return None
    lemma = lemma_at(governor, parse)
    is_a_claim = "reported" in (class_of(lemma, "that"), class_of(lemma, clause.link.frame))
    return Verdict(NO, "ruled out", lemma, governor) if is_a_claim else None


def form_answered_no(clause: Clause, parse: Parse) -> Verdict | None:
    """Find a line of a form whose answer is no. (None: the sample holds no forms.)

    Example: Tenant *received the keys: No → negated
    """
    ending = parse.words[-3:-1] if parse.words[-1] == "." else parse.words[-2:]
    if ending == [":", "no"] and class_of(clause.lemma, "that") != "reported":  # but not "She said: no"
        return Verdict(NO, "negated")
    return None


def plan_in_the_present(clause: Clause, parse: Parse) -> Verdict | None:
    """Find a verb in the present tense with a time that is yet to come. (4 verbs)

    Example: The shop *opens tomorrow. → future
    Example: Next week the union is *holding a vote. → future
    """
    if clause.tense not in ("VBZ", "VBP") or ("next" not in parse.words and "tomorrow" not in parse.words):
        return None
    if "have" in clause.auxiliaries or class_of(clause.lemma, "state") or class_of(clause.lemma, "that"):
        return None
    if class_of(clause.lemma, "to") and clause.next_word == "to":
        return None
    node = _clause_node(clause, parse)
    places = [place for place in _since_the_last_verb(clause, parse, past_commas=True) if place >= node.start]
    for place in range(clause.position + 1, node.end):
        if parse.tags[place].startswith(("VB", "MD")):
            break
        places.append(place)
    return Verdict(OPEN, "future") if any(_is_a_time_to_come(place, parse) for place in places) else None


def report_in_passing(clause: Clause, parse: Parse) -> Verdict | None:
    """Find a report whose speaker is only an aside, between commas. (24 verbs)

    Example: The bridge, engineers said, *collapsed in May. → reported
    Example: According to the police, he *fled. → reported
    """
    if not parse.commas_before[-1] or not clause.subject:
        return None
    node = _clause_node(clause, parse)
    verb_phrase = parse.leaves[clause.position].parent or node
    for aside in (*node.children, verb_phrase.children[-1]):
        if aside.label == "PRN":
            for place in range(aside.start, aside.end):
                if parse.tags[place].startswith("VB") and class_of(parse.words[place], "that") == "reported":
                    return Verdict(YES, "reported", parse.words[place] or "", place)
        elif aside.label == "PP" and parse.leaves[aside.start].word.lower() == "according":
            is_set_off = "," in (parse.tags[aside.start - 1], *parse.tags[aside.end : aside.end + 1])
            return Verdict(YES, "reported", "according", aside.start) if is_set_off else None
    return None


def numbered_alternative(clause: Clause, parse: Parse) -> Clause | None:
    """Return a numbered verb's clause with the modal that opens its list, which the parser loses. (2 verbs)

    Example: You must promptly (a) repair the roof, or (b) lower the rent, or (c) *end the lease. → required
    """
    if clause.modals or clause.tag not in ("VB", "VBP") or parse.tags[clause.group_start - 1] != "-RRB-":
        return None
    numbers = [place for place in range(2, clause.group_start) if _closes_a_number(place, parse)]
    if clause.group_start - 1 not in numbers:
        return None
    negation = clause.negation
    for place in reversed(range(numbers[0] - 2)):
        if parse.tags[place] == "MD":
            subject = parse.words[place - 1] or ""
            listed = clause._replace(modals=(parse.words[place] or "",), tense="MD", subject=subject, link=Link())
            return with_implication(listed._replace(negation=negation), None, parse)
        if parse.words[place] in FORMS_OF_NOT:
            negation = place
        elif parse.tags[place].startswith("VB"):
            break
    return None


def _closes_a_number(place: int, parse: Parse) -> bool:
    """Tell whether a token is the last of a list's number, such as "(2)" or "(iii)"."""
    is_bracketed = parse.tags[place] == "-RRB-" and parse.tags[place - 2] == "-LRB-"
    return is_bracketed and len(parse.leaves[place - 1].word) <= len("iii")


def _is_a_time_to_come(place: int, parse: Parse) -> bool:
    """Tell whether "tomorrow" or a phrase such as "next week" starts here, and is not like "next week's"."""
    words = [*parse.words[place : place + 3], "", ""]
    if parse.words[place - 1] in _ONLY_DESCRIBES_A_TIME or "'s" in words:
        return False
    return words[0] == "tomorrow" or (words[0] == "next" and words[1] in _PERIODS)


def _since_the_last_verb(clause: Clause, parse: Parse, past_commas: bool = False) -> Iterator[int]:
    """Yield the positions before a verb group, from right to left, as far as another verb or a comma."""
    for place in reversed(range(clause.group_start)):
        tag = parse.tags[place]
        if (tag.startswith("VB") and tag != "VBN") or (tag == "," and not past_commas):
            return
        yield place


def _clause_node(clause: Clause, parse: Parse) -> Tree:
    """Return the first node above a verb's verb phrases."""
    node = parse.leaves[clause.position]
    while node.parent and (node.label == "VP" or not node.children):
        node = node.parent
    return node
