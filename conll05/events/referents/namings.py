"""How one mention names somebody: its title, the words of its name, and what they tell of who it is."""

from collections.abc import Sequence
from typing import NamedTuple

from conll05.events.joined_names import LEGAL_FORMS, ORGANISATION_ENDINGS
from conll05.events.names import Name
from conll05.events.referents.descriptions import COMPANY_NOUNS, is_bare_description
from conll05.events.referents.genders import genders
from conll05.events.referents.regions import REGIONS
from conll05.features.context import Parse

_MASCULINE = "mr mister monsieur herr signor señor sir lord king prince duke count emperor uncle father brother pope"
_FEMININE = (
    "mrs miss ms madam madame mme mademoiselle frau señora lady dame queen princess duchess countess aunt sister"
)
_GENDER_OF_TITLE = dict.fromkeys(_MASCULINE.split(), "masculine") | dict.fromkeys(_FEMININE.split(), "feminine")
_OFFICES = """
admiral ambassador archbishop bishop capt captain cardinal chairman chairwoman chancellor coach col colonel commander
commissioner congressman congresswoman constable councillor detective director doctor dr gen general gov governor
inspector investor judge justice leader lieutenant lt major mayor minister officer premier president prof professor
rabbi rep representative rev reverend secretary sen senator sergeant sgt sheriff speaker spokesman spokeswoman
"""
_TITLES = frozenset(_GENDER_OF_TITLE) | frozenset(_OFFICES.split())
FAMILY_TITLES = frozenset({"mrs", "miss", "lady", "madame", "mme", "mademoiselle"})
_EPITHETS = frozenset({"dear", "little", "old", "poor", "young"})  # "Poor Anne" is no fuller than "Anne"
_FORMS_OF_ADDRESS = frozenset({"mr", "mrs", "miss", "ms", "dr"})  # begin no name of a place or a firm
_PLACES = """
abbey airport avenue bay beach bridge building castle church city county court hall hill hospital hotel house island
islands lake lane library mountain mountains museum palace park place province republic river road sea square state
states station street theater theatre valley
"""
_THING_ENDINGS = ORGANISATION_ENDINGS | frozenset(_PLACES.split())
_ABBREVIATED = {"company": "co", "corporation": "corp", "incorporated": "inc", "limited": "ltd"}
_LEGAL_FORMS = LEGAL_FORMS | {*_ABBREVIATED, "ab", "bv", "cos", "gmbh", "lp", "pty", "spa"}
_BUSINESS = """
airlines airways associates bancorp bank brothers communications enterprises group holdings industries international
motors partners resources systems technologies
"""
_BUSINESSES = frozenset(_BUSINESS.split())  # what else a company's name ends with
_OPENINGS = "central east eastern fort great lake los mount new north northern port san south southern west western"
_PLACE_OPENINGS = frozenset(_OPENINGS.split())  # "York" is not short for "New York"
_CLASSES_OF_THINGS = ("artifact", "communication", "group", "location", "time")  # in WordNet
# Besides organisations, those that most often take up a name in GUM's training documents and in Reuters.
_DESCRIBED = "airline bridge church club gallery island mosque park partnership river square"
_DESCRIBING_NOUNS = ORGANISATION_ENDINGS | COMPANY_NOUNS | frozenset(_DESCRIBED.split())
_AFTER_A_SURNAME = frozenset({"jr", "sr"})


class Naming(NamedTuple):
    """A proper name, or a description that stands for one. The examples are for "Mrs. Helen Marsh"."""

    text: str  # without the title: Helen Marsh. It is empty for a description, such as "the company".
    words: tuple[str, ...] = ()  # to compare by, without a legal form such as "Corp": helen, marsh
    title: str = ""  # Mrs.
    gender: str = ""  # the title's: feminine
    kind: str = ""  # "person" if it has a title, "company" if it has a legal form, or "place"
    may_be_a_person: bool = False  # whether it has the shape of a person's name
    is_subject: bool = False  # of its clause
    legal_form: str = ""  # "corp" for "Norvik Corporation"
    initials: str = ""  # by which an organisation may be known: "wto" for "World Trade Organization"
    ends_with_a_thing: bool = False  # as "Trump Tower" does, which is not called "Trump"

    @property
    def form(self) -> tuple[str, ...]:
        """The title and the words, which are the same for two mentions that are worded alike."""
        return (plain(self.title), *self.words)

    @property
    def gender_of_first_name(self) -> str:
        """What its first word suggests: masculine, feminine or either. It is empty if that is no known first name."""
        return genders().of_first_names.get(self.words[0], "") if self.may_be_a_person else ""

    @property
    def is_by_her_family(self) -> bool:
        """Whether it names a woman by her husband or father, so that only the title tells her from him."""
        is_his_name = len(self.words) == 1 or self.gender_of_first_name == "masculine"  # "Mrs John Dashwood"
        return is_his_name and plain(self.title) in FAMILY_TITLES


