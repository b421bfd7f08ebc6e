"""Every solubility table of a study folder as one table, with errata applied and compounds identified."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from scsol.compounds import lookup, molar_mass_g_mol
from scsol.errors import InputError
from scsol.reading import errata, sources
from scsol.reading.limits import POINTS_PER_SERIES
from scsol.reading.measurements import Reading, read_file
from scsol.reading.process import size_column
from scsol.reading.schema import MEASUREMENTS, SET_ASIDE_COLUMNS
from scsol.resources import HOME


@dataclass(frozen=True)
class Collection:
    """`as_printed` is `rows` before corrections and exclusions; `errata` has a row for each row that one touched."""

    rows: pd.DataFrame
    as_printed: pd.DataFrame
    set_aside: pd.DataFrame
    errata: pd.DataFrame
    notes: dict[str, list[str]]
    missing_sources: list[str]


def collect(folder: Path, files: Mapping[str, Mapping[str, Any]]) -> Collection:
    """Read data/raw and the fetched sources in `folder`. `files` declares units and columns, by file name.

    One `InputError` lists the faults of all files. Files are named by their path from `folder`.
    """
    manifest = sources.read_manifest()
    fetched = [source for source in manifest if (folder / source.path).exists()]
    intact = [source for source in fetched if source.is_at(folder / source.path)]
    faults = [
        f"{source.path.as_posix()}: damaged or edited, as its checksum is wrong. Run `scsol fetch` to replace it, "
        f"and put corrections in {sources.ERRATA.as_posix()}."
        for source in fetched
        if source not in intact
    ]
    declared = {source.path.as_posix(): source.declared for source in intact if source.kind == "solubility"}
    own = _own_files(folder, files)
    declared |= {name: files.get(key) or {} for name, key in own.items()}
    notes = {
        key: ["Declared under `files` in the config, but not in data/raw."] for key in files if key not in own.values()
    }

    corrections: list[errata.Erratum] = []
    with _gathered(faults):
        corrections = _read_all_errata(folder)
    faults += _misdirected(corrections, [*(source.path.as_posix() for source in manifest), *own])

    parts: list[Collection] = []
    taken: set[str] = set()
    for name, declaration in declared.items():
        with _gathered(faults):
            if (reading := read_unless_process_table(folder / name, declaration, name)) is None:
                notes[name] = ["A process table: it is used only by a particle-size study that names it."]
                continue
            part = _amend(reading, name, [erratum for erratum in corrections if erratum.names(name)], taken)
            parts.append(part)
            notes |= part.notes
            taken.update(part.as_printed.series, part.set_aside.series)
    if faults:
        raise InputError("\n".join(faults))

    parts = parts or [_amend(_nothing(), "", [], taken)]
    tables = {
        table: pd.concat([getattr(part, table) for part in parts], ignore_index=True)
        for table in ("rows", "as_printed", "set_aside", "errata")
    }
    missing = [source.name for source in manifest if source not in fetched]
    return Collection(**tables, notes=notes, missing_sources=missing)


@contextmanager
def _gathered(faults: list[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        faults.append(str(error))


def _own_files(folder: Path, files: Mapping[str, Any]) -> dict[str, str]:
    """Each table in data/raw, with the key under which `files` declares it, or ""."""
    keys = {}
    # The first file to claim a series name keeps it, so a file added as x.xlsx does not rename the series of x.csv.
    for path in sorted(sources.raw_files(folder), key=lambda path: (len(path.parts), path.suffix != ".csv")):
        name = path.relative_to(folder).as_posix()
        spellings = (name, path.relative_to(folder / sources.RAW).as_posix(), path.name)
        keys[name] = next((spelling for spelling in spellings if spelling in files), "")
    return keys


def _read_all_errata(folder: Path) -> list[errata.Erratum]:
    """The packaged errata, then the folder's. A line that stands twice counts once."""
    found = []
    for root in dict.fromkeys([HOME.resolve(), folder.resolve()]):
        if (root / sources.ERRATA).exists():
            name = sources.ERRATA.as_posix() if root == folder.resolve() else "the packaged errata"
            found += errata.read_errata(root / sources.ERRATA, name)
    return list(dict.fromkeys(found))


def _misdirected(corrections: Sequence[errata.Erratum], files: list[str]) -> Iterator[str]:
    for erratum in corrections:
        named = [name for name in files if erratum.names(name)]
        if len(named) > 1 and not erratum.is_bundled:
            yield f"{erratum.where}: {erratum.file} could be {' or '.join(named)}; write the whole path"
        if not named and not erratum.is_bundled:
            yield f"{erratum.where}: there is no file {erratum.file} in {sources.RAW.as_posix()}"


def read_unless_process_table(path: Path, declared: Mapping[str, Any], name: str) -> Reading | None:
    """The points of a solubility file, or None for a process table."""
    try:
        return read_file(path, declared, name)
    except InputError:
        with suppress(InputError):
            if size_column(path):
                return None
        raise


def _amend(reading: Reading, file: str, corrections: list[errata.Erratum], taken: set[str]) -> Collection:
    """One file's rows under their final names, before and after its errata."""
    notes = list(reading.notes)
    hits = _locate(corrections, reading.rows, notes)
    printed, set_aside = _name_series(reading, file, hits, taken, notes)
    printed = add_properties(printed, own=not errata.is_fetched(file))

    rows, kept, applied = printed.copy(), np.ones(len(printed), bool), []
    points = printed[["temperature_k", "pressure_bar", "mole_fraction"]].to_numpy()
    places = printed[["series", "file", "sheet", "line"]].to_numpy()
    for erratum, positions in hits:
        if erratum.action == "exclude":
            kept[positions] = False
        elif erratum.action == "correct":
            errata.correct(rows, positions[0], erratum.value)
        applied += [
            (*places[position], erratum.action, erratum.value, errata.describe(*points[position]), erratum.reason)
            for position in positions
        ]
    rows = rows[kept]
    emptied = {*printed.series, *set_aside.series} - set(rows.series)
    notes += [f"{series} has no rows left: all are excluded or set aside." for series in sorted(emptied)]
    table = pd.DataFrame(applied, columns=errata.APPLIED_COLUMNS)
    table = table.astype(dict.fromkeys(errata.APPLIED_COLUMNS, str) | {"line": int})
    return Collection(rows, printed, set_aside, table, {file: notes}, [])


