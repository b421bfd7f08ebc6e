"""Block to columns: reads each column's stack of header cells, in the light of the captions above."""

import re
from dataclasses import replace

from scsol import compounds
from scsol.reading.declared import Declared
from scsol.reading.faults import Log, quote
from scsol.reading.layout.blocks import RowBlock
from scsol.reading.layout.dose_columns import settle_dose_columns
from scsol.reading.layout.setting import Setting
from scsol.reading.layout.stacks import declared_role, merge, stacks_of
from scsol.reading.process.names import size_headers
from scsol.reading.text import captions
from scsol.reading.text.cells import condition_role, is_number, parse_number
from scsol.reading.text.fluids import Fluid, dose_heading
from scsol.reading.text.headers import STATE_ROLES, STATE_UNITS, Header, is_plainly_solubility, parse_header
from scsol.reading.text.solubility_units import SolubilityUnit

OTHER_STATE = dict(zip(STATE_ROLES, reversed(STATE_ROLES), strict=True))


def read_columns(block: RowBlock, setting: Setting, declared: Declared, log: Log) -> list[Header]:
    """One header for each column of the block."""
    stacks = stacks_of(block)
    columns = [merge(stack, declared) for stack in stacks]
    if _is_caption_in_corner(columns):
        setting.unit_captions.append(columns[0].text)
        columns[0] = Header("")
    texts = [*setting.unit_captions, *(text for stack in stacks for text in stack)]
    columns = _settle_corner(columns, block, log)
    columns = _name_columns_across(columns, texts, log, block.headers[-1].line)
    stated = captions.solubility_unit(setting.unit_captions)
    if not any(column.role == "solubility" for column in columns) and "solubility" not in declared.columns:
        columns = _find_unlabelled_solubility(columns, block, bool(stated.basis or stated.power))
    if declared.molar_mass_g_mol > 0:
        columns = [replace(column, role="other") if column.role == "molar_mass" else column for column in columns]
    columns = settle_dose_columns(columns, block.body, declared, log)
    if "solubility" in declared.columns:
        columns = [_unless_declared(c, stack, declared) for c, stack in zip(columns, stacks, strict=True)]
    elif size_headers([column.text for column in columns]):
        columns = [
            replace(c, role="") if c.role == "solubility" and not is_plainly_solubility(c) else c for c in columns
        ]
    columns = _name_solutes(_name_means(_with_siblings_fluid(columns)), stacks)
    return [_with_stated_unit(column, stated, setting.unit_captions) for column in columns]


def _unless_declared(column: Header, stack: list[str], declared: Declared) -> Header:
    """Once one column is declared to be the solubility, any other that looks like it serves only as a check."""
    if column.role != "solubility" or declared_role(stack, declared):
        return column
    return replace(column, role="concentration" if column.amount.basis == "g/L" else "other")


def _with_siblings_fluid(columns: list[Header]) -> list[Header]:
    """Beside "y (3% ethanol)", a plain "y" is in pure CO2, and a plain "S (g/L)" is the same again in other units."""
    labelled = [(index, c) for index, c in enumerate(columns) if c.role == "solubility" and c.fluid and not c.modelled]
    if not labelled:
        return columns
    are_pure = all(column.fluid and column.fluid.is_pure for _, column in labelled)
    settled = list(columns)
    for index, column in enumerate(columns):
        if column.role != "solubility" or column.fluid:
            continue
        on_the_left = [each for place, each in labelled if place < index]
        nearest = on_the_left[-1] if on_the_left else labelled[0][1]
        in_other_terms = (
            nearest.amount.basis not in ("", column.amount.basis) or nearest.conditions != column.conditions
        )
        is_same_again = in_other_terms or (column.is_repeat and on_the_left)
        opposite = Fluid(column.text, amount=None if are_pure else 0)
        settled[index] = replace(column, fluid=nearest.fluid if is_same_again else opposite)
    return settled


def _is_caption_in_corner(columns: list[Header]) -> bool:
    """Whether the header is like "y × 10^5 | 308 K | 318 K", over a first column of pressures."""
    first, *rest = columns
    is_wide = any(c.conditions for c in rest) and not any(c.role in (*STATE_ROLES, "corner") for c in rest)
    return is_wide and first.role == "solubility" and not first.conditions


def _name_means(columns: list[Header]) -> list[Header]:
    """A "Mean" of nothing else, after two solubility columns is theirs."""
    named = list(columns)
    for index, column in enumerate(columns[2:], 2):
        follows_replicates = all(each.role == "solubility" for each in columns[index - 2 : index])
        is_one_state = columns[index - 2].conditions == columns[index - 1].conditions
        is_mean = not (column.role or column.name or column.unread) and re.match("mean|av[eg]", column.words)
        if follows_replicates and is_one_state and is_mean:
            amount = column.amount.completed_by(columns[index - 1].amount)
            named[index] = replace(columns[index - 1], text=column.text, words=column.words, amount=amount)
    return named


