"""Rebuilds the shipped coefficients from the bundled drugs and the fetched compilation, with errata applied."""

import argparse
import sys
from pathlib import Path

import pandas as pd

from scsol.compounds import same_compound_key
from scsol.errors import InputError
from scsol.models.pooled.prior import FOLDS
from scsol.models.structure.coefficients import FOLDER, learn, path_of
from scsol.reading.collection import collect

_BUNDLED_SERIES = ("loxoprofen@loxoprofen", "oxaprozin@oxaprozin")


def training_rows(study: Path) -> pd.DataFrame:
    """The public rows alone: a user's own files must not reach coefficients that are shipped."""
    rows = collect(study, {}).rows
    if not (rows.origin == "literature").any():
        raise InputError(f"{study} has no fetched compilation: run `scsol fetch` there first.")
    return rows[((rows.origin == "literature") | rows.series.isin(_BUNDLED_SERIES)) & (rows.smiles != "")]


def rebuild(rows: pd.DataFrame, output: Path) -> None:
    """Write the full coefficients, and those without each fold. The folds are the default model's priors' own."""
    from scsol.models.pooled.rebuild import fold_of  # that module imports `training_rows` from this one

    folds = rows.compound.map({name: fold_of(same_compound_key(name)) for name in rows.compound.unique()})
    output.mkdir(parents=True, exist_ok=True)
    for fold in (None, *FOLDS):
        path_of(fold, output).write_text(learn(rows[folds != fold]).to_json(), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}.rebuild", description=__doc__)
    parser.add_argument("--study", type=Path, default=Path(), help="where `scsol fetch` ran (default: here)")
    parser.add_argument("--output", type=Path, default=FOLDER, help="a folder (default: inside the package)")
    arguments = parser.parse_args()
    try:
        rebuild(training_rows(arguments.study), arguments.output)
    except InputError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
