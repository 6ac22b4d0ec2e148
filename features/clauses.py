"""How each verb's clause hangs from the one above it, and what follows for whether its event happened.

In "She did not forget to pay", the clause of "pay" is a *complement* of "forget", which is its *governor*. As in Nairn,
Condoravdi and Karttunen (2006), what is implied is worked out from the top down: the main clause is negated, so the
forgetting is NO; and when "forget to" is NO, its complement is YES.
"""

from itertools import chain
from typing import NamedTuple

from conll05.core.tree import Tree
from conll05.features.context import Parse, Target, support_of
from conll05.features.intent import denies_only_intent
from conll05.features.negation import before_the_verb, clause_level, modals_of, negation_of
from conll05.features.veridicality import FACTIVE, NO, OPEN, SILENT, YES, Signature, signatures

STATUSES = {
    "stated": "the text says so: She paid.",
    "negated": "the text says that it is not so: Nobody paid.",
    "reported": "someone says or thinks so: Police said that she paid.",
    "implied": "the verb above takes it for granted: She managed to pay.",
    "ruled out": "the word above implies that it is not so: She failed to pay.",
    "doubted": "someone denies it, or does not affirm it: He denied that she paid.",
    "wished for": "someone wants, asks for, tries or expects it: I urge her to pay.",
    "purpose": "it is what something else is for: She came to pay.",
    "question": "it is asked about: Did she pay?",
    "condition": "it is supposed: If she pays, we will go.",
    "command": "it is ordered: Pay now.",
    "future": "it is yet to come: She will pay.",
    "required": "it is a duty: She must pay.",
    "possible": "it may or would be so: She might pay.",
    "modifier": "it describes a thing, or goes with another event: the paying guests.",
}
_STATUS_OF_MODAL = dict.fromkeys(("will", "shall", "going to"), "future")
_STATUS_OF_MODAL |= dict.fromkeys(("must", "should", "have to", "ought to", "need"), "required")
_NOT_CLAIMED = frozenset({"doubted", "wished for", "condition", "future", "required"})
_CONDITIONS = frozenset({"if", "unless", "whether", "provided", "providing", "lest", "case"})
_OMISSIONS = frozenset({"without", "instead", "rather"})
_TIMES = frozenset({"when", "whenever", "once", "until", "till", "before", "after", "as", "while", "so"})
_AUXILIARIES = frozenset({"be", "have", "do", "get"})
_LIGHT_VERBS = frozenset({"take", "make", "have", "give", "do", "get"})
_COPULAS = frozenset({"be", "become", "get", "feel", "remain", "stay", "seem", "look"})
_SENTENCES = ("S", "SQ", "SINV", "SBARQ")
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_OPPOSITE = {YES: NO, NO: YES, OPEN: OPEN}


class Link(NamedTuple):
    """How a clause hangs from the rest of its sentence."""

    kind: str = "main"  # or complement, adverbial, relative, subject, modifier
    marker: str = ""  # the word that opens it, such as "that", "if", "who" or "without"
    governor: str = ""  # the verb, adjective or noun whose complement or modifier it is
    frame: str = ""  # of a complement: that, to, object to, for to, ing, from, bare or wh; perhaps behind "passive"
    verb_above: int | None = None  # the position of the main verb of the clause above


class Clause(NamedTuple):
    """What the words and the tree say of one verb's event."""

    lemma: str
    tag: str
    tense: str  # the tag of the first verb of its group: MD in "will have paid", TO in "to pay"
    auxiliaries: str  # as in "will have"
    modals: tuple[str, ...]
    negation: int | None  # the position of a word that negates the event
    subject: str  # its head word, if it has one
    adverb: str
    place: str  # how early the verb comes, and how the sentence is typed
    around: tuple[str | None, ...]  # the sentence's first word, those before and after the verb, and the last
    link: Link
    verb_class: str | None
    neighbour: str  # the tense or modal of the nearest finite verb outside its group
    above: "Clause | None" = None
    signature: Signature | None = None  # of its governor
    implied: str = YES
    status: str = "stated"

    @property
    def clause(self) -> "Clause":
        return self

    @property
    def is_unrealised(self) -> bool:
        """Whether the text plainly says that the event did not happen, has not yet, or only asks whether it did."""
        is_asked = self.status == "question" and self.link.marker in ("inverted", "if", "whether")
        is_withheld = self.negation is not None or is_asked or self.status in _NOT_CLAIMED
        return self.implied == NO or (self.implied == OPEN and is_withheld)


