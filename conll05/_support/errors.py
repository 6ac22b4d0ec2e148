"""The errors that a user can cause and fix. The command line prints them without a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

OURS = "@"  # before a name, it says that no file is meant, but one of our own sets, recipes or models


class Conll05Error(Exception):
    """A mistake that the message explains."""


class InputError(Conll05Error, ValueError):
    """Malformed input, with its file and line where they are known."""

    def __init__(self, cause: str, path: str | Path | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.path, self.line = cause, path, line

    def __str__(self) -> str:
        place = [str(self.path)] if self.path else []
        if self.line:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


class _Unreadable(InputError, OSError):
    def __new__(cls, *arguments: Any) -> "_Unreadable":
        """Make an OSError, as the method inherited from ValueError cannot. Dask unpickles an error through this."""
        return OSError.__new__(cls, *arguments)


class _Missing(_Unreadable, FileNotFoundError):
    pass


class _Folder(_Unreadable, IsADirectoryError):
    pass


class _Forbidden(_Unreadable, PermissionError):
    pass


def unreadable(error: OSError, remedy: str) -> InputError:
    """Add a remedy to the system's error. It is still an OSError of its kind, for callers who catch that."""
    kinds = {FileNotFoundError: _Missing, IsADirectoryError: _Folder, PermissionError: _Forbidden}
    ours: Any = kinds.get(type(error), _Unreadable)(f"{error.strerror}; {remedy}", error.filename)
    ours.errno, ours.strerror, ours.filename = error.errno, error.strerror, error.filename
    return ours


@contextmanager
def located(path: str | Path | None, line: int | None = None) -> Iterator[None]:
    """Give a place to input errors raised by code that did not know it."""
    try:
        yield
    except InputError as error:
        error.path = error.path or path
        error.line = error.line or line
        raise


def check_choice(what: str, value: object, choices: Iterable[str]) -> None:
    known = list(choices)
    if value not in known:
        raise InputError(f"unknown {what} {value!r}; choose from {', '.join(known)}")


def ambiguous(name: str) -> str:
    """Return the message for a name that is both one of ours and a file's."""
    return f"{name!r} is both a built-in name and a file here; write ./{name} for the file, or {OURS}{name} for ours"


def missing_extra(extra: str) -> Conll05Error:
    return Conll05Error(f"this needs the {extra} extra; in a clone of conll05, run: pip install '.[{extra}]'")
