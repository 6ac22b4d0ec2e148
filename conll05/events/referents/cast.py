"""The cast of a document: the people, companies and other things that it has named so far.

"Marsh", "Judge Marsh" and "Helen Marsh" are one referent, but "Mr Bennet" and "Mrs Bennet" are two. A short name that
fits two referents is given to neither, unless one is far the more prominent.
"""

from collections import Counter
from dataclasses import dataclass, field
from operator import attrgetter

from conll05.events.referents.descriptions import COMPANY_NOUNS, REACH, Companies
from conll05.events.referents.namings import FAMILY_TITLES, Naming, plain
from conll05.events.referents.regions import REGIONS

MOST_REFERENTS = 500  # the one that has gone longest without being named is then forgotten
# A surname that has stood alone more often is all that somebody is called: "Mr Knightley" is not "Mr John Knightley".
_MOST_MENTIONS_BEFORE_THE_FULL_NAME = 2
_HABIT = 3  # after so many times, "Anne" goes on meaning Anne Elliot, although a second Anne has been named
_FAR_MORE_PROMINENT = 10  # times as many mentions, as a novel's heroine has beside a namesake who is named once
# Nobody has two of these. Other titles combine: President Ruiz is also Mr Ruiz.
_RANKS = frozenset({"mr", "sir", "lord", "captain", "colonel", "admiral", "major"})


@dataclass(eq=False, slots=True)
class Referent:
    """Somebody or something with a name. Two mentions have one referent if they are given the same object."""

    fullest: Naming  # with the title and kind that any of its mentions has had
    needs_its_title: bool = False
    short_names: Counter[tuple[str, ...]] = field(default_factory=Counter)  # how often it has gone by each
    pronouns: Counter[str] = field(default_factory=Counter)  # how many of each gender have stood for it
    mentions: int = 0
    last_sentence: int = 0

    @property
    def name(self) -> str:
        """The fullest name so far. It has a title only where that alone tells it from another's: "Mrs Bennet"."""
        return f"{self.fullest.title} {self.fullest.text}" if self.needs_its_title else self.fullest.text

    @property
    def gender(self) -> str:
        """Its title's gender, or else that of most of its pronouns. It is empty if there has been no cue."""
        if self.fullest.gender or not self.pronouns:
            return self.fullest.gender
        return max(self.pronouns, key=self.pronouns.__getitem__)

    @property
    def kind(self) -> str:
        """Whether it is known to be a "person", a "company" or a "place"; else empty."""
        return self.fullest.kind or ("person" if self.gender in ("masculine", "feminine") else "")


