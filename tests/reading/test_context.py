"""What stands around a number and changes its meaning: its format, a note, a sheet's name, a word in any language."""

import re
import zipfile

import openpyxl
import pytest

from scsol.errors import InputError
from scsol.reading.solubility.measurements import read_file
from scsol.reading.text.fluids import fluid_in

TABLE = "T (K),P (bar),y|308,120,1e-5|308,160,2e-5"
BY_VOLUME = "T (K),P (bar),S (g/L)|308,120,0.04|308,160,0.09"


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (1.25, '0.0"E-4"'),
        (1.25, r"0.0\E\-\4;[Red]0.0"),
        (1.25, '0.00" × 10⁻⁴"'),
        (125, 'General" ppm"'),
        (1.25e-4, '0.00E+00" mol/mol"'),
        (1.25e-4, r"0.00000_);\(0.00000\)"),
        (1.25e-4, '"y = "0.00E+00'),
    ],
)
def test_what_a_format_shows_after_the_digits_is_read(write, value, shown):
    path = write({"Sheet1": f"T (K),P (bar),y (mol/mol)|308,12,{value}"})
    book = openpyxl.load_workbook(path)
    book.active["C2"].number_format, book.active["B2"].number_format = shown, '0" MPa"'
    book.save(path)
    assert read_file(path).rows[["pressure_bar", "mole_fraction"]].to_numpy().tolist() == [[120, 1.25e-4]]


@pytest.mark.parametrize(("value", "shown"), [(1.25, "1,3E-4"), (1.25e-4, "1.25E-04"), (1.25e-4, "0.00")])
def test_so_it_is_in_ods(tmp_path, value, shown):
    def row(kind, cells):
        cell = '<table:table-cell office:value-type="{}" {}><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(cell.format(kind, *each) for each in cells)}</table:table-row>"

    rows = row("string", [("", text) for text in ("T (K)", "P (bar)", "y")])
    rows += row(
        "float", [(f'office:value="{number}"', text) for number, text in ((308, 308), (120, 120), (value, shown))]
    )
    with zipfile.ZipFile(tmp_path / "drug.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<content><table:table table:name="Sheet1">{rows}</table:table></content>')
    assert read_file(tmp_path / "drug.ods").rows.mole_fraction.tolist() == [1.25e-4]


@pytest.mark.parametrize("note", ["Pressures are gauge readings.", "P is relative to atmospheric", "All in bar(g)"])
def test_a_note_on_gauge_pressure_needs_the_unit(read, note):
    with pytest.raises(InputError, match="--unit pressure=barg"):
        read(f"{TABLE}|{note}")
    assert read(f"{TABLE}|{note}", units={"pressure": "barg"}).rows.pressure_bar[0] == 121.01325


@pytest.mark.parametrize("note", ["CO2 volume by wet gas meter", "Litres at STP", "Per L of CO2 at ambient conditions"])
def test_a_note_on_expanded_gas_must_be_checked(read, note):
    for declared in ({}, {"units": {"solubility": "g/L"}}):
        with pytest.raises(InputError, match=r"expanded gas.*--checked-text"):
            read(f"{BY_VOLUME}|{note}", "naproxen", **declared)
    assert len(read(f"{BY_VOLUME}|{note}", "naproxen", checked_text=note).rows) == 2


@pytest.mark.parametrize(
    "note", ["Read on a WIKA pressure gauge", "Gauge pressure was made absolute", "Stored at room temperature"]
)
def test_other_notes_do_not(read, note):
    assert len(read(f"{BY_VOLUME}|{note}", "naproxen").rows) == 2


@pytest.mark.parametrize("pure", ["binary", "no cosolvent", "neat", "scCO2"])
def test_an_unknown_sheet_beside_a_pure_one_is_not_pure(read, pure):
    rows = read({pure: TABLE, "doped": TABLE.replace("e-5", "e-4")}, "naproxen").rows
    assert rows[["compound", "mole_fraction"]].to_numpy().tolist() == [["naproxen", 1e-5], ["naproxen", 2e-5]]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Растворимость напроксена в СО2 с этанолом", "ethanol"),
        ("с добавкой ацетона", "acetone"),
        ("в присутствии изопропанола", "propan-2-ol"),
        ("Solubilità con metanolo", "methanol"),
        ("Rozpuszczalność z etanolem", "ethanol"),
        ("asetonlu", "acetone"),
        ("com água", "water"),
        ("με αιθανόλη", "ethanol"),
        ("エタノール添加時の溶解度", "ethanol"),
        ("에탄올 첨가", "ethanol"),
        ("حلالیت با اتانول", "ethanol"),
        ("加入异丙醇", "propan-2-ol"),
    ],
)
def test_a_solvent_is_known_in_any_language(read, text, name):
    assert fluid_in(text).names == (name,)
    with pytest.raises(InputError, match="may not be pure CO2"):
        read(f"{text}|{TABLE}")


