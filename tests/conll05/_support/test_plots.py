import re

import matplotlib
import pytest

from conll05._support.plots import figure


def texts_drawn(path, draw):
    """Return the texts in a plot, drawn for a user whose own settings ask for formulas."""
    with matplotlib.rc_context({"svg.fonttype": "none", "axes.formatter.use_mathtext": True}), figure(path, 10) as axes:
        draw(axes)
    return re.findall(r">([^<]+)</text>", path.read_text())


@pytest.mark.parametrize(
    ("values", "labels"), [([700, 34_000], {"1,000", "10,000"}), ([20, 60], {"20", "30"}), ([0.001, 1], {"0.01", "1"})]
)
def test_a_log_scale_has_plain_numbers(values, labels, tmp_path):
    texts = texts_drawn(tmp_path / "plot.svg", lambda axes: axes.semilogx(values, [1e9, 2e9]))
    assert labels <= set(texts) and not any("$" in text for text in texts)


def test_users_text_stays_text(tmp_path):
    title = r"$5 or $6_\nonsense"
    assert title in texts_drawn(tmp_path / "plot.svg", lambda axes: axes.set_title(title))
