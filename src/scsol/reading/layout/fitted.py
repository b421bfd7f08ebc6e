"""Tells a model's values beside the measured ones from a replicate or another solute, whatever the model is called."""

import math
import re
import statistics
from collections import defaultdict
from dataclasses import replace

from scsol import compounds
from scsol.reading.faults import Log, declare_column, quote
from scsol.reading.formats.grid import Row
from scsol.reading.layout.columns import describe
from scsol.reading.layout.mixed_tables import REPLICATE_RATIO
from scsol.reading.text.cells import parse_number
from scsol.reading.text.headers import Header
from scsol.reading.text.provenance import MEASURED

_LEAST_CORRELATION = 0.9


def without_fitted(found: list[int], columns: list[Header], body: list[Row], log: Log, line: int) -> list[int]:
    """Those of the solubility columns `found` that were measured. A model's follow the measured values closely."""
    groups = defaultdict(list)
    for index in found:
        groups[columns[index].setting, columns[index].amount.basis].append(index)
    fitted: list[int] = []
    for group in groups.values():
        if len(group) > 1:
            fitted += _fitted_in(group, columns, body, log, line)
    return [index for index in found if index not in fitted]


def _fitted_in(group: list[int], columns: list[Header], body: list[Row], log: Log, line: int) -> list[int]:
    """Of columns at one state and in one unit. If one solute is left, a word like "exp" stops being its name."""
    marked = [index for index in group if MEASURED.search(columns[index].words) or "this work" in columns[index].words]
    unnamed = [index for index in group if not columns[index].name]
    known = [index for index in group if compounds.lookup(columns[index].name)]
    first = (marked or unnamed or known or group)[0]
    measured, fitted = columns[first], []
    for index in group:
        column = columns[index]
        is_replicate = not column.name and (column.is_repeat or _unnumbered(column) == _unnumbered(measured))
        if index == first or index in marked or is_replicate or compounds.lookup(column.name):
            continue
        if marked or (not measured.name and _follows(index, first, columns, body)):
            fitted.append(index)
            log.note(
                f"Column {quote(column.text)} was not read: beside {quote(measured.text)} it is taken for a model, "
                "a mean or another source."
            )
        elif column.name and (not measured.name or _follows(index, first, columns, body)):
            cause = f"columns {describe([measured, column])} could be two solutes, or one and a model of it"
            advice = "For several solutes, put one under the other with a 'compound' column. For one, name its column"
            log.fault(line, "", f"{cause}. {advice}. {declare_column('solubility', 'y exp')}")
    if fitted and len({columns[index].name for index in group if index not in fitted}) == 1:
        for index in group:
            if not compounds.lookup(columns[index].name):
                columns[index] = replace(columns[index], name="")
    return fitted


def _unnumbered(column: Header) -> str:
    return re.sub(r"[\d\s_.#()]", "", column.text.lower())


def _follows(index: int, other: int, columns: list[Header], body: list[Row]) -> bool:
    pairs = ([parse_number(row.cell(index)), parse_number(row.cell(other))] for row in body)
    logs = [
        (math.log(one.value * columns[index].amount.scale), math.log(two.value * columns[other].amount.scale))
        for one, two in pairs
        if one and two and min(one.value, two.value) > 1e-30
    ]
    if len({one for one, _ in logs}) < 3 or len({two for _, two in logs}) < 3:
        return False
    is_level = abs(statistics.median(one - two for one, two in logs)) < math.log(REPLICATE_RATIO)
    return is_level and statistics.correlation(*zip(*logs, strict=True)) > _LEAST_CORRELATION