@pytest.mark.parametrize(
    "text",
    ["Растворимость напроксена, статический метод", "Triamcinolone acetonide", "Hexanoic acid", "ナプロキセンの溶解度"],
)
def test_other_words_are_not(text):
    assert fluid_in(text) is None


def test_two_solutes_at_once_are_not_one_in_pure_co2(read):
    with pytest.raises(InputError, match="may not be pure CO2"):
        read(f"Solubility from an equimolar naproxen/ibuprofen solid|{TABLE}", "naproxen")
    assert len(read(f"Naproxen/carbon dioxide, static/gravimetric|{TABLE}", "naproxen").rows) == 2


@pytest.mark.parametrize(("mean", "value"), [("Mean (×10⁻⁶)", 11), ("Average", 11), ("avg × 10^5", 1.1)])
def test_a_mean_may_have_a_scale_of_its_own(read, mean, value):
    rows = read(f"T (K),P (bar),y1 (×10⁻⁶),y2 (×10⁻⁶),{mean}|308,120,10,12,{value}").rows
    assert rows.mole_fraction.tolist() == [1.1e-5]


@pytest.mark.parametrize(("unit", "value"), [("ppm by weight", 100), ("% by mass", 0.01)])
def test_the_basis_may_follow_the_parts(read, unit, value):
    rows = read(f"T (K),P (bar),Solubility ({unit})|308,120,{value}", molar_mass_g_mol=440.1).rows
    assert rows.mole_fraction[0] == pytest.approx(1e-5, rel=1e-3)


@pytest.mark.parametrize("other", ["BPR temp (°C)", "T chiller (°C)", "Preheater T (°C)"])
def test_the_cells_state_is_read_and_not_another_parts(read, other):
    rows = read(f"{other},Set T (°C),Set P (bar),y|70,35,120,1e-5|70,45,120,2e-5").rows
    assert rows[["temperature_k", "pressure_bar"]].to_numpy().tolist() == [[308.15, 120], [318.15, 120]]


@pytest.mark.parametrize(
    ("role", "header", "table"),
    [
        ("temperature", "BPR temp (°C)", "{},P (bar),y|35,120,1e-5|35,160,2e-5"),
        ("temperature", "T_chiller", "{},P (bar),y|35,120,1e-5|35,160,2e-5"),
        ("pressure", "Separator P (bar)", "T (°C),{},y|35,120,1e-5|35,160,2e-5"),
        ("pressure", "Cylinder pressure (bar)", "T (°C),{},y|35,120,1e-5|35,160,2e-5"),
        ("pressure", "Separator P (bar)", "Cell,Separator,Result|T (°C),P (bar),y|35,120,1e-5|35,160,2e-5"),
    ],
)
def test_another_parts_state_is_read_only_if_declared(read, role, header, table):
    with pytest.raises(InputError, match=f"--column {role}=HEADER"):
        read(table.format(header))
    rows = read(table.format(header), columns={role: header}).rows
    assert rows[["temperature_k", "pressure_bar"]].to_numpy().tolist() == [[308.15, 120], [308.15, 160]]


def test_a_stated_temperature_is_read_before_another_parts(read):
    table = "BPR temp (°C),P (bar),y|70,120,1e-5|70,160,2e-5"
    for rows in (read(f"T = 308 K|{table}").rows, read(table, temperature_k=308).rows):
        assert rows.temperature_k.tolist() == [308, 308]


@pytest.mark.parametrize("headers", ["Oven temp (°C),BPR pressure (bar)", "Bath T (°C),Pump P (bar)"])
def test_parts_at_the_cells_state_stand_for_it(read, headers):
    rows = read(f"{headers},y|35,120,1e-5").rows
    assert rows[["temperature_k", "pressure_bar"]].to_numpy().tolist() == [[308.15, 120]]


