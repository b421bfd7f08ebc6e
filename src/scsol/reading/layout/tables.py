"""Grid to entries: one for each solubility cell, with the cells that say where and of what it was measured."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

from scsol.reading import limits
from scsol.reading.declared import Declared
from scsol.reading.faults import DECLARE_RESPONSE, Log, declaration, declare_column, quote
from scsol.reading.formats.grid import Grid, Row, column_of
from scsol.reading.layout.blocks import RowBlock, caption_of, find_blocks
from scsol.reading.layout.columns import OTHER_STATE, describe, read_columns
from scsol.reading.layout.cosolvents import said_in_rows
from scsol.reading.layout.entries import Cell, Cells, Entries, repeated
from scsol.reading.layout.footnotes import Footnotes, said_beside, unread_cells
from scsol.reading.layout.mixed_tables import refuse_mixed_tables
from scsol.reading.layout.model_labels import blocks_of_models, note_model, without_rows_of_models
from scsol.reading.layout.panels import Panel, find_panels
from scsol.reading.layout.rows import (
    fill_down,
    is_given_once_per_group,
    measurement_rows,
    refuse_struck_rows,
    refuse_unmatched_headers,
    restarts,
    with_units,
)
from scsol.reading.layout.setting import Setting, is_understood
from scsol.reading.text import captions
from scsol.reading.text.cells import absence, is_run_together
from scsol.reading.text.fluids import fluid_in
from scsol.reading.text.headers import STATE_ROLES, Header, parse_header
from scsol.reading.text.spreads import STATED_SPREADS

EXAMPLE_HEADERS = {"temperature": "T (K)", "pressure": "P (bar)", "solubility": "mole fraction"}
# A solute's properties are filled in by compound, further on.
_PROPERTIES = ("molar_mass", "melting_point", "smiles")
_NEVER_FILLED = ("solubility", "uncertainty", "concentration", "density", "remark", *_PROPERTIES, *STATED_SPREADS)
_DECLARE_TEMPERATURE = "If all rows are at one temperature, declare it as in " + declaration(
    "--measured-at 318K", "temperature_k: 318"
)


def find_entries(grid: Grid, declared: Declared, log: Log, wanted: tuple[str, ...]) -> Iterator[Entries]:
    """The entries of a sheet. `wanted` is the two states, and "solubility" unless the file only lists states."""
    blocks, footnotes = find_blocks(grid.rows, lambda text: declared.role_of(text) or parse_header(text).role)
    _refuse_run_together_rows(grid.rows, blocks, log)
    setting = Setting()
    setting.update([grid.sheet] if grid.sheet else [], 1)
    setting.subject = ""
    setting.unit_captions[:0] = [text for text in footnotes[:20] if not captions.is_marked(text) or "10" in text]
    found: list[tuple[RowBlock, Entries]] = []
    headers: list[Row] = []
    columns: list[Header] = []
    for block, model in zip(blocks, blocks_of_models(blocks), strict=True):
        if not block.headers:
            # Rows like "Batch | 12" above the table are captions too.
            setting.update([*block.captions, *map(caption_of, filter(_is_prose, block.body[:20]))], 1)
            if any(row.number_count > 1 for row in block.body) and any(b.headers for b in blocks):
                _skip(block, log)
        elif model:
            note_model("the table under", model, log)
        elif len(blocks) > 1 and _is_of_another_quantity(block):
            _skip(block, log)
        else:
            known_units = list(setting.unit_captions)
            setting.update(block.captions, max(1, block.body[0].line - 1))
            if block.headers is not headers or known_units != setting.unit_captions:
                headers, columns = block.headers, read_columns(block, setting, declared, log)
            found += [(block, each) for each in _block_entries(block, list(columns), setting, declared, log, wanted)]
    if not found:
        return
    refuse_struck_rows(grid, log)
    in_tables = {row.line for block in blocks if block.headers for row in block.body}
    log.text_lines.update({(log.sheet, caption_of(r)): r.line for r in grid.rows[::-1] if r.line not in in_tables})
    last = max(max(cells.lines) for cells in found[-1][1].cells.values())
    below = [caption_of(row) for row in grid.rows if row.line > last and _is_prose(row)][: limits.HEADING_ROWS]
    marked = [text for block in blocks for text in block.captions if captions.is_marked(text)]
    rows = [row for row in grid.rows if row.line <= last]
    notes = Footnotes([*below, *marked], rows, [entries for _, entries in found])
    for block, entries in found:
        said = notes.added_to(entries, [*block.footnotes, *grid.comments])
        prose = (*entries.prose, *block.footnotes, *below, *grid.comments)
        remarks = entries.remarks.union(notes.of_marked_rows, grid.comments)
        yield replace(entries, said=said, prose=prose, remarks=remarks)
    texts = list(dict.fromkeys([*(text for block in blocks for text in block.captions), *below]))
    log.note_unread("text", (text for text in texts[: limits.HEADING_ROWS] if not is_understood(text)))
    log.note_lines("Hidden rows were read like the others; delete any that should not count", list(grid.hidden_lines))


def _is_prose(row: Row) -> bool:
    return row.number_count < 2 or 2 * row.number_count < len(row.filled)


def _refuse_run_together_rows(rows: list[Row], blocks: list[RowBlock], log: Log) -> None:
    """Such a row is one cell of text, and would pass for a caption or a footnote."""
    start = next((block.headers[0].line for block in blocks if block.headers), math.inf)
    for row in rows:
        if (len(row.cells) == 1 or not row.cells[1]) and row.line > start and is_run_together(row.cells[0]):
            log.fault(row.line, "", f"{quote(row.cells[0])} does not separate its numbers as the other lines do")


def _is_of_another_quantity(block: RowBlock) -> bool:
    """Whether a wide table, whose columns like "308 K" do not say what they hold, is captioned "SD" or "Density"."""
    headers = [parse_header(cell) for row in block.headers for cell in row.filled]
    is_bare = all(header.role in ("", "corner", *STATE_ROLES) for header in headers)
    return is_bare and any(map(captions.names_another_quantity, block.captions[-1:]))


def _skip(block: RowBlock, log: Log) -> None:
    where = f" of sheet {quote(log.sheet)}" if log.sheet else ""
    log.note(
        f"Lines {block.body[0].line} to {block.body[-1].line}{where} are under no solubility header and were not read."
    )


def _block_entries(
    block: RowBlock, columns: list[Header], setting: Setting, declared: Declared, log: Log, wanted: tuple[str, ...]
) -> Iterator[Entries]:
    line = block.headers[-1].line
    roles = [column.role for column in columns]
    states = {role: roles.index(role) for role in STATE_ROLES if role in roles}
    is_table = "solubility" in roles and (states or setting.conditions) if "solubility" in wanted else states
    if is_table:
        texts = [column.text for column in columns]
        refuse_unmatched_headers(texts, block.body, log, single_spaced=block.headers[-1].spaced)
    body = measurement_rows(block.body, roles, log) if is_table else []
    body = with_units(without_rows_of_models(body, roles, log), columns)
    panels = [Panel(states, range(len(columns) if "cosolvent" in roles else 0), tuple(states.values()))]
    if "solubility" in wanted:
        panels = find_panels(columns, body, log, line)
    if not (is_table and panels):
        if len(states) == 2:
            _report_missing("solubility", columns, log, line)
        _skip(block, log)
        return
    used = {index for panel in panels for index in panel.columns.values()}
    used |= {index for index, role in enumerate(roles) if role == "cosolvent"}
    if unused := [
        c for i, c in enumerate(columns) if i not in used and c.role != "unit" and any(row.cell(i) for row in body[:50])
    ]:
        log.note(f"Not used: column{'s' * (len(unused) > 1)} {describe(unused)}.")
    block.footnotes += said_beside(columns, block.headers, body)
    if len({columns[panel.columns["solubility"]].name for panel in panels if "solubility" in panel.columns}) > 1:
        setting = _without_properties(setting, log)
    for panel in panels:
        yield from _panel_entries(panel, columns, body, setting, declared, log, line)


def _without_properties(setting: Setting, log: Log) -> Setting:
    if stated := [role.replace("_", " ") for role in _PROPERTIES if role in setting.properties]:
        log.note(f"The {' and '.join(stated)} above the table was not used: the table holds several compounds.")
    return replace(setting, properties={})


def _report_missing(role: str, columns: list[Header], log: Log, line: int) -> None:
    found = describe([column for column in columns if column.text])
    other_way = {"temperature": f". {_DECLARE_TEMPERATURE}", "solubility": f". {DECLARE_RESPONSE}"}.get(role, "")
    if empty := [column for column in columns if column.role == role != "solubility"]:
        log.fault(line, empty[0].text, f"has no values. Fill it in{other_way}")
    else:
        advice = declare_column(role, EXAMPLE_HEADERS[role]) + other_way
        log.fault(line, "", f"no {role} column among {found}. {advice}")


def _panel_entries(
    panel: Panel, columns: list[Header], body: list[Row], setting: Setting, declared: Declared, log: Log, line: int
) -> Iterator[Entries]:
    headers = {role: columns[index] for role, index in panel.columns.items()}
    rows, written = _written(panel, body)
    texts = {role: cells if role in _NEVER_FILLED else fill_down(cells) for role, cells in written.items()}
    if len({name.casefold() for name in texts.get("compound", ()) if name}) > 1:
        setting = _without_properties(setting, log)
    fixed = _fixed_cells(headers, setting, line)
    if declared.temperature_k > 0:
        if "temperature" in fixed | texts:
            log.note("The declared temperature was not used where the file gives one.")
        else:
            fixed["temperature"] = Cell(f"{declared.temperature_k} K", line, Header("declared temperature"))
    if missing := [role for role in STATE_ROLES if rows and role not in fixed | texts]:
        _report_missing(missing[0], columns, log, line)
        return
    if "compound" in texts and "solubility" in headers and headers["solubility"].name:
        log.fault(
            line, headers["solubility"].text, f"one of several of solubility. {declare_column('solubility', 'y')}"
        )
    _check_filling(written, texts, headers, rows, log)
    own = headers["solubility"].fluid if "solubility" in headers else None
    # A header's level is nearer than a blank in a column of amounts.
    before, after = ((own,), ()) if own and own.amount is not None else ((), (own,) if own else ())
    said = [(*before, *cells, *after, *setting.fluids) for cells in said_in_rows(panel.part, columns, rows, log)]
    if "solubility" in texts:
        refuse_mixed_tables(texts, said, rows, columns, log)
    # Not points: a label on a row of its own, and the foot of the shorter of two tables.
    is_point = [True] * len(rows)
    for number in (number for number, text in enumerate(texts.get("solubility", ())) if not text):
        is_placed = all(texts[role][number] for role in STATE_ROLES if role in texts)
        is_point[number] = is_placed and all(map(rows[number].cell, panel.own_keys[-1:]))
    labels, remarks = unread_cells(panel.part, columns, rows)
    written_remarks = list(dict.fromkeys(texts.get("remark", ())))[: limits.HEADING_ROWS]
    log.note_unread("remarks", (text for text in written_remarks if not (absence(text) or fluid_in(text))))
    if points := list(compress(rows, is_point)):
        lines = [row.line for row in points]
        cells = repeated(fixed, len(points))
        for role, column in texts.items():
            turned = points[0].cell_lines and [row.line_of(panel.columns[role]) for row in points]
            cells[role] = Cells(list(compress(column, is_point)), turned or lines, headers[role])
        titles, units = tuple(setting.prose), tuple(column.amount for column in columns)
        prose = (*titles, *labels, *remarks)
        yield Entries(cells, list(compress(said, is_point)), setting.subject, prose, titles, frozenset(remarks), units)


def _written(panel: Panel, body: list[Row]) -> tuple[list[Row], dict[str, list[str]]]:
    """The rows that have something in this panel, and by role the cells of its columns that are not empty."""
    # A mean that is merged over its replicates' rows is one point.
    rows = [row for row in body if panel.columns.get("solubility") not in row.merged]
    telling = [index for role, index in panel.columns.items() if role in (*STATE_ROLES, "compound", "solubility")]
    if not any(all(column_of(rows, index)) for index in telling):  # one full column answers for every row
        rows = [row for row in rows if any(map(row.cell, telling))]
    written = {role: column_of(rows, index) for role, index in panel.columns.items()}
    return rows, {role: cells for role, cells in written.items() if any(cells) or role == "solubility"}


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
