"""Turns the ingested data and the config into jobs, keying every result by just what it depends on."""

import zlib
from collections import defaultdict
from typing import Any

from scsol import config as settings
from scsol.config import COMPARISON, Config
from scsol.evaluation.task import Task
from scsol.models import registry
from scsol.pipeline.bundle import Unit, as_json
from scsol.pipeline.jobs import Job
from scsol.pipeline.keys import code_key, digest
from scsol.pipeline.records import task_to_plain

# Besides features and target. Line numbers are not among them, so inserting a row refits only its own series.
_COLUMNS_THAT_FITS_SEE = ("compound", "temperature_k", "uncertainty")


class Planner:
    """Collects `jobs`, the `data` that they read, and the keys of the `tables` and `pages` that make up the report."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.jobs: list[Job] = []
        self.data: dict[str, Unit] = {}
        self.tables: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self.pages: dict[str, list[str]] = {"series_page": [], "study_page": []}

    def add_comparison(self, tasks: list[Task], records: dict[str, Any], exported: set[str]) -> None:
        shards: dict[int, list[Task]] = defaultdict(list)
        for task in tasks:
            shards[zlib.crc32(task.series.encode()) % self.config["shards"]].append(task)
        shared = {"labels": settings.labels(self.config, COMPARISON), "window": self.config["window"]}
        for number, shard in sorted(shards.items()):
            needs, results = self._add_evaluation(COMPARISON, f"shard{number}", shard)
            page = self._job("series_page", f"shard{number}", needs)
            for task, each in zip(shard, results, strict=True):
                record = self.store(records[task.series])
                spec = {"about": task.series, "results": each, "record": record, "exports": task.series in exported}
                self._add_page(page, spec | shared)

    def add_study(self, study: str, tasks: list[Task], waiting: str = "") -> None:
        needs, results = self._add_evaluation(study, f"study-{study}", tasks) if tasks else ([], [])
        spec = {
            "about": study,
            "study": study,
            "block": self.config["studies"][study],
            "labels": settings.labels(self.config, study),
            "results": results,
            "waiting": waiting,
        }
        self._add_page(self._job("study_page", f"study-{study}", needs), spec)

    def store(self, value: Any) -> str:
        key = digest(value)
        self.data[key] = {"data.json": as_json(value)}
        return key

    def _add_evaluation(self, study: str, shard: str, tasks: list[Task]) -> tuple[list[Job], list[dict[str, Any]]]:
        """Plans the split, fit and metrics jobs. Returns the first two kinds, and where each task's results will be."""
        recipes = settings.recipes(self.config, study)
        entries = [registry.entry(recipe.estimator) for recipe in recipes]
        splitting = {"protocols": settings.protocols(self.config, study), "seed": self.config["seed"]}
        split = self._job("split", shard, [])
        fit = {name: self._job("fit", f"{name}.{shard}", [split]) for name in sorted({each.family for each in entries})}
        metrics = self._job("metrics", shard, [split, *fit.values()])
        found = []
        for task in tasks:
            plain = task_to_plain(task)
            spec: dict[str, Any] = {"task": self.store(plain), "about": task.series}
            spec["splits"] = split.add(spec | splitting, _seen_by_fits(task, plain), splitting, _step_key("split"))
            spec["fits"] = [
                fit[entry.family].add(
                    {**spec, "recipe": recipe, "about": f"{recipe.name} on {task.series}"},
                    *(spec["splits"], recipe, entry.factory, entry.arguments, entry.staged),
                    *(code_key(entry.module), _step_key("fit")),
                )
                for recipe, entry in zip(recipes, entries, strict=True)
            ]
            self.tables[study].append((task.series, metrics.add(spec, spec, _step_key("metrics"))))
            found.append(spec)
        return metrics.needs, found

    def _add_page(self, job: Job, spec: dict[str, Any]) -> None:
        self.pages[job.step].append(job.add(spec, spec, _step_key(job.step)))

    def _job(self, step: str, name: str, needs: list[Job]) -> Job:
        self.jobs.append(Job(step, name, needs))
        return self.jobs[-1]


def _seen_by_fits(task: Task, plain: dict[str, Any]) -> dict[str, Any]:
    seen = {*task.features, task.target, *_COLUMNS_THAT_FITS_SEE}
    return {**plain, "rows": {name: column for name, column in plain["rows"].items() if name in seen}}


def _step_key(step: str) -> str:
    return code_key(f"scsol.pipeline.steps.{step}")
