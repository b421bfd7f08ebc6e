"""A sentence as the judge sees it: its words, with each name, amount and unit replaced by its kind, in capitals."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from scsol import compounds
from scsol.compounds import cosolvents
from scsol.physics.units import PRESSURE_UNITS, TEMPERATURE_UNITS, Unit, find_unit
from scsol.reading.text import prose
from scsol.reading.text.cells import decimal
from scsol.reading.text.denials import DENIAL
from scsol.reading.text.doses import MOST_PERCENT, PERCENTAGE, dose_unit
from scsol.reading.text.solubility_units import POWER_OF_TEN, UNIT, SolubilityUnit, take_power, take_unit
from scsol.reading.text.substances import NAME, REFRIGERANT, ROLE, SOLVENT, names_in, substances_in

_STATE_UNITS = (*PRESSURE_UNITS, *TEMPERATURE_UNITS)
_STATE_UNIT = re.compile(
    rf"(?P<amount>\d ?)?(?<![^\W\d])(?P<unit>{'|'.join(unit.spellings for unit in _STATE_UNITS)})(?!\w)"
    r"(?=(?P<value>[)\]]? ?[:=] ?-?\d)?)"
)
_CHARACTER = "[぀-鿿]"  # of a script without spaces
_TOKEN = re.compile(rf"[A-Z][A-Z_]+|{_CHARACTER}|(?:(?!{_CHARACTER})[^\W\d_A-Z])+|\d+(?:[.,]\d+)?|[^\w\s]")


@dataclass(frozen=True)
class Known:
    """What the table itself says. A note that only repeats it is harmless."""

    solutes: frozenset[str] = frozenset()  # the words of their names
    states: tuple[str, ...] = ("K", "bar")
    amounts: tuple[SolubilityUnit, ...] = (SolubilityUnit("mole fraction"),)
    is_remark: bool = False  # whether the note stands beside some rows only


@lru_cache(maxsize=64)
def words_of(text: str, known: Known) -> list[list[str]]:
    """The words of each sentence.

    >>> " ".join(*words_of("Naproxen in CO2 + 3 mol% EtOH at 35 °C", Known(frozenset({"naproxen"}))))
    'solute in CARBON_DIOXIDE + DOSE mole SOLVENT at NUMBER DEGREES'
    """
    text = without_solutes(text, known.solutes)
    substances = set(substances_in(text))  # before folding, which loses an abbreviation's capitals
    return [_words(sentence, substances, known) for sentence in prose.sentences(prose.folded(text))]


def without_solutes(text: str, solutes: frozenset[str]) -> str:
    """The text with "solute" for each of `solutes`, under any synonym and in any language that spells it alike."""
    spaced = prose.spaced(text)
    return re.sub(NAME, lambda word: "solute" if _is_among(word[0].lower(), solutes) else word[0], spaced)


@lru_cache(maxsize=4096)
def _is_among(word: str, solutes: frozenset[str]) -> bool:
    if word in solutes:
        return True
    if entry := compounds.lookup(word):
        return entry in map(compounds.lookup, solutes)
    return not names_in(word) and bool(get_close_matches(word, solutes, 1, 0.8))


def state_units_in(folded: str) -> list[Unit]:
    """The units of temperature and pressure that stand without a number, as in "P is in psi"."""
    return list(filter(None, map(_bare_unit, _STATE_UNIT.finditer(folded))))


def _words(sentence: str, substances: set[str], known: Known) -> list[str]:
    text = DENIAL.sub(" DENIAL ", sentence)
    text = SOLVENT.sub(_solvent, text)
    text = re.sub(rf"{ROLE.pattern}|\b[xyzw]3\b(?![.,]\d)", " ROLE ", text)
    text = re.sub(NAME, lambda name: " SUBSTANCE " if name[0] in substances else name[0], text)
    text = PERCENTAGE.sub(_percentage, text)
    text = UNIT.sub(lambda unit: _amount_unit(unit[0], known), text)
    text = text.replace("co2", " CARBON_DIOXIDE ")
    text = _STATE_UNIT.sub(lambda unit: _state_unit(unit, known), text)
    text = re.sub(POWER_OF_TEN, lambda power: _power(power[0], known), text)
    return [_number(token) if token[0].isdecimal() else token for token in _TOKEN.findall(text)]


def _solvent(match: re.Match[str]) -> str:
    if known := cosolvents.lookup(match[0]):
        return " WATER " if known.name == "water" else " SOLVENT "
    return " REFRIGERANT " if REFRIGERANT.fullmatch(match[0]) else f" GAS {re.sub('[^a-z]', '', match[0])} "


def _percentage(match: re.Match[str]) -> str:
    value = decimal(match["value"])
    size = "NO_DOSE" if not value else "DOSE" if value <= MOST_PERCENT else "SHARE" if value < 98 else "PURITY"
    return f" {size} {dose_unit(match[0]).basis} "


def _amount_unit(text: str, known: Known) -> str:
    stated = take_unit(text)[0]
    if any(stated.basis in ("", used.basis) and stated.factor == used.factor for used in known.amounts):
        return " SAME_UNIT "
    return f" OTHER_UNIT {stated.basis.lower() or text} "


def _state_unit(match: re.Match[str], known: Known) -> str:
    if match["amount"] or (match["value"] and len(match["unit"]) > 1):
        return f"{match['amount'] or ''} {'DEGREES' if find_unit(match['unit'], TEMPERATURE_UNITS) else 'BARS'} "
    if unit := _bare_unit(match):
        return " SAME_STATE " if unit.symbol in known.states else " OTHER_STATE "
    return match[0]


def _bare_unit(match: re.Match[str]) -> Unit | None:
    is_a_marker = match["unit"] in ("c", "f") and not match.string.endswith(" in ", 0, match.start())  # unlike "T in C"
    is_no_unit = is_a_marker or match["unit"] in ("of", "ok", "atmosphere")
    return None if match["amount"] or match["value"] or is_no_unit else find_unit(match["unit"], _STATE_UNITS)


def _power(text: str, known: Known) -> str:
    if re.fullmatch(r"10\d?|101\d", text):  # in prose, more often a number than a power that lost its superscript
        return text
    return " SAME_POWER " if any(take_power(text)[0] == used.power for used in known.amounts) else " POWER "


def _number(digits: str) -> str:
    if re.fullmatch(r"19[5-9]\d|20[0-4]\d", digits):
        return "YEAR"
    value = decimal(digits)
    return "ZERO" if not value else "FRACTION" if value < 0.5 else "NUMBER"
