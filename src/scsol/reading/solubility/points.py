"""Cells to temperatures, pressures and stated properties. A missing unit is inferred only if one alone is plausible."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from scsol.physics import co2
from scsol.physics.units import TEMPERATURE_UNITS, Unit, find_unit
from scsol.reading import limits
from scsol.reading.declared import Declared
from scsol.reading.faults import Log, declare_unit, quote
from scsol.reading.layout.entries import Cell, Entries
from scsol.reading.text.cells import FOOTNOTE_MARKER, Floats, decimal_marks, parse_column, parse_number, why_unreadable
from scsol.reading.text.fluids import Said
from scsol.reading.text.headers import EXAMPLE_HEADERS, STATE_ROLES, STATE_UNITS, Header
from scsol.reading.text.solubility_units import SolubilityUnit

_ALLOWED = {"temperature": (limits.TEMPERATURE_RANGE_K, "K"), "pressure": (limits.PRESSURE_RANGE_BAR, "bar")}
# Where the median of a table of supercritical solubilities lies, in K and bar.
_USUAL = {"temperature": (295.0, 415.0), "pressure": (70.0, 1000.0)}
_INFERABLE = {"temperature": ("K", "°C", "°F"), "pressure": ("bar", "MPa", "kPa", "Pa", "psi")}


@dataclass(frozen=True)
class Column:
    """The numbers under one header, as `parse_column` gives them, and the positions of their points in the table."""

    header: Header
    positions: NDArray[np.intp]
    values: Floats
    uncertainties: Floats
    suffixes: dict[str, list[int]]


@dataclass(frozen=True, eq=False)
class Quantities:
    """The points of one sheet. A point's position counts through all of `parts`."""

    parts: list[Entries]
    declared: Declared
    log: Log
    typed_units: dict[str, str] = field(default_factory=dict)  # by role: the first that `states` met

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.parts))]

    @cached_property
    def _decimal_marks(self) -> set[str]:
        step = self._starts[-1] // 500 + 1
        texts = (text for part in self.parts for cells in part.cells.values() for text in cells.texts[::step])
        return decimal_marks([parse_number(text) for text in texts])

    @cached_property
    def said(self) -> list[Said]:
        return [said for part in self.parts for said in part.said]

    def prose(self, position: int | np.intp) -> tuple[str, ...]:
        """The text around a point: titles, footnotes, remarks, its header and the names of its sheet and file."""
        part = self.parts[bisect_right(self._starts, position) - 1]
        return (*part.prose, *(cells.header.text for role, cells in part.cells.items() if role == "solubility"))

    def texts(self, role: str) -> list[str]:
        return [
            text for part in self.parts for text in (part.cells[role].texts if role in part.cells else [""] * len(part))
        ]

    def lines(self, role: str) -> list[int]:
        return [line for part in self.parts for line in part.cells[role].lines]

    def cell(self, role: str, position: int | np.intp) -> Cell:
        number = bisect_right(self._starts, position) - 1
        cells, index = self.parts[number].cells[role], position - self._starts[number]
        return Cell(cells.texts[index], cells.lines[index], cells.header)

    def columns(self, role: str) -> Iterator[Column]:
        groups = defaultdict(list)
        for start, part in zip(self._starts, self.parts, strict=False):
            if cells := part.cells.get(role):
                # The columns of a wide table are one quantity, and are judged together.
                header = cells.header
                is_isotherm = role == "solubility" and header.conditions
                groups["" if is_isotherm else header.text, header.unit, header.amount].append((start, cells))
        marks = self._decimal_marks
        if role != "pressure":  # only a pressure is likely to run to thousands in every row
            marks = {",", "."} if "," in marks or role == "temperature" else set()
        for group in groups.values():
            positions = np.concatenate([start + np.arange(len(cells.texts)) for start, cells in group])
            texts = list(chain.from_iterable(cells.texts for _, cells in group))
            yield Column(group[0][1].header, positions, *parse_column(texts, marks))

    def blank(self) -> Floats:
        return np.full(self._starts[-1], np.nan)

    def fault(self, role: str, position: int | np.intp, cause: str = "") -> None:
        """Logs what is wrong with a cell: by default, that it gave no number."""
        text, line, header = self.cell(role, position)
        self.log.fault(line, header.text, f"{quote(text)} {cause or why_unreadable(text)}" if text else "is blank")

    def states(self) -> tuple[Floats, Floats]:
        """Temperatures in K and pressures in bar, NaN where a fault was logged."""
        temperature, pressure = (self._state(role) for role in STATE_ROLES)
        return temperature, pressure

    def _state(self, role: str) -> Floats:
        values = self.blank()
        (low, high), symbol = _ALLOWED[role]
        for column in self.columns(role):
            found, is_bare = column.values.copy(), ~np.isnan(column.values)
            for suffix, at in column.suffixes.items():
                own = find_unit(suffix, STATE_UNITS[role])
                if own or not FOOTNOTE_MARKER.fullmatch(suffix):
                    found[at], is_bare[at] = self._converted(role, found[at], own), False
            for position in column.positions[np.isnan(found)]:
                self.fault(role, position)
            if is_bare.any():
                found[is_bare] = self._converted(role, found[is_bare], self._unit(role, column, found[is_bare]))
            is_outside = (found < low) | (found > high)
            values[column.positions] = np.where(is_outside, np.nan, found)
            outside, advice = np.flatnonzero(is_outside), ""
            if len(outside) > max(3, len(found) / 2):
                outside, header = outside[:1], EXAMPLE_HEADERS[role]
                advice = f", like most of its column. Is the unit right? {declare_unit(role, header, symbol)}"
            for index in outside:
                cause = f"is {found[index]:g} {symbol}, outside the range of {low:g} to {high:g} {symbol}{advice}"
                self.fault(role, column.positions[index], cause)
        return values

    def _converted(self, role: str, values: Floats, unit: Unit | None) -> Floats:
        if unit:
            self.typed_units.setdefault(role, unit.symbol)
        return _convert(values, unit)

    def _unit(self, role: str, column: Column, values: Floats) -> Unit | None:
        header, label = column.header, quote(column.header.text)
        unit = self.declared.linear_unit(role) or header.unit
        if unit and header.unit and unit != header.unit:
            self.log.note(f"Column {label} was read in {unit.symbol} as declared, although its header says otherwise.")
        if unit and not (header.amount.power and unit == header.unit):
            return unit
        if unit:  # "P × 10^-5 (Pa)" and "P (10^5 Pa)" mean the same, so the sign is taken from what is plausible
            scales = (10.0**header.amount.power, 10.0**-header.amount.power)
            candidates = [Unit(f"{s:g} {unit.symbol}", "", unit.factor * s, unit.offset) for s in scales]
        elif re.search(r"[(\[/,] ?(?!abs|set|exp|meas|obs)[^\W\d_]{2}", header.text, re.IGNORECASE):
            candidates = []  # a unit is given, but not one that is known
        else:
            candidates = [each for each in STATE_UNITS[role] if each.symbol in _INFERABLE[role]]
        (low, high), median = _USUAL[role], float(np.median(values))
        plausible = [each for each in candidates if low <= each.convert(median) <= high]
        span = f"values from {values.min():g} to {values.max():g}"
        if len(plausible) == 1:
            self.log.note(f"Column {label} was read in {plausible[0].symbol}, the one plausible unit for {span}.")
            return plausible[0]
        choice = f"could be in {' or '.join(each.symbol for each in plausible)}" if plausible else "fit no usual unit"
        advice = declare_unit(role, EXAMPLE_HEADERS[role], _ALLOWED[role][1])
        if not candidates:
            advice += f". Name the unit that they are in: {', '.join(each.symbol for each in STATE_UNITS[role])}"
            advice += ". Convert values in any other"
        line = self.cell(role, column.positions[0]).line
        self.log.fault(line, header.text, f"no known {role} unit is given, and {span} {choice}. {advice}")
        return None

    def stated(self, role: str) -> Floats:
        """A column that is kept for the audit, in g/mol, K, kg/m3 or g/L. It never stops a file from being read."""
        values = self.blank()
        for column in self.columns(role):
            found = column.values
            if np.isnan(found).all():
                continue
            if role == "melting_point":
                unit = self.declared.linear_unit(role) or column.header.unit or TEMPERATURE_UNITS[0]
                found = _convert(found, unit)
                for suffix, at in column.suffixes.items():
                    found[at] = _convert(column.values[at], find_unit(suffix, TEMPERATURE_UNITS) or unit)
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


def prose_of(tables: list[Quantities]) -> list[str]:
    return list(dict.fromkeys(text for table in tables for part in table.parts for text in part.prose))


def _convert(values: Floats, unit: Unit | None) -> Floats:
    """`Unit.convert` for an array. Without a unit the values are unknown."""
    with np.errstate(over="ignore"):
        return np.round(values * unit.factor + unit.offset, 9) if unit else np.full(len(values), np.nan)
