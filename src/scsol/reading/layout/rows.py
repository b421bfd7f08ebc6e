"""Which rows under a header are measurements, and what their blank cells stand for."""

import re
from itertools import pairwise

from scsol.reading.faults import Log, quote
from scsol.reading.formats.grid import Grid, Row
from scsol.reading.text.cells import DITTO_MARKS, FOOTNOTE_MARKER, absence, is_number, parse_number
from scsol.reading.text.headers import STATE_ROLES, Header, parse_header

SUMMARY = re.compile(
    r"(?:overall |grand )?(?:mean|average|avg|median|r?sd|s\.d|std|st ?dev|standard deviation|total|sum|count|min|max"
    r"|minimum|maximum|aa?rd|rmse|mittelwert|summe)s?(?: values?| dev| of \w+| y| at .*)?(?:\W{1,3}|\W*[(±=%].{0,20})?",
    re.IGNORECASE,
)


def fill_down(texts: list[str], blanks: bool = True) -> list[str]:
    """Fills ditto marks, and blanks too if the column gives each value once, at the top of its group.

    >>> fill_down(["308", "", "318", ""]), fill_down(["308", "308", "", "318"])
    (['308', '308', '318', '318'], ['308', '308', '', '318'])
    """
    once_per_group = blanks and is_given_once_per_group(texts)
    if not once_per_group and DITTO_MARKS.isdisjoint(map(str.lower, texts)):
        return texts
    filled, above = [], ""
    for text in texts:
        above = above if text.lower() in DITTO_MARKS or (once_per_group and not text) else text
        filled.append(above)
    return filled


def is_given_once_per_group(texts: list[str]) -> bool:
    if texts.count("") < 2 or not texts[0]:
        return False
    followers = [(text, after) for text, after in pairwise(texts) if text]
    blanks = sum(not after for _, after in followers)
    return all(text != after for text, after in followers) and 2 * blanks > len(followers)


def numbers_in(rows: list[Row], column: int) -> list[float]:
    return [number.value for row in rows if (number := parse_number(row.cell(column)))]


def measurement_rows(body: list[Row], roles: list[str], log: Log) -> list[Row]:
    """The rows without those of means, and without footnotes that happen to hold a number."""
    keys = [index for index, role in enumerate(roles) if role in STATE_ROLES]
    values = [index for index, role in enumerate(roles) if role == "solubility"] or keys[1:]
    rows = _without_summaries(body, keys, log)
    while rows and _is_footnote(rows[-1], keys, values):
        rows.pop()
    refuse_extra_cells(rows, len(roles), log)
    if any(row.unaligned for row in rows):
        return _align(rows, roles, log)
    return _indent_short_rows(rows, len(roles)) if _lacks_spanned_cells(rows, roles) else rows


def _without_summaries(body: list[Row], keys: list[int], log: Log) -> list[Row]:
    words = {cell for row in body for cell in row.cells if cell >= "A"}  # digits and signs sort before letters
    labels = set(filter(SUMMARY.fullmatch, words))
    if not labels:
        return list(body)
    rows, summaries, state = [], [], dict.fromkeys(keys, "")
    for row in body:
        here = {index: row.cell(index) for index in keys if parse_number(row.cell(index))}
        is_total = row.filled[0] in labels and (labels.isdisjoint(body[0].cells) or len(body) == 1)
        # A mean with a state of its own is the only record of that state.
        is_mean = here.items() <= state.items() and not labels.isdisjoint(row.cells)
        state |= here
        if is_total or is_mean:
            summaries.append(row.line)
        else:
            rows.append(row)
    log.note_lines("Rows of means or totals were not read", summaries)
    return rows


def with_units(rows: list[Row], columns: list[Header]) -> list[Row]:
    """Moves the cells of each "unit" column behind the numbers they belong to."""
    roles = [column.role for column in columns]
    for index in (index for index, role in enumerate(roles) if role == "unit" and index):
        named = parse_header(columns[index].words.replace("unit", "")).role
        owner = roles.index(named) if named and named in roles else index - 1
        for row, unit in zip(rows, fill_down([row.cell(index) for row in rows]), strict=True):
            if is_number(row.cell(owner)) and not absence(unit):
                row.cells[owner] += f" {unit}"
    return rows


def refuse_extra_cells(rows: list[Row], width: int, log: Log) -> None:
    for row in rows:
        if len(row.cells) > width and any(map(is_number, row.cells[width:])):
            cause = "has more cells than the header. If a comma marks decimals, separate the cells with semicolons"
            log.fault(row.line, "", cause)


