"""Columns to panels: for each measured solubility column, the columns that describe its points."""

import re
import statistics
from collections import defaultdict
from dataclasses import dataclass, replace

from scsol.reading.faults import Log, declare_column, quote
from scsol.reading.formats.grid import Row
from scsol.reading.layout.columns import describe
from scsol.reading.layout.fitted import without_fitted
from scsol.reading.layout.mixed_tables import REPLICATE_RATIO
from scsol.reading.layout.rows import numbers_in
from scsol.reading.text import rig
from scsol.reading.text.captions import is_a_solvents_mass
from scsol.reading.text.cells import parse_number
from scsol.reading.text.headers import STATE_ROLES, Header
from scsol.reading.text.solubility_units import SolubilityUnit
from scsol.reading.text.spreads import kind_of_spread

_KEYS = (*STATE_ROLES, "compound")
_SHARED = (*_KEYS, "source", "series", "sample", "melting_point", "smiles", "solvent", "remark")
_SAME_STATE = 0.01  # two sensors in one cell agree within this share
_MEAN = re.compile(r"(?:\b|(?<=y))(?:mean|av[eg]\w*)\b")


@dataclass(frozen=True)
class Panel:
    """Column numbers by role, "solubility" among them."""

    columns: dict[str, int]
    part: range  # the columns of its table, where several stand side by side
    own_keys: tuple[int, ...]  # the temperature and pressure columns that it does not borrow from its left


def find_panels(columns: list[Header], body: list[Row], log: Log, line: int) -> list[Panel]:
    panels: list[Panel] = []
    shared: dict[str, int] = {}
    for part in _side_by_side(columns):
        by_role = defaultdict(list)
        for index in part:
            by_role[columns[index].role].append(index)
        own = {role: min(by_role[role], key=lambda i: _rank(columns[i])) for role in _SHARED if by_role[role]}
        for role in (role for role in STATE_ROLES if role in own and by_role["solubility"]):
            _check_state(by_role[role], columns, body, log, line)
        shared = shared | own | _solutes_mass(by_role["molar_mass"], columns, body, log, line)
        keys = tuple(own[role] for role in STATE_ROLES if role in own)
        for group in _measured_groups(by_role["solubility"], columns, body, log, line):
            alike = [i for i in part if columns[i].conditions in ({}, columns[group[0]].conditions)]
            chosen = _choose(group, columns, body, log, line)
            for index in chosen:
                density = _density(index, alike, columns)
                concentration = _concentration(index, [*by_role["concentration"], *group], chosen, columns, body, log)
                found = {"density": density, "concentration": concentration, **_spreads(chosen, index, part, columns)}
                roles = shared | {role: i for role, i in found.items() if i is not None} | {"solubility": index}
                panels.append(Panel(roles, part, keys))
    return panels


def _measured_groups(found: list[int], columns: list[Header], body: list[Row], log: Log, line: int) -> list[list[int]]:
    """The solubility columns that were measured, together if they are of one solute at one state.

    With no other, a "calculated" column is the one that was worked out from the raw readings.
    """
    measured = without_fitted([index for index in found if not columns[index].modelled], columns, body, log, line)
    groups = defaultdict(list)
    for index in measured or [index for index in found if "calc" in columns[index].words]:
        groups[columns[index].setting, columns[index].name].append(index)
    return list(groups.values())


def _solutes_mass(found: list[int], columns: list[Header], body: list[Row], log: Log, line: int) -> dict[str, int]:
    """The one column of molar masses that is not a solvent's."""
    masses = {index: set(numbers_in(body, index)) for index in found}
    own = [index for index in found if not all(map(is_a_solvents_mass, masses[index]))]
    if any(masses[index] != masses[own[0]] for index in own):
        cause = f"columns {describe([columns[index] for index in own])} all look like the molar mass"
        log.fault(line, "", f"{cause}. Name that of the solute as weighed. {declare_column('molar_mass', 'MW')}")
    return {"molar_mass": own[0]} if own else {}


def _side_by_side(columns: list[Header]) -> list[range]:
    """Splits the columns where the first quantity of a table comes round again."""
    marks = [(index, c.role) for index, c in enumerate(columns) if c.role in (*_KEYS, "solubility")]
    roles = [role for _, role in marks]
    repeated = {role for role in _KEYS if roles.count(role) > 1}
    leads = {"solubility"} if roles[:1] == ["solubility"] else repeated
    starts = [0]
    seen: set[str] = set()
    for position, (index, role) in enumerate(marks):
        is_complete = "solubility" in seen and seen & repeated
        if (
            role in leads & seen
            and is_complete
            and "solubility" in roles[position:]
            and repeated & set(roles[position:])
        ):
            starts.append(index)
            seen = set()
        seen.add(role)
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], len(columns)], strict=True)]


def _rank(column: Header) -> tuple[bool, ...]:
    """Of two temperature columns, the cell's beats another part's, a reading a set point, and a unit none."""
    is_lookalike = column.text == "t" or column.words[:3] == "ta "  # a time; the room's
    return bool(column.unread), *rig.remoteness(column.words), column.unit is None, is_lookalike


