rule series_page:
    """Draw the pages and exports of one shard of series."""
    input:
        bundles=planned_inputs("series_page"),
    output:
        "results/series_page/{job}-{key}.zip",
    log:
        "logs/series_page/{job}-{key}.log",
    threads: 1
    resources:
        mem_mb=more_on_retry(1000),
        runtime=more_on_retry(30),
    shell:
        STEP


rule study_page:
    """Check one study's claims and draw its page."""
    input:
        bundles=planned_inputs("study_page"),
    output:
        "results/study_page/{job}-{key}.zip",
    log:
        "logs/study_page/{job}-{key}.log",
    threads: 1
    resources:
        mem_mb=more_on_retry(1000),
        runtime=more_on_retry(15),
    shell:
        STEP


rule report:
    """Publish the pages and tables, and prune older results."""
    input:
        bundles=all_results,
        reminders=RUN.reminders,
    output:
        RUN.stamp,
        "reports/index.html",
        "reports/metrics.json",
        "reports/tables/metrics.csv",
        "reports/tables/predictions.csv",
    log:
        f"logs/report/run-{RUN.key}.log",
    localrule: True
    threads: 1
    resources:
        mem_mb=1000,
        runtime=15,
    shell:
        STEP
