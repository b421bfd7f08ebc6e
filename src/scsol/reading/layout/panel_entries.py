"""Panel to entries: its cells by role, with what the captions say of them and what blanks stand for."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

from scsol.reading import limits
from scsol.reading.declared import Declared
from scsol.reading.faults import DECLARE_RESPONSE, Log, declaration, declare_column, quote
from scsol.reading.formats.grid import Row, column_of
from scsol.reading.layout.columns import OTHER_STATE, describe
from scsol.reading.layout.cosolvents import said_in_rows
from scsol.reading.layout.entries import Cell, Cells, Entries, repeated
from scsol.reading.layout.footnotes import unread_cells
from scsol.reading.layout.mixed_tables import refuse_mixed_tables
from scsol.reading.layout.panels import Panel
from scsol.reading.layout.rows import (
    fill_down,
    is_given_once_per_group,
    restarts,
)
from scsol.reading.layout.setting import Setting
from scsol.reading.text import captions
from scsol.reading.text.cells import absence
from scsol.reading.text.fluids import Said, fluid_in
from scsol.reading.text.headers import EXAMPLE_HEADERS, STATE_ROLES, Header
from scsol.reading.text.spreads import STATED_SPREADS

# A solute's properties are filled in by compound, further on.
_PROPERTIES = ("molar_mass", "melting_point", "smiles")
_NEVER_FILLED = ("solubility", "uncertainty", "concentration", "density", "remark", *_PROPERTIES, *STATED_SPREADS)
_DECLARE_TEMPERATURE = "If all rows are at one temperature, declare it as in " + declaration(
    "--measured-at 318K", "temperature_k: 318"
)


def without_properties(setting: Setting, log: Log) -> Setting:
    if stated := [role.replace("_", " ") for role in _PROPERTIES if role in setting.properties]:
        log.note(f"The {' and '.join(stated)} above the table was not used: the table holds several compounds.")
    return replace(setting, properties={})


def report_missing(role: str, columns: list[Header], log: Log, line: int) -> None:
    found = describe([column for column in columns if column.text])
    other_way = {"temperature": f". {_DECLARE_TEMPERATURE}", "solubility": f". {DECLARE_RESPONSE}"}.get(role, "")
    if empty := [column for column in columns if column.role == role != "solubility"]:
        log.fault(line, empty[0].text, f"has no values. Fill it in{other_way}")
    else:
        advice = declare_column(role, EXAMPLE_HEADERS[role]) + other_way
        log.fault(line, "", f"no {role} column among {found}. {advice}")


def panel_entries(
    panel: Panel, columns: list[Header], body: list[Row], setting: Setting, declared: Declared, log: Log, line: int
) -> Iterator[Entries]:
    headers = {role: columns[index] for role, index in panel.columns.items()}
    rows, written = _written(panel, body)
    texts = {role: cells if role in _NEVER_FILLED else fill_down(cells) for role, cells in written.items()}
    if len({name.casefold() for name in texts.get("compound", ()) if name}) > 1:
        setting = without_properties(setting, log)
    fixed = _fixed_cells(headers, setting, line)
    if declared.temperature_k > 0:
        if "temperature" in fixed | texts:
            log.note("The declared temperature was not used where the file gives one.")
        else:
            fixed["temperature"] = Cell(f"{declared.temperature_k} K", line, Header("declared temperature"))
    if missing := [role for role in STATE_ROLES if rows and role not in fixed | texts]:
        report_missing(missing[0], columns, log, line)
        return
    if "compound" in texts and "solubility" in headers and headers["solubility"].name:
        log.fault(
            line, headers["solubility"].text, f"one of several of solubility. {declare_column('solubility', 'y')}"
        )
    _check_filling(written, texts, headers, rows, log)
    said = _said_of_fluid(panel, columns, rows, setting, log)
    if "solubility" in texts:
        refuse_mixed_tables(texts, said, rows, columns, log)
    is_point = _are_points(panel, texts, rows)
    labels, remarks = unread_cells(panel, columns, rows, log)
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


def _said_of_fluid(panel: Panel, columns: list[Header], rows: list[Row], setting: Setting, log: Log) -> list[Said]:
    """For each row, nearest first. A header's level is nearer than a blank in a column of amounts."""
    own = columns[panel.columns["solubility"]].fluid if "solubility" in panel.columns else None
    before = (own,) if own and own.amount is not None else ()
    after = (own,) if own and not before else ()
    return [(*before, *cells, *after, *setting.fluids) for cells in said_in_rows(panel.part, columns, rows, log)]


def _are_points(panel: Panel, texts: dict[str, list[str]], rows: list[Row]) -> list[bool]:
    """Not a label on a row of its own, nor the foot of the shorter of two tables."""
    is_point = [True] * len(rows)
    for number, text in enumerate(texts.get("solubility", ())):
        if not text:
            is_placed = all(texts[role][number] for role in STATE_ROLES if role in texts)
            is_point[number] = is_placed and all(map(rows[number].cell, panel.own_keys[-1:]))
    return is_point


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
