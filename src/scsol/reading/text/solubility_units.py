"""The units and scale factors in which solubility is written, and their conversion to mole fraction."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scsol.physics import concentration

_PREFIXES = {"": 1.0, "k": 1e3, "m": 1e-3, "μ": 1e-6, "u": 1e-6, "mc": 1e-6, "n": 1e-9}
_LITRES = {"l": 1.0, "litre": 1.0, "liter": 1.0, "dm3": 1.0, "ml": 1e-3, "cm3": 1e-3, "cc": 1e-3, "m3": 1e3}
_OF = r"(?: ?(?:of )?(?:solute|drug|solid|api))?"
_RATIO = re.compile(
    rf"(?<![^\s\d(\[{{/,:;=*×·⋅)-])(?P<prefix>mc|[kmμun]?)(?P<amount>g|mol)(?:rams?|es?|s)?{_OF}"
    r"(?: ?/ ?| per |[ .·⋅*]{1,3})(?P<hundred>100 ?)?"
    r"(?P<per>[km]?g|k?mol|lit(?:re|er)|m?l|cc|[dc]?m\^?-?3)e?(?:\^?-1)?(?: ?co2)?(?![a-z])"
)
_MOLE_FRACTION = re.compile(
    r"\bmol(?:e|ar)?\.? ?-?frac[a-z]*|\bfrac[a-zóã]* mol[a-z]*|molenbruch|stoffmengenanteil"
    r"|\bmol(?:e|ar)? ?(?=%|percent|ppm)"
)
_MASS_FRACTION = re.compile(
    r"\b(?:mass|weight|wt)\.? ?(?:frac[a-z]*|(?=%|percent|ppm))|\bw(?:/w|2)\b"
    r"|(?:(?<=pp[mb])|(?<=%))(?:(?:w|,? ?(?:by )?(?:mass|weight|wt))\b| ?\((?:by )?(?:mass|weight|wt?)\.?\))"
)
_PARTS = re.compile(r"%|\bpercent\b|\bpp[mb]")
# Any of these, or several in a row: "ppm by mass".
UNIT = re.compile(f"(?:{_RATIO.pattern}|{_MOLE_FRACTION.pattern}|{_MASS_FRACTION.pattern}|{_PARTS.pattern})+")
_LOGARITHM = re.compile(r"(?P<minus>- ?)?(?<![a-z])(?P<base>ln|log ?e\b|log ?10|lg|log)(?=[yxs]?(?![a-z]))")
# "104 y" is 10⁴ y after a copy has lost the superscript.
POWER_OF_TEN = (
    r"(?<![\d.,])(?:10 ?(?:\^|\*\*) ?[({]?[-+]? ?(?P<raised>\d{1,2})[)}]?|10 ?-(?P<minus>\d{1,2})"
    r"|10? ?e[-+]?(?P<e>\d{1,2})|(?<![a-z])e[-+]?(?P<bare>\d{1,2})"
    r"|1(?P<zeros>0*(?:[, ]000)+|0+)|10(?P<flat>[1-9]|1[0-2]))(?![.,-]?\d|[?\ufffd])"
)


@dataclass(frozen=True)
class SolubilityUnit:
    """How the numbers of a column relate to the quantity that `basis` names."""

    basis: str = ""  # "mole fraction", "mass fraction", "g/L", "g/kg", "mol/L", "mol/kg", or "" if not stated
    factor: float = 1.0  # from the unit: 0.001 for mg/L
    power: int = 0  # from a scale factor: 5 for "y × 10^5" and for "y / 10^-5"
    logarithm: str = ""  # "ln", "log10" or "log", after "-" if negated

    @property
    def needs_molar_mass(self) -> bool:
        return self.basis in ("g/L", "g/kg", "mass fraction")

    @property
    def scale(self) -> float:
        return self.factor / 10.0**self.power

    def __str__(self) -> str:
        basis = self.basis if self.scale == 1 else f"{self.basis} in units of {self.scale:g}"
        return f"{self.logarithm} of {basis}" if self.logarithm else basis

    def completed_by(self, wider: "SolubilityUnit") -> "SolubilityUnit":
        """With what a spanning header or a caption adds, if that is of the same quantity: "y" under "× 10^5"."""
        if self.basis not in ("", wider.basis or self.basis):
            return self
        factor = wider.factor if self.factor == 1 else self.factor
        power, logarithm = self.power or wider.power, self.logarithm or wider.logarithm
        return SolubilityUnit(self.basis or wider.basis, factor, power, logarithm)

    def unscale(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """The values in the plain unit of `basis`."""
        if self.logarithm:
            exponent = -values if self.logarithm.startswith("-") else values
            values = (np.e if self.logarithm.endswith("ln") else 10.0) ** np.clip(exponent, -300, 30)
        return values * self.scale

    def mole_fraction(
        self, values: NDArray[np.float64], molar_mass_g_mol: NDArray[np.float64], density_kg_m3: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        amount = self.unscale(values)
        grams_each = molar_mass_g_mol if self.needs_molar_mass else 1.0
        if self.basis.endswith("/L"):
            return concentration.from_grams_per_litre(amount, grams_each, density_kg_m3)
        if self.basis.endswith("/kg"):
            return concentration.from_grams_per_kg(amount, grams_each)
        if self.basis == "mass fraction":
            return concentration.from_grams_per_kg(1000 * amount / (1 - amount), grams_each)
        return amount


def take_power(text: str) -> tuple[int, str]:
    """The size of the power of ten in folded text, and the text without it.

    Its sign is dropped: "y × 10^5" and "y × 10^-5" are both used for numbers 10^5 times y.
    """
    match = re.search(rf"(?:[×*·⋅]|(?<![a-wz])x)? ?{POWER_OF_TEN}", text)
    if not match:
        return 0, text
    follows_a_name = re.search(r"(?<![a-z])(?!solub|conc)[a-z]{2,}[ -]?$", text[: match.start()])
    if (match["flat"] or match["zeros"]) and follows_a_name and match[0].strip()[0] == "1":
        return 0, text  # "compound 104"
    power = match["zeros"].count("0") if match["zeros"] else int(next(filter(None, match.groups())))
    return power, f"{text[: match.start()]} {text[match.end() :]}"


def take_unit(text: str) -> tuple[SolubilityUnit, str]:
    """The solubility unit in folded text, and the text without it.

    >>> str(take_unit("s (mg l^-1)")[0]), str(take_unit("10^4 mole fraction")[0])
    ('g/L in units of 0.001', 'mole fraction in units of 0.0001')
    """
    basis, factor, logarithm = "", 1.0, ""
    if match := _LOGARITHM.search(text):
        base = match["base"].replace(" ", "")
        sign = "-" if match["minus"] else ""
        logarithm = sign + {"loge": "ln", "lg": "log10"}.get(base, base)
        text = text.replace(match[0], " ", 1)
    if (match := _RATIO.search(text)) and (ratio := _ratio(match)):
        (basis, factor), text = ratio, text.replace(match[0], " ", 1)
    for name, pattern in (("mole fraction", _MOLE_FRACTION), ("mass fraction", _MASS_FRACTION)):
        if pattern.search(text):
            basis, text = basis or name, pattern.sub(" ", text)
    if match := _PARTS.search(text):
        factor, text = {"ppm": 1e-6, "ppb": 1e-9}.get(match[0], 0.01), text.replace(match[0], " ", 1)
    power, text = take_power(text)
    return SolubilityUnit(basis, factor, power, logarithm), text


def _ratio(match: re.Match[str]) -> tuple[str, float] | None:
    amount, per = match["amount"], re.sub(r"[-^]", "", match["per"])
    factor = _PREFIXES[match["prefix"]] / (100 if match["hundred"] else 1)
    if per in _LITRES:
        return f"{amount}/L", factor / _LITRES[per]
    if per.endswith("g"):
        return f"{amount}/kg", factor * 1000 / _PREFIXES[per[:-1]]
    return ("mole fraction", factor / _PREFIXES[per[:-3]]) if amount == "mol" else None
