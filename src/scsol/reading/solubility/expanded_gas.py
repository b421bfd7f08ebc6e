"""Litres of gas after its expansion hold several hundred times less CO2 than litres in the cell."""

import re

from scsol.reading.faults import declare_checked, quote
from scsol.reading.solubility.points import Column, Quantities
from scsol.reading.text import prose
from scsol.reading.text.cells import plain

_IN_A_HEADER = re.compile(r"\b(?:[sn]tp|standard|normal|ambient|atmospheric|expanded|gas)\b")
_IN_A_NOTE = re.compile(
    r"^(?!.*(?:convert|densit))(?=.*(?:volume|\blit(?:re|er)|\bl\b)).*\b(?:[sn]tp\b|expanded (?:gas|co2)|(?:gas"
    r"|test)[- ]?meter|(?:standard|normal|ambient|atmospheric|room) (?:cond|temp|press|lit)|after (?:expansion"
    r"|depress))"
)


def refuse_expanded_gas(table: Quantities, column: Column) -> bool:
    """Logs a fault if the header or a note may mean litres of gas. A declared unit replaces the header, not a note."""
    header, declared, first = column.header, table.declared, column.positions[0]
    notes = (text for text in table.prose(first) if text != header.text and not declared.has_checked(text))
    is_in_header = _IN_A_HEADER.search(header.words) or _says_so(header.text)
    if is_in_header and "solubility" not in declared.units:
        said, declaration = header.text, "the unit as it stands, as in `--unit solubility=g/L`"
    elif said := next(filter(_says_so, notes), ""):
        declaration = declare_checked(said)
    else:
        return False
    cause = (
        f"by {quote(said)} these may be litres of expanded gas, and only litres of CO2 at the measured state can be "
        "converted. If they are of gas, no declaration will do: divide the g/L by the gas's density in kg/L (0.00184 "
        "at 20 °C and 1 atm), head the results 'S (g/kg)', and remove the old column and that note. If they are at the "
        f"measured state, declare {declaration}"
    )
    table.log.fault(table.cell("solubility", first).line, header.text, cause)
    return True


def _says_so(text: str) -> bool:
    return any(map(_IN_A_NOTE.match, prose.sentences(plain(text))))
