"""Hidden-unit activations under their MATLAB names, each with its backward pass."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import special

Array = NDArray[np.float64]
# Takes derivatives with respect to the units' outputs to derivatives with respect to their inputs.
Backward = Callable[[Array], Array]

SPOCU_ALPHA, SPOCU_BETA, SPOCU_GAMMA = 3.0937, 0.6653, 4.437
# Any finite c >= 1 is allowed. At 1 the polynomial is flat, so the clip leaves no corner.
SPOCU_C = 1.0


def linear(z: Array) -> tuple[Array, Backward]:
    return z, lambda upstream: upstream


def tansig(z: Array) -> tuple[Array, Backward]:
    output = np.tanh(z)
    return output, lambda upstream: upstream * (1 - output**2)


def logsig(z: Array) -> tuple[Array, Backward]:
    output = special.expit(z)
    return output, lambda upstream: upstream * output * (1 - output)


def softmax(z: Array) -> tuple[Array, Backward]:
    """Across the units, so each one's output depends on all their inputs."""
    output = special.softmax(z, axis=1)
    return output, lambda upstream: output * (upstream - (upstream * output).sum(axis=1, keepdims=True))


def spocu(z: Array) -> tuple[Array, Backward]:
    """s(z) = alpha h(z / gamma + beta) - alpha h(beta), where h(x) = x^3 (x^5 - 2 x^4 + 2) with x clipped to [0, c].

    Equations 2 and 3 of doi:10.1007/s00521-021-05912-z.
    """
    x = np.clip(z / SPOCU_GAMMA + SPOCU_BETA, 0, SPOCU_C)
    output = SPOCU_ALPHA * (np.polyval(_SPOCU_H, x) - np.polyval(_SPOCU_H, SPOCU_BETA))
    return output, lambda upstream: upstream * (x < SPOCU_C) * np.polyval(_SPOCU_SLOPE, x) * SPOCU_ALPHA / SPOCU_GAMMA


_SPOCU_H = np.array([1.0, -2, 0, 0, 0, 2, 0, 0, 0])
_SPOCU_SLOPE = np.polyder(_SPOCU_H)

ACTIVATIONS = {activation.__name__: activation for activation in (linear, tansig, logsig, softmax, spocu)}
