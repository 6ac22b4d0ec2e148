"""Telling whether a user's feature has been edited, by a digest of all that its values depend on.

That is its code, the code of the user's own functions that it calls, and the constants and word lists that those read.
Comments, docstrings, layout and the version of Python make no difference.
"""

import ast
import hashlib
import inspect
import os
import re
import sysconfig
import textwrap
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from pathlib import Path
from typing import Any

_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))


def spelled_syntax(node: Any) -> str:
    """Spell a syntax tree, less its docstrings. `ast.dump` would differ from one version of Python to the next."""
    if isinstance(node, list):
        kept = [item for item in node if not (isinstance(item, ast.Expr) and isinstance(item.value, ast.Constant))]
        return ",".join(map(spelled_syntax, kept))
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = [f"{name}={spelled_syntax(value)}" for name, value in ast.iter_fields(node) if value not in (None, [])]
    return f"{type(node).__name__}({' '.join(fields)})"


def _is_users(code: Any) -> bool:
    """Tell a user's function, class or module from a library's, or one of ours."""
    module = getattr(code, "__module__", None) or code.__name__
    with suppress(TypeError):  # it is built into Python
        return module.partition(".")[0] != "conll05" and not inspect.getfile(code).startswith(_LIBRARIES)
    return False


def _file_named(name: str | Path, folder: Path) -> Path | None:
    places = (folder / name, Path(name)) if Path(name).suffix else ()
    return next((path for path in places if os.path.isfile(path)), None)


def _ingredients(value: Any, folder: Path, seen: set[int]) -> Iterator[str]:
    """Spell a value. A string that names a file stands for the file's content, wherever that lies."""
    value = inspect.unwrap(value) if callable(value) else value
    if isinstance(value, str | Path):
        file = _file_named(value, folder)
        if file:
            yield hashlib.sha256(file.read_bytes()).hexdigest()
        elif isinstance(value, Path) or os.path.isabs(value):
            yield ""  # moving a folder is no edit
        else:
            yield repr(value)
    elif value is None or isinstance(value, int | float | bytes):
        yield repr(value)
    elif isinstance(value, re.Pattern):
        yield repr((value.pattern, value.flags))
    elif isinstance(value, Set | Mapping | list | tuple):
        items = value.items() if isinstance(value, Mapping) else value
        spelled = [repr(item) if type(item) is str else "|".join(_ingredients(item, folder, seen)) for item in items]
        yield from sorted(spelled) if isinstance(value, Set) else spelled
    elif (inspect.isfunction(value) or inspect.ismodule(value)) and id(value) not in seen and _is_users(value):
        seen.add(id(value))
        yield from _of_code(value, seen)


def _of_code(code: Any, seen: set[int]) -> Iterator[str]:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(code)))
    except (OSError, SyntaxError):  # it was typed at a prompt, or is a lambda in the middle of a line
        return
    yield spelled_syntax(tree)
    folder = Path(inspect.getfile(code)).parent
    names = vars(code) if inspect.ismodule(code) else code.__globals__ | dict(inspect.getclosurevars(code).nonlocals)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in names and not node.id.startswith("__"):
            yield from _ingredients(names[node.id], folder, seen)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and _file_named(node.value, folder):
            yield from _ingredients(node.value, folder, seen)


def definition_digest(function: Any) -> str:
    """Return a short digest that changes when an edit could change the function's values."""
    spelled = "\n".join(_ingredients(function, Path(), set()))
    return hashlib.sha256(spelled.encode(errors="replace")).hexdigest()[:12]
