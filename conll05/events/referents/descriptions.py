"""Descriptions that stand for a name, as "the company" does for "Norvik Corp"."""

from conll05.events.names import Name
from conll05.features.context import Parse

_COMPANY_NOUNS = frozenset({"company", "firm", "corporation"})


def describes_a_company(name: Name, parse: Parse) -> bool:
    """Tell whether a mention is "the company", with nothing after it to say which, as "that bought it" would."""
    if parse.words[name.head] not in _COMPANY_NOUNS or name.head == 0 or parse.words[name.head - 1] != "the":
        return False
    return parse.words[name.head + 1 : name.head + 2] not in (["of"], ["that"], ["which"])
