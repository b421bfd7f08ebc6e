"""Writes simulated-milling.csv. Nothing in it was measured: the formula and all its constants are made up.

The columns and excipients are those of doi:10.1007/s00521-021-05912-z, and the trends are those its abstract describes:
particles break and then agglomerate, sooner in the larger jar, and most with PEG.
"""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

STICKINESS = {"HPMC": 0.3, "lactose": 0.1, "MCC": -0.2, "PVP": 0.6, "PEG": 1.5}
RATE_PER_MIN_BY_JAR_ML = {10: 0.12, 25: 0.4}
PERCENTAGES, TIMES_MIN = (2, 5, 10), (5, 10, 15, 25, 40)
RELATIVE_NOISE = 0.04


def simulate() -> pd.DataFrame:
    generator = np.random.default_rng(0)
    runs = []
    for excipient, percent, jar_ml, time_min in product(STICKINESS, PERCENTAGES, RATE_PER_MIN_BY_JAR_ML, TIMES_MIN):
        progress = RATE_PER_MIN_BY_JAR_ML[jar_ml] * time_min
        unbroken_um = 40 * np.exp(-progress)
        agglomerated_um = 45 * (1 + STICKINESS[excipient] * percent / 10) * progress**2 / (36 + progress**2)
        d50_um = (12 + unbroken_um + agglomerated_um) * generator.lognormal(0, RELATIVE_NOISE)
        runs.append((excipient, percent, jar_ml, time_min, round(d50_um, 1)))
    return pd.DataFrame(runs, columns=["excipient", "excipient_percent", "jar_size_ml", "milling_time_min", "d50_um"])


if __name__ == "__main__":
    simulate().to_csv(Path(__file__).with_name("simulated-milling.csv"), index=False, lineterminator="\n")
