"""Files that could be read in two ways are refused, with advice that gives the right numbers."""

import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from scsol.errors import InputError
from scsol.reading.process.runs import read_process_table
from scsol.reading.solubility.measurements import read_file

TABLE = "T (K),P (bar),y|308,120,1e-5|308,160,2e-5"
PASTED = "308.2 12.0 766.6 4.63 ± 0.14 0.0308|308.2 16.0 826.9 7.16 ± 0.21 0.0513"


@pytest.mark.parametrize(
    "text",
    [
        f"T/K p/MPa ρ/kg·m−3 b 106 y2 S/g·L−1|{PASTED}",
        f"T/K p/MPa CO2density calc 106 y2 S/g·L−1|{PASTED}",
        f"T/K p/MPa ρ/kg·m−3 106 y2 SD S/g·L−1|{PASTED}",
        f"T/K p/MPa ρ/kg·m−3 b 106 y2 S/g·L−1|{PASTED.replace('± ', '')}",
        f"T/K p/MPa CO2density calc 106 y2 S/g·L−1|{PASTED.replace('± ', '')}",
        "T/K p/MPa Average y|308 12 4.6e-6 1e-7|308 16 7.2e-6 2e-7",
        "T/K p/MPa Drug y|308 12 4.6e-6 1e-7|308 16 7.2e-6 2e-7",
    ],
)
def test_spaced_headers_that_do_not_match_the_columns_are_refused(read, text):
    with pytest.raises(InputError, match="spaces do not show which of the headers"):
        read(text)


@pytest.mark.parametrize("title", ["Solubility of celecoxib in CO2", "Measured solubility of celecoxib in pure CO2"])
@pytest.mark.parametrize("last", ["", " Notes"])
def test_spaced_headers_that_match_are_read_without_the_titles_words(read, title, last):
    reading = read(f"{title}|T/K p/MPa ρ/kg·m−3 106 y2 S/g·L−1{last}|{PASTED}", "celecoxib")
    assert reading.rows.mole_fraction.tolist() == [4.63e-6, 7.16e-6]
    assert any(note.startswith("Column '106 y2'") for note in reading.notes)


@pytest.mark.parametrize(
    "text",
    ["T/K  p/MPa  Z  y|308  12  0.27  4.6e-6|308  16  0.33  7.2e-6", "Exp T/K p/MPa y|1 308 12 4.6e-6|2 308 16 7.2e-6"],
)
def test_an_unknown_word_may_head_a_counter_or_a_column_that_is_set_apart(read, text):
    assert read(text).rows.mole_fraction.tolist() == [4.6e-6, 7.2e-6]


@pytest.mark.parametrize(
    ("note", "unit"),
    [("ppm by mass", "ppmw"), ("Note: values are in ppm (w/w).", "ppmw"), ("ppm is on a mole basis", "y*1e6")],
)
def test_a_footnote_says_what_ppm_are_of(read, note, unit):
    table = "T (K),P (bar),Solubility (ppm)|308,120,4.6|308,160,6.2"
    declared = read(table, "naproxen", units={"solubility": unit}).rows
    assert read(f"{table}||{note}", "naproxen").rows.mole_fraction.tolist() == declared.mole_fraction.tolist()


@pytest.mark.parametrize(
    ("header", "note"),
    [("Solubility (ppm)", "Moisture 5 ppm by mass"), ("Solubility (ppb)", "ppm by mass"), ("y (ppm)", "ppm by mass")],
)
def test_a_footnote_on_other_parts_settles_nothing(read, header, note):
    with pytest.raises(InputError, match="--unit"):
        read(f"T (K),P (bar),{header}|308,120,4.6|308,160,6.2||{note}", "naproxen")


@pytest.mark.parametrize("title", ["Sample: ibuprofen", "Sample,ibuprofen", "Solubility of ibuprofen in CO2"])
def test_a_known_compound_above_a_table_that_is_named_after_its_file_is_pointed_out(read, title):
    reading = read(f"{title}|{TABLE}", "my-drug")
    assert set(reading.rows.series) == {"my-drug@my-drug"}
    assert "The caption names 'ibuprofen'. If that is the solute, give --compound." in reading.notes


def test_a_numeric_cell_never_groups_thousands(write):
    path = write({"Data": "T (K),P (MPa),y|308,12.125,1e-5|308,16.125,2e-5"})
    book = openpyxl.load_workbook(path)
    book.active["C2"], book.active["C3"] = "1,5e-5", "2,5e-5"
    book.save(path)
    assert read_file(path).rows.pressure_bar.tolist() == [121.25, 161.25]


def test_a_process_table_needs_matching_headers_too(write):
    with pytest.raises(InputError, match="spaces do not show which of the headers"):
        read_process_table(write("T/K b P/bar Size/nm PDI|308 100 250 0.2|318 100 280 0.3|308 150 210 0.2"))


def struck(path, cell):
    book = openpyxl.load_workbook(path)
    book.active[cell].font = Font(strike=True)
    book.save(path)
    return path


