"""Tables, tasks and splits, to and from the units that pass between jobs."""

from typing import Any

import pandas as pd

from scsol.evaluation.splits import Splits
from scsol.evaluation.task import Task
from scsol.pipeline.bundle import Bundles


def frame_to_plain(frame: pd.DataFrame) -> dict[str, Any]:
    """Each column's type and values. JSON keeps floats exactly, and hashes the same on every machine."""
    return {
        str(name): [str(column.dtype), [None if value is pd.NA else value for value in column.tolist()]]
        for name, column in frame.items()
    }


def frame_from_plain(columns: dict[str, Any]) -> pd.DataFrame:
    return pd.DataFrame({name: pd.Series(values, dtype=dtype) for name, (dtype, values) in columns.items()})


def task_to_plain(task: Task) -> dict[str, Any]:
    return {
        "study": task.study,
        "series": task.series,
        "rows": frame_to_plain(task.rows),
        "features": task.features,
        "target": task.target,
        "context": task.context,
        "probes": None if task.probes is None else frame_to_plain(task.probes),
    }


def read_task(spec: dict[str, Any], inputs: Bundles) -> Task:
    fields = inputs.json(spec["task"], "data.json")
    probes = fields["probes"] and frame_from_plain(fields["probes"])
    return Task(
        **fields | {"rows": frame_from_plain(fields["rows"]), "features": tuple(fields["features"]), "probes": probes}
    )


def read_splits(spec: dict[str, Any], inputs: Bundles) -> list[Splits]:
    return [Splits(**fields) for fields in inputs.json(spec["splits"], "splits.json")]
