"""From users' files to validated tables."""
