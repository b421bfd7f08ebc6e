"""Simulated tables, in the forms in which design software and notebooks save them."""

import json
import re
import shlex
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel

from scsol.cli.main import main
from scsol.errors import InputError
from scsol.reading.process.evidence import RunColumn, p_of_effect
from scsol.reading.process.runs import read_process_table
from scsol.resources import HOME

INPUTS = Path(__file__).parents[1] / "inputs/faults"
FACTORS = ["Pressure (bar)", "Temperature (C)", "Feed (mg/mL)"]
CUBE, AXES = list(product((-1, 1), repeat=3)), [*np.eye(3), *-np.eye(3)]
CODED = {
    "factorial": list(product((-1, 0, 1), (-1, 0, 1), (-1, 1))),
    "triplicates": CUBE * 3,
    "cube and centre": CUBE + [(0, 0, 0)] * 3,
    "composite": CUBE + [1.682 * axis for axis in AXES] + [(0, 0, 0)] * 6,
    "box-behnken": [p for p in product((-1, 0, 1), repeat=3) if p.count(0) == 1] + [(0, 0, 0)] * 3,
    "L9": [(a - 1, b - 1, (a + b) % 3 - 1) for a, b in product(range(3), repeat=2)],
    "one at a time": [(0, 0, 0)] + [step * axis for axis in np.eye(3) for step in (-1, 1, 2)],
}


def design(name, seed=0):
    coded, generator = np.array(CODED[name], float), np.random.default_rng(seed)
    table = pd.DataFrame(([150, 45, 10] + coded * [50, 10, 5]).round(2), columns=FACTORS)
    table["d50 (µm)"] = np.exp(1.5 + coded @ [-0.3, 0.15, 0.2] + generator.normal(0, 0.05, len(coded))).round(2)
    return table, coded, generator


@pytest.fixture
def read(tmp_path):
    def read(table, **options):
        (tmp_path / "runs.csv").write_text(table if isinstance(table, str) else table.to_csv(index=False), "utf-8")
        return read_process_table(tmp_path / "runs.csv", **options)

    return read


def check(capsys, path, *options):
    status = main(["check", str(path), "--json", *options])
    out, err = capsys.readouterr()
    return json.loads(out) if status == 0 else err


@pytest.mark.parametrize(
    ("path", "runs"),
    [
        *((INPUTS / f"{name}.csv", 18) for name in ("run-label", "tall-header", "sparse-column")),
        (INPUTS / "section-rows.csv", 17),
        (INPUTS / "spaced-signs.csv", 13),
        (HOME / "examples/sas-design.csv", 15),
        (HOME / "examples/taguchi-design.csv", 9),
    ],
)
def test_files_give_three_numeric_factors(capsys, path, runs):
    report = check(capsys, path)
    assert (len(report["factors"]), report["runs"], report["findings"]) == (3, runs, [])
    assert read_process_table(path).rows.select_dtypes("number").shape[1] == 5


def test_both_declarations_that_a_refusal_offers_work(capsys):
    path = INPUTS / "outcome-left-of-size.csv"
    message = check(capsys, path)
    assert "'Agglomerated'" in message
    without, including = (shlex.split(options) for options in re.findall("--factor .*", message))
    assert check(capsys, path, *without)["factors"] == FACTORS
    assert check(capsys, path, *including)["factors"] == [*FACTORS, "Agglomerated"]


def test_check_shows_what_was_left_out_and_why(capsys):
    assert main(["check", str(INPUTS / "run-label.csv")]) == 0
    out = capsys.readouterr().out
    assert "Pressure (bar): 100, 150, 200" in out
    assert "Group: a run counter" in out


@pytest.mark.parametrize("name", CODED)
@pytest.mark.parametrize("lost", [0, 1, 2])
def test_innocent_designs_pass_in_any_order_and_with_runs_lost(read, name, lost):
    for seed in range(4):
        table = read(design(name)[0].sample(frac=1, random_state=seed).iloc[lost:])
        assert (list(table.factors), table.warnings) == (FACTORS, [])


@pytest.mark.parametrize("name", CODED)
@pytest.mark.parametrize("place", [0, 3, 4])
@pytest.mark.parametrize("kind", ["fine", "whole", "grade", "flag", "counter", "label"])
def test_a_column_of_unknown_name_never_passes_unannounced(read, name, place, kind):
    table, _, generator = design(name)
    linked = table["d50 (µm)"] * generator.lognormal(0, 0.1, len(table))
    column = {
        "fine": (linked / 17).round(3),
        "whole": (13 * linked).round(),
        "grade": pd.cut(linked, 3, labels=["free", "fair", "poor"]),
        "flag": np.where(linked > linked.quantile(0.7), "ja", "nein"),
        "counter": generator.permutation(len(table)) + 101,
        "label": [f"KX-{index}" for index in range(len(table))],
    }[kind]
    table.insert(place, "Qux", column)
    try:
        found = read(table)
    except InputError as error:
        message = str(error)
        assert kind in ("grade", "flag")
        assert "Column 'Qux'" in message
    else:
        assert list(found.factors) == FACTORS or "'Qux'" in " ".join(found.warnings)


