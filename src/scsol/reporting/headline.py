"""The few figures that DVC compares between versions."""

from typing import Any

import pandas as pd

from scsol.analysis.leaderboard import leaderboards


def leaderboard(metrics: pd.DataFrame) -> pd.DataFrame:
    """The overview's leaderboards as one tidy table: the ranked models, over the series that all of them fit."""
    ranked = [
        (board.protocol, model, aard, board.shared)
        for board in leaderboards(metrics)
        for model, aard in board.models["median_aard_percent"].dropna().sort_index().items()
    ]
    table = pd.DataFrame(ranked, columns=["protocol", "model", "median_aard_percent", "series"])
    # DVC's plots take one column for an axis.
    return table.assign(entry=[f"{protocol}: {model}" for protocol, model, *_ in ranked])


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