def _locate(
    corrections: list[errata.Erratum], rows: pd.DataFrame, notes: list[str]
) -> list[tuple[errata.Erratum, np.ndarray]]:
    hits, faults = [], []
    claimed: dict[tuple[str, int], errata.Erratum] = {}
    for erratum in corrections:
        try:
            positions = errata.select(erratum, rows)
            for position in positions:
                earlier = claimed.setdefault((erratum.changes, position), erratum)
                if earlier.value != erratum.value:
                    raise InputError(f"contradicts {earlier.where}, which gives that row the value {earlier.value!r}")
        except InputError as error:
            faults.append(f"{erratum.where}: {error}")
            continue
        if positions.size:
            hits.append((erratum, positions))
        else:
            notes.append(f"The erratum for the bundled table of this name is not applied: no row is {erratum.holds}.")
    if faults:
        raise InputError("\n".join(faults))
    # Whoever confirms the value of a row overrules its bundled exclusion, which they may be unable to edit.
    confirmed = [position for change, position in claimed if change == "mole_fraction"]
    return [(erratum, np.setdiff1d(found, confirmed) if erratum.is_bundled else found) for erratum, found in hits]


def _name_series(
    reading: Reading, file: str, hits: list[tuple[errata.Erratum, np.ndarray]], taken: set[str], notes: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows and the rows set aside, with the compound table's names, renames and splits."""
    labels = pd.concat([table[["compound", "series"]] for table in (reading.rows, reading.set_aside)])
    written = labels.compound.to_numpy(object, copy=True)
    source = np.array([series[len(name) + 1 :] for name, series in labels.to_numpy()], object)
    for erratum, positions in hits:
        if erratum.action == "rename":
            written[positions] = erratum.value
    for value, position in dict.fromkeys(
        (erratum.value, position) for erratum, positions in hits if erratum.action == "split" for position in positions
    ):
        source[position] += f"-{value}"

    spellings: dict[str, list[str]] = {}
    for name in dict.fromkeys(written):
        spellings.setdefault(known.name if (known := lookup(name)) else name, []).append(name)
    for name, names in spellings.items():
        if len({spelling.casefold() for spelling in names}) > 1:
            notes.append(f"{' and '.join(names)} are one compound, {name}.")
    canonical = {spelling: name for name, names in spellings.items() for spelling in names}
    compound = np.array([canonical[name] for name in written], object)
    series = compound + "@" + source
    if not taken.isdisjoint(series):
        whole, stem = Path(file).relative_to(sources.RAW).as_posix(), Path(file).stem
        series = compound + "@" + np.array([whole + name.removeprefix(stem) for name in source], object)
    if clash := taken.intersection(series):
        raise InputError(f"{file}: another file already gives the series {min(clash)}; rename one of the files")
    for name, points in Counter(series[: len(reading.rows)]).most_common(1):
        if points > POINTS_PER_SERIES:
            raise InputError(
                f"{file}: {name} has {points:,} points under all its names; the limit is {POINTS_PER_SERIES:,}"
            )

    count, text = len(reading.rows), {"compound": str, "series": str}
    return (
        reading.rows.assign(compound=compound[:count], series=series[:count]).astype(text),
        reading.set_aside.assign(compound=compound[count:], series=series[count:]).astype(text),
    )


def add_properties(rows: pd.DataFrame, *, own: bool) -> pd.DataFrame:
    """What users state about their compound stands. Many of the compilation's values are wrong, so none is used."""
    known = {name: lookup(name) for name in rows.compound.unique()}
    best = {}
    for column in ("molar_mass_g_mol", "melting_point_k", "smiles"):
        values = rows.compound.map({name: getattr(entry, column) for name, entry in known.items() if entry})
        if own:
            stated = rows[f"stated_{column}"].replace("", np.nan)
            if column == "molar_mass_g_mol":
                stated = stated.groupby(rows.series).transform("first").fillna(_structure_mass_g_mol(rows))
            values = stated.groupby(rows.series).transform("first").astype(object).fillna(values)
        best[column] = values.astype(object).fillna("").astype(str) if column == "smiles" else values.astype(float)
    return rows.assign(origin="own" if own else "literature", **best)


def _structure_mass_g_mol(rows: pd.DataFrame) -> pd.Series:
    masses = {}
    for row in rows[rows.stated_smiles != ""].drop_duplicates("stated_smiles").itertuples():
        try:
            masses[row.stated_smiles] = molar_mass_g_mol(row.stated_smiles)
        except InputError as error:
            raise InputError(f"{row.file}, line {row.line}: {error}") from None
    return rows.stated_smiles.map(masses).astype(float)


def _nothing() -> Reading:
    types = {name: str(column.dtype) for name, column in MEASUREMENTS.columns.items()}
    rows = pd.DataFrame(columns=list(types)).astype(types)
    return Reading(rows, pd.DataFrame(columns=list(SET_ASIDE_COLUMNS)).astype(SET_ASIDE_COLUMNS), [])
