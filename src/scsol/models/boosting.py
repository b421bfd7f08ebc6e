"""AdaBoost.R2 over trees and over Gaussian processes.

A tuned series needs tens of thousands of weak learners, each fitted to a few rows that are already validated. The
learners here give scikit-learn's results without its per-fit checks and introspection, which cost more than the fits.
"""

from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.ensemble import AdaBoostRegressor
from sklearn.tree import DecisionTreeRegressor

from scsol.models.scaled import Scaled

Array = NDArray[np.float64]


def over_trees(
    n_estimators: int = 50, max_depth: int = 4, loss: str = "linear", log_target: bool = False, random_state: int = 0
) -> Scaled:
    learner = _Tree(max_depth)
    return Scaled(_AdaBoost(learner, n_estimators=n_estimators, loss=loss, random_state=random_state), log_target)


def over_gpr(
    n_estimators: int = 20,
    length_scale: float = 2.0,
    noise: float = 1e-3,
    loss: str = "linear",
    log_target: bool = False,
    random_state: int = 0,
) -> Scaled:
    """The RBF kernel is fixed within a fit; tuning chooses it."""
    learner = _GaussianProcess(length_scale, noise)
    return Scaled(_AdaBoost(learner, n_estimators=n_estimators, loss=loss, random_state=random_state), log_target)


class _AdaBoost(AdaBoostRegressor):
    def staged_predict(self, X: Array) -> Any:
        """The weighted median at each stage. scikit-learn's version asks every learner again at every stage."""
        votes = np.column_stack([learner.predict(X) for learner in self.estimators_])
        rows = np.arange(len(votes))
        for stage in range(1, votes.shape[1] + 1):
            order = np.argsort(votes[:, :stage], axis=1)
            weight = self.estimator_weights_[order].cumsum(axis=1)
            yield votes[rows, order[rows, (weight >= 0.5 * weight[:, -1:]).argmax(axis=1)]]


class _WeakLearner(RegressorMixin, BaseEstimator):
    def __sklearn_clone__(self) -> Self:
        return copy(self)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.endswith("_")}


class _Tree(_WeakLearner):
    def __init__(self, max_depth: int, random_state: int | None = None) -> None:
        self.max_depth = max_depth
        self.random_state = random_state

    def fit(self, X: Array, y: Array) -> Self:
        tree = DecisionTreeRegressor(max_depth=self.max_depth, random_state=self.random_state)
        self.tree_ = tree.fit(X.astype(np.float32), y, check_input=False).tree_
        return self

    def predict(self, X: Array) -> Array:
        return self.tree_.predict(X.astype(np.float32))[:, 0]


class _GaussianProcess(_WeakLearner):
    # `random_state` is unused, but AdaBoost draws a seed only for learners that have one, as scikit-learn's GPR does.
    def __init__(self, length_scale: float, noise: float, random_state: int | None = None) -> None:
        self.length_scale = length_scale
        self.noise = noise
        self.random_state = random_state

    def fit(self, X: Array, y: Array) -> Self:
        self.inputs_ = X
        self.weights_ = np.linalg.solve(self._kernel(X) + self.noise * np.eye(len(X)), y)
        return self

    def predict(self, X: Array) -> Array:
        return self._kernel(X) @ self.weights_

    def _kernel(self, X: Array) -> Array:
        return np.exp(-0.5 * cdist(X, self.inputs_, "sqeuclidean") / self.length_scale**2)
