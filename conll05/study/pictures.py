"""The lessons' pictures: trees, labelled spans and bars. In a notebook they appear in place; a script saves them."""

import io
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from conll05._support.files import replacing
from conll05._support.plots import drawing_into
from conll05._support.progress import log
from conll05.core.frames import Piece
from conll05.core.roles import AGENT, PATIENT, VERB, is_core, role_of
from conll05.core.tree import Tree

FOLDER = Path("lesson-pictures")  # in the current folder
# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, GREY = "#0072b2", "#e69f00", "#009e73", "#999999"
# The roles have the colours that the explorer gives them.
_PALE = {VERB: "#ffd966", AGENT: "#a8d5ff", PATIENT: "#b5e6b0", "core": "#e3c6f5", "adjunct": "#e2e0da"}
_INCHES_A_LETTER = 0.095


def _show(png: bytes, name: str) -> None:
    if "ipykernel" in sys.modules:
        from IPython.display import Image, display

        display(Image(png))
        return
    path = FOLDER / f"{name}.png"
    try:
        FOLDER.mkdir(exist_ok=True)
        with replacing(path) as temporary:
            temporary.write_bytes(png)
    except OSError as error:
        log.warning(f"{path} was not saved ({error.strerror}); run the lesson from a folder that you can write to")
    else:
        print(f"[picture: {path}]")


@contextmanager
def picture(name: str, title: str, width: float = 7, height: float = 3.5) -> Iterator[Any]:
    """Give matplotlib's axes to draw on, and show them afterwards."""
    png = io.BytesIO()
    with drawing_into(png, width, height, format="png", dpi=100) as figure:
        figure.suptitle(title, x=0.01, horizontalalignment="left")
        yield figure.subplots()
    _show(png.getvalue(), name)


def _edges(words: Sequence[str], narrowest: int) -> list[float]:
    """Return where each word's column begins, and the last one ends, in inches."""
    edges = [0.0]
    for word in words:
        edges.append(edges[-1] + _INCHES_A_LETTER * (max(len(word), narrowest) + 2))
    return edges


def draw_tree(name: str, title: str, tree: Tree, marked: Collection[Tree] = (), heads: bool = False) -> None:
    """Draw a parse tree.

    `marked` nodes are coloured, and so is a branch between two of them. `heads` adds each phrase's head word.
    """
    words = tree.words()
    edges = _edges(words, narrowest=6)
    places: dict[Tree, tuple[float, int]] = {}
    for node in reversed(tree.nodes()):  # children first
        if below := [places[child] for child in node.children]:
            places[node] = median(x for x, _ in below), max(level for _, level in below) + 1
        else:
            places[node] = (edges[node.start] + edges[node.end]) / 2, 0
    _, top = places[tree]
    with picture(name, title, max(edges[-1], 7), 1.2 + (0.65 if heads else 0.5) * top) as axes:
        axes.set(xlim=(0, edges[-1]), ylim=(-0.7, top + 0.4))
        axes.axis("off")
        for node, (x, y) in places.items():
            label = f"{node.label}\n{words[node.head]}" if heads and node.children else node.label
            box = {"boxstyle": "round,pad=0.2", "fc": _PALE[AGENT] if node in marked else "white", "ec": "none"}
            axes.text(x, y, label, ha="center", va="center", bbox=box)
            axes.text(x, -0.5, node.word, ha="center", va="center", fontstyle="italic")
            for child in node.children:
                is_bold = (node in marked and child in marked) or (heads and child is node.head_child)
                child_x, child_y = places[child]
                axes.plot([x, child_x], [y, child_y], color=BLUE if is_bold else GREY, linewidth=2.5 if is_bold else 1)


def draw_spans(name: str, title: str, words: Sequence[str], rows: Mapping[str, Sequence[Piece]]) -> None:
    """Draw the words, and under them a row of labelled boxes for each reading."""
    edges = _edges(words, narrowest=6)
    margin = _INCHES_A_LETTER * max(map(len, rows))
    with picture(name, title, max(edges[-1] + margin, 7), 0.8 + 0.38 * len(rows)) as axes:
        axes.set(xlim=(0, edges[-1]), ylim=(len(rows) - 0.5, -1.4), xticks=[])
        axes.set_yticks(range(len(rows)), rows)
        axes.tick_params(length=0)
        axes.set_frame_on(False)
        for number, word in enumerate(words):
            axes.text((edges[number] + edges[number + 1]) / 2, -1, word, ha="center", va="center", fontstyle="italic")
        for row, pieces in enumerate(rows.values()):
            for start, end, label in pieces:
                colour = _PALE.get(role_of(label)) or _PALE["core" if is_core(label) else "adjunct"]
                axes.barh(row, edges[end] - edges[start], 0.8, edges[start], color=colour, ec="white", linewidth=3)
                axes.text((edges[start] + edges[end]) / 2, row, label, ha="center", va="center")


def draw_bars(name: str, title: str, unit: str, series: Mapping[str, Mapping[str, float]], digits: int = 1) -> None:
    """Draw a group of bars for each of the first series' keys. There may be up to four series."""
    labels = list(next(iter(series.values())))
    thickness = 0.8 / len(series)
    width = 6 + _INCHES_A_LETTER * max(map(len, labels))
    with picture(name, title, width, 1.3 + len(labels) * (0.12 + 0.17 * len(series))) as axes:
        for number, (series_name, values) in enumerate(series.items()):
            rows = [row - 0.4 + (number + 0.5) * thickness for row in range(len(labels))]
            colour = (BLUE, ORANGE, GREEN, GREY)[number]
            bars = axes.barh(rows, [values[label] for label in labels], thickness, color=colour, label=series_name)
            axes.bar_label(bars, fmt=f"%.{digits}f", padding=3, fontsize=8)
        axes.set_yticks(range(len(labels)), labels)
        axes.set(xlabel=unit, ylim=(len(labels) - 0.5, -0.5))
        axes.margins(x=0.1)
        if len(series) > 1:
            axes.figure.legend(loc="outside lower center", ncols=len(series), frameon=False)
