"""Properties of pure CO2, from CoolProp's Span-Wagner equation of state."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scsol.errors import InputError
from scsol.physics.coolprop import co2_state

MOLAR_MASS_G_MOL = 44.0098
CRITICAL_TEMPERATURE_K = 304.1282
CRITICAL_PRESSURE_BAR = 73.773
GAS_CONSTANT_J_MOL_K = 8.314462618

# Cross-validation asks for the same few states hundreds of times.
_REMEMBERED_STATES = 2**16


def density_kg_m3(temperature_k: ArrayLike, pressure_bar: ArrayLike) -> NDArray[np.float64]:
    """Density of pure CO2. The arguments broadcast; a state with no fluid density raises `InputError`.

    >>> round(float(density_kg_m3(308, 120)), 1)
    768.4
    """
    temperature, pressure = np.broadcast_arrays(np.asarray(temperature_k, float), np.asarray(pressure_bar, float))
    solve = _remembered if temperature.size <= _REMEMBERED_STATES else _solve
    densities = map(solve, temperature.ravel().tolist(), pressure.ravel().tolist())
    return np.fromiter(densities, float, temperature.size).reshape(temperature.shape)


def _solve(temperature_k: float, pressure_bar: float) -> float:
    state, inputs = co2_state()
    try:
        state.update(inputs, pressure_bar * 1e5, temperature_k)
    except ValueError:
        raise InputError(f"CO2 has no fluid density at {temperature_k:g} K and {pressure_bar:g} bar") from None
    return float(state.rhomass())


_remembered = lru_cache(maxsize=_REMEMBERED_STATES)(_solve)
