"""The inputs that every solubility model takes: temperature and pressure."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from scsol.errors import InputError

CONDITIONS = ("temperature_k", "pressure_bar")


def as_conditions(X: Any) -> NDArray[np.float64]:
    """An (n, 2) array of kelvin and bar, from a frame with those columns or from an array in that order."""
    if hasattr(X, "columns"):
        if missing := [name for name in CONDITIONS if name not in X.columns]:
            raise InputError(f"X needs the columns {' and '.join(CONDITIONS)}; it lacks {' and '.join(missing)}")
        X = np.column_stack([X[name].to_numpy(float) for name in CONDITIONS])
    conditions = np.asarray(X, float)
    if conditions.ndim != 2 or conditions.shape[1] != len(CONDITIONS):
        raise InputError(f"X needs the two columns {' and '.join(CONDITIONS)}; its shape is {conditions.shape}")
    if not np.isfinite(conditions).all():
        raise InputError("X holds NaN or inf")
    return conditions
