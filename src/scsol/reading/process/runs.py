"""Reads a process table: the settings of each run, and the particle size that it gave."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from scsol.errors import InputError
from scsol.reading.faults import Log, quote
from scsol.reading.formats.grid import column_of, is_xml, read_grids
from scsol.reading.layout.rows import refuse_struck_rows
from scsol.reading.process.evidence import RunColumn, settings_of
from scsol.reading.process.factors import Roles, declare_factors, infer_roles, warn_of_declared
from scsol.reading.process.names import bare, length_unit, listed, matching, names_blocks, size_headers
from scsol.reading.process.set_points import at_set_points
from scsol.reading.process.sheet import Runs, RunSheet, find_table, read_runs
from scsol.reading.process.values import RunCells
from scsol.reading.solubility.measurements import Source, content_of, name_of
from scsol.reading.solubility.schema import process_schema
from scsol.reading.text.cells import absence, decimal_marks, one_spelling, parse_number
from scsol.reading.text.headers import STATE_ROLES, is_plainly_solubility, parse_header


@dataclass(frozen=True)
class ProcessTable:
    """`rows` has the factors and the response under the file's own headers, and each run's `line`.

    `left_out` gives the reason for each other column. `unit` is the size's, or "" if the file does not say.
    `block` is the header of the design's blocks, if it has several. `rows` then has that column too.
    """

    rows: pd.DataFrame
    factors: tuple[str, ...]
    response: str
    unit: str
    left_out: dict[str, str]
    warnings: list[str]
    notes: list[str]
    block: str = ""

    @property
    def account(self) -> list[str]:
        """All that was decided in reading it, as sentences."""
        return [
            f"The response is {quote(self.response)} and the factors are {listed(list(self.factors))}.",
            *(f"{quote(header)} is not a factor: {reason}." for header, reason in self.left_out.items()),
            *self.warnings,
            *self.notes,
        ]


def size_column(source: Source) -> str | None:
    """The header of the particle size, if the file is a process table and not a solubility table."""
    content = content_of(source, name_of(source))
    if is_xml(content):
        return None
    for sheet in filter(None, (find_table(grid, None) for grid in read_grids(content, name_of(source)))):
        if not _holds_solubilities(sheet):
            return _likeliest_size(sheet)
    return None


def _holds_solubilities(sheet: RunSheet) -> bool:
    """A designed experiment calls its coded factors X1, X2 and its responses Y1, Y2, which are no mole fractions."""
    parsed = [parse_header(header) for header in sheet.headers]
    found = [header.text for header in parsed if is_plainly_solubility(header)]
    if not {header.role for header in parsed} >= set(STATE_ROLES) or size_headers(found):
        return False
    return any(not _top_of(sheet, header).is_coded for header in found)


def _top_of(sheet: RunSheet, header: str) -> RunColumn:
    return RunColumn(header, column_of(sheet.body[:200], sheet.headers.index(header)))


def read_process_table(
    source: Source,
    response: str | None = None,
    factors: Sequence[str] | None = None,
    where: Mapping[str, Any] | None = None,
    name: str | None = None,
) -> ProcessTable:
    """The runs that match `where`, a mapping from header to value. An unnamed response or factors are inferred."""
    log = Log(name or name_of(source))
    sheet = _first_table(source, response, log)
    log = log.for_sheet(sheet.name)
    response = _find(response or _likeliest_size(sheet), sheet.headers, log)
    runs = read_runs(sheet, response, log)
    headers = [*sheet.headers, *(header for header in runs.cells if header not in sheet.headers)]
    where = {_find(header, headers, log): value for header, value in (where or {}).items()}
    kept = _wanted(runs, where, response, log)
    log.raise_faults()

    if named := [_find(each, headers, log) for each in factors or sheet.marked_factors]:
        roles = _as_named(runs, named, response, "not named as one" if factors else "not marked as one in the file")
    else:
        roles = _inferred(runs, kept, response, where, log)
    names = [_find(column.header, headers, log) for column in roles.factors]
    if not names or {response, "line"} & set(names):
        raise InputError(
            f"{log.file} needs at least one factor, and none may be the response or be headed 'line'. Name them with "
            f"`--factor HEADER`. It has {listed(list(runs.cells)[:40])}."
        )

    rows, unit = _typed_rows(runs, kept, names, response, length_unit(response) or sheet.unit, log)
    if block := _block_column(runs, kept, names):
        rows[block] = one_spelling([runs.cells[block][index] for index in kept])
        roles.left_out[block] = "the design's blocks, which only the analysis of variance allows for"
    return ProcessTable(
        rows=rows,
        factors=tuple(names),
        response=response,
        unit=unit,
        left_out={header: roles.left_out[header] for header in runs.cells if header in roles.left_out},
        warnings=[f"{quote(header)} is used as a factor, but it {why}." for header, why in roles.warned.items()],
        notes=list(log.notes),
        block=block,
    )


def _typed_rows(
    runs: Runs, kept: list[int], factors: list[str], response: str, stated_unit: str, log: Log
) -> tuple[pd.DataFrame, str]:
    """The `kept` runs as `ProcessTable.rows`, and the unit of their sizes."""
    lines = [runs.lines[index] for index in kept]
    cells = {header: [runs.cells[header][index] for index in kept] for header in [*factors, response]}
    marks = decimal_marks([parse_number(cell) for column in runs.cells.values() for cell in column[:200]])
    table = RunCells(cells, lines, marks, log)
    levels: dict[str, list[Any]] = {header: table.levels(header) for header in factors}
    sizes, unit = table.sizes(response, stated_unit)
    _raise_faults(log, [header for header in factors if not any(map(absence, cells[header]))], factors)
    is_numeric = {header: isinstance(levels[header][0], float) for header in factors}
    levels |= {header: at_set_points(header, levels[header], log) for header in factors if is_numeric[header]}
    rows = pd.DataFrame({**levels, response: sizes, "line": lines})
    return process_schema(is_numeric, response).validate(rows, lazy=True), unit


def _as_named(runs: Runs, named: list[str], response: str, reason_for_others: str) -> Roles:
    chosen = [RunColumn(header, runs.cells[header]) for header in dict.fromkeys(named)]
    others = [header for header in runs.cells if header not in (*named, response)]
    return Roles(chosen, dict.fromkeys(others, reason_for_others), warned=warn_of_declared(chosen))


def _inferred(runs: Runs, kept: list[int], response: str, where: Mapping[str, Any], log: Log) -> Roles:
    """From every run, since those that are not `kept` are still part of the plan."""
    # A bad cell in a run that is not kept is never reported, so it must not cut the judging short.
    wanted = set(kept)
    sizes = [cell if index in wanted else "" for index, cell in enumerate(runs.cells[response])]
    columns = [RunColumn(header, cells) for header, cells in (runs.cells | {response: sizes}).items()]
    roles = infer_roles(columns, response, log.file)
    _refuse_captions_as_factor(runs, roles, log)
    for column in [each for each in roles.factors if each.header in where]:
        roles.leave_out(column, "constant in the runs that `where` keeps")
    return roles


def _block_column(runs: Runs, kept: list[int], factors: list[str]) -> str:
    for header, cells in runs.cells.items():
        labels = {cells[index] for index in kept}
        if names_blocks(header) and header not in factors and all(labels) and len(labels) > 1:
            return header
    return ""


def _first_table(source: Source, response: str | None, log: Log) -> RunSheet:
    grids = read_grids(content_of(source, log.file), log.file)
    if not (sheets := [sheet for grid in grids if (sheet := find_table(grid, response))]):
        wanted = quote(response) if response else "of particle size (like 'd50 (µm)' or 'Size')"
        raise InputError(
            f"{log.file} has no column {wanted} with rows under it. Give its header as `response` in the study's "
            "config block, or with `--response HEADER` on the command line."
        )
    refuse_struck_rows(next(grid for grid in grids if grid.sheet == sheets[0].name), log)
    for other in sheets[1:]:
        log.note(f"Only sheet {quote(sheets[0].name)} was read. Sheet {quote(other.name)} has sizes too.")
    return sheets[0]


def _likeliest_size(sheet: RunSheet) -> str:
    """A size that was measured comes before one that was set, such as a stirrer's diameter."""

    def is_set(header: str) -> bool:
        column = _top_of(sheet, header)
        return column.numbers is None or len(column.values) <= len(column.cells) / 2

    return min(size_headers(sheet.headers), key=is_set)


