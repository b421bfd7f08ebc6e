"""Holds the text around a table against the way that it was read. What could change the numbers' meaning stops it."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from scsol.physics.units import TEMPERATURE_UNITS, find_unit
from scsol.reading.faults import declare_checked, declare_solubility_unit, quote, unit_declaration
from scsol.reading.layout.entries import Entries
from scsol.reading.notes.judge import suspects
from scsol.reading.notes.words import Known, state_units_in
from scsol.reading.solubility.points import Quantities
from scsol.reading.text import captions
from scsol.reading.text.cells import parse_number, plain
from scsol.reading.text.headers import STATE_ROLES, STATE_UNITS, Header
from scsol.reading.text.prose import folded
from scsol.reading.text.solubility_units import POWER_OF_TEN, SolubilityUnit, take_power, take_unit
from scsol.reading.text.statements import is_plain_statement

_GAUGE = re.compile(r"\bgau?ge\b|over-?press|überdruck|表压|(?:bar|psi|[mk]pa) ?\(?g\b|atmos|ambient|baromet")
_WITHDRAWS = re.compile(r"\b(?:(?:do not|don't|not to be) used?|ignore|disregard|discard|exclude|invalid)\b")
_A_BAD_STATUS = re.compile(r"(?:^|: )(?:invalid|reject|void|fail|exclu|discard|withdr|cancel|abort|supersed)\w*$")
_NAMES_ROWS = re.compile(r"\b(?:row|run|line|point|value|isotherm)s?\b")
_A_SCALE_ALONE = re.compile(rf"(?:(?<!\d)(?<!\d )[x×] ?|^\W*\w?\W*(?=\S*[\^e])){POWER_OF_TEN}")
_SCALES_BY_HAND = re.compile(r"multipl|divid|scal|factor|times|\b(?:values|numbers|solubilities)\b")


def check_prose(table: Quantities, solutes: frozenset[str]) -> None:
    """Logs a fault for each doubt that a sheet's titles, footnotes, remarks and unread columns raise."""
    kinds = {
        (part.prose, *((c.header.unit, c.header.amount) for c in part.cells.values())): part
        for part in table.parts[::-1]
    }
    causes: dict[str, int] = {}
    for part in kinds.values():
        known = Known(solutes, tuple(table.typed_units.values()), (_unit_used(table, part), *part.units))
        first = part.cells["solubility"].lines[0]
        header = part.cells["pressure"].header
        is_settled = "pressure" in table.declared.units or table.declared.has_checked(header.text)
        if _may_be_gauge(header) and not is_settled:
            causes.setdefault(_doubt_of_gauge(table, header.text), first)
        for text in _open_notes(table, part):
            for doubt in (_doubt_of_state, _doubt_of_scale, _doubt_of_origin, _doubt_of_use):
                causes.setdefault(doubt(table, part, text, known), table.log.line_of(text, first))
    for cause in filter(None, causes):
        table.log.fault(causes[cause], "", cause)


def _may_be_gauge(header: Header) -> bool:
    """By its words besides the unit: "P (atmospheres)" is not relative to the atmosphere."""
    words = plain(header.text)
    rest = re.sub(header.unit.spellings, " ", words, count=1) if header.unit else words
    return bool(_GAUGE.search(rest)) and "abs" not in words


def _open_notes(table: Quantities, part: Entries) -> Iterator[str]:
    """A file's name never overrules its headers, and the unit in "Ethanol (mol%)" is the cosolvent's."""
    for text in dict.fromkeys(part.prose):
        words = folded(text)
        is_of_the_cosolvent = is_plain_statement(words) and not re.search(r"\b[ys]\b|solub", words)
        if not (is_of_the_cosolvent or table.declared.has_checked(text) or text == Path(table.log.file).stem):
            yield text


def _unit_used(table: Quantities, part: Entries) -> SolubilityUnit:
    unit = table.declared.amount("solubility") or part.cells["solubility"].header.amount
    return replace(unit, basis=unit.basis or "mole fraction")


def _doubt_of_origin(table: Quantities, part: Entries, text: str, known: Known) -> str:
    """A column of sources keeps the rows apart."""
    if "source" in part.cells or not suspects("origin", text, replace(known, is_remark=text in part.remarks)):
        return ""
    return (
        f"by {quote(text)} some values may not be measurements of this series. Delete those that were calculated, with "
        "this note. For another lab's, give each row's origin in a column headed 'source'. If all were measured alike, "
        "say so with " + declare_checked(text)
    )


def _doubt_of_use(table: Quantities, part: Entries, text: str, known: Known) -> str:
    """Like a line through a row, a note may withdraw it."""
    words = plain(text)
    is_of_rows = text in part.remarks or _NAMES_ROWS.search(words)
    if not (is_of_rows and (_WITHDRAWS.search(words) or _A_BAD_STATUS.search(words))):
        return ""
    return (
        f"by {quote(text)} some rows should not be used. Delete them, with this note. To read them all the same, "
        f"declare {declare_checked(text)}"
    )


