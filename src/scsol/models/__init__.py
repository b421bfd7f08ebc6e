"""Every model, as a scikit-learn estimator."""
