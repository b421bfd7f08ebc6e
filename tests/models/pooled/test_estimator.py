import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.utils import estimator_checks

from scsol import InputError, SolubilityModel
from scsol.compounds import lookup
from scsol.models.correlations import Correlation
from scsol.models.pooled.estimator import held_out_model
from scsol.models.structure.estimate import first_estimate
from scsol.physics.co2 import density_kg_m3

X = ["temperature_k", "pressure_bar"]
GRID = np.array([(t, p) for t in (308.0, 318, 328, 338) for p in np.linspace(100, 310, 8)])
NAPROXEN = lookup("naproxen").smiles


def aard(predicted, measured):
    return 100 * np.mean(abs(predicted / measured - 1))


def chrastil(states, largest=1e-4):
    """A simulated solute, free of noise."""
    t, p = np.transpose(states)
    return largest * (density_kg_m3(t, p) / 820) ** 4 * np.exp(4000 / 338 - 4000 / t)


def width(model, states):
    lower, upper = model.predict_interval(states)
    return np.log(upper / lower)


def test_beats_kumar_johnston_on_held_out_points_of_a_drug_it_has_not_seen(loxoprofen):
    y, folds = loxoprofen.mole_fraction, KFold(5, shuffle=True, random_state=0)
    ours, theirs = (
        aard(cross_val_predict(model, loxoprofen[X], y, cv=folds), y)
        for model in (held_out_model("loxoprofen"), Correlation("kumar_johnston"))
    )
    assert ours < min(theirs, 12)


def test_the_oxaprozin_misprint_hardly_moves_the_other_predictions(oxaprozin):
    sound = oxaprozin.query("temperature_k != 328 or pressure_bar != 120")
    printed, clean = (held_out_model("oxaprozin").fit(rows, rows.mole_fraction) for rows in (oxaprozin, sound))
    assert len(sound) == 31
    assert aard(printed.predict(sound), clean.predict(sound)) < 3
    assert printed.predict([[328, 120]]) < 1e-4  # printed as 5.34e-4


@pytest.mark.parametrize("factor", [1e-3, 0.1, 10, 100])
def test_a_slip_anywhere_in_the_table_is_ignored(loxoprofen, factor):
    y, model = loxoprofen.mole_fraction.to_numpy(), held_out_model("loxoprofen")
    for row in range(len(y)):
        others = np.arange(len(y)) != row
        clean = model.fit(loxoprofen[others], y[others]).predict(loxoprofen[others])
        assert aard(model.fit(loxoprofen, np.where(others, y, y * factor)).predict(loxoprofen[others]), clean) < 3


def test_one_point_is_enough_and_intervals_widen_away_from_it():
    model = SolubilityModel().fit([[318, 200]], [1e-4])
    assert model.predict([[318, 200]]) == pytest.approx(1e-4, rel=0.02)
    assert np.all(np.diff(model.predict([[318, 120], [318, 200], [318, 300]])) > 0)
    assert np.all(np.diff(width(model, [[318, 200], [328, 240], [348, 350], [398, 600]])) > 0)


def test_one_isotherm_is_fitted_closely_and_says_little_about_others():
    model = SolubilityModel().fit(GRID[:8], chrastil(GRID[:8]))
    assert model.predict([[308, 205]]) == pytest.approx(chrastil([[308, 205]]), rel=0.02)
    assert width(model, [[338, 205]]) > 5 * width(model, [[308, 205]])


@pytest.mark.parametrize("outward", [[(338, 310), (358, 310), (398, 310)], [(328, 310), (328, 500), (328, 1000)]])
def test_intervals_widen_outside_a_full_table(loxoprofen, outward):
    assert np.all(np.diff(width(SolubilityModel().fit(loxoprofen, loxoprofen.mole_fraction), outward)) > 0)


def test_intervals_cover_new_measurements_of_simulated_solutes():
    generator, covered = np.random.default_rng(0), []
    for noise in np.linspace(0.02, 0.15, 20):
        first, second = chrastil(GRID) * np.exp(generator.normal(0, noise, (2, len(GRID))))
        lower, upper = SolubilityModel().fit(GRID, first).predict_interval(GRID)
        covered.append((lower < second) & (second < upper))
    assert 0.85 < np.mean(covered) < 0.95


