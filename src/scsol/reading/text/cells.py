"""Cell to number: decimal commas, typeset powers of ten, "value ± u", footnote markers and words for "no value"."""

import math
import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scsol.physics.units import PRESSURE_UNITS, TEMPERATURE_UNITS, find_unit, fold
from scsol.reading.formats.workbook import UNSAVED_FORMULA

Floats = NDArray[np.float64]

DITTO_MARKS = frozenset(['"', "''", "“", "”", "„", "〃", "″", "»", ",,", '-"-', "ditto", "do.", "idem", "id.", "same"])
FOOTNOTE_MARKER = re.compile(r"[*†‡§#]{1,3}|\^?[(\[]?[a-d][)\]]?|\^\d\)?|[(\[]\d{1,2}[)\]]")

_SUPERSCRIPTS = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+(?! ?[CF]\\b)")
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,40})?(?:[eE][-+]?[0-9]{1,2})?")
_PLAIN_COLUMN = re.compile(rf"(?:{_PLAIN_NUMBER.pattern}\n)*+{_PLAIN_NUMBER.pattern}")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_DIGITS = r"[-+]?(?:\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*\.?|[.,]\d+)"
_POWER = r" ?e ?[-+]? ?\d{1,3}|d[-+]\d{1,3}|(?: ?[x×*·⋅∙•] ?10| 10(?= ?[-^])) ?(?:\^|\*\*)? ?[({]?[-+]? ?\d{1,2}[)}]?"
_NUMBER = re.compile(
    rf"(?:[tp] ?= ?)?(?P<open>\()?(?P<value>{_DIGITS})(?P<power>{_POWER})?"
    rf"(?: ?(?P<bracket>\()?(?:± ?|(?<=\()(?=\d+[.,]))(?P<u>{_DIGITS})(?P<u_power>{_POWER})?(?P<percent> ?%)?"
    rf"(?(bracket)\))|\((?P<last_digits>\d{{1,3}})\))?"
    rf"(?(open)\))(?P<shared>{_POWER})? ?(?P<suffix>[^\d\s.,+-].{{0,19}})?"
)
_NOT_DETERMINED = re.compile(
    r"-+|[/?.]|\.\.\.|n\.? ?[damq]\.?|n/[adm]|#n/a|nan|null|none|missing|failed"
    r"|no (?:data|precipitat[a-z]+|powder|particles|product)"
    r"|not (?:detect|determin|measur|avail|quantif|report)[a-z]*"
)
_BELOW_LIMIT = re.compile(
    r"(?:<=?|≤|below|under) ?(?:[\d.,].*|l?lo[dq]|[dq]l|(?:the )?(?:detection|limit).*)|b\.?[dq]\.?l\.?|b?lo[dq]"
)
_LONGEST_NUMBER = 80


class Number(NamedTuple):
    value: float
    uncertainty: float = math.nan
    suffix: str = ""  # a unit or a footnote marker
    decimal_mark: str = ""  # "." or ",", if the cell has one
    as_thousands: float | None = None  # the other reading of "1,234" or "1.234"


class _Digits(NamedTuple):
    text: str  # with a decimal point, and nothing between the thousands
    mark: str  # the decimal mark as it was typed
    may_be_grouped: bool = False  # whether that mark could as well group thousands


def plain(text: str) -> str:
    """Folded text in which a superscript stays an exponent.

    >>> plain("10⁻⁴ Y")
    '10^-4 y'
    """
    return fold(_SUPERSCRIPTS.sub(r"^\g<0>", text)).replace("\u200b", "").replace("\xad", "-")


@lru_cache(maxsize=2**17)
def parse_number(text: str) -> Number | None:
    """The number in a cell, or None.

    >>> parse_number("(6,75 ± 0,25) × 10⁻⁵")[:2]
    (6.75e-05, 2.5e-06)
    """
    if len(text) > _LONGEST_NUMBER:
        return None
    if _PLAIN_NUMBER.fullmatch(text):  # nearly every cell of a large file
        as_thousands = float(text.replace(".", "")) if _GROUPED.fullmatch(text) else None
        return Number(float(text), math.nan, "", "." if "." in text else "", as_thousands)
    folded = re.sub(r"\+ ?/? ?-", "±", re.sub("^- ", "-", plain(text)))
    match = _NUMBER.fullmatch(f"1x{folded}" if folded.startswith("10^") else folded)
    if not match or (match["open"] and not (match["u"] or match["shared"])):
        return None  # "(5)" is a footnote, a doubtful value or an accountant's minus
    return _typeset_number(match)


def _typeset_number(match: re.Match[str]) -> Number | None:
    """From the parts that `_NUMBER` has found."""
    if not (digits := _split_digits(match["value"])):
        return None
    shared = _exponent(match["shared"])
    power, uncertainty = _exponent(match["power"]) + shared, math.nan
    if match["u"]:
        if not (spread := _split_digits(match["u"])):
            return None
        spread_power = _exponent(match["u_power"]) + shared
        if not match["power"] and float(spread.text) < float(digits.text):
            power = spread_power  # "6.75 ± 0.25e-5": the power of ten belongs to both
        uncertainty = float(f"{spread.text}e{spread_power}")
    elif match["last_digits"]:  # "6.75(25)"
        decimals = len(digits.text.partition(".")[2])
        uncertainty = float(f"{match['last_digits']}e{power - decimals}")
    value = float(f"{digits.text}e{power}")
    if not math.isfinite(value):
        return None
    if match["percent"]:
        uncertainty *= abs(value) / 100
    may_be_grouped = digits.may_be_grouped and not (power or match["u"])
    as_thousands = float(digits.text.replace(".", "")) if may_be_grouped else None
    return Number(value, uncertainty, match["suffix"] or "", digits.mark, as_thousands)


