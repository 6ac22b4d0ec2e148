"""Constituency parsers, by name."""

from functools import cache

from conll05._support.errors import check_choice
from conll05._support.progress import log
from conll05.parsers.base import Parser, Ranked, Words

PARSERS = ("builtin", "benepar", "bllip", "charniak-nbest")


@cache
def get_parser(name: str, jobs: int = 1) -> Parser:
    """Return the parser called `builtin`, `bllip` or `benepar`.

    A model may follow a colon, as in benepar:benepar_en3_wsj or bllip:FOLDER.
    """
    kind, _, model = name.partition(":")
    check_choice("parser", kind, PARSERS)
    if kind in ("bllip", "charniak-nbest"):  # the second is BLLIP's first stage, without the reranker
        from conll05.parsers.bllip import BllipParser

        return BllipParser(model or None, rerank=kind == "bllip", jobs=jobs)
    if kind == "benepar":
        from conll05.parsers.benepar import BeneparParser

        return BeneparParser(model or None)
    from conll05.parsers.builtin.parser import BuiltinParser

    if model == "hasty":
        # On its own training sentences the parser makes few errors. Narrowing its beam brings back a realistic number.
        return BuiltinParser.load(width=2)
    return BuiltinParser.load(model or None)


def weighted_or_builtin(parser: Parser, ranked: Ranked, words: Words) -> Ranked:
    """Return the parses to label. Where another parser failed, the built-in one, which never does, stands in."""
    if not ranked:
        log.warning(f"{parser.name} found no parse, so the built-in parser stands in: {' '.join(words[:8])} …")
        parser = get_parser("builtin")
        ranked = parser.parse([words])[0]
    return parser.weighted(ranked)
