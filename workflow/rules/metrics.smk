rule metrics:
    """Score one shard's or study's predictions."""
    input:
        bundles=planned_inputs("metrics"),
    output:
        "results/metrics/{job}-{key}.zip",
    log:
        "logs/metrics/{job}-{key}.log",
    threads: 1
    resources:
        mem_mb=more_on_retry(1000),
        runtime=more_on_retry(10),
    shell:
        STEP


rule scores:
    """Stop at the scores, and draw no page."""
    input:
        lambda wildcards: [path for path in read_graph(ingested()) if path.startswith("results/metrics/")],
    localrule: True
