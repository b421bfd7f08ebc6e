"""A model's sheet, table or rows are not measurements, whatever the model is called; other labels keep theirs."""

import pytest

from scsol.errors import InputError

HEAD = "T (K),P (bar),y"
MEASURED = ["308,120,1e-5", "308,160,2e-5", "308,200,4e-5"]
OTHER = ["308,120,1.1e-5", "308,160,1.9e-5", "308,200,4.2e-5"]


def table(rows, label=None):
    return "|".join(rows if label is None else [f"{row},{label}" for row in rows])


LAYOUTS = {
    "sheets": lambda own, other: {own: f"{HEAD}|{table(MEASURED)}", other: f"{HEAD}|{table(OTHER)}"},
    "tables": lambda own, other: f"{own}|{HEAD}|{table(MEASURED)}||{other}|{HEAD}|{table(OTHER)}",
    "model first": lambda own, other: f"{other}|{HEAD}|{table(OTHER)}||{own}|{HEAD}|{table(MEASURED)}",
    "sources": lambda own, other: f"{HEAD},Source|{table(MEASURED, own)}|{table(OTHER, other)}",
    "types": lambda own, other: f"{HEAD},Type|{table(MEASURED, own)}|{table(OTHER, other)}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("own", "model"), [("Measured", "PR-EoS"), ("Experimental data", "SRK"), ("exp", "M1 model")])
def test_a_models_values_are_left_out(read, layout, own, model):
    reading = read(LAYOUTS[layout](own, model), "naproxen")
    assert reading.rows.mole_fraction.tolist() == [1e-5, 2e-5, 4e-5]
    assert set(reading.rows.series) == {"naproxen@naproxen"}
    assert any(f"{model!r} were taken for a model's" in note for note in reading.notes)


@pytest.mark.parametrize("layout", ["sheets", "sources"])
@pytest.mark.parametrize(("own", "model"), [("This work", "SRK"), ("Data", "PC-SAFT")])
def test_so_they_are_where_nothing_says_measured(read, layout, own, model):
    assert read(LAYOUTS[layout](own, model)).rows.mole_fraction.tolist() == [1e-5, 2e-5, 4e-5]


@pytest.mark.parametrize(
    ("layout", "own", "other"),
    [
        *(
            (layout, *names)
            for layout in LAYOUTS
            for names in (("exp", "ANN"), ("Observed", "M1"), ("Exp.", "Garlapati"))
        ),
        ("sheets", "Measured", "Random forest"),
        ("sources", "Naproxen (exp)", "Naproxen (M1)"),
    ],
)
def test_another_name_beside_measured_is_asked_about(read, layout, own, other):
    with pytest.raises(InputError, match="Add 'model' or 'measured'"):
        read(LAYOUTS[layout](own, other), "naproxen")
    assert len(read(LAYOUTS[layout](own, f"{other} model"), "naproxen").rows) == 3
    assert len(read(LAYOUTS[layout](own, f"{other} measured"), "naproxen").rows) == 6


@pytest.mark.parametrize("layout", ["sheets", "tables", "sources"])
@pytest.mark.parametrize(
    ("own", "other"),
    [
        ("Measured", "Ibuprofen"),
        ("Measured", "Smith 2010"),
        ("Measured", "Run 2"),
        ("Measured", "M1 measured"),
        ("Exp 1", "Anna"),
        ("Export", "M1"),
        ("XA measured", "XB"),
        ("This work", "Kumar"),
        ("Naproxen", "Prednisolone"),
    ],
)
def test_other_labels_keep_their_rows(read, layout, own, other):
    assert len(read(LAYOUTS[layout](own, other)).rows) == 6


@pytest.mark.parametrize("layout", ["tables", "types"])
def test_a_remark_is_no_models_name(read, layout):
    assert len(read(LAYOUTS[layout]("Measured", "after lunch")).rows) == 6


def test_a_sheet_of_other_solutes_is_no_models(read):
    sheets = {"Measured": f"{HEAD},Drug|{table(MEASURED, 'XA')}", "March": f"{HEAD},Drug|{table(OTHER, 'XB')}"}
    assert set(read(sheets).rows.compound) == {"XA", "XB"}


def test_every_isotherm_of_a_models_table_is_left_out(read):
    isotherms = "T = 308 K|P (bar),y|120,{0}e-5|160,{0}.5e-5|T = 318 K|120,{0}.1e-5|160,{0}.7e-5"
    rows = read(f"{isotherms.format(1)}||Chrastil model|{isotherms.format(2)}").rows
    assert rows.mole_fraction.tolist() == [1e-5, 1.5e-5, 1.1e-5, 1.7e-5]


def test_prednisolone_is_no_prediction(read):
    rows = read("T (K),P (bar),y naproxen,y prednisolone|308,120,1e-5,1e-7|308,160,2e-5,3e-7").rows
    assert set(rows.compound) == {"naproxen", "prednisolone"}


@pytest.mark.parametrize("header", ["y media", "y Hojjati"])
def test_a_mean_or_a_quoted_column_is_not_called_calculated(read, header):
    reading = read(f"{HEAD},{header}|308,120,1e-5,1.1e-5|308,160,2e-5,1.9e-5|308,200,4e-5,4.2e-5")
    assert any(header in note and "a mean or another source" in note for note in reading.notes)
