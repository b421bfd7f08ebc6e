"""Which compound each point is of, and which series it belongs to."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from pathlib import Path

import pandas as pd

from scsol import compounds
from scsol.compounds.identity import canonical_name
from scsol.errors import InputError
from scsol.physics.states import isotherms
from scsol.reading.faults import quote
from scsol.reading.layout.entries import Cells
from scsol.reading.solubility.points import Quantities
from scsol.reading.text import captions
from scsol.reading.text.cells import Floats, one_spelling
from scsol.reading.text.fluids import Fluid, fluid_beside_solute, fluid_in
from scsol.reading.text.prose import folded
from scsol.reading.text.substances import is_strange

_IN_CO2 = re.compile(r"(\w+)(?: solubility)? in (?:\w+ )?co2")


def name_compounds(tables: list[Quantities], states: list[tuple[Floats, Floats]]) -> list[list[str]]:
    """The compound of each point of each sheet."""
    declared, log = tables[0].declared, tables[0].log
    defaults = [_default_name(table, len(tables)) for table in tables]
    own = {default for table, default in zip(tables, defaults, strict=True) if not _is_only_a_fluid(table.log.sheet)}
    if len(own) == 1:  # sheets "XA-1" and "3 mol% ethanol" are of one compound
        defaults = [min(own)] * len(tables)
    names = [_names(table, default, *state) for table, default, state in zip(tables, defaults, states, strict=True)]
    distinct = {canonical_name(name).casefold() for name in set().union(*names)}
    # Sheets with names like "March" may be declared to be of one compound. Sheets named after two drugs may not.
    from_sheets = {name.casefold() for name, _ in defaults if not compounds.lookup(name)}
    count = len(distinct - from_sheets if declared.compound else distinct)
    if count > 1 and (
        declared.compound or declared.smiles or declared.molar_mass_g_mol > 0 or declared.melting_point_k > 0
    ):
        raise InputError(
            f"{log.file} holds {count} compounds, so one compound, molar mass, melting point or SMILES cannot be "
            "declared for it. Give them in columns."
        )
    return [[declared.compound] * len(each) for each in names] if declared.compound else names


def _names(table: Quantities, default: tuple[str, str], temperature_k: Floats, pressure_bar: Floats) -> list[str]:
    """From a column, the captions of several tables, or else the `default`."""
    by_caption = _captions_name_solutes(table, temperature_k, pressure_bar)
    names: list[str] = []
    for part in table.parts:
        if (cells := part.cells.get("compound")) and not _labels_runs(cells):
            for line in (line for text, line in zip(cells.texts, cells.lines, strict=True) if not text):
                table.log.fault(line, cells.header.text, "is blank")
            solutes = {text: _solute_of(text) for text in set(cells.texts)}
            names += [solutes[text] for text in cells.texts]
            continue
        name, origin = (part.subject, "its caption") if by_caption and part.subject else default
        samples = part.cells["sample"].texts if "sample" in part.cells else [""] * len(part)
        known = {sample: solute for sample in set(samples) if compounds.lookup(solute := captions.subject(sample))}
        names += [known.get(sample, name) for sample in samples]
        if not table.declared.compound and not known.keys() >= set(samples):
            table.log.note(f"No column names the compound: {quote(name)} comes from {origin}.")
            # Errata cite a series by its name, so a title does not rename what the file's name has named.
            titled = "" if compounds.lookup(name) else _solute_in_titles([part.subject, *part.titles])
            if titled and titled.casefold() != name.casefold():
                table.log.note(f"The caption names {quote(titled)}. If that is the solute, give --compound.")
    return names


def _solute_in_titles(titles: list[str]) -> str:
    """A known compound that is a title's subject or follows a label like "Sample:". Else the X of "X in CO2"."""
    subjects = (captions.subject(part) for title in titles for part in (title, *re.split("[:=,]", title)))
    known = (each for each in subjects if compounds.lookup(each) and not fluid_in(each))
    in_co2 = (found[1] for title in titles if (found := _IN_CO2.search(folded(title))) and _may_be_a_name(found[1]))
    return next(known, "") or next(in_co2, "")


def _may_be_a_name(word: str) -> bool:
    return is_strange(word) and not captions.SOLID_FORM.search(word)


def _solute_of(cell: str) -> str:
    """A cell like "Naproxen + 3 mol% ethanol" names naproxen."""
    return (fluid_beside_solute(cell) and captions.subject(cell)) or cell


def _is_only_a_fluid(sheet: str) -> bool:
    return bool(fluid_in(sheet)) and not captions.subject(sheet)


