"""Read a file and audit it, without comparing any models.

Shows what was inferred, which rows were set aside and what looks wrong. The file is audited as it stands, without
errata, and against any fetched literature. Exits with 0 if it can be read, whatever the findings, and with 2 if not.
"""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from scsol.cli import declarations, process_tables
from scsol.cli.terminal import print_lines
from scsol.text import to_csv

if TYPE_CHECKING:
    import pandas as pd

    from scsol.datasets.amending import Collection
    from scsol.reading.solubility.measurements import Reading

_FLUID = ("cosolvent", "cosolvent_mole_fraction")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--csv", action="store_true", help="print the normalised table; findings go to stderr")
    output.add_argument("--errata", action="store_true", help="print suggested errata; findings go to stderr")
    output.add_argument("--json", action="store_true", help="print the series, notes, findings and checks as JSON")
    process_tables.add_arguments(parser)
    declarations.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from scsol.analysis.size.study_block import holds_sizes
    from scsol.datasets import errata
    from scsol.loading import load_table
    from scsol.reading.solubility.measurements import as_understood

    path, declared = arguments.file, declarations.declared(arguments)
    if arguments.response or arguments.factor or holds_sizes(path):
        return process_tables.check(path, arguments)
    loaded = load_table(path, declared, as_printed=True)
    reading = loaded.reading
    findings, checks = _audited(reading.rows, loaded.with_literature())

    if arguments.json:
        tables = {
            "series": _series(reading.rows),
            "set_aside": reading.set_aside,
            "findings": findings,
            "checks": checks,
        }
        records = {
            name: json.loads(table.to_json(orient="records", double_precision=15)) for name, table in tables.items()
        }
        print(json.dumps({"file": path.as_posix(), "notes": reading.notes, **records}, indent=2))
        return 0
    if arguments.csv:
        sys.stdout.write(to_csv(as_understood(reading.rows)))
    if arguments.errata:
        print(",".join(errata.COLUMNS), *_suggestions(findings), sep="\n")
    print_lines(_summary(path, reading, findings, checks), to_stderr=arguments.csv or arguments.errata)
    return 0


def _audited(rows: "pd.DataFrame", collection: "Collection") -> tuple["pd.DataFrame", "pd.DataFrame"]:
    """The findings and the checks, within the file and against the `collection`'s literature."""
    from scsol.audit.checks import audit
    from scsol.audit.coverage import coverage_by_series
    from scsol.datasets.published import published_for
    from scsol.datasets.sources import how_to_fetch

    others = {name: each.rows for name, each in published_for(collection).items()}
    checks = coverage_by_series(rows, others)
    if collection.not_fetched:
        unmatched = (checks["name"] == "scale") & ~checks["ran"]
        checks.loc[unmatched, "reason"] += f"; {how_to_fetch(collection.not_fetched)} brings the literature"
    return audit(rows, others), checks


def _series(rows: "pd.DataFrame") -> "pd.DataFrame":
    from scsol.physics.states import levels

    ranges = {
        f"{end}_{column}": (column, end)
        for column in ("temperature_k", "pressure_bar", "mole_fraction")
        for end in ("min", "max")
    }
    series = rows.groupby(["series", "compound"], sort=False).agg(points=("line", "size"), **ranges).reset_index()
    fluids = defaultdict(list)
    level = rows.groupby(["series", "cosolvent"])["cosolvent_mole_fraction"].transform(levels)
    for (name, cosolvent, amount), points in rows.groupby(["series", "cosolvent", level]).size().items():
        fluids[name].append(dict(zip(_FLUID, (cosolvent, amount), strict=True), points=points))
    return series.assign(fluids=series["series"].map(fluids))


def _fluid(cosolvent: str, cosolvent_mole_fraction: float, points: int) -> str:
    return (
        f"{points} with {100 * cosolvent_mole_fraction:.3g} mol% {cosolvent}" if cosolvent else f"{points} in pure CO2"
    )


def _summary(path: Path, reading: "Reading", findings: "pd.DataFrame", checks: "pd.DataFrame") -> Iterator[str]:
    from scsol.audit.finding import SEVERITIES, name_lines

    series = _series(reading.rows)
    yield f"{path}: {len(reading.rows):,} points in {len(series):,} series"
    for each in series.itertuples():
        yield (
            f"  {each.series}: {each.points} points, {each.min_temperature_k:g} to {each.max_temperature_k:g} K, "
            f"{each.min_pressure_bar:g} to {each.max_pressure_bar:g} bar, "
            f"y {each.min_mole_fraction:.2e} to {each.max_mole_fraction:.2e}"
        )
        if any(fluid["cosolvent"] for fluid in each.fluids):
            yield f"    {', '.join(_fluid(**fluid) for fluid in each.fluids)}"
    if reading.notes:
        yield from ("", "How it was read", *(f"  {note}" for note in reading.notes))
    if len(reading.set_aside):
        yield from ("", "Set aside")
        for (name, reason), rows in reading.set_aside.groupby(["series", "reason"], sort=False):
            yield f"  {name}, {name_lines(rows)}: {reason}"
    yield from _checked(checks)
    for found in findings.itertuples():
        yield from ("", f"{found.severity}: {found.series} [{found.kind}]", f"  {found.message}", f"  {found.fix}")
    counts = findings.severity.value_counts()
    total = ", ".join(f"{counts[name]} {name}{'s' * int(counts[name] > 1)}" for name in SEVERITIES if name in counts)
    yield from ("", f"Findings: {total or 'none'}.")
    if findings.erratum.ne("").any():
        yield "Nothing was changed. `scsol check FILE --errata` prints lines to review for data/sources/errata.csv."


def _checked(checks: "pd.DataFrame") -> Iterator[str]:
    total = checks.series.nunique()
    for ran, heading in ((True, "Checked for"), (False, "Could not be checked for")):
        if len(chosen := checks[checks.ran == ran]):
            yield from ("", heading)
        for (label, reason), same in chosen.groupby(["label", "reason"], sort=False):
            which = same.series.iloc[0] if len(same) == 1 else f"{len(same)} of {total} series"
            yield f"  {label}{f', in {which}' * (len(same) < total)}{f': {reason}' * bool(reason)}"


def _suggestions(findings: "pd.DataFrame") -> Iterator[str]:
    """A correction needs the source's word, so it is printed as a comment."""
    for erratum, correction in dict.fromkeys(zip(findings.erratum, findings.correction, strict=True)):
        yield from erratum.splitlines()
        if correction:
            yield "# To correct these rows instead, delete their exclusion, and the # that starts each line below."
            yield from (f"#{line}" for line in correction.splitlines())
