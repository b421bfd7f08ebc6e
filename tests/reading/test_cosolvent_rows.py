"""What the fluid was: cosolvents read with their amounts, signs that keep rows out of pure CO2, and innocent text."""

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scsol import read_measurements
from scsol.errors import InputError
from scsol.reading.solubility.measurements import as_understood
from scsol.text import to_csv

HEAD = "T (K),P (bar),y"
PURE = "308,120,1e-5|308,160,2e-5|308,200,3e-5"
MIXED = "308,120,4e-5|308,160,7e-5|308,200,9e-5"
WIDE = "308,120,1e-5,4e-5|308,160,2e-5,7e-5|308,200,3e-5,9e-5"
ETHANOL = "3 mol% ethanol"
PURE_POINTS = [("", 0, y) for y in (1e-5, 2e-5, 3e-5)]
MIXED_POINTS = [("ethanol", 0.03, y) for y in (4e-5, 7e-5, 9e-5)]


def ending(rows, cells):
    return "|".join(f"{row},{cells}" for row in rows.split("|"))


def long(header, pure, mixed):
    return f"{HEAD},{header}|{ending(PURE, pure)}|{ending(MIXED, mixed)}"


def points(rows):
    return sorted(zip(rows.cosolvent, rows.cosolvent_mole_fraction.round(5), rows.mole_fraction, strict=True))


BOTH = {
    "amount": long("Ethanol (mol%)", "0", "3"),
    "formula": long("C2H5OH / mol %", "0", "3.0"),
    "percent signs": long("EtOH (mol%)", "0%", "3%"),
    "blank for none": long("mol% EtOH", "", "3"),
    "mole fraction": long("Ethanol mole fraction", "0", "0.03"),
    "symbol": long("x_EtOH", "0", "0.03"),
    "y of ethanol": long("y ethanol", "0", "0.03"),
    "scaled symbol": long("100 x (ethanol)", "0", "3"),
    "by mass": long("Ethanol (wt%)", "0", "3.136"),
    "name and amount": long("Cosolvent,Cosolvent (mol%)", "none,0", "Ethanol,3"),
    "name and concentration": long("Modifier,Concentration (mol%)", "EtOH,0", "EtOH,3"),
    "name and fraction": long("cosolvent,cosolvent_mole_fraction", ",0", "ethanol,0.03"),
    "name, amount and unit": long("Entrainer,Amount,Unit", "-,,", "ethanol,3,mol%"),
    "one cell": long("Co-solvent", "none", "3 mol% ethanol"),
    "solvent": long("Solvent", "scCO2", "CO2 + 3 mol% EtOH"),
    "unknown header": long("Mixture", "CO2", "CO2/ethanol (3 mol%)"),
    "remark": long("Notes", "", "with 3 mol% ethanol"),
    "a column for each cosolvent": long("Methanol (mol%),Ethanol (mol%)", "0,0", "0,3"),
    "also by volume": long("Ethanol (vol%),Ethanol (mol%)", "0,0", "4,3"),
    "y3": "CO2 (1) + drug (2) + ethanol (3)|" + long("y3", "0", "0.03").replace(",y,", ",y2,"),
    "y3 with its name": long("y3 (ethanol)", "0", "0.03").replace(",y,", ",y2,"),
    "x3, named below": long("x3", "0", "0.03") + "|x3 is the mole fraction of ethanol",
    "named in the title": "Solubility with ethanol as cosolvent|" + long("Cosolvent (mol%)", "0", "3"),
    "unit in the title": "Ethanol in mol%|" + long("Cosolvent", "0", "3"),
    "headers": f"T (K),P (bar),y (pure CO2),y (3 mol% ethanol)|{WIDE}",
    "one plain header": f"T (K),P (bar),y,y with 3 mol% EtOH|{WIDE}",
    "levels": f"Mole fraction with 0 and 3 mol% ethanol|T (K),P (bar),0 mol%,3 mol%|{WIDE}",
    "levels in percent": f"Cosolvent: ethanol (mol%)|T (K),P (bar),y 0%,y 3%|{WIDE}",
    "levels under y": f",,y,|T (K),P (bar),Pure CO2,3 mol% EtOH|{WIDE}",
    "levels under the name": f",,Ethanol (mol%),|T (K),P (bar),0,3|{WIDE}",
    "levels over y": f",,Pure CO2,3 mol% ethanol|T (K),P (bar),y,y|{WIDE}",
    "names across": f"Mole fraction; cosolvent at 3 mol%|T (K),P (bar),Pure CO2,Ethanol|{WIDE}",
    "captions": f"{HEAD}|{PURE}|CO2 + 3 mol% ethanol|{MIXED}",
    "captions, pure last": f"With ethanol (3 mol%)|{HEAD}|{MIXED}|Without cosolvent|{HEAD}|{PURE}",
    "captions with y3": f"Cosolvent: ethanol|{HEAD}|y3 = 0|{PURE}|y3 = 0.03|{MIXED}",
    "captions in two cells": f"{HEAD}|Ethanol (mol%),0|{PURE}|Ethanol (mol%),3|{MIXED}",
    "numbered tables": f"Table 1. In CO2 + 3 mol% ethanol|{HEAD}|{MIXED}||Table 2. In CO2|{HEAD}|{PURE}",
    "marker": f"{HEAD}|{PURE}|{MIXED.replace('|', '*|')}*|* with 3 mol% ethanol",
    "letter on the pressure": f"{HEAD}|{PURE}|{MIXED.replace('0,', '0 b,')}|b With 3 mol% ethanol",
    "side by side": "Pure CO2,,,3 mol% ethanol|T,P,y,T,P,y|"
    + "|".join(map(",".join, zip(PURE.split("|"), MIXED.split("|"), strict=True))),
    "sheets": {"Pure CO2": f"{HEAD}|{PURE}", "3 mol% EtOH": f"{HEAD}|{MIXED}"},
    "sheets, one named": {"XA-1": f"{HEAD}|{PURE}", "EtOH 3 mol%": f"{HEAD}|{MIXED}"},
    "sheets, both named": {"XA-1": f"{HEAD}|{PURE}", "XA-1 + 3mol% ethanol": f"{HEAD}|{MIXED}"},
    "sheets and notes": {"0 mol%": f"{HEAD}|{PURE}", "3 mol%": f"{HEAD}|{MIXED}", "Notes": "Cosolvent,ethanol"},
    "per mole of CO2": long("Ethanol (mol/mol CO2)", "0", "0.030928"),
    "once per group": f"Cosolvent,x (mol%),{HEAD}|None,0,{PURE.replace('|', '|,,')}|EtOH,3,{MIXED.replace('|', '|,,')}",
    "pure beside a titled column": f"With 3 mol% ethanol|T (K),P (bar),y0 (pure CO2),y|{WIDE}",
    "in the compound": long("Drug", "naproxen", "naproxen + 3 mol% ethanol"),
}


