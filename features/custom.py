"""Users' own features. Each is a function of a `Candidate`; `user_values` says what it may return."""

import inspect
import runpy
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05.features.atoms import Atom
from conll05.features.context import Candidate
from conll05.features.user_values import Observation, observe

Function = Callable[[Candidate], Any]


def _blame(error: Exception, path: StrPath) -> InputError:
    """The user's error, at its line of their file."""
    lines = [entry.lineno for entry in traceback.extract_tb(error.__traceback__) if entry.filename == str(path)]
    return InputError(f"{type(error).__name__}: {error}", path, lines[-1] if lines else getattr(error, "lineno", None))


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
    """The atom is a group of its own, so that it can be ablated."""
    return Atom(name, frozenset({name}), "candidate", _Observer(function, path), is_users=True, is_bag=True)


def read_atoms(path: StrPath) -> list[Atom]:
    """An atom for each public function that a Python file defines."""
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