def test_the_advice_for_expanded_gas_gives_the_mole_fraction(read):
    # At 20 °C and 1 atm a mole of CO2 takes 23.93 L, so y = 1e-5 of naproxen (230.26 g/mol) is 9.62e-5 g/L.
    with pytest.raises(InputError, match="no declaration will do") as refusal:
        read("T (K),P (bar),S (g/L)|308,120,9.62e-5|Litres at STP", "naproxen")
    density = float(re.search(r"kg/L \(([\d.]+)", str(refusal.value))[1])
    rows = read(f"T (K),P (bar),S (g/kg)|308,120,{9.62e-5 / density}", "naproxen").rows
    assert rows.mole_fraction[0] == pytest.approx(1e-5, rel=2e-3)


@pytest.mark.parametrize("header", ["y (+ nicotinamide)", "y with ibuprofen", "y +saccharide"])
def test_a_column_with_an_added_solid_is_not_that_solids(read, header):
    rows = read(f"T (K),P (bar),y,{header}|308,120,1e-5,2e-5|308,160,2e-5,5e-5", "naproxen").rows
    assert rows[["compound", "mole_fraction"]].to_numpy().tolist() == [["naproxen", 1e-5], ["naproxen", 2e-5]]


def test_n_in_a_cosolvents_column_is_none(read):
    assert read("T (K),P (bar),EtOH?,y|308,120,N,1e-5|308,120,Y,7e-5").rows.mole_fraction.tolist() == [1e-5]


def test_the_advice_for_an_unread_scale_offers_that_scale(read):
    with pytest.raises(InputError, match=r"solubility=y\*1e4"):
        read("T (K),P (bar),y|308,120,0.1|308,160,0.2|To obtain the mole fraction divide y by 10^4.")


def test_a_table_pasted_from_a_pdf_with_its_caption_and_footer(read):
    rows = read(
        "Table 3|Experimental mole fraction solubility y2 of naproxen in CO2 at temperature T and pressure p.a"
        "|T/K p/MPa ρ/kg·m−3 105 y2|313.2 12.0 717.2 3.91 ± 0.12|16.0 794.6 6.89 ± 0.21|20.0 839.5 9.03 ± 0.27"
        "|a Standard uncertainties are u(T) = 0.1 K, u(p) = 0.1 MPa.|J. Simul. Data 201 (2026) 106021"
    ).rows
    assert rows[["temperature_k", "pressure_bar", "mole_fraction"]].to_numpy().tolist()[1] == [313.2, 160, 6.89e-5]
    assert len(rows) == 3


@pytest.mark.parametrize("note", ["Fluid: R-23", "CO2 was acidified", "y is in thousandths, as on the printout"])
def test_a_note_keeps_its_wording_where_spaces_part_the_cells(read, note):
    with pytest.raises(InputError, match=note[-4:]):
        read(f"{note}|{TABLE.replace(',', ' ')}")


def test_the_headers_of_a_calibration_are_no_sign(read):
    calibration = "Conc. in methanol (mg/L),Absorbance|2,0.1|4,0.2"
    assert len(read({"Results": TABLE, "UV calibration": calibration}, "naproxen").rows) == 2
    rows = read({"Results": TABLE, "UV calibration": f"3 mol% ethanol was added to the CO2|{calibration}"}).rows
    assert rows.cosolvent.tolist() == ["ethanol"] * 2


@pytest.mark.parametrize("header", ["T (K),P (bar),Kornmaß (µm)", "Drehzahl,Dauer,Kornmaß (µm)"])
def test_a_table_with_no_solubility_may_be_of_sizes(read, header):
    with pytest.raises(InputError, match=r"--response 'Kornmaß \(µm\)'"):
        read(f"{header}|308,120,12|308,160,9")


@pytest.mark.parametrize(
    "captions",
    [
        "T = 308 K|Restrictor temperature: 90 °C",
        "T = 308 K|Separator at 20 °C",
        "Data collected at 308 K|Pump T = 5 °C",
    ],
)
def test_a_caption_on_another_part_is_not_the_isotherms(read, captions):
    assert read(f"{captions}|P (bar),y|120,1e-5|160,2e-5").rows.temperature_k.tolist() == [308, 308]


def test_a_caption_that_names_a_known_solute_is_pointed_out(read):
    found = read(f"Solubility of naproxen in supercritical CO2|{TABLE}", "my-drug")
    assert set(found.rows.compound) == {"my-drug"}
    assert "The caption names 'naproxen'. If that is the solute, give --compound." in found.notes