def _main_verb(phrase: Tree) -> int | None:
    """Return the position of the verb of a clause or verb phrase, passing over auxiliaries."""
    while inner := next((child for child in phrase.children if child.label in ("VP", "SQ")), None):
        if inner.rank and phrase.label == "VP" and phrase.children[inner.rank - 1].label in ("CC", ","):
            break
        phrase = inner
    return next((child.start for child in phrase.children if child.label.startswith("VB")), None)


def _verb_above(node: Tree) -> int | None:
    for above in node.ancestors():
        verb = _main_verb(above) if above.label in ("VP", *_SENTENCES) else None
        if verb is not None and not node.start <= verb < node.end:
            return verb
    return None


def _opening(clause: Tree, words: list[str | None]) -> tuple[Tree, str]:
    """Return the largest node that is this clause or a list of such, and the word that opens it, if any."""
    node, marker = clause, ""
    while (parent := node.parent) is not None:
        if parent.label in ("SBAR", "SBARQ", "PP") and not marker and parent.children[0].label not in _SENTENCES:
            first = parent.children[parent.children[0].label in ("``", "CC") and node.rank > 0]
            opener = parent.children[1] if first.label in ("RB", "ADVP") and node.rank > 1 else first  # "even if"
            is_phrasal = words[first.start] in _OMISSIONS or opener is node or opener.label == "SBAR"
            marker = "" if first.label == "SBAR" else words[first.start if is_phrasal else opener.start] or ""
        elif parent.label not in ("SBAR", "FRAG", "UCP", "PRN", "X", *_SENTENCES) or _main_verb(parent) is not None:
            break
        node = parent
    return node, marker


def _frame(node: Tree, marker: str, tense: str, has_subject: bool) -> str:
    """Return the kind of complement that a clause is, or "" if its marker makes it an adverbial."""
    if node.label == "PP":
        return "" if marker in _OMISSIONS | _TIMES | {"by"} else "from" if marker == "from" else "ing"
    if marker not in ("", "that", "for"):
        return "wh" if marker in ("whether", "how", "why", "what", "who", "which") else ""
    if tense == "TO":
        has_object = any(sister.label == "NP" for sister in node.parent.children[: node.rank])  # type: ignore[union-attr]
        return "for to" if marker else "object to" if has_subject or has_object else "to"
    if tense in _FINITE or marker or node.label == "SBAR":
        return "that"
    return "ing" if tense == "VBG" else "bare"


def _link(target: Target, tense: str, has_subject: bool) -> Link:
    clause, words = target.spine[clause_level(target)], target.parse.words
    if target.pos == "noun" and (verb := _verb_above(clause)) is not None and clause.start == verb + 1:
        # "Avoided an attack" is like "avoided attacking". In 10,948 WSJ sentences this changes `happened` for 124
        # nouns, and 28 of a sample of 40 rightly.
        for frame in ("ing", "from"):
            if (words[verb], frame) in signatures() and clause.head == target.index:
                return Link("complement", "", words[verb] or "", frame, verb)
    if clause.label in ("NP", "ADJP", "NX", "RRC", "PP", "UCP"):  # "the paying guests", "the bill paid in May"
        return Link("modifier", "before" if clause.head >= target.index else "after", "", "", _verb_above(clause))
    node, marker = _opening(clause, words)
    if (parent := node.parent) is None:
        is_inverted = not marker and clause.label in ("SQ", "SINV")
        return Link("adverbial" if node.label in ("SBAR", "PP") else "main", "inverted" if is_inverted else marker)
    verb, frame = _verb_above(node), _frame(node, marker, tense, has_subject)
    if parent.label in ("NP", "ADJP", "ADVP"):
        governor = words[parent.head] or ""
        is_relative = node.label == "SBAR" and node.children[0].label != "IN" and parent.label == "NP"
        if is_relative and (marker or (governor, "that") not in signatures()):
            return Link("relative", marker, governor, "", verb)
        return Link("complement" if frame else "adverbial", marker, governor, frame, verb)
    governor = words[verb] or "" if verb is not None else ""
    sisters = parent.children
    if parent.label == "VP":
        if marker == "if" and governor in ("know", "ask", "wonder", "see"):
            frame = "wh"
        is_complement = frame and (frame == "that" or sisters[node.rank - 1].label != ",")
        if is_complement and (adjective := sisters[node.rank - 1]).label == "ADJP" and governor == "be":
            governor = words[adjective.head] or ""  # "It is unlikely that she paid"
        return Link("complement" if is_complement else "adverbial", marker, governor, frame * bool(is_complement), verb)
    if frame == "that" and not marker:  # a quotation: "She paid, police said"
        return Link("complement", "", governor, frame, verb)
    is_subject = bool(frame) and not any(sister.label == "NP" for sister in sisters)
    return Link("subject" if is_subject else "adverbial", marker, governor, "", verb)


