import numpy as np
import pandas as pd
import pytest

from scsol.audit.checks import audit, audit_collection, audit_series
from scsol.datasets import sources
from scsol.physics.concentration import grams_per_kg, grams_per_litre
from scsol.reading.solubility.measurements import read_file
from scsol.resources import HOME

from .faulty import found, scaled, simulated

LOXOPROFEN_G_MOL = 246.3


def test_a_sound_table_has_no_findings(rows):
    assert audit(rows).empty
    assert audit(rows.iloc[:0]).empty


def test_the_printed_oxaprozin_slip_is_the_only_finding():
    findings = audit(read_file(HOME / "data/raw/oxaprozin.csv").rows)
    assert found(findings) == [("slip", 18)]
    assert "5.34e-5" in findings.fix[0]


@pytest.mark.parametrize("factor", [0.01, 0.1, 10])
def test_a_slip_is_found_at_every_point_in_dense_co2(rows, factor):
    for position in np.flatnonzero(rows.co2_density_kg_m3 > 500):
        assert found(audit_series(scaled(rows, position, factor))) == [("slip", position + 2)]


def test_slips_do_not_hide_each_other(rows):
    assert found(audit_series(scaled(rows, [10, 11, 28], 10))) == [("slip", 12), ("slip", 13), ("slip", 30)]


def test_a_slip_is_found_in_five_points_of_one_isotherm(rows):
    assert found(audit_series(scaled(rows[:5], 2, 10))) == [("slip", 4)]
    assert found(audit_series(rows[:3])) == [("too_few_points", 2)]


def test_a_threefold_error_is_an_outlier_and_no_slip(rows):
    assert found(audit_series(scaled(rows, 12, 3))) == [("outlier", 14)]


@pytest.mark.parametrize("start", [0, 8, 16, 24])
def test_a_whole_isotherm_with_the_wrong_scale(rows, start):
    assert found(audit_series(scaled(rows, slice(start, start + 8), 0.1))) == [("isotherm_slip", start + 2)]


def test_many_slips_in_a_long_series_are_one_finding(rows):
    random = np.random.default_rng(0)
    series = simulated(rows, random.choice([308.0, 318, 328, 338], 5000), random.uniform(130, 400, 5000), random)
    findings = audit_series(scaled(series, slice(0, None, 100), 0.1))
    assert found(findings) == [("slip", 2)]
    assert len(findings.erratum[0].splitlines()) == 50


@pytest.mark.parametrize(
    ("stated", "kinds", "words"),
    [
        ({"stated_density_kg_m3": 850.0}, ["density"], "CoolProp gives 38"),
        ({"stated_molar_mass_g_mol": 304.3}, ["molar_mass"], "246.3"),
        ({"stated_molar_mass_g_mol": 246.3, "stated_smiles": "c1ccccc1"}, ["molar_mass"], "78.11"),
        ({"stated_smiles": "C1CC"}, ["structure"], "not a valid SMILES"),
        ({"compound": "new", "stated_melting_point_k": 110.0}, ["melting_point"], "383.15"),
        (
            {"compound": "new", "stated_melting_point_k": 330.0, "melting_point_k": 330.0},
            ["above_melting_point"],
            "Lines 26 to 33",
        ),
        ({"stated_melting_point_k": 246.3, "stated_molar_mass_g_mol": 246.3}, ["melting_point"], "as the molar mass"),
    ],
)
def test_stated_properties(rows, stated, kinds, words):
    findings = audit_series(rows.assign(**stated))
    assert findings.kind.tolist() == kinds
    assert words in findings.message[0] + findings.fix[0]


def test_concentration_against_mole_fraction(rows):
    per_litre = grams_per_litre(rows.mole_fraction, LOXOPROFEN_G_MOL, rows.co2_density_kg_m3)
    for stated, kinds in (
        (per_litre.round(1), []),
        (per_litre * 100, ["concentration_scale"]),
        (per_litre * 2, ["concentration"]),
        (grams_per_kg(rows.mole_fraction, LOXOPROFEN_G_MOL), ["concentration_unit"]),
    ):
        assert audit_series(rows.assign(stated_g_per_l=stated)).kind.tolist() == kinds


