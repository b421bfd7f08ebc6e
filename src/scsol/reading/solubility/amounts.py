"""Solubility cells to mole fractions with their standard uncertainties."""

import re
from dataclasses import replace

import numpy as np

from scsol.reading.faults import declare_solubility_unit, quote
from scsol.reading.solubility.expanded_gas import refuse_expanded_gas
from scsol.reading.solubility.points import Column, Quantities
from scsol.reading.solubility.uncertainties import check_uncertainties, in_units_of, read_spreads
from scsol.reading.text.cells import FOOTNOTE_MARKER, Floats, absence, plain
from scsol.reading.text.solubility_units import SolubilityUnit, take_unit
from scsol.reading.text.spreads import STATED_SPREADS


def read_solubility(
    table: Quantities, molar_mass_g_mol: Floats, density_kg_m3: Floats
) -> tuple[Floats, dict[str, Floats], list[str], list[str]]:
    """For each entry: y, its spreads by column, why it has no y ("" if it has), and the basis that it was typed in."""
    fraction, spreads = table.blank(), {role: table.blank() for role in ("uncertainty", *STATED_SPREADS)}
    reasons, basis = [""] * len(fraction), np.full(len(fraction), "", object)
    written = {role: read_spreads(table, role) for role in spreads}
    for whole in table.columns("solubility"):
        for cell_unit, column in _by_cell_unit(table, whole, reasons).items():
            at, values, inline = column.positions, column.values, column.uncertainties
            if not (unit := _unit(table, column, cell_unit)):
                continue
            with np.errstate(all="ignore"):
                y = unit.mole_fraction(values, molar_mass_g_mol[at], density_kg_m3[at])
                for role, (spread, is_relative, units) in written.items():
                    step = in_units_of(unit, values, spread[at], is_relative[at], [units.get(p) for p in at.tolist()])
                    step = np.where(np.isnan(inline), step, inline) if role == "uncertainty" else step
                    # The conversions are close to linear, so a small step carries a spread through all of them.
                    nudged = unit.mole_fraction(values + step / 1000, molar_mass_g_mol[at], density_kg_m3[at])
                    spreads[role][at] = np.where(step > 0, 1000 * np.abs(nudged - y), np.nan)
            basis[at] = unit.basis
            is_zero = (values == 0) & (not unit.logarithm)
            for position in at[is_zero]:
                reasons[position] = "zero"
            _check_range(table, column, unit, np.where(is_zero, np.nan, y))
            fraction[at] = y
    check_uncertainties(table, fraction, spreads["uncertainty"])
    return (
        _rounded(fraction, 15),
        {role: _rounded(np.where(each > 0, each, np.nan), 7) for role, each in spreads.items()},
        reasons,
        basis.tolist(),
    )


def _rounded(values: Floats, digits: int) -> Floats:
    """So that 6.75 in a column of y × 10^5 is the same float as 6.75e-5."""
    return np.array([float(f"{value:.{digits - 1}e}") for value in values.tolist()])


def _by_cell_unit(table: Quantities, column: Column, reasons: list[str]) -> dict[SolubilityUnit, Column]:
    """The cells that hold a number, grouped by the unit typed after it. The others get a reason or a fault."""
    units = {SolubilityUnit(): 0}
    group = np.where(np.isnan(column.values), -1, 0)
    for suffix, at in column.suffixes.items():
        if not FOOTNOTE_MARKER.fullmatch(suffix):
            unit, rest = take_unit(suffix)
            group[at] = -1 if rest.strip() or unit.power or unit.logarithm else units.setdefault(unit, len(units))
    for position in column.positions[group < 0]:
        reasons[position] = absence(table.cell("solubility", position).text)
        if not reasons[position]:
            table.fault("solubility", position)
    return {
        unit: Column(column.header, column.positions[inside], column.values[inside], column.uncertainties[inside], {})
        for unit, number in units.items()
        if (inside := group == number).any()
    }


