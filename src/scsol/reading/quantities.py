"""Cells to temperatures, pressures and stated properties. A missing unit is inferred only if one alone is plausible."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scsol.physics import co2
from scsol.physics.units import TEMPERATURE_UNITS, Unit, find_unit
from scsol.reading import limits
from scsol.reading.cells import FOOTNOTE_MARKER, Number, decimal_marks, parse_number, settle_thousands, why_unreadable
from scsol.reading.declared import Declared
from scsol.reading.faults import Log, declare_unit, quote
from scsol.reading.headers import STATE_ROLES, STATE_UNITS, Header
from scsol.reading.layout import EXAMPLE_HEADERS, Cell, Entry
from scsol.reading.solubility_units import SolubilityUnit

Floats = NDArray[np.float64]

_ALLOWED = {"temperature": (limits.TEMPERATURE_RANGE_K, "K"), "pressure": (limits.PRESSURE_RANGE_BAR, "bar")}
# Where the median of a table of supercritical solubilities lies, in K and bar.
_USUAL = {"temperature": (295.0, 415.0), "pressure": (70.0, 1000.0)}
_INFERABLE = {"temperature": ("K", "°C", "°F"), "pressure": ("bar", "MPa", "kPa", "Pa", "psi")}


@dataclass(frozen=True)
class Column:
    """The cells under one header, where in the entries they are, and the number in each."""

    header: Header
    positions: list[int]
    cells: list[Cell]
    numbers: list[Number | None]


@dataclass(frozen=True)
class Quantities:
    entries: list[Entry]
    declared: Declared
    log: Log

    def columns(self, role: str) -> Iterator[Column]:
        groups = defaultdict(list)
        for position, entry in enumerate(self.entries):
            if cell := entry.cells.get(role):
                # The columns of a wide table are one quantity, and are judged together.
                is_isotherm = role == "solubility" and cell.header.conditions
                groups["" if is_isotherm else cell.header.text, cell.header.unit, cell.header.amount].append(position)
        sample = self.entries[:: len(self.entries) // 500 + 1]
        marks = decimal_marks([parse_number(cell.text) for entry in sample for cell in entry.cells.values()])
        if role != "pressure":  # only a pressure is likely to run to thousands in every row
            marks = {",", "."} if "," in marks or role == "temperature" else set()
        for positions in groups.values():
            cells = [self.entries[position].cells[role] for position in positions]
            yield Column(
                cells[0].header, positions, cells, settle_thousands([parse_number(c.text) for c in cells], marks)
            )

    def blank(self) -> Floats:
        return np.full(len(self.entries), np.nan)

    def fault(self, cell: Cell, cause: str) -> None:
        self.log.fault(cell.line, cell.header.text, f"{quote(cell.text)} {cause}" if cell.text else "is blank")

    def states(self) -> tuple[Floats, Floats]:
        """Temperatures in K and pressures in bar, NaN where a fault was logged."""
        temperature, pressure = (self._state(role) for role in STATE_ROLES)
        return temperature, pressure

    def _state(self, role: str) -> Floats:
        values = self.blank()
        (low, high), symbol = _ALLOWED[role]
        for column in self.columns(role):
            own = {suffix: find_unit(suffix, STATE_UNITS[role]) for suffix in {n.suffix for n in column.numbers if n}}
            bare = [number.value for number in column.numbers if number and not own[number.suffix]]
            unit = self._unit(role, column, bare) if bare else None
            outside = []
            for position, cell, number in zip(column.positions, column.cells, column.numbers, strict=True):
                if not number or (
                    number.suffix and not own[number.suffix] and not FOOTNOTE_MARKER.fullmatch(number.suffix)
                ):
                    self.fault(cell, why_unreadable(cell.text))
                elif cell_unit := own[number.suffix] or unit:
                    if low <= (value := cell_unit.convert(number.value)) <= high:
                        values[position] = value
                    else:
                        outside.append((cell, value))
            if len(outside) > max(3, len(column.cells) / 2):
                advice = (
                    f", like most of its column. Is the unit right? {declare_unit(role, EXAMPLE_HEADERS[role], symbol)}"
                )
                outside = outside[:1]
            else:
                advice = ""
            for cell, value in outside:
                self.fault(cell, f"is {value:g} {symbol}, outside the range of {low:g} to {high:g} {symbol}{advice}")
        return values

    def _unit(self, role: str, column: Column, values: list[float]) -> Unit | None:
        header, label = column.header, quote(column.header.text)
        unit = self.declared.linear_unit(role) or header.unit
        if unit and header.unit and unit != header.unit:
            self.log.note(f"Column {label} was read in {unit.symbol} as declared, although its header says otherwise.")
        if unit and not (header.amount.power and unit == header.unit):
            return unit
        if unit:  # "P × 10^-5 (Pa)" and "P (10^5 Pa)" mean the same, so the sign is taken from what is plausible
            scales = (10.0**header.amount.power, 10.0**-header.amount.power)
            candidates = [Unit(f"{s:g} {unit.symbol}", "", unit.factor * s, unit.offset) for s in scales]
        elif re.search(r"[(\[/] ?(?!abs|set|exp|meas|obs)[a-z]{2}", header.text, re.IGNORECASE):
            candidates = []  # a unit is given, but not one that is known
        else:
            candidates = [each for each in STATE_UNITS[role] if each.symbol in _INFERABLE[role]]
        (low, high), median = _USUAL[role], float(np.median(values))
        plausible = [each for each in candidates if low <= each.convert(median) <= high]
        span = f"values from {min(values):g} to {max(values):g}"
        if len(plausible) == 1:
            self.log.note(f"Column {label} was read in {plausible[0].symbol}, the one plausible unit for {span}.")
            return plausible[0]
        choice = f"could be in {' or '.join(each.symbol for each in plausible)}" if plausible else "fit no usual unit"
        advice = declare_unit(role, EXAMPLE_HEADERS[role], _ALLOWED[role][1])
        self.log.fault(
            column.cells[0].line, header.text, f"no known {role} unit is given, and {span} {choice}. {advice}"
        )
        return None

    def stated(self, role: str) -> Floats:
        """A column that is kept for the audit, in g/mol, K, kg/m3 or g/L. It never stops a file from being read."""
        values = self.blank()
        for column in self.columns(role):
            found = np.array([number.value if number else np.nan for number in column.numbers])
            if np.isnan(found).all():
                continue
            if role == "melting_point":
                unit = self.declared.linear_unit(role) or column.header.unit or TEMPERATURE_UNITS[0]
                units = {n.suffix: find_unit(n.suffix, TEMPERATURE_UNITS) or unit for n in set(column.numbers) if n}
                found = np.array([units[n.suffix].convert(n.value) if n else np.nan for n in column.numbers])
            elif role == "molar_mass":
                found *= 1000 if re.search(r"\bkg mol", column.header.words) else 1
            else:
                amount = self.declared.amount(role) or column.header.amount
                if role == "density" and not amount.basis and np.nanmedian(found) < 2:
                    amount = SolubilityUnit("g/L", 1000)
                    self.log.note(f"Column {quote(column.header.text)} was read in g/cm3.")
                per_litre = {"": 1, "g/L": 1, "mol/L": co2.MOLAR_MASS_G_MOL if role == "density" else np.nan}
                found = amount.unscale(found) * per_litre.get(amount.basis, np.nan)
            values[column.positions] = found
        return values