def decimal(digits: str) -> float:
    """Digits that were found in prose, with either decimal mark."""
    return float(digits.replace(",", "."))


def is_number(text: str) -> bool:
    """Whether a cell holds a number, with at most a footnote marker."""
    if _PLAIN_NUMBER.fullmatch(text):
        return True
    number = None if "=" in text else parse_number(text)
    if number is None or not number.suffix:
        return number is not None
    return bool(FOOTNOTE_MARKER.fullmatch(number.suffix)) and not condition_role(text)


def is_run_together(text: str) -> bool:
    """Whether a cell is a whole row of numbers, typed with another separator than the rest of its file."""
    parts = re.split(r"[;,|]? |[;,|]", text)
    return all(map(_PLAIN_NUMBER.fullmatch, parts)) and not is_number(text)


def condition_role(text: str) -> str:
    """ "temperature" for a cell like "35 °C", "pressure" for one like "20 MPa", else ""."""
    number = parse_number(text)
    if number and number.suffix:
        if find_unit(number.suffix, TEMPERATURE_UNITS):
            return "temperature"
        if find_unit(number.suffix, PRESSURE_UNITS):
            return "pressure"
    return ""


def absence(text: str) -> str:
    """Why a cell holds no measurement ("blank", "n.d." or "<LOD"), or "" if it does not say so."""
    if not text:
        return "blank"
    folded = plain(text).rstrip("*†‡ ")
    if _NOT_DETERMINED.fullmatch(folded):
        return "n.d."
    return "<LOD" if _BELOW_LIMIT.fullmatch(folded) else ""


def one_spelling(names: list[str]) -> list[str]:
    """Gives names that differ only in case, spacing or a final period their commonest spelling.

    >>> one_spelling(["pvp.", "PVP", "PVP"])
    ['PVP', 'PVP', 'PVP']
    """
    commonest: dict[str, str] = {}
    keys = {name: fold(name).replace(" ", "").rstrip(".") for name, _ in Counter(names).most_common()}
    spelling = {name: commonest.setdefault(key, name) for name, key in keys.items()}
    return [spelling[name] for name in names]


def decimal_marks(numbers: list[Number | None]) -> set[str]:
    """The decimal marks of those numbers that can be read one way only."""
    return {number.decimal_mark for number in numbers if number and number.as_thousands is None} - {""}


def settle_thousands(column: list[Number | None], marks_elsewhere: set[str]) -> list[Number | None]:
    """Reads each "1,234" as its column, or else its table, writes decimals. Where that is open, gives None."""
    if not any(number and number.as_thousands for number in column):
        return column
    marks = decimal_marks(column) or marks_elsewhere
    largest = max((abs(n.value) for n in column if n and n.as_thousands is None), default=math.inf)

    def settle(number: Number | None) -> Number | None:
        if number is None or number.as_thousands is None or number.decimal_mark in (marks or {"."}):
            return number
        # "1,234" among 0.9 and 1.5 is a slip of the finger, not a thousand.
        return number._replace(value=number.as_thousands) if marks and number.as_thousands <= 20 * largest else None

    return [settle(number) for number in column]


def parse_column(texts: list[str], marks_elsewhere: set[str]) -> tuple[Floats, Floats, dict[str, list[int]]]:
    """The values, NaN where a cell gives none; their uncertainties; and the cells that have each suffix."""
    if marks_elsewhere != {","} and _PLAIN_COLUMN.fullmatch("\n".join(texts)):
        return np.array(texts, float), np.full(len(texts), np.nan), {}
    numbers = settle_thousands([parse_number(text) for text in texts], marks_elsewhere)
    suffixes: dict[str, list[int]] = {}
    for index, number in enumerate(numbers):
        if number and number.suffix:
            suffixes.setdefault(number.suffix, []).append(index)
    values, uncertainties = np.array([number[:2] if number else (np.nan, np.nan) for number in numbers]).T
    return values, uncertainties, suffixes


def why_unreadable(text: str) -> str:
    """What to tell the user about a cell that gave no number."""
    if text == UNSAVED_FORMULA:
        return "is a formula with no saved value. Open the workbook in a spreadsheet program and save it"
    number = parse_number(text)
    if number and number.as_thousands:
        return f"could be {number.value:g} or {number.as_thousands:g}; write it without a thousands separator"
    return "is not a number"


def _exponent(power: str | None) -> int:
    if not power:
        return 0
    digits = power if power.lstrip()[0] in "ed" else power.partition("10")[2]
    return int(re.sub(r"[^-\d]", "", digits))


def _split_digits(text: str) -> _Digits | None:
    if _GROUPED.fullmatch(text):
        return _Digits(text.replace(",", "."), text[-4], may_be_grouped=True)
    text = re.sub("[ '’]", "", text).rstrip(".")
    marks = re.findall("[.,]", text)
    if len(marks) <= 1:
        return _Digits(text.replace(",", "."), "".join(marks))
    for group, mark in (",.", ".,"):
        if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+(?:[{mark}]\d+)?", text):
            return _Digits(text.replace(group, "").replace(",", "."), mark)
    return None