def name_sources(table: Quantities, names: pd.Series, temperature_k: Floats, pressure_bar: Floats) -> list[str]:
    """From a source column, or from a sample column that tells apart whole tables of one compound."""
    sources, samples = table.texts("source"), table.texts("sample")
    is_sampled = all("sample" in part.cells for part in table.parts) and names.nunique() == 1
    if is_sampled and not any(sources) and _are_separate_tables(samples, temperature_k, pressure_bar, _fluids(table)):
        sources = samples
    # scsol's own tables give the source after the "@" of the series.
    return [text if "@" in text else source for text, source in zip(table.texts("series"), sources, strict=True)]


def _default_name(table: Quantities, sheets: int) -> tuple[str, str]:
    """The name of points that no column or caption of their own names, and where it comes from."""
    stem, sheet = Path(table.log.file).stem, captions.subject(table.log.sheet)
    file, title = captions.subject(stem), table.parts[0].subject
    # One of several sheets keeps its name even if the file's is better known: they may hold different solutes.
    if sheet and Fluid(table.log.sheet) not in table.said[0]:
        if sheets > 1 or compounds.lookup(sheet) or not compounds.lookup(file):
            return sheet, "the sheet's name"
        table.log.note(f"Nothing was taken from the sheet's name, {quote(table.log.sheet)}.")
    is_file_known = compounds.lookup(file)
    file_names_no_solute = not file or (fluid_in(stem) and not is_file_known)
    if compounds.lookup(title) and (sheets > 1 or file_names_no_solute):
        return title, "its caption"
    is_more_than_a_name = (is_file_known and not compounds.lookup(stem)) or (file and fluid_in(stem))
    return file if is_more_than_a_name else stem, "the file's name"


def _labels_runs(cells: Cells) -> bool:
    """Whether a column headed "Name" holds "Run 1", "Run 2" and so on, and no compounds."""
    return cells.header.words == "name" and any(cells.texts) and not any(map(captions.subject, cells.texts))


def _captions_name_solutes(table: Quantities, temperature_k: Floats, pressure_bar: Floats) -> bool:
    """Whether tables under different captions are of different solutes, and not one table with remarks in it."""
    subjects = [part.subject for part in table.parts for _ in part.said]
    if len(set(subjects)) < 2 or all("compound" in part.cells for part in table.parts):
        return False
    known = sum(bool(compounds.lookup(subject)) for subject in set(subjects))
    return known > 1 or _are_separate_tables(subjects, temperature_k, pressure_bar, _fluids(table))


def _fluids(table: Quantities) -> list[Hashable]:
    nearest = (next((fluid for fluid in said if not fluid.suspected), None) for said in table.said)
    return [fluid.level if fluid and not fluid.is_pure else () for fluid in nearest]


def _are_separate_tables(
    labels: list[str], temperature_k: Floats, pressure_bar: Floats, fluids: Iterable[Hashable]
) -> bool:
    """Whether two labels each head several pressures of one isotherm, in one fluid."""
    pressures = defaultdict(set)
    numbers = isotherms(pd.Series(temperature_k).fillna(0))
    for label, isotherm, fluid, pressure in zip(labels, numbers, fluids, pressure_bar, strict=True):
        pressures[(isotherm, fluid), label].add(pressure)
    swept = [isotherm for (isotherm, _), found in pressures.items() if len(found) > 1]
    return len(swept) > len(set(swept))


def name_series(points: pd.DataFrame, stem: str) -> pd.DataFrame:
    """Gives each compound one spelling, and adds the source or the sheet to the series where a compound has two."""
    compound = pd.Series(one_spelling(points.compound.tolist()))
    points = points.assign(compound=compound, series=compound + f"@{stem}")
    for column in ("source", "label", "sheet"):
        known = points[points.reason != "cosolvent"]
        several = known[known.groupby("series", sort=False)[column].transform("nunique") > 1]
        for _, rows in several.groupby("series", sort=False):
            if _tells_series_apart(rows, column):
                own = rows[column].str.replace(r"^.*@(?:[^/]*/)?", "", regex=True)  # "lab" of "compound@file/lab"
                points.loc[rows.index, "series"] = (rows.series + "/" + own).str.rstrip("/")
    return points


def _tells_series_apart(rows: pd.DataFrame, column: str) -> bool:
    """Not a source that is a notebook reference for each point, nor a sheet or a label for each isotherm."""
    labels = rows[column]
    if column == "source":
        return bool(labels.nunique() * 2 <= len(rows) or labels.str.contains("@").all())
    fluids = zip(rows.cosolvent, rows.cosolvent_mole_fraction, strict=True)
    return _are_separate_tables(labels.tolist(), rows.temperature_k.to_numpy(), rows.pressure_bar.to_numpy(), fluids)
