"""Grid to entries: one for each solubility cell, with the cells that say where and of what it was measured."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from scsol.reading import captions
from scsol.reading.blocks import Block, caption_of, find_blocks
from scsol.reading.cells import is_number, parse_number
from scsol.reading.columns import OTHER_STATE, Setting, describe, read_columns
from scsol.reading.cosolvents import has_doubtful_blanks, with_cosolvent
from scsol.reading.declared import Declared
from scsol.reading.faults import Log, declare_column, quote
from scsol.reading.grid import Grid, Row
from scsol.reading.headers import STATE_ROLES, Header, parse_header
from scsol.reading.panels import Panel, find_panels
from scsol.reading.repeats import refuse_mixed_tables
from scsol.reading.rows import fill_down, is_given_once_per_group, measurement_rows, restarts, with_units

EXAMPLE_HEADERS = {"temperature": "T (K)", "pressure": "P (bar)", "solubility": "mole fraction"}
_NEVER_FILLED = ("solubility", "uncertainty", "concentration", "density", "remark")


class Cell(NamedTuple):
    text: str
    line: int
    header: Header


@dataclass(slots=True)
class Entry:
    cells: dict[str, Cell]
    subject: str = ""  # of the caption above it
    cosolvent: bool = False


def find_entries(grid: Grid, declared: Declared, log: Log, wanted: tuple[str, ...]) -> Iterator[Entry]:
    """The entries of a sheet. `wanted` is the two states, and "solubility" unless the file only lists states."""
    blocks, footnotes = find_blocks(grid.rows, lambda text: declared.role_of(text) or parse_header(text).role)
    setting = Setting()
    setting.update([grid.sheet] if grid.sheet else [], 1)
    setting.subject = ""
    setting.unit_captions[:0] = [text for text in footnotes[:20] if not re.match(r"[*†‡§]", text) or "10" in text]
    marked = {text[0] for text in footnotes[:20] if captions.mentions_cosolvent(text)}
    headers: list[Row] = []
    columns: list[Header] = []
    for block in blocks:
        if not block.headers:
            # Rows like "Batch | 12" above the table are captions too.
            setting.update([*block.captions, *(caption_of(row) for row in block.body[:20] if len(row.filled) < 3)], 1)
            if any(sum(map(is_number, row.cells)) > 1 for row in block.body) and any(b.headers for b in blocks):
                _skip(block, log)
            continue
        known_units = list(setting.unit_captions)
        setting.update(block.captions, max(1, block.body[0].line - 1))
        if block.headers is not headers or known_units != setting.unit_captions:
            headers, columns = block.headers, read_columns(block, setting, declared, log)
        for entry in _block_entries(block, list(columns), setting, log, wanted):
            if marked:
                numbers = (parse_number(cell.text) for cell in entry.cells.values())
                entry.cosolvent |= any(number and number.suffix[:1] in marked for number in numbers)
            yield entry
    for text in footnotes[:20]:
        if columns and captions.mentions_cosolvent(text):
            log.note(f"A footnote mentions a cosolvent: {quote(text)}. Only cells with its marker were set aside.")


def _skip(block: Block, log: Log) -> None:
    where = f" of sheet {quote(log.sheet)}" if log.sheet else ""
    log.note(
        f"Lines {block.body[0].line} to {block.body[-1].line}{where} are under no solubility header and were not read."
    )


def _block_entries(
    block: Block, columns: list[Header], setting: Setting, log: Log, wanted: tuple[str, ...]
) -> Iterator[Entry]:
    line = block.headers[-1].line
    roles = [column.role for column in columns]
    states = {role: roles.index(role) for role in STATE_ROLES if role in roles}
    is_table = "solubility" in roles and (states or setting.conditions) if "solubility" in wanted else states
    body = with_units(measurement_rows(block.body, roles, log), columns) if is_table else []
    panels = [Panel(states, (), tuple(states.values()))]
    if "solubility" in wanted:
        panels = find_panels(columns, body, log, line)
    if not (is_table and panels):
        if len(states) == 2:
            _report_missing("solubility", columns, log, line)
        _skip(block, log)
        return
    used = {index for panel in panels for index in (*panel.columns.values(), *panel.cosolvents)}
    if unused := [
        c for i, c in enumerate(columns) if i not in used and c.role != "unit" and any(row.cell(i) for row in body[:50])
    ]:
        log.note(f"Not used: column{'s' * (len(unused) > 1)} {describe(unused)}.")
    for panel in panels:
        yield from _panel_entries(panel, columns, body, setting, log, line)


def _report_missing(role: str, columns: list[Header], log: Log, line: int) -> None:
    found = describe([column for column in columns if column.text])
    log.fault(line, "", f"no {role} column among {found}. {declare_column(role, EXAMPLE_HEADERS[role])}")


def _panel_entries(
    panel: Panel, columns: list[Header], body: list[Row], setting: Setting, log: Log, line: int
) -> Iterator[Entry]:
    headers = {role: columns[index] for role, index in panel.columns.items()}
    telling = [index for role, index in panel.columns.items() if role in (*STATE_ROLES, "compound", "solubility")]
    rows = [row for row in body if any(map(row.cell, telling))]
    written = {role: [row.cell(index) for row in rows] for role, index in panel.columns.items()}
    written = {role: cells for role, cells in written.items() if any(cells) or role == "solubility"}
    texts = {role: cells if role in _NEVER_FILLED else fill_down(cells) for role, cells in written.items()}
    fixed = _fixed_cells(headers, setting, line)
    if missing := [role for role in STATE_ROLES if rows and role not in fixed | texts]:
        _report_missing(missing[0], columns, log, line)
        return
    if "compound" in texts and "solubility" in headers and headers["solubility"].name:
        log.fault(
            line, headers["solubility"].text, f"one of several of solubility. {declare_column('solubility', 'y')}"
        )
    _check_filling(written, texts, headers, rows, log)
    mixed = _rows_with_cosolvent(panel, columns, rows, texts, setting, log)
    if "solubility" in texts:
        pure = [number for number in range(len(rows)) if number not in mixed]
        refuse_mixed_tables(texts, pure, rows, columns, log)
    fields = [(role, cells, panel.columns[role], headers[role]) for role, cells in texts.items()]
    for number, row in enumerate(rows):
        if "solubility" in texts and not texts["solubility"][number]:
            is_placed = all(texts[role][number] for role in STATE_ROLES if role in texts)
            if not is_placed or not all(map(row.cell, panel.own_keys[-1:])):
                continue  # a label on a row of its own, or the foot of the shorter of two tables
        cells = {role: Cell(column[number], row.line_of(index), header) for role, column, index, header in fields}
        yield Entry(fixed | cells, setting.subject, number in mixed)


def _fixed_cells(headers: dict[str, Header], setting: Setting, line: int) -> dict[str, Cell]:
    """What headers and captions say of every point in a column."""
    fixed = {role: Cell(text, line, Header(role.replace("_", " "))) for role, text in setting.properties.items()}
    for role in STATE_ROLES:
        heads = [headers[each] for each in ("solubility", *STATE_ROLES) if each in headers]
        stated = [(header.conditions[role], line) for header in heads if role in header.conditions]
        text, at = stated[0] if stated else setting.conditions.get(role, ("", line))
        if text:
            unit = captions.state_unit(role, setting.unit_captions)
            fixed[role] = Cell(text, at, Header(f"{role} above the values", unit=unit))
    if "solubility" in headers and headers["solubility"].name:
        fixed["compound"] = Cell(headers["solubility"].name, line, headers["solubility"])
    return fixed


def _check_filling(
    written: dict[str, list[str]], texts: dict[str, list[str]], headers: dict[str, Header], rows: list[Row], log: Log
) -> None:
    for role, other in OTHER_STATE.items():
        if role in written and is_given_once_per_group(written[role]):
            log.note(f"Blank cells in column {quote(headers[role].text)} take the value above them.")
            for index in restarts(written[role], texts[other]) if other in texts else ():
                cause = f"is blank, but the {other}s start again here. Give the {role}"
                log.fault(rows[index].line, headers[role].text, cause)


def _rows_with_cosolvent(
    panel: Panel, columns: list[Header], rows: list[Row], texts: dict[str, list[str]], setting: Setting, log: Log
) -> Container[int]:
    header = columns[panel.columns["solubility"]] if "solubility" in panel.columns else Header("")
    # A title like "in pure CO2 and with ethanol" leaves it to the columns.
    columns_tell = panel.cosolvents or any(column.cosolvent for column in columns if column.role == "solubility")
    if header.cosolvent or (setting.cosolvent and not columns_tell):
        return range(len(rows))
    cosolvents = [[row.cell(index) for row in rows] for index in panel.cosolvents]
    for index, cells in zip(panel.cosolvents, cosolvents, strict=True):
        if has_doubtful_blanks(cells):
            cause = "is followed by blanks, which could mean the same or none. Fill every row, with 0 for pure CO2"
            log.fault(next(row.line for row in rows if row.cell(index)), columns[index].text, cause)
    return with_cosolvent(cosolvents, texts)
