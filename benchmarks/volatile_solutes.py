"""Simulated volatile solutes, far more soluble than any drug, in the form of the frozen accuracy table."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from scsol.physics import co2

Array = NDArray[np.float64]

R_BAR_L = co2.GAS_CONSTANT_J_MOL_K / 100
CO2_ACENTRIC_FACTOR = 0.224
NOISE = 0.03


def peng_robinson(t: Array, p: Array, generator: np.random.Generator) -> Array:
    """ln y, but for a constant, of a solid about like naphthalene: y = p_sub exp(v P / RT) / (phi P), phi dilute."""
    solute = generator.uniform((650, 28, 0.2), (850, 45, 0.5))
    interaction, volume_l_mol, sublimation_j_mol = generator.uniform((0.06, 0.10, 55e3), (0.12, 0.15, 85e3))
    a1, b1 = _reduced_constants(t, p, co2.CRITICAL_TEMPERATURE_K, co2.CRITICAL_PRESSURE_BAR, CO2_ACENTRIC_FACTOR)
    a2, b2 = _reduced_constants(t, p, *solute)
    cubics = np.column_stack([np.ones(len(t)), b1 - 1, a1 - 3 * b1**2 - 2 * b1, b1**3 + b1**2 - a1 * b1])
    z = np.array([roots[abs(roots.imag).argmin()].real for roots in map(np.roots, cubics)])
    attraction = a1 / (8**0.5 * b1) * (2 * (1 - interaction) * np.sqrt(a2 / a1) - b2 / b1)
    ln_phi = b2 / b1 * (z - 1) - np.log(z - b1)
    ln_phi -= attraction * np.log((z + (1 + 2**0.5) * b1) / (z + (1 - 2**0.5) * b1))
    return -sublimation_j_mol / (co2.GAS_CONSTANT_J_MOL_K * t) + volume_l_mol * p / (R_BAR_L * t) - ln_phi - np.log(p)


def chrastil(t: Array, p: Array, generator: np.random.Generator) -> Array:
    association, heat_k = generator.uniform((2, 1500), (7, 6000))
    return (association - 1) * np.log(co2.density_kg_m3(t, p)) - heat_k / t


def kumar_johnston(t: Array, p: Array, generator: np.random.Generator) -> Array:
    """The rival's own equation: no model can be expected to beat it here."""
    per_kg_m3, heat_k = generator.uniform((0.002, 1500), (0.010, 6000))
    return per_kg_m3 * co2.density_kg_m3(t, p) - heat_k / t


LAWS = {"Peng-Robinson": peng_robinson, "Chrastil": chrastil, "Kumar-Johnston": kumar_johnston}


def simulated_solutes(law: str, count: int = 30, seed: int = 0) -> pd.DataFrame:
    """Each has 4 isotherms of 8 pressures, 3% noise, and a largest mole fraction between 0.01 and 0.1."""
    generator, tables = np.random.default_rng(seed), []
    for number in range(count):
        pressures = np.linspace(*generator.uniform((85, 250), (120, 350)), 8).round()
        t, p = (each.ravel() for each in np.meshgrid([308.0, 318.0, 328.0, 338.0], pressures))
        ln_y = LAWS[law](t, p, generator) + generator.normal(0, NOISE, len(t))
        y = np.exp(ln_y - ln_y.max()) * 10 ** generator.uniform(-2, -1)
        name = f"simulated {number}"
        columns = {"compound": name, "series": name, "temperature_k": t, "pressure_bar": p, "mole_fraction": y}
        columns |= {"fold": generator.permutation(len(t)) % 5, "hottest": t == t.max()}
        columns |= {f"six_{draw}": generator.permutation(len(t)) < 6 for draw in range(5)}
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)


def _reduced_constants(
    t: Array, p: Array, critical_k: float, critical_bar: float, acentric: float
) -> tuple[Array, Array]:
    reduced_t, reduced_p = t / critical_k, p / critical_bar
    alpha = (1 + (0.37464 + 1.54226 * acentric - 0.26992 * acentric**2) * (1 - np.sqrt(reduced_t))) ** 2
    return 0.45724 * alpha * reduced_p / reduced_t**2, 0.07780 * reduced_p / reduced_t
