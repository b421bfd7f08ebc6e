"""What a file states beside its mole fractions, against CoolProp, the structure and the compound table."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pandas as pd

from scsol import compounds
from scsol.audit.expectation import Floats
from scsol.audit.finding import Finding, finding, significant_figures, times
from scsol.compounds import structure
from scsol.compounds.identity import names_a_salt
from scsol.datasets.holds import scientific
from scsol.errors import InputError
from scsol.physics.concentration import grams_per_kg
from scsol.physics.states import is_pure
from scsol.physics.units import CELSIUS

_DENSITY_TOLERANCE = 0.05
_MOLAR_MASS_TOLERANCE = 0.01
_SAME_CONCENTRATION_LN = 0.03
_OTHER_CONCENTRATION_LN = np.log(1.25)
# Polymorphs and laboratories differ by less.
_MELTING_TOLERANCE_K = 25
_MELTING_RANGE_K = (220, 750)


def check(rows: pd.DataFrame) -> Iterator[Finding]:
    for smiles in sorted(set(rows.stated_smiles) - {""}):
        try:
            structure.molar_mass_g_mol(smiles)
        except InputError as error:
            yield finding(rows[rows.stated_smiles == smiles], "structure", "error", str(error), "Correct the SMILES.")
    # With a cosolvent, a stated density or g/L may be the mixture's, which is not known.
    mass, pure = structure_g_mol(rows), rows[is_pure(rows)]
    yield from _density(pure)
    yield from _molar_mass(rows, mass)
    yield from _concentration(pure, mass)
    yield from _melting_point(rows, tabulated_melting_k(rows))


def structure_g_mol(rows: pd.DataFrame) -> float:
    """By the file's SMILES, else by the compound table, else NaN."""
    if smiles := max(rows.stated_smiles):
        with suppress(InputError):
            return structure.molar_mass_g_mol(smiles)
    known = compounds.lookup(rows.compound.iloc[0])
    return known.molar_mass_g_mol if known else np.nan


def tabulated_melting_k(rows: pd.DataFrame) -> float | None:
    known = compounds.lookup(rows.compound.iloc[0])
    return known.melting_point_k if known else None


def _density(rows: pd.DataFrame) -> Iterator[Finding]:
    error = np.abs(rows.stated_density_kg_m3.to_numpy() / rows.co2_density_kg_m3.to_numpy() - 1)
    if (wrong := error > _DENSITY_TOLERANCE).any():
        worst = rows.iloc[np.nanargmax(error)]
        yield finding(
            rows[wrong],
            "density",
            "warning",
            f"the density is over {_DENSITY_TOLERANCE:.0%} from CoolProp's. Line {worst.line} gives "
            f"{worst.stated_density_kg_m3:.4g} kg/m3 at {worst.temperature_k:g} K and {worst.pressure_bar:g} bar, "
            f"where CoolProp gives {worst.co2_density_kg_m3:.4g}.",
            "Check that the temperature and pressure are right. If so, nothing is needed: fits use CoolProp's density.",
        )


def _molar_mass(rows: pd.DataFrame, expected_g_mol: float) -> Iterator[Finding]:
    stated = rows.stated_molar_mass_g_mol.to_numpy()
    if np.isnan(stated).all():
        return
    expected, basis = expected_g_mol, "the structure gives"
    if np.isnan(expected):
        expected, basis = float(np.nanmedian(stated)), "the series' median is"
    if (wrong := np.abs(stated / expected - 1) > _MOLAR_MASS_TOLERANCE).any():
        yield finding(
            rows[wrong],
            "molar_mass",
            "warning",
            f"the molar mass is given as {stated[wrong][0]:g} g/mol, but {basis} {expected:.2f}.",
            _molar_mass_fix(rows, stated[wrong][0], expected),
        )


def _molar_mass_fix(rows: pd.DataFrame, stated_g_mol: float, expected_g_mol: float) -> str:
    """Where the name and the molar mass agree against the SMILES, it is the SMILES that is likely wrong."""
    name, smiles = rows.compound.iloc[0], max(rows.stated_smiles)
    known = compounds.lookup(name)
    fits_the_name = known and abs(stated_g_mol / known.molar_mass_g_mol - 1) <= _MOLAR_MASS_TOLERANCE
    if smiles and "." not in smiles and names_a_salt(name) and stated_g_mol > expected_g_mol:
        return (
            "The name is of a salt or hydrate, but the SMILES is of one molecule. Add the counter-ion or water to the "
            "SMILES, and keep the molar mass if it is of the solid as weighed."
        )
    if smiles and fits_the_name:
        return "The molar mass is right for the compound's name, so check the SMILES."
    return f"Use {expected_g_mol:.2f}, unless another salt or hydrate was weighed. Check what was computed from it."


