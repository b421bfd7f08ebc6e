rule priors:
    """Relearn the coefficients that ship inside the package, from the fetched data. Not part of `all`."""
    log:
        "logs/priors.log",
    localrule: True
    threads: 1
    shell:
        "{sys.executable:q} -P -m scsol.models.rebuild 2>&1 | tee {log:q}"
