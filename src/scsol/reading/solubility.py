"""Solubility cells to mole fractions with their standard uncertainties."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from scsol.reading.cells import FOOTNOTE_MARKER, absence, parse_number, why_unreadable
from scsol.reading.faults import declare_unit, quote
from scsol.reading.layout import Cell
from scsol.reading.quantities import Column, Floats, Quantities
from scsol.reading.solubility_units import SolubilityUnit, take_unit

_ADVICE = declare_unit("solubility", "y × 10^5' or 'S (g/L)", "g/L")
_EXPANDED = re.compile(r"(?i:expanded|\b95 ?%|\bk ?= ?2|\bci\b)|\bU[rc]? ?[(_]y")
_RELATIVE = re.compile(r"\b(?:rsd|cv|ur|u r|rel\w*|y y)\b")


def read_solubility(
    table: Quantities, molar_mass_g_mol: Floats, density_kg_m3: Floats
) -> tuple[Floats, Floats, list[str], list[bool]]:
    """For each entry: y, its uncertainty, why it has no y ("" if it has), and whether it wants a molar mass."""
    fraction, uncertainty = table.blank(), table.blank()
    reasons, wants_mass = [""] * len(fraction), np.zeros(len(fraction), bool)
    spread, is_relative, spread_units = _uncertainty_columns(table)
    for whole in table.columns("solubility"):
        for cell_unit, column in _by_cell_unit(table, whole, reasons).items():
            at = np.array(column.positions)
            values = np.array([number.value for number in column.numbers if number])
            if not (unit := _unit(table, column, values, cell_unit)):
                continue
            inline = np.array([number.uncertainty for number in column.numbers if number])
            beside = _in_units_of(
                unit, values, spread[at], is_relative[at], [spread_units.get(p) for p in column.positions]
            )
            step = np.where(np.isnan(inline), beside, inline)
            with np.errstate(all="ignore"):
                y = unit.mole_fraction(values, molar_mass_g_mol[at], density_kg_m3[at])
                # The conversions are close to linear, so a small step carries the uncertainty through all of them.
                nudged = unit.mole_fraction(values + step / 1000, molar_mass_g_mol[at], density_kg_m3[at])
            wants_mass[at] = unit.needs_molar_mass
            is_zero = (values == 0) & (not unit.logarithm)
            for position in at[is_zero]:
                reasons[position] = "zero"
            _check_range(table, column, unit, values, np.where(is_zero, np.nan, y))
            fraction[at], uncertainty[at] = y, np.where(step > 0, 1000 * np.abs(nudged - y), np.nan)
    return (
        _rounded(fraction, 15),
        _rounded(np.where(uncertainty > 0, uncertainty, np.nan), 7),
        reasons,
        wants_mass.tolist(),
    )


def _rounded(values: Floats, digits: int) -> Floats:
    """So that 6.75 in a column of y × 10^5 is the same float as 6.75e-5."""
    return np.array([float(f"{value:.{digits - 1}e}") for value in values.tolist()])


def _by_cell_unit(table: Quantities, column: Column, reasons: list[str]) -> dict[SolubilityUnit, Column]:
    """The cells that hold a number, grouped by the unit typed after it. The others get a reason or a fault."""
    groups: dict[SolubilityUnit, Column] = defaultdict(lambda: Column(column.header, [], [], []))
    no_unit = SolubilityUnit()
    for position, cell, number in zip(column.positions, column.cells, column.numbers, strict=True):
        unit, rest = no_unit, ""
        if number and number.suffix and not FOOTNOTE_MARKER.fullmatch(number.suffix):
            unit, rest = take_unit(number.suffix)
        if number and not rest.strip() and not (unit.power or unit.logarithm):
            group = groups[unit]
            group.positions.append(position)
            group.cells.append(cell)
            group.numbers.append(number)
        elif reason := absence(cell.text):
            reasons[position] = reason
        else:
            table.fault(cell, why_unreadable(cell.text))
    return groups


def _unit(table: Quantities, column: Column, values: Floats, cell_unit: SolubilityUnit) -> SolubilityUnit | None:
    header, declared = column.header, table.declared.amount("solubility")
    unit = declared or header.amount
    if declared and header.amount.power and not declared.power and declared.factor == 1 and np.median(values) >= 0.01:
        unit = replace(unit, power=header.amount.power)  # "g/L" declared for "S × 10^3" says nothing against the scale
    if cell_unit != SolubilityUnit():
        unit = replace(unit, basis=cell_unit.basis or unit.basis, factor=cell_unit.factor)
    median, problem = float(np.median(values[values != 0])) if values.any() else 0.0, ""
    label = "The columns of solubility were" if header.conditions else f"Column {quote(header.text)} was"
    if not unit.basis:
        # As g/L or g/kg, a median below 0.001 would be a mole fraction under 1e-6 or so, which few rigs can measure.
        typical = float(unit.unscale(np.array(median)))
        if unit.factor != 1:
            problem = "parts per hundred or per million could be by mole or by mass"
        elif typical >= 1e-3 or re.search(r"[(\[][^)\]]*[a-zA-Z] ?/", header.text):
            problem = f"no known unit is given, and values near {median:g} could be mole fractions or concentrations"
        else:
            unit = replace(unit, basis="mole fraction")
            table.log.note(f"{label} read as mole fraction: no unit is given, and the values are too small for g/L.")
    if unit.power >= 3 and not declared and not unit.logarithm and values.any() and values.max() < 0.01:
        problem = (
            f"a scale factor of 10^{unit.power} is stated, but values near {median:g} look as if it had been applied"
        )
    if unit.logarithm.endswith("log") and abs(median) > 7:
        problem = "'log' could be natural or decimal here; write 'ln' or 'log10'"
    if problem:
        table.log.fault(column.cells[0].line, header.text, f"{problem}. {_ADVICE}")
        return None
    unit = replace(unit, logarithm=unit.logarithm + "10") if unit.logarithm.endswith("log") else unit
    if unit != SolubilityUnit("mole fraction"):
        table.log.note(f"{label} read as {unit}.")
    return unit


def _check_range(table: Quantities, column: Column, unit: SolubilityUnit, values: Floats, y: Floats) -> None:
    negative = (values < 0) & (not unit.logarithm)
    too_high = ((y >= 1) | ((unit.basis == "mass fraction") & (unit.unscale(values) >= 1))) & ~negative
    if too_high.sum() > max(3, len(y) / 2):
        first = column.cells[int(np.argmax(too_high))]
        table.fault(first, f"is a fraction of 1 or more, like most of its column. Is a scale factor missing? {_ADVICE}")
        too_high[:] = False
    elif negative.sum() > max(3, len(y) / 2):
        table.fault(
            column.cells[int(np.argmax(negative))],
            "is negative, like most of its column. If these are logarithms, head it 'ln y' or 'log10 y'",
        )
        negative[:] = False
    for flags, cause in (
        (negative, "is negative"),
        (too_high, "is a mole fraction of 1 or more"),
        ((y >= 0) & (y < 1e-30) & ~negative, "is too small to be a measurement"),
    ):
        for index in np.flatnonzero(flags):
            table.fault(column.cells[index], cause)


def _uncertainty_columns(table: Quantities) -> tuple[Floats, Floats, dict[int, SolubilityUnit]]:
    """Each entry's standard uncertainty as written, 1 where that is relative, and the unit where its header has one."""
    spread, is_relative = table.blank(), np.zeros(len(table.entries))
    units: dict[int, SolubilityUnit] = {}
    for column in table.columns("uncertainty"):
        header, label = column.header, quote(column.header.text)
        amount = table.declared.amount("uncertainty") or header.amount
        in_percent = amount.factor == 0.01 and not amount.basis and not re.search(r"95 ?%", header.text)
        coverage = 2 if _EXPANDED.search(header.text) else 1
        values = []
        for cell in column.cells:
            cell = cell._replace(text=re.sub(r"^(?:±|\+/?-) ?|^\((.*)\)$", r"\1", cell.text))
            values.append(_spread(table, cell))
        found = np.array([value for value, _ in values])
        percent = np.array([has_sign for _, has_sign in values]) | in_percent
        relative = bool(_RELATIVE.search(header.words))
        if relative and not percent.any() and not amount.power and (found > 0.5).any():
            percent[:] = True  # an RSD of 3 is in percent
        elif relative and amount.power:
            found /= 10.0**amount.power
        spread[column.positions] = found / np.where(percent, 100, 1) / coverage
        is_relative[column.positions] = percent | relative
        if amount.power or (amount.basis and amount.factor != 1):
            units |= dict.fromkeys(column.positions, amount)
        if coverage > 1:
            table.log.note(f"Column {label} was read as an expanded uncertainty and divided by 2.")
    return spread, is_relative, units


