"""Grid to blocks: each run of data rows, with the header rows and captions above it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from scsol.reading import limits
from scsol.reading.formats.grid import Row
from scsol.reading.text import rig
from scsol.reading.text.captions import stated_property
from scsol.reading.text.cells import absence, condition_role, is_number
from scsol.reading.text.headers import STATE_ROLES, parse_header
from scsol.reading.text.prose import LONGEST_TEXT

_MAY_BE_A_STATE = re.compile(r"[tpθ](?![^\W_])|.*(?:temp|pres|druck|isoth)", re.IGNORECASE)
_MOST_HEADER_ROWS = 6

RoleOf = Callable[[str], str]


@dataclass
class RowBlock:
    captions: list[str]  # those since the previous block
    headers: list[Row]  # the same list as the previous block's if the table just goes on; empty if there is none
    body: list[Row] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)  # text that touches its last row, with a gap before what follows


def find_blocks(rows: list[Row], role_of: RoleOf) -> tuple[list[RowBlock], list[str]]:
    """The blocks of a sheet, and the footnotes under the last. `role_of` says what a header cell names."""
    blocks: list[RowBlock] = []
    text: list[Row] = []
    for row in _upright(rows, role_of):
        if not _is_data(row, role_of) or (text and _is_top_of_wide_table(row, text)):
            text.append(row)
        elif text or not blocks:
            if blocks:
                blocks[-1].footnotes = _footnotes_among(text, blocks[-1].body[-1].line, row.line)
            blocks.append(_start_block(text, row, blocks[-1] if blocks else None, role_of))
            text = []
        else:
            blocks[-1].body.append(row)
    if blocks and blocks[-1].headers:  # numbers under a table are never a footnote without a word said
        blocks[-1].body += [row for row in text if row.number_count > 1 and row.filled[0][0] != "#"]
    return blocks, [caption_of(row) for row in text]


def caption_of(row: Row) -> str:
    """A row as one line of text. A label and its value, in cells of their own, become "label = value"."""
    first, *rest = row.filled
    if re.fullmatch(r"(?i)(?:\w+ )?(?:solvent|fluid|medium|gas):?", first) and len(rest) == 1:
        return f"{first.rstrip(':')} = {rest[0]}"
    if _is_setting(row):
        return f"{first.rstrip(':= ')} = {' '.join(rest).lstrip(':= ')}"[:LONGEST_TEXT]
    return (" " if row.spaced else ", ").join(row.filled)[:LONGEST_TEXT]


def _footnotes_among(text: list[Row], last_line: int, next_line: int) -> list[str]:
    touching = [row for number, row in enumerate(text, 1) if row.line == last_line + number]
    is_parted = len(touching) < len(text) - 1 and text[-1].line < next_line
    return list(map(caption_of, touching)) if is_parted else []


def _is_state_label(cell: str, role_of: RoleOf) -> bool:
    """Whether text beside numbers heads a wide table, and is not a name or a remark like "pressure drifted"."""
    if not _MAY_BE_A_STATE.match(cell) or role_of(cell) not in (*STATE_ROLES, "corner"):
        return False
    header = parse_header(cell)
    return bool(header.unit or header.role == "corner" or (len(header.words.split()) == 1 and not header.number))


def _is_setting(row: Row) -> bool:
    """Whether a row is like "Temperature (K) | 308" or "Compound | Naproxen"."""
    first, *rest = row.filled
    if not 1 <= len(rest) <= 2 or sum(map(is_number, rest)) > 1 or is_number(first):
        return False
    if len(rest) == 1 and parse_header(first).role == "cosolvent" and not parse_header(rest[0]).conditions:
        return parse_header(rest[0]).role in ("", "cosolvent")
    role = parse_header(first).role if _MAY_BE_A_STATE.match(first) else ""
    if role in STATE_ROLES and not any(parse_header(cell).role for cell in rest):
        return any(map(is_number, rest)) or [condition_role(cell) for cell in rest] == [role]
    found = stated_property(f"{first.rstrip(':= ')} = {rest[0]}")
    is_a_label = first.endswith(":") and len(rest) == 1  # whatever its value looks like
    return bool(found) and (is_a_label or not any(parse_header(cell).role or condition_role(cell) for cell in rest))


def _is_data(row: Row, role_of: RoleOf) -> bool:
    if is_number(row.cells[0]):
        return True
    cells = row.filled
    first_number = next((index for index, cell in enumerate(cells) if is_number(cell)), None)
    if first_number == 0:
        return True
    if any(_is_state_label(cell, role_of) for cell in cells[:first_number]) or cells[0].startswith("# "):
        return False
    if first_number is None:  # "308 K | 120 bar | n.d." is a measurement that failed
        states = {condition_role(cell) for cell in cells} - {""}
        return len(states) == 2 or bool(states and len(cells) > 1 and absence(cells[-1]))
    return not (len(cells) <= 3 and _is_setting(row))


def _is_top_of_wide_table(row: Row, above: list[Row]) -> bool:
    """Whether a row like "  | 308 | 318", with no label of its own, holds the temperatures of the columns below."""
    if row.cells[0] and row.cells[0] != above[-1].cell(0):
        return False
    numbers = [index for index, cell in enumerate(row.cells) if is_number(cell)]
    if len(numbers) < 2 or len(numbers) < len(row.filled) - 1 or any(map(is_number, above[-1].cells)):
        return False
    over = [parse_header(above[-1].cell(index)) for index in numbers]
    if any(header.conditions or header.role in STATE_ROLES for header in over[1:]):
        return False
    corner = parse_header(above[-1].cell(numbers[0] - 1)).role
    is_spanned = not any(header.text for header in over[1:]) or len({header.text for header in over}) == 1
    return is_spanned and (corner in (*STATE_ROLES, "corner") or over[0].role in STATE_ROLES)


def _start_block(text: list[Row], first: Row, previous: RowBlock | None, role_of: RoleOf) -> RowBlock:
    text = text[-limits.HEADING_ROWS :]
    scores = [_header_score(row, role_of) for row in text]
    if any(scores):
        main = max(range(len(text)), key=lambda index: (scores[index], index))
        below = [row for row in text[main + 1 :] if _continues_header(row)]
        headers = [*_spanning_rows(text[:main], text[main]), text[main], *below][:_MOST_HEADER_ROWS]
        if previous and not any(role_of(cell) for row in headers for cell in row.filled):
            # A new row of temperatures over columns that were named further up.
            headers += [row for row in previous.headers if not any(parse_header(c).conditions for c in row.filled)]
        captions = [caption_of(row) for row in text if row is not text[main] and row not in below]
        return RowBlock(captions, headers, [first])
    captions = [caption_of(row) for row in text]
    if previous and previous.headers and not (text and _looks_like_a_row(text[-1])):
        return RowBlock(captions, previous.headers, [first])
    if previous and previous.headers and text[0].line == previous.body[-1].line + 1 and len(text) == 1:
        return RowBlock([], previous.headers, [text[0], first])  # text in the midst of a table is a faulty row
    return RowBlock(captions, [], [first])


def _looks_like_a_row(row: Row) -> bool:
    cells = row.filled
    is_prose = row.unaligned or cells[0].startswith("#") or any(len(cell.split()) > 3 for cell in cells)
    return len(cells) > 1 and not (is_prose or _is_setting(row) or any(parse_header(c).conditions for c in cells))


def _header_score(row: Row, role_of: RoleOf) -> int:
    cells = row.filled
    if len(cells) < 2 or _is_setting(row):
        return 0
    conditions = [role for cell in cells for role in parse_header(cell).conditions]
    across = max(map(conditions.count, STATE_ROLES))
    roles = [role_of(cell) for cell in cells]
    labels = sum(role in (*STATE_ROLES, "corner", "solubility") for role in roles)
    numbers = sum(map(is_number, cells))
    if across < 2 and numbers < 2 and (not labels or (row.unaligned and labels < 2)):
        return 0
    states = sum(not role and bool(parse_header(cell).conditions) for role, cell in zip(roles, cells, strict=True))
    return labels + states + numbers


def _continues_header(row: Row) -> bool:
    cells = row.filled
    if _is_setting(row) or (len(cells) > 1 and row.unaligned and not re.match(r"[(\[]", cells[0])):
        return False
    conditions = sum(bool(parse_header(cell).conditions) for cell in cells)
    if len(cells) > 1:
        return conditions != 1
    header = parse_header(cells[0])
    return not (conditions or header.fluid) and bool(
        re.match(r"[(\[/]", cells[0]) or header.amount.basis or header.amount.power
    )


def _spanning_rows(above: list[Row], main: Row) -> list[Row]:
    """The rows just above a header whose cells each head several of its columns."""
    spanning: list[Row] = []
    left = next(index for index, cell in enumerate(main.cells) if cell)
    for row in reversed(above[-3:]):
        touches = row.line == (spanning or [main])[0].line - 1 or all(parse_header(c).conditions for c in row.filled)
        is_telling = any(map(_says_something, row.filled)) or _names_parts(row, main)
        if row.cell(left) and row.cell(left + 1) and not is_telling:
            break  # "Operator | AB"
        if row.spaced and (len(row.filled) > len(main.cells) or not {"of", "in"}.isdisjoint(row.cells)):
            break  # the words of a title
        if not touches or row.unaligned or _is_setting(row) or not (len(row.filled) > 1 or any(row.cells[left + 1 :])):
            break
        spanning.insert(0, row)
    return spanning


def _names_parts(row: Row, main: Row) -> bool:
    """Whether a row is like "Extractor | Separator", over the temperatures or pressures of each."""
    labels = [parse_header(cell).words for cell in row.cells]
    roles = [parse_header(cell).role for cell in main.cells]
    return any(map(rig.CELL.search, labels)) and any(map(rig.names_another_part, roles, labels))


def _says_something(cell: str) -> bool:
    header = parse_header(cell)
    return header.role in (*STATE_ROLES, "solubility", "uncertainty", "density") or bool(header.conditions)


def _upright(rows: list[Row], role_of: RoleOf) -> Iterator[Row]:
    """The rows, with any table that has a quantity in each row turned to have one in each column."""

    def is_labelled_series(row: Row) -> bool:
        if len(row.cells) < 3 or is_number(row.cells[0]) or len(cells := row.filled) < 3 or is_number(cells[0]):
            return False
        return any(map(is_number, cells[1:3])) or (
            len(set(cells[1:])) < len(cells) - 1 and role_of(cells[0]) == "compound"
        )

    for labelled, group in groupby(rows, is_labelled_series):
        run = list(group)
        labels = [row.filled[0] for row in run] if labelled and 1 < len(run) <= 50 else []
        roles = [role_of(label) for label in labels]
        if "solubility" in roles and any(role in STATE_ROLES for role in roles):
            lines = tuple(row.line for row in run)
            turned = ([row.cell(index) for row in run] for index in range(max(len(row.cells) for row in run)))
            unaligned = any(row.unaligned for row in run)
            yield from (Row(lines[0], cells, unaligned, cell_lines=lines) for cells in turned if any(cells))
        else:
            yield from run