@pytest.mark.parametrize("content", BOTH.values(), ids=BOTH)
def test_pure_and_cosolvent_rows_are_one_series(read, content):
    reading = read(content)
    assert points(reading.rows) == PURE_POINTS + MIXED_POINTS
    assert reading.rows.series.nunique() == 1
    assert reading.set_aside.empty


@pytest.mark.parametrize("layout", ["by mass", "headers", "sheets", "sheets, both named", "in the compound"])
def test_what_was_read_reads_back(write, layout):
    path = write(BOTH[layout], "drug with ethanol" if layout == "sheets" else "drug")
    rows = read_measurements(path, cosolvents=True)
    for again in (rows, write(to_csv(as_understood(rows)), "again")):
        assert points(read_measurements(again, cosolvents=True)) == points(rows)
    assert points(read_measurements(read_measurements(path))) == PURE_POINTS


SIGNS = [
    *("Loxoprofen in CO2 + limonene", "CO2 + 3% limonene", "Limonene 4 %", "2.5 wt% triacetin", "5% (v/v) MeOH"),
    *("Ethanol-modified CO2", "scCO2/acetone", "CO₂–EtOH mixture", "CO2 modified with triethylamine", "wet CO2"),
    *("Ternary system", "in the presence of urea", "y3 = 0.035", "Entrainer: TBP", "Modifier added at 0.1 mL/min"),
    *("Solubility of XA-1 in R134a", "Solubility in subcritical water", "Naproxen in fluoroform", "Fluid: Novec 649"),
    *("Supercritical ethane", "Solubility of naproxen in Solkane", "Solvent: N2O", "CO2 containing 10% nitrogen"),
    *("HPLC analysis; 5% ethanol", "Measured by UV, 3 mol% acetone", "With 5% methanol by HPLC", "mit 3 % Ethanol"),
    *("CO2 (99.9%) with 2% ethanol (99.8% purity)", "Ethanol was pumped into the CO2 stream", "CO2:EtOH 95:5"),
    *("Samples were trapped in methanol. The CO2 carried 4% acetone.", "Pure CO2 and 3 mol% ethanol", "3 mol%"),
    *("Loxoprofen-CO2-triacetin system", "CO2 (97 mol%)", "Triacetin was added to the carbon dioxide"),
    *("Loxoprofen in CO2-limonene", "CO2 with 0.05 mole fraction of triacetin", "Solubility data for XA-1 in DME"),
    *("Menthol was mixed with the drug in the cell", "No cosolvent in run 1, 3% ethanol in the rest"),
    *("The CO2 was humidified in a presaturator", "Pre-wetted scCO2", "The carbon dioxide feed was moist"),
    "CO2 was bubbled through water before it entered the cell",
]
PLACES = {
    "title": lambda text: f'"{text}"|{HEAD}|{PURE}',
    "under a pure title": lambda text: f'Solubility in pure CO2|{HEAD}|{PURE}||"{text}"',
    "footnote": lambda text: f'{HEAD}|{PURE}|"{text}"',
    "starred footnote": lambda text: f'{HEAD}*|{PURE}|"* {text}"',
    "remarks": lambda text: f"{HEAD},Comment|" + ending(PURE, f'"{text}"'),
    "first remark": lambda text: f"{HEAD},Comment|" + PURE.replace("|", f',"{text}"|', 1),
    "side note": lambda text: f"{HEAD},,|" + PURE.replace("2e-5", f'2e-5,,"{text}"'),
}