def _unit(table: Quantities, column: Column, cell_unit: SolubilityUnit) -> SolubilityUnit | None:
    """The unit to read the cells in, or None after a fault."""
    header, values, declared = column.header, column.values, table.declared.amount("solubility")
    unit = declared or header.amount
    if cell_unit != SolubilityUnit():
        unit = replace(unit, basis=cell_unit.basis or unit.basis, factor=cell_unit.factor)
    elif declared and header.amount.power and declared.scale == 1 and np.median(values) >= 0.01:
        unit = replace(unit, power=header.amount.power)  # "g/L" declared for "S × 10^3" says nothing against the scale
    if unit.basis.endswith("/L") and refuse_expanded_gas(table, column):
        return None
    if problem := _what_is_open(unit, table, column):
        line = table.cell("solubility", column.positions[0]).line
        table.log.fault(
            line, header.text, f"{problem}. {declare_solubility_unit(np.nanmax(values), wording=header.text)}"
        )
        return None
    label = "The columns of solubility were" if header.conditions else f"Column {quote(header.text)} was"
    if not unit.basis:
        unit = replace(unit, basis="mole fraction")
        table.log.note(f"{label} read as mole fraction: no unit is given, and the values are too small for g/L.")
    if unit.logarithm.endswith("log"):
        unit = replace(unit, logarithm=unit.logarithm + "10")
    if unit != SolubilityUnit("mole fraction"):
        table.log.note(f"{label} read as {unit}.")
    return unit


def _what_is_open(unit: SolubilityUnit, table: Quantities, column: Column) -> str:
    """Why the column could mean two things, or ""."""
    header, values, is_declared = column.header, column.values, "solubility" in table.declared.units
    median = float(np.median(values[values != 0])) if values.any() else 0.0
    if unit.logarithm.endswith("log") and abs(median) > 7:
        return "'log' could be natural or decimal here; write 'ln' or 'log10'"
    if is_declared:
        return ""
    if unit.power >= 3 and not unit.logarithm and values.any() and values.max() < 0.01:
        return f"a scale factor of 10^{unit.power} is stated, but values near {median:g} look as if it had been applied"
    if unit.power and unit.factor != header.amount.factor:
        return "the header gives a scale factor and the cells a unit of their own, which may be the same scale twice"
    if header.unread and not _is_a_name(header.unread, table, column):
        return f"no known unit is given: {quote(header.unread)} is not understood, and could be part of one"
    if unit.basis:
        return ""
    if unit.factor != 1:
        return "parts per hundred or per million could be by mole or by mass"
    # As g/L or g/kg, a median below 0.001 would be a mole fraction under 1e-6 or so, which few rigs can measure.
    if unit.unscale(np.array(median)) >= 1e-3 or re.search(r"[(\[][^)\]]*[a-zA-Z] ?/", header.text):
        return f"no known unit is given, and values near {median:g} could be mole fractions or concentrations"
    return ""


def _is_a_name(word: str, table: Quantities, column: Column) -> bool:
    """Whether a word in a header's brackets is what the solute is called."""
    texts = [column.header.name, table.declared.compound, table.log.sheet, table.log.file, *table.texts("compound")[:1]]
    return word.replace(" ", "").isalpha() and len(word) > 3 and any(word in plain(text) for text in texts)


def _check_range(table: Quantities, column: Column, unit: SolubilityUnit, y: Floats) -> None:
    at, values = column.positions, column.values
    negative = (values < 0) & (not unit.logarithm)
    too_high = ((y >= 1) | ((unit.basis == "mass fraction") & (unit.unscale(values) >= 1))) & ~negative
    if too_high.sum() > max(3, len(y) / 2):
        advice = declare_solubility_unit(values.max(), wording=column.header.text)
        cause = f"is a fraction of 1 or more, like most of its column. Is a scale factor missing? {advice}"
        table.fault("solubility", at[too_high][0], cause)
        too_high[:] = False
    elif negative.sum() > max(3, len(y) / 2):
        cause = "is negative, like most of its column. If these are logarithms, head it 'ln y' or 'log10 y'"
        table.fault("solubility", at[negative][0], cause)
        negative[:] = False
    for flags, cause in (
        (negative, "is negative"),
        (too_high, "is a mole fraction of 1 or more"),
        ((y >= 0) & (y < 1e-30) & ~negative, "is too small to be a measurement"),
    ):
        for position in at[flags]:
            table.fault("solubility", position, cause)
