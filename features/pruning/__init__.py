"""Pruning: choosing the *candidates*, which are the phrases that are worth classifying."""

from collections.abc import Callable
from dataclasses import dataclass

from conll05.features.context import Candidate, Target
from conll05.features.pruning import extended, nominal, repaired, variants, xue_palmer
from conll05.features.pruning.climbing import candidate_for

__all__ = ["PRUNERS", "Pruner", "candidate_for"]


@dataclass(frozen=True)
class Pruner:
    """Call it on a target to get its candidates. Nouns and adjectives have a pruner of their own."""

    candidates: Callable[[Target], list[Candidate]]
    is_sequence: bool = False  # its candidates follow one another, and so can be tagged B, I or O
    is_shallow: bool = False  # it reads chunks and clauses, not a full parse
    is_extended: bool = False  # the usual templates then take in those that judge its repairs

    def __call__(self, target: Target) -> list[Candidate]:
        return self.candidates(target) if target.pos == "verb" or self.is_sequence else nominal.nominal(target)


PRUNERS = {
    "repaired": Pruner(repaired.repaired),
    "all": Pruner(variants.all_constituents),
    "attachments": Pruner(variants.with_attachments),
    "chunks": Pruner(variants.chunks, is_sequence=True, is_shallow=True),
    "clause-or-before": Pruner(variants.in_clause_or_before),
    "collapsed": Pruner(variants.collapsed),
    "extended": Pruner(extended.extended, is_extended=True),
    "nearby": Pruner(variants.nearby),
    # As `chunks`, but a clause that does not hold the verb is one unit, since no argument begins or ends inside it.
    "shallow-sisters": Pruner(variants.sisters, is_sequence=True, is_shallow=True),
    "sisters": Pruner(variants.sisters, is_sequence=True),
    "soft": Pruner(variants.softly_pruned),
    "tree-matching": Pruner(variants.tree_matching),
    "words": Pruner(variants.words, is_sequence=True, is_shallow=True),
    "xue-palmer": Pruner(xue_palmer.xue_palmer),
}
