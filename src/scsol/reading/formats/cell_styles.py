"""What a workbook shows beyond its cells' values, which is all that calamine gives: formats, hidden rows, comments."""

import io
import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from xml.etree import ElementTree

Place = tuple[int, int]  # row and column, from 0

_WORTH_A_LOOK = re.compile(
    rb'hidden="(?:1|true)"|<(?:\w+:)?comment |<(?:\w+:)?xf [^>]*numFmtId="(?:9|10)"|formatCode="[^"]*[%&\\]'
    rb"|<(?:\w+:)?strike\b(?! val=.(?:0|false))|(?:</f>|<f [^>]*/>)\s*(?:<v ?/>|<v>0?</v>)?\s*</c>"
    # A page's header or footer that has more than the codes for its font, its sheet's name and its number.
    rb'|<odd(?:Header|Footer)>(?:&amp;(?:(?:"|&quot;).*?(?:"|&quot;)|\d+|K\w{6}|\w)|Page|\s)*+[^<]'
)
_LOOKS_GROUPED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_ODS_NUMBER = re.compile(
    r'(?P<tag><table:table-cell [^>]*office:value-type="(?P<type>percentage|float)"[^>]*>)'
    r"(?=\s*<text:p>(?P<digits>-?[\d.,]+)(?P<label>[^<]*)|)"
)
# In a number format: quoted or escaped text; padding, colours and conditions; a digit's place; any other character.
_FORMAT_PART = re.compile(r'"([^"]*)"|\\(.)|[_*].|\[[^\]]*\]|((?i:general|e[-+])|[0#?@.,])|(.)')


@dataclass
class Styles:
    number_formats: dict[Place, str] = field(default_factory=dict)  # those that add something to the digits
    formulas: list[Place] = field(default_factory=list)
    hidden_rows: list[int] = field(default_factory=list)
    struck_rows: list[int] = field(default_factory=list)  # in which something that is written has a line through it
    comments: list[str] = field(default_factory=list)  # and other text that stands in no cell


def as_shown(value: float, number_format: str) -> str:
    """A number with all its digits, and what its format shows after them. A quoted percent sign scales nothing.

    >>> as_shown(0.035, "0.0%"), as_shown(3.5, '0.0"%"'), as_shown(1.25, '0.0"E-4"')
    ('3.5%', '3.5%', '1.25E-4')
    """
    label, factor = _label_of(number_format)
    digits = (Decimal(f"{value:.15g}") * factor).normalize()
    return beyond_doubt(f"{digits:f}") + label


def beyond_doubt(digits: str) -> str:
    """A numeric cell's point is a decimal point. A fourth decimal keeps it from being taken to group thousands.

    >>> beyond_doubt("1.137"), beyond_doubt("0.137"), beyond_doubt("1.14")
    ('1.1370', '0.137', '1.14')
    """
    return f"{digits}0" if _LOOKS_GROUPED.fullmatch(digits) else digits


@lru_cache(maxsize=1024)
def _label_of(number_format: str) -> tuple[str, int]:
    """The text that follows a positive number's digits, and the factor by which they are shown."""
    label, factor = "", 1
    for quoted, escaped, digit, other in _FORMAT_PART.findall(number_format):
        if other == ";":
            break
        factor = 100 if other == "%" else factor
        label = "" if digit else label + quoted + escaped + other
    return label.rstrip(), factor


def read_styles(content: bytes) -> dict[str, Styles]:
    """By sheet name."""
    if not content.startswith(b"PK"):
        return _xls_styles(content)
    archive = zipfile.ZipFile(io.BytesIO(content))
    if "content.xml" in archive.namelist():
        return _ods_styles(archive.read("content.xml"))
    parts = [name for name in archive.namelist() if name.startswith("xl/") and name.endswith(".xml")]
    # openpyxl is ten times slower than calamine, and most workbooks have nothing for it to find.
    is_styled = "xl/workbook.xml" in parts and any(_WORTH_A_LOOK.search(archive.read(name)) for name in parts)
    return _xlsx_styles(content) if is_styled else {}


def text_boxes(content: bytes) -> list[str]:
    """The paragraphs of an xlsx's shapes, on any of its sheets. openpyxl drops them."""
    if not content.startswith(b"PK"):
        return []
    archive = zipfile.ZipFile(io.BytesIO(content))
    drawings = (name for name in archive.namelist() if re.fullmatch(r"xl/drawings/\w+\.xml", name))
    paragraphs = (each for name in drawings for each in ElementTree.fromstring(archive.read(name)).iterfind(".//{*}p"))
    return list(filter(None, ("".join(each.itertext()).strip() for each in paragraphs)))


