"""Error measures, each a function of measured and predicted values along the last axis."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def aard_percent(measured: Array, predicted: Array) -> Any:
    """Average absolute relative deviation, also called MAPE: 100 mean(|predicted - measured| / measured).

    >>> float(aard_percent(np.array([1.0, 2.0]), np.array([1.5, 2.0])))
    25.0
    """
    return 100 * np.mean(np.abs(predicted - measured) / measured, axis=-1)


def mae(measured: Array, predicted: Array) -> Any:
    return np.mean(np.abs(predicted - measured), axis=-1)


def rae_percent(measured: Array, predicted: Array) -> Any:
    """Absolute error as a percentage of that of always predicting the mean."""
    return 100 * _against_the_mean(mae, measured, predicted)


def mse(measured: Array, predicted: Array) -> Any:
    return np.mean((predicted - measured) ** 2, axis=-1)


def rmse(measured: Array, predicted: Array) -> Any:
    return np.sqrt(mse(measured, predicted))


def r2(measured: Array, predicted: Array) -> Any:
    return 1 - _against_the_mean(mse, measured, predicted)


def max_error(measured: Array, predicted: Array) -> Any:
    return np.max(np.abs(predicted - measured), axis=-1)


def rmse_log10(measured: Array, predicted: Array) -> Any:
    """NaN if a prediction is not positive."""
    return rmse(np.log10(measured), np.log10(np.where(predicted > 0, predicted, np.nan)))


def _against_the_mean(error: Callable[[Array, Array], Any], measured: Array, predicted: Array) -> Any:
    """NaN where the measured values are all equal, since the mean is then exact."""
    baseline = error(measured, measured.mean(axis=-1, keepdims=True))
    return error(measured, predicted) / np.where(np.ptp(measured, axis=-1) > 0, baseline, np.nan)


METRICS: dict[str, Callable[[Array, Array], Any]] = {
    metric.__name__: metric for metric in (aard_percent, mae, rae_percent, mse, rmse, r2, max_error, rmse_log10)
}
