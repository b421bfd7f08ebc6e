"""The benchmarks pass their thresholds, and the manual and the README say what they measure."""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("reference_data")]

ROOT = Path(__file__).parents[2]
NUMBER = re.compile(r"\d+(?:\.\d+)?")
PAGES = {
    **dict.fromkeys(["accuracy", "intervals", "planner"], "accuracy.md"),
    "new_compound": "structure.md",
    "campaign": "campaign.md",
    "cosolvent": "cosolvents.md",
    "notes": "input-formats.md",
}
README_ROWS = {
    "Most of a table": "Interpolation",
    "All but the hottest isotherm": "Hottest isotherm",
    "Six random points": "Six random points",
    "Six points that scsol chooses": "Six chosen points",
}


@cache
def run(name):
    return subprocess.run([sys.executable, ROOT / "benchmarks" / f"{name}.py"], capture_output=True, text=True)


def tables(text):
    return [block.strip() for block in text.split("\n\n") if block.startswith("|")]


def cells(text, *labels):
    """Those that follow `labels` in the first row that starts with them."""
    rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in text.splitlines())
    return next(row[len(labels) :] for row in rows if row[: len(labels)] == list(labels))


def agree(printed, measured):
    """But for the last digit, which another machine may round the other way."""
    return abs(float(printed) - float(measured)) < 1.5 * 10 ** -len(measured.partition(".")[2])


@pytest.mark.parametrize("name", [*PAGES, "slips", "thermodynamic"])
def test_it_passes_its_thresholds(name):
    assert run(name).returncode == 0, run(name).stderr


@pytest.mark.parametrize("name", PAGES)
def test_the_manual_has_its_tables(name):
    page = (ROOT / "docs" / PAGES[name]).read_text(encoding="utf-8")
    printed = {NUMBER.sub("#", table): table for table in tables(page)}
    assert tables(run(name).stdout)
    for table in tables(run(name).stdout):
        ours = printed.get(NUMBER.sub("#", table))
        assert ours, f"docs/{PAGES[name]} lacks:\n{table}"
        assert all(map(agree, NUMBER.findall(ours), NUMBER.findall(table))), f"docs/{PAGES[name]} should say:\n{table}"


def test_the_readme_quotes_them():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for label, protocol in README_ROWS.items():
        rows = (cells(run("accuracy").stdout, table, protocol) for table in ("solubility", "library"))
        measured = [figure for row in rows for figure in NUMBER.findall(f"{row[2]} {row[4]}")]
        quoted = NUMBER.findall(" ".join(cells(readme, label)))
        assert len(quoted) == len(measured)
        assert all(map(agree, quoted, measured)), (label, measured)
    coverage = [float(cells(run("intervals").stdout, "solubility", each)[2]) for each in README_ROWS.values()]
    quoted = re.search(r"90% intervals cover (\d+) to (\d+)%", " ".join(readme.split())).groups()
    assert [float(each) for each in quoted] == pytest.approx([min(coverage), max(coverage)], abs=1)
