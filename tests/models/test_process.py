import numpy as np
import pandas as pd
import pytest
from scipy.optimize import approx_fprime

from scsol.errors import UnfitError
from scsol.models import process, relevance_gp
from scsol.resources import HOME


def test_the_evidence_is_scikit_learns_and_its_gradient_matches_finite_differences():
    generator = np.random.default_rng(0)
    inputs, target, theta = generator.uniform(size=(25, 3)), generator.normal(size=25), generator.normal(-0.5, 1, 8)
    target = (target - target.mean()) / target.std()
    value, gradient = relevance_gp.negative_log_evidence(theta, inputs, target)
    assert -value == pytest.approx(relevance_gp.process_at(theta, inputs).fit(inputs, target).log_marginal_likelihood())
    numerical = approx_fprime(theta, lambda at: relevance_gp.negative_log_evidence(at, inputs, target)[0], 1e-7)
    np.testing.assert_allclose(gradient, numerical, rtol=1e-4, atol=1e-4)


def test_the_gaussian_process_finds_the_idle_input_and_the_noisy_machine():
    generator = np.random.default_rng(0)
    inputs, noisy = generator.uniform(size=(120, 2)), np.arange(120) % 2
    target = np.sin(6 * inputs[:, 0]) + generator.normal(0, np.where(noisy, 0.3, 0.03))
    fitted = relevance_gp.RelevanceGP().fit(np.c_[inputs, noisy], target).process_
    used, idle, _ = fitted.kernel_.k2.length_scale
    assert idle > 10 * used
    assert fitted.alpha[noisy == 1].mean() > 20 * fitted.alpha[noisy == 0].mean()


def test_the_gaussian_process_refuses_a_table_past_its_limit():
    with pytest.raises(UnfitError, match="at most 2000"):
        relevance_gp.RelevanceGP().fit(np.zeros((2001, 1)), np.ones(2001))


def test_the_linear_model_recovers_a_multiplicative_law_and_survives_an_unseen_level():
    runs = pd.DataFrame({"jar": ["a", "b"] * 4, "time": np.arange(8.0)})
    model = process.linear().fit(runs, np.where(runs["jar"] == "a", 2, 8) * 0.5 ** runs["time"])
    assert model.predict(pd.DataFrame({"time": 1.0, "jar": ["a", "b", "c"]})) == pytest.approx([1, 4, 2])


@pytest.mark.parametrize("model", [process.network(), process.committee(members=2), process.gaussian_process()])
def test_curved_models_predict_unseen_simulated_runs(model):
    runs = pd.read_csv(HOME / "examples/simulated-milling.csv").sample(frac=1, random_state=0)
    sizes = runs.pop("d50_um")
    assert model.fit(runs[:120], sizes[:120]).score(runs[120:], sizes[120:]) > 0.85
