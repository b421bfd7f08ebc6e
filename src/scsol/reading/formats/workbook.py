"""Reads xlsx, xls and ods workbooks, in a process of their own.

calamine lays a sheet out as a full rectangle, of up to 100 million cells, before anything can ask for its size. A file
of a few kilobytes with one far-away cell, or one cell repeated, can so take gigabytes or abort the process. A child
process with a memory limit turns that into a message, in every format.
"""

import contextlib
import io
import json
import subprocess
import sys
import zipfile
from typing import Any, NamedTuple

from scsol.errors import InputError
from scsol.reading import limits
from scsol.reading.formats.cell_styles import (
    Place,
    Styles,
    as_shown,
    beyond_doubt,
    read_styles,
    text_boxes,
    with_labelled_numbers_as_text,
)

UNSAVED_FORMULA = "#UNSAVED!"
_ADVICE = "Delete stray cells far from the table, or save the table alone as CSV."


class Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: list[tuple[int, list[str]]]  # each with its line
    merged: list[tuple[int, int]]  # the line and column of each cell that only continues the one above
    hidden_lines: list[int]
    comments: list[str]
    struck_lines: list[int]


def read_sheets(content: bytes, name: str, max_rows: int) -> list[Sheet]:
    command = [sys.executable, "-P", "-m", __name__, str(max_rows)]
    try:
        child = subprocess.run(command, input=content, capture_output=True, timeout=limits.WORKBOOK_SECONDS)
    except subprocess.TimeoutExpired:
        raise InputError(f"{name} is over the limit of {limits.WORKBOOK_SECONDS} s to open. {_ADVICE}") from None
    # Python ends with 1 after an exception. A crash gives a signal's negative number, or on Windows a large one.
    if child.returncode not in (0, 1) or b"MemoryError" in child.stderr:
        raise InputError(f"{name} expands past the limit of {limits.WORKBOOK_MEMORY_BYTES >> 20} MB. {_ADVICE}")
    if child.returncode:
        raise RuntimeError(f"The workbook reader failed on {name}:\n{child.stderr.decode(errors='replace')}")
    answer = json.loads(child.stdout)
    if isinstance(answer, str):
        raise InputError(f"{name} {answer}")
    return [Sheet(*sheet) for sheet in answer]


def _sheets(content: bytes, max_rows: int) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if content.startswith(b"PK"):
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if unpacked > limits.UNPACKED_BYTES:
            raise InputError(f"unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MB. {_ADVICE}")
    is_ods = b"opendocument" in content[:200]
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(with_labelled_numbers_as_text(content) if is_ods else content))
    loaded, cells, rows = [], 0, 0
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
        cells, rows = cells + sheet.height * sheet.width, rows + sheet.height
        for count, limit, what in (
            (rows - limits.HEADING_ROWS, max_rows, "rows"),
            (sheet.width, limits.COLUMNS, "columns"),
            (cells, limits.CELLS, "cells"),
        ):
            if count > limit:
                raise InputError(f"is over the limit of {limit:,} {what} at sheet {about.name!r}. {_ADVICE}")
        loaded.append((sheet, about.visible != SheetVisibleEnum.Visible, [] if is_ods else sheet.merged_cell_ranges))
    styles = read_styles(content)
    sheets = [_as_text(sheet, hidden, merges, styles.get(sheet.name, Styles())) for sheet, hidden, merges in loaded]
    boxes = text_boxes(content)
    return [sheet._replace(comments=[*sheet.comments, *boxes]) for sheet in sheets]


class _Cells:
    """A sheet's cells as text, by their places in the sheet. calamine's rectangle starts at the first that is used."""

    def __init__(self, sheet: Any) -> None:
        top, left = sheet.start or (0, 0)
        self.left: int = left
        self._width, self._end = sheet.width, top + sheet.height
        self._values = dict(enumerate(sheet.to_python(preserve_errors=True), top))
        self.rows = {row: [_text(cell) for cell in cells] for row, cells in self._values.items()}

    def _at(self, row: int, column: int) -> str:
        return self.rows[row][column - self.left] if row in self.rows and 0 <= column - self.left < self._width else ""

    def show_formats(self, number_formats: dict[Place, str]) -> None:
        for (row, column), shown in number_formats.items():
            if self._at(row, column) and type(value := self._values[row][column - self.left]) in (int, float):
                self.rows[row][column - self.left] = as_shown(value, shown)

    def mark_unsaved(self, formulas: list[Place]) -> None:
        """A program that writes formulas and does not calculate them saves nothing as their values, or 0 for all."""
        if not {self._at(*place) for place in formulas} <= {"", "0", "0%"}:
            return
        for row, column in formulas:
            index = column - self.left
            if row in self.rows and 0 <= index < limits.COLUMNS:
                self.rows[row] += [""] * (index + 1 - len(self.rows[row]))
                self.rows[row][index] = UNSAVED_FORMULA

    def fill_merged(self, merges: list[tuple[Place, Place]]) -> list[tuple[int, int]]:
        """Repeats each merged cell's text down its first column, and gives `Sheet.merged`."""
        filled = []
        for (first, column), (last, _) in merges:
            if text := self._at(first, column):
                for row in range(first + 1, min(last + 1, self._end)):
                    self.rows[row][column - self.left] = text
                    filled.append((row + 1, column - self.left))
        return filled


def _as_text(sheet: Any, hidden: bool, merges: list[tuple[Place, Place]], styles: Styles) -> Sheet:
    cells = _Cells(sheet)
    cells.show_formats(styles.number_formats)
    cells.mark_unsaved(styles.formulas)
    merged = cells.fill_merged(merges)
    rows = [(row + 1, texts) for row, texts in cells.rows.items() if any(texts)]
    hidden_lines = sorted(row + 1 for row in styles.hidden_rows if any(cells.rows.get(row, ())))
    struck_lines = sorted({row + 1 for row in styles.struck_rows})
    return Sheet(sheet.name, hidden, rows, merged, hidden_lines, styles.comments, struck_lines)


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return beyond_doubt(f"{cell:.15g}")
    return str(getattr(cell, "value", cell))  # an error cell's value is its code, such as "#DIV/0!"


def _serve() -> None:
    if sys.platform == "linux":  # other systems do not enforce a limit on address space
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError):  # a batch system has set a lower limit already
            resource.setrlimit(resource.RLIMIT_AS, (limits.WORKBOOK_MEMORY_BYTES,) * 2)
    answer: list[Sheet] | str
    try:
        answer = _sheets(sys.stdin.buffer.read(), int(sys.argv[1]))
    except InputError as error:
        answer = str(error)
    except (MemoryError, ImportError):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        answer = (
            f"cannot be opened as a workbook ({str(error)[:200]}). It is damaged, has a password, or expands past "
            f"the limit of {limits.CELLS:,} cells. Save the table alone as CSV."
        )
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    _serve()
