"""A Matern Gaussian process with a length scale for each input (automatic relevance determination)."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import cho_solve, cholesky, lapack
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Kernel, Matern, WhiteKernel

from scsol.errors import UnfitError

Array = NDArray[np.float64]

MAX_ROWS = 2000


class RelevanceGP(RegressorMixin, BaseEstimator):
    """For inputs in [0, 1]. The kernel has the largest marginal likelihood.

    scikit-learn finds that kernel through an array of rows x rows x inputs, which takes most of its time and memory.
    `negative_log_evidence` gives the same value and gradient without it.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        inputs, target = np.asarray(X, float), np.asarray(y, float)
        if len(target) > MAX_ROWS:
            raise UnfitError(f"the Gaussian process takes at most {MAX_ROWS} training rows, has {len(target)}")
        start = kernel(inputs.shape[1])
        standardised = (target - target.mean()) / (target.std() or 1.0)
        found = minimize(
            negative_log_evidence, start.theta, (inputs, standardised), "L-BFGS-B", True, bounds=start.bounds, tol=1e-4
        )
        process = GaussianProcessRegressor(start.clone_with_theta(found.x), optimizer=None, normalize_y=True)
        self.process_ = process.fit(inputs, target)
        return self

    def predict(self, X: ArrayLike) -> Array:
        return self.process_.predict(X)


def kernel(n_inputs: int) -> Kernel:
    matern = Matern(np.full(n_inputs, 2.0), (0.1, 100.0), nu=2.5)
    return ConstantKernel(1.0, (0.01, 100.0)) * matern + WhiteKernel(0.1, (1e-4, 2.0))


def negative_log_evidence(theta: Array, inputs: Array, target: Array) -> tuple[float, Array]:
    """And its gradient. `theta` holds the logarithms of the signal variance, the length scales and the noise."""
    signal, noise, scaled = np.exp(theta[0]), np.exp(theta[-1]), inputs / np.exp(theta[1:-1])
    distance = np.sqrt(5) * cdist(scaled, scaled)
    decay = signal * np.exp(-distance)
    covariance = (1 + distance + distance**2 / 3) * decay
    factor = cholesky(covariance + noise * np.eye(len(target)), lower=True, check_finite=False)
    weights = cho_solve((factor, True), target, check_finite=False)
    triangle = lapack.dpotri(factor, lower=True)[0]
    pull = triangle + np.tril(triangle, -1).T - np.outer(weights, weights)
    by_distance = pull * (5 / 3) * (1 + distance) * decay
    by_length_scale = by_distance.sum(axis=1) @ scaled**2 - (scaled * (by_distance @ scaled)).sum(axis=0)
    value = target @ weights / 2 + np.log(np.diag(factor)).sum() + len(target) * np.log(2 * np.pi) / 2
    return value, np.r_[np.vdot(pull, covariance) / 2, by_length_scale, noise * np.trace(pull) / 2]
