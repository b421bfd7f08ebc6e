# Every intermediate file's name holds a key of its data, config and code, and every input is `ancient`:
# a result is remade when its name is new, never because of a timestamp.
import json
import sys

from snakemake.utils import min_version

from scsol.pipeline.jobs import bundle_path, read_graph
from scsol.pipeline.keys import KEY_PATTERN
from scsol.pipeline.wiring import start

min_version("9.27")

RUN = start(config, workflow.is_main_process)
# -P keeps a user's own csv.py or numpy.py in the study folder from being imported.
STEP = "{sys.executable:q} -P -m scsol.pipeline {rule} {output[0]:q} {input.bundles:q} > {log:q}"


wildcard_constraints:
    key=KEY_PATTERN,
    job=r"[\w.-]+",


def ingested():
    return str(checkpoints.ingest.get(key=RUN.key).output[0])


def planned_inputs(step):
    """The input function of a rule whose jobs ingestion has planned."""

    def inputs(wildcards):
        plan = ingested()
        return ancient([plan, *read_graph(plan)[bundle_path(step, wildcards.job, wildcards.key)]])

    return inputs


def all_results(wildcards):
    plan = ingested()
    return ancient([plan, *read_graph(plan)])


def more_on_retry(first):
    """A job that a cluster killed for its memory or time gets more at the next attempt."""
    return lambda wildcards, attempt: first * attempt
