"""The ratings of SPR1 (Reisinger et al. 2015) and SPR2 (White et al. 2016), gathered by argument."""

from collections.abc import Iterator
from typing import Any

from conll05.corpora.archives import Members, lines_of
from conll05.corpora.ewt import HEAD, SPLITS, Rows, dependency_documents


def _rows(members: Members) -> Iterator[dict[str, str]]:
    header, *lines = (line.rstrip("\r").split("\t") for line in lines_of(members["protoroles"]) if line.strip())
    return (dict(zip(header, line, strict=True)) for line in lines)  # the files have no quoting


def _rate(record: dict[str, Any], row: dict[str, str]) -> None:
    """Add a row's rating to an argument's record: the annotator, the response, and whether the property applies."""
    response = int(float(row["Response"])) if row["Response"][:1].isdigit() else None
    rating = (row.get("Annotator.ID", ""), response, row["Applicable"] in ("yes", "True"))
    record.setdefault("ratings", {}).setdefault(row["Property"], []).append(rating)


def read_spr1(members: Members) -> list[dict[str, Any]]:
    """Read SPR1, where an argument is named by its proposition's key in PropBank and by its role."""
    records: dict[tuple[str, str, str], dict[str, Any]] = {}
    for row in _rows(members):
        key, role = f"{row['Sentence.ID']}:{row['Pred.Token']}", f"A{row['Arg']}"
        record = records.setdefault((key, role, row["Arg.Pos"]), {"split": row["Split"], "key": key, "role": role})
        _rate(record, row)
    return list(records.values())


def _head(tree: Rows, start: int, end: int, verb: int) -> int:
    """Return the token of a span whose parent lies outside it. Of several, prefer one that depends on the verb."""
    parents = [int(cells[HEAD]) - 1 for cells in tree]
    outward = [token for token in range(start, end) if not start <= parents[token] < end]
    return next((token for token in outward if parents[token] == verb), outward[0])


def read_spr2(members: Members, ud: Members) -> list[dict[str, Any]]:
    """Read SPR2, less the pilot study. An argument is named by its sentence, its verb and its span."""
    trees = {split: [rows for _, found in dependency_documents(ud, split) for rows in found] for split in SPLITS}
    records: dict[tuple[str, int, int, int, int], dict[str, Any]] = {}
    for row in _rows(members):
        if row["Is.Pilot"] != "False":
            continue
        split, number, verb = row["Split"], int(row["Sentence.ID"].split()[-1]), int(row["Pred.Token"])
        start, end = int(row["Arg.Tokens.Begin"]), int(row["Arg.Tokens.End"]) + 1
        if (key := (split, number, verb, start, end)) not in records:
            records[key] = {
                "split": split,
                "sentence": f"{split}:{number}",
                "verb": verb,
                "span": (start, end),
                "head": _head(trees[split][number - 1], start, end, verb),
            }
        _rate(records[key], row)
    return list(records.values())
