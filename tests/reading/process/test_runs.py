import openpyxl
import pytest

from scsol.errors import InputError
from scsol.reading.process.names import size_headers
from scsol.reading.process.runs import read_process_table, size_column

TABLE = """Milling trials (simulated);;
Run;Excipient;Jar size (mL);d50 (µm);Time (min);PDI;d90 (µm);Moisture
1;PVP;25;3,5;10;0,2;9;1,1
2;pvp;50;2,5;20;0,2;8;1,2
3;HPMC;25;4,5;20;0,3;7;1,3
4;HPMC;50;n.d.;10;0,3;6;1,4
5;HPMC;50;1,5;10;0,3;6;1,5
Mean;;;3,0;;;;
"""


@pytest.fixture
def write(tmp_path):
    def write(text):
        (tmp_path / "runs.csv").write_text(text, encoding="cp1252")
        return tmp_path / "runs.csv"

    return write


def test_settings_are_factors_and_outcomes_are_not(write):
    table = read_process_table(write(TABLE))
    assert (table.response, table.factors) == ("d50 (µm)", ("Excipient", "Jar size (mL)", "Time (min)"))
    assert table.rows.to_numpy().tolist() == [
        ["PVP", 25, 10, 3.5, 3],
        ["PVP", 50, 20, 2.5, 4],
        ["HPMC", 25, 20, 4.5, 5],
        ["HPMC", 50, 10, 1.5, 7],
    ]


@pytest.mark.parametrize("size", ["x50 [µm]", "Dx (50)", "dp (µm)"])
def test_a_table_as_papers_print_it(write, size):
    path = write(
        f"Run,P (bar),T (K),Concentration (mg/mL),Drug:PVP,{size}\nUnprocessed,-,-,-,-,45\n"
        "1,100 (-1),308,10,1:2,3.5\n2,200 (+1),318,20,1:4,2.5\n3,100 (-1),318,20,1:2,4\n4,80,308,10,1:2,no powder\n"
    )
    assert size_column(path) == size
    assert read_process_table(path).rows.to_numpy().tolist() == [
        [100, 308, 10, "1:2", 3.5, 3],
        [200, 318, 20, "1:4", 2.5, 4],
        [100, 318, 20, "1:2", 4, 5],
    ]


def test_named_columns_and_a_filter(write):
    table = read_process_table(write(TABLE), response="D90", factors=["time"], where={"PDI": 0.3})
    assert table.rows.to_dict("list") == {"Time (min)": [20, 10, 10], "d90 (µm)": [7, 6, 6], "line": [5, 6, 7]}


