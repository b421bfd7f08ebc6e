"""Reads what a user asks of a size model: a target size, and settings at which to predict."""

import math
import re
from collections.abc import Iterable
from itertools import product
from typing import Any

import pandas as pd

from scsol.errors import InputError
from scsol.reading import limits
from scsol.reading.faults import Log, quote
from scsol.reading.formats.grid import Row, is_workbook, read_grids
from scsol.reading.layout.rows import refuse_extra_cells
from scsol.reading.process.names import METRES, bare, in_unit, length_unit, listed, matching
from scsol.reading.process.sheet import join_headers
from scsol.reading.solubility.measurements import Source, content_of, name_of
from scsol.reading.text.cells import decimal_marks, is_number, parse_number, settle_thousands, why_unreadable

MOST_SETTINGS = 20_000
_HEADER_ROWS = 3


def target_size(target: str | float, unit: str) -> float:
    """`target` in `unit`, which is the table's. A bare number is in that unit already.

    >>> target_size("400nm", "µm"), target_size("2.5", "nm")
    (0.4, 2.5)
    """
    number = parse_number(str(target).strip())
    if not number or not 0 < number.value < math.inf or (number.suffix and not re.fullmatch(r"\w+", number.suffix)):
        raise InputError(f"The target size {quote(str(target))} is not a positive size, like 400 or 400nm.")
    if number.decimal_mark == "," and number.as_thousands:
        raise InputError(f"The target size {quote(str(target))} {why_unreadable(str(target))}.")
    if not number.suffix:
        return number.value
    if not (given := length_unit(number.suffix)):
        raise InputError(f"The target size {quote(str(target))} must be in {', '.join(METRES)} or um.")
    if not length_unit(unit):
        raise InputError(
            f"The target size is in {given}, but the table does not give its own unit. Give the target as a bare "
            "number in the table's unit, or put the unit in the size's header, as in 'Size (nm)'."
        )
    return in_unit(number.value, given, length_unit(unit))


def read_settings(source: Source, runs: pd.DataFrame) -> pd.DataFrame:
    """A table with a column for each factor of `runs`, headed and spelled as there. Other columns are ignored."""
    log = Log(name_of(source))
    content = content_of(source, log.file)
    # Numbers show where text is to be split. A table of categories has only its headers to show it.
    separators = (
        ("",) if is_workbook(content) or len(runs.select_dtypes("number").columns) else ("\t", ",", ";", "|", "")
    )
    readings = (_visible_rows(content, log.file, separator) for separator in separators)
    headers, places, body = _find_columns(readings, list(runs), log.file)
    if not 0 < len(body) <= MOST_SETTINGS:
        raise InputError(f"{log.file} must have 1 to {MOST_SETTINGS:,} rows of settings, and has {len(body):,}.")
    refuse_extra_cells(body, len(headers), log)
    marks = decimal_marks([parse_number(cell) for row in body[:200] for cell in row.cells])
    columns = {factor: _column(body, places[factor], runs[factor], marks, log) for factor in runs}
    log.raise_faults()
    return pd.DataFrame(columns)


def _visible_rows(content: bytes, file: str, separator: str) -> list[Row]:
    grids = read_grids(content, file, separator=separator)
    return next((each.rows for each in grids if each.rows and not each.hidden), [])


def _find_columns(
    readings: Iterable[list[Row]], factors: list[str], file: str
) -> tuple[list[str], dict[str, int], list[Row]]:
    lacking, heights = factors, range(1, _HEADER_ROWS + 1)
    starts = (
        (rows, *each) for rows in readings for each in product(heights, range(min(len(rows), limits.HEADING_ROWS)))
    )
    for rows, height, top in starts:
        headers = join_headers(rows[top : top + height])
        # A header may leave out its factor's unit, but not give another.
        meant = [matching(header, factors) if header else [] for header in headers]
        places = {factor: meant.index([factor]) for factor in factors if meant.count([factor]) == 1}
        body = rows[top + height :]
        below = [(body[0].cell(place), factor) for factor, place in places.items()] if body else []
        has_units_row = any(cell and not is_number(cell) and f"({cell})" in factor for cell, factor in below)
        if len(places) == len(factors) and not has_units_row:
            return headers, places, body
        lacking = min(lacking, [factor for factor in factors if factor not in places] or lacking, key=len)
    raise InputError(f"{file} needs one column for each factor, in the runs' own units. It lacks {listed(lacking)}.")


def _column(body: list[Row], place: int, run: pd.Series, marks: set[str], log: Log) -> list[Any]:
    cells, factor = [row.cell(place) for row in body], str(run.name)
    if not pd.api.types.is_numeric_dtype(run):
        known = {bare(level): level for level in sorted(set(run))}
        for row, cell in zip(body, cells, strict=True):
            if bare(cell) not in known:
                log.fault(row.line, factor, f"no run had {quote(cell)}. They had {listed(list(known.values()))}")
        return [known.get(bare(cell)) for cell in cells]
    numbers = settle_thousands([parse_number(cell) for cell in cells], marks)
    for row, cell, number in zip(body, cells, numbers, strict=True):
        if not number:
            log.fault(row.line, factor, f"{quote(cell)} {why_unreadable(cell)}" if cell else "is blank")
        elif number.suffix and f"({number.suffix})" not in re.sub(r"\[(.*)\]", r"(\1)", factor.casefold()):
            log.fault(row.line, factor, f"{quote(cell)} has a unit. Write the number alone, in the runs' own unit")
    return [number and number.value for number in numbers]
