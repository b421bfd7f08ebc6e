"""The few figures that DVC compares between versions."""

from typing import Any

import pandas as pd


def leaderboard(metrics: pd.DataFrame) -> pd.DataFrame:
    """Each model's median held-out AARD by protocol, and the number of series that it could be fitted to."""
    scored = metrics[(metrics["part"] == "test") & (metrics["unfit"] == "")]
    by_model = scored.groupby(["protocol", "model"], as_index=False)["aard_percent"]
    return by_model.agg(median_aard_percent="median", series="size")


def headline(series: list[dict[str, Any]], studies: list[dict[str, Any]], metrics: pd.DataFrame) -> dict[str, Any]:
    """Rounded, so that the last digits of another machine's arithmetic do not show as a change."""
    return {
        "compounds": len({each["compound"] for each in series}),
        "series": len(series),
        "measurements": sum(each["points"] for each in series),
        "median_held_out_aard_percent": {
            protocol: {row.model: float(f"{row.median_aard_percent:.4g}") for row in rows.itertuples()}
            for protocol, rows in leaderboard(metrics).groupby("protocol")
        },
        "claims": {
            each["study"]: each["verdicts"] for each in studies if each["verdicts"] and not each["demonstration"]
        },
    }
