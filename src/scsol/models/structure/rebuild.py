"""Rebuilds the shipped coefficients from the bundled drugs and the fetched compilation, with errata applied."""

from pathlib import Path

import pandas as pd

from scsol.compounds import same_compound_key
from scsol.models.pooled.prior import FOLDS
from scsol.models.pooled.training_set import fold_of
from scsol.models.structure.coefficients import learn, path_of


def rebuild(rows: pd.DataFrame, output: Path) -> None:
    """Write the full coefficients, and those without each fold. The folds are the default model's priors' own."""
    folds = rows.compound.map({name: fold_of(same_compound_key(name)) for name in rows.compound.unique()})
    output.mkdir(parents=True, exist_ok=True)
    for fold in (None, *FOLDS):
        path_of(fold, output).write_text(learn(rows[folds != fold]).to_json(), encoding="utf-8", newline="\n")