def has_pure_rows(read, content, *name, **declared):
    try:
        return (read(content, *name, **declared).rows.cosolvent == "").any()
    except InputError as refusal:
        assert "may not be pure CO2" in str(refusal)  # noqa: PT017
        return False


@pytest.mark.parametrize("text", SIGNS)
def test_a_sign_anywhere_keeps_rows_out_of_pure_co2(read, text):
    assert [place for place, put in PLACES.items() if has_pure_rows(read, put(text))] == []


COLUMNS = [
    *(
        "Limonene (mol%),3",
        "TBP (%),2",
        "% modifier,5",
        "x_cos,0.03",
        "w (urea),0.02",
        "EtOH,5",
        "MeOH flow (mL/min),0.2",
    ),
    *("CO2 (mol%),97", "Additive,urea", "Fluid,R134a", "Gas,Solkane", "System,CO2+EtOH", "y3,0.035", "10^2 y3,3.5"),
    *(
        "Schleppmittel,Ethanol",
        "y1,0.965",
        "Water (ppm),900",
        "Feed,5% acetone",
        "Cosolvent,yes",
        "z3,0.05",
        "xc,0.03",
        "[EtOH] (M),0.5",
        "Solvent composition,97/3",
    ),
]


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("declared", [{}, {"columns": {"solubility": "y2"}}], ids=["", "declared"])
def test_a_column_keeps_rows_out_of_pure_co2(read, column, declared):
    header, cell = column.split(",")
    assert not has_pure_rows(read, f"{HEAD}2,{header}|{ending(PURE, cell)}", **declared)


@pytest.mark.parametrize("header", ["y (3 mol%)", "y_EtOH", "y in R134a", "y (CO2 + hexane)", "y 5%", "y3"])
def test_a_header_keeps_rows_out_of_pure_co2(read, header):
    for declared in ({}, {"columns": {"solubility": header}}):
        assert not has_pure_rows(read, f"T (K),P (bar),{header}|{PURE}", **declared)


