"""Splits text into cells at tabs, semicolons, bars, commas or spaces, whichever leaves the most numbers whole."""

import csv
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from scsol.errors import InputError
from scsol.physics.units import PRESSURE_UNITS, TEMPERATURE_UNITS, find_unit
from scsol.reading import limits
from scsol.reading.text.cells import condition_role, is_number, parse_number

_SEPARATORS = ("\t", ";", "|", ",", " ")
_SAMPLED_LINES = 200
_WORD = re.compile(r"(?:\"[^\"]{1,200}\"|\([^()]{1,60}\)|\[[^\[\]]{1,60}\]|\S)+")
# One space does not end a cell inside "T / K", "P (bar)", "6.75 × 10-5", "10^4 y" or "mole fraction".
_JOINS_PREVIOUS = re.compile(r"[(\[/=×±*·]|\+/?-|x$|x10|(?:fraction|mass|weight|point)\b|10[-−⁻^]\d+$", re.IGNORECASE)
_JOINS_NEXT = re.compile(r"(?:[/=×±·<]|\+/?-|\s[x*]|^(?:ln|log|log10|co2)|^10(?:\^\d|[²³⁴-⁹]))$", re.IGNORECASE)
# "105 y" is 10⁵ y after a copy has lost the superscript, and "105 U(y)" is its uncertainty.
_LOST_POWER = re.compile(r"10[1-9] (?:[yxS]\d?|\w{1,3}\([yxS]\d?\))(?:/.+)?")

SplitRow = tuple[int, list[str], bool, bool]


class Word(NamedTuple):
    text: str
    start: int
    end: int


