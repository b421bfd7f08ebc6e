"""The papers' studies: their data and their claims."""
