"""Plumbing that knows nothing of semantic roles: files, errors, model archives, progress and compiling."""

from typing import TYPE_CHECKING, Any

from conll05._support.errors import OURS, Conll05Error, InputError, ambiguous, check_choice, located, missing_extra
from conll05._support.files import StrPath, home, name_of, read_lines, replacing, write_text
from conll05._support.limits import MAX_CELL_CHARACTERS, MAX_LINE_CHARACTERS, MAX_TOKENS
from conll05._support.loops import Notices, batches, log, progress
from conll05._support.memo import Memo
from conll05._support.plots import figure
from conll05._support.settings import SettingError, between, filled, several
from conll05._support.tables import draw_table
from conll05._support.templates import render
from conll05._support.workers import jobs_for, ordered_map, usable_cores

if TYPE_CHECKING:  # so that importing conll05 does not wait for numpy
    from numpy import ndarray as Array
else:
    Array = Any