@pytest.mark.parametrize(
    ("changed", "kind", "if_fetched"),
    [
        ({"stated_density_kg_m3": 850.0}, "density", "note"),
        ({"stated_molar_mass_g_mol": 304.3}, "molar_mass", "note"),
        ({"stated_melting_point_k": 110.0}, "melting_point", "note"),
        ({"melting_point_k": 330.0}, "above_melting_point", "note"),
        ({"temperature_k": lambda rows: rows.temperature_k - 10}, "subcritical", "note"),
        ({"stated_g_per_l": 1e4}, "concentration", "warning"),
        ({"mole_fraction": lambda rows: 20 * rows.mole_fraction}, "high_solubility", "warning"),
    ],
)
def test_what_says_nothing_against_a_fetched_series_is_a_note_there_but_warns_a_user(rows, changed, kind, if_fetched):
    for origin, severity in (("own", "warning"), ("literature", if_fetched)):
        findings = audit_series(rows.assign(origin=origin, **changed))
        assert findings.severity[findings.kind.str.startswith(kind)].tolist() == [severity]


def test_states_and_high_solubility(rows):
    series = simulated(
        rows, np.array([298.0, 308, 318, 318]), np.array([100.0, 80, 200, 300]), np.random.default_rng(0)
    )
    assert found(audit_series(series)) == [("subcritical", 2), ("near_critical", 3)]
    assert found(audit_series(scaled(rows, slice(None), 20))) == [("high_solubility", 33)]
    assert ("extreme_state", 2) in found(audit_series(rows.assign(pressure_bar=10 * rows.pressure_bar)))


def test_a_repeated_row_and_a_pasted_isotherm(rows):
    assert found(audit_series(pd.concat([rows, rows[4:5].assign(line=34)]))) == [("duplicate", 34)]
    pasted = rows.assign(mole_fraction=rows.mole_fraction.to_numpy()[[*range(24), *range(16, 24)]])
    assert ("copied_values", 26) in found(audit_series(pasted))


def test_replicates_that_agree_are_a_note_but_a_table_entered_twice_is_a_warning(rows):
    def severity(*factors):
        table = pd.concat([rows.assign(mole_fraction=rows.mole_fraction * each) for each in factors], ignore_index=True)
        return audit_series(table.assign(line=table.index + 2)).query("kind == 'duplicate'").severity.tolist()

    assert severity(1, 1.02, np.r_[1, [0.98] * (len(rows) - 1)]) == ["note"]
    assert severity(1, 1) == severity(1, 1.02, 1, 1.02) == ["warning"]


def test_replicates_that_agree_on_one_line_are_no_finding_but_a_pasted_column_is(rows):
    def severity(*factors):
        table = pd.concat([rows.assign(mole_fraction=rows.mole_fraction * each) for each in factors], ignore_index=True)
        return audit_series(table).query("kind == 'duplicate'").severity.tolist()

    assert severity(1, 1.02, np.r_[1, [0.98] * (len(rows) - 1)]) == []
    assert severity(1, 1.02, 1) == ["warning"]


def test_advice_on_rounded_kelvins_is_not_for_those_who_typed_celsius(rows):
    near = rows[:1].assign(temperature_k=308.15, pressure_bar=80.0)
    for unit in ("K", "°C"):
        (fix,) = audit_series(near.assign(stated_temperature_unit=unit)).query("kind == 'near_critical'").fix
        assert ("308 K" in fix) == (unit == "K")


def test_copies_names_and_disagreement_across_series(rows):
    def with_second(name, factor):
        second = scaled(rows, slice(None), factor).assign(compound=name, series=f"{name}@other")
        return audit_collection(pd.concat([rows, second]))

    assert with_second("caffeine", 1).kind.tolist() == ["copied_series"]
    assert with_second("loxoprofen", 1.05).empty
    assert with_second("loxoprophen", 1.05).empty
    assert with_second("loxoprofin", 1.05).kind.tolist() == ["similar_name"]
    assert "40% below that of loxoprofen@loxoprofen" in with_second("Loxoprofen", 0.6).message[0]


def test_unrelated_series_on_one_grid_raise_no_alarm(rows):
    random = np.random.default_rng(0)
    states = rows.temperature_k.to_numpy(), rows.pressure_bar.to_numpy()
    assert audit(pd.concat(simulated(rows, *states, random, f"sample {number}") for number in range(150))).empty


