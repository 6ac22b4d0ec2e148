"""Plots, drawn without a screen."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from conll05._support.errors import check_choice
from conll05._support.files import StrPath, replacing

_STYLE: Any = {
    # A user's "$" stays a dollar sign. So nothing may be written as a formula, whatever their matplotlibrc says.
    "text.parse_math": False,
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def check_plot_path(path: StrPath) -> None:
    check_choice("kind of plot file", Path(path).suffix.lower(), (".png", ".svg", ".pdf"))


def _spell_out_log_scales(drawing: Any) -> None:
    """Label log scales as in "1,000". matplotlib's own labels for them are formulas, which we do not let it read."""
    from matplotlib.ticker import LogFormatter

    class PlainLogFormatter(LogFormatter):
        def __call__(self, value: float, position: int | None = None) -> str:
            is_labelled = super().__call__(value, position)  # a wide scale has no room for those between the powers
            return f"{value:,.12g}" if is_labelled else ""

    for axes in drawing.axes:
        for axis in (axes.xaxis, axes.yaxis):
            if isinstance(axis.get_major_formatter(), LogFormatter):
                axis.set_major_formatter(PlainLogFormatter())
            if isinstance(axis.get_minor_formatter(), LogFormatter):
                axis.set_minor_formatter(PlainLogFormatter())


@contextmanager
def drawing_into(file: Any, width: float, height: float, **saving: Any) -> Iterator[Any]:
    """Give a figure of this many inches, and afterwards save it to a path or an open file."""
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_STYLE):
        drawing = Figure((width, height), layout="constrained")
        yield drawing
        _spell_out_log_scales(drawing)
        drawing.savefig(file, **saving)


@contextmanager
def _drawing(path: StrPath, width: float, height: float) -> Iterator[Any]:
    check_plot_path(path)
    with replacing(path) as temporary, drawing_into(temporary, width, height, dpi=110) as drawing:
        yield drawing


@contextmanager
def figure(path: StrPath, rows: int) -> Iterator[Any]:
    """Give axes tall enough for `rows` labels, and save them afterwards."""
    with _drawing(path, 8.5, 1.3 + 0.27 * rows) as drawing:
        yield drawing.subplots()


@contextmanager
def panels(path: StrPath, rows: int, columns: int) -> Iterator[list[Any]]:
    """Give a grid of axes, row by row, and save them afterwards."""
    with _drawing(path, 5 * columns, 3.8 * rows) as drawing:
        yield list(drawing.subplots(rows, columns).flat)
