"""Runs one job of the workflow: `python -m scsol.pipeline STEP OUTPUT INPUT...`, with stdout as its log."""

import json
import sys
import traceback
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from scsol.errors import DISK_FULL, OUT_OF_SPACE, InputError, tell
from scsol.physics.coolprop import start_faster
from scsol.pipeline.bundle import Bundles, Unit, is_intact, write_bundle
from scsol.pipeline.jobs import PLAN
from scsol.pipeline.keys import package_key


def main(step: str, output: str, *arguments: str) -> None:
    start_faster()
    module = import_module(f"scsol.pipeline.steps.{step}")
    if step == "ingest":
        write_bundle(Path(output), module.ingest(output, json.loads(arguments[0])))
        return
    with Bundles(map(Path, arguments)) as inputs:
        units = module.report(output, inputs) if step == "report" else _make_units(module.make, output, inputs)
        write_bundle(Path(output), units)


def _make_units(
    make: Callable[[dict[str, Any], Bundles], Unit], output: str, inputs: Bundles
) -> Iterator[tuple[str, Unit]]:
    """The job's units. One whose key is in an earlier bundle of the same job is copied, not made again."""
    path = Path(output)
    name = path.name.rpartition("-")[0]
    siblings = (each for each in path.parent.glob("*.zip") if each.name.rpartition("-")[0] == name)
    with Bundles(filter(is_intact, siblings)) as earlier:
        for key, spec in inputs.json(PLAN, output).items():
            reused = key in earlier
            print("reused" if reused else "making", ascii(spec["about"]), flush=True)
            yield key, earlier.unit(key) if reused else make(spec, inputs)
    if package_key() != inputs.json(PLAN, "package.json"):
        raise InputError("scsol's own files changed during the run. Run again.")


def _fail(message: str) -> None:
    tell(message)
    print(message)
    sys.exit(2)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except InputError as error:
        _fail(str(error))
    except Exception as error:
        if isinstance(error, OSError) and error.errno in OUT_OF_SPACE:
            _fail(DISK_FULL)
        traceback.print_exc(file=sys.stdout)
        raise
