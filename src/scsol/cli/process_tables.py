"""Shows how a process table was read, before anything is fitted to it."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scsol.cli.terminal import print_lines
from scsol.errors import InputError
from scsol.text import level_text, to_csv

if TYPE_CHECKING:
    import pandas as pd

    from scsol.reading.process.runs import ProcessTable

_LEVELS_SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser, with_target: bool = False) -> Any:
    group = parser.add_argument_group("particle size")
    group.add_argument("--response", metavar="HEADER", help="the size column, where its header does not show it")
    group.add_argument("--factor", action="append", metavar="HEADER", help="use only these factors; may be repeated")
    if with_target:
        group.add_argument("--target-size", metavar="SIZE", help="as in 400nm, or a number in the size column's unit")
    return group


def given(arguments: argparse.Namespace) -> dict[str, Any]:
    """The options that were given, as keys of a study's block."""
    factors = list(dict.fromkeys(arguments.factor or ()))
    options = {"response": arguments.response, "factors": factors, "target_size": vars(arguments).get("target_size")}
    return {key: value for key, value in options.items() if value}


def check(path: Path, arguments: argparse.Namespace) -> int:
    from scsol.analysis.size.study_block import StudyBlock
    from scsol.reading.process.runs import read_process_table

    if arguments.errata:
        raise InputError(f"{path} is a process table. Errata are for solubility tables; correct a copy of this one.")
    study = StudyBlock.of(path, given(arguments), {})
    table = read_process_table(path, study.block.response, study.block.factors, study.block.where, path.as_posix())
    table = replace(table, notes=[*study.notes, *table.notes])
    findings = _findings(path, table)
    if arguments.json:
        report = {
            "file": path.as_posix(),
            "runs": len(table.rows),
            "response": table.response,
            "factors": list(table.factors),
            "left_out": [{"column": header, "reason": reason} for header, reason in table.left_out.items()],
            "notes": table.notes,
            "findings": findings,
        }
        print(json.dumps(report, indent=2))
        return 0
    if arguments.csv:
        sys.stdout.write(to_csv(table.rows))
    closing = [] if findings else ["", "Findings: none. The columns were checked; the sizes themselves were not."]
    print_lines([*_summary(path, table, findings), *closing], to_stderr=arguments.csv)
    return 0


def announce(paths: list[Path], arguments: argparse.Namespace) -> None:
    """For `analyze`, whose standard output is its result. It studies a copy, under a block of its own."""
    from scsol.reading.process.runs import read_process_table
    from scsol.reading.process.settings import target_size

    for path in paths:
        table = read_process_table(path, arguments.response, arguments.factor, name=path.as_posix())
        if arguments.target_size:
            target_size(arguments.target_size, table.unit)  # refused before anything is written
        print_lines([*_summary(path, table, _findings(path, table)), ""], to_stderr=arguments.json)
        sys.stdout.flush()


def _findings(path: Path, table: "ProcessTable") -> list[dict[str, str]]:
    from scsol.reading.process import requirements
    from scsol.reading.process.factors import declare_factors

    unmet = requirements.unmet(table.rows, table.factors, table.response)
    choose = f"Keep only the columns that you set, of: {declare_factors(list(table.factors))}"
    found = [
        *(("unfit_design", "error", f"It cannot be modelled: {fault}.", "") for fault in unmet),
        *(("doubtful_factor", "warning", warning, choose) for warning in table.warnings),
    ]
    keys = ("kind", "severity", "message", "fix")
    return [{"file": path.as_posix(), **dict(zip(keys, each, strict=True))} for each in found]


def _summary(path: Path, table: "ProcessTable", findings: list[dict[str, str]]) -> Iterator[str]:
    from scsol.reading.process.names import length_unit

    rows, sizes = table.rows, table.rows[table.response]
    yield f"{path}: {len(rows):,} runs at {len(rows.drop_duplicates(table.factors)):,} settings"
    unit = "" if length_unit(table.response) else table.unit
    yield from ("", "Response", f"  {table.response}: {sizes.min():g} to {sizes.max():g} {unit}".rstrip())
    yield from ("", "Factors", *(f"  {factor}: {_levels(rows[factor])}" for factor in table.factors))
    if table.left_out:
        yield from ("", "Left out (--factor chooses others)")
        yield from (f"  {header}: {reason}" for header, reason in table.left_out.items())
    if table.notes:
        yield from ("", "How it was read", *(f"  {note}" for note in table.notes))
    for found in findings:
        yield from ("", f"{found['severity']}: [{found['kind']}]", f"  {found['message']} {found['fix']}".rstrip())


def _levels(column: "pd.Series") -> str:
    levels = list(map(level_text, sorted(column.unique())))
    return ", ".join(levels) if len(levels) <= _LEVELS_SHOWN else f"{len(levels)} levels, {levels[0]} to {levels[-1]}"
