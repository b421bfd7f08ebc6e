"""Which compound each point is of, and which series it belongs to."""

from collections import defaultdict

import pandas as pd

from scsol import compounds
from scsol.physics.isotherms import isotherms
from scsol.reading import captions
from scsol.reading.cells import one_spelling
from scsol.reading.faults import quote
from scsol.reading.quantities import Floats, Quantities


def name_compounds(table: Quantities, stem: str, sheets: int, temperature_k: Floats, pressure_bar: Floats) -> list[str]:
    """From a column, a declaration, the captions of several tables, the sheet's name or the file's, in that order."""
    declared, log = table.declared.compound, table.log
    sheet = log.sheet and not captions.mentions_cosolvent(log.sheet) and captions.subject(log.sheet)
    default = declared or sheet or stem
    by_caption = _captions_name_solutes(table, temperature_k, pressure_bar)
    if sheets > 1 and not sheet and not declared:  # "Sheet1" and "Sheet2" may hold different solutes
        by_caption = by_caption or bool(compounds.lookup(table.entries[0].subject))
    names = []
    for entry in table.entries:
        cell = entry.cells.get("compound")
        if not cell and (sample := entry.cells.get("sample")) and compounds.lookup(sample.text):
            cell = sample
        if cell and not cell.text:
            table.fault(cell, "")
        names.append(cell.text if cell else (by_caption and entry.subject) or default)
        if not cell and not declared:
            origin = (
                "its caption" if by_caption and entry.subject else "the sheet's name" if sheet else "the file's name"
            )
            log.note(f"No column names the compound: {quote(names[-1])} comes from {origin}.")
    samples = [entry.cells["sample"].text for entry in table.entries if "sample" in entry.cells]
    if (
        len(samples) == len(names)
        and len(set(names)) == 1
        and _are_separate_tables(samples, temperature_k, pressure_bar)
    ):
        for entry in table.entries:
            entry.cells.setdefault("source", entry.cells["sample"])
    if declared and len({name.casefold() for name in names}) == 1:
        return [declared] * len(names)
    return names


def _captions_name_solutes(table: Quantities, temperature_k: Floats, pressure_bar: Floats) -> bool:
    """Whether tables under different captions are of different solutes, and not one table with remarks in it."""
    subjects = [entry.subject for entry in table.entries if not entry.cosolvent]
    if len(set(subjects)) < 2 or all("compound" in entry.cells for entry in table.entries):
        return False
    pure = [not entry.cosolvent for entry in table.entries]
    known = sum(bool(compounds.lookup(subject)) for subject in set(subjects))
    return known > 1 or _are_separate_tables(subjects, temperature_k[pure], pressure_bar[pure])


def _are_separate_tables(labels: list[str], temperature_k: Floats, pressure_bar: Floats) -> bool:
    """Whether two labels each head several pressures of one isotherm."""
    pressures = defaultdict(set)
    for label, isotherm, pressure in zip(
        labels, isotherms(pd.Series(temperature_k).fillna(0)), pressure_bar, strict=True
    ):
        pressures[isotherm, label].add(pressure)
    swept = [isotherm for (isotherm, _), found in pressures.items() if len(found) > 1]
    return len(swept) > len(set(swept))


def name_series(points: pd.DataFrame, stem: str) -> pd.DataFrame:
    """Gives each compound one spelling, and adds the source or the sheet to the series where a compound has two."""
    compound = pd.Series(one_spelling(points.compound.tolist()))
    points = points.assign(compound=compound, series=compound + f"@{stem}")
    for column in ("source", "label", "sheet"):
        pure = points[points.reason != "cosolvent"]
        several = pure[pure.groupby("series", sort=False)[column].transform("nunique") > 1]
        for _, rows in several.groupby("series", sort=False):
            labels = rows[column]
            if column == "source":  # unless it is a notebook reference for each point
                is_split = labels.nunique() * 2 <= len(rows) or labels.str.contains("@").all()
            else:  # unless there is one for each isotherm
                is_split = _are_separate_tables(
                    labels.tolist(), rows.temperature_k.to_numpy(), rows.pressure_bar.to_numpy()
                )
            if is_split:
                points.loc[rows.index, "series"] = (
                    rows.series + "/" + labels.str.replace(r"^.*@(?:[^/]*/)?", "", regex=True)
                ).str.rstrip("/")
    return points
