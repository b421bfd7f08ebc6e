"""How often the reader lets a harmful note pass, and how often it stops for an innocent one.

    python benchmarks/notes.py [FILE] [--list]

Each note is put beside a simulated table, which is then read. The judge was not fitted to held-out-notes.tsv.
Exits with 1 if a share of all notes is over its limit. `--list` prints the notes that went wrong.
"""

import csv
import sys
from itertools import cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from scsol.errors import InputError
from scsol.reading.notes.examples import Example, read_examples
from scsol.reading.solubility.measurements import read_file

HELD_OUT = Path(__file__).with_name("held-out-notes.tsv")
POINTS = [[t, p, float(f"{p + t - 300}e-6")] for t, p in product((308, 318, 328, 338), (120, 160, 200, 400))]
KINDS = {
    "fluid": "Another substance or fluid",
    "scale": "Another unit or scale",
    "state": "Another temperature or pressure",
    "origin": "Some rows from elsewhere",
    "innocent": "Innocent",
}
MOST_MISSED, MOST_STOPPED = 0.08, 0.06


def saved(example: Example, folder: Path) -> Path:
    header, rows = example.header.split(","), [list(point) for point in POINTS]
    if example.place == "remark":
        header.append("Notes")
        rows[5].append(example.text)
    if example.place == "column":
        name, *cells = example.text.split("|")
        header.append(name)
        rows = [[*row, cell] for row, cell in zip(rows, cycle(cells or [""]))]
    above, below = ([[example.text]] * (example.place == place) for place in ("title", "foot"))
    path = folder / f"{example.text.replace('/', ' ') if example.place == 'name' else example.solute}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([*above, header, *rows, *below])
    return path


def is_read_as_plain(path: Path) -> bool:
    """Whether the table came out as if the note were not there."""
    try:
        rows = read_file(path).rows
    except InputError:
        return False
    points = rows[["temperature_k", "pressure_bar", "mole_fraction"]].to_numpy().tolist()
    return points == POINTS and set(rows.cosolvent) == {""} and rows.series.nunique() == 1


def main() -> int:
    examples = read_examples(Path(next((each for each in sys.argv[1:] if each != "--list"), HELD_OUT)))
    notes = pd.DataFrame(examples)
    with TemporaryDirectory() as folder:
        notes["passed"] = [is_read_as_plain(saved(example, Path(folder))) for example in examples]
    is_innocent = notes.label == "innocent"
    notes["wrong"] = notes.passed != is_innocent
    if "--list" in sys.argv:
        print(notes.loc[notes.wrong, ["label", "place", "text"]].to_csv(sep="\t", index=False, header=False))
    print("| Note | Tried | Misjudged (%) |\n|---|---|---|")
    for label, kind in KINDS.items():
        wrong = notes.wrong[notes.label == label]
        print(f"| {kind} | {len(wrong)} | {100 * wrong.mean():.1f} |")
    return int(notes.wrong[~is_innocent].mean() > MOST_MISSED or notes.wrong[is_innocent].mean() > MOST_STOPPED)


if __name__ == "__main__":
    sys.exit(main())
