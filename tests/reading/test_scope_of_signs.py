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
        *(f"{HEAD},{header}|{PURE.replace('|', ',4|')},4" for header in ("%B", "C7H8 (%)", "n-C6H14 / %", "ρ ethane")),
        {"scN2O": f"Compound: naproxen|{HEAD}|{PURE}"},
        f"Zorvatinib in 90% CO2|{HEAD}|{PURE}",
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
