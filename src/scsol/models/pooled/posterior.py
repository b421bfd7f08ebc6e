"""What is believed of a series once it is measured: the mean and covariance of logit y over the whole mixture."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from scsol.models.pooled.mixture import NOISE_FLOOR, Mixture
from scsol.models.pooled.prior import TERMS, Array, Prior

# A larger series is projected on this many of its points, so its time and memory grow linearly.
MAX_ANCHORS = 100
_STATES_AT_ONCE = 256
_REWEIGHTINGS = 4
_NOISE_DEGREES_OF_FREEDOM = 4


@dataclass(frozen=True)
class Posterior:
    """With k a point's kernels to the anchors, end to end, the mean is trend + k . `coefficients`.

    The covariance is the prior's at `term_variances`, less k . `explained` . k. So a prediction costs the same
    however many components there are.
    """

    prior: Prior
    anchors: Array
    term_variances: Array
    coefficients: Array
    explained: Array

    @classmethod
    def of(cls, prior: Prior, points: Array, logit_y: Array, known_variance: Array) -> Self:
        order = _spread_out(points, logit_y)
        anchors, residuals, variances = points[order], logit_y - prior.trend(points), prior.sizes**2
        mixture, _ = Mixture.of(prior, anchors, residuals[order], known_variance[order]).without_outliers()
        weights = mixture.weights
        if len(points) > len(anchors):
            variances, weights = (weights @ variances)[None], np.ones(1)
            mixture = _projected(prior, variances[0], anchors, points, residuals, known_variance)

        terms, size = variances[:, :-1], TERMS * len(anchors)
        each = (terms[:, :, None] * mixture.solutions[:, None, :]).reshape(len(weights), size)
        coefficients = weights @ each
        pairs = weights[:, None, None] * terms[:, :, None] * terms[:, None, :]
        within = np.tensordot(pairs, mixture.inverses, (0, 0)).swapaxes(1, 2).reshape(size, size)
        between = (each - coefficients).T * weights @ (each - coefficients)
        return cls(prior, anchors, weights @ variances, coefficients, within - between)

    def moments(self, points: Array) -> tuple[Array, Array]:
        """The mean and variance of a new measurement's logit y."""
        mean, variance = self.prior.trend(points), np.empty(len(points))
        for start in range(0, len(points), _STATES_AT_ONCE):
            part = slice(start, start + _STATES_AT_ONCE)
            links = self._links(points[part])
            mean[part] += links @ self.coefficients
            variance[part] = self.term_variances @ self.prior.variances(points[part])
            variance[part] -= np.einsum("ij,ij->i", links @ self.explained, links)
        return mean, np.maximum(variance, 0) + NOISE_FLOOR

    def covariance(self, points: Array) -> Array:
        """Of the noise-free logit y."""
        links = self._links(points)
        before = np.tensordot(self.term_variances[:-1], self.prior.kernels(points, points), 1)
        return before - links @ self.explained @ links.T

    def noise_variance(self, points: Array) -> Array:
        return self.term_variances[-1] * self.prior.variances(points)[-1] + NOISE_FLOOR

    def _links(self, points: Array) -> Array:
        return self.prior.kernels(points, self.anchors).swapaxes(0, 1).reshape(len(points), len(self.coefficients))


def _spread_out(points: Array, logit_y: Array) -> list[int]:
    """The rows to anchor on, whatever order they came in: each is the farthest from those before it."""
    order = np.lexsort((logit_y, *points.T))
    if len(order) <= MAX_ANCHORS:
        return order.tolist()
    # Shuffled, so that once every condition has an anchor the rest fall on replicates all over the table.
    order = np.random.default_rng(0).permutation(order)
    shuffled, distances, chosen = points[order], np.full(len(order), np.inf), []
    for _ in range(MAX_ANCHORS):
        farthest = distances.argmax()
        chosen.append(order[farthest])
        distances = np.minimum(distances, ((shuffled - shuffled[farthest]) ** 2).sum(axis=1))
        distances[farthest] = -1
    return chosen


def _projected(
    prior: Prior, variances: Array, anchors: Array, points: Array, residuals: Array, known_variance: Array
) -> Mixture:
    """One process, seen through its values at the anchors, fitted to every point with Student-t noise."""
    own = np.tensordot(variances[:-1], prior.kernels(anchors, anchors), 1)
    whitening = np.linalg.inv(np.linalg.cholesky(own + 1e-8 * np.eye(len(anchors))))
    features = np.tensordot(variances[:-1], prior.kernels(points, anchors), 1) @ whitening.T
    # What the anchors cannot represent counts as noise.
    noise = variances @ prior.variances(points) - (features**2).sum(axis=1) + known_variance + NOISE_FLOOR
    trust, identity = np.ones(len(points)), np.eye(len(anchors))
    for _ in range(_REWEIGHTINGS):
        weighted = features.T * (trust / noise)
        covariance = np.linalg.inv(identity + weighted @ features)
        mean = covariance @ (weighted @ residuals)
        squares = (residuals - features @ mean) ** 2 / noise
        trust = (_NOISE_DEGREES_OF_FREEDOM + 1) / (_NOISE_DEGREES_OF_FREEDOM + squares)
    return Mixture((whitening.T @ (identity - covariance) @ whitening)[None], (mean @ whitening)[None], np.zeros(1))
