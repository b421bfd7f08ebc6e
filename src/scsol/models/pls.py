"""Partial least squares, the anticancer paper's linear baseline."""

from sklearn.cross_decomposition import PLSRegression

from scsol.models.scaled import Scaled


def pls(n_components: int = 2, log_target: bool = False) -> Scaled:
    return Scaled(PLSRegression(n_components), log_target, min_rows=n_components + 1)
