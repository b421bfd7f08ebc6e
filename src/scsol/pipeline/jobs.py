"""The jobs of a run, as ingestion plans them and as the rules look them up."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from scsol.pipeline.bundle import Bundles, Unit, as_json
from scsol.pipeline.keys import digest

RESULTS = Path("results")
PLAN = "plan"


@dataclass
class Job:
    """Makes one bundle. `units` maps each unit's key to what its step needs to make it."""

    step: str
    name: str
    needs: list["Job"]
    units: dict[str, dict[str, Any]] = field(default_factory=dict)

    def add(self, spec: dict[str, Any], *depends_on: Any) -> str:
        key = digest(self.step, *depends_on)
        self.units[key] = spec
        return key

    @property
    def output(self) -> str:
        return bundle_path(self.step, self.name, digest(*self.units))


def bundle_path(step: str, name: str, key: str) -> str:
    return f"{RESULTS}/{step}/{name}-{key}.zip"


def plan_unit(jobs: list[Job]) -> Unit:
    """Each job's units under its output's path, and the graph that Snakemake needs."""
    outputs = {id(job): job.output for job in jobs}
    graph = {outputs[id(job)]: [outputs[id(need)] for need in job.needs] for job in jobs}
    return {"graph.json": as_json(graph), **{outputs[id(job)]: as_json(job.units) for job in jobs}}


@cache
def read_graph(ingested: str) -> dict[str, list[str]]:
    """Every planned bundle, with the bundles that it is made from."""
    with Bundles([Path(ingested)]) as bundle:
        return bundle.json(PLAN, "graph.json")