def with_labelled_numbers_as_text(ods: bytes) -> bytes:
    """An OpenDocument cell carries its own type and the text that it shows, so there a label can join the value."""

    def as_text(cell: re.Match[str]) -> str:
        if not (value := re.search(r'office:value="([^"]*)"', cell["tag"])):
            return cell[0]
        if cell["type"] == "percentage":
            shown = as_shown(float(value[1]), "0%")
        elif cell["label"] and _rounds_to(float(value[1]), cell["digits"]):  # unlike a real exponent's digits
            shown = as_shown(float(value[1]), "0") + cell["label"].replace('"', "&quot;")
        else:
            return cell[0]
        return cell["tag"].replace(f'"{cell["type"]}"', '"string"').replace(value[0], f'office:string-value="{shown}"')

    source, copy = zipfile.ZipFile(io.BytesIO(ods)), io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name in source.namelist():
            part = source.read(name)
            archive.writestr(name, _ODS_NUMBER.sub(as_text, part.decode()) if name == "content.xml" else part)
    return copy.getvalue()


def _rounds_to(value: float, digits: str) -> bool:
    shown = re.fullmatch(r"-?\d+(?:[.,](\d+))?", digits)
    return bool(shown and abs(value - float(digits.replace(",", "."))) <= 0.501 * 10.0 ** -len(shown[1] or ""))


def _ods_styles(content: bytes) -> dict[str, Styles]:
    found: dict[str, Styles] = defaultdict(Styles)
    if not re.search(rb':visibility="|:annotation|line-through-style="(?!none)', content):
        return found
    document = ElementTree.fromstring(content)
    struck = {
        style.get(f"{_STYLE}name")
        for style in document.iter(f"{_STYLE}style")
        if any(each.get(f"{_STYLE}text-line-through-style", "none") != "none" for each in style)
    }
    for sheet in document.iter(f"{_TABLE}table"):
        styles, start = found[sheet.get(f"{_TABLE}name", "")], 0
        for row in sheet.iter(f"{_TABLE}table-row"):
            end = start + int(row.get(f"{_TABLE}number-rows-repeated", 1))
            # The empty rows under a filtered table are one hidden row, repeated a million times.
            if row.get(f"{_TABLE}visibility", "visible") != "visible" and any(map(len, row)):
                styles.hidden_rows += range(start, end)
            if struck and any(_has_style(part, struck) and "".join(part.itertext()).strip() for part in row.iter()):
                styles.struck_rows.append(start)
            start = end
        styles.comments = ["".join(each.itertext()) for each in sheet.iterfind(".//{*}annotation/{*}p")]
    return found


def _has_style(element: ElementTree.Element, names: set[str | None]) -> bool:
    return any(key.endswith("style-name") and name in names for key, name in element.items())


def _xlsx_styles(content: bytes) -> dict[str, Styles]:
    import openpyxl
    from openpyxl.cell.rich_text import CellRichText, TextBlock

    found: dict[str, Styles] = defaultdict(Styles)
    for sheet in openpyxl.load_workbook(io.BytesIO(content), keep_links=False, rich_text=True).worksheets:
        styles = found[sheet.title]
        styles.hidden_rows = [line - 1 for line, row in sheet.row_dimensions.items() if row.hidden]
        # `iter_rows` would create every empty cell up to the last one that has a format.
        for (line, column), cell in sheet._cells.items():
            if cell.data_type == "f":
                styles.formulas.append((line - 1, column - 1))
            if _label_of(cell.number_format)[0]:
                styles.number_formats[line - 1, column - 1] = cell.number_format
            parts = cell.value if isinstance(cell.value, CellRichText) else ()
            fonts = [cell.font, *(part.font for part in parts if isinstance(part, TextBlock))]
            if cell.value is not None and any(font.strike for font in fonts):
                styles.struck_rows.append(line - 1)
            if cell.comment:
                styles.comments.append(cell.comment.text)
        margins = (part for each in (sheet.oddHeader, sheet.oddFooter) for part in (each.left, each.center, each.right))
        styles.comments += [re.sub(r"&\w", "", part.text) for part in margins if part.text]
    return found


def _xls_styles(content: bytes) -> dict[str, Styles]:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    formats = [book.format_map[style.format_key].format_str or "" for style in book.xf_list]
    is_struck = [book.font_list[style.font_index].struck_out for style in book.xf_list]
    return {
        sheet.name: Styles(
            number_formats={
                (row, column): shown
                for row in range(sheet.nrows)
                for column in range(sheet.row_len(row))
                if _label_of(shown := formats[sheet.cell_xf_index(row, column)])[0]
            },
            hidden_rows=[row for row, about in sheet.rowinfo_map.items() if about.hidden],
            struck_rows=[
                row
                for row in range(sheet.nrows)
                if any(cell.value != "" and is_struck[cell.xf_index] for cell in sheet.row(row))
            ],
            comments=[note.text for note in sheet.cell_note_map.values()],
        )
        for sheet in book.sheets()
    }
