"""An event's status: why it did or did not happen."""

from conll05.features.clauses import STATUSES

__all__ = ["STATUSES"]
