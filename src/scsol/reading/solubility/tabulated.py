"""From the sheets of a table file to its points: states, solute, mole fraction and fluid."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from scsol.errors import InputError
from scsol.physics import co2
from scsol.physics.states import is_pure
from scsol.reading import limits
from scsol.reading.declared import Declared
from scsol.reading.faults import Log
from scsol.reading.formats.grid import read_grids
from scsol.reading.solubility import molar_masses
from scsol.reading.solubility.amounts import read_solubility
from scsol.reading.solubility.doubts import check_prose
from scsol.reading.solubility.fluids import with_cosolvents
from scsol.reading.solubility.hints import hints_from
from scsol.reading.solubility.mentions import with_mentions
from scsol.reading.solubility.naming import name_compounds, name_sources
from scsol.reading.solubility.points import Quantities
from scsol.reading.solubility.sheets import read_tables
from scsol.reading.solubility.solute_words import solute_words
from scsol.reading.solubility.solutes import Overrides, with_solutes
from scsol.reading.text.cells import Floats
from scsol.reading.text.headers import EXAMPLE_HEADERS, STATE_ROLES
from scsol.reading.text.solubility_units import SolubilityUnit

_DOI = re.compile(r"10\.\d{4,}/\S+")


def read_tabulated(content: bytes, declared: Declared, overrides: Overrides, log: Log) -> pd.DataFrame:
    """Every point, with the `reason` why it cannot be used, or "" if it can."""
    grids = read_grids(content, log.file)
    log.hints += hints_from(grids)
    tables = read_tables(grids, declared, log, tuple(EXAMPLE_HEADERS), limits.ROWS)
    states = [table.states() for table in tables]
    names = name_compounds(tables, states)
    in_file = set().union(*names)
    solutes = solute_words(tables, in_file)
    tables = with_mentions(tables, solutes)
    for table in tables:
        check_prose(table, solutes)
    is_one = len({name.casefold() for name in in_file}) == 1
    frames = [_points(*each, overrides, is_one) for each in zip(tables, states, names, strict=True)]
    return _with_pure_rows_once(with_cosolvents(pd.concat(frames, ignore_index=True), declared, log), log)


def _with_pure_rows_once(points: pd.DataFrame, log: Log) -> pd.DataFrame:
    """The table of each cosolvent often starts with the same rows in pure CO2."""
    if len(set(points.cosolvent) - {""}) < 2:
        return points
    point = ["compound", "source", "temperature_k", "pressure_bar", "mole_fraction", "cosolvent", "reason"]
    is_copy = points.duplicated(point) & is_pure(points) & (points.reason == "")
    log.note_lines(
        "Rows in pure CO2 that are repeated for each cosolvent were read once", points.line[is_copy].tolist()
    )
    return points[~is_copy].reset_index(drop=True)


def _points(
    table: Quantities, states: tuple[Floats, Floats], compounds: list[str], overrides: Overrides, is_only_compound: bool
) -> pd.DataFrame:
    declared, texts = table.declared, table.texts
    (temperature, pressure), names = states, pd.Series(compounds, dtype=str)

    def per_compound(values: Floats, instead: float) -> Floats:
        """A property may be written on a compound's first row only."""
        column = pd.Series(values if np.isnan(instead) else np.full(len(values), instead))
        return column.fillna(column.groupby(names).transform("first")).to_numpy()

    points = pd.DataFrame(
        {
            "compound": names,
            "temperature_k": temperature,
            "pressure_bar": pressure,
            "co2_density_kg_m3": _densities(table, temperature, pressure),
            "cosolvent": "",
            "cosolvent_mole_fraction": 0.0,
            "doi": [text if text and _DOI.fullmatch(text) else "" for text in texts("source")],
            "said": pd.Series(table.said, dtype=object),
            "file": table.log.file,
            "sheet": table.log.sheet,
            "line": table.lines("solubility"),
            "stated_molar_mass_g_mol": per_compound(table.stated("molar_mass"), declared.molar_mass_g_mol),
            "stated_melting_point_k": per_compound(table.stated("melting_point"), declared.melting_point_k),
            "stated_density_kg_m3": table.stated("density"),
            "stated_g_per_l": table.stated("concentration"),
            "stated_smiles": declared.smiles or texts("smiles"),
            **{f"stated_{role}_unit": table.typed_units.get(role, "") for role in STATE_ROLES},
            "source": name_sources(table, names, temperature, pressure),
            "label": texts("series"),
        }
    )
    points = with_solutes(points, declared, overrides)
    molar_mass = points.molar_mass_g_mol.where(points.molar_mass_g_mol >= molar_masses.LEAST_G_MOL).to_numpy()
    fraction, spreads, reasons, basis = read_solubility(table, molar_mass, points.co2_density_kg_m3.to_numpy())
    points = points.assign(
        mole_fraction=fraction,
        **spreads,
        stated_basis=basis,
        reason=reasons,
        is_by_mass=[SolubilityUnit(each).needs_molar_mass for each in basis],
    )
    for point in points[points.is_by_mass & (points.reason == "")].drop_duplicates("compound").itertuples():
        molar_masses.account_for(table, point, is_only_compound)
    return points


def _densities(table: Quantities, temperature_k: Floats, pressure_bar: Floats) -> Floats:
    density = table.blank()
    known = ~np.isnan(temperature_k + pressure_bar)
    states, inverse = np.unique(np.column_stack([temperature_k, pressure_bar])[known], axis=0, return_inverse=True)
    solved = np.full(len(states), np.nan)
    for index, state in enumerate(states):
        with suppress(InputError):  # reported below, with its line
            solved[index] = co2.density_kg_m3(*state)
    density[known] = solved[inverse]
    for index in np.flatnonzero(known & np.isnan(density)).tolist():
        table.fault("pressure", index, f"at {temperature_k[index]:g} K is not a state of fluid CO2")
    return density
