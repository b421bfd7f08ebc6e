"""Judges the prose around a table: whether it could change what the numbers mean."""
