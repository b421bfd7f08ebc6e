"""What each Snakemake rule does, a module per rule."""
