"""Tells a column of a cosolvent's amounts from one of solubilities, where the header could mean either."""

import re
import statistics
from dataclasses import replace

from scsol.reading.declared import Declared
from scsol.reading.faults import Log, declare_column
from scsol.reading.formats.grid import Row, column_of
from scsol.reading.layout.rows import numbers_in
from scsol.reading.notes.columns import as_notes
from scsol.reading.notes.judge import is_new, suspects
from scsol.reading.text.fluids import Fluid, dose_heading
from scsol.reading.text.headers import Header
from scsol.reading.text.prose import folded, is_aside
from scsol.reading.text.solubility_units import SolubilityUnit

_LEAST_DOSE = 0.004  # few solubilities are higher, and few cosolvents lower
_FLOW = re.compile(r"\bflow|(?<![a-z])(?:[mμ]?l|cm3|k?g)(?: ?/ ?|[ ·.])(?:min|h)\b")


def settle_dose_columns(columns: list[Header], body: list[Row], declared: Declared, log: Log) -> list[Header]:
    """Tells by their numbers which of the columns like "y3" or "x ethanol" hold a cosolvent's amount."""
    columns = [_of_or_in_co2(column, body, index) for index, column in enumerate(columns)]
    measured = [index for index, column in enumerate(columns) if column.role == "solubility" and not column.modelled]
    doses = _second_feeds(columns, body)
    if len(measured) > 1:
        doses += _doses_among_fractions(columns, body, declared, len(measured))
    settled = []
    for index, column in enumerate(columns):
        if index in doses or _is_unexplained_dose(column, body, index):
            column = replace(column, role="cosolvent")
        elif measured == [index] and _component(column) == "3" and not column.fluid:
            column = replace(column, fluid=Fluid(column.text))  # a lone "y3" has two other components
        settled.append(replace(column, role="") if _is_a_result(columns[index], body, index, declared) else column)
    if not declared.cosolvent:
        _refuse_open_columns(settled, log, body[0].line)
    return settled


def _is_a_setting(body: list[Row], index: int) -> bool:
    """Whether a column stays put while the state changes."""
    return 2 * len(set(numbers_in(body, index))) <= max(len(body), 2)


def _component(column: Header) -> str:
    """The "3" of a fraction headed "y3"."""
    found = re.search(r"\b[xyw] ?(\d)\b", column.words)
    return found[1] if found and column.amount.basis.endswith("fraction") else ""


def _doses_among_fractions(columns: list[Header], body: list[Row], declared: Declared, measured: int) -> list[int]:
    typical = {
        index: statistics.median([value for value in numbers_in(body, index) if value] or [0]) * column.amount.scale
        for index, column in enumerate(columns)
        if column.role == "solubility" and column.amount.basis.endswith("fraction")
    }
    doses = [i for i in typical if not declared.role_of(columns[i].text) and _is_dose(i, typical, columns, body)]
    # If all look like one, as where "y2" is the cosolvent's and "y3" the solute's, the least is the solubility.
    return sorted(doses, key=typical.__getitem__)[1:] if len(doses) == measured else doses


def _is_dose(index: int, typical: dict[int, float], columns: list[Header], body: list[Row]) -> bool:
    """`typical` has the median of each column of fractions."""
    column, own = columns[index], typical[index]
    if column.conditions or column.amount.logarithm or column.has_level:
        return False
    if own > 0.5 and len(typical) > 1 and _component(column) == "1":
        # The CO2's, which leaves room for a third substance or not.
        return own + max(value for other, value in typical.items() if other != index) < 0.99
    is_large = own >= _LEAST_DOSE
    if (is_large or (column.fluid and len(body) > 2)) and _is_a_setting(body, index) and not column.modelled:
        return True
    if _component(column) == "3":
        first = [value for other, value in typical.items() if _component(columns[other]) == "1" and value < 0.5]
        return not first or own > 5 * first[0]  # and not the third replicate
    found = numbers_in(body, index)
    is_flat = bool(found) and (not min(found) or max(found) < 1.5 * min(found))
    return bool(column.fluid) and is_flat and (is_large or not any(found))


def _is_a_result(column: Header, body: list[Row], index: int, declared: Declared) -> bool:
    """Whether a column in percent that names no solvent changes from row to row, or is too high for one."""
    if column.role != "cosolvent" or column.fluid or declared.role_of(column.text):
        return False
    heading = dose_heading(column.text)
    if heading.names or heading.unit.basis:
        return False
    is_high = min(numbers_in(body, index), default=0) > 20 and not re.search("co2|compos", folded(column.text))
    return is_high or not _is_a_setting(body, index)


def _refuse_open_columns(columns: list[Header], log: Log, line: int) -> None:
    """Beside a plain "y", "y (ethanol)" could be an amount or a solubility."""
    solubilities = [column for column in columns if column.role == "solubility"]
    if all(column.fluid or column.modelled for column in solubilities):
        return
    for column in solubilities:
        is_bare = re.fullmatch(r"(?:\d+ )*[xy]\d?(?: x? ?\d+)*", column.words)
        is_with = re.search(r"with|\bin\b|\+|co[2₂]", column.text, re.I)
        if column.fluid and not column.has_level and is_bare and not is_with:
            cause = (
                "could be how much of that substance there was, or the solubility with it. Head it like 'y with 3 mol% "
                f"ethanol', or if it is the amount: {declare_column('cosolvent', 'Ethanol (mol%)')}"
            )
            log.fault(line, column.text, cause)


def _second_feeds(columns: list[Header], body: list[Row]) -> list[int]:
    """Pure CO2 takes one pump. Of the flows into the cell, all but the CO2's are of something else."""
    texts = {index: folded(c.text) for index, c in enumerate(columns) if c.role in ("", "other")}
    feeds = [
        index
        for index, text in texts.items()
        if _FLOW.search(text)
        and any(numbers_in(body, index))
        and not is_aside(text)
        and not re.search(r"gas|out|vent|meter|stp|\bset|make|\bsd\b|±", text)
    ]
    of_co2 = [index for index in feeds if "co2" in texts[index]]
    of_co2 = of_co2 or [index for index in feeds if not re.search(r"pump ?[b2]\b|second|liquid", texts[index])][:1]
    return [index for index in feeds if index not in of_co2]


def _is_unexplained_dose(column: Header, body: list[Row], index: int) -> bool:
    """Whether an unknown setting, which is 0 in some rows, may be how much of something was added to the others."""
    if column.role or column.conditions or not _is_a_setting(body, index):
        return False
    levels = numbers_in(body, index)
    if not any(levels) or min(levels) != 0:
        return False
    words, unit = folded(column.text), dose_heading(column.text).unit
    if (unit.basis == "volume" and not is_aside(words)) or all(map(is_new, words.split())):
        return True
    return any(suspects("fluid", note) for note in as_notes(column.text, column_of(body, index)))


def _of_or_in_co2(column: Header, body: list[Row], index: int) -> Header:
    """ "y (CO2)" is the CO2's own mole fraction if it is near 1, and otherwise the solubility in CO2."""
    if column.role != "other" or not re.fullmatch(r"[xy]\d? ?co2", column.words):
        return column
    if statistics.median(numbers_in(body, index) or [1]) > 0.5:
        return replace(column, role="cosolvent")
    return replace(
        column, role="solubility", amount=SolubilityUnit("mole fraction"), fluid=Fluid(column.text, amount=0)
    )
