"""Figures, pages and exports."""