class Cast:
    """The named referents of one document. Give it each mention once, in the order of the text."""

    def __init__(self) -> None:
        self._referents: dict[Referent, None] = {}  # an ordered set, with the last one named at its end
        self._by_word: dict[str, list[Referent]] = {}
        self._companies = Companies()

    def meet(self, naming: Naming, sentence: int) -> Referent | None:
        """Return the referent of the document's next name or description, or None if that is in doubt."""
        referent = self._named(naming) if naming.text else self._described(naming, sentence)
        if referent is None:
            return None
        if not naming.text and naming.words[0] in COMPANY_NOUNS:
            referent.fullest = referent.fullest._replace(kind="company")
        self.hear(referent, "", sentence)
        self._companies.note(referent, naming.is_subject, sentence)
        return referent

    def hear(self, referent: Referent, gender: str, sentence: int) -> None:
        """Count a mention of the referent, such as a pronoun of this gender."""
        if gender:
            referent.pronouns[gender] += 1
        referent.mentions += 1
        referent.last_sentence = sentence

    def _described(self, description: Naming, sentence: int) -> Referent | None:
        """Return the referent of "the company", or of a noun from a recent name: "the mosque" after "Hakim Mosque"."""
        (noun,) = description.words
        if noun in COMPANY_NOUNS:
            return self._companies.meant(description.is_subject, sentence)
        with_the_noun = self._by_word.get(noun, []) + self._by_word.get(noun + "s", [])  # "Norvik Airlines"
        recent = [
            referent
            for referent in with_the_noun
            if sentence - referent.last_sentence <= REACH and len(referent.fullest.words) > 1
            if referent.kind != "person"
        ]
        return recent[0] if len(recent) == 1 else None

    def _named(self, naming: Naming) -> Referent | None:
        """Return the referent with this name, or else with a longer or a shorter form of it, or else a new one."""
        sharing_a_word = self._by_word.get(naming.words[0], [])
        if len(naming.words) > 1:
            sharing_a_word = list(dict.fromkeys(sharing_a_word + self._by_word.get(naming.words[-1], [])))
        relatives = [referent for referent in sharing_a_word if referent.fullest.words[-1] == naming.words[-1]]
        possible = [referent for referent in sharing_a_word if _agrees(naming, referent, len(relatives) > 1)]
        found = (
            [referent for referent in possible if referent.short_names[naming.form] >= _HABIT]
            or [referent for referent in possible if referent.fullest.words == naming.words]
            or [referent for referent in possible if _is_short_for(naming, referent.fullest)]
            or [referent for referent in possible if _is_completed_by(referent, naming)]
        )
        if len(found) > 1 and not (found := _clearly_meant(naming, found)):
            return None
        referent = found[0] if found else Referent(naming)
        if (naming.kind, referent.kind) == ("place", "company") and naming.words != referent.fullest.words:
            return None  # "in Dayton" may not be Dayton Power Co
        if len(naming.words) < len(referent.fullest.words):
            referent.short_names[naming.form] += 1
        self._enter(referent, naming)
        return referent

    def _enter(self, referent: Referent, naming: Naming) -> None:
        """File the referent as the last one named, with all that this mention adds to what is known of it."""
        known = referent.fullest
        fullest = _merged(known, naming)
        if referent in self._referents and fullest == known:
            del self._referents[referent]
            self._referents[referent] = None
            return
        self._forget(referent)
        referent.fullest = fullest
        has_a_namesake = any(other.name == fullest.text for other in self._by_word.get(fullest.words[0], []))
        was_titled = bool(known.title)  # "Anne" does not become "Miss Anne"
        referent.needs_its_title = was_titled and (has_a_namesake or fullest.is_by_her_family)
        self._referents[referent] = None
        for word in _keys(fullest):
            self._by_word.setdefault(word, []).append(referent)
        if len(self._referents) > MOST_REFERENTS:
            self._forget(next(iter(self._referents)))

    def _forget(self, referent: Referent) -> None:
        if referent not in self._referents:
            return
        del self._referents[referent]
        for word in _keys(referent.fullest):
            self._by_word[word].remove(referent)
            if not self._by_word[word]:
                del self._by_word[word]


def _clearly_meant(naming: Naming, referents: list[Referent]) -> list[Referent]:
    """Return the one of several referents that has a mention's title, or is far the most prominent; else none."""
    with_its_title = [referent for referent in referents if _has_the_same_title(naming, referent.fullest)]
    if len(with_its_title) == 1:
        return with_its_title
    first, second, *_ = sorted(referents, key=attrgetter("mentions"), reverse=True)
    return [first] if first.mentions >= _FAR_MORE_PROMINENT * second.mentions else []


def _keys(naming: Naming) -> set[str]:
    """Return the words with which another form of a name can start or end."""
    return {naming.words[0], naming.words[-1], naming.initials} - {""}


def _merged(known: Naming, new: Naming) -> Naming:
    """Return the fuller of two namings of one referent, with the title and the kind that either has."""
    fuller = new if _fullness(new) > _fullness(known) else known
    titled = new if not known.title or (new.gender and not known.gender) else known
    kind = new.kind if known.kind in ("", "place") and new.kind in ("person", "company") else known.kind
    return fuller._replace(title=titled.title, gender=titled.gender, kind=kind)


def _fullness(naming: Naming) -> tuple[int, bool, bool]:
    return len(naming.words), bool(naming.legal_form), not naming.text.isupper()  # a headline's capitals lose a tie


