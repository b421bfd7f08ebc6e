"""Gathers the tables and pages into `reports/`, prunes older results, and stamps the run as finished."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from scsol.evaluation.scoring import METRIC_COLUMNS
from scsol.pipeline.bundle import Bundles, Unit, as_json
from scsol.pipeline.jobs import PLAN, RESULTS
from scsol.pipeline.pages import SUMMARY
from scsol.pipeline.publishing import publish
from scsol.pipeline.records import frame_from_plain
from scsol.pipeline.study_folder import STAMP, checksum, is_keyed
from scsol.reporting import overview
from scsol.reporting.headline import headline, leaderboard
from scsol.text import to_csv

TABLES = ("metrics.csv", "split_scores.csv", "predictions.csv", "hyperparameters.csv")


def report(output: str, inputs: Bundles) -> list[tuple[str, Unit]]:
    contents = inputs.json(PLAN, "contents.json")
    series = sorted((inputs.json(key, SUMMARY) for key in contents["series_page"]), key=lambda each: each["series"])
    studies = [inputs.json(key, SUMMARY) for key in contents["study_page"]]
    metrics = _metrics(inputs, contents["compared"])
    files: dict[str, Iterable[bytes]] = {
        name: _piece(inputs, key, name)
        for key in contents["series_page"] + contents["study_page"]
        for name in inputs.names(key)
        if name != SUMMARY
    }
    files |= {f"tables/{name}": _joined(inputs, contents["tables"], name) for name in TABLES}
    whole = {
        "tables/measurements.csv": inputs.read(PLAN, "measurements.csv"),
        "tables/leaderboard.csv": to_csv(leaderboard(metrics)).encode(),
        "tables/summary.json": json.dumps({"series": series, "studies": studies}, indent=2).encode(),
        "metrics.json": f"{json.dumps(headline(series, studies, metrics), indent=2)}\n".encode(),
        **overview.render(series, studies, metrics, contents["labels"], contents["provenance"]),
    }
    written = publish(files | {name: [content] for name, content in whole.items()})
    _prune([*inputs.paths, Path(output)])
    checksums = {path.as_posix(): checksum(path) for path in sorted([*written, *inputs.paths])}
    return [(STAMP, {"checksums.json": as_json(checksums)})]


def _metrics(inputs: Bundles, keys: list[str]) -> pd.DataFrame:
    frames = [frame_from_plain(inputs.json(key, "metrics.json")) for key in keys]
    return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame(columns=METRIC_COLUMNS)


def _piece(inputs: Bundles, key: str, name: str) -> Iterator[bytes]:
    """Read only when it is written, so the report never sits in memory whole."""
    yield inputs.read(key, name)


def _joined(inputs: Bundles, keys: list[str], name: str) -> Iterator[bytes]:
    for index, key in enumerate(keys):
        table = inputs.read(key, name)
        yield table.partition(b"\n")[2] if index else table


def _prune(current: list[Path]) -> None:
    """Removes the bundles and logs of earlier runs, and what killed jobs left."""
    kept = {(path.parent.name, path.stem) for path in current}
    for path in [*RESULTS.glob("*/*"), *Path("logs").glob("*/*")]:
        if is_keyed(path) and (path.parent.name, path.stem) not in kept:
            path.unlink()
