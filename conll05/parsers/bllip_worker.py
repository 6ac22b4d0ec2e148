"""The process in which BLLIP runs: one sentence in and one n-best list out, as lines of JSON."""

import fcntl
import json
import os
import sys
from pathlib import Path


def _end_with_parent() -> None:
    """End this process when its parent ends.

    BLLIP lets no Python run while it parses, which can take minutes. So the system is asked to end this process.

    Nothing is sent down the pipe of standard error. When the parent's end closes, SIGIO comes, which kills on Linux.
    """
    lifeline = os.dup(2)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def serve(nbest: int, overparsing: int, rerank: bool, folder: Path) -> None:
    """Load the model, say "ready", and answer each line of standard input until it ends."""
    _end_with_parent()
    from bllipparser import RerankingParser

    # BLLIP's own code prints to standard output now and then, so the answers get a copy of it to themselves.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    parser = RerankingParser()
    parser.load_parser_model(str(folder / "parser"), nbest=nbest, overparsing=overparsing)
    if rerank:  # loaded by hand: `from_unified_model_dir` silently skips a reranker that is not compressed
        parser.load_reranker_model(*(str(min(folder.glob(f"reranker/{name}*"))) for name in ("features", "weights")))
    print("ready", file=answers, flush=True)
    for line in sys.stdin:
        parses = parser.parse(json.loads(line), rerank=rerank)
        scored = [(parse.reranker_score if rerank else parse.parser_score, str(parse.ptb_parse)) for parse in parses]
        print(json.dumps(scored), file=answers, flush=True)


if __name__ == "__main__":
    serve(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3] == "1", Path(sys.argv[4]))
