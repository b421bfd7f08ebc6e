"""Finds the tables in a file's sheets, and explains why if there is none."""

import re
from dataclasses import replace
from pathlib import Path

from scsol import compounds
from scsol.errors import InputError
from scsol.reading.declared import Declared
from scsol.reading.faults import DECLARE_RESPONSE, Log, declare_column, quote
from scsol.reading.formats.grid import Grid
from scsol.reading.layout.blocks import caption_of
from scsol.reading.layout.entries import Entries
from scsol.reading.layout.footnotes import from_afar
from scsol.reading.layout.model_labels import models_among, note_model
from scsol.reading.layout.tables import find_entries
from scsol.reading.solubility.points import Quantities
from scsol.reading.text import captions
from scsol.reading.text.cells import is_number
from scsol.reading.text.fluids import Fluid, fluid_in, is_nothing_added, names_the_role
from scsol.reading.text.headers import EXAMPLE_HEADERS, parse_header
from scsol.reading.text.prose import folded, is_aside
from scsol.reading.text.provenance import names_a_model


def read_tables(
    grids: list[Grid], declared: Declared, log: Log, wanted: tuple[str, ...], most: int
) -> list[Quantities]:
    """One table for each sheet that holds the `wanted` quantities, with at most `most` points in all."""
    _check_declared_columns(grids, declared, log)
    tables, points = [], 0
    for grid in grids:
        sheet_log = log.for_sheet(grid.sheet)
        parts = []
        for entries in () if grid.hidden else find_entries(grid, declared, sheet_log, wanted):
            parts.append(entries)
            if (points := points + len(entries)) > most:
                raise InputError(f"{log.file} is over the limit of {most:,} points. Split it.")
        if parts:
            tables.append(Quantities(parts, declared, sheet_log))
        elif grid.rows:
            log.note(
                f"Sheet {quote(grid.sheet)} {'is hidden' if grid.hidden else 'holds no such table'} and was not read."
            )
    if not tables:
        log.raise_faults()
        raise InputError(_why_no_table(grids, declared, log, wanted))
    measured = _without_models(tables)
    read = {table.log.sheet for table in tables}
    unread = [grid for grid in grids if grid.sheet not in read and not grid.hidden]
    notes = {grid.sheet: _notes_on(grid) for grid in unread}
    for sheet, texts in notes.items():
        log.note_unread(f"text of sheet {quote(sheet)}:", (text for text in texts if not fluid_in(text)))
    return _within_file(measured, [(sheet, text) for sheet, texts in notes.items() for text in texts])


def _is_an_aside(sheet: str) -> bool:
    """What stands in a sheet like "Calibration" is about that."""
    return is_aside(folded(sheet)) and not re.search("(?i)method|note", sheet)


def _notes_on(grid: Grid) -> list[str]:
    """The text of a sheet that holds no solubilities. The headers of a calibration's own table say nothing of them."""
    rows = grid.rows[:200]
    has_numbers = [row.number_count > 1 for row in rows]
    notes = []
    for row, is_data, is_over_data in zip(rows, has_numbers, [*has_numbers[1:], False], strict=False):
        is_header = is_over_data and len(row.filled) > 1 and not names_the_role(caption_of(row))
        if not is_data and not (is_header and _is_an_aside(grid.sheet)):
            notes.append(caption_of(row))
    return notes