def split_text(text: str, name: str, max_rows: int, separator: str = "") -> Iterator[SplitRow]:
    """Each row's first line, its cells, whether they failed to line up, and whether they may be only words.

    A table with few numbers needs its `separator` given.
    """
    text = re.sub(r"\r+\n|\r", "\n", text).replace("\ufeff", "").rstrip("\x1a \n")
    if text.count("\n") > max_rows + limits.HEADING_ROWS:
        raise InputError(f"{name} is over the limit of {max_rows:,} rows. Split it.")
    lines = text.split("\n")
    if (longest := max(lines, key=len)) and len(longest) > limits.LINE_CHARACTERS:
        raise InputError(
            f"{name}, line {lines.index(longest) + 1}: over the limit of {limits.LINE_CHARACTERS:,} characters a line."
        )
    sample = [line[:1000] for line in (*lines[:20], *lines[20 :: len(lines) // _SAMPLED_LINES + 1], *lines[20:][-5:])]
    separator = separator or max(_SEPARATORS, key=lambda candidate: _digits_kept(sample, candidate))
    if separator != " " and text.count(separator) > limits.CELLS:
        raise InputError(f"{name} is over the limit of {limits.CELLS:,} cells. Split it.")
    for row in _split_at_spaces(lines) if separator == " " else _split_at(separator, lines, name):
        if len(row[1]) > limits.COLUMNS and any(row[1][limits.COLUMNS :]):
            raise InputError(f"{name}, line {row[0]}: over the limit of {limits.COLUMNS:,} columns.")
        yield row


def _digits_kept(lines: list[str], separator: str) -> int:
    digits = 0
    for line in lines:
        words = [word.text for word in _words(line)] if separator == " " else None
        cells = [cell.strip() for cell in words or next(csv.reader([line], delimiter=separator))]
        if len(cells) > 1 and (separator != " " or 2 * sum(bool(parse_number(cell)) for cell in cells) > len(cells)):
            numbers = (cell for cell in cells if (n := parse_number(cell)) and not re.search("[\t;|,]", n.suffix))
            digits += sum(character.isdigit() for cell in numbers for character in cell)
    # Spaces split whatever tabs do, and more besides, so they must be clearly better.
    return digits * 2 // 3 if separator == " " else digits


def _split_at(separator: str, lines: list[str], name: str) -> Iterator[SplitRow]:
    def spare_ditto_marks(line: str) -> str:
        if all(cell.strip() == '"' for cell in line.split(separator) if '"' in cell):
            return line.replace('"', "〃")
        return line

    spared = ((spare_ditto_marks(line) if '"' in line else line) + "\n" for line in lines)
    reader = csv.reader(spared, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and any(_swallowed_a_row(cell, separator) for cell in cells):
                raise csv.Error
            yield line, cells, False, False
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"{name}, line {line}: a quotation mark opens a cell and does not close it.") from None


def _swallowed_a_row(cell: str, separator: str) -> bool:
    return any(sum(map(is_number, line.split(separator))) > 1 for line in cell.split("\n")[1:])


def _words(line: str) -> list[Word]:
    """The cells of a space-separated line, each with where it starts and ends."""
    spans: list[tuple[int, int]] = []
    for word in _WORD.finditer(line):
        start, end = spans[-1] if spans else (0, -2)
        if word.start() == end + 1 and _is_one_cell(line[start:end], word[0]):
            spans[-1] = (start, word.end())
        else:
            spans.append(word.span())
    return [Word(line[start:end].strip('"') or '"', start, end) for start, end in spans]


def _is_one_cell(left: str, right: str) -> bool:
    if right in ("x", "X") and not is_number(left) and left.lower() != "y":
        return False
    if _JOINS_PREVIOUS.match(right) and not (right[0] == "(" and left[-1] == ")") and not re.match(r"\(\d.*±", right):
        return True
    if _JOINS_NEXT.search(left[-12:]) or _LOST_POWER.fullmatch(f"{left} {right}"):
        return True
    return is_number(left) and bool(find_unit(right, TEMPERATURE_UNITS + PRESSURE_UNITS))


def _split_at_spaces(lines: list[str]) -> Iterator[SplitRow]:
    """Spaces cannot show an empty cell, so a short row is placed under the columns of a full one if they line up."""
    rows = [_words(line.expandtabs()) for line in lines]
    numeric = [sum(is_number(word.text) for word in words) * 2 > len(words) for words in rows]
    full = max((words for words, is_data in zip(rows, numeric, strict=True) if is_data), key=len, default=[])
    padded = any(after.start - before.end > 1 for before, after in pairwise(full))
    last = max((index for index, is_data in enumerate(numeric) if is_data), default=len(rows))
    for index, words in enumerate(rows):
        cells = [word.text for word in words]
        line, is_text = lines[index], not numeric[index]
        at_wide_gaps = re.split(r"\s{2,}", line.strip())
        if is_text and cells[:1] == ["#"] and len(cells) == len(full) + 1:  # a header as a comment
            cells = cells[1:]
        elif is_text and "  " in line.strip() and len(cells) > len(full):
            cells = at_wide_gaps
        elif full and _is_prose(cells, len(full), is_below=index > last):
            cells = [line]
        elif padded and 0 < len(cells) < len(full) <= limits.COLUMNS:
            cells = _placed_under(full, words) or cells
        is_set_in_columns = is_text and len(cells) == len(full) and cells == at_wide_gaps[-len(cells) :]
        yield index + 1, cells, len(cells) < len(full), not is_set_in_columns


def _placed_under(full: list[Word], words: list[Word]) -> list[str]:
    """A cell for each column of a `full` row, or none unless each word stands under one column of its own."""
    placed = {}
    for word in words:
        under = [column for column, above in enumerate(full) if above.start < word.end and word.start < above.end]
        if len(under) != 1 or under[0] in placed:
            return []
        placed[under[0]] = word.text
    return [placed.get(column, "") for column in range(len(full))]


def _is_prose(cells: list[str], columns: int, is_below: bool) -> bool:
    """Whether a line is a caption or a footnote. A header may have a few more cells than its rows, for remarks."""
    numbers = [is_number(cell) or bool(condition_role(cell)) for cell in cells]
    is_too_long = len(cells) > columns + (0 if is_below else 3)
    return is_too_long and not parse_number(cells[0]) and not any(map(all, pairwise(numbers)))
