"""The error for a compound with no measurements, from coefficients that have not seen its fold.

    SCSOL_REFERENCE_DATA=DIR python benchmarks/new_compound.py

The model was chosen on compound folds 0 to 6 alone, so folds 7 to 9 are also reported apart.
"""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from scsol import SolubilityModel
from scsol.compounds import lookup
from scsol.models.structure.estimate import first_estimate

REQUIRED_RMSE = 0.80


def errors(rows: pd.DataFrame, *, melting_point: bool) -> pd.DataFrame:
    parts = []
    for (name, fold), measured in rows.groupby(["compound", "compound_fold"]):
        compound, y = lookup(name), measured.mole_fraction
        kelvin = compound.melting_point_k if melting_point else None
        model = SolubilityModel(prior=f"fold-{fold}", smiles=compound.smiles, melting_point_k=kelvin)
        model.fit(measured[:0], y[:0])
        lower, upper = model.predict_interval(measured, level=0.9)
        parts.append(
            measured.assign(
                error=np.log10(model.predict(measured) / y),
                covered=y.between(lower, upper),
                factor=np.sqrt(upper / lower),
                unlike=first_estimate(compound.smiles, measured, kelvin, fold).unlike_training_set,
            )
        )
    return pd.concat(parts)


def summary(rows: pd.DataFrame) -> dict[str, float]:
    return {
        "compounds": rows.compound.nunique(),
        "RMSE of log10 y": np.sqrt(np.mean(rows.error**2)),
        "90% interval covers, %": 100 * rows.covered.mean(),
        "interval, times or divided by": rows.factor.median(),
    }


def main() -> int:
    if not (folder := os.environ.get("SCSOL_REFERENCE_DATA")):
        print("Skipped: set SCSOL_REFERENCE_DATA to the folder of third-party data.")
        return 0
    rows = pd.read_csv(Path(folder) / "benchmark" / "solubility.csv")
    scored = errors(rows, melting_point=True)
    groups = {
        "all": scored,
        "folds 0 to 6": scored[scored.compound_fold <= 6],
        "folds 7 to 9": scored[scored.compound_fold > 6],
        "flagged as unlike": scored[scored.unlike],
        "all, no melting point": errors(rows, melting_point=False),
    }
    table = pd.DataFrame([summary(group) for group in groups.values()], index=list(groups))
    print(table.round(3).to_string())
    met = table.loc["all", "RMSE of log10 y"] <= REQUIRED_RMSE
    print(f"Required: {REQUIRED_RMSE:.2f} over all rows; {'met' if met else 'NOT met'}.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