@pytest.mark.parametrize("name", ["cube and centre", "composite", "box-behnken"])
def test_minitab_and_jmp_labels_are_not_factors(read, name):
    table, coded, generator = design(name)
    kind = np.count_nonzero(coded, axis=1)
    labels = {
        "StdOrder": generator.permutation(len(table)) + 1,
        "RunOrder": np.arange(len(table)) + 1,
        "PtType": np.array([0, -1, 2, 1])[kind],
        "Blocks": 1 + np.arange(len(table)) % 2,
        "Punktart": np.array(["Mitte", "Stern", "Kante", "Ecke"])[kind],
        "Pattern": ["".join("0+−"[int(np.sign(level))] for level in run) for run in coded],
    }
    found = read(pd.concat([pd.DataFrame(labels), table], axis=1))
    assert (list(found.factors), list(found.left_out), found.warnings) == (FACTORS, list(labels), [])


def test_design_expert_marks_its_factors(read):
    table = design("composite")[0]
    table.insert(0, "Std", range(1, 21))
    table.insert(4, "Loading", [1, 2] * 10)
    top = ",Factor 1,Factor 2,Factor 3,Response 1,Response 2\nStd,A:P,B:T,C:Feed,Loading,Size\n,bar,°C,mg/mL,%,nm\n"
    found = read(top + table.to_csv(index=False, header=False))
    assert (found.factors, found.response) == (("A:P (bar)", "B:T (°C)", "C:Feed (mg/mL)"), "Size (nm)")
    assert found.unit == "nm"


def test_coded_twins_and_worked_out_columns_are_left_out(read):
    table, coded, _ = design("factorial")
    table.insert(2, "Density (kg/m3)", (table[FACTORS[0]] ** 0.5 * 2777 / table[FACTORS[1]]).round(1))
    assert list(read(pd.concat([pd.DataFrame(coded, columns=list("ABC")), table], axis=1)).factors) == FACTORS


def test_logged_set_points_are_factors(read):
    table, _, generator = design("factorial")
    table[FACTORS[0]] += generator.normal(0, 0.4, len(table)).round(1)
    assert list(read(table).factors) == FACTORS


@pytest.mark.parametrize("header", ["Dissolution temperature (C)", "Stirrer diameter (mm)"])
def test_a_place_in_the_plan_overrules_a_header(read, header):
    found = read(design("factorial")[0].rename(columns={FACTORS[1]: header}))
    assert (found.factors[1], found.response) == (header, "d50 (µm)")


def test_a_factor_is_not_lost_behind_a_later_column_with_its_header(read):
    table = design("factorial")[0]
    table.insert(3, FACTORS[1], 25, allow_duplicates=True)
    with pytest.raises(InputError, match="2 columns headed 'Temperature"):
        read(table)


def test_a_spread_may_follow_each_outcome(read):
    table, _, generator = design("factorial")
    outcomes = pd.DataFrame(generator.uniform(0.1, 0.4, (len(table), 3)).round(3), columns=["SD", "PDI", "SD"])
    found = read(pd.concat([table, outcomes], axis=1))
    assert (list(found.factors), list(found.left_out)) == (FACTORS, ["SD", "PDI", "SD column 7"])


def test_a_column_that_chooses_the_runs_is_no_factor_of_them(read):
    found = read(design("factorial")[0], where={"Feed": 5})
    assert (list(found.factors), list(found.left_out)) == (FACTORS[:2], FACTORS[2:])


def test_a_notebook_without_a_plan(read):
    found = read(
        "Date,Batch,Solvent,P (bar),T (°C),Flow (mL/min),Mean size (µm),Look,Comment\n"
        "3.2.25,A1,DMSO,100,40,1,5.1,needles,\n3.2.25,A2,DMSO,120,40,1,4.2,needles,\n"
        "4.2.25,A3,DMSO,150,40,1,3.3,spheres,leak\n5.2.25,A4,acetone,150,40,1,2.9,spheres,\n"
        "5.2.25,A5,acetone,150,50,2,3.8,spheres,\n8.2.25,A6,acetone,150,60,2,4.9,needles,\n"
        "9.2.25,A7,ethanol,120,35,0.5,2.2,spheres,\n9.2.25,A8,acetone,180,40,0.5,1.9,spheres,best\n"
    )
    assert (found.factors, found.warnings) == (("Solvent", "P (bar)", "T (°C)", "Flow (mL/min)"), [])


