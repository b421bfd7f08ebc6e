"""Text in and around a table that is easily taken for something else, or overlooked."""

import openpyxl
import pytest
import xlsxwriter

from scsol.errors import InputError
from scsol.reading.solubility.measurements import read_file

HEAD = "T (K),P (bar),y"
PURE = "308,120,1e-5|308,160,2e-5|308,200,3e-5"


@pytest.mark.parametrize("note", ["Cell 10 x 100 mm", "100 x 4.6 mm column", "Samples diluted (×100)", "10-5-2024"])
def test_another_things_number_is_no_scale(read, note):
    assert read(f"{note}|{HEAD}|{PURE}").rows.mole_fraction[0] == 1e-5


def test_a_scale_in_both_header_and_cells_is_asked_about(read):
    content = "T (K),P (bar),100 y|308,120,0.02%|308,160,0.04%"
    with pytest.raises(InputError, match="the same scale twice"):
        read(content)
    assert read(content, units={"solubility": "y"}).rows.mole_fraction.tolist() == [2e-4, 4e-4]


@pytest.mark.parametrize("status", ["Invalidated", "REJECTED", "fail", "void"])
def test_a_status_may_withdraw_its_row(read, status):
    with pytest.raises(InputError, match=r"line 4: .*should not be used"):
        read(f"{HEAD},Result Status|{PURE.replace('|', ',Approved|')},{status}")


def test_any_other_status_is_shown(read):
    notes = read(f"{HEAD},Status|{PURE.replace('|', ',Approved|')},On hold").notes
    assert any("'Status: On hold'" in note for note in notes)


def test_a_column_of_products_names_known_compounds(read):
    rows = read(f"{HEAD},Product|{PURE.replace('|', ',Naproxen|')},Ibuprofen").rows
    assert rows.compound.str.lower().tolist() == ["naproxen", "naproxen", "ibuprofen"]


def test_a_salt_that_is_reported_as_its_parent_needs_the_parents_molar_mass(read):
    content = "SMILES: C[NH3+].[Cl-]|T (K),P (bar),S (g/kg)|308,120,0.001|Results are reported as free base"
    with pytest.raises(InputError, match="that is the parent's and not the salt's"):
        read(content, "XA hydrochloride")
    rows = read(content, "XA hydrochloride", molar_mass_g_mol=440.1).rows
    assert rows.mole_fraction[0] == pytest.approx(1e-7, rel=1e-3)


def test_atmospheres_in_a_header_are_its_unit(read):
    assert read(f"T (K),Pressure (atmospheres),y|{PURE}").rows.pressure_bar[0] == pytest.approx(121.59)


def test_the_atmosphere_is_no_unit(read):
    content = f"{HEAD}|{PURE}|Transducer zeroed open to atmosphere; all pressures are gauge readings"
    with pytest.raises(InputError, match="--unit pressure=barg"):
        read(content)
    assert read(content, units={"pressure": "barg"}).rows.pressure_bar[0] == 121.01325


@pytest.mark.parametrize("content", [f"{HEAD}|{PURE}|Run 2 leaked: do not use", f"{HEAD},Notes|{PURE},leak - ignore"])
def test_a_note_may_withdraw_rows(read, content):
    with pytest.raises(InputError, match="should not be used"):
        read(content)
    assert len(read(content, checked_text="leak").rows) == 3


def test_a_footnote_that_mentions_a_state_is_still_shown_as_unread(read):
    assert any("'New seal at 308 K'" in note for note in read(f"{HEAD}|{PURE}|New seal at 308 K").notes)


def test_a_doubt_about_a_remark_names_its_line(read):
    with pytest.raises(InputError, match="line 4: by 'interpolated'"):
        read(f"{HEAD},Notes|{PURE},interpolated")


@pytest.mark.parametrize("header", ["P, кгс/см2 (изб.)", "P (МПа)", "P (bar) изб.", "P (兆帕)"])
def test_a_pressures_header_is_read_whole_in_any_script(read, header):
    content = f'T (K),"{header}",y|{PURE}'
    with pytest.raises(InputError, match=r"--(unit|column) pressure"):
        read(content)
    declared = {"units": {"pressure": "kgf/cm2g"}, "columns": {"pressure": header}}
    assert read(content, **declared).rows.pressure_bar[0] == pytest.approx(118.693, abs=1e-3)


def test_a_pages_header_is_read(write):
    book = openpyxl.load_workbook(path := write({"Sheet1": f"{HEAD}|{PURE}"}))
    book.active.oddFooter.center.text = "Page &P"
    book.save(path)
    assert len(read_file(path).rows) == 3
    book.active.oddHeader.center.text = "In CO2 + 4 mol% acetone"
    book.save(path)
    with pytest.raises(InputError, match="it names 'acetone'"):
        read_file(path)


def test_so_is_a_text_box(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "naproxen.xlsx") as book:
        sheet = book.add_worksheet()
        for number, line in enumerate(f"{HEAD}|{PURE}".split("|")):
            sheet.write_row(number, 0, line.split(","))
        sheet.insert_textbox("F2", "All pressures are gauge readings")
    with pytest.raises(InputError, match="--unit pressure=barg"):
        read_file(path)


def test_the_advice_names_the_columns_that_are_missing(read):
    content = f"Oven (K),ABPR (bar),y|{PURE}"
    with pytest.raises(InputError, match=r"--column temperature=HEADER.*--column pressure=HEADER"):
        read(content)
    assert len(read(content, columns={"temperature": "Oven (K)", "pressure": "ABPR (bar)"}).rows) == 3


def test_a_counter_ion_needs_the_salts_molar_mass(read):
    with pytest.raises(InputError, match="it may be a salt"):
        read("T (K),P (bar),S (g/L),Counter-ion|308,120,0.5,Na", "naproxen")


@pytest.mark.parametrize("label", ["Canonical SMILES", "Structure (SMILES)"])
def test_a_smiles_under_another_label_gives_the_molar_mass(read, label):
    rows = read(f"{label}: c1ccc2ccccc2c1|T (K),P (bar),S (g/L)|308,120,0.5", "XA-1").rows
    assert rows.molar_mass_g_mol[0] == pytest.approx(128.17, abs=0.01)


def test_an_unknown_solute_of_a_title_is_pointed_out(read):
    notes = read(f"Zorbatinib in scCO2|{HEAD}|{PURE}", "run log").notes
    assert "The caption names 'zorbatinib'. If that is the solute, give --compound." in notes


def test_a_models_column_may_stand_left_of_a_known_solutes(read):
    with pytest.raises(InputError, match="one and a model of it"):
        read("T (K),P (bar),y del Valle,y naproxen|308,120,1.1e-5,1e-5|308,160,1.9e-5,2e-5|308,200,4.2e-5,4e-5")
