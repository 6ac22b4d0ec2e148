"""Which noun phrase does a pronoun stand for? A log-linear model ranks the candidates (Durrett and Klein 2013)."""

from conll05._support import archive
from conll05._support.files import StrPath

BUNDLED_PRONOUNS = archive.BUNDLED / "pronouns.zip"


class PronounModel:
    """For now it has no weights, and so links nothing."""

    @classmethod
    def load(cls, path: StrPath = BUNDLED_PRONOUNS) -> "PronounModel":
        return cls()