def _concentration(rows: pd.DataFrame, expected_g_mol: float) -> Iterator[Finding]:
    stated, y = rows.stated_g_per_l.to_numpy(), rows.mole_fraction.to_numpy()
    masses = np.array([rows.stated_molar_mass_g_mol.to_numpy(), np.full(len(rows), expected_g_mol)])
    usable = (stated > 0) & (masses > 0).any(axis=0)
    if not usable.any():
        return
    rows, stated, y, masses = rows[usable], stated[usable], y[usable], masses[:, usable]
    densities = np.array([rows.co2_density_kg_m3.to_numpy(), rows.stated_density_kg_m3.to_numpy()])
    # A wrong density or molar mass has a finding of its own, so either value of each may explain the concentration.
    per_kg = grams_per_kg(y, np.where(masses > 0, masses, np.nan))
    per_litre = (per_kg[:, None] * np.where(densities > 0, densities, np.nan) / 1000).reshape(4, -1)
    off_per_litre, off_per_kg = _nearest(np.log(stated / per_litre)), _nearest(np.log(stated / per_kg))
    rounding = _rounding(stated) + _rounding(y)

    fits_per_kg = np.abs(off_per_kg) < _SAME_CONCENTRATION_LN + rounding
    only_per_kg = fits_per_kg & (np.abs(off_per_litre) > _SAME_CONCENTRATION_LN + rounding)
    wrong = np.abs(off_per_litre) > _OTHER_CONCENTRATION_LN + rounding
    if only_per_kg.mean() >= 0.4:
        wrong &= ~fits_per_kg
        evidence = "the concentration is given as g/L, but matches y as grams per kilogram of CO2."
        yield finding(rows[fits_per_kg], "concentration_unit", "warning", evidence, "Label these values g/kg.")
    if not wrong.any():
        return
    middle = np.flatnonzero(wrong)[np.argsort(off_per_litre[wrong])[wrong.sum() // 2]]
    ratio, decades = np.exp(off_per_litre[middle]), off_per_litre[middle] / np.log(10)
    evidence = (
        f"g/L and y disagree. At line {rows.line.iloc[middle]}, {stated[middle]:.3g} g/L is {times(ratio)} "
        f"the {stated[middle] / ratio:.3g} g/L that y = {scientific(y[middle])} gives."
    )
    if round(decades) and abs(decades - round(decades)) < 0.15:
        fix = "One of the two has the wrong power of ten: check both in the source. Fits use y."
        yield finding(rows[wrong], "concentration_scale", "warning", evidence, fix)
    else:
        fix = "Check both columns, and the molar mass, against the source. Fits use y."
        yield finding(rows[wrong], "concentration", "warning", evidence, fix)


def _nearest(candidates: Floats) -> Floats:
    """In each column, the entry nearest to zero."""
    return candidates[np.nanargmin(np.abs(candidates), axis=0), np.arange(candidates.shape[1])]


def _rounding(values: Floats) -> Floats:
    """Half a unit in the last figure, relative to the value. A column's lost trailing zeros are put back."""
    figures = np.array([significant_figures(value) for value in values])
    exponent = np.floor(np.log10(values) + 1e-9)
    last = exponent - figures + 1
    # The column was printed either to a number of decimals or to a number of figures: allow the coarser.
    likely = np.maximum(np.median(last), exponent - np.median(figures) + 1)
    return 0.5 * 10 ** np.minimum(last, likely) / values


def _melting_point(rows: pd.DataFrame, tabulated_k: float | None) -> Iterator[Finding]:
    stated = rows.stated_melting_point_k.to_numpy()
    values, counts = np.unique(stated[~np.isnan(stated)], return_counts=True)
    # The one that the analysis uses, so that a page speaks of one melting point.
    believed = rows.melting_point_k.iloc[0]
    if len(values):
        usual = float(values[np.argmax(counts)])
        if fault := _melting_fault(usual, rows.stated_molar_mass_g_mol.median(), tabulated_k):
            evidence = f"the melting point is given as {usual:g} K, {fault[0]}."
            yield finding(rows[stated == usual], "melting_point", "warning", evidence, fault[1])
            believed = tabulated_k if believed == usual else believed
        if (other := np.abs(stated - usual) > 2).any():
            evidence = f"the melting point is given as {stated[other][0]:g} K, but as {usual:g} K in other rows."
            yield finding(rows[other], "melting_point", "warning", evidence, "Give a compound one melting point.")
    if believed and (molten := rows.temperature_k.to_numpy() > believed).any():
        yield finding(
            rows[molten],
            "above_melting_point",
            "warning",
            f"measured at up to {rows.temperature_k.max():g} K, above the melting point of {believed:g} K.",
            "Check the melting point and its unit. If it is right, these are solubilities of a liquid.",
        )


def _melting_fault(stated_k: float, molar_mass_g_mol: float, tabulated_k: float | None) -> tuple[str, str] | None:
    """The evidence against a stated melting point, and the likely fix."""
    if tabulated_k and abs(stated_k - tabulated_k) <= _MELTING_TOLERANCE_K:
        return None
    fix = f"The compound table has {tabulated_k:g} K." if tabulated_k else "Look the melting point up."
    if abs(stated_k - molar_mass_g_mol) < 0.1:
        return "the same number as the molar mass", fix
    in_celsius = f"It is probably in °C, and so {stated_k + CELSIUS.offset:g} K."
    if tabulated_k:
        fits_celsius = abs(stated_k + CELSIUS.offset - tabulated_k) <= _MELTING_TOLERANCE_K
        evidence = f"{abs(stated_k - tabulated_k):.0f} K from the compound table's {tabulated_k:g} K"
        return evidence, in_celsius if fits_celsius else "Check the value, and which salt or form was measured."
    low, high = _MELTING_RANGE_K
    if not low <= stated_k <= high:
        return f"outside the {low} to {high} K that is plausible for a drug", in_celsius if stated_k < low else fix
    return None