def _check_state(found: list[int], columns: list[Header], body: list[Row], log: Log, line: int) -> None:
    """Asks if the best of the columns of a temperature or a pressure is not plainly the cell's, or has a rival."""
    best, *rest = sorted(found, key=lambda index: _rank(columns[index]))
    column = columns[best]
    alike = [i for i in rest if _rank(columns[i]) == _rank(column) and columns[i].unit == column.unit]
    rivals = [columns[i] for i in alike if abs(_median(body, i, over=best) - 1) > _SAME_STATE]
    advice = f"Say which is the cell's. {declare_column(column.role, 'Cell ' + column.role)}"
    if rivals:
        log.fault(
            line, "", f"columns {describe([column, *rivals])} differ, and each could be the {column.role}. {advice}"
        )
    elif column.unread:
        log.fault(
            line, column.text, f"by {quote(column.unread)} this may be the {column.role} of another part. {advice}"
        )


def _choose(group: list[int], columns: list[Header], body: list[Row], log: Log, line: int) -> list[int]:
    """Of the columns that give the same points, the one to read, or all of them if they are replicates."""

    def rank(index: int) -> tuple[bool, ...]:
        unit, is_empty = columns[index].amount, not any(row.cell(index) for row in body)
        is_of_co2 = unit == SolubilityUnit("mole fraction") and 0.9 < _median(body, index) <= 1
        is_of_assay = "conc" in columns[index].words
        return is_empty or is_of_co2, unit.basis != "mole fraction", not unit.basis, is_of_assay, bool(unit.logarithm)

    def agrees(index: int, other: int) -> bool:
        one, two = columns[index].amount, columns[other].amount
        ratio = _median(body, index, over=other) * one.scale / two.scale
        return one.basis != two.basis or one.logarithm != two.logarithm or 1 / REPLICATE_RATIO < ratio < REPLICATE_RATIO

    if len(group) == 1:
        return group
    ranks = {index: rank(index) for index in group}
    best = [index for index in group if ranks[index] == min(ranks.values())]
    if means := [index for index in best if _MEAN.search(columns[index].words)]:
        return means[:1]
    if not all(agrees(index, best[0]) for index in best[1:]):
        cause = f"columns {describe([columns[index] for index in best])} all look like the solubility"
        log.fault(line, "", f"{cause}, and differ too much to be replicates. {declare_column('solubility', 'y')}")
    best = [index for index in best if columns[index].amount == columns[best[0]].amount]
    if len(best) > 1:
        log.note(f"Columns {describe([columns[index] for index in best])} were read as replicates, each value a point.")
    return best


def _median(body: list[Row], index: int, over: int | None = None) -> float:
    """Of a column, or of its ratio to another. It is 1 for a ratio with no rows to judge by."""
    pairs = ((parse_number(row.cell(index)), parse_number("1" if over is None else row.cell(over))) for row in body)
    values = [top.value / bottom.value for top, bottom in pairs if top and bottom and bottom.value]
    return statistics.median(values) if values else 1.0


def _concentration(
    index: int, others: list[int], chosen: list[int], columns: list[Header], body: list[Row], log: Log
) -> int | None:
    """The column that gives the same points in g/L, which the audit checks against the mole fraction."""
    for other in (other for other in others if other not in chosen):
        column = columns[other]
        if column.role == "concentration" or column.amount.basis == "g/L":
            return other
        # g/L over y is density × M / 44: thousands, for any drug.
        if not column.amount.basis and 300 < _median(body, other, over=index) * 10 ** columns[index].amount.power < 3e4:
            log.note(f"Column {quote(column.text)} has no unit. Its values fit g/L, and serve only to check y.")
            columns[other] = replace(column, amount=replace(column.amount, basis="g/L"))
            return other
    return None


def _density(index: int, alike: list[int], columns: list[Header]) -> int | None:
    """The nearest density column, on the side where the first isotherm has its own."""
    densities = [i for i in alike if columns[i].role == "density"]
    leads = next(column.role for column in columns if column.role in ("density", "solubility")) == "density"
    return min(densities, key=lambda i: ((i < index) != leads, abs(i - index)), default=None)


def _spreads(chosen: list[int], index: int, part: range, columns: list[Header]) -> dict[str, int]:
    """By role, the columns that give the spread of solubility column `index`, one of the replicates `chosen`."""
    owners = {i: _owner(i, part, columns) for i in part if columns[i].role == "uncertainty"}
    own = [i for i in owners if owners[i] == index]
    shared = [i for i in owners if owners[i] in chosen and i not in own]
    # One that follows all the replicates is their scatter, which the points show themselves.
    found = {"uncertainty": own[0]} if own and set(chosen) <= set(owners.values()) else {}
    for column in (*own, *shared):
        if kind := kind_of_spread(columns[column]):
            found.setdefault(kind, column)
    return found


def _owner(index: int, part: range, columns: list[Header]) -> int | None:
    """The column whose uncertainty column `index` gives: one of the kind it names, or else the one it follows."""
    column = columns[index]
    if (
        re.search(r"\b(?:t|p|temp\w*|press\w*|rho|ρ|dens\w*|bar|[mk]pa|c)\b|\bk$", column.words)
        and not column.conditions
    ):
        return None
    if columns[index - 1].role in (*STATE_ROLES, "density") and not re.search(r"\by", column.words):
        return None
    basis = "mole fraction" if re.search(r"\b[δu]?y\d?\b", column.words) else column.amount.basis
    owners = [
        i
        for i in part
        if columns[i].role == "solubility"
        and not columns[i].modelled
        and (not basis or columns[i].amount.basis in ("", basis))
        and column.conditions in ({}, columns[i].conditions)
    ]
    before = [i for i in owners if i < index]
    means = [
        i for i in before if _MEAN.search(columns[i].words) and columns[i].conditions == columns[before[-1]].conditions
    ]
    return next(iter([*means[-1:], *before[-1:], *owners]), None)
