"""What was bought or is a refrigerant is a sign of another fluid, and a refusal leads to its true cause."""

import pytest

from scsol.errors import InputError
from scsol.reading.process.runs import read_process_table
from scsol.reading.solubility.measurements import read_file

TABLE = "T (K),P (bar),y|308,120,1e-5|308,160,2e-5|333,160,3e-5"


@pytest.mark.parametrize(
    "note",
    [
        "Cylinder: R-23 (Air Liquide 99.9%)",
        "Bottle R 23",
        "R116 was supplied by Linde",
        "Materials: R-41",
        "R-23 was cooled and pumped",
        "Run R12 used R-32",
        "Cylinder: Solkane (Solvay, 99.9%)",
        "Novec 649 (3M, purity 99%)",
        "Krypton (Linde 99.99%)",
        "Ethane, 99.5%, was purchased from Messer",
        "CO2 (99.99%) and thymol (Sigma, 98%)",
        "CO2: Solkane 4.5 g",
        "CO2: ethanol 4.5",
    ],
)
def test_a_refrigerant_or_another_supply_is_a_sign(read, note):
    for content in (f'"{note}"|{TABLE}', f'{TABLE}||"{note}"'):
        with pytest.raises(InputError, match="may not be pure CO2"):
            read(content, "naproxen")


@pytest.mark.parametrize(
    "note",
    [
        "Run R23",
        "Runs R11 to R14",
        "Batch no. R-22",
        "Notebook R-87",
        "Chiller: R-404A",
        "The pump head's chiller runs on R-22",
        "Cylinder: CO2 (Air Liquide 99.9%)",
        "Cylinder (Linde, 99.99%)",
        "Naproxen sodium (Sigma, 98%)",
        "Supplied as the HCl salt (Merck, 99%)",
        "Collected in ethanol (Merck, 99.9%)",
        "CO2: Linde 4.5",
        "CO2: Linde 4.5 (99.995%)",
    ],
)
def test_labels_chillers_and_expected_supplies_are_none(read, note):
    for content in (f'"{note}"|{TABLE}', f'{TABLE}||"{note}"'):
        assert read(content, "naproxen").rows.cosolvent.tolist() == [""] * 3


def with_column(header, cells):
    return "|".join(map(",".join, zip(TABLE.split("|"), [header, *cells.split()], strict=True)))


@pytest.mark.parametrize("header", ["Run", "Sample", "Sample ID", "Run no.", "Versuch"])
def test_a_column_of_labels_names_no_refrigerant(read, header):
    cells = "R10 R11 R12" if header == "Versuch" else "R11 R12 R13"
    assert read(with_column(header, cells), "naproxen").rows.cosolvent.tolist() == [""] * 3


@pytest.mark.parametrize("header", ["Cylinder", "Notes"])
def test_another_column_may_name_one(read, header):
    with pytest.raises(InputError, match="may not be pure CO2"):
        read(with_column(header, "R23 R23 R23"), "naproxen")


def test_a_table_of_sizes_is_offered_its_own_header(write):
    path = write("X1;X2;Pressão (bar);Temperatura (°C);Tamanho (nm)|-1;-1;120;35;439|1;-1;180;35;235|-1;1;120;55;623")
    with pytest.raises(InputError, match=r"`--response 'Tamanho \(nm\)'`"):
        read_file(path)
    assert read_process_table(path, response="Tamanho (nm)")


def test_a_wavelength_is_not_offered_as_a_size(read):
    with pytest.raises(InputError, match="is negative") as refusal:
        read("T (K),P (bar),y,Abs 254 nm|308,120,-1e-5,0.2")
    assert "--response" not in str(refusal.value)


def test_a_lost_power_joins_an_uncertainty_too(read):
    rows = read("T/K p/MPa 106 y2 106 U(y2)|308.15 12.0 4.33 0.17|308.15 16.0 6.57 0.26").rows
    assert rows.mole_fraction.tolist() == pytest.approx([4.33e-6, 6.57e-6])
    assert rows.expanded_uncertainty.tolist() == pytest.approx([0.17e-6, 0.26e-6])


@pytest.mark.parametrize("columns", [{}, {"solubility": "摩尔分数"}])
@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_only_garbled_headers_get_the_advice_to_save_as_utf8(tmp_path, columns, encoding):
    path = tmp_path / "drug.csv"
    path.write_text("甲乙/K,丙丁/MPa,摩尔分数\n308,12,1e-5\n308,16,2e-5\n", encoding)
    with pytest.raises(InputError) as refusal:
        read_file(path, {"columns": columns})
    assert ("UTF-8" in str(refusal.value)) == (encoding == "gbk")


def test_a_third_substance_comes_before_other_doubts_about_its_note(read):
    with pytest.raises(InputError, match=r"(?s)line 6: [^\n]*it names 'menthol'.*line 6: [^\n]*not be measurements"):
        read(f'{TABLE}||"The cell also held menthol. The last point was interpolated."', "naproxen")
