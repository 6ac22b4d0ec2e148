"""Whether "and" stands inside one name, as in "Trinidad and Tobago", or between two, as in "France and Spain"."""

from conll05.core.frames import Span
from conll05.features.context import Parse

# The words on either side of "and" in the names of countries and territories (ISO 3166).
_PLACES = """
Antigua-Barbuda Bosnia-Herzegovina Eustatius-Saba Kitts-Nevis Pierre-Miquelon Svalbard-Jan Tome-Principe Tomé-Príncipe
Trinidad-Tobago Turks-Caicos Vincent-Grenadines Wallis-Futuna
"""
_PLACE_NAMES = frozenset(tuple(place.split("-")) for place in _PLACES.split())
LEGAL_FORMS = frozenset({"ag", "co", "company", "corp", "corporation", "inc", "llc", "ltd", "nv", "plc", "sa", "sons"})
_BODIES = """
act administration agency association authority bank board bureau center centre college commission committee council
department federation foundation fund group institute ministry office organisation organization school service society
trust union university
"""
ORGANISATION_ENDINGS = LEGAL_FORMS | frozenset(_BODIES.split())  # what an organisation's name can end with


def _is_a_common_word(word: str, parse: Parse) -> bool:
    """Tell "Savings" and "Health" from "Halden", and from words that are also people or places, such as "Smith"."""
    return parse.lexicon.noun_class(word.lower()) not in (None, "person", "location") or word.endswith(("al", "ic"))


def _takes_a_singular_verb(span: Span, parse: Parse) -> bool:
    """Tell whether the words open a clause as one thing does: "Marks and Spencer *has* …"."""
    start, end = span
    if end == len(parse.tags) or (start and parse.tags[start - 1] in ("IN", "TO", ",")):
        return False
    return parse.tags[end] == "VBZ" or parse.leaves[end].word == "was"


def is_one_name(left: list[str], right: list[str], parse: Parse, span: Span) -> bool:
    """Tell whether the names on the two sides of an "and" are halves of one. `span` covers them both.

    In 5,000 WSJ sentences this joins 8 participants, 7 of them rightly.
    """
    before, after = left[-1], right[0]
    if (before, after) in _PLACE_NAMES:
        return True
    if not (before[0].isupper() and after[0].isupper()) or before.lower().rstrip(".") in LEGAL_FORMS:
        return False
    if after.lower().rstrip(".") in LEGAL_FORMS or _takes_a_singular_verb(span, parse):  # "Morgan and Co"
        return True
    last_word = right[-1].lower().rstrip(".")
    if len(left) == 1 and len(right) == 2 and last_word in LEGAL_FORMS:  # "Procter and Gamble Co"
        return not before.isupper()
    # "National Distillers and Chemical Corp". In Reuters' training stories, this joins 9 more names, all rightly.
    ends_at_once = len(right) > 1 and right[1].lower().rstrip(".") in LEGAL_FORMS
    if ends_at_once and "of" not in left and (_is_a_common_word(before, parse) or _is_a_common_word(after, parse)):
        return True
    if not (_is_a_common_word(before, parse) and _is_a_common_word(after, parse)) or "of" in right:
        return False
    if "of" in left:  # "Department of Health and Human Services"
        return left[left.index("of") - 1].lower() in ORGANISATION_ENDINGS
    return last_word in ORGANISATION_ENDINGS and (
        before.lower() not in ORGANISATION_ENDINGS or after == "Trust"
    )  # "Savings and Loan Co"
