"""Users' own features. Each is a function of a `Candidate`; `user_values` says what it may return.

A release may add a built-in feature whose name someone already uses. Their file and their models must go on meaning
their own, so only the `RESERVED_NAMES` are refused, and a model file says which of its atoms are a user's.
"""

import inspect
import linecache
import runpy
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05.data import word_list
from conll05.features.atoms import Atom
from conll05.features.context import Candidate
from conll05.features.digests import definition_digest
from conll05.features.user_values import Observation, observe

Function = Callable[[Candidate], Any]
YOURS = "your."  # no function's name has a dot
RESERVED_NAMES = word_list("reserved")  # this list never grows


def _blame(error: Exception, path: StrPath) -> InputError:
    """Return the user's error, at its line of their file."""
    lines = [entry.lineno for entry in traceback.extract_tb(error.__traceback__) if entry.filename == str(path)]
    line = lines[-1] if lines else getattr(error, "lineno", None)  # a syntax error has its own
    return InputError(f"{type(error).__name__}: {error}", path, line)


@dataclass(frozen=True)
class _Observer:
    function: Function
    path: StrPath | None

    def __call__(self, candidate: Candidate) -> Observation | None:
        try:
            return observe(self.function(candidate))
        except Exception as error:
            if self.path is None:
                raise
            raise _blame(error, self.path) from error


def users_atom(name: str, function: Function, path: StrPath | None = None) -> Atom:
    """Make an atom of a user's function. It is a group of its own, so that it can be ablated."""
    observer = _Observer(function, path)
    digest = definition_digest(function)
    return Atom(name, frozenset({name}), "candidate", observer, is_users=True, is_bag=True, digest=digest)


def read_atoms(path: StrPath) -> list[Atom]:
    """Return an atom for each public function that a Python file defines."""
    linecache.cache.pop(str(path), None)  # or `inspect` might show the file as it was before an edit
    try:
        names = runpy.run_path(str(path), run_name="user_features")
    except Exception as error:
        raise _blame(error, path) from error
    atoms = [
        users_atom(name, value, path)
        for name, value in names.items()
        if inspect.isfunction(value) and value.__module__ == "user_features" and not name.startswith("_")
    ]
    if not atoms:
        raise InputError("it defines no feature; write a function such as `def width(candidate): ...`", path)
    return atoms


def side_by_side(built_in: Mapping[str, Atom], users: Iterable[Atom]) -> dict[str, Atom]:
    """Return all the atoms by name. Where a user's `intent` meets the built-in one, it is called `your.intent`."""
    renamed = [atom._replace(name=YOURS + atom.name) if atom.name in built_in else atom for atom in users]
    return {**built_in, **{atom.name: atom for atom in renamed}}
