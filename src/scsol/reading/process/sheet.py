"""Finds a process table on a sheet: its headers, however many rows they take, and which rows are runs."""

import re
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from scsol.reading import limits
from scsol.reading.faults import Log, quote
from scsol.reading.formats.grid import Grid, Row
from scsol.reading.layout.rows import (
    SUMMARY,
    fill_down,
    is_given_once_per_group,
    refuse_extra_cells,
    refuse_unmatched_headers,
)
from scsol.reading.process.names import length_unit, matching, size_headers
from scsol.reading.text.cells import absence, is_number, parse_number, plain

_SIGNS = {"-": "-1", "0": "0", "+": "1"}
_FEEDSTOCK = re.compile(r"(?:unprocessed|untreated|raw|original|as.received|starting)\b", re.IGNORECASE)
_ROLE = re.compile(r"(factor|component|response) \d+", re.IGNORECASE)  # the top row that Design-Expert writes
_NO_UNIT = re.compile(r"[(\[]? ?[-−–—]+ ?[)\]]?")
_MOST_HEADER_ROWS = 5
_MINITAB_MISSING = "*"
_SPACED_SIGN = re.compile(r"^([-+−–]) (?=\d)")


@dataclass(frozen=True)
class RunSheet:
    """`marked_factors` are the headers that the file itself calls factors. `unit` is that of a title over the sizes."""

    name: str
    headers: list[str]
    body: list[Row]
    marked_factors: list[str]
    unit: str


@dataclass(frozen=True)
class Runs:
    """Each run's line, the line of the caption that it stands under (0 for none), and its cells by header."""

    lines: list[int]
    sections: list[int]
    cells: dict[str, list[str]]


def find_table(grid: Grid, response: str | None) -> RunSheet | None:
    """None if the sheet has no column of sizes."""
    rows = [] if grid.hidden else grid.rows
    for index in range(min(len(rows), limits.HEADING_ROWS)):
        if not (stack := _header_rows(rows[index : index + _MOST_HEADER_ROWS])):
            continue
        headers, below = join_headers(stack), rows[index + len(stack) :]
        has_size = matching(response, headers) if response else size_headers(headers)
        if has_size and any(_has_numbers(row, 1) for row in below[:5]):
            above = rows[index - 1].cells if index else []
            repeated = [row.cells for row in stack]
            body = [row for row in below if row.cells not in repeated]
            unit = length_unit(" ".join(size_headers(above)))
            return RunSheet(grid.sheet, headers, body, _marked_factors(headers, above), unit)
    return None


def _header_rows(rows: list[Row]) -> list[Row]:
    """Those of a header that starts at the first of `rows`. None if that is a title or a row of numbers."""
    top, *rest = rows
    if len(set(top.filled)) < 2 or _has_numbers(top, 2):
        return []
    wordy = list(takewhile(lambda row: not _has_numbers(row, 1), rest))
    is_a_title = any(size_headers(row.cells) and len(set(row.filled)) >= len(top.filled) for row in wordy)
    return [] if is_a_title else [top, *takewhile(lambda row: _continues(top, row), wordy)]


def _marked_factors(headers: list[str], above: list[str]) -> list[str]:
    marks = [found[1].lower() if (found := _ROLE.fullmatch(cell)) else "" for cell in above]
    if "response" not in marks:
        return []
    return [header for header, mark in zip(headers, marks, strict=False) if mark in ("factor", "component")]


def _has_numbers(row: Row, least: int) -> bool:
    return sum(bool(parse_number(cell)) for cell in row.cells) >= least


def _continues(top: Row, row: Row) -> bool:
    """Whether `row` is more of the header, and not the caption of the first runs."""
    if len(set(row.filled)) > 1:
        return not _FEEDSTOCK.match(row.filled[0])
    first = row.cells.index(row.filled[0])
    return not top.cell(first) or bool(length_unit(row.filled[0]) and len(row.filled[0]) < 12) or row.cells[0] == ""