def _settle_corner(columns: list[Header], block: RowBlock, log: Log) -> list[Header]:
    """Decides which of temperature and pressure runs down the first column of a wide table."""
    settled = list(columns)
    across = {role for column in columns for role in column.conditions}
    down = OTHER_STATE[min(across)] if len(across) == 1 else ""
    lacks_down = down and not any(column.role == down for column in columns)
    for index, column in enumerate(columns):
        if column.text and column.role not in ("corner", *STATE_ROLES):
            continue
        below = next((row.cell(index) for row in block.body if row.cell(index)), "")
        role = condition_role(below)
        if not role and lacks_down and (column.role == "corner" or _is_blank_corner(index, columns, below)):
            role = down
        if not role and column.role == "corner":
            role = _role_down_the_side(column, below, [c.number for c in columns if c.number])
            if not role:
                cause = "cannot tell which quantity runs down and which across. Give each column's unit, as in '308 K'"
                log.fault(block.headers[-1].line, column.text, cause)
        if role and role != column.role:
            settled[index] = replace(column, role=role, unit=captions.state_unit(role, [column.text]))
    return settled


def _is_blank_corner(index: int, columns: list[Header], below: str) -> bool:
    """Whether a column of numbers has no header, and stands just before the first that has one."""
    first_headed = next((place for place, column in enumerate(columns) if column.text), None)
    return first_headed == index + 1 and bool(parse_number(below))


def _role_down_the_side(corner: Header, below: str, across: list[str]) -> str:
    unit = captions.state_unit("temperature", [corner.text]) or STATE_UNITS["temperature"][0]

    def are_temperatures(texts: list[str]) -> bool:
        return all((number := parse_number(text)) and 273 < unit.convert(number.value) < 450 for text in texts)

    if are_temperatures([below]) != are_temperatures(across):
        return "temperature" if are_temperatures([below]) else "pressure"
    if "\\" in corner.text:  # "rows \ columns"
        return "temperature" if corner.words.startswith("t") else "pressure"
    return ""


def _name_columns_across(columns: list[Header], texts: list[str], log: Log, line: int) -> list[Header]:
    """Makes a solubility column of each one that is headed by a temperature or a pressure alone."""
    down = {column.role for column in columns} & set(STATE_ROLES)
    numbers = [number.value for c in columns if c.role in ("", "solubility") and (number := parse_number(c.number))]
    if len(down) == 1 and numbers and min(numbers) > 3:  # 1, 2, 3 are replicates
        role = OTHER_STATE[min(down)]
        unit = captions.state_unit(role, texts)
        symbol = unit.symbol if unit else ""
        columns = [
            replace(c, conditions={role: f"{c.number} {symbol}".strip()} | c.conditions)
            if c.number and c.role not in down
            else c
            for c in columns
        ]
        log.note(f"The numbers in the header on line {line} were read as {role}s.")
    labelled = [column.conditions for column in columns if column.role == "solubility"]
    return [
        replace(c, role="solubility")
        if not c.role and c.conditions and len(down) < 2 and (c.conditions not in labelled or c.fluid)
        else c
        for c in columns
    ]


def _find_unlabelled_solubility(columns: list[Header], block: RowBlock, caption_says_so: bool) -> list[Header]:
    """Columns headed by a unit, a replicate's number or a solute's name, in a table with no solubility header."""

    has_pure = any(column.fluid and column.fluid.is_pure for column in columns)

    def fits(index: int, column: Header) -> bool:
        if column.has_level or (column.fluid and has_pure and not dose_heading(column.text).unit.basis):
            return column.role in ("", "cosolvent")
        if column.role or not column.text or not any(is_number(row.cell(index)) for row in block.body[:50]):
            return False
        if column.amount.basis or column.amount.power or compounds.lookup(captions.subject(column.text)):
            return True
        return caption_says_so and not re.search(r"[(\[/]", column.text)

    return [
        replace(column, role="solubility") if fits(index, column) else column for index, column in enumerate(columns)
    ]


def _name_solutes(columns: list[Header], stacks: list[list[str]]) -> list[Header]:
    """Keeps a name on a solubility column only where it tells that column from others."""

    def name_in(text: str) -> str:
        header = parse_header(text)
        if header.modelled or (header.fluid and not compounds.lookup(captions.subject(text))):
            return ""
        if header.name or re.search(r"\b(?:drug|solute) \w", header.words):
            return captions.subject(text) or header.name
        return ""

    measured = [i for i, column in enumerate(columns) if column.role == "solubility" and not column.modelled]
    found = {index: [name for text in stacks[index] if (name := name_in(text))] for index in measured}
    names = {}
    for index in measured:
        alike = [found[other] for other in measured if columns[other].amount.basis == columns[index].amount.basis]
        names[index] = " ".join(name for name in found[index] if not all(name in each for each in alike))
    return [replace(c, name=names.get(i, "")) if c.role == "solubility" else c for i, c in enumerate(columns)]


def _with_stated_unit(column: Header, stated: SolubilityUnit, texts: list[str]) -> Header:
    if column.role in STATE_ROLES:
        return replace(column, unit=column.unit or captions.state_unit(column.role, texts))
    own = column.amount
    if column.role != "solubility" or own.basis not in ("", stated.basis or "mole fraction"):
        return column
    # A header that has a scale of its own, or is no fraction, is not scaled again by a caption.
    factor = stated.factor if own.basis in ("", "mole fraction") else 1.0
    power = 0 if own.logarithm or own.factor != 1 else stated.power
    return replace(column, amount=own.completed_by(replace(stated, factor=factor, power=power)))


def describe(columns: list[Header]) -> str:
    return ", ".join(quote(column.text) for column in columns[:12]) + ", ..." * (len(columns) > 12)
