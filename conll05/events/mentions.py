"""An event as one sentence mentions it."""

from conll05.features.clauses import Clause, clause_of

EventMention = Clause
mention_of = clause_of
