"""How often the audit finds an injected tenfold slip, and how often it calls an untouched row a slip.

    SCSOL_REFERENCE_DATA=DIR python benchmarks/slips.py

Each repeat multiplies or divides one random row of every series by ten. The audit's constants were set by this
score on compound folds 0 and 1, so the other folds are also reported alone.
"""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from scsol.audit import outliers
from scsol.physics.co2 import density_kg_m3

REPEATS = 20
LEAST_FOUND, MOST_FALSE = 0.95, 0.01


def trial(series: pd.DataFrame, random: np.random.Generator) -> dict[str, int]:
    y = series.mole_fraction.to_numpy(copy=True)
    slipped = int(random.integers(len(y)))
    y[slipped] *= random.choice([0.1, 10])
    called = np.flatnonzero(outliers.find(series.assign(mole_fraction=y)).slip)
    found = int(slipped in called)
    return {"injected": 1, "found": found, "untouched": len(y) - 1, "false": len(called) - found}


def tally(rows: pd.DataFrame, points: int | None, repeats: int = REPEATS) -> pd.DataFrame:
    """Counts by compound fold, for whole series or for `points` random rows of each."""
    random = np.random.default_rng(0)
    trials = [
        trial(series.sample(points, random_state=random) if points else series, random) | {"fold": fold}
        for (_, fold), series in rows.groupby(["series", "compound_fold"])
        for _ in range(repeats)
    ]
    return pd.DataFrame(trials).groupby("fold").sum()


def main() -> int:
    if not (folder := os.environ.get("SCSOL_REFERENCE_DATA")):
        print("Skipped: set SCSOL_REFERENCE_DATA to the folder that holds benchmark/solubility.csv.")
        return 0
    rows = pd.read_csv(Path(folder, "benchmark/solubility.csv"))
    rows["co2_density_kg_m3"] = density_kg_m3(rows.temperature_k, rows.pressure_bar)
    whole = tally(rows, None)
    cases = {"whole series": whole, "whole series, folds 2 to 4": whole.loc[2:]}
    cases |= {f"{points} random points": tally(rows, points) for points in (12, 6)}
    totals = pd.DataFrame({name: counts.sum() for name, counts in cases.items()}).T
    totals = totals.assign(found_rate=totals.found / totals.injected, false_rate=totals.false / totals.untouched)
    print(totals.to_string(formatters={"found_rate": "{:.1%}".format, "false_rate": "{:.2%}".format}))
    headline = totals.loc["whole series"]
    return int(headline.found_rate < LEAST_FOUND or headline.false_rate > MOST_FALSE)


if __name__ == "__main__":
    sys.exit(main())
