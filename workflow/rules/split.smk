rule split:
    """Store the train/test splits that all models share, for one shard of series or one study."""
    input:
        bundles=planned_inputs("split"),
    output:
        "results/split/{job}-{key}.zip",
    log:
        "logs/split/{job}-{key}.log",
    threads: 1
    resources:
        mem_mb=more_on_retry(500),
        runtime=more_on_retry(5),
    shell:
        STEP