def join_headers(stack: list[Row]) -> list[str]:
    is_units = len(stack) > 1 and any(length_unit(cell) and len(cell) < 8 for cell in stack[-1].cells)
    headers = []
    for column in range(max(len(row.cells) for row in stack)):
        parts = list(dict.fromkeys(filter(None, (row.cell(column) for row in stack))))  # a merged cell repeats
        parts[1:] = [part for part in parts[1:] if not _NO_UNIT.fullmatch(part)]
        if is_units and len(parts) > 1 and parts[-1] == stack[-1].cell(column) and parts[-1][0] not in "([/":
            parts[-1] = f"({parts[-1]})"
        headers.append(" ".join(parts))
    return headers


def read_runs(sheet: RunSheet, response: str, log: Log) -> Runs:
    """Every run, with or without a size: those that failed are still part of the plan."""
    rows, sections = _rows_of_runs(sheet, sheet.headers.index(response), log)
    refuse_unmatched_headers(sheet.headers, rows, log)
    refuse_extra_cells(rows, len(sheet.headers), log)
    for row in rows:
        if row.unaligned:
            log.fault(row.line, "", "has too few cells, and spaces do not show which is missing")
    return Runs([row.line for row in rows], sections, _filled(_by_header(sheet.headers, rows), response, log))


def _rows_of_runs(sheet: RunSheet, size: int, log: Log) -> tuple[list[Row], list[int]]:
    """Each with the line of the caption that it stands under. `size` is the column of the sizes."""
    last = max((index for index, row in enumerate(sheet.body) if is_number(row.cell(size))), default=len(sheet.body))
    rows, sections, skipped, section = [], [], [], 0
    for index, row in enumerate(sheet.body):
        first = row.filled[0]
        is_caption = len(set(row.filled)) == 1 and not is_number(first) and not parse_number(row.cell(size))
        is_feedstock = _FEEDSTOCK.match(first) and any(absence(row.cell(column)) for column in range(1, size))
        is_wordy = not parse_number(first) and not _has_numbers(row, 1) and (index > last or not row.cell(size))
        if is_caption or is_wordy:
            section = row.line
        if is_caption or is_wordy or is_feedstock or SUMMARY.fullmatch(first):
            skipped.append(row.line)
        elif size not in row.merged:  # a mean that is merged over its replicates' rows is one run
            rows.append(row)
            sections.append(section)
    log.note_lines("Captions, footnotes, means and unprocessed material were not read", skipped)
    return rows, sections


def _by_header(headers: list[str], rows: list[Row]) -> dict[str, list[str]]:
    cells = {}
    for index, header in enumerate(headers):
        column = [_SPACED_SIGN.sub(r"\1", row.cell(index)) for row in rows]
        column = ["" if cell == _MINITAB_MISSING else cell for cell in column]
        if header or any(column):
            is_named = header and header not in cells  # "SD" may stand after each outcome
            cells[header if is_named else f"{header} column {index + 1}".lstrip()] = _signs_as_levels(column)
    return cells


def _signs_as_levels(column: list[str]) -> list[str]:
    """Beside "0" and "+", a dash is the low level and not a gap."""
    return [_SIGNS[plain(cell)] for cell in column] if set(map(plain, set(column))) == set(_SIGNS) else column


def _filled(cells: dict[str, list[str]], response: str, log: Log) -> dict[str, list[str]]:
    """A value written once stands for the blanks under it only if they make groups; stray values stay sparse."""
    starts = {
        header: tuple(index for index, cell in enumerate(column) if cell)
        for header, column in cells.items()
        if header != response and is_given_once_per_group(column)
    }
    filled = {}
    for position, (header, column) in enumerate(cells.items()):
        is_filled = header != response
        if own := starts.get(header):
            is_even = len(own) > 1 and len(set(np.diff([*own, len(column)]))) == 1
            is_filled = is_even or position == 0 or list(starts.values()).count(own) > 1
            if is_filled:
                log.note(f"Blank cells of {quote(header)} were given the value above them.")
        filled[header] = fill_down(column) if is_filled else column
    return filled
