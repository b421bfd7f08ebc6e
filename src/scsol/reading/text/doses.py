"""How much of a cosolvent there is, as people write it: "3 mol%", "5% (w/w)", "y3 = 0.035"."""

import re
from dataclasses import dataclass

from scsol.reading.text.solubility_units import take_power

MOST_PERCENT = 50  # above it the CO2 is the additive, and a percentage is a purity or an eluent's

_BASES = {
    "volume": r"vol(?:ume)?|v/v|w/v|v/w|v(?= ?%)|[mμ]l|k?g/(?:min|h)",
    "mass": r"wt|weight|mass|gew|w/w|m/m|g/g|w(?= ?%)",
    "mole": r"mol(?:es?|ar)?(?:/mol)?|n/n",
}
_BASIS = "|".join(_BASES.values())
_PERCENT = r"%|per ?cent|pct"
_VALUE = r"\d{1,3}(?:[.,]\d+)?"
# "3 mol%", "1, 3 and 5 % (w/w)", "3.0 ± 0.1 mol%"
PERCENTAGE = re.compile(
    rf"(?<![\d^×*xyw])(?<!\d[.,])(?<!co)(?<![\^e]-)(?<!10-)(?!10-\d\b)"
    rf"(?P<others>(?:\d\d?(?:\.\d+)?(?:, | and | or | to | ?- ?|/))*)(?P<value>{_VALUE})"
    rf"(?: ?± ?{_VALUE})?\)?[ -]?(?:(?:(?:{_BASIS})\.?[- ]?)?(?:{_PERCENT})(?: ?\(?(?:by )?(?:{_BASIS})\b\)?)?"
    r"|(?:v/v|w/w|(?<=\d)(?:wt|mol)(?! ?(?:/|frac)))(?![a-z]))"
)
UNIT_WORDS = re.compile(rf"(?<![a-z])(?:{_BASIS}|{_PERCENT}|frac\w*|overall|total|solute[- ]free|basis)(?![a-z])")


@dataclass(frozen=True)
class DoseUnit:
    basis: str = ""  # "mole", "mass", "volume", or "" if not stated
    scale: float = 0.0  # to a fraction: 0.01 for percent, 0 if not stated
    overall: bool = False  # counted with the solute
    per_co2: bool = False  # a ratio to the CO2, and no share of the whole

    @property
    def is_convertible(self) -> bool:
        return self.basis in ("mole", "mass") and bool(self.scale)


def dose_unit(folded: str) -> DoseUnit:
    """The unit of composition in folded text.

    >>> dose_unit("ethanol (wt%)"), dose_unit("10^2 y3").scale
    (DoseUnit(basis='mass', scale=0.01, overall=False, per_co2=False), 0.01)
    """
    basis = next((name for name, words in _BASES.items() if re.search(rf"(?<![a-z])(?:{words})(?![a-z])", folded)), "")
    power, rest = take_power(folded)
    symbol = re.match(r"\W*([xyw]|z(?=3))\d?(?![a-z/])", rest)
    if symbol and not basis:
        basis = "mass" if symbol[1] == "w" else "mole"
    if re.search(_PERCENT, folded):
        scale = 0.01
    elif symbol or re.search(r"frac|mol/mol|g/g", folded):
        scale = 0.0 if re.search(r"pp[mb]|[mμ](?:mol|g)/", folded) else 10.0**-power
    else:
        scale = 0.0
    overall = re.search(r"\boverall|\btotal|incl\w*\.? (?:the )?solute", folded)
    return DoseUnit(basis, scale, bool(overall), bool(re.search(r"/(?:mol|g) (?:of )?co2|\bratio\b", folded)))