def test_a_volatile_solute_from_six_points_is_no_worse_than_kumar_johnston():
    generator, errors = np.random.default_rng(0), []
    for _ in range(20):
        y, six = chrastil(GRID, 0.1) * np.exp(generator.normal(0, 0.03, 32)), generator.permutation(32) < 6
        models = (SolubilityModel(), Correlation("kumar_johnston"))
        errors.append([aard(model.fit(GRID[six], y[six]).predict(GRID[~six]), y[~six]) for model in models])
    ours, theirs = np.median(errors, axis=0)
    assert ours <= theirs


def test_a_point_counts_for_less_when_its_stated_uncertainty_is_large():
    states, y = [[318, 200], [318, 200]], np.array([1e-4, 1.3e-4])
    for relative, expected in (([np.nan, 1], 1e-4), ([1, 0], 1.3e-4), ([np.nan, np.nan], 1.14e-4)):
        assert SolubilityModel().fit(states, y, y * relative).predict(states[:1]) == pytest.approx(expected, rel=0.05)


def test_row_and_column_order_do_not_matter(oxaprozin):
    shuffled = oxaprozin.sample(frac=1, random_state=0)
    first = SolubilityModel().fit(oxaprozin[X].to_numpy(), oxaprozin.mole_fraction)
    second = SolubilityModel().fit(shuffled[X[::-1]], shuffled.mole_fraction)
    assert first.predict(GRID).tolist() == second.predict(GRID).tolist()


@pytest.mark.parametrize("replicated", [False, True])
def test_five_thousand_points_all_count_and_their_slips_do_not(replicated):
    generator = np.random.default_rng(0)
    states = generator.choice(GRID, 5000) if replicated else generator.uniform((308, 100), (338, 310), (5000, 2))
    y = chrastil(states) * np.exp(generator.normal(0, 0.05, 5000))
    y[:100] *= 10
    model = SolubilityModel().fit(states, y)
    lower, upper = model.predict_interval(states[100:])
    # A hundred of these points alone leave about 1%.
    assert aard(model.predict(states[:500]), chrastil(states[:500])) < 0.6
    assert 0.85 < np.mean((lower < y[100:]) & (y[100:] < upper)) < 0.95


STATE = st.tuples(st.floats(305, 700), st.floats(1, 5000))


@given(st.lists(st.tuples(STATE, st.floats(1e-30, 0.999999)), min_size=1, max_size=8), st.lists(STATE, min_size=1))
def test_everything_stays_between_zero_and_one(measured, states):
    model = SolubilityModel().fit(*zip(*measured, strict=True))
    (lower, upper), predicted = model.predict_interval(states), model.predict(states)
    assert np.all((lower > 0) & (lower <= predicted) & (predicted <= upper) & (upper < 1))


@pytest.mark.parametrize("level", [0.01, 0.5, 0.99])
def test_the_prediction_is_inside_its_interval_at_any_level(level):
    model = SolubilityModel().fit([[318, 200]], [1e-4])
    lower, upper = model.predict_interval(GRID, level)
    assert np.all((lower <= model.predict(GRID)) & (model.predict(GRID) <= upper))


def test_draws_are_joint_seeded_and_narrower_than_new_measurements(loxoprofen):
    model = SolubilityModel().fit(loxoprofen, loxoprofen.mole_fraction)
    states = [[323, 220], [323, 221], [323, 220], [308, 400]]
    draws = model.sample(states, 2000, 0)
    assert draws.tolist() == model.sample(states, 2000, 0).tolist()
    assert np.median(draws, axis=0) == pytest.approx(model.predict(states), rel=0.02)
    assert np.corrcoef(draws.T)[0, 1] > 0.99
    assert np.all(np.ptp(np.log(np.quantile(draws, [0.05, 0.95], axis=0)), axis=0) < width(model, states))