def plain(word: str) -> str:
    """Return a word as names are compared: "Corp." and "CORP" give "corp"."""
    return word.lower().replace(".", "")


def naming_of(name: Name, parse: Parse, tokens: Sequence[str]) -> Naming | None:
    """Return how a mention names its referent, or None if it is neither a proper name nor like "the company"."""
    noun = parse.words[name.head] or ""
    if noun in _DESCRIBING_NOUNS and is_bare_description(name, parse):
        return Naming("", (noun,), is_subject=_is_subject(name, parse))
    if not parse.tags[name.head].startswith("NNP") or not (name.text[:1].isupper() or name.text[1:2].isupper()):
        return None
    written = _written(name, parse, tokens)
    text, words = " ".join(written), [plain(word) for word in written]
    is_mistagged = written[-1].islower() and words[-1] not in _LEGAL_FORMS  # "found Anne haggard"
    if is_mistagged or _is_only_a_title(words):
        return None
    is_subject = _is_subject(name, parse)
    if len(words) > 1 and words[-1] in _LEGAL_FORMS:
        return None if _ends_a_longer_name(name, parse) else _company(text, words, is_subject)
    if start := _end_of_title(words, parse):
        return _titled_person(written, start, is_subject)
    kind = _kind(name, words, parse)
    may_be_a_person = kind != "company" and _may_be_a_person(name, words, parse)
    initials = "" if may_be_a_person else _initials(words)
    ends_with_a_thing = parse.lexicon.noun_class(words[-1]) in _CLASSES_OF_THINGS
    return Naming(
        text,
        tuple(words),
        kind=kind,
        may_be_a_person=may_be_a_person,
        is_subject=is_subject,
        initials=initials,
        ends_with_a_thing=ends_with_a_thing,
    )


def _written(name: Name, parse: Parse, tokens: Sequence[str]) -> list[str]:
    """Return a name's words, without an epithet, and with the surname that "Mr" shares in "Mr and Mrs Bennet"."""
    written = (_without_a_full_stop(name.text) if name.text[-1] == "." else name.text).split()
    first, after = plain(written[0]), name.head + 1
    if len(written) == 2 and first in _EPITHETS and plain(written[1]) in genders().of_first_names:
        return written[1:]
    shares_a_surname = len(written) == 1 and first in _TITLES and parse.tags[after : after + 3] == ["CC", "NNP", "NNP"]
    if shares_a_surname and plain(tokens[after + 1]) in _FORMS_OF_ADDRESS:
        end = after + 4 if parse.tags[after + 3 : after + 4] == ["NNP"] else after + 3
        return [*written, *tokens[after + 2 : end]]
    return written


def _is_only_a_title(words: list[str]) -> bool:
    """Tell "Prime Minister" and "Queen" from "John Major", "Mr Bishop" and "Burger King"."""
    if words[-1] not in _TITLES or len(words) == 1:
        return words[-1] in _TITLES
    return not (words[-1] in _GENDER_OF_TITLE or words[-2] in genders().of_first_names or _is_addressed(words))


def _is_addressed(words: list[str]) -> bool:
    return words[0] in _FORMS_OF_ADDRESS and words[-1] not in ("president", "speaker", "chairman")  # "Mr President"