def test_the_known_faults_of_the_compilation(reference_data):
    source = sources.read_manifest()[0]
    findings = audit(read_file(reference_data / "data/drug-compilation.csv", source.declared).rows)
    known = {
        "density": "busulfan tamoxifen",
        "molar_mass": "rosuva fluva lova atorva simva naproxen metronidazole phenazopyridine methimazole propranolol",
        "melting_point": "codeine diazepam exemestane letrozole flutamide menadione tamoxifen cholecalciferol naproxen",
        "concentration_unit": "tocopherol retinol calciferol phytonadione menadione theophylline caffeine",
        "concentration": "oridonin dutasteride aprepitant",
        "concentration_scale": "lamotrigine clozapine tamsulosin erythromycin carotene oxymetholone",
        "similar_name": "atropin cafeeine",
        "copied_series": "cafeeine",
        "copied_values": "capecitabine",
        "two_tables": "letrozole",
    }
    for kind, names in known.items():
        flagged = " ".join(findings.series[findings.kind == kind]).lower()
        assert [name for name in names.split() if name not in flagged] == [], kind
    assert ("slip", 1716) in found(findings)
    assert (findings.kind == "molar_mass").sum() == 10


def test_names_a_letter_apart_with_different_structures_are_two_compounds(rows):
    ethers = [
        scaled(rows, slice(None), factor).assign(compound=name, series=f"{name}@a", smiles=smiles)
        for name, smiles, factor in (("methoxyarene", "COc1ccccc1", 1), ("ethoxyarene", "CCOc1ccccc1", 1.37))
    ]
    assert audit_collection(pd.concat(ethers)).empty
    assert audit_collection(pd.concat(ethers).assign(smiles="")).kind.tolist() == ["similar_name"]


@pytest.mark.parametrize(
    ("molar_mass", "melting_point", "highest", "warns"),
    [
        (128, 353, 0.07, False),
        (250, 260, 0.12, False),
        (206, 349, 0.07, True),
        (128, 353, 0.4, True),
        (128, np.nan, 0.07, True),
    ],
    ids=["naphthalene", "a liquid", "ibuprofen", "too much of anything", "unknown"],
)
def test_a_liquid_or_volatile_solute_may_dissolve_more_than_a_drug(rows, molar_mass, melting_point, highest, warns):
    series = scaled(rows, slice(None), highest / rows.mole_fraction.max())
    kinds = audit_series(series.assign(molar_mass_g_mol=molar_mass, melting_point_k=melting_point)).kind
    assert ("high_solubility" in set(kinds)) == warns


def test_cloud_points_share_compositions_but_a_column_pasted_beside_logged_pressures_is_a_copy(rows):
    def kinds(pressure_factor):
        cool = rows[:8]
        warm = cool.assign(temperature_k=318.0, pressure_bar=cool.pressure_bar * pressure_factor, line=cool.line + 8)
        return set(audit_series(pd.concat([cool, warm], ignore_index=True)).kind)

    assert "copied_values" not in kinds(1.053)
    assert "copied_values" in kinds(1.003)
    assert "copied_values" in kinds(1.125)


@pytest.mark.parametrize(("factor", "expected"), [(0.6, [("outlier", 99)]), (0.8, [])])
def test_a_point_is_held_closer_to_a_replicate_than_to_the_trend(rows, factor, expected):
    again = scaled(rows, 12, factor).iloc[[12]].assign(line=99)
    assert found(audit_series(pd.concat([rows, again]))) == expected


@pytest.mark.parametrize(
    ("compound", "molar_mass", "advice"),
    [
        ("XA sodium", 144.1, "Add the counter-ion"),
        ("naproxen", 230.26, "check the SMILES"),
        ("XA", 144.1, "Use 122.12"),
    ],
)
def test_a_name_that_agrees_with_the_molar_mass_puts_the_smiles_in_doubt(rows, compound, molar_mass, advice):
    stated = rows.assign(compound=compound, stated_molar_mass_g_mol=molar_mass, stated_smiles="OC(=O)c1ccccc1")
    assert advice in audit_series(stated).set_index("kind").fix["molar_mass"]