def test_a_space_filling_design_needs_its_factors_named(read):
    table = pd.DataFrame(np.random.default_rng(0).uniform(10, 99, (20, 4)).round(1), columns=[*FACTORS, "Size"])
    with pytest.raises(InputError, match=r'If you set them too: --factor "Pressure \(bar\)"'):
        read(table)
    assert len(read(table, factors=FACTORS).rows) == 20


@pytest.mark.parametrize("gaps", [["0.5", "", "", "", "0.5", "1"], ["1", "2", "1", "2", "1", ""]])
def test_a_sparse_column_is_offered_a_declaration_that_works(tmp_path, capsys, gaps):
    table = design("factorial")[0]
    table.insert(3, "Surfactant (%)", gaps * 3)
    table.to_csv(tmp_path / "runs.csv", index=False)
    offered = re.findall("--factor .*", check(capsys, tmp_path / "runs.csv"))
    assert [check(capsys, tmp_path / "runs.csv", *shlex.split(each))["factors"] for each in offered] == [FACTORS]


def test_captions_that_may_be_a_factor_are_not_dropped(read):
    header, runs = design("L9")[0].to_csv(index=False).split("\n", 1)
    text = f"{header}\nIn ethanol\n{runs}In acetone\n{runs}"
    with pytest.raises(InputError, match="line 2, 12: the same settings come back"):
        read(text)
    assert len(read(text, factors=FACTORS).rows) == 18