@pytest.mark.parametrize("name", ["naproxen_ethanol", "nap-EtOH3", "XA1_5pct", "run 3mol%", "napMeOH", "nap in R134a"])
def test_a_name_keeps_rows_out_of_pure_co2(read, name):
    assert not has_pure_rows(read, f"{HEAD}|{PURE}", name)
    assert not has_pure_rows(read, {name: f"{HEAD}|{PURE}"})


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    name=st.from_regex(r"[bcdfgklmnptz][aiou][bdgkmnptz][aiou]{1,2}[lnrx]{2}", fullmatch=True),
    amount=st.sampled_from(["1", "2.5", "3,5", "10"]),
    unit=st.sampled_from(["%", " mol%", " mol %", " wt.%", "% (w/w)", " vol%", "% v/v"]),
    form=st.sampled_from(["CO2 + {0} {1}", "with {0} {1}", "{1} ({0})", "{1}: {0}", "{0} of {1} was added"]),
    place=st.sampled_from(list(PLACES)),
)
def test_any_substance_with_an_amount_is_a_sign(read, name, amount, unit, form, place):
    assert not has_pure_rows(read, PLACES[place](form.format(amount + unit, name)))


INNOCENT = [
    *("CO2 was metered by a wet test meter", "CO2 passed through a water bath before entering the cell"),
    *("CO2 was bubbled through ethanol after the cell", "CO2 was bubbled through ethanol before the gas meter"),
    *(
        "CO2 (99.99%), drug purity > 98%",
        "Samples were collected in methanol and assayed by UV",
        "Ethanol trap at 0 °C",
    ),
    *("HPLC: C18, acetonitrile/water 60:40 (v/v)", "Mobile phase: 20% acetonitrile, 80% buffer with 0.1% TFA"),
    *("Eluent methanol-water (70:30)", "Lines were washed with 5 mL of acetone", "Methanol (HPLC grade) from Merck"),
    *("Replicates agreed within 4%", "RSD < 5%", "ur(y) = 3%", "AARD 6.2%", "95% confidence", "Uncertainty is 5 %"),
    *("No cosolvent was used", "Without modifier", "Cosolvent: none", "Pure CO2", "Solvent: CO2", "Fluid: scCO2"),
    *("Solubility of XA-1 in supercritical carbon dioxide", "Naproxen + CO2", "CO2 + naproxen", "Binary system"),
    *(
        "Measured in triplicate in a static cell",
        "Solubility in mole fraction",
        "Water bath ±0.1 K",
        "Stored under argon",
    ),
    *("Recrystallised from ethanol", "Water content 0.2 wt%", "Purity 99.5 wt%", "Calibration in 10% methanol"),
    *("The drug is practically insoluble in water", "Diluted with ethanol before analysis", "pressure drifted 2%"),
    *("Solubility in supercritical fluids", "The solute was dissolved in DMSO, then diluted with 10% ethanol"),
    *("Each point is the mean of 3 runs (max. 4% apart)", "Solubility of 2-phenyl ethanol in CO2"),
    *("Mass balance closed to 3%", "Assay 99.2%, water 0.3% (KF)", "Supercritical Technologies group", "CO2 + drug"),
    *("UV absorbance at 254 nm in ethanol", "CO2 (1) + XA-1 (2)", "Impurities 0.3%", "Collection solvent: methanol"),
]


@pytest.mark.parametrize("text", INNOCENT)
def test_innocent_text_is_no_sign(read, text):
    for put in PLACES.values():
        assert points(read(put(text)).rows) == PURE_POINTS


@pytest.mark.parametrize(
    "column",
    [
        *(
            "Trap solvent,methanol",
            "Methanol in trap (mL),5",
            "CO2 purity (%),99.99",
            "Recovery (%),97",
            "Yield (%),12",
        ),
        *(
            "Deviation (%),2.1",
            "Eluent,30% MeOH",
            "Cosolvent,none",
            "Ethanol (mol%),0",
            "Humidity (%),40",
            "y1,0.99998",
        ),
        *(
            "CO2 flow (g/min),2",
            "Water bath (°C),35",
            "Fluid,CO2",
            "CV,3%",
            "CO2 (%),99.9",
            "Dilution,10",
            "Stirrer (%),30",
            "U95 (%),3",
            "Abs in MeOH,0.4",
        ),
    ],
)
def test_an_innocent_column_is_no_sign(read, column):
    header, cell = column.split(",")
    assert points(read(f"{HEAD}2,{header}|{ending(PURE, cell)}").rows) == PURE_POINTS


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Triacetin", "0.02"),
        ("Limonene", "3"),
        ("Glycofurol (g)", "1.2"),
        ("Remarks", "a blend of drug and saccharin"),
        ("Cyrene (µL)", "200"),
        ("Pump A (mL/min),Pump B (mL/min)", "2,0.1"),
        ("Liquid (g/min),CO2 flow (g/min)", "0.2,5"),
        ("Pump 2 (mL min-1)", "0.1"),
        ("Remarks", "spiked with Span 80"),
        ("Remarks", "limonene added"),
    ],
)
def test_an_unlisted_substance_or_a_second_feed_is_a_sign(read, header, cells):
    content = f"{HEAD},{header}|{ending(PURE, cells)}"
    with pytest.raises(InputError, match="may not be pure CO2"):
        read(content)
    assert points(read(content, cosolvent="none").rows) == PURE_POINTS
    assert (
        points(read(content.replace(ending(PURE, cells), ending(MIXED, cells)), cosolvent=ETHANOL).rows) == MIXED_POINTS
    )