def test_a_struck_cell_is_refused_unless_it_is_empty(write):
    assert len(read_file(struck(write({"Sheet1": TABLE}), "D3")).rows) == 2
    with pytest.raises(InputError, match="line 3: has a cell that is struck through"):
        read_file(struck(write({"Sheet1": TABLE}), "C3"))
    runs = write({"Sheet1": "T (K),P (bar),Size (nm)|308,100,250|318,100,280|308,150,210|318,150,230"})
    with pytest.raises(InputError, match="line 3: has a cell that is struck through"):
        read_process_table(struck(runs, "C3"))


def test_so_is_struck_text_within_a_cell(write):
    book = openpyxl.load_workbook(path := write({"Sheet1": TABLE}))
    book.active["C2"] = CellRichText(TextBlock(InlineFont(strike=True), "1e-5"))
    book.save(path)
    with pytest.raises(InputError, match="line 2: has a cell that is struck through"):
        read_file(path)


def test_so_it_is_in_ods(tmp_path):
    cell = '<table:table-cell table:style-name="{}" office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(cell.format(style, text) for text in line.split(','))}</table:table-row>"
        for style, line in zip("aab", TABLE.split("|"), strict=True)
    )
    styles = "".join(
        f'<style:style style:name="{key}"><style:text-properties style:text-line-through-style="{line}"/></style:style>'
        for key, line in (("a", "none"), ("b", "solid"))
    )
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text", "style")
    )
    with zipfile.ZipFile(tmp_path / "drug.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f'<c {spaces}>{styles}<table:table table:name="Sheet1">{rows}</table:table></c>'
        )
    with pytest.raises(InputError, match=r"^[^\n]*line 3: has a cell that is struck through"):
        read_file(tmp_path / "drug.ods")


@pytest.mark.parametrize("unit", ["ppm (mass)", "ppm (wt)", "ppm by weight"])
def test_ppm_by_mass_is_converted(read, unit):
    rows = read(f"T,P,y|K,bar,{unit}|308,120,100|308,160,200", molar_mass_g_mol=440.1).rows
    assert rows.mole_fraction.tolist() == pytest.approx([1e-5, 2e-5], rel=1e-3)


def test_advice_on_an_unknown_unit_of_mass_offers_no_mole_fraction(read):
    text = "T (K),P (bar),y (mass basis)|308,120,100|308,160,200"
    with pytest.raises(InputError, match="--unit solubility=ppmw") as refusal:
        read(text, molar_mass_g_mol=440.1)
    assert "y*1e" not in str(refusal.value)
    rows = read(text, molar_mass_g_mol=440.1, units={"solubility": "ppmw"}).rows
    assert rows.mole_fraction.tolist() == pytest.approx([1e-5, 2e-5], rel=1e-3)


def test_a_factor_that_may_restate_the_unit_needs_a_declaration(read):
    note = "Solubilities in the table have been multiplied by 100 for readability."
    book = {"Data": "T (K),P (bar),Solubility (mol %)|308,120,4|308,160,6", "Read me": f"Measured in May|{note}"}
    with pytest.raises(InputError, match=r"solubility=y\*1e4.*--checked-text"):
        read(book)
    assert read(book, units={"solubility": "y*1e4"}).rows.mole_fraction.tolist() == [4e-4, 6e-4]
    reading = read(book, checked_text=["multiplied by 100"])
    assert reading.rows.mole_fraction.tolist() == [0.04, 0.06]
    assert any("sheet 'Read me': 'Measured in May', 'Solubilities in" in each for each in reading.notes)


@pytest.mark.parametrize(
    ("unit", "bar"),
    [("kg/cm2G", 99.07975), ("kgf/cm² (g)", 99.07975), ("kg/cm2", 98.0665), ("atm g", 102.33825)],
)
def test_gauge_pressure_in_older_units(read, unit, bar):
    assert read(f"T (K),Pressure ({unit}),y|308,100,1e-5").rows.pressure_bar[0] == pytest.approx(bar)


@pytest.mark.parametrize("note", ["CO2:,Linde 4.5 (99.995%); H2O < 5 ppm", '"Room temp 22 °C, barometer 1009 mbar"'])
def test_innocent_notes_pass(read, note):
    assert read(f"{note}||{TABLE}").rows.pressure_bar.tolist() == [120, 160]


@pytest.mark.parametrize("note", ["Add barometer 1009 mbar to each reading", "CO2:,Linde 4.5; H2O 5000 ppm"])
def test_their_harmful_twins_do_not(read, note):
    with pytest.raises(InputError):
        read(f"{note}||{TABLE}")


def test_a_label_in_a_cell_of_its_own_names_the_compound(read):
    assert set(read(f"Compound:,Ketoprofen (Sigma K1751; >=98% by TLC)||{TABLE}").rows.compound) == {"Ketoprofen"}


def test_struck_cells_are_refused_in_xls(tmp_path):
    content = bytearray(next(Path(__file__).parents[1].rglob("simulated.xls")).read_bytes())
    # A FONT record: its type, length and height, then the flags, of which 8 is a line through.
    for font in re.finditer(rb"\x31\x00[\x10-\x40]\x00\xc8\x00", bytes(content)):
        content[font.end()] |= 8
    (tmp_path / "drug.xls").write_bytes(content)
    with pytest.raises(InputError, match="has a cell that is struck through"):
        read_file(tmp_path / "drug.xls")
