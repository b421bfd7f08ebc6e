import json
import shutil

import numpy as np
import pandas as pd
import pytest

from scsol.analysis.region import grid
from scsol.compounds import same_compound_key, table
from scsol.errors import InputError
from scsol.models.structure.coefficients import condition_terms, learn, path_of, shipped
from scsol.models.structure.rebuild import rebuild, training_rows
from scsol.physics.co2 import density_kg_m3
from scsol.resources import HOME


@pytest.fixture(scope="module")
def simulated():
    """Twelve compounds at levels -8, -8.5, ... with common slopes. Each is measured over its own pressures."""
    parts = []
    for index, compound in enumerate(table()[:12]):
        states = grid([308, 323, 338], np.array([130, 180, 230, 280]) + 10 * index)
        terms = condition_terms(states.temperature_k, density_kg_m3(states.temperature_k, states.pressure_bar))
        known = {"smiles": compound.smiles, "melting_point_k": compound.melting_point_k}
        y = np.exp(-8 - index / 2 + terms @ [0.7, 0.5])
        parts.append(states.assign(compound=compound.name, series=compound.name, mole_fraction=y, **known))
    return pd.concat(parts, ignore_index=True)


@pytest.fixture(scope="module")
def folds(reference_data):
    rows = pd.read_csv(reference_data / "benchmark" / "solubility.csv")
    return dict(zip(rows.compound, rows.compound_fold, strict=True))


def test_learning_recovers_simulated_slopes_and_levels(simulated):
    learned = learn(simulated)
    assert learned.slopes == pytest.approx([0.7, 0.5])
    np.testing.assert_allclose(learned.levels, -8 - np.arange(12) / 2)


def test_a_folds_measurements_do_not_reach_its_coefficients_under_any_synonym(simulated, tmp_path):
    aspirin = simulated.compound == "aspirin"
    changed = simulated.assign(mole_fraction=simulated.mole_fraction ** np.where(aspirin, 1.3, 1))
    for name, rows in {"a": simulated, "b": changed}.items():
        rebuild(rows, {"Acetylsalicylic acid": 0}, tmp_path / name)
    fold, full = ({path_of(each, tmp_path / name).read_text() for name in "ab"} for each in (0, None))
    assert (len(fold), len(full)) == (1, 2)


def test_each_shipped_fold_lists_every_compound_but_its_own(folds):
    everything = {same_compound_key(each.name) for each in shipped().compounds}
    for fold in range(10):
        held_out = {same_compound_key(name) for name, number in folds.items() if number == fold}
        assert held_out
        assert {same_compound_key(each.name) for each in shipped(fold).compounds} == everything - held_out


def test_the_shipped_coefficients_follow_from_the_public_data_alone(reference_data, folds, simulated, tmp_path):
    raw, external = tmp_path / "data" / "raw", tmp_path / "data" / "external"
    raw.mkdir(parents=True)
    for drug in ("loxoprofen", "oxaprozin"):
        shutil.copy(HOME / "data" / "raw" / f"{drug}.csv", raw)
    simulated.drop(columns="series").to_csv(raw / "private.csv", index=False)
    with pytest.raises(InputError, match="scsol fetch"):
        training_rows(tmp_path)
    external.mkdir()
    shutil.copy(reference_data / "data" / "drug-compilation.csv", external)

    rebuild(training_rows(tmp_path), folds, tmp_path)
    for fold in [None, *range(10)]:
        assert json.loads(path_of(fold, tmp_path).read_text()) == json.loads(path_of(fold).read_text())
