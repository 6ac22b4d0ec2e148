"""Handing a file to the library that reads its format."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from conll05._support.errors import InputError
from conll05._support.files import StrPath, name_of, reading


@contextmanager
def read_as(kind: str, path: StrPath) -> Iterator[io.BytesIO]:
    """Give a file's bytes to a library, and report whatever it then raises as damage to the file."""
    with reading(path) as stream:
        content = io.BytesIO(stream.read())
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and the like, which we do not read
            yield content
    except InputError:
        raise
    except Exception as error:  # these libraries raise nearly anything at a damaged file
        cause = f"not a {kind} file, or one that is damaged or has a password ({type(error).__name__})"
        raise InputError(f"{cause}; open it, and save it again as .{kind}", name_of(path)) from None
