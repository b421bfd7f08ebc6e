"""From your files to a report: audit, models, operating window and tables for a paper.

Takes solubility tables (CSV, text, xlsx, xls, ods, ThermoML) and process tables with a particle size.
DIR becomes a study folder that holds copies of them, so running again redoes only what changed.

  scsol analyze my-drug.xlsx -o out
  scsol analyze my-drug.csv -o out --temperature 35C 60C --pressure 10MPa 30MPa --target 1.5g/L
  scsol analyze milling.csv -o out --target-size 20
"""

import argparse
import json
import math
import re
from pathlib import Path
from typing import Any

from scsol.cli import declarations, quantities
from scsol.cli.scheduler import run_workflow
from scsol.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR", help="gets reports/index.html")
    parser.add_argument("--budget", choices=("quick", "thorough"), help="how hard to tune (default: quick)")
    parser.add_argument("--cores", default="all", metavar="N", help="default: all")
    parser.add_argument("--json", action="store_true", help="print the summary as JSON")
    parser.add_argument("--show-log", action="store_true", help="show Snakemake's whole log")
    window = parser.add_argument_group("operating window (default: the measured range)")
    window.add_argument("-T", "--temperature", nargs=2, metavar=("LOW", "HIGH"), help="as in 35C 60C")
    window.add_argument("-P", "--pressure", nargs=2, metavar=("LOW", "HIGH"), help="as in 10MPa 300bar")
    window.add_argument("--target", help="the solubility to reach: a mole fraction, or as in 1.5g/L")
    size = parser.add_argument_group("particle size")
    size.add_argument("--response", metavar="HEADER", help="the size column, where its header does not show it")
    size.add_argument("--factor", action="append", metavar="HEADER", help="use only these factors; may be repeated")
    size.add_argument("--target-size", type=float, metavar="SIZE", help="in the size column's unit")
    declarations.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from scsol.cli.analysis_folder import prepare
    from scsol.reading.process import size_column

    options = {"window": _window(arguments), **({"budget": arguments.budget} if arguments.budget else {})}
    declared = declarations.declared(arguments)
    files = list(dict.fromkeys(arguments.files))
    process = [path for path in files if size_column(path) or arguments.response]
    size_study = {"response": arguments.response, "factors": arguments.factor, "target_size": arguments.target_size}
    size_study = {name: value for name, value in size_study.items() if value is not None}
    prepare(arguments.output, [path for path in files if path not in process], declared, process, size_study, options)
    status = run_workflow(arguments.output, ["--cores", arguments.cores], arguments.show_log)
    if status == 0:
        _print_summary(arguments.output / "reports", arguments.json)
    return status


def _window(arguments: argparse.Namespace) -> dict[str, Any]:
    window: dict[str, Any] = {}
    if arguments.temperature:
        window["temperature_k"] = sorted(quantities.temperatures_k(arguments.temperature))
    if arguments.pressure:
        window["pressure_bar"] = sorted(quantities.pressures_bar(arguments.pressure))
    if arguments.target:
        number, in_grams = re.subn(r"\s*g/l$", "", arguments.target.strip(), flags=re.IGNORECASE)
        try:
            target = float(number)
        except ValueError:
            target = math.nan
        if not 0 < target < (math.inf if in_grams else 1):
            raise InputError(f"--target {arguments.target}: give a mole fraction, as in 3e-4, or g/L, as in 1.5g/L.")
        window["target_g_per_l" if in_grams else "target_mole_fraction"] = target
    return window


def _print_summary(reports: Path, as_json: bool) -> None:
    summary = json.loads((reports / "tables" / "summary.json").read_bytes())
    if as_json:
        print(json.dumps({"report": str(reports / "index.html"), **summary}, indent=2))
        return
    for series in summary["series"]:
        print(f"{series['compound']}: {series['points']} points, {series['findings']} audit findings")
    for study in summary["studies"]:
        print(f"{study['title']}: {study['headline']}")
    print(f"Report: {reports / 'index.html'}")
