"""From all that is said of a point's fluid to its cosolvent and that one's solute-free mole fraction."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd

from scsol.compounds import cosolvents
from scsol.physics import co2
from scsol.reading.declared import Declared
from scsol.reading.faults import Log, declaration, quote, unit_declaration
from scsol.reading.text.doses import MOST_PERCENT
from scsol.reading.text.fluids import Fluid, Said
from scsol.reading.text.substances import substances_in

SET_ASIDE = "cosolvent"

_LEAST = 5e-4  # less is more likely a mole fraction under a header in percent
_PURE = Fluid("", amount=0)
_DECLARE_ALL = declaration("--measured-with '3 mol% ethanol'", "cosolvent: 3 mol% ethanol")
_DECLARE_NAME = declaration("--measured-with ethanol", "cosolvent: ethanol")
_DECLARE_UNIT = unit_declaration("cosolvent", "mol%") + ", or wt% or mole_fraction"
_DECLARE_NONE = "If the fluid was pure CO2, say so with `--measured-with none` (`cosolvent: none`)"
_ADD_COLUMNS = "give each row's in columns like 'Cosolvent' and 'Cosolvent (mol%)', with 0 for pure CO2"


def with_cosolvents(points: pd.DataFrame, declared: Declared, log: Log) -> pd.DataFrame:
    """Fills in the cosolvent of each point from its `said`. Where that leaves it open, sets it aside and asks."""
    keys = list(points.said)
    in_columns = {name for key in set(keys) for fluid in key if fluid.in_row for name in fluid.names}
    kinds = {key: _beyond(in_columns, key) or _combined(key) for key in dict.fromkeys(keys)}
    if all(fluid.is_pure for fluid in kinds.values()):
        kinds = {key: _contradiction(key) or fluid for key, fluid in kinds.items()}
    kinds = dict(zip(kinds, _as_declared(list(kinds.values()), declared), strict=True))
    positions = defaultdict(list)
    for position, key in enumerate(keys):
        positions[kinds[key]].append(position)
    points = points.copy()
    questions: dict[str, str] = {}  # the first for each lack
    for fluid in (fluid for fluid in positions if not fluid.is_pure):
        rows = points.iloc[positions[fluid]]
        fraction = None if _lack(fluid) else _mole_fraction(fluid, rows)
        if fraction is None or fraction.isna().any():
            points.loc[rows.index, "reason"] = SET_ASIDE
            lack = _lack(fluid) or "An overall amount by mass needs the solute's molar mass: give `--molar-mass`"
            if lack not in questions:
                questions[lack] = f"{_doubt(fluid, rows.iloc[0], log)}. {lack}. {_DECLARE_NONE}."
                log.put_before_faults_on(fluid.text, questions[lack])
            continue
        name = cosolvents.canonical_name(fluid.names[0])
        points.loc[rows.index, "cosolvent"] = name
        points.loc[rows.index, "cosolvent_mole_fraction"] = fraction.round(12)
        basis = f"by {fluid.unit.basis}, {'overall' if fluid.unit.overall else 'solute-free'}"
        log.note(f"Rows with {name} as cosolvent are kept apart from pure CO2. Its amounts were read {basis}.")
        if rows.stated_basis.str.contains("/|mass").any():
            log.note("Concentrations with a cosolvent were converted with the density and molar mass of pure CO2.")
    log.questions += questions.values()
    return points.drop(columns="said")


def _doubt(fluid: Fluid, point: pd.Series, log: Log) -> str:
    """Where the sign stands, and the third substances that it names."""
    log = log.for_sheet(point.sheet)
    solute = point.compound.casefold()
    others = fluid.names or [name for name in substances_in(fluid.text) if name.split()[0] not in solute]
    named = f": it names {', '.join(map(quote, others[:3]))}" if others else ""
    place = log.place(log.line_of(fluid.text, point.line))
    return f"{place}: by {quote(fluid.text, 100)}, this may not be pure CO2{named}"


def _combined(said: Said) -> Fluid:
    """The nearest statement, completed by those further out that do not speak of another substance."""
    nearest, *wider = said or [_PURE]
    if nearest.is_pure:
        return _PURE
    fluid = replace(nearest, amount=None) if nearest.partial else nearest
    for other in wider:
        if other.is_pure or (fluid.names and other.names and not {*fluid.names} <= {*other.names}):
            continue
        if fluid.amount is None and other.amount is not None and not (other.partial and nearest.partial):
            fluid = replace(fluid, amount=other.amount, unit=other.unit)
        is_alike = fluid.unit.scale in (0, other.unit.scale) and fluid.unit.basis in ("", other.unit.basis)
        unit = replace(other.unit, overall=other.unit.overall or fluid.unit.overall)
        fluid = replace(fluid, names=fluid.names or other.names, unit=unit if is_alike else fluid.unit)
    return fluid


def _beyond(in_columns: set[str], said: Said) -> Fluid | None:
    """A 0 under "Ethanol (mol%)" does not settle a title that names R134a."""
    others = (fluid for fluid in said if in_columns and fluid.names and in_columns.isdisjoint(fluid.names))
    return next((Fluid(fluid.text, fluid.names) for fluid in others if said[0].in_row), None)


def _contradiction(said: Said) -> Fluid | None:
    """A sign that would apply to no point at all, because a title says "pure CO2". A 0 in the row does settle it."""
    signs = [fluid for fluid in said if not fluid.is_pure]
    return Fluid(signs[0].text, signs[0].names) if signs and not said[0].in_row else None


def _as_declared(fluids: list[Fluid], declared: Declared) -> list[Fluid]:
    """A declaration completes the rows that show a cosolvent, or applies to all if none does."""
    if unit := declared.dose_unit():
        fluids = [fluid if fluid.is_pure else replace(fluid, unit=unit) for fluid in fluids]
    if not (given := declared.fluid()):
        return fluids
    if given.is_pure:
        # Rows whose cosolvent is spelled out stay apart from the others, unless the file has no others.
        is_one_fluid = len({fluid.level for fluid in fluids}) == 1
        return [_PURE if is_one_fluid or _lack(fluid) else fluid for fluid in fluids]
    if all(fluid.is_pure for fluid in fluids):
        return [given] * len(fluids)
    open_levels = {fluid.level for fluid in fluids if not fluid.is_pure and _lack(fluid)}

    def completed(fluid: Fluid) -> Fluid:
        if fluid.is_pure or not _lack(fluid):
            return fluid
        is_other = len(fluid.names) == 1 and fluid.names != given.names and len({names for names, _ in open_levels}) > 1
        fluid = fluid if is_other else replace(fluid, names=given.names or fluid.names)
        if given.amount is None or is_other or len({amount for _, amount in open_levels} - {None}) > 1:
            return fluid
        return replace(fluid, amount=given.amount, unit=given.unit)

    return list(map(completed, fluids))


def _lack(fluid: Fluid) -> str:
    """What keeps a fluid from being modelled, with the way to supply it."""
    if fluid.is_pure:
        return ""
    if fluid.amount is None:
        return (
            "scsol models CO2, pure or with a known amount of one cosolvent. If these rows all have the same, "
            f"declare it as in {_DECLARE_ALL}. If not: {_ADD_COLUMNS}"
        )
    if len(fluid.names) > 1:
        return f"Several substances are named, and scsol models one cosolvent. If it is one, name it: {_DECLARE_NAME}"
    lacks = [] if fluid.names else [f"The cosolvent is not named. Declare it as in {_DECLARE_NAME}"]
    if fluid.unit.basis == "volume":
        lacks.append(
            "An amount by volume depends on the state at which each part was metered. Write it in mol% or wt%, or "
            f"declare a single level as in {_DECLARE_ALL}"
        )
    elif not fluid.unit.is_convertible:
        lacks.append(f"The amount could be by mole, mass or volume. Declare which, as in {_DECLARE_UNIT}")
    elif not _LEAST <= fluid.amount * fluid.unit.scale <= MOST_PERCENT / 100:
        lacks.append(
            f"A cosolvent is between {_LEAST:.2%} and {MOST_PERCENT}% of the fluid. "
            f"If the unit is wrong: {_DECLARE_UNIT}"
        )
    elif fluid.unit.basis == "mass" and fluid.names and not cosolvents.lookup(fluid.names[0]):
        lacks.append(
            f"The molar mass of {quote(fluid.names[0])} is not known. Write its amounts in mol%, or declare a single "
            f"level as in {_DECLARE_ALL}"
        )
    return ". ".join(lacks)


def _mole_fraction(fluid: Fluid, rows: pd.DataFrame) -> pd.Series:
    unit = fluid.unit
    share = pd.Series((fluid.amount or 0) * unit.scale, rows.index)
    share /= 1 + share * unit.per_co2
    y = rows.mole_fraction.fillna(0) * unit.overall
    if known := unit.basis == "mass" and cosolvents.lookup(fluid.names[0]):
        # Of a mole of the mixture, with x for the cosolvent: share = x Mc / (x Mc + (1 - x - y) M_CO2 + y M).
        others = (1 - y) * co2.MOLAR_MASS_G_MOL + np.where(y > 0, y * rows.molar_mass_g_mol, 0)
        share = share * others / ((1 - share) * known.molar_mass_g_mol + share * co2.MOLAR_MASS_G_MOL)
    return share / (1 - y)