def _neighbour(parse: Parse, first: int, last: int) -> str:
    """Return the tag, or the word if it is a modal, of the nearest finite verb before some tokens, or else after."""
    for position in chain(range(first - 1, -1, -1), range(last + 1, len(parse.tags))):
        if (tag := parse.tags[position]) in _FINITE:
            return parse.words[position] or "" if tag == "MD" else tag
    return "none"


def _read(target: Target) -> Clause:
    """Return what a verb's own clause shows, before anything is inherited from above."""
    parse, before = target.parse, before_the_verb(target)
    words, auxiliaries, subject, adverb = parse.words, [], "", ""
    for sister, _ in before:
        if sister.label in ("MD", "TO") or (sister.label[:2] == "VB" and words[sister.start] in _AUXILIARIES):
            auxiliaries.append(sister)
        elif sister.label in ("NP", "S") and target.spine[1].label == "VP":
            subject = words[sister.head] or ""
        elif sister.label in ("ADVP", "RB", "INTJ"):
            adverb = words[sister.head] or ""
    for sister in target.spine[1].children[target.spine[0].rank + 1 :]:
        if sister.label == "ADVP" or (sister.label == "NP" and sister.rank > 1):
            adverb = adverb or words[sister.head] or ""
    negation, tense = negation_of(target, before), (auxiliaries or target.spine)[0].label
    return Clause(
        lemma=words[target.index] or "",
        tag=target.spine[0].label,
        tense=tense,
        auxiliaries=" ".join([words[leaf.start] or "" for leaf in auxiliaries]),
        modals=tuple(modals_of(before)),
        negation=None if negation is None or denies_only_intent(target, negation) else negation,
        subject=subject,
        adverb=adverb,
        place=f"{min(target.index, 3)} {'lower case' if parse.leaves[0].word.islower() else 'capitalised'}",
        around=(words[0], words[target.index - 1], words[(target.index + 1) % len(words)], words[-1]),
        link=_link(target, tense, bool(subject)),
        verb_class=parse.lexicon.verb_classes.get(words[target.index] or ""),
        neighbour=_neighbour(parse, (auxiliaries or target.spine)[0].start, target.index),
    )


def _signature(link: Link, above: Clause, parse: Parse) -> Signature | None:
    """Look the governor up. "Was forced to" and "forced her to" stand in for each other, and so on."""
    word, table = link.governor, signatures()
    if word != above.lemma:  # an adjective or a noun, or a participle such as "surprised"
        verb = parse.lexicon.lemma(word, "VBN") if word.endswith("ed") else ""
        return table.get((word, link.frame)) or table.get((verb, f"passive {link.frame}"))
    if above.around[2] == "out":  # "turned out to", "found out that"
        word += "_out"
    is_passive = above.tag == "VBN" and not above.auxiliaries.endswith("have")
    if link.frame == "that":
        frames = ["that", "passive that"]
    elif link.frame == "object to" or (link.frame == "to" and is_passive):
        frames = ["passive to", "object to"] if is_passive else ["object to", "passive to"]
    else:
        frames = [link.frame]
    return next((table[word, frame] for frame in frames if (word, frame) in table), None)


