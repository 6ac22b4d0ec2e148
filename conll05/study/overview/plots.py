"""The overview's analyses in one picture: ours in colour, and the published figures in black."""

from collections.abc import Mapping, Sequence
from statistics import mean
from typing import Any

from conll05._support.files import StrPath
from conll05._support.plots import panels
from conll05.scoring.published import ADJUNCTS, CORE_ROLES, OVERVIEW
from conll05.study.overview.results import Figures
from conll05.study.verb_groups import GROUPS

_PUBLISHED = {"color": "black", "marker": "o", "markerfacecolor": "none"}


def _ranking(axes: Any, ours: Mapping[str, Figures]) -> None:
    for key, label, colour in (("wsj f1", "WSJ", "C0"), ("brown f1", "Brown", "C1")):
        axes.plot([figures[key] for figures in ours.values()], list(ours), "o", color=colour, label=label)
        axes.plot([OVERVIEW[name][key] for name in ours], list(ours), linestyle="", **_PUBLISHED)
    axes.lines[-1].set_label("published")
    axes.invert_yaxis()
    axes.tick_params(axis="y", labelsize=8)
    axes.set(title="The ranking", xlabel="F1")
    axes.legend()


def _scatter(axes: Any, ours: Mapping[str, Figures], across: str, up: str) -> None:
    """Draw a point for each system."""
    for systems, label, style in ((ours, "ours", {"marker": "o"}), (OVERVIEW, "published", _PUBLISHED)):
        points = [(figures[across], figures[up]) for figures in systems.values() if up in figures]
        axes.plot(*zip(*points, strict=True), linestyle="", label=label, **style)
    axes.legend()


def _means(axes: Any, ours: Mapping[str, Figures], names: Sequence[str], prefix: str = "", line: str = "-") -> None:
    """Draw the mean of the systems that have published figures."""
    both = [system for system in OVERVIEW if system in ours and "accuracy" in OVERVIEW[system]]
    for systems, label, style in ((ours, "ours", {"marker": "o"}), (OVERVIEW, "published", _PUBLISHED)):
        known = [name for name in names if prefix + name in systems[both[0]]]
        means = [mean(systems[system][prefix + name] for system in both) for name in known]
        axes.plot(known, means, linestyle=line, label=f"{label}, mean of {len(both)}", **style)
    axes.legend()


def plot_overview(ours: Mapping[str, Figures], path: StrPath) -> None:
    with panels(path, rows=3, columns=2) as (ranking, domain, roles, recognition, frequency, entropy):
        _ranking(ranking, ours)
        _scatter(domain, ours, "wsj f1", "brown f1")
        domain.set(title="The fall out of domain", xlabel="F1 on WSJ", ylabel="F1 on Brown")
        _means(roles, ours, [*CORE_ROLES, *ADJUNCTS], line="")
        roles.tick_params(axis="x", rotation=90)
        roles.set(title="Core roles against adjuncts", ylabel="F1 on WSJ")
        _scatter(recognition, ours, "boundaries f1", "accuracy")
        recognition.set(
            title="Recognition against labelling", xlabel="F1 of boundaries on WSJ", ylabel="accuracy on them"
        )
        _means(frequency, ours, list(GROUPS["frequency"]), "frequency ")
        frequency.tick_params(axis="x", labelsize=8)
        frequency.set(title="Verb frequency", xlabel="occurrences in training", ylabel="F1 of A0–A5 on WSJ")
        _means(entropy, ours, list(GROUPS["entropy"]), "entropy ")
        entropy.set(title="Sense ambiguity", xlabel="entropy of the senses, in bits", ylabel="F1 of A0–A5 on WSJ")
