"""Writes `reports/`, and removes what earlier runs wrote there and this one did not. Other files are left alone."""

import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from scsol.errors import InputError
from scsol.pipeline.bundle import replacing

REPORTS = Path("reports")
# Lists the files that scsol has written, so that it never removes another.
LEDGER = ".written"
_OWN_NAMES = ("index.html", "models", "series", "studies", "tables")


def refuse_foreign_reports() -> None:
    """Stops a first run from replacing a `reports/` that something else wrote."""
    if (REPORTS / LEDGER).exists():
        return
    taken = [name for name in _OWN_NAMES if (REPORTS / name).is_file() or any((REPORTS / name).glob("*"))]
    # A fresh clone has scsol's metrics.json from git, and no ledger.
    if (headline := REPORTS / "metrics.json").exists() and b"median_held_out_aard" not in headline.read_bytes():
        taken.append(headline.name)
    if taken:
        raise InputError(f"{REPORTS}/ holds {', '.join(taken)}, which scsol did not write. Move that away first.")


def publish(files: Mapping[str, Iterable[bytes]]) -> list[Path]:
    """Writes each file from its pieces, in order, and returns the paths written."""
    ledger = REPORTS / LEDGER
    earlier = set(ledger.read_text("utf-8", "replace").splitlines()) if ledger.exists() else set()
    # Entered before they are written, so that a killed run leaves nothing unlisted.
    _write(LEDGER, _lines(earlier | set(files)))
    for path in sorted(REPORTS.rglob("*"), reverse=True):
        if (name := path.relative_to(REPORTS).as_posix()) in earlier and name not in files:
            _remove(path)
    for name, pieces in files.items():
        _write(name, pieces)
    _write(LEDGER, _lines(files))
    shutil.rmtree(REPORTS / ".partial")
    return [ledger, *(REPORTS / name for name in files)]


def _write(name: str, pieces: Iterable[bytes]) -> None:
    with replacing(REPORTS / name, REPORTS / ".partial") as file:
        file.writelines(pieces)


def _remove(path: Path) -> None:
    path.unlink()
    with suppress(OSError):  # stops at the first folder that still holds something
        for folder in path.parents[:-3]:
            folder.rmdir()


def _lines(names: Iterable[str]) -> list[bytes]:
    return [f"{name}\n".encode() for name in sorted(names)]
