rule fit:
    """Tune and fit one family of models on every split of one shard or study."""
    input:
        bundles=planned_inputs("fit"),
    output:
        "results/fit/{job}-{key}.zip",
    log:
        "logs/fit/{job}-{key}.log",
    threads: 1
    resources:
        mem_mb=more_on_retry(1000),
        runtime=more_on_retry(120),
    shell:
        STEP
