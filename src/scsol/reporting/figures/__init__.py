"""Figures, each a function from tidy tables to a matplotlib Figure."""
