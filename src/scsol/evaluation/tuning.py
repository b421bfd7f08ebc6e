"""Chooses hyperparameters by the method that the config names."""

from collections.abc import Callable

import numpy as np
from sklearn.model_selection import ParameterGrid

from scsol.errors import UnfitError
from scsol.evaluation.trial import Candidate, Trial


def tune(trial: Trial) -> Candidate:
    if not trial.recipe.space:
        return {}
    return _METHODS[trial.recipe.tuning["method"]](trial)


def _grid_search(trial: Trial) -> Candidate:
    candidates = list(ParameterGrid(trial.recipe.space))
    if len(candidates) == 1:
        return candidates[0]
    losses = trial.losses(candidates)
    if not np.isfinite(losses).any():
        raise UnfitError(f"{len(trial.rows)} training points are too few for every candidate in the grid")
    return candidates[int(np.argmin(losses))]


_METHODS: dict[str, Callable[[Trial], Candidate]] = {"grid": _grid_search}
