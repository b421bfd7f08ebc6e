"""Wording which says that the fluid was CO2 alone. All text here is folded."""

import re

from scsol.reading.text.prose import is_aside
from scsol.reading.text.substances import ROLE, SOLVENT

_ADDED = rf"(?:{ROLE.pattern}|{SOLVENT.pattern})"
_OFF = r"(?:(?:switched|turned) )?off|disabled|disconnected|unused|idle|not (?:in use|installed|connected)"
_NO = r"\b(?:no|without|w/o|ohne|sans|sin|sem|senza|absence of|free of)[- ]|[无無]"
_ZERO = r"(?<![\d.,])(?<!, )0(?:[.,]0+)? ?(?:mol|wt|vol)?\.? ?% ?"
_BEFORE = rf"(?:{_NO}|{_ZERO})(?:(?:any|an?|added|organic|the|use of) )*{_ADDED}(?:,? (?:or |nor )?{_ADDED})*"
_AFTER = rf"{_ADDED}[^:=,]{{0,10}}?[-:=, ]+(?:none|free|no$|n/a|-$|(?:was |were )?not (?:used|added)|{_ZERO})"
_PUMP_OFF = rf"(?:{ROLE.pattern})(?: pump| flow| feed)?(?: was)?[-:=, ]+(?:{_OFF})\W*$"
_NO_EXCEPTION = r"(?! (?:other than|except|besides|basis))"  # an "ethanol-free basis" has ethanol

# "no cosolvent", "ethanol-free", "modifier pump: off"
DENIAL = re.compile(rf"(?:{_BEFORE}(?: (?:was |were )?added)?|{_AFTER}|{_PUMP_OFF}){_NO_EXCEPTION}")
_PURE = re.compile(
    r"\b(?:pure|neat|plain|unmodified|reine[ms]?) co2|\bco2 (?:only|alone|puro?)\b|纯co2|\bbinary\b"
    r"|^(?:pure|neat|(?:in )?co2)$"
)
# What a column of cosolvents holds in a row that had none.
NOTHING = re.compile(rf"(?:pure|neat|[- (),]|co2|no?|none|false|without|binary|nil|ohne|keine?r?|{_OFF})*")


def says_nothing_was_added(sentence: str) -> bool:
    """Not so "flushed with pure CO2", or "density of pure CO2"."""
    is_of_something_else = is_aside(sentence) or "densit" in sentence
    return bool(DENIAL.search(sentence) or (_PURE.search(sentence) and not is_of_something_else))
