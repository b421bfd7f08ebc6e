"""Finds what is wrong in a table, and never changes it."""
