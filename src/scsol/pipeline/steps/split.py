"""One task's train/test splits, which all its models share."""

from typing import Any

from scsol.evaluation.splits import make_splits
from scsol.pipeline.bundle import Bundles, Unit, as_json
from scsol.pipeline.records import read_task


def make(spec: dict[str, Any], inputs: Bundles) -> Unit:
    splits = make_splits(read_task(spec, inputs), spec["protocols"], spec["seed"])
    return {"splits.json": as_json(splits)}
