from dataclasses import replace

import numpy as np
import pytest
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import AdaBoostRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.model_selection import GridSearchCV, ParameterGrid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

from scsol import config
from scsol.evaluation.fitting import fit_task
from scsol.evaluation.scoring import score
from scsol.evaluation.splits import make_splits
from scsol.evaluation.trial import Trial
from scsol.recipe import Recipe

RECIPES = config.recipes(config.resolve({}), config.COMPARISON)
ONE_SPLIT = {"holdout": {"repeats": 1, "test_fraction": 0.2}}


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)
def test_held_out_targets_change_no_fit_and_no_hyperparameter(simulated_task, recipe):
    task = simulated_task()
    splits = make_splits(task, ONE_SPLIT, seed=0)
    rows = task.rows.copy()
    rows.loc[splits[0].held_out[0], "mole_fraction"] *= 30
    changed = replace(task, rows=rows)
    assert make_splits(changed, ONE_SPLIT, seed=0) == splits
    before, after = fit_task(task, recipe, splits), fit_task(changed, recipe, splits)
    assert len(before.protocols[0].splits) == 1
    assert after.protocols == before.protocols
    assert not np.allclose(*(fits.final.refit().predict(task.rows.iloc[:, :2]) for fits in (before, after)), atol=0)


@pytest.mark.parametrize("pressures", [(200,), (120, 200, 300)])
def test_every_model_fits_a_tiny_series_or_says_why_not(simulated_task, pressures):
    task = simulated_task(temperatures=(308,), pressures=pressures)
    splits = make_splits(task, config.protocols(config.resolve({}), config.COMPARISON), seed=0)
    metrics = score(task, splits, [fit_task(task, recipe, splits) for recipe in RECIPES]).metrics.query(
        "part == 'test'"
    )
    assert len(metrics) == 3 * len(RECIPES)
    assert (metrics["aard_percent"].isna() == (metrics["unfit"] != "")).all()


def test_quick_grids_have_at_least_four_candidates():
    assert min(len(ParameterGrid(recipe.space)) for recipe in RECIPES if recipe.space) >= 4


@pytest.mark.parametrize(
    ("estimator", "parameters", "learner"),
    [
        ("adaboost_tree", {"max_depth": 3}, DecisionTreeRegressor(max_depth=3)),
        (
            "adaboost_gpr",
            {"length_scale": 2, "noise": 0.01},
            GaussianProcessRegressor(RBF(2), alpha=0.01, optimizer=None),
        ),
    ],
)
def test_staged_tuning_gives_scikit_learns_own_grid_search(simulated_task, estimator, parameters, learner):
    task, sizes = simulated_task(), [2, 5, 12]
    recipe = Recipe(estimator, estimator, parameters, {"n_estimators": sizes}, {"objective": "mae", "folds": 3})
    trial = Trial(task, recipe, np.arange(24), task.conditions)
    boosted = make_pipeline(StandardScaler(), AdaBoostRegressor(learner, random_state=0))
    search = GridSearchCV(
        TransformedTargetRegressor(boosted, transformer=StandardScaler()),
        {"regressor__adaboostregressor__n_estimators": sizes},
        scoring="neg_mean_absolute_error",
        cv=[tuple(map(np.flatnonzero, fold)) for fold in trial.folds],
    ).fit(task.inputs(trial.rows), task.measured)
    losses = trial.losses([{"n_estimators": size} for size in sizes])
    assert losses == pytest.approx(-search.cv_results_["mean_test_score"], rel=1e-6)


def test_a_kernel_model_states_its_limit(simulated_task):
    recipe = next(recipe for recipe in RECIPES if recipe.name == "adaboost_gpr")
    assert fit_task(simulated_task(replicates=40), recipe, []).reason == "takes at most 500 training points, has 960"
