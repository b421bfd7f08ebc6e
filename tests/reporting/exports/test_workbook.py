import io

import openpyxl
import pandas as pd

from scsol.reporting.exports.workbook import workbook
from scsol.reporting.table import Table


def test_text_is_never_a_formula_or_a_link():
    names = ["=1+1", "{=1+1}", "@SUM(1)", "https://example.invalid", "<script>alert(1)</script>", "β-carotene"]
    sheet = openpyxl.load_workbook(io.BytesIO(workbook([Table("names", "=2", pd.DataFrame({"=3": names}))])))["names"]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["A"]] == [
        (name, "s", None) for name in ["=2", "=3", *names]
    ]


def test_numbers_are_numbers_and_unrounded(loxoprofen_page, loxoprofen_table):
    sheets = pd.read_excel(
        io.BytesIO(loxoprofen_page.file("tables.xlsx")), sheet_name=None, header=1, engine="openpyxl"
    )
    assert sheets["measurements"]["y (mole fraction)"].tolist() == loxoprofen_table.mole_fraction.tolist()
    assert {"summary", "operating-window", "leaderboard", "constants", "crossover", "enthalpies"} <= set(sheets)
