"""Which conditions to measure next."""

import numpy as np
import pandas as pd

from scsol.models.conditions import CONDITIONS
from scsol.models.pooled.estimator import SolubilityModel


def plan_measurements(
    measured: pd.DataFrame | None,
    n: int,
    temperature_range_k: tuple[float, float],
    pressure_range_bar: tuple[float, float],
    prior: str = "full",
) -> pd.DataFrame:
    """The next `n` conditions, and the error expected over the ranges after each."""
    grid = np.array([(t, p) for t in np.linspace(*temperature_range_k, 5) for p in np.linspace(*pressure_range_bar, 9)])
    known = np.empty((0, 3)) if measured is None else measured[[*CONDITIONS, "mole_fraction"]].to_numpy(float)
    covariance = SolubilityModel(prior).fit(known[:, :2], known[:, 2])._covariance(grid)
    rows = []
    for _ in range(n):
        spread = np.diag(covariance) + 0.005
        best = np.argmax((covariance**2).sum(0) / spread)
        covariance = covariance - np.outer(covariance[best], covariance[best]) / spread[best]
        rows.append((*grid[best], 80 * np.sqrt(np.diag(covariance) + 0.005).mean()))
    return pd.DataFrame(rows, columns=[*CONDITIONS, "expected_error_percent"])