def _find(wanted: str, headers: list[str], log: Log) -> str:
    found = matching(str(wanted), headers)
    if len(found) != 1:
        present = listed([header for header in headers[:40] if header])
        raise InputError(f"{log.file} has {len(found) or 'no'} columns headed {quote(str(wanted))}. It has {present}.")
    return found[0]


def _wanted(runs: Runs, where: Mapping[str, Any], response: str, log: Log) -> list[int]:
    """The positions of the runs that match and have a size."""
    kept, sizes = list(range(len(runs.lines))), runs.cells[response]
    for header, value in where.items():
        cells = runs.cells[header]
        kept = [i for i in kept if _is_same(cells[i], str(value))]
        log.note(f"{len(kept)} of {len(cells)} runs have {quote(header)} = {value}.")
    log.note_lines("Runs with no size were left out", [runs.lines[i] for i in kept if absence(sizes[i])])
    if not (kept := [i for i in kept if not absence(sizes[i])]):
        raise InputError(f"{log.file} has no run with a size{f' where {dict(where)}' * bool(where)}.")
    return kept


def _is_same(cell: str, wanted: str) -> bool:
    found, number = parse_number(cell), parse_number(wanted)
    return bare(cell) == bare(wanted) or bool(found and number and found.value == number.value)


def _refuse_captions_as_factor(runs: Runs, roles: Roles, log: Log) -> None:
    """If most settings come back under another caption, the captions may say what else was changed."""
    if len(set(runs.sections)) < 2 or not roles.factors:
        return
    if (pd.Series(runs.sections).groupby(settings_of(roles.factors)).nunique() > 1).mean() > 0.5:
        lines = ", ".join(str(line) for line in list(dict.fromkeys(runs.sections))[:20] if line)
        raise InputError(
            f"{log.file}, line {lines}: the same settings come back under each caption, so the captions may name a "
            "factor. If so, give it a column. If the runs are replicates, name the factors: "
            f"{declare_factors([column.header for column in roles.factors])}"
        )


def _raise_faults(log: Log, complete: list[str], factors: list[str]) -> None:
    try:
        log.raise_faults()
    except InputError as error:
        if not complete or complete == factors:
            raise
        raise InputError(f"{error}\nFill the gaps, or leave their columns out: {declare_factors(complete)}") from None