@pytest.mark.parametrize("content", [long("Tween", "0", "2"), long("F1 (mL/min),F2 (mL/min)", "2,0", "2,0.1")])
def test_rows_without_the_unlisted_substance_are_pure(read, content):
    assert points(read(content).rows) == PURE_POINTS


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("CO2 flow (g/min),Gas flow at outlet (L/min),Eluent flow (mL/min)", "2,1,1"),
        ("Pump (mL/min),Path length,Slope,Machine no.", "2,0.1,0.03,2"),
        ("Pump (mL/min),Make-up flow (mL/min),Cuvette,Notes", "1,0.5,0.5,mixture of drug and glass beads"),
        ("Cell volume (mL),Notes", "70,glass beads added"),
        ("Notes", "HPLC: formic acid as modifier"),
    ],
)
def test_the_rigs_own_settings_are_no_sign(read, header, cells):
    assert points(read(f"{HEAD},{header}|{ending(PURE, cells)}").rows) == PURE_POINTS


def test_an_unknown_name_beside_a_sheet_of_co2_may_be_a_fluid(read):
    book = {"CO2": f"{HEAD}|{PURE}", "Novec 649": f"{HEAD}|{MIXED}"}
    assert points(read(book, "naproxen").rows) == PURE_POINTS
    rows = read(book, "naproxen", cosolvent=ETHANOL).rows
    assert (points(rows), set(rows.compound)) == (PURE_POINTS + MIXED_POINTS, {"naproxen"})


def test_a_refrigerants_number_is_a_sign(read):
    assert not has_pure_rows(read, f"Measured in R-32|{HEAD}|{PURE}")


def test_remarks_and_a_sheets_name_that_say_nothing_known_are_shown(read):
    notes = " ".join(read({"Anna": f"{HEAD},Notes|{PURE},cloudy"}, "naproxen").notes)
    assert "remarks 'cloudy'" in notes
    assert "sheet's name, 'Anna'" in notes


def test_a_solute_may_be_a_cosolvent_elsewhere(read):
    assert points(read(f"Compound: menthol|{HEAD}|{PURE}", "menthol").rows) == PURE_POINTS


OPEN = {
    "by volume": (long("Ethanol (% v/v)", "0", "4"), "by volume", {"cosolvent": "3 mol% ethanol"}),
    "no basis": (long("Ethanol (%)", "0", "3"), "--unit cosolvent=mol%", {"units": {"cosolvent": "mol%"}}),
    "no name": (long("y3", "0", "0.03"), "--measured-with ethanol", {"cosolvent": "EtOH"}),
    "no amount": (long("Cosolvent", "none", "ethanol"), "known amount", {"cosolvent": "3 mol% ethanol"}),
    "two at once": (long("Ethanol (mol%),Water (mol%)", "0,0", "3,1"), "Several", {"cosolvent": "ethanol"}),
}


@pytest.mark.parametrize(("content", "cause", "declared"), OPEN.values(), ids=OPEN)
def test_what_is_open_is_asked_for_and_can_be_declared(read, write, content, cause, declared):
    reading = read(content)
    assert points(reading.rows) == PURE_POINTS
    assert reading.set_aside.reason.tolist() == ["cosolvent"] * 3
    assert any(cause in note for note in reading.notes)
    with pytest.raises(InputError, match=cause):
        read_measurements(write(content), cosolvents=True)
    assert points(read(content, **declared).rows) == PURE_POINTS + MIXED_POINTS


