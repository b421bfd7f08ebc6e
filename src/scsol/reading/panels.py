"""Columns to panels: for each measured solubility column, the columns that describe its points."""

import re
import statistics
from collections import defaultdict
from dataclasses import dataclass, replace

from scsol.reading.cells import parse_number
from scsol.reading.columns import describe
from scsol.reading.faults import Log, declare_column, quote
from scsol.reading.grid import Row
from scsol.reading.headers import STATE_ROLES, Header

_KEYS = (*STATE_ROLES, "compound")
_SHARED = (*_KEYS, "source", "series", "sample", "molar_mass", "melting_point", "smiles", "solvent", "remark")
_MEAN = re.compile(r"(?:\b|(?<=y))(?:mean|av[eg]\w*)\b")
# Replicates agree within some percent. Columns further apart than this are different quantities.
_REPLICATE_RATIO = 1.5


@dataclass(frozen=True)
class Panel:
    """Column numbers by role, "solubility" among them."""

    columns: dict[str, int]
    cosolvents: tuple[int, ...]
    own_keys: tuple[int, ...]  # the temperature and pressure columns that it does not borrow from its left


def find_panels(columns: list[Header], body: list[Row], log: Log, line: int) -> list[Panel]:
    panels: list[Panel] = []
    shared: dict[str, int] = {}
    for part in _side_by_side(columns):
        by_role = defaultdict(list)
        for index in part:
            by_role[columns[index].role].append(index)
        own = {role: min(by_role[role], key=lambda i: _rank(columns[i])) for role in _SHARED if by_role[role]}
        shared = shared | own
        groups = defaultdict(list)
        measured = [i for i in by_role["solubility"] if not columns[i].modelled]
        for index in measured or [i for i in by_role["solubility"] if "calc" in columns[i].words]:
            column = columns[index]
            groups[(*sorted(column.conditions.items()), column.name, column.cosolvent)].append(index)
        for group in groups.values():
            alike = [i for i in part if columns[i].conditions in ({}, columns[group[0]].conditions)]
            chosen = _choose(group, columns, body, log, line)
            for index in chosen:
                found = {
                    "density": next((i for i in alike if columns[i].role == "density"), None),
                    "concentration": _concentration(
                        index, [*by_role["concentration"], *group], chosen, columns, body, log
                    ),
                    "uncertainty": _uncertainty(index, alike, columns),
                }
                roles = shared | {role: i for role, i in found.items() if i is not None} | {"solubility": index}
                keys = tuple(own[role] for role in STATE_ROLES if role in own)
                panels.append(Panel(roles, tuple(by_role["cosolvent"]), keys))
    return panels


def _side_by_side(columns: list[Header]) -> list[range]:
    """Splits the columns where the first quantity of a table comes round again."""
    marks = [(index, c.role) for index, c in enumerate(columns) if c.role in (*_KEYS, "solubility")]
    roles = [role for _, role in marks]
    repeated = {role for role in _KEYS if roles.count(role) > 1}
    leads = {"solubility"} if roles[:1] == ["solubility"] else repeated
    starts, seen = [0], set()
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


def _rank(column: Header) -> tuple[bool, bool]:
    """Of two temperature columns, the measured one beats the set point, and one with a unit beats one without."""
    return bool(re.search(r"\b(?:set\w*|nominal|target|pump|inlet)\b", column.words)), column.unit is None


def _choose(group: list[int], columns: list[Header], body: list[Row], log: Log, line: int) -> list[int]:
    """Of the columns that give the same points, the one to read, or all of them if they are replicates."""

    def rank(index: int) -> tuple[bool, ...]:
        unit = columns[index].amount
        is_empty = not any(row.cell(index) for row in body)
        return is_empty, unit.basis != "mole fraction", not unit.basis, bool(unit.logarithm)

    if len(group) == 1:
        return group
    # In "y1, y2" of a binary mixture, y1 may be the CO2.
    group = [
        i
        for i in group
        if columns[i].amount.power or not 0.9 < _median(body, i) <= 1 or columns[i].amount.basis != "mole fraction"
    ] or group
    best = [index for index in group if rank(index) == min(map(rank, group))]
    if means := [index for index in best if _MEAN.search(columns[index].words)]:
        return means[:1]
    best = [index for index in best if columns[index].amount == columns[best[0]].amount]
    if len(best) > 1:
        headers = describe([columns[index] for index in best])
        if all(1 / _REPLICATE_RATIO < _median(body, index, over=best[0]) < _REPLICATE_RATIO for index in best[1:]):
            log.note(f"Columns {headers} were read as replicates, each value a point.")
        else:
            cause = f"columns {headers} all look like the solubility, and differ too much to be replicates"
            log.fault(line, "", f"{cause}. {declare_column('solubility', 'y')}")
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
    for other in others:
        column = columns[other]
        if other not in chosen and (column.role == "concentration" or column.amount.basis == "g/L"):
            return other
        # g/L over y is density × M / 44: thousands, for any drug.
        if not column.amount.basis and 300 < _median(body, other, over=index) * 10 ** columns[index].amount.power < 3e4:
            log.note(f"Column {quote(column.text)} has no unit. Its values fit g/L, and serve only to check y.")
            columns[other] = replace(column, amount=replace(column.amount, basis="g/L"))
            return other
    return None


def _uncertainty(index: int, alike: list[int], columns: list[Header]) -> int | None:
    """The uncertainty column that says it is of y, or else the one that follows this solubility column."""
    quantities = [i for i in alike if columns[i].role in ("solubility", "density", *STATE_ROLES)]
    solubilities = [i for i in quantities if columns[i].role == "solubility" and not columns[i].modelled]
    found = []
    for candidate in (i for i in alike if columns[i].role == "uncertainty"):
        column = columns[candidate]
        if re.search(r"\b(?:t|p|temp\w*|press\w*|rho|ρ|dens\w*|bar|[mk]pa|c)\b|\bk$", column.words):
            continue
        basis = "mole fraction" if re.search(r"\b[δu]?y\d?\b", column.words) else column.amount.basis
        if re.search(r"\bs$", column.words) and not basis and columns[index].amount.basis == "mole fraction":
            continue
        owners = [i for i in solubilities if not basis or columns[i].amount.basis in ("", basis)]
        before = [i for i in (owners if basis or len(solubilities) == 1 else quantities) if i < candidate]
        is_of_a_state = not basis and columns[candidate - 1].role in STATE_ROLES and candidate < index
        if (not is_of_a_state and (before[-1:] or owners[:1]) == [index]) or (
            not is_of_a_state
            and _MEAN.search(columns[index].words)
            and before[-1:]
            and before[-1] in owners
            and not columns[before[-1]].name
            and columns[before[-1]].amount == columns[index].amount
        ):
            found.append(candidate)
    is_one_of_replicates = (
        sum(columns[i].amount == columns[index].amount and not columns[i].name for i in solubilities) > 1
    )
    if (
        is_one_of_replicates
        and not _MEAN.search(columns[index].words)
        and sum(columns[i].role == "uncertainty" for i in alike) == 1
        and not columns[index].conditions
    ):
        return None  # the spread of the replicates, which the points show themselves
    return found[0] if found else None
