"""Gathers what a sheet says of each point's fluid, from the point's own cells outwards."""

import re
from collections import defaultdict
from dataclasses import replace

from scsol.compounds import cosolvents
from scsol.reading.faults import Log
from scsol.reading.formats.grid import Row, column_of
from scsol.reading.layout.rows import fill_down, is_given_once_per_group
from scsol.reading.notes.judge import suspects
from scsol.reading.text.cells import absence, is_number, parse_number, plain
from scsol.reading.text.doses import DoseUnit, dose_unit
from scsol.reading.text.fluids import (
    Fluid,
    Said,
    dose_heading,
    fluid_beside_solute,
    fluid_in,
    is_nothing_added,
    names_the_role,
    sign_in,
    without_run_labels,
)
from scsol.reading.text.headers import Header
from scsol.reading.text.prose import folded, is_aside
from scsol.reading.text.substances import names_in

_COUNTER = re.compile(r"\b\d+\b|\d{3,}$")
_MAY_REMARK = ("", "other", "compound", "sample", "remark", "solvent", "series", "source")
_ONWARDS = re.compile(
    r"\b(?:all|every|each|throughout|from here|onwards?|below|following|hereafter|start\w*|switch\w*)\b"
)


def said_in_rows(part: range, columns: list[Header], rows: list[Row], log: Log) -> list[Said]:
    """What each row's cells say: those of the cosolvent's columns together, then its remarks."""
    is_own_table = {"series", "file", "line"} <= {column.text for column in columns}  # whose file names say nothing
    doses, remarks = [], []
    for index in part:
        column = columns[index]
        if column.role == "cosolvent":
            doses.append(_dose_cells(column, column_of(rows, index), rows, log))
        elif column.role in _MAY_REMARK and not is_own_table:
            remarks.append(_remark_cells(column, without_run_labels(column.text, column_of(rows, index))))
    doses, remarks = list(filter(any, doses)), list(filter(any, remarks))
    if not (doses or remarks):
        return [()] * len(rows)
    together = [_together(cells) for cells in zip(*doses, strict=True)] if doses else [None] * len(rows)
    return [
        tuple(sorted(filter(None, said), key=lambda fluid: fluid.is_pure))
        for said in zip(together, *remarks, strict=True)
    ]


def _dose_cells(column: Header, cells: list[str], rows: list[Row], log: Log) -> list[Fluid | None]:
    if not any(cells):
        return [None] * len(cells)
    if _has_doubtful_blanks(cells):
        cause = "is followed by blanks, which could mean the same or none. Fill every row, with 0 for pure CO2"
        log.fault(next(row.line for row, cell in zip(rows, cells, strict=True) if cell), column.text, cause)
    heading = dose_heading(column.text)
    first = next(index for index, cell in enumerate(cells) if cell)
    filled = fill_down(cells) if any(cell and is_nothing_added(cell) for cell in cells) or not first else cells
    said = {cell: _dose_cell(cell, heading) for cell in set(filled)}
    if any(map(is_number, said)) and (filled.count("") == 1 or any(cell and is_nothing_added(cell) for cell in said)):
        said[""] = Fluid(f"{column.text}: blank")  # left out, where none is written as 0
    return [said[cell] for cell in filled]


def _dose_cell(cell: str, heading: Fluid) -> Fluid | None:
    text, number = f"{heading.text}: {cell}", parse_number(cell)
    if absence(cell) and re.search("[a-z]{2}|n.d|[<?]", plain(cell)) and plain(cell) != "none":
        return Fluid(text)  # not determined, which is not none
    if is_nothing_added(cell):
        # Only a 0 overrules the row's other cells: "ethanol | 0" is pure CO2, and "ethanol | blank" is not.
        return Fluid(text, amount=0, firm=bool(cell))
    if number and (is_number(cell) or number.suffix in ("", "%")):
        unit = replace(heading.unit, scale=0.01) if number.suffix == "%" else heading.unit
        if number.value * unit.scale > 0.5 and not heading.names:  # the CO2's share or purity, or a recovery
            is_short = number.value * unit.scale < 0.98 and re.search(r"co2|^[xy]1", folded(heading.text))
            return Fluid(text) if is_short or names_the_role(heading.text) else None
        return replace(heading, text=text, amount=number.value, unit=unit)
    own = fluid_in(f"cosolvent: {cell}") or Fluid(text)
    is_a_name = own.amount is None and not heading.names and not re.fullmatch(r"y(?:es)?|true|x|with|\W+", plain(cell))
    unit = DoseUnit(own.unit.basis or heading.unit.basis, own.unit.scale or heading.unit.scale, heading.unit.overall)
    if is_a_name and dose_unit(plain(cell)) != DoseUnit():  # a column of units
        return Fluid(text, names_in(folded(cell)), unit=dose_unit(plain(cell)))
    names = (plain(cell),) if is_a_name and "co2" not in folded(cell) else ()
    exact = names_in(folded(cell)) if re.search(r"[+/%]|\b(?:and|with)\b", cell) else ()
    return Fluid(text, exact or names or own.names or heading.names, own.amount, unit)


