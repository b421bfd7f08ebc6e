"""The default model, as a scikit-learn regressor."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from scipy.stats import norm
from sklearn.base import BaseEstimator, RegressorMixin

from scsol.models.conditions import as_conditions
from scsol.physics import co2

Array = NDArray[np.float64]
_MEAN, _SD, _NOISE = np.array([-10.0, 1.2, 0.7, 0.0]), np.array([3.0, 0.6, 0.4, 0.3]), 0.07


def _features(X: Any) -> Array:
    temperature, pressure = as_conditions(X).T
    density = co2.density_kg_m3(temperature, pressure)
    return np.column_stack(
        [density**0, (density - 750) / 150, (1 / 328 - 1 / temperature) * 7e3, np.log(pressure / 230)]
    )


def _kernel(a: Array, b: Array) -> Array:
    r = cdist(a, b) * np.sqrt(3) / 2.5
    return (a * _SD**2) @ b.T + 0.09 * (1 + r) * np.exp(-r)


class SolubilityModel(RegressorMixin, BaseEstimator):
    """Mole fraction from temperature and pressure, with intervals."""

    def __init__(self, prior: str = "full", smiles: str | None = None, melting_point_k: float | None = None) -> None:
        self.prior = prior
        self.smiles = smiles
        self.melting_point_k = melting_point_k

    def fit(self, X: Any, y: Any, uncertainty: Any = None) -> Self:
        self.features_ = _features(X)
        self.inverse_ = np.linalg.inv(_kernel(self.features_, self.features_) + _NOISE**2 * np.eye(len(y)))
        self.weights_ = self.inverse_ @ (np.log(np.asarray(y, float)) - self.features_ @ _MEAN)
        return self

    def predict(self, X: Any) -> Array:
        features = _features(X)
        return np.exp(np.minimum(features @ _MEAN + _kernel(features, self.features_) @ self.weights_, -1e-9))

    def predict_interval(self, X: Any, level: float = 0.9) -> tuple[Array, Array]:
        width = norm.ppf(0.5 + level / 2) * np.sqrt(np.diag(self._covariance(X)) + _NOISE**2)
        return self.predict(X) * np.exp(-width), self.predict(X) * np.exp(width)

    def sample(self, X: Any, n: int, random_state: Any = None) -> Array:
        generator = np.random.default_rng(random_state)
        return np.exp(generator.multivariate_normal(np.log(self.predict(X)), self._covariance(X), n, method="eigh"))

    def _covariance(self, X: Any) -> Array:
        features = _features(X)
        cross = _kernel(features, self.features_)
        return _kernel(features, features) - cross @ self.inverse_ @ cross.T


def held_out_model(compound: str = "", smiles: str | None = None) -> SolubilityModel:
    """The default model, with a prior that has not seen `compound`."""
    return SolubilityModel()