@pytest.mark.parametrize(("prior", "fold"), [("full", None), ("fold-5", 5)])
def test_with_no_rows_it_is_the_first_estimate_of_the_same_fold(prior, fold):
    model = SolubilityModel(prior, NAPROXEN, 428).fit(np.empty((0, 2)), [])
    estimate = first_estimate(NAPROXEN, GRID, 428, fold)
    assert model.predict(GRID) == pytest.approx(np.exp(estimate.ln_y))
    assert width(model, GRID) == pytest.approx(2 * 1.645 * estimate.sd, rel=0.01)


def test_measurements_update_the_first_estimate_as_far_as_they_are_certain():
    model, state = SolubilityModel(smiles=NAPROXEN), [[328, 230]]
    guess = model.fit(np.empty((0, 2)), []).predict(state)
    assert model.fit(state, 10 * guess).predict(state) == pytest.approx(10 * guess, rel=0.05)
    assert model.fit(state, 10 * guess, 30 * guess).predict(state) < 3 * guess


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[308, 120]], [0]), r"above 0 and below 1; y\[0\] is 0"),
        (([[308, 120], [308, 150]], [1e-5, 5.3]), r"y\[1\] is 5.3"),
        (([[308, 120]], [np.nan]), "is nan"),
        (([[308, 120]], ["n.d."]), "y must hold numbers"),
        (([[308, 120]], [1e-5, 2e-5]), "each of the 1 rows"),
        (([[308, 120]], None), "each of the 1 rows"),
        (([[308, 120]], [1e-5], [-1e-6]), "uncertainty must be"),
        (([[308, 120]], [1e-5], [5]), "uncertainty must be"),
        (([["35C", 120]], [1e-5]), "X must hold numbers"),
        (([[35, 120]], [1e-5]), "35 K"),
        (([[308, -1]], [1e-5]), "-1 bar"),
        (([[308, np.nan]], [1e-5]), "NaN"),
        ((pd.DataFrame({"T": [308], "pressure_bar": [120]}), [1e-5]), "lacks temperature_k"),
        ((np.empty((0, 2)), []), "nothing to fit"),
        ((np.ones((100_001, 2)), []), "the limit is 100,000"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        SolubilityModel().fit(*arguments)


def test_bad_settings_are_named():
    with pytest.raises(InputError, match="'fold-0' to 'fold-9'"):
        SolubilityModel("fold-10").fit(GRID, chrastil(GRID))
    with pytest.raises(NotFittedError):
        SolubilityModel().predict(GRID)
    with pytest.raises(InputError, match="between 0 and 1"):
        SolubilityModel().fit(GRID, chrastil(GRID)).predict_interval(GRID, 90)


@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_estimator_tags_renamed",
        "check_valid_tag_types",
        "check_mixin_order",
        "check_no_attributes_set_in_init",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_parameters_default_constructible",
        "check_get_params_invariance",
        "check_set_params",
        "check_estimators_unfitted",
        "check_fit1d",
    ],
)
def test_scikit_learn_checks(check):
    getattr(estimator_checks, check)("SolubilityModel", SolubilityModel())


class OnAnyNumbers(SolubilityModel):
    """scikit-learn's checks fit to random numbers in any number of columns. This maps them to states of CO2."""

    def fit(self, X, y):
        return super().fit(self.states(X), 1e-4 * np.exp(np.tanh(np.asarray(y, float))))

    def predict(self, X):
        return super().predict(self.states(X))

    @staticmethod
    def states(X):
        return (328, 230) + (15, 100) * np.tanh(np.asarray(X, float)[:, [0, -1]] / 3)


@pytest.mark.parametrize(
    "check",
    [
        "check_estimators_fit_returns_self",
        "check_estimators_overwrite_params",
        "check_dont_overwrite_parameters",
        "check_dict_unchanged",
        "check_fit_score_takes_y",
        "check_fit_idempotent",
        "check_fit_check_is_fitted",
        "check_fit2d_1sample",
        "check_n_features_in",
        "check_estimators_dtypes",
        "check_estimators_pickle",
        "check_readonly_memmap_input",
        "check_pipeline_consistency",
        "check_methods_sample_order_invariance",
        "check_methods_subset_invariance",
        "check_regressors_int",
        "check_regressors_no_decision_function",
    ],
)
def test_scikit_learn_checks_that_fit(check):
    getattr(estimator_checks, check)("SolubilityModel", OnAnyNumbers())
