"""Models compared across series, on the same series."""

from dataclasses import dataclass

import pandas as pd

LEAST_SHARED_FRACTION = 0.5


@dataclass(frozen=True)
class Leaderboard:
    """Under one protocol. `series` were scored by some model, and `shared` of them by every ranked model.

    `models` is indexed by model, best first. Over the shared series it has the median and 90th percentile of held-out
    AARD and the mean rank, NaN for a model that is not ranked. `unfit` counts the series that it has no score for.
    """

    protocol: str
    series: int
    shared: int
    models: pd.DataFrame


def leaderboards(metrics: pd.DataFrame) -> list[Leaderboard]:
    """One for each protocol under which anything was scored."""
    held_out = metrics[metrics["part"] == "test"]
    found = []
    for protocol, rows in held_out.groupby("protocol", sort=False):
        errors = rows.pivot(index="series", columns="model", values="aard_percent").astype(float).dropna(how="all")
        if len(errors):
            found.append(_rank(str(protocol), errors))
    return found


def _rank(protocol: str, errors: pd.DataFrame) -> Leaderboard:
    """A model that fits few series would shrink the comparison for all, so such models go unranked, worst first."""
    unfit = errors.isna().sum()
    ranked = list(unfit.sort_values(kind="stable").index)
    while len(ranked) > 1 and len(errors[ranked].dropna()) < LEAST_SHARED_FRACTION * len(errors):
        ranked.pop()
    shared = errors[ranked].dropna()
    models = pd.DataFrame(
        {
            "median_aard_percent": shared.median(),
            "p90_aard_percent": shared.quantile(0.9, interpolation="higher"),
            "mean_rank": shared.rank(axis=1).mean(),
            "unfit": unfit,
        }
    )
    return Leaderboard(protocol, len(errors), len(shared), models.sort_values("median_aard_percent", kind="stable"))
