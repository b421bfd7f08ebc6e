"""A compound's level, its ln y at the reference state, as a Gaussian process over structures.

Sixty compounds cannot teach many coefficients, so each starts from the sign and size that physics suggests.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scsol.models.structure.descriptors import Description, describe

Array = NDArray[np.float64]

REFERENCE_TEMPERATURE_K = 323.0

# Each descriptor's typical value, then the prior mean and standard deviation of its coefficient.
_LEVEL_PRIOR = {
    "constant": (0.0, -10.0, 10.0),
    # Ideal solubility falls by (entropy of fusion / R) ln(Tm / T), and drugs melt with about 80 J/(mol K).
    "melting": (0.3, -10.0, 3.0),
    "ln_molar_mass": (5.8, -1.6, 0.9),
    "sp2_atoms": (0.6, -1.15, 1.15),
    "acidic_hydroxyls": (0.0, -11.5, 7.0),
    "salt_or_hydrate": (0.0, -1.6, 1.15),
}
_SUBSTRUCTURE_SD = 1.25
# What structure does not explain: crystal form, and disagreement between laboratories.
_LEVEL_SCATTER = 1.4

_MELTING_PRIOR = {
    "constant": (0.0, 0.3, 1.0),
    "ln_molar_mass": (5.8, 0.1, 0.1),
    "polar_surface": (3.0, 0.03, 0.03),
    "rotatable_bonds": (0.15, -0.5, 0.5),
    "salt_or_hydrate": (0.0, 0.1, 0.1),
}
_MELTING_SCATTER = 0.1


@dataclass(frozen=True)
class Solute:
    smiles: str
    melting_point_k: float | None

    @property
    def description(self) -> Description:
        return describe(self.smiles)


def predict_level(training: Sequence[Solute], levels: Array, solute: Solute) -> tuple[float, float]:
    """The mean and variance of `solute`'s level."""
    mean, covariance = _prior(training, [*training, solute])
    means, variances = _condition(mean, covariance, np.arange(len(mean)) < len(training), levels)
    return float(means[0]), float(variances[0])


def spread_factor(training: Sequence[Solute], levels: Array) -> float:
    """What to multiply standard deviations by, so that they match the errors made with each compound left out."""
    mean, covariance = _prior(training, training)
    precision = np.linalg.inv(covariance)
    return float(np.sqrt(np.mean((precision @ (levels - mean)) ** 2 / np.diag(precision))))


def _prior(training: Sequence[Solute], solutes: Sequence[Solute]) -> tuple[Array, Array]:
    melting, melting_variance = _melting_terms(training, solutes)
    descriptions = [solute.description for solute in solutes]
    values = [each.values | {"melting": term} for each, term in zip(descriptions, melting, strict=True)]
    mean, covariance = _linear_prior(_LEVEL_PRIOR, values)
    similarity = np.array([[a.similarity(b) for b in descriptions] for a in descriptions])
    scatter = _LEVEL_SCATTER**2 + _LEVEL_PRIOR["melting"][1] ** 2 * melting_variance
    return mean, covariance + _SUBSTRUCTURE_SD**2 * similarity + np.diag(scatter)


def _melting_terms(training: Sequence[Solute], solutes: Sequence[Solute]) -> tuple[Array, Array]:
    """ln(Tm / T), zero for a liquid, and its variance. An unknown one is estimated from the training structures."""
    terms, variances = _ln_melting_ratio(solutes), np.zeros(len(solutes))
    if (unknown := np.isnan(terms)).any():
        known = [each for each in training if each.melting_point_k]
        wanted = [each for each in solutes if not each.melting_point_k]
        mean, covariance = _linear_prior(_MELTING_PRIOR, [each.description.values for each in known + wanted])
        covariance += _MELTING_SCATTER**2 * np.eye(len(mean))
        observed = np.arange(len(mean)) < len(known)
        terms[unknown], variances[unknown] = _condition(mean, covariance, observed, _ln_melting_ratio(known))
    return np.maximum(terms, 0), variances


def _ln_melting_ratio(solutes: Sequence[Solute]) -> Array:
    return np.log(np.array([each.melting_point_k for each in solutes], float) / REFERENCE_TEMPERATURE_K)


def _linear_prior(prior: dict[str, tuple[float, float, float]], values: list[dict[str, float]]) -> tuple[Array, Array]:
    typical, mean, sd = np.array(list(prior.values())).T
    design = np.array([[(row | {"constant": 1.0})[name] for name in prior] for row in values]) - typical
    return design @ mean, (design * sd**2) @ design.T


def _condition(mean: Array, covariance: Array, observed: NDArray[np.bool_], values: Array) -> tuple[Array, Array]:
    """The means and variances of a normal vector's other entries, given those `observed`."""
    cross = covariance[np.ix_(observed, ~observed)]
    gain = np.linalg.solve(covariance[np.ix_(observed, observed)], cross)
    variances = np.diag(covariance)[~observed] - np.sum(gain * cross, axis=0)
    return mean[~observed] + (values - mean[observed]) @ gain, variances