def test_a_units_row_joins_the_headers(write):
    table = read_process_table(write("Time,Size\n(min),(nm)\n10,300\n20,200\n"))
    assert (table.factors, table.response) == (("Time (min)",), "Size (nm)")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2,5", "-2,5", "line 4.*not a positive size"),
        ("pvp;50", "pvp;fifty", "line 4.*not a number"),
        ("pvp;50", ";50", "line 4.*is blank"),
        ("pvp;50", "pvp;0,05 L", "line 4.*same unit"),
        ("Time (min)", "Excipient", "2 columns headed 'Excipient'"),
        ("0 (µm)", "", "--response"),
    ],
)
def test_faults_are_named(write, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_process_table(write(TABLE.replace(old, new)))


def test_size_column_tells_the_two_kinds_of_table_apart(write):
    assert size_column(write(TABLE)) == "d50 (µm)"
    assert size_column(write("T,P,Particle size\n308,120,3\n")) == "Particle size"
    assert size_column(write("T,P,y,Particle size\n308,120,1e-5,3\n")) is None
    assert size_column(write("T,P,Sample size\n308,120,3\n")) is None


def test_reads_the_liposome_screening(reference_data):
    table = read_process_table(reference_data / "data" / "liposome-screening.csv", where={"Populations": 1})
    assert (len(table.rows), table.response) == (575, "Size")
    assert {"LIPID NAME", "CHOL %", "DSPE-PEG %", "CHIP", "FRR", "TFR"} <= set(table.factors)
    assert not {"PDI", "Populations"} & set(table.factors)


def test_a_spanning_title_gives_the_unit_and_minitabs_star_is_no_size(write):
    table = read_process_table(
        write("Settings,,Size (nm),\nTime,%,d10,d50\n5,1,90,300\n5,2,*,*\n9,1,70,200\n9,2,60,180\n")
    )
    assert (table.factors, table.response, table.unit, len(table.rows)) == (("Time", "%"), "d50", "nm", 3)


@pytest.mark.parametrize("dash", ["-", "–", "[-]", "(-)"])
@pytest.mark.parametrize("size", [("d50", "µm"), ("d50 (µm)", "-")])
def test_a_dash_in_a_row_of_units_is_no_part_of_a_name(write, dash, size):
    runs = "100,1,35,4.1\n100,2,45,3.2\n200,1,45,2.6\n200,2,35,1.9\n"
    table = read_process_table(write(f"Pressure (bar),Ratio,T,{size[0]}\n{dash},{dash},(°C),{size[1]}\n{runs}"))
    assert (table.response, table.factors) == ("d50 (µm)", ("Pressure (bar)", "Ratio", "T (°C)"))


@pytest.mark.parametrize("header", ["Tamaño de partícula (µm)", "Taille des particules (nm)"])
def test_a_size_may_be_headed_in_another_language(header):
    assert size_headers(["Presión (bar)", header]) == [header]


@pytest.mark.parametrize(
    ("header", "cells", "sizes", "unit"),
    [
        ("Size", [(1.137, "µm"), (596, "nm"), (672, "nm")], [1137, 596, 672], "nm"),
        ("Size", [(1.137, "µm"), (1.596, "µm"), (2.315, "µm")], [1.137, 1.596, 2.315], "µm"),
        ("Size (µm)", [(1.137, ""), (596, "nm"), (672, "nm")], [1.137, 0.596, 0.672], "µm"),
    ],
)
def test_sizes_take_their_units_from_their_formats(tmp_path, header, cells, sizes, unit):
    book = openpyxl.Workbook()
    book.active.append(["P (bar)", header])
    for line, (value, shown) in enumerate(cells, 2):
        book.active.append([50 * line, value])
        book.active.cell(line, 2).number_format = f'0.00 "{shown}"' if shown else "General"
    book.save(tmp_path / "runs.xlsx")
    table = read_process_table(tmp_path / "runs.xlsx")
    assert (table.rows[header].tolist(), table.unit) == (sizes, unit)


@pytest.mark.parametrize("odd", ["1137 µm", "1.1", "1.100 nm", "3 kg"])
def test_a_size_whose_unit_is_in_doubt_is_not_converted(write, odd):
    with pytest.raises(InputError, match=f"line 2, column 'Size': '{odd}'"):
        read_process_table(write(f"P (bar),Size\n100,{odd}\n150,596 nm\n200,672 nm\n"))


def test_a_designs_symbols_are_no_mole_fractions(write):
    coded = "X1,X2,P (bar),T (K),Size (nm)\n-1,-1,100,308,500\n1,1,200,318,400\n"
    assert size_column(write(coded)) == "Size (nm)"
    assert size_column(write("P (bar),T (K),Y1 size (nm),Y2 PDI\n100,308,500,0.2\n200,318,400,0.3\n")) == "Y1 size (nm)"
    assert size_column(write("x2,P (bar),T (K),Size (nm)\n1e-5,100,308,500\n3e-5,200,318,400\n")) is None


def test_signs_beside_a_zero_are_coded_levels(write):
    table = read_process_table(write("A,B,Size (nm)\n-,-,400\n-,+,450\n+,-,300\n+,+,380\n0,0,370\n0,0,365"))
    assert table.rows["A"].tolist() == [-1, -1, 1, 1, 0, 0]