def refuse_unmatched_headers(headers: list[str], rows: list[Row], log: Log, *, single_spaced: bool = False) -> None:
    """Spaces do not show where a header ends, so one word too many moves the later headers onto other columns.

    If the headers are `single_spaced`, that is so even where they are as many as the columns.
    """
    if not (rows and rows[0].spaced):
        return
    width = max(len(row.cells) for row in rows)
    has_spare = any(text and parse_header(text).role != "remark" for text in headers[width:])
    has_marker = any(FOOTNOTE_MARKER.fullmatch(text) and not parse_header(text).role for text in headers[1:-1])
    if has_spare or has_marker or (single_spaced and _has_a_loose_word(headers, rows)):
        cause = (
            f"spaces do not show which of the headers {', '.join(map(quote, headers[:12]))} belongs to each of the "
            f"{width} columns. Leave one header for each column, with its unit, no footnote letter and no space "
            "in it ('value ± sd' is one column), or separate the cells with tabs or semicolons"
        )
        log.fault(rows[0].line, "", cause)
        log.raise_faults()  # any further fault would be that of a wrong column


def _has_a_loose_word(headers: list[str], rows: list[Row]) -> bool:
    """Whether a word that names no quantity stands left of the solubility, over what may be the solubilities."""
    parsed = list(map(parse_header, headers))
    last = max((index for index, header in enumerate(parsed) if header.role == "solubility"), default=0)
    return any(
        header.role in ("", "compound")
        and header.text.rstrip(".").isalpha()
        and any(number % 1 for number in numbers_in(rows, index))
        for index, header in enumerate(parsed[:last])
    )


def refuse_struck_rows(grid: Grid, log: Log) -> None:
    """A line through a cell may withdraw its row, or only the one value."""
    for line in grid.struck_lines:
        log.fault(line, "", "has a cell that is struck through. Delete what should not count, or clear the format")


def _is_footnote(row: Row, keys: list[int], values: list[int]) -> bool:
    first = row.filled[0]
    if parse_number(first) or first.lower() in DITTO_MARKS or row.cells.index(first) not in keys:
        return False
    is_prose = len(first.split()) > 2 or re.search("[:=]", first) or row.unaligned
    return bool(is_prose) or not any(row.cell(index) for index in values)


def _align(rows: list[Row], roles: list[str], log: Log) -> list[Row]:
    """Space-separated rows may lack their first cell, if most do, or a remark. Any other gap could be anywhere."""
    width = max(len(row.cells) for row in rows)
    short = [row for row in rows if row.unaligned and len(row.cells) < min(width, len(roles) - (roles[-1] == "remark"))]
    lack_one = all(len(row.cells) == width - 1 for row in short)
    if set(roles[:2]) == set(STATE_ROLES) and lack_one and 2 * len(short) >= len(rows):
        return _indent_short_rows(rows, width)
    for row in short:
        log.fault(row.line, "", "has too few cells, and spaces do not show which is missing. Write 'n.d.' in its place")
    return rows


def _lacks_spanned_cells(rows: list[Row], roles: list[str]) -> bool:
    """Whether rows were pasted from a web page, where a temperature that spans several leaves no cell in the rest."""
    if set(roles[:2]) != set(STATE_ROLES) or [len(row.cells) for row in rows[:2]] != [len(roles), len(roles) - 1]:
        return False
    spanning = [row.cells[0] for row in rows if len(row.cells) == len(roles)]
    short = [row.cells[0] for row in rows if len(row.cells) == len(roles) - 1]
    is_grouped = len(short) >= len(spanning) and len(short) + len(spanning) == len(rows)
    return is_grouped and all(short) and set(spanning).isdisjoint(short) and roles[-1] not in ("", "remark")


def _indent_short_rows(rows: list[Row], width: int) -> list[Row]:
    return [row if len(row.cells) == width else row._replace(cells=["", *row.cells]) for row in rows]


def restarts(given: list[str], swept: list[str]) -> list[int]:
    """Where the pressures start again with no new temperature, in a column that gives each temperature once.

    >>> restarts(["308", "", "", ""], ["120", "160", "120", "160"])
    [2]
    """
    found, first, previous = [], "", ""
    for index, (label, value) in enumerate(zip(given, swept, strict=True)):
        if label or not first:
            first = value
        elif value == first != previous:
            found.append(index)
        previous = value or previous
    return found
