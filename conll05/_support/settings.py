"""Frozen dataclasses that are filled from users' settings, and that check their own values."""

import difflib
from collections.abc import Collection, Mapping
from dataclasses import Field, field, fields, replace
from numbers import Integral, Real
from os import PathLike
from typing import Any, TypeVar

from conll05._support.errors import InputError

Settings = TypeVar("Settings")
Value = TypeVar("Value")
_KINDS = {str: "a quoted string", int: "a whole number", float: "a number", bool: "true or false"}


class SettingError(InputError):
    """A bad setting. Its name lets the reader of a file find the line."""

    def __init__(self, cause: str, setting: str = "") -> None:
        super().__init__(cause)
        self.setting = setting


def several(given: Any) -> tuple[Any, ...]:
    """Return a tuple. One name where a list was expected stands for a list of one, and not for its letters."""
    return (given,) if isinstance(given, str | int | PathLike) else tuple(given)


def between(low: float, high: float, *, default: Value) -> Value:
    """Declare a number that must lie in a range."""
    return field(default=default, metadata={"range": (low, high)})


def one_of(choices: Collection[str], *, default: Value) -> Value:
    """Declare a name, or a tuple of names, that must be among the choices."""
    return field(default=default, metadata={"choices": choices})


def check(settings: Any) -> None:
    """Hold each field to the range or the choices that it declares."""
    for setting in fields(settings):
        name, value = setting.name, getattr(settings, setting.name)
        if isinstance(setting.default, tuple) and isinstance(value, str):
            raise SettingError(f"{name} must be a list, such as [{value!r}]", name)
        if "range" in setting.metadata:
            low, high = setting.metadata["range"]
            _of_kind(name, value, setting.default)
            if not low <= value <= high:
                raise SettingError(f"{name} must lie between {low} and {high}, not {value}", name)
        choices = list(setting.metadata.get("choices", ()))
        for item in value if isinstance(value, tuple) else [value]:
            if choices and isinstance(item, str) and item not in (*choices, setting.default):
                raise SettingError(f"unknown {name} {item!r}; choose from {', '.join(choices)}", name)


def _of_kind(name: str, value: Any, default: Any) -> Any:
    """Return a setting's value, or refuse it if it is not of its default's kind."""
    if isinstance(default, tuple):
        if not isinstance(value, list | tuple):
            raise SettingError(f"{name} must be a list, not {value!r}", name)
        return tuple(_of_kind(name, item, "") for item in value)
    if isinstance(default, dict):
        if not isinstance(value, dict):
            raise SettingError(f"{name} must be a table such as {{ C = 0.1 }}, not {value!r}", name)
        return value
    allowed: Any = {float: (Real,), int: (Integral,)}.get(type(default), (type(default),))
    if type(default) in _KINDS and (not isinstance(value, allowed) or isinstance(value, bool) != (bool in allowed)):
        raise SettingError(f"{name} must be {_KINDS[type(default)]}, not {value!r}", name)
    return value


def filled(defaults: Settings, given: Mapping[str, Any], also_known: Collection[str] = ()) -> Settings:
    """Return the defaults with a user's values in their place. A misspelt name may also be one of `also_known`."""
    own: tuple[Field[Any], ...] = fields(defaults)  # type: ignore[arg-type]
    names = [setting.name for setting in own]
    for name in given.keys() - set(names):
        known = [*names, *also_known]
        close = difflib.get_close_matches(name, known, 1)
        advice = f"did you mean {close[0]!r}?" if close else f"the settings are {', '.join(known)}"
        raise SettingError(f"unknown setting {name!r}; {advice}", name)
    values = {name: _of_kind(name, value, getattr(defaults, name)) for name, value in given.items()}
    settings = replace(defaults, **values)  # type: ignore[type-var]
    check(settings)
    return settings
