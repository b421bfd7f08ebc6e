"""Conversions between mole fraction and mass concentrations. The molar mass is as weighed, salt or hydrate included."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scsol.physics import co2


def grams_per_kg(mole_fraction: ArrayLike, molar_mass_g_mol: ArrayLike) -> NDArray[np.float64]:
    """Grams of solute per kilogram of CO2: 1000 (M / M_CO2) y / (1 - y).

    >>> round(float(grams_per_kg(1e-4, 300)), 4)
    0.6817
    """
    y = np.asarray(mole_fraction, float)
    return 1000 * np.asarray(molar_mass_g_mol, float) / co2.MOLAR_MASS_G_MOL * y / (1 - y)


def grams_per_litre(
    mole_fraction: ArrayLike, molar_mass_g_mol: ArrayLike, density_kg_m3: ArrayLike
) -> NDArray[np.float64]:
    """Grams of solute per litre of CO2: rho (M / M_CO2) y / (1 - y).

    >>> round(float(grams_per_litre(1e-4, 300, 800)), 4)
    0.5454
    """
    return grams_per_kg(mole_fraction, molar_mass_g_mol) * np.asarray(density_kg_m3, float) / 1000


def from_grams_per_kg(concentration: ArrayLike, molar_mass_g_mol: ArrayLike) -> NDArray[np.float64]:
    """The mole fraction at `concentration` grams per kilogram of CO2."""
    ratio = np.asarray(concentration, float) / 1000 * co2.MOLAR_MASS_G_MOL / np.asarray(molar_mass_g_mol, float)
    return ratio / (1 + ratio)


def from_grams_per_litre(
    concentration: ArrayLike, molar_mass_g_mol: ArrayLike, density_kg_m3: ArrayLike
) -> NDArray[np.float64]:
    """The mole fraction at `concentration` grams per litre of CO2."""
    return from_grams_per_kg(
        1000 * np.asarray(concentration, float) / np.asarray(density_kg_m3, float), molar_mass_g_mol
    )
