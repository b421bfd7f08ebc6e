"""Footnotes, notes beside a table and cells that are not read: which points each is about."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from scsol.reading.faults import Log
from scsol.reading.formats.grid import Row, column_of
from scsol.reading.layout.entries import Entries
from scsol.reading.layout.panels import Panel
from scsol.reading.notes.columns import as_notes
from scsol.reading.text.cells import FOOTNOTE_MARKER, is_number, parse_number, plain
from scsol.reading.text.doses import PERCENTAGE
from scsol.reading.text.fluids import Fluid, Said, fluid_in, is_nothing_added, sign_in, without_run_labels
from scsol.reading.text.headers import STATE_ROLES, Header
from scsol.reading.text.prose import folded

_MOST_STATUSES = 4  # an unknown column with more kinds of text holds labels, which are not worth listing
_MARKER = re.compile(r"[*†‡§]+|\^?[(\[]?[a-d][)\]]|\^[a-d]|\[\d\]|[a-d](?=[ :])")
_ABOUT_OTHERS = re.compile(
    r"\d|\b(?:see|cf|compar\w+|than|not|except|only|some|last|first|next|will|other|above|bold)\b"
)


class Footnotes:
    """A footnote applies to the rows that bear its marker, and to all of them if none does."""

    def __init__(self, texts: list[str], rows: list[Row], entries: list[Entries]) -> None:
        self._rows, self._entries = rows, entries
        self._marked: dict[str, Fluid] = {}
        self.of_marked_rows: list[str] = []
        for text in texts:
            marker = _MARKER.match(plain(text))
            if marker and _bare(marker[0]) in set().union(*self._markers.values()):
                self.of_marked_rows.append(text)
                if fluid := sign_in(text):
                    self._marked[_bare(marker[0])] = fluid
        self._general = from_afar(text for text in texts if text not in self.of_marked_rows)

    def added_to(self, entries: Entries, beside: list[str]) -> list[Said]:
        """What is said of each point, with the sheet's footnotes and the notes `beside` its table."""
        wider = (*from_afar(beside, most_words=0), *self._general)
        if not self._marked or "solubility" not in entries.cells:
            return [(*said, *wider) for said in entries.said] if wider else entries.said
        cells = entries.cells["solubility"]
        return [
            (*self._marked_at(text, line), *said, *wider)
            for text, line, said in zip(cells.texts, cells.lines, entries.said, strict=True)
        ]

    def _marked_at(self, text: str, line: int) -> Said:
        """A marker on another solubility in the same row is that point's alone."""
        own = _marker_of(text)
        markers = {own} if own else self._markers.get(line, set()) - self._on_solubilities.get(line, set())
        return tuple(self._marked[marker] for marker in sorted(markers) if marker in self._marked)

    @cached_property
    def _on_solubilities(self) -> dict[int, set[str]]:
        found = defaultdict(set)
        for cells in (entries.cells["solubility"] for entries in self._entries):
            for text, line in zip(cells.texts, cells.lines, strict=True):
                found[line].add(_marker_of(text))
        return found

    @cached_property
    def _markers(self) -> dict[int, set[str]]:
        return {row.line: set(map(_marker_of, row.filled)) for row in self._rows if any(map(is_number, row.cells))}


def from_afar(texts: Iterable[str], most_words: int = 8) -> Said:
    """Such a note gives the amount for every row only if it says so, or says little else."""
    said = []
    for fluid in filter(None, map(fluid_in, texts)):
        words = re.sub(r"co2|[xyw]3|[=:,] ?[\d.,]+$", " ", PERCENTAGE.sub(" ", folded(fluid.text)))
        is_general = (
            re.search(r"\b(?:all|every|each|throughout)\b|^co-?solvent", words) or len(words.split()) < most_words
        )
        if not fluid.is_pure:
            said.append(replace(fluid, partial=fluid.partial or not is_general or bool(_ABOUT_OTHERS.search(words))))
    return tuple(said)


def unread_cells(
    panel: Panel, columns: list[Header], rows: list[Row], log: Log
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The text of the columns that nothing is read from: what holds for all rows, and what for some only."""
    of_all: list[str] = []
    of_some: list[str] = []
    for index in panel.part:
        column, is_free_text = columns[index], columns[index].role in ("remark", "sample")
        if not is_free_text and (index in panel.columns.values() or column.role not in ("", "other", *STATE_ROLES)):
            continue
        cells = set(without_run_labels(column.text, column_of(rows, index)))
        is_a_known_quantity = column.role and not is_free_text and any(map(is_number, cells))
        if is_a_known_quantity or all(is_nothing_added(cell) and cell != "Na" for cell in cells):  # sodium, not n/a
            continue
        notes = as_notes("" if is_free_text else column.text, cells)
        if len(cells) == 1 or all(map(is_number, cells)):
            of_all += notes
            continue
        of_some += notes
        if not column.role and len(cells) <= _MOST_STATUSES:
            log.note_unread("cells", (note for note in notes if not sign_in(note)))
        lines = {row.cell(index): row.line for row in reversed(rows)}
        for note in notes:
            log.text_lines[log.sheet, note] = lines.get(note.removeprefix(f"{column.text}: "), rows[0].line)
    return tuple(of_all), tuple(of_some)


def said_beside(columns: list[Header], headers: list[Row], rows: list[Row]) -> list[str]:
    """Notes to the right of a table, past an empty column. They are about the table, not the row that they are on."""
    last = max((index for index, column in enumerate(columns) if column.role in ("solubility", "pressure")), default=0)
    rows = [*headers[-1:], *rows[:200]]
    width = max(len(row.cells) for row in rows)
    start = next((index for index in range(last, width) if not any(column_of(rows, index))), width)
    notes = [": ".join(cells) for row in rows if (cells := [cell for cell in row.cells[start:] if cell])]
    is_a_column = len(notes) > 0.9 * len(rows)
    bare = [c.text for i, c in enumerate(columns) if c.fluid and c.fluid.amount and not any(column_of(rows[1:], i))]
    return [*([] if is_a_column else notes), *bare]


def _marker_of(cell: str) -> str:
    number = parse_number(cell)
    suffix = number.suffix if number else cell
    return _bare(suffix) if FOOTNOTE_MARKER.fullmatch(suffix) else ""


def _bare(marker: str) -> str:
    return marker.strip("^()[] ")
