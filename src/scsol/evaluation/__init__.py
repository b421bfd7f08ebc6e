"""Splitting, tuning and scoring, shared by every study."""
