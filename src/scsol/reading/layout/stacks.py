"""The header cells that stand above one column, read as one header."""

import re
from dataclasses import replace
from functools import reduce

from scsol.reading.declared import Declared
from scsol.reading.layout.blocks import RowBlock
from scsol.reading.text import rig
from scsol.reading.text.cells import is_number, parse_number, plain
from scsol.reading.text.fluids import Fluid, dose_heading, fluid_in, heading_of_doses
from scsol.reading.text.headers import STATE_ROLES, STATE_UNITS, Header, parse_header, unit_in
from scsol.reading.text.solubility_units import SolubilityUnit

# "Mole fraction" under "Uncertainty" is that column's unit, and not a column of solubility.
_A_UNIT_UNDER = {"uncertainty": "solubility", "melting_point": "temperature"}


def stacks_of(block: RowBlock) -> list[list[str]]:
    """Each column's header cells from top to bottom. A cell of an upper row heads the columns up to the next one."""
    width = max(len(row.cells) for row in block.headers)
    stacks: list[list[str]] = [[] for _ in range(width)]
    for row in reversed(block.headers):
        spanning = ""
        for index, stack in enumerate(stacks):
            spanning = row.cell(index) or spanning
            text = row.cell(index) or (spanning if stack else "")
            if text and text not in stack:
                stack.insert(0, text)
    return stacks


def declared_role(stack: list[str], declared: Declared) -> str:
    return next(filter(None, map(declared.role_of, [" ".join(stack), *stack])), "")


def merge(stack: list[str], declared: Declared) -> Header:
    """The lowest cell that names a quantity decides the role. Cells below it give units, cells above it conditions."""
    if not stack:
        return Header("")
    parts = [parse_header(text) for text in stack]
    start = max((index for index, part in enumerate(parts) if part.role), default=0)
    if start and parts[start].role == _A_UNIT_UNDER.get(parts[start - 1].role):
        start -= 1
    label = parts[start]
    own = parse_header(" ".join(part.text for part in parts[start:] if not is_number(part.text)))
    given = declared_role(stack, declared)
    role = given or ("other" if label.role in declared.columns and label.role != "solubility" else label.role)
    labels = " ".join(part.words for part in parts if part is label or len(part.words.split()) < 4)  # not a title
    is_replaced = role == "temperature" and own.unread and declared.temperature_k > 0
    if not given and (is_replaced or rig.names_another_part(role, labels)):
        role = "other"
    unit, amount, unread = own.unit, own.amount, own.unread
    if role in STATE_ROLES:
        unit, unread = unit_in(plain(own.text.replace("_", " ")), STATE_UNITS[role]), "" if given else label.unread
    elif role in ("solubility", "uncertainty"):
        amount = _inherit_amount(own.amount, parts[:start])
    header = replace(
        own,
        text=" ".join(stack),
        role=role,
        unit=unit,
        amount=amount,
        conditions={quantity: value for part in parts for quantity, value in part.conditions.items()},
        number=next((part.number for part in reversed(parts) if part.number), ""),
        modelled=not given and any(part.modelled for part in parts if len(part.words.split()) < 6),
        fluid=_fluid_of(parts),
        unread=unread,
    )
    return header if given else _by_lowest_cell(header, parts, label, own.amount)


def _by_lowest_cell(header: Header, parts: list[Header], label: Header, own_amount: SolubilityUnit) -> Header:
    """The cell under a `label` may be a value of its quantity, or show that the column holds something else."""
    role, lowest = header.role, parts[-1]
    if label.role == "cosolvent" and header.has_level:
        # "3" under "Ethanol (mol%)" heads the solubilities at that level.
        amount = _inherit_amount(SolubilityUnit(), [part for part in parts if part.role == "solubility"])
        return Header(header.text, "solubility", None, amount, header.conditions, fluid=header.fluid)
    is_understood = label.role or header.conditions or header.has_level
    if not is_understood and heading_of_doses(header.text):
        return replace(header, role="cosolvent")
    if lowest is label:
        return header
    if role in STATE_ROLES and (role in lowest.conditions or is_number(lowest.text)):  # "308" under "T (K)"
        value = lowest.conditions.get(role) or f"{lowest.text} {header.unit.symbol if header.unit else ''}".strip()
        return replace(header, role="solubility", unit=None, number="", conditions=header.conditions | {role: value})
    has_another_unit = lowest.name and re.search(r"[(\[]", lowest.text) and own_amount == label.amount
    if role == "solubility" and has_another_unit and not lowest.conditions:  # "Mass (mg)" under a wide "Solubility"
        return replace(header, role="")
    return header


def _fluid_of(parts: list[Header]) -> Fluid | None:
    *above, lowest = parts
    text = " ".join(part.text for part in parts)
    heading = dose_heading(above[-1].text) if above and above[-1].role == "cosolvent" else None
    if heading and is_number(lowest.text) and (level := parse_number(lowest.text)):
        return replace(heading, text=text, amount=level.value)
    nearest = next((part.fluid for part in reversed(parts) if part.fluid), None)
    if nearest and nearest.amount is not None:
        names = next((part.fluid.names for part in reversed(parts) if part.fluid and part.fluid.names), ())
        unit = replace(nearest.unit, basis=nearest.unit.basis or (heading.unit.basis if heading else ""))
        return replace(nearest, text=text, names=names, unit=unit)
    return nearest and (fluid_in(text) or nearest)


def _inherit_amount(own: SolubilityUnit, above: list[Header]) -> SolubilityUnit:
    uppers = (part.amount for part in reversed(above) if part.role in ("solubility", ""))
    return reduce(SolubilityUnit.completed_by, uppers, own)
