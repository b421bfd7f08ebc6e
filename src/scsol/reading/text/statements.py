"""Finds the words of a sentence that put something besides CO2 in the cell, with its name and amount.

All text here is folded.
"""

import re
from dataclasses import replace

from scsol.reading.notes.judge import is_new, suspects
from scsol.reading.text import prose
from scsol.reading.text.cells import decimal
from scsol.reading.text.denials import DENIAL
from scsol.reading.text.doses import MOST_PERCENT, PERCENTAGE, UNIT_WORDS, DoseUnit, dose_unit
from scsol.reading.text.solubility_units import POWER_OF_TEN, UNIT
from scsol.reading.text.substances import NAME, ROLE, SOLVENT, is_strange, is_substance, names_in

_LEVEL = r"\b[xyw] ?(?:3|c\w*) ?= ?[\d.,]+"
_MIXED = re.compile(r"\b(?:ternary|modified(?! ?\d)|wet|humid\w*)\b")
_JOINED = re.compile(rf"(?:\bwith |\bin |\+ ?)(?:[dln]-)?({NAME})")
_ADDED = re.compile(
    rf"(?:(?:(?<=co2)|(?<=\by))\W*\+ ?|(?<=^y) with )(?!co2|solute|drug|pure|neat|no|unc|err|r?sd|st[ad]){NAME}"
)
# The poorest grade that a rig would use is 98%.
_DILUTE_CO2 = re.compile(r"(?<![\d.,])(?:[5-8]\d|9[0-7])(?:[.,]\d+)? ?\w* ?% co2")
_DOSED = re.compile(rf" ?(?:of )?(?:{SOLVENT.pattern}|{ROLE.pattern})(?: \w+)?")
_NAMED = re.compile(
    rf"(?:{PERCENTAGE.pattern}|{ROLE.pattern} ?[:=,]) ?(?:of )?(?P<next>{NAME})"
    rf"|(?P<last>{NAME}) as (?:an? |the )?{ROLE.pattern}"
)
JOINTS = r"\b(?:with(?:out)?|no|as|added|plus|pure|neat|binary|ternary|modified|doped|only|none|free)\b|\+(?![/)-])"
_STOCK_WORDS = r"co2|\b(?:solubility|solute|in|of|at|and|[xyws]\d?|[tk]|bar|mpa)\b|°c"
# The words that a statement of the fluid is made of.
PARTS = (_LEVEL, PERCENTAGE.pattern, SOLVENT.pattern, ROLE.pattern)


def about_the_fluid(sentence: str) -> str:
    """The clauses that give a cosolvent's name or amount, without those on a trap, an eluent or an error."""
    if is_plain_statement(rest := DENIAL.sub(" ", sentence)):
        return rest
    naming = [clause for clause in prose.clauses(rest) if _names_or_doses(clause)]
    if not (naming and is_of_the_fluid(sentence)):
        return ""
    return ", ".join(map(_without_assay, [*filter(is_of_the_fluid, naming)] or naming))


def _without_assay(clause: str) -> str:
    """Of "3 mol% acetone collected in ethanol", the first half."""
    head = prose.before_assay(clause)
    return head if _names_or_doses(head) else clause


def is_of_the_fluid(words: str) -> bool:
    """The judge alone cannot excuse "5% ethanol". That takes a word on sampling or purity, before it or just after."""
    for dose in _doses(words):
        named = _DOSED.match(words, dose.end())
        if named and (dose_unit(dose[0]).basis == "mole" or not prose.is_aside(words[: named.end()])):
            return True
    return bool(_DILUTE_CO2.search(words)) or is_plain_statement(words) or suspects("fluid", words)


def is_plain_statement(words: str) -> bool:
    """Whether every word is understood, so that there is nothing to judge: "CO2 + 3 mol% ethanol at 308 K"."""
    doses = _doses(words)
    is_of_purity = re.search(r"[<≤]|pp[mb]", words) or len(doses) < len(PERCENTAGE.findall(words))
    if is_of_purity or not _names_or_doses(words):
        return False
    is_added, is_joined = re.search(r"\bwith |\+", words), _JOINED.search(words)
    for pattern in (*PARTS, _ADDED, POWER_OF_TEN, UNIT, UNIT_WORDS, JOINTS, _STOCK_WORDS):
        words = re.sub(pattern, " ", words)
    # One word may be left over: a substance, or something unknown that stands where one would.
    if (name := re.search(NAME, words)) and (doses or is_joined):
        is_unknown = is_strange(name[0]) if is_added else is_new(name[0])
        words = words.replace(name[0], "") if is_substance(name[0]) or is_unknown else words
    return not re.search(r"[^\W\d]", words)


def _names_or_doses(words: str) -> bool:
    is_joined = any(is_substance(name) or is_strange(name) for name in _JOINED.findall(words))
    is_named = any(re.search(pattern, words) for pattern in (ROLE, SOLVENT, _LEVEL, _MIXED, _ADDED, _DILUTE_CO2))
    return is_named or is_joined or bool(_doses(words))


def _doses(words: str) -> list[re.Match[str]]:
    """The percentages that could be a cosolvent's."""
    return [
        match
        for match in PERCENTAGE.finditer(words)
        if decimal(match["value"]) <= MOST_PERCENT and not re.search(r"(?:[±<≤]|\+/-) ?$", words[: match.start()])
    ]


def amounts_in(about: str) -> tuple[list[float | None], DoseUnit]:
    overall = dose_unit(about).overall
    if doses := _doses(about):
        units = {dose_unit(dose[0][dose.end("value") - dose.start() :]) for dose in doses}
        values = {None if dose["others"] else decimal(dose["value"]) for dose in doses}
        unit = units.pop() if len(units) == 1 else DoseUnit()
        return [*values], replace(unit, basis=unit.basis or dose_unit(about).basis, overall=overall)
    symbol = re.search(r"\b[xyw](?: ?3| ?\(?[a-z]+\)?) ?=", about)
    unit = dose_unit(symbol[0] if symbol else re.sub(r"[\d.,]+", " ", about))
    numbers = re.findall(
        r"(?:(?<=[=:,] )|(?<=\D[=:])|(?<=\d=)|(?<![\d.,])(?=0[.,]\d))\d+(?:[.,]\d+)?(?![.,]?\d| ?[a-ln-z°])", about
    )
    values = {decimal(number) for number in numbers if decimal(number) <= MOST_PERCENT}
    return ([*values] if unit.scale or values == {0} else []), replace(unit, overall=overall)


def names_of(about: str) -> tuple[str, ...]:
    """The solvents, and any other substance with an amount or a role. Failing those, one that is joined to the CO2."""
    dosed = (match["next"] or match["last"] for match in _NAMED.finditer(about))
    others = [name for name in dosed if is_substance(name) and not names_in(name)]
    names = (*names_in(about), *others) or filter(is_substance, _JOINED.findall(about))
    return tuple(dict.fromkeys(names))
