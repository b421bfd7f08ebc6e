"""What reading and auditing know about one series."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class SeriesRecord:
    """A collection's frames cut to one series. `findings` are those that needed the other series to find."""

    rows: pd.DataFrame
    set_aside: pd.DataFrame
    errata: pd.DataFrame
    findings: pd.DataFrame
    notes: list[str]