def test_numbered_groups_and_declared_outcomes_get_a_warning(read):
    table, _, generator = design("triplicates")
    table.insert(0, "Tag", np.repeat([1, 2, 3], 8))
    table["d50 (µm)"] *= table["Tag"]
    assert "may be a block" in read(table).warnings[0]
    table["PDI"] = generator.uniform(0.1, 0.4, 24).round(3)
    assert "'PDI'" in read(table, factors=[*FACTORS, "PDI"]).warnings[0]


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        ("Wdh", [1, 2, 3]),
        ("rep_idx", [0, 1, 2]),
        ("Replicate (n)", [1, 2, 3]),
        ("Repeat", ["R1", "R2", "R3"]),
        ("Day", ["Day 1", "Day 2", "Day 3"]),
    ],
)
def test_a_count_of_replicates_is_refused_and_a_count_that_moves_the_size_is_a_factor(read, header, labels):
    table = design("triplicates", seed=1)[0]
    table.insert(3, header, np.repeat(labels, 8))
    table = table.sample(frac=1, random_state=0)
    with pytest.raises(InputError, match=f"Column '{re.escape(header)}' has no clear effect"):
        read(table)
    table["d50 (µm)"] *= 1.3 ** (table.index // 8)
    found = read(table)
    assert (list(found.factors), found.warnings) == ([*FACTORS, header], [])


def test_names_that_only_part_replicates_get_a_warning(read):
    table = design("triplicates", seed=1)[0]
    table.insert(3, "Analyst", np.repeat(["JK", "MM", "TS"], 8))
    assert "'Analyst' is used as a factor, but it has no clear effect" in read(table).warnings[0]


def test_the_test_of_an_effect_is_the_paired_t_test_for_two_levels():
    first, second = np.exp(np.random.default_rng(0).normal(5, 0.2, (2, 6)))
    setting, level, sizes = (
        RunColumn("", list(map(str, each))) for each in ([*range(6)] * 2, [1] * 6 + [2] * 6, [*first, *second])
    )
    assert p_of_effect(level, [setting], sizes) == pytest.approx(ttest_rel(np.log(first), np.log(second)).pvalue)


@pytest.mark.parametrize("header", ["Versuch_nr", "Run (randomised)"])
def test_a_counter_beside_a_plan_is_left_out_though_it_seems_to_have_a_unit(read, header):
    table = design("L9")[0]
    table.insert(0, header, range(1, 10))
    found = read(table)
    assert (list(found.factors), found.left_out) == (FACTORS, {header: "a run counter"})


def test_blocks_are_known_with_a_word_for_their_number(read):
    table = design("triplicates")[0]
    table.insert(0, "Block no.", np.repeat([1, 2, 3], 8))
    assert read(table).block == "Block no."


def test_an_outcome_in_whole_numbers_that_differs_between_replicates_is_refused(read):
    table = design("triplicates")[0]
    table.insert(3, "Fines (%)", [3, 9, 5, 17, 2, 7, 4, 10, 4, 10, 6, 14, 2, 7, 4, 9, 3, 10, 6, 15, 3, 6, 4, 10])
    with pytest.raises(InputError, match=r"Column 'Fines \(%\)' does not follow"):
        read(table)


def test_levels_that_are_nested_in_a_category_are_a_factor(read):
    feeds = {"DMSO": (20, 40, 80), "acetone": (5, 10, 20)}
    runs = [(solvent, bar, feed) for solvent, own in feeds.items() for bar in (100, 150, 200) for feed in own]
    table = pd.DataFrame(runs, columns=["Solvent", *FACTORS[::2]])
    sizes = table[FACTORS[2]] ** 0.3 * np.where(table["Solvent"] == "DMSO", 900, 300) / table[FACTORS[0]]
    assert list(read(table.assign(d50=sizes.round(2))).factors) == list(table)


@pytest.mark.parametrize("place", [0, 3])
def test_a_round_outcome_among_factors_tried_one_at_a_time_is_refused(read, place):
    table = design("one at a time")[0]
    table.insert(place, "Moisture (%)", [1, 1.5, 1, 0.5, 1, 1, 1.5, 1, 1, 1.5])
    with pytest.raises(InputError, match=r"Column 'Moisture \(%\)' moves when"):
        read(table)


@pytest.mark.parametrize("name", ["L9", "box-behnken", "cube and centre", "composite"])
@pytest.mark.parametrize("has_units", [True, False])
def test_a_design_keeps_its_factors_as_follow_up_runs_are_added(read, name, has_units):
    table, _, generator = design(name)
    table.columns = [*(FACTORS if has_units else ["P", "T", "Feed"]), "d50 (µm)"]
    for _ in range(9):
        table.loc[len(table)] = [*generator.integers([150, 35, 5], [201, 46, 11]), round(generator.uniform(2, 4), 2)]
        assert list(read(table).factors) == list(table)[:3]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (",1100", ",1.100", "line 4.*could be 1.1 or 1100"),
        ("15,308", "about 15,308", "line 3.*not a number"),
        ("15,308", ",308", "line 3.*is blank"),
    ],
)
def test_one_bad_cell_in_a_design_is_named_by_its_line(read, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read((HOME / "examples/taguchi-design.csv").read_text("utf-8").replace(old, new))


def test_a_bad_cell_in_a_run_that_is_filtered_out_lets_no_outcome_through(read):
    text = (INPUTS / "outcome-left-of-size.csv").read_text("utf-8").replace("100,35,5,", "100,35,?5,")
    with pytest.raises(InputError, match="Column 'Agglomerated'"):
        read(text, where={"Pressure": 200})


@pytest.mark.parametrize("name", ["triplicates", "cube and centre", "composite", "box-behnken", "L9"])
def test_logged_values_are_read_as_their_set_points(read, name):
    table, _, generator = design(name)
    logged = table.copy()
    logged[FACTORS[:2]] += generator.uniform(-1, 1, (len(table), 2)) * [0.8, 0.3]
    found = read(logged.round(2))
    assert list(found.factors) == FACTORS
    assert found.rows[FACTORS].duplicated().tolist() == table[FACTORS].duplicated().tolist()
    assert found.rows[FACTORS].nunique().tolist() == table[FACTORS].nunique().tolist()
    assert found.rows[FACTORS].to_numpy() == pytest.approx(table[FACTORS].to_numpy(), abs=0.9)
    assert sum("set points" in note for note in found.notes) == 2


@pytest.mark.parametrize("levels", [[0.11, 0.22, 0.33, 21, 22], [101, 151, 152, 201], [10, 10.5, 20, 20.5]])
def test_levels_that_were_set_close_together_stay_apart(read, levels):
    table = pd.DataFrame(product(levels, (35, 45, 55)), columns=FACTORS[:2])
    found = read(table.assign(d50=np.arange(len(table)) + 3.5), factors=FACTORS[:2])
    assert sorted(set(found.rows[FACTORS[0]])) == levels


@pytest.mark.parametrize("levels", [("DMSO", "Acetone"), ("ethanol/water", "ethyl acetate"), ("mannitol", "none")])
def test_substances_are_set_even_outside_the_plan(read, levels):
    table = design("box-behnken")[0]
    table.insert(0, "Medium", np.resize(levels, len(table)))
    found = read(table)
    assert (found.factors, found.warnings) == (("Medium", *FACTORS), [])
    with pytest.raises(InputError, match=r"'Medium' .* may be an outcome"):
        read(table.assign(Medium=np.resize(["crystalline", "amorphous"], len(table))))