def _titled_person(written: list[str], start: int, is_subject: bool) -> Naming:
    """Return the naming of somebody whose name starts at `start`, after a title."""
    words = [plain(word) for word in written]
    end = words.index("of", start) if "of" in words[start:] else len(words)  # "Mr Ruiz of Texas"
    return Naming(
        " ".join(written[start:end]),
        tuple(words[start:end]),
        title=written[start - 1],
        gender=next((_GENDER_OF_TITLE[word] for word in words[:start] if word in _GENDER_OF_TITLE), ""),
        kind="person",
        may_be_a_person=True,
        is_subject=is_subject,
    )


def _without_a_full_stop(text: str) -> str:
    """Return "Marsh" for "Marsh.", where a sentence's end was missed, but leave "Norvik Corp." and "U.S." whole."""
    last = text.split()[-1]
    is_abbreviated = len(last) <= len("Jr.") or last.count(".") > 1 or plain(last) in _LEGAL_FORMS | _TITLES
    return text if is_abbreviated or last == "Bros." else text[:-1]


def _ends_a_longer_name(name: Name, parse: Parse) -> bool:
    """Tell whether a name is only the end of another, as "New York Co" is of "Bank of New York Co"."""
    start = name.span[0]
    return start > 1 and parse.words[start - 1] == "of" and parse.tags[start - 2] == "NNP"


def _company(text: str, words: list[str], is_subject: bool) -> Naming:
    """Return the naming of a company whose name ends in a legal form, as "Norvik & Co Ltd" does."""
    end = len(words)
    while end > 1 and (words[end - 1] in _LEGAL_FORMS or words[end - 1] in ("&", "and", ",")):
        end -= 1
    legal_form = _ABBREVIATED.get(words[-1], words[-1])
    initials = _initials(words[:end])
    return Naming(
        text, tuple(words[:end]), kind="company", is_subject=is_subject, legal_form=legal_form, initials=initials
    )


def _kind(name: Name, words: list[str], parse: Parse) -> str:
    """Return what a name with no title or legal form shows itself to be: "Norvik Airlines", "in Dayton"."""
    if (len(words) > 1 and words[-1] in _BUSINESSES) or ("of" in words and LEGAL_FORMS.intersection(words[1:])):
        return "company"
    if tuple(words) in REGIONS:
        return "place"
    start, end = name.span
    is_an_owner = "POS" in parse.tags[end - 1 : end + 1]
    return "place" if start and parse.words[start - 1] in ("in", "near") and not is_an_owner else ""


def _initials(words: list[str]) -> str:
    letters = [word[:1] for word in words if word not in ("of", "and", "&")]
    return "".join(letters) if len(letters) > 1 else ""


def _end_of_title(words: list[str], parse: Parse) -> int:
    """Return how many words come before the name itself: 2 in "Finance Minister Ruiz", but 0 in "King Street"."""
    for place in reversed(range(len(words) - 1)):
        word = words[place]
        if word not in _TITLES or words[place + 1] in (*_AFTER_A_SURNAME, "of", "and"):
            continue
        if word in _FORMS_OF_ADDRESS:
            return place + 1
        is_an_adjective = word in ("general", "major") and place == 0 and _is_common(words[1], parse)  # General Motors
        if words[-1] not in _THING_ENDINGS and not is_an_adjective:
            return place + 1
    return 0


def _is_common(word: str, parse: Parse) -> bool:
    return parse.lexicon.noun_class(word) is not None


def _may_be_a_person(name: Name, words: list[str], parse: Parse) -> bool:
    """Tell whether a name without a title is shaped like "Helen Marsh", and not like "the Marsh Foundation"."""
    if parse.words[name.span[0]] in ("the", "a", "an") or parse.tags[name.head] == "NNPS":
        return False
    if words[0] in _PLACE_OPENINGS or (name.text.isupper() and len(words) > 2):
        return False
    return len(words) <= 4 and words[-1] not in _THING_ENDINGS and not {"of", "and", "&"}.intersection(words)


def _is_subject(name: Name, parse: Parse) -> bool:
    """Tell whether a name is the subject of a clause, or owns it, as in "*Norvik's* shares rose"."""
    phrase = parse.leaves[name.head]
    while phrase.parent and phrase.parent.label == "NP":
        if phrase.children and phrase.rank and phrase.parent.children[phrase.rank - 1].label != "CC":
            return False
        phrase = phrase.parent
    return phrase.parent is not None and phrase.parent.label in ("S", "SINV")
