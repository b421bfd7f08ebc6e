"""File to grid: any supported file becomes rows of text cells that remember their line."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from bs4 import UnicodeDammit

from scsol.errors import InputError
from scsol.reading import limits
from scsol.reading.formats.delimited import SplitRow, split_text
from scsol.reading.formats.workbook import Sheet, read_sheets
from scsol.reading.text.cells import is_number

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u2060\ufeff]")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# The apostrophe with which `scsol.text.to_csv` and spreadsheets mark a cell as text.
_TEXT_GUARD = re.compile(r"'(?=[-=+@\d\s])")
_ALREADY_TIDY = re.compile(r"[0-9A-Za-z][-+.,0-9A-Za-z]*")  # nearly every row of a large file
_RULE = re.compile(r"[-=_:+─━═ ]*")


class Row(NamedTuple):
    line: int
    cells: list[str]
    unaligned: bool = False  # space-separated and short of cells, with no telling which are missing
    spaced: bool = False  # split at spaces and, if it is text, at single ones: its cells may be only words
    cell_lines: tuple[int, ...] = ()  # of a table that was turned on its side
    merged: tuple[int, ...] = ()  # the columns whose cell is merged with the one above, and repeats its text

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def line_of(self, column: int) -> int:
        return self.cell_lines[column] if self.cell_lines else self.line

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def number_count(self) -> int:
        return sum(map(is_number, self.cells))


@dataclass(frozen=True)
class Grid:
    """The rows of one sheet that hold something. A text file has one sheet, named ""."""

    sheet: str
    rows: list[Row]
    hidden: bool = False
    hidden_lines: tuple[int, ...] = ()
    comments: tuple[str, ...] = ()
    struck_lines: tuple[int, ...] = ()


def column_of(rows: list[Row], index: int) -> list[str]:
    return [row.cells[index] if index < len(row.cells) else "" for row in rows]


def load(path: str | PathLike[str], name: str) -> bytes:
    """The file's bytes, if it is within the size limit."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from None
    if len(content) > limits.FILE_BYTES:
        raise InputError(f"{name} is over the limit of {limits.FILE_BYTES >> 20} MB for a file. Split it.")
    return content


def decode(content: bytes) -> str:
    """Text in the encoding of its byte-order mark, or else in UTF-8, or else in Windows-1252."""
    if not content:
        return ""  # the library would log that it failed
    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""


def is_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOK_STARTS)


def is_xml(content: bytes) -> bool:
    return bool(re.match(rb"[\xef\xbb\xbf\xff\xfe\s]*<[?!A-Za-z]", content[:200].replace(b"\0", b"")))


def read_grids(content: bytes, name: str, max_rows: int = limits.ROWS, separator: str = "") -> list[Grid]:
    """The sheets of a workbook or of delimited text. The content decides which it is, not the file's extension."""
    if is_workbook(content):
        grids = list(map(_grid_of, read_sheets(content, name, max_rows)))
    else:
        text = decode(content)
        if text.startswith("%PDF") or len(_BINARY.findall(text[:10_000])) > len(text[:10_000]) / 20:
            raise InputError(
                f"{name} is neither a workbook nor text in the UTF-8, UTF-16 or Windows-1252 encoding. "
                "Save the table as CSV (UTF-8) or xlsx."
            )
        grids = [Grid("", _tidy(split_text(text, name, max_rows, separator)))]
    if not any(grid.rows for grid in grids):
        raise InputError(f"{name} is empty.")
    return grids


def _grid_of(sheet: Sheet) -> Grid:
    merged = defaultdict(list)
    for line, column in sheet.merged:
        merged[line].append(column)
    rows = _tidy((line, cells, False, False) for line, cells in sheet.rows)
    rows = [row._replace(merged=tuple(merged[row.line])) if row.line in merged else row for row in rows]
    comments = tuple(map(_tidy_cell, sheet.comments))
    return Grid(sheet.name, rows, sheet.hidden, tuple(sheet.hidden_lines), comments, tuple(sheet.struck_lines))


def _tidy(rows: Iterable[SplitRow]) -> list[Row]:
    kept = []
    for line, cells, unaligned, spaced in rows:
        if not _ALREADY_TIDY.fullmatch("".join(cells)):
            cells[:] = map(_tidy_cell, cells)
            if _RULE.fullmatch("".join(cells)):
                continue
        kept.append(Row(line, cells, unaligned, spaced))
    return kept


def _tidy_cell(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    return " ".join((cell[1:] if cell[:1] == "'" and _TEXT_GUARD.match(cell) else cell).split())