def _of_complement(clause: Clause, above: Clause, signature: Signature | None) -> tuple[str, str]:
    """Return what is implied of a complement, and its status."""
    frame = clause.link.frame
    if signature == FACTIVE and (frame == "that" or above.implied != OPEN):
        return YES, "implied"
    if frame == "wh":
        is_asked = clause.link.marker in ("if", "whether") or clause.tense == "TO"
        return (OPEN, "question") if is_asked else (YES, "stated")
    if above.implied == OPEN:
        return OPEN, above.status
    implied = (signature or SILENT)[above.implied == NO]
    if implied != OPEN:
        return implied, "implied" if implied == YES else "doubted" if frame == "that" else "ruled out"
    if frame == "that" and signature != SILENT and clause.tense != "VB":
        return (YES, "reported") if above.implied == YES else (OPEN, "doubted")
    if signature is None and "to" not in frame and frame != "that":
        return YES, "modifier"
    return OPEN, "wished for" if signature else "purpose"


def _inherited(clause: Clause, above: Clause | None, signature: Signature | None) -> tuple[str, str]:
    """Return what a clause's place in its sentence implies, and its status, but for its own modals and negation."""
    kind, marker = clause.link.kind, clause.link.marker
    if kind == "complement" and above:
        return _of_complement(clause, above, signature)
    if marker in _CONDITIONS:
        return OPEN, "condition"
    if kind == "main" and clause.around[-1] == "?":  # "Why did she pay?" takes it for granted that she did
        return YES if marker in ("why", "who", "what", "which", "when", "where", "how") else OPEN, "question"
    if kind == "main" and clause.tense == "VB" and not clause.subject:
        return OPEN, "command"
    if marker in _OMISSIONS:
        return (YES, "implied") if above and above.implied == NO and marker == "without" else (NO, "ruled out")
    if clause.tense == "TO":
        return OPEN, "purpose"
    shares_its_time = marker in _TIMES or (kind != "modifier" and clause.tense not in _FINITE)
    if above and above.implied == OPEN and shares_its_time and clause.tense != "VBD":
        return OPEN, above.status
    return YES, "stated" if clause.tense in _FINITE else "modifier"


def _composed(clause: Clause, above: Clause | None, parse: Parse) -> Clause:
    signature = _signature(clause.link, above, parse) if above and clause.link.frame else None
    implied, status = _inherited(clause, above, signature)
    modals = [modal for modal in clause.modals if modal != "used to" and (modal, clause.tense) != ("have to", "VBD")]
    if modals and status not in ("condition", "question"):
        status = _STATUS_OF_MODAL.get(modals[0], "possible")
    if modals:  # "She could not pay" says that she did not, but "She may not pay" leaves it open
        is_impossible = clause.negation is not None and implied == YES and modals[0] in ("can", "could", "would")
        implied = NO if is_impossible else OPEN
    elif clause.negation is not None:
        implied, status = _OPPOSITE[implied], "negated" if implied == YES else status
    return clause._replace(above=above, signature=signature, implied=implied, status=status)


def clause_of(target: Target) -> Clause:
    """Return a verb's clause, with the chain of those above it. The parse keeps them, for its other verbs."""
    parse, waiting = target.parse, {}
    support = support_of(target) if target.pos != "verb" else None
    if support and parse.words[support.start] in (_LIGHT_VERBS if target.pos == "noun" else _COPULAS):
        return clause_of(Target(parse, support.start, ""))  # "did not take a walk", "will be happy"
    index: int | None = target.index
    while index is not None and index not in parse.clauses and index not in waiting:
        waiting[index] = _read(target if index == target.index else Target(parse, index, ""))
        index = waiting[index].link.verb_above
    for index, clause in reversed(waiting.items()):
        parse.clauses[index] = _composed(clause, parse.clauses.get(clause.link.verb_above), parse)
    return parse.clauses[target.index]
