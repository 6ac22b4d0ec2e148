"""Feature-based semantic role labelling.

>>> import conll05
>>> labeler = conll05.load()
>>> [argument.text for argument in labeler("The boy threw a rock.")[0].frames[0].arguments]
['The boy', 'a rock']
"""

from __future__ import annotations

import pkgutil
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from conll05._support.errors import Conll05Error, InputError
from conll05.core.frames import Argument, Frame, Predicate, PronounLink, Sentence
from conll05.events.table import to_events
from conll05.formats.allennlp import to_allennlp
from conll05.formats.records import from_json, to_json
from conll05.formats.rows import to_rows

if TYPE_CHECKING:
    from conll05.pipeline import Labeler

# In a checkout, features/, models/, inference/ and data/ lie beside this folder; the installed copy supplies them.
__path__ = pkgutil.extend_path(__path__, __name__)
__version__ = "2.0.0"
__all__ = [
    "Argument",
    "Conll05Error",
    "Frame",
    "InputError",
    "Predicate",
    "PronounLink",
    "Sentence",
    "from_json",
    "load",
    "to_allennlp",
    "to_events",
    "to_json",
    "to_rows",
]


def load(
    model: str | Path | None = None,
    parser: str = "builtin",
    properties: str | Path | bool = True,
    features: Iterable[str | Path] = (),
    system: str = "learned",
    pos: str = "verb",
    scheme: str | None = None,
    referents: bool = True,
) -> Labeler:
    """Load a labeler.

    `model` is a file from `conll05 train`, or None for the bundled one. `parser` is builtin, bllip or benepar, or
    several joined by commas. `properties` is a proto-role model file, True for the bundled one, or False for none.
    `features` are the files of any features of your own that the models use. `system` may be "baseline".
    `pos` is verb, noun, adjective or all: the words that get frames. `scheme` is 2005 or propbank.
    `referents` is whether to work out who "she" or "the company" is, from the document's earlier sentences.
    """
    from conll05.pipeline import Labeler

    return Labeler(model, parser, properties, features, system, pos, scheme, referents)
