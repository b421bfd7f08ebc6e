checkpoint ingest:
    """Validate every data set, apply the errata, and plan the jobs that follow."""
    input:
        RUN.reminders,
    output:
        "results/ingest/run-{key}.zip",
    log:
        "logs/ingest/run-{key}.log",
    localrule: True
    threads: 1
    resources:
        mem_mb=1000,
        runtime=15,
    params:
        overrides=lambda wildcards: json.dumps(config),
    shell:
        "{sys.executable:q} -P -m scsol.pipeline ingest {output:q} {params.overrides:q} > {log:q}"
