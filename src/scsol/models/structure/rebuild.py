"""Rebuilds the shipped coefficients from the bundled drugs and the fetched compilation, with errata applied."""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from scsol.compounds import same_compound_key
from scsol.errors import InputError
from scsol.models.structure.coefficients import FOLDER, learn, path_of
from scsol.reading.collection import collect

_BUNDLED_SERIES = ("loxoprofen@loxoprofen", "oxaprozin@oxaprozin")


def training_rows(study: Path) -> pd.DataFrame:
    """The public rows alone: a user's own files must not reach coefficients that are shipped."""
    rows = collect(study, {}).rows
    if not (rows.origin == "literature").any():
        raise InputError(f"{study} has no fetched compilation: run `scsol fetch` there first.")
    return rows[((rows.origin == "literature") | rows.series.isin(_BUNDLED_SERIES)) & (rows.smiles != "")]


def rebuild(rows: pd.DataFrame, folds: Mapping[str, int], output: Path) -> None:
    """Write the full coefficients, and for each value of `folds` (by compound name) those learned without it."""
    by_key = {same_compound_key(name): fold for name, fold in folds.items()}
    fold_of_row = rows.compound.map(same_compound_key).map(by_key)
    output.mkdir(parents=True, exist_ok=True)
    for fold in [None, *sorted(set(folds.values()))]:
        training = rows if fold is None else rows[fold_of_row != fold]
        path_of(fold, output).write_text(learn(training).to_json(), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}.rebuild", description=__doc__)
    parser.add_argument("folds", type=Path, help="a CSV file with the columns compound and compound_fold")
    parser.add_argument("--study", type=Path, default=Path(), help="where `scsol fetch` has run (default: here)")
    parser.add_argument("--output", type=Path, default=FOLDER, help="default: inside the package")
    arguments = parser.parse_args()
    try:
        folds = pd.read_csv(arguments.folds, usecols=["compound", "compound_fold"], index_col="compound")
        rows = training_rows(arguments.study)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    rebuild(rows, folds.compound_fold.to_dict(), arguments.output)


if __name__ == "__main__":
    main()
