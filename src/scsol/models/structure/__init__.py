"""A first estimate of solubility from the structure alone."""
