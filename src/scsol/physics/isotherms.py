"""Which measurements share an isotherm."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

# A logged temperature wanders by a few tenths of a kelvin along one isotherm.
ISOTHERM_WIDTH_K = 1.0


def isotherms(temperature_k: ArrayLike) -> NDArray[np.float64]:
    """For each point, the median temperature of its isotherm.

    >>> isotherms([308.0, 318.0, 308.2, 308.1]).tolist()
    [308.1, 318.0, 308.1, 308.1]
    """
    temperature = np.asarray(temperature_k, float)
    ordered = np.sort(temperature)
    nominal = np.empty_like(ordered)
    start = 0
    while start < len(ordered):
        stop = max(start + 1, int(np.searchsorted(ordered, ordered[start] + ISOTHERM_WIDTH_K)))
        nominal[start:stop] = np.median(ordered[start:stop])
        start = stop
    return nominal[np.searchsorted(ordered, temperature)]
