"""Rebuilds the default model's priors from the bundled drugs and the fetched compilation, with errata applied."""

import argparse
import json
import sys
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pandas as pd
from scipy.special import logit

from scsol.compounds import same_compound_key
from scsol.errors import InputError
from scsol.models.conditions import as_conditions
from scsol.models.pooled.learning import learn
from scsol.models.pooled.prior import FOLDER, FOLDS, NAMES, Prior, coordinates
from scsol.models.structure.rebuild import training_rows


@cache
def _listed_folds() -> dict[str, int]:
    listed = json.loads(Path(__file__).with_name("folds.json").read_bytes())
    return {same_compound_key(name): int(fold) for fold, names in listed.items() for name in names}


def fold_of(key: str) -> int:
    """The accuracy benchmark's fold, or an arbitrary one: every compound needs a prior that has not seen it."""
    return _listed_folds().get(key, zlib.crc32(key.encode()) % len(FOLDS))


def prior_without(rows: pd.DataFrame, fold: int | None) -> Prior:
    """From a collection's `rows`, but for the compounds of `fold`."""
    rows = rows.assign(key=list(map(same_compound_key, rows.compound, rows.smiles)))
    rows = rows[rows.key.map(fold_of) != fold].sort_values(["series", "temperature_k", "pressure_bar"], kind="stable")
    series = [
        (coordinates(as_conditions(each)), logit(each.mole_fraction.to_numpy())) for _, each in rows.groupby("series")
    ]
    keys = rows.groupby("compound").key.first()
    return replace(learn(series), held_out_fold=fold, compounds=tuple(keys.index), compound_keys=tuple(keys))


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}.rebuild", description=__doc__)
    parser.add_argument("--study", type=Path, default=Path(), help="where `scsol fetch` has run (default: here)")
    parser.add_argument("--output", type=Path, default=FOLDER, help="a folder (default: inside the package)")
    arguments = parser.parse_args()
    try:
        rows = training_rows(arguments.study)
        arguments.output.mkdir(parents=True, exist_ok=True)
    except (InputError, OSError) as error:
        sys.exit(str(error))
    for name, fold in zip(NAMES, (None, *FOLDS), strict=True):
        path = arguments.output / f"{name}.json"
        path.write_text(prior_without(rows, fold).to_json(), encoding="utf-8", newline="\n")
        print(path, flush=True)


if __name__ == "__main__":
    main()