def _has_the_same_title(naming: Naming, other: Naming) -> bool:
    return bool(naming.title) and plain(naming.title) == plain(other.title)


def _agrees(naming: Naming, referent: Referent, in_a_family: bool) -> bool:
    """Tell whether a mention's title and legal form allow it to be this referent. A family shares a surname."""
    known = referent.fullest
    if naming.legal_form and known.legal_form:  # Unilever Plc and Unilever NV
        return naming.legal_form == known.legal_form
    if {naming.kind, known.kind} == {"person", "company"}:
        return False
    if referent.needs_its_title and known.is_by_her_family:  # she is neither "Dashwood" nor "Mrs John Dashwood"
        return naming.form == known.form or _gives_her_own_name(naming, known)
    return not naming.title or _title_fits(naming, referent, in_a_family)


def _gives_her_own_name(naming: Naming, known: Naming) -> bool:
    """Tell whether a mention is like "Miss Jane Fairfax" or "Jane Fairfax", after "Miss Fairfax"."""
    if naming.title:
        return _has_the_same_title(naming, known) and not naming.is_by_her_family
    return plain(known.title) == "miss" and len(naming.words) > 1 and naming.gender_of_first_name == "feminine"


def _title_fits(naming: Naming, referent: Referent, in_a_family: bool) -> bool:
    """Tell whether a mention's title can be the referent's."""
    known = referent.fullest
    title, known_title = plain(naming.title), plain(known.title)
    if title == known_title:
        return True
    if {title, known_title} <= _RANKS or {title, known_title} <= FAMILY_TITLES:  # Miss Bates is not Mrs Bates
        return False
    if not naming.gender:
        return True
    has_two_names = len(known.words) > 1
    cues = (known.gender, known.gender_of_first_name if has_two_names else "", referent.gender)
    if gender := next((cue for cue in cues if cue in ("masculine", "feminine")), ""):
        # In a story about Jane Bennet, "Mrs Bennet" is her mother. The news calls nobody by a first name alone.
        goes_by_first_name = ("", known.words[0]) in referent.short_names
        is_her_mother = title in ("mrs", "lady") and len(naming.words) == 1 and (in_a_family or goes_by_first_name)
        return gender == naming.gender and not is_her_mother
    if naming.words == known.words:
        return not naming.is_by_her_family  # "Bingley" is Mr Bingley, and not Miss Bingley
    return not in_a_family


def _is_short_for(short: Naming, full: Naming) -> bool:
    """Tell whether one name can be short for another: "Marsh" for "Helen Marsh", or "Norvik" for "Norvik Oil Corp"."""
    if len(short.words) >= len(full.words):
        return False
    if short.text.isupper() and short.words not in REGIONS and short.words == (full.initials,):
        return True
    if full.kind == "company":
        return not short.legal_form and short.words not in REGIONS and short.words == full.words[: len(short.words)]
    may_both_be_people = short.may_be_a_person and full.may_be_a_person and full.kind != "place"
    if not may_both_be_people and full.kind != "person":
        return False
    if short.words == full.words[:1]:
        needs_a_surname = plain(short.title) in ("mr", "mrs", "ms", "dr")
        return not needs_a_surname and not full.ends_with_a_thing
    return short.words in (full.words[-len(short.words) :], (full.words[0], full.words[-1]))


def _is_completed_by(referent: Referent, naming: Naming) -> bool:
    """Tell whether a full name belongs to a referent that has so far had only a short one, as from a headline."""
    if referent.kind == "place" or not _is_short_for(referent.fullest, naming):
        return False
    gender = referent.fullest.gender
    if gender and gender not in (naming.gender, naming.gender_of_first_name):
        return False  # "Mr Bennet", and then "Elizabeth Bennet"
    is_the_start = referent.fullest.words == naming.words[: len(referent.fullest.words)]  # "Anne", "Anne Elliot"
    return is_the_start or referent.mentions <= _MOST_MENTIONS_BEFORE_THE_FULL_NAME
