# Snakemake reads this on every run, also beside `--profile profiles/slurm`.
scheduler: greedy
# File names carry content keys, so Snakemake's own records of code and parameters would only cause needless reruns.
rerun-triggers: [mtime]
rerun-incomplete: true
# The Snakefile takes a lock that ends with its process, so a killed run needs no `--unlock`.
nolock: true
