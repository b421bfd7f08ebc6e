"""From fitted models and scores to decisions."""
