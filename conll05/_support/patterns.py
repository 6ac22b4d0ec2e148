"""Regular expressions that are compiled when they are first used.

A long one takes milliseconds to compile, and most texts never need those for HTML's tags or for citations.
"""

from __future__ import annotations

from typing import Any, cast

import regex


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Fetch a method of the compiled pattern, and keep it, so that later calls go straight to it."""
        method = getattr(regex.compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method


def lazy_regex(pattern: str, flags: int = 0) -> regex.Pattern[str]:
    """Return what `regex.compile` would, but put off the work.

    >>> lazy_regex("[aeiou]").findall("threw")
    ['e']
    """
    return cast("regex.Pattern[str]", _Uncompiled(pattern, flags))
