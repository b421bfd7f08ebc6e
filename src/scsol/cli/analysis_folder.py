"""Lays out the study folder in which `scsol analyze` runs the workflow."""

import filecmp
import shutil
import sys
from pathlib import Path
from typing import Any

import yaml

from scsol.cli.init import STUDY_NAMES, refuse_to_replace, write_config
from scsol.config import COMPARISON, OWN_FILES
from scsol.errors import InputError
from scsol.pipeline.keys import file_sha256
from scsol.pipeline.study_folder import lock
from scsol.text import slug

_OPTIONS = OWN_FILES[-1]
_HEADER = "# Rewritten by each `scsol analyze`. Your own settings go in config.yaml.\n"


def prepare(
    folder: Path,
    solubility: list[Path],
    declared: dict[str, Any],
    process: list[Path],
    size_study: dict[str, Any],
    options: dict[str, Any],
) -> None:
    """Makes `folder` hold copies of just these files, and a config that runs them and nothing else."""
    if not (folder / _OPTIONS).exists():
        refuse_to_replace(folder, STUDY_NAMES)
        write_config(folder)
        (folder / _OPTIONS).touch()
    with lock(folder):
        raw, tables = _copy(solubility, folder, "data/raw"), _copy(process, folder, "data/process")
        studies = {
            f"size-{slug(Path(table).name)[-50:]}": {
                "kind": "particle_size",
                "title": f"Particle size: {Path(table).stem}",
                "table": f"data/process/{table}",
                **size_study,
            }
            for table in tables
        }
        files = {Path(name).name: dict(declared) for name in raw if declared}
        settings = {**options, "files": files, "studies": studies, "run_studies": [COMPARISON, *studies]}
        (folder / _OPTIONS).write_text(_HEADER + yaml.safe_dump(settings, sort_keys=False))


def _copy(files: list[Path], folder: Path, into: str) -> list[str]:
    """Returns the copies' names. An earlier copy may be the only one left, so it is moved aside, never deleted."""
    target = folder / into
    target.mkdir(parents=True, exist_ok=True)
    names = [_name(path, files) for path in files]
    if len(set(names)) < len(names):
        raise InputError(f"Two files are both called {max(names, key=names.count)}. Rename one.")
    wanted = {target / name: path for name, path in zip(names, files, strict=True)}
    for copy in sorted(filter(Path.is_file, target.rglob("*"))):
        if copy not in wanted or not filecmp.cmp(copy, wanted[copy], shallow=False):
            kept = folder / "data" / "earlier" / f"{file_sha256(copy)[:8]}-{copy.name}"
            kept.parent.mkdir(exist_ok=True)
            wanted = {new: kept if path.samefile(copy) else path for new, path in wanted.items()}
            copy.replace(kept)
            print(f"Moved the earlier {copy.name} to {kept}", file=sys.stderr)
    for copy, path in wanted.items():
        if not copy.exists():
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(path, copy)
    return names


def _name(path: Path, files: list[Path]) -> str:
    """Files that share a name, such as lab-a/drug.csv and lab-b/drug.csv, keep their folders."""
    shared = sum(other.name == path.name for other in files) > 1
    return f"{path.absolute().parent.name}/{path.name}" if shared else path.name
