"""Does memory grow with a table's rows? Usage: python benchmarks/documents.py

The texts are very short, so that anything kept for each row would show, and the run is quick. It runs on Linux.
"""

import csv
import tempfile
from pathlib import Path

from measuring import command

FEW, MANY = 10_000, 100_000


def peak_megabytes(folder, rows):
    """Of one process that labels so many rows. Each has an id and a word that no other has."""
    table, events = folder / f"{rows}.csv", folder / "events.csv"
    with table.open("w", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["id", "text"])
        writer.writerows([f"{number:07}", f"Kim sold {number}."] for number in range(rows))
    _, megabytes = command("label", "-i", table, "--id-column", "id", "--format", "events", "--jobs=1", "-o", events)
    return megabytes


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        peak_megabytes(Path(scratch), 1)  # any compiling is done here, and is not measured
        few, many = (peak_megabytes(Path(scratch), rows) for rows in (FEW, MANY))
    print(f"{MANY:,} rows against {FEW:,}: {many / few:.2f} × the memory ({many:.0f} and {few:.0f} MB)")