def _together(cells: tuple[Fluid | None, ...]) -> Fluid | None:
    """One statement from a row's columns of names and of amounts."""
    found = [cell for cell in cells if cell]
    present = [cell for cell in found if not cell.is_pure]
    amounts = [cell for cell in present if cell.amount is not None]
    if not present or (not amounts and any(cell.is_pure and cell.firm for cell in found)):
        return replace(found[0], amount=0, in_row=True) if found else None
    names = tuple(dict.fromkeys(name for cell in present for name in cell.names))
    # The same amount may be given twice, as in "mol%" beside "vol%".
    best = min(amounts or present, key=lambda cell: (cell.unit.basis != "mole", cell.unit.basis != "mass"))
    unit = next((cell.unit for cell in (best, *present) if cell.unit != DoseUnit()), best.unit)
    return Fluid(", ".join(cell.text for cell in present), names, best.amount, unit, in_row=True)


def _remark_cells(column: Header, cells: list[str]) -> list[Fluid | None]:
    if column.role in ("compound", "solvent", "sample", "series"):
        cells = fill_down(cells)
    # Labels like "Run 17" and dates differ in every row, but one of them shows whether any says something.
    alike = defaultdict(list)
    for cell in dict.fromkeys(cells):
        alike[cell if "%" in cell else _COUNTER.sub("0", cell)].append(cell)
    telling = (group for group in alike.values() if group[0] and not is_number(group[0]) and _remark(column, group[0]))
    found = {cell: _remark(column, cell) for group in telling for cell in group}
    if not found:
        return []
    fluids = [found.get(cell) for cell in fill_down(cells, blanks=False)]
    # A remark on the first row alone, a group's label, or one like "from here on" may stand for the rows below it.
    labels_groups = is_given_once_per_group(cells) and column.role != "remark"
    doubt, goes_on = None, False
    for index, fluid in enumerate(fluids):
        if fluid and not fluid.is_pure:
            goes_on = bool(_ONWARDS.search(folded(fluid.text))) or (
                index == 0 and not labels_groups and not any(fluids[1:])
            )
            further_up = Fluid(f"{fluid.text} (further up)", fluid.names, partial=True, suspected=fluid.suspected)
            doubt = further_up if goes_on or labels_groups else None
        elif fluid or (cells[index] and not goes_on):
            doubt = None
        else:
            fluids[index] = doubt
    return fluids


def _remark(column: Header, cell: str) -> Fluid | None:
    if column.role == "compound":
        return fluid_beside_solute(cell)
    if column.role == "solvent" and is_nothing_added(cell):
        return Fluid(cell, amount=0)
    fluid = fluid_in(cell)
    if column.role == "solvent":  # whatever is not CO2 is another fluid
        return fluid or (None if "co2" in folded(cell) else Fluid(cell, in_row=True))
    if not column.text or column.role not in ("", "other"):
        return sign_in(cell) if column.role == "remark" else fluid
    # The header may explain the cell: "Trap | methanol", "CV | 3%". For a solvent, it must say what that was for.
    note = f"{column.text}: {cell}"
    if fluid and (fluid.is_pure or (_has_an_organic_solvent(fluid) and not is_aside(folded(column.text)))):
        return fluid
    return (fluid or Fluid(note, suspected=True)) if suspects("fluid", note) else None


def _has_an_organic_solvent(fluid: Fluid) -> bool:
    """Water and gases have many other uses in a rig."""
    return any(cosolvents.lookup(name) for name in fluid.names if name != "water")


def _has_doubtful_blanks(cells: list[str]) -> bool:
    """Whether the blanks under "ethanol" could mean the same again, as well as none."""
    first = next((index for index, cell in enumerate(cells) if cell), 0)
    named = list(filter(None, cells))
    is_repeated = len(set(named)) * 3 <= len(named)  # so it is written wherever it applies
    return (
        bool(first)
        and is_given_once_per_group(cells[first:])
        and not is_repeated
        and not any(map(is_nothing_added, named))
    )
