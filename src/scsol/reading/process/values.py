"""A process table's cells to the values of its factors and its sizes."""

import math
import re
from collections import Counter
from dataclasses import dataclass

from scsol.reading.faults import Log, quote
from scsol.reading.process.names import in_unit, length_unit
from scsol.reading.text.cells import Number, is_number, one_spelling, parse_number, settle_thousands, why_unreadable

_CODED_LEVEL = re.compile(r"\([-+]?(?:[\d.]+|α)\)")  # "100 (-1)" in a designed experiment
_FAR_BELOW_THE_REST, _FAR_FROM_THE_REST = 30, 100


@dataclass(frozen=True)
class RunCells:
    """The cells of the runs that are read, by header. `marks` are the decimal marks of the whole table."""

    cells: dict[str, list[str]]
    lines: list[int]
    marks: set[str]
    log: Log

    def levels(self, header: str) -> list[float] | list[str]:
        """Floats for a factor that is mostly numbers, and otherwise text, such as "PVP" or "1:2", in one spelling."""
        cells = self.cells[header]
        if 2 * sum(bool(parse_number(cell)) and ":" not in cell for cell in cells) > len(cells):
            return self._checked(header, self._numbers(header))
        for line, cell in zip(self.lines, cells, strict=True):
            if not cell:
                self.log.fault(line, header, "is blank. Write 'none' if that is meant")
        return one_spelling(cells)

    def sizes(self, header: str, stated_unit: str) -> tuple[list[float], str]:
        """All in one unit, and that unit: the one stated above them, or else the commonest in their cells."""
        numbers = self._numbers(header)
        own_units = Counter(length_unit(number.suffix) for number in numbers if number)
        del own_units[""]
        unit = stated_unit or max(sorted(own_units), key=own_units.__getitem__, default="")
        if own_units:
            numbers = _in_one_unit(numbers, stated_unit, unit)
        if others := sorted(own_units.keys() - {unit}):
            self.log.note(f"The sizes in {' and '.join(others)} were converted to {unit}.")
        return self._checked(header, numbers, must_be_positive=True), unit

    def _numbers(self, header: str) -> list[Number | None]:
        """Each with no other suffix than its unit."""
        cells = self.cells[header]
        marks = self.marks | {"."} if "," in self.marks else self.marks
        numbers = settle_thousands([parse_number(cell) for cell in cells], marks)
        return [
            number._replace(suffix="")
            if number and (is_number(cell) or _CODED_LEVEL.fullmatch(number.suffix))
            else number
            for cell, number in zip(cells, numbers, strict=True)
        ]

    def _checked(self, header: str, numbers: list[Number | None], must_be_positive: bool = False) -> list[float]:
        """The values, with a fault for each cell that has none or is in another unit than most."""
        found = [number for number in numbers if number]
        smallest = min((abs(number.value) for number in found if number.as_thousands is None), default=0)
        usual_unit = Counter(number.suffix for number in found).most_common(1)[0][0] if found else ""
        for line, cell, number in zip(self.lines, self.cells[header], numbers, strict=True):
            # "1.100" among 450 and 820 is hardly 1.1.
            if not number or (number.as_thousands and _FAR_BELOW_THE_REST * abs(number.value) < smallest):
                self.log.fault(line, header, f"{quote(cell)} {why_unreadable(cell)}" if cell else "is blank")
            elif number.suffix != usual_unit and number.value != 0:
                self.log.fault(line, header, f"{quote(cell)} is not written in the same unit as the rest of its column")
            elif must_be_positive and number.value <= 0:
                self.log.fault(line, header, f"{quote(cell)} is not a positive size")
        return [number.value if number else 0.0 for number in numbers]


def _in_one_unit(sizes: list[Number | None], unit_if_bare: str, unit: str) -> list[Number | None]:
    """A size keeps its own unit, and so is a fault, if that puts it far from all the rest: "1137 µm" among 900 nm."""
    units = [size and (length_unit(size.suffix) if size.suffix else unit_if_bare) for size in sizes]
    usual = [size.value for size, own in zip(sizes, units, strict=True) if size and own == unit]
    low, high = min(usual, default=0) / _FAR_FROM_THE_REST, max(usual, default=math.inf) * _FAR_FROM_THE_REST
    converted = list(sizes)
    for index, (size, own) in enumerate(zip(sizes, units, strict=True)):
        if size and own and low <= (value := in_unit(size.value, own, unit)) <= high:
            converted[index] = size._replace(value=value, suffix=unit)
    return converted