def _within_file(tables: list[Quantities], notes: list[tuple[str, str]]) -> list[Quantities]:
    """What the file's name or a sheet of `notes` says holds for every table."""
    stem = Path(tables[0].log.file).stem
    wider = tuple(fluid for fluid in from_afar(text for _, text in notes) if fluid.firm)
    prose = [f"{sheet}: {text}" if _is_an_aside(sheet) else text for sheet, text in notes]
    if named := fluid_in(stem):
        # A name like "ethanol study" is accounted for once some of the file's rows say that they had ethanol.
        stated = {fluid for table in tables for said in set(table.said) for fluid in said}
        signs = [fluid for fluid in stated if not (fluid.is_pure or fluid.suspected)]
        if named.amount is not None or not any({*named.names} <= {*fluid.names} for fluid in signs):
            wider = (*wider, named)

    # Beside a sheet that is named for being in CO2 alone, an unknown name may be another fluid's.
    is_by_fluid = any(is_nothing_added(table.log.sheet) for table in tables if re.search(r"[^\W\d]", table.log.sheet))

    def within(part: Entries, sheet: str) -> Entries:
        name = captions.subject(sheet) if is_by_fluid and not fluid_in(sheet) else ""
        is_unknown = name and not compounds.lookup(name) and name.casefold() not in stem.casefold()
        signs = (Fluid(sheet), *wider) if is_unknown and "co2" not in folded(sheet) else wider
        said = [(*each, *signs) for each in part.said] if signs else part.said
        return replace(part, said=said, prose=(*part.prose, *prose, stem))

    return [replace(table, parts=[within(part, table.log.sheet) for part in table.parts]) for table in tables]


def _without_models(tables: list[Quantities]) -> list[Quantities]:
    """A sheet is a model's by its headers or by its name. A file of nothing else is read as it is."""
    named = models_among([table.log.sheet for table in tables])
    solutes = {name.casefold() for table in tables if table.log.sheet not in named for name in table.texts("compound")}

    def is_named_for_one(table: Quantities) -> bool:
        own = {name.casefold() for name in table.texts("compound") if name}
        has_new_solutes = bool(own) and own.isdisjoint(solutes) and "" not in solutes
        return names_a_model(table.log.sheet) or (table.log.sheet in named and not has_new_solutes)

    measured = [table for table in tables if not (_is_headed_as_calculated(table) or is_named_for_one(table))] or tables
    for table in (table for table in tables if table not in measured):
        if _is_headed_as_calculated(table):
            table.log.note(f"Sheet {quote(table.log.sheet)} holds only calculated values and was not read.")
        else:
            note_model("sheet", table.log.sheet, table.log, 1)
    return measured


def _is_headed_as_calculated(table: Quantities) -> bool:
    return all("solubility" in part.cells and part.cells["solubility"].header.modelled for part in table.parts)


def _check_declared_columns(grids: list[Grid], declared: Declared, log: Log) -> None:
    if not declared.columns:
        return
    texts = set()
    for grid in grids:
        for above, row in zip([None, *grid.rows], grid.rows, strict=False):
            for index, cell in enumerate(row.cells):
                if cell and not is_number(cell):
                    texts |= {cell, f"{above.cell(index)} {cell}" if above else cell}
    found = {declared.role_of(text) for text in texts}
    for role, header in declared.columns.items():
        if role not in found:
            raise InputError(f"{log.file} has no column {quote(header)}, which was declared as the {role}.")


def _why_no_table(grids: list[Grid], declared: Declared, log: Log, wanted: tuple[str, ...]) -> str:
    rows = [row for grid in grids if not grid.hidden for row in grid.rows]
    if not any(is_number(cell) for row in rows for cell in row.cells):
        return f"{log.file} has no rows of numbers under a header."
    widest = max(rows[:30], key=lambda row: len(row.filled))
    needed = ", ".join(f"{role} (like '{EXAMPLE_HEADERS[role]}')" for role in wanted)
    held = ", ".join(map(quote, widest.filled[:12]))
    found = {declared.role_of(cell) or parse_header(cell).role for cell in widest.filled}
    missing = [role for role in wanted if role not in found] or wanted
    advice = ". ".join(declare_column(role, EXAMPLE_HEADERS[role]) for role in missing)
    if "solubility" in wanted:
        advice += f". {DECLARE_RESPONSE}"
    cause = f"has no header that names a column for each of {needed}"
    return f"{log.file} {cause}. Line {widest.line} holds {held}. {advice}."