def _spread(table: Quantities, cell: Cell) -> tuple[float, bool]:
    number = parse_number(cell.text)
    if number and number.value >= 0 and (number.suffix in ("", "%") or FOOTNOTE_MARKER.fullmatch(number.suffix)):
        return number.value, number.suffix == "%"
    if not absence(cell.text) and cell.text != "#DIV/0!":  # a spreadsheet's deviation of a single value
        table.fault(cell, "is not an uncertainty")
    return np.nan, False


def _in_units_of(
    unit: SolubilityUnit, values: Floats, spread: Floats, is_relative: Floats, own: list[SolubilityUnit | None]
) -> Floats:
    """Uncertainties from a column of their own, in the numbers of the solubility column."""
    scale = unit.scale
    absolute = spread * np.array([each.scale / scale if each else 1.0 for each in own])
    usable = (absolute > 0) & (values > 0) & (is_relative == 0)
    # Beside "y × 10^5", a bare "u(y)" may be scaled alike or not at all. No one measures to 0.01%.
    if usable.any() and not any(own) and np.median(absolute[usable] / values[usable]) < min(scale, 1e-3):
        absolute = absolute / scale
    relative = spread * (
        np.abs(values) if not unit.logarithm else 1 if unit.logarithm.endswith("ln") else np.log10(np.e)
    )
    return np.where(is_relative == 1, relative, absolute)
