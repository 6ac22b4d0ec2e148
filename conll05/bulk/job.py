"""The settings of one run of `conll05 label`."""

from dataclasses import dataclass

from conll05._support.errors import check_choice
from conll05._support.settings import several
from conll05.formats.kinds import INPUTS
from conll05.formats.tables import Columns
from conll05.output_formats import FORMATS


@dataclass(frozen=True, slots=True)
class Job:
    """The settings of a run. Workers get these, and each loads its own labeler."""

    input: str | None = None  # by default, a table if the file is named as one, and else running text
    format: str = "pretty"
    parser: str = "builtin"
    model: str | None = None
    properties: str | bool = True
    features: tuple[str, ...] = ()
    system: str = "learned"
    predicates: tuple[str, ...] = ()
    text_column: str | None = None
    id_column: str | None = None
    pos: str = "verb"
    scheme: str | None = None
    least_certain_first: bool = False
    referents: bool = True

    def __post_init__(self) -> None:
        check_choice("format", self.format, FORMATS)
        if self.input is not None:
            check_choice("input", self.input, INPUTS)
        for name in ("features", "predicates"):
            object.__setattr__(self, name, several(getattr(self, name)))

    @property
    def needs_referents(self) -> bool:
        """Whether they are wanted, and the format has a place for them."""
        return self.referents and FORMATS[self.format].has_referents

    @property
    def columns(self) -> Columns:
        return Columns(self.text_column, self.id_column)