@pytest.mark.parametrize(
    "content",
    [
        f"{HEAD},Ethanol (mol%)|{ending(PURE, 0)}|308,120,4e-5,3|308,160,7e-5,n.d.|308,200,9e-5,|308,240,9e-5,3",
        f"{HEAD},Mix|{PURE.replace('|', ',A|', 1)}|{MIXED.replace('|', ',3 mol% EtOH|', 1)}",
        f"{HEAD},Note|{PURE}|{MIXED.replace('|', ',3 mol% EtOH from here on|', 1)}",
        "P (bar),y|T = 308 K|120,1e-5|160,2e-5|200,3e-5|T = 308 K + 3 mol% ethanol|120,4e-5|T = 318 K|120,5e-5",
    ],
)
def test_rows_that_may_share_a_cosolvent_are_set_aside(read, content):
    reading = read(content)
    assert points(reading.rows[reading.rows.cosolvent == ""]) == PURE_POINTS
    assert set(reading.set_aside.reason) == {"cosolvent"}


def test_a_fraction_that_could_be_the_amount_or_the_solubility_is_asked_about(read):
    content = f"{HEAD},y_water|308,120,1e-5,0.002|308,160,2e-5,0.003|308,200,3e-5,0.0035"
    with pytest.raises(InputError, match="--column cosolvent=HEADER"):
        read(content)
    assert read(content, columns={"cosolvent": "y_water"}).rows.cosolvent_mole_fraction.tolist() == [
        0.002,
        0.003,
        0.0035,
    ]


def test_a_sheet_of_notes_speaks_for_the_workbook(read):
    assert not has_pure_rows(read, {"Data": f"{HEAD}|{PURE}", "Methods": "CO2 and ethanol came from two pumps"})
    assert has_pure_rows(read, {"Data": f"{HEAD}|{PURE}", "Chemicals": "CO2,99.99%|Methanol,99.9%|Water,Milli-Q"})


def test_a_file_named_after_its_cosolvent_may_have_pure_rows(read):
    assert points(read(BOTH["sheets, one named"], "ethanol study").rows) == PURE_POINTS + MIXED_POINTS
    assert not has_pure_rows(read, BOTH["sheets, one named"], "acetone study")


def test_several_cosolvents_share_the_pure_rows(read):
    rows = read({name: long(f"{name} (mol%)", "0", "3") for name in ("Ethanol", "Acetone")}).rows
    assert rows.cosolvent.value_counts().to_dict() == {"": 3, "ethanol": 3, "acetone": 3}
    assert rows.series.nunique() == 1


def test_a_flush_with_pure_co2_does_not_make_its_row_pure(read):
    content = f"With {ETHANOL}|{HEAD},Notes|{MIXED},flushed with pure CO2 afterwards"
    assert points(read(content).rows) == MIXED_POINTS


def test_a_footnote_about_other_rows_gives_no_amount(read):
    content = f"{HEAD}|{PURE}|For the data with 3 mol% ethanol see the next file"
    with pytest.raises(InputError, match="--measured-with none"):
        read(content)
    assert points(read(content, cosolvent="none").rows) == PURE_POINTS


def test_declaring_none_does_not_pool_rows_that_are_spelled_out(read):
    assert points(read(BOTH["amount"], cosolvent="none").rows) == PURE_POINTS + MIXED_POINTS


def test_a_declaration_applies_to_a_file_that_says_nothing(read):
    assert points(read(f"{HEAD}|{MIXED}", cosolvent="3 mol% EtOH").rows) == MIXED_POINTS


# A mole of the mixture has 0.02 of solute (M = 200), 0.049 of ethanol and 0.931 of CO2: 4 + 2.2574 + 40.973 g.
@pytest.mark.parametrize("title", ["4.9 mol% ethanol overall", "4.7796 wt% ethanol overall", "5.2218 wt% ethanol"])
def test_amounts_become_solute_free_mole_fractions(read, title):
    rows = read(f"With {title}|Molar mass: 200|{HEAD}|308,200,0.02").rows
    assert rows.cosolvent_mole_fraction[0] == pytest.approx(0.05, rel=1e-4)


def test_a_frame_with_a_cosolvent_column_is_read():
    table = pd.DataFrame({"T (K)": 308, "P (bar)": 120, "y": [1e-5, 4e-5], "Acetone (mol%)": [0, 2]})
    assert read_measurements(table, cosolvents=True).cosolvent.tolist() == ["", "acetone"]
