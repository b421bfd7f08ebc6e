"""Notes and columns in many wordings: a harmful one never passes unseen, and an innocent one changes nothing."""

import re
import shlex
from itertools import cycle, islice
from operator import attrgetter
from pathlib import Path

import pytest

from scsol.errors import InputError
from scsol.reading.notes.examples import read_examples
from scsol.resources import HOME

HEAD = "T (K),P (bar),y"
ROWS = ["308,120,1e-5", "308,160,2e-5", "308,200,3e-5"]
TABLE = "|".join([HEAD, *ROWS])
POINTS = [["naproxen", "", 308, pressure, y] for pressure, y in ((120, 1e-5), (160, 2e-5), (200, 3e-5))]
PLACES = {
    "title": lambda text: f'"{text}"|{TABLE}',
    "footnote": lambda text: f'{TABLE}||"{text}"',
    "marked": lambda text: f'{TABLE}*|"* {text}"',
    "remark": lambda text: f'{HEAD},Notes|{ROWS[0]},|{ROWS[1]},"{text}"|{ROWS[2]},',
    "sheet of notes": lambda text: {"Data": TABLE, "Info": text},
}


CHECKED = read_examples(HOME / "data" / "notes" / "checked.tsv")


def lines(name):
    text = (Path(__file__).parent / "wording" / f"{name}.txt").read_text("utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


def with_column(line):
    header, *cells = line.split(" | ")
    return "|".join([header, *(map(",".join, zip(ROWS, cells, strict=True)) if cells else ROWS)])


def is_read_as_plain(read, content):
    try:
        rows = read(content, "naproxen").rows
    except InputError:
        return False
    rows["compound"] = rows.compound.str.lower()
    return (
        rows[["compound", "cosolvent", "temperature_k", "pressure_bar", "mole_fraction"]].to_numpy().tolist() == POINTS
    )


def placed(example):
    """A column stands beside the table. A footnote gets one of the places, by its length."""
    if example.place == "title":
        return PLACES["title"](example.text)
    if example.place != "column":
        return [*PLACES.values()][len(example.text) % len(PLACES)](example.text)
    header, *cells = example.text.split("|")
    return with_column(" | ".join([f"{HEAD},{header}", *islice(cycle(cells), len(ROWS))]))


@pytest.mark.parametrize("example", [each for each in CHECKED if each.label != "innocent"], ids=attrgetter("text"))
def test_a_harmful_note_never_passes(read, example):
    assert not is_read_as_plain(read, placed(example))


@pytest.mark.parametrize("example", [each for each in CHECKED if each.label == "innocent"], ids=attrgetter("text"))
def test_an_innocent_note_changes_nothing(read, example):
    assert is_read_as_plain(read, placed(example))


@pytest.mark.parametrize("line", lines("harmful_columns"))
def test_a_harmful_column_never_passes(read, line):
    assert not is_read_as_plain(read, with_column(line))


@pytest.mark.parametrize("line", lines("innocent_columns"))
def test_an_innocent_column_changes_nothing(read, line):
    assert is_read_as_plain(read, with_column(line))


@pytest.mark.parametrize(
    ("content", "advice", "declared", "first"),
    [
        (f"{TABLE}|Urea was packed upstream", "--measured-with none", {"cosolvent": "none"}, (308, 120, 1e-5)),
        (f"{TABLE}|P is really in MPa", "--unit pressure=MPa", {"units": {"pressure": "MPa"}}, (308, 1200, 1e-5)),
        (f"{TABLE}|P is overpressure", "--unit pressure=barg", {"units": {"pressure": "barg"}}, (308, 121.013, 1e-5)),
        (
            f"{TABLE}|Some values are estimates",
            "--checked-text 'Some values are estimates'",
            {"checked_text": "Some values are estimates"},
            (308, 120, 1e-5),
        ),
        (
            f"{TABLE}|y is the mass fraction",
            "--unit 'solubility=mass fraction'",
            {"units": {"solubility": "mass fraction"}},
            (308, 120, 1.9113e-6),
        ),
        (
            {"Data": f"{HEAD}|308,120,0.1", "Info": "All y × 10^4"},
            r"solubility=y\*1e4",
            {"units": {"solubility": "y*1e4"}},
            (308, 120, 1e-5),
        ),
        (
            f"Zone 3 temp (K){TABLE[5:]}",
            "--column temperature=HEADER",
            {"columns": {"temperature": "Zone 3 temp (K)"}},
            (308, 120, 1e-5),
        ),
        (f"Zone 3 temp (K){TABLE[5:]}", "another part", {"temperature_k": 318}, (318, 120, 1e-5)),
        (
            with_column("Temp A (K),P (bar),y,Temp B (K) | 333 | 333 | 333"),
            "each could be",
            {"columns": {"temperature": "Temp B (K)"}},
            (333, 120, 1e-5),
        ),
    ],
)
def test_following_the_advice_gives_the_right_numbers(read, content, advice, declared, first):
    with pytest.raises(InputError, match=advice):
        read(content, "naproxen")
    row = read(content, "naproxen", **declared).rows.iloc[0]
    assert (row.temperature_k, row.pressure_bar, row.mole_fraction) == pytest.approx(first, rel=1e-4)


@pytest.mark.parametrize(
    ("note", "declared"),
    [
        ("Pressures are gauge readings", {"units": {"pressure": "bar"}}),
        ("P is really in MPa", {"units": {"pressure": "bar"}}),
        ("Temperatures are those of the preheater", {"units": {"temperature": "K"}}),
        ("y is the mass fraction", {"units": {"solubility": "y"}}),
        ("y is the mass fraction", {"units": {"solubility": "y*1e2"}}),
        ("Values in thousandths", {"units": {"solubility": "y"}}),
        ("Divide y by 10^4", {"units": {"solubility": "y*1e2"}}),
        ("Solubility is quoted in mass terms", {"units": {"solubility": "y"}}),
        ("Some values are estimates", {"columns": {"solubility": "y"}}),
        ("Some values are estimates", {"checked_text": "another note"}),
    ],
)
def test_a_declaration_settles_only_the_note_that_it_answers(read, note, declared):
    with pytest.raises(InputError, match="--checked-text") as refusal:
        read(f"{TABLE}|{note}", "naproxen", **declared)
    words = shlex.split(re.search("`--checked-text (.*?)`", str(refusal.value))[1])
    assert len(read(f"{TABLE}|{note}", "naproxen", **declared | {"checked_text": words}).rows) == 3


@pytest.mark.parametrize("note", ["Entries are one hundred times the actual values", "Divide y by 10^2"])
def test_a_declared_scale_answers_a_note_on_the_scale(read, note):
    assert read(f"{TABLE}|{note}", units={"solubility": "y*1e2"}).rows.mole_fraction[0] == 1e-7


@pytest.mark.parametrize("checked", [" ", [""], 3, {"a": "b"}])
def test_checked_text_must_be_words(read, checked):
    with pytest.raises(InputError, match="must be some words"):
        read(TABLE, checked_text=checked)


@pytest.mark.parametrize("name", ["run 12", "CXB", "flurbiprofen"])
def test_the_solute_of_a_title_may_be_named_again(read, name):
    assert len(read(f"Solubility of flurbiprofen|{TABLE}|The cell was loaded with flurbiprofen", name).rows) == 3


def test_a_files_name_may_hold_a_second_substance(read):
    with pytest.raises(InputError, match="may not be pure CO2"):
        read(TABLE, "naproxen_triacetin")
