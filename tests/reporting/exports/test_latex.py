import shutil
import subprocess

import pandas as pd
import pytest

from scsol.reporting.exports.latex import escape, latex_document
from scsol.reporting.table import Table


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("a$b_c%", r"a\$b\_c\%"),
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("^^5c~#&", r"\textasciicircum{}\textasciicircum{}5c\textasciitilde{}\#\&"),
        ("<b>", r"\ensuremath{<}b\ensuremath{>}"),
        ("Δ⁹-THC", r"\ensuremath{\Delta}\textsuperscript{9}-THC"),
        ("1×10⁻⁴", r"1\ensuremath{\times}10\textsuperscript{\ensuremath{-}4}"),
        ("two\n\nlines", "two  lines"),
    ],
)
def test_escape(text, latex):
    assert escape(text) == latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex on PATH")
def test_the_documents_compile_and_fit_the_page(loxoprofen_page, hostile_page, tmp_path):
    names = ["[1,1'-biphenyl]-4-ol", "*x", "αβγδεζηθικλμνξοπρςστυφχψω", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", "(±)-é µ ° ′ ≤ |"]
    odd = latex_document("names", [Table("names", "Names", pd.DataFrame({"name": names}))]).encode()
    for document in (loxoprofen_page.file("tables.tex"), hostile_page.file("tables.tex"), odd):
        (tmp_path / "tables.tex").write_bytes(document)
        (tmp_path / "tables.aux").unlink(missing_ok=True)
        run = subprocess.run(["pdflatex", "-interaction=nonstopmode", "tables.tex"], cwd=tmp_path, capture_output=True)
        assert run.returncode == 0, run.stdout
        assert b"Overfull" not in run.stdout