def _doubt_of_state(table: Quantities, part: Entries, text: str, known: Known) -> str:
    """A note that gives the temperature or the pressure another unit, zero or place than it was read with."""
    if not suspects("state", text, known):
        return ""
    stated = {"temperature" if unit in TEMPERATURE_UNITS else "pressure": unit for unit in state_units_in(plain(text))}
    declared = {table.declared.linear_unit(role) for role in STATE_ROLES}
    if declared.intersection(stated.values()):
        return ""
    for role, unit in stated.items():
        if unit.symbol not in known.states:
            return (
                f"by {quote(text)} the {role}s may not be as their header has them. If it is right, declare "
                f"{unit_declaration(role, unit.symbol)}. If not, declare {declare_checked(text)}"
            )
    if _GAUGE.search(plain(text)):
        return _doubt_of_gauge(table, text)
    return (
        f"by {quote(text)} the temperatures or pressures may not be as their header has them. Correct the values if "
        f"they need it. Once they are the cell's, declare {declare_checked(text)}"
    )


def _doubt_of_gauge(table: Quantities, text: str) -> str:
    symbol = table.typed_units.get("pressure", "bar")
    if symbol.endswith("g"):
        return ""
    gauge = f"{symbol}g" if find_unit(f"{symbol}g", STATE_UNITS["pressure"]) else "barg"
    return (
        f"by {quote(text)} the pressures may not be as their header has them. For gauge readings declare their unit, "
        f"as in {unit_declaration('pressure', gauge)}. If they are the cell's and absolute, declare "
        + declare_checked(text)
    )


def _doubt_of_scale(table: Quantities, part: Entries, text: str, known: Known) -> str:
    """A note on the solubility's unit, basis or scale that is not what the column was read with."""
    cells, words = part.cells["solubility"], plain(text.replace("_", " "))
    if text in part.remarks and _A_SCALE_ALONE.search(words):
        return f"{quote(text)} scales some rows only. Write their values like the others', and remove it"
    twice = _scaled_twice(words, cells.header.amount)
    if not twice and (not suspects("scale", text, known) or _was_applied(text, known)):
        return ""
    if (declared := table.declared.amount("solubility")) and _settles(declared, cells.header.amount, words):
        return ""
    if twice:
        return (
            f"{quote(text)} may restate the unit of {quote(cells.header.text)}, or scale the numbers once more. If it "
            f"scales them once more, declare {unit_declaration('solubility', twice)}. If it only restates the unit, "
            f"declare {declare_checked(text)}"
        )
    largest = max((number.value for number in map(parse_number, cells.texts[:1000]) if number), default=0)
    advice = declare_solubility_unit(largest, take_power(words)[0])
    if (stated := take_unit(words)[0]).basis not in ("", "mole fraction") and stated.scale == 1:
        advice = f"If it is right, declare {unit_declaration('solubility', stated.basis)}. If not: {advice}"
    return (
        f"{quote(text)} may scale the numbers or give them another unit, and was not applied. {advice}. If it changes "
        f"nothing, or this message comes back with the right unit, add {declare_checked(text)}"
    )


def _was_applied(text: str, known: Known) -> bool:
    """Whether the note gives a scale or a logarithm, and a column was read with just that."""
    stated = captions.solubility_unit([text])
    return bool(stated.scale != 1 or stated.logarithm) and any(
        (stated.scale, stated.logarithm) == (used.scale, used.logarithm) and stated.basis in ("", used.basis)
        for used in known.amounts
    )


def _scaled_twice(words: str, used: SolubilityUnit) -> str:
    """The unit to declare if "multiplied by 100" comes on top of a unit like mol%, which is that factor already."""
    if used.factor == 1 or used.power or not _SCALES_BY_HAND.search(words):
        return ""
    stated = captions.solubility_unit([words])
    if not (stated.power and math.isclose(stated.scale, used.factor)):
        return ""
    return f"{'y' if used.basis in ('', 'mole fraction') else used.basis}*1e{2 * stated.power}"


def _settles(declared: SolubilityUnit, header: SolubilityUnit, words: str) -> bool:
    """Whether a declared unit answers a note: it changes the header's, to the basis and scale that the note gives."""
    stated = take_unit(captions.NOT_A_UNIT.sub("", words))[0]
    if stated.basis not in ("", declared.basis) or bool(stated.logarithm) > bool(declared.logarithm):
        return False
    if stated.scale != 1:
        return any(math.isclose(declared.scale, stated.scale * own) for own in (1, header.scale))
    return bool(stated.basis) or declared != replace(header, basis=header.basis or "mole fraction")
