"""Which rows a note is about, and which substance of it was in the cell."""

import pytest

from scsol.errors import InputError

HEAD = "T (K),P (bar),y"
PURE = "308,120,1e-5|308,160,2e-5|308,200,3e-5"
MIXED = "308,120,4e-5|308,160,7e-5|308,200,9e-5"
THIRD = "308,120,5e-5|308,160,8e-5|308,200,1e-4"


def fluids(reading):
    return reading.rows.groupby(["cosolvent", "cosolvent_mole_fraction"]).size().to_dict()


@pytest.mark.parametrize(
    "name",
    ["naproxen_EtOH_final", "2024-03-01_naproxen_acetone", "NaproxenIPA", "naproxen_water_raw", "naproxen urea UV"],
)
def test_any_substance_in_a_name_is_a_sign(read, name):
    for content, file in ((f"{HEAD}|{PURE}", name), ({name: f"{HEAD}|{PURE}"}, "naproxen")):
        with pytest.raises(InputError, match="may not be pure CO2"):
            read(content, file)


@pytest.mark.parametrize("name", ["t", "simulated", "naproxen_modified_2024", "naproxen_methanol_trap", "in-percent"])
def test_no_other_word_in_a_files_name_is(read, name):
    assert fluids(read(f"{HEAD}|{PURE}", name)) == {("", 0): 3}


@pytest.mark.parametrize("header", ["Type", "Set", "Label"])
def test_a_column_must_say_what_its_solvent_was_for(read, header):
    rows = PURE.replace("|", ",pure CO2|") + ",pure CO2|" + MIXED.replace("|", ",ethanol|") + ",ethanol"
    assert fluids(read(f"{HEAD},{header}|{rows}")) == {("", 0): 3}


@pytest.mark.parametrize("header", ["y×10^5 with urea", "y×10^5 (+ urea)", "S (g/L) with TBP", "y in fluoroform"])
def test_a_headers_unit_does_not_hide_its_fluid(read, header):
    with pytest.raises(InputError, match="may not be pure CO2"):
        read(f"T (K),P (bar),{header}|308,120,0.2|308,160,0.4", "naproxen")


@pytest.mark.parametrize(
    "content",
    [
        f"Compound: XA-1|{HEAD}|{PURE}|CO2 + menthol",
        f"{HEAD},wt%|{PURE.replace('|', ',5|')},5",
        f"Solubility in R134a|{HEAD},Ethanol (mol%)|{PURE.replace('|', ',0|')},0|{MIXED.replace('|', ',3|')},3",
        f"Naproxen in CO2 + 3 mol% ethanol + urea|{HEAD}|{PURE}",
    ],
)
def test_nothing_explains_a_further_substance(read, content):
    with pytest.raises(InputError, match="may not be pure CO2"):
        read(content, "naproxen")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("CO2 + 3 mol% thymol (trap: ethanol)", "thymol"),
        ("CO2 + 3 mol% acetone collected in ethanol", "acetone"),
        ("CO2 + 3 mol% 2-butanol", "2-butanol"),
        ("CO2 + 3 mol% propylene carbonate", "propylene carbonate"),
    ],
)
def test_the_cosolvent_is_the_one_with_the_amount(read, title, name):
    assert fluids(read(f"{title}|{HEAD}|{MIXED}", "naproxen")) == {(name, 0.03): 3}


@pytest.mark.parametrize(
    ("caption", "third"),
    [("CO2/limonene", {}), ("In fluoroform", {}), ("Thymol 2 mol%", {("thymol", 0.02): 3}), ("CO2", {("", 0): 3})],
)
def test_a_later_table_does_not_inherit_the_cosolvent(read, caption, third):
    content = f"CO2 + 3 mol% ethanol|{HEAD}|{MIXED}||{caption}|{HEAD}|{THIRD}"
    assert fluids(read(content, "naproxen")) == {("ethanol", 0.03): 3} | third


def test_a_declaration_completes_only_the_rows_with_the_remark(read):
    content = f"{HEAD},Notes|{PURE}|{MIXED.replace('|', ',urea added|')},urea added"
    assert fluids(read(content, "naproxen", cosolvent="3 mol% urea")) == {("", 0): 3, ("urea", 0.03): 3}


def test_a_note_on_a_range_of_rows_gives_no_row_its_amount(read):
    content = f"{HEAD},,|{PURE.replace('|', ',,All runs from row 5 down had 3% EtOH|', 1)}|{MIXED}"
    with pytest.raises(InputError, match="give each row's in columns"):
        read(content, units={"cosolvent": "mol%"})


@pytest.mark.parametrize("note", ["Cell 10 x 100 mm", "100 x 4.6 mm column", "Samples diluted (×100)", "10-5-2024"])
def test_another_things_number_is_no_scale(read, note):
    assert read(f"{note}|{HEAD}|{PURE}").rows.mole_fraction[0] == 1e-5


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


def test_an_unknown_solute_of_a_title_is_pointed_out(read):
    notes = read(f"Zorbatinib in scCO2|{HEAD}|{PURE}", "run log").notes
    assert "The caption names 'zorbatinib'. If that is the solute, give --compound." in notes
