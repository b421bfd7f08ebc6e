"""Grid to entries: one for each solubility cell, with the cells that say where and of what it was measured."""

import math
from collections.abc import Iterator
from dataclasses import replace

from scsol.reading import limits
from scsol.reading.declared import Declared
from scsol.reading.faults import Log, quote
from scsol.reading.formats.grid import Grid, Row, column_of
from scsol.reading.layout.blocks import RowBlock, caption_of, find_blocks
from scsol.reading.layout.columns import describe, read_columns
from scsol.reading.layout.entries import Entries
from scsol.reading.layout.footnotes import Footnotes, said_beside
from scsol.reading.layout.model_labels import blocks_of_models, note_model, without_rows_of_models
from scsol.reading.layout.panel_entries import panel_entries, report_missing, without_properties
from scsol.reading.layout.panels import Panel, find_panels
from scsol.reading.layout.rows import (
    measurement_rows,
    refuse_struck_rows,
    refuse_unmatched_headers,
    with_units,
)
from scsol.reading.layout.setting import Setting, is_understood
from scsol.reading.text import captions
from scsol.reading.text.cells import is_run_together
from scsol.reading.text.headers import STATE_ROLES, Header, parse_header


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
            note_model("the table under", model, log, block.body[0].line)
        elif len(blocks) > 1 and _is_of_another_quantity(block):
            _skip(block, log)
        else:
            known_units = list(setting.unit_captions)
            setting.update(block.captions, max(1, block.body[0].line - 1))
            if block.headers is not headers or known_units != setting.unit_captions:
                headers, columns = block.headers, read_columns(block, setting, declared, log)
            found += [(block, each) for each in _block_entries(block, list(columns), setting, declared, log, wanted)]
    if found:
        refuse_struck_rows(grid, log)
        yield from _with_footnotes(found, blocks, grid, log)
        log.note_lines("Hidden rows were read like the others; delete any that should not count", [*grid.hidden_lines])


def _with_footnotes(
    found: list[tuple[RowBlock, Entries]], blocks: list[RowBlock], grid: Grid, log: Log
) -> Iterator[Entries]:
    """The entries with the text that stands under and beside their tables, and with the cells' comments."""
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
    above = dict.fromkeys(text for block in blocks for text in block.captions)
    texts = list(dict.fromkeys([*above, *below, *grid.comments]))
    unread = (text for text in texts[: limits.HEADING_ROWS] if not is_understood(text, is_caption=text in above))
    log.note_unread("text", unread)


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
            report_missing("solubility", columns, log, line)
        _skip(block, log)
        return
    _note_unused(columns, panels, body, log)
    block.footnotes += said_beside(columns, block.headers, body)
    if len({columns[panel.columns["solubility"]].name for panel in panels if "solubility" in panel.columns}) > 1:
        setting = without_properties(setting, log)
    for panel in panels:
        yield from panel_entries(panel, columns, body, setting, declared, log, line)


def _note_unused(columns: list[Header], panels: list[Panel], body: list[Row], log: Log) -> None:
    used = {index for panel in panels for index in panel.columns.values()}
    unused = [
        column
        for index, column in enumerate(columns)
        if index not in used and column.role not in ("cosolvent", "unit") and any(column_of(body[:50], index))
    ]
    if unused:
        log.note(f"Not used: column{'s' * (len(unused) > 1)} {describe(unused)}.")
