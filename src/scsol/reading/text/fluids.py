"""What a text says of the fluid in the cell: that it was pure CO2, or that something else was there."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from scsol.compounds import cosolvents
from scsol.reading.notes.judge import is_new, suspects
from scsol.reading.text import prose
from scsol.reading.text.cells import absence, parse_number, plain
from scsol.reading.text.denials import NOTHING, says_nothing_was_added
from scsol.reading.text.doses import PERCENTAGE, UNIT_WORDS, DoseUnit, dose_unit
from scsol.reading.text.languages import with_english_solvents
from scsol.reading.text.prose import folded
from scsol.reading.text.statements import (
    JOINTS,
    PARTS,
    about_the_fluid,
    amounts_in,
    is_of_the_fluid,
    is_plain_statement,
    names_of,
)
from scsol.reading.text.substances import NAME, ROLE, SOLVENT, names_in, substances_in

_OF_SOME_ROWS = re.compile(r"(?i)without|\b(?:from|to|after|until) (?:row|run|line|point)|\b(?:row|run|line|point)s \d")
_A_CODE = re.compile(r"[Rr][- ]?(?!744)\d+")


@dataclass(frozen=True)
class Fluid:
    """One statement about the fluid. What it leaves open, a statement further from the points may supply."""

    text: str
    names: tuple[str, ...] = ()
    amount: float | None = None  # in `unit`; 0 for pure CO2
    unit: DoseUnit = field(default_factory=DoseUnit)
    partial: bool = False  # it may hold for some of the rows only: "in pure CO2 and with 3 mol% ethanol"
    firm: bool = True  # and not just a solvent's name
    in_row: bool = False  # said by the point's own cosolvent columns
    suspected: bool = False  # by the judge alone, which may have taken the solute for another substance

    @property
    def is_pure(self) -> bool:
        return self.amount == 0

    @property
    def level(self) -> tuple[tuple[str, ...], float | None]:
        """Equal for statements of the same amount of the same substances."""
        return self.names, self.amount


Said = tuple[Fluid, ...]  # of one point, the nearest statement first


@lru_cache(maxsize=4096)
def fluid_in(text: str) -> Fluid | None:
    """What a title, footnote, remark or name says of the fluid, or None if it says nothing.

    >>> fluid = fluid_in("Naproxen in CO2 + 3 mol% EtOH, by HPLC")
    >>> fluid.names, fluid.amount, fluid.unit.basis
    (('ethanol',), 3.0, 'mole')
    >>> fluid_in("no cosolvent").is_pure, fluid_in("Purity 99%. Collected in methanol.")
    (True, None)
    """
    sentences = prose.sentences(folded(text))
    about = ". ".join(filter(None, map(about_the_fluid, sentences)))
    says_pure = any(map(says_nothing_was_added, sentences))
    if not about:
        return Fluid(text, amount=0) if says_pure else None
    amounts, unit = amounts_in(about)
    is_in_doubt = not (is_plain_statement(about) or suspects("fluid", text))  # "Next: repeat with 3 mol% ethanol"
    return Fluid(
        text,
        names_of(about),
        amounts[0] if len(amounts) == 1 else None,
        unit,
        partial=says_pure or is_in_doubt or bool(_OF_SOME_ROWS.search(text)),
        firm=bool(amounts or ROLE.search(about) or "co2" in about),
    )


def is_a_sign(text: str) -> bool:
    return bool((fluid := fluid_in(text)) and not fluid.is_pure)


def sign_in(text: str) -> Fluid | None:
    """As `fluid_in`, or else a bare sign if the judge suspects the text: "the CO2 was humidified"."""
    return fluid_in(text) or (Fluid(text, suspected=True) if suspects("fluid", text) else None)


def without_run_labels(header: str, cells: list[str]) -> list[str]:
    """A column with "run" for cells like "R12", if its header or a number that no refrigerant has makes them labels."""
    codes = {cell for cell in set(cells) if _A_CODE.fullmatch(cell)}
    if codes and (prose.RUN_LABELS.search(f"{plain(header)} r1") or not all(names_in(code.lower()) for code in codes)):
        return ["run" if cell in codes else cell for cell in cells]
    return cells


def is_nothing_added(text: str) -> bool:
    if number := parse_number(text):
        return number.value == 0
    return bool(absence(text) or NOTHING.fullmatch(folded(text)) or ((fluid := fluid_in(text)) and fluid.is_pure))


def declared_fluid(text: str) -> Fluid:
    """In a declaration, whatever is no amount is the cosolvent's name."""
    fluid = fluid_in(f"cosolvent: {text}") or Fluid(text)
    if fluid.is_pure or NOTHING.fullmatch(folded(text)):
        return Fluid(text, amount=0)
    name = " ".join(UNIT_WORDS.sub(" ", PERCENTAGE.sub(" ", plain(text))).split())
    is_one_name = cosolvents.lookup(name) or not (len(fluid.names) > 1 or re.search(r"[=:]|0\.\d", name))
    return replace(fluid, text=text, names=(cosolvents.canonical_name(name),) if name and is_one_name else fluid.names)


def fluid_beside_solute(cell: str) -> Fluid | None:
    """In a column of solutes, a solvent's name may be the solute's own: "2-phenyl ethanol"."""
    fluid = fluid_in(cell)
    is_added = re.search(rf"(?:\w ?[+/]|with| \() ?{SOLVENT.pattern}", folded(cell))
    return fluid if fluid and (fluid.firm or is_added) else None


def names_the_role(text: str) -> bool:
    """Whether the text has a word like "cosolvent" or "modifier"."""
    return bool(ROLE.search(folded(text)))


def heading_of_doses(text: str) -> Fluid | None:
    """What a header says if its column may give a cosolvent's name or amount: "Modifier", "Limonene (mol%)"."""
    words = folded(text)
    unit = dose_unit(words)
    is_share = (
        unit.scale == 0.01
        or re.search("v/v|w/w", words)
        or (unit.scale and re.search(r"\bco2\b|^\w3$|^w \(?[a-z]{4}", words))
    )
    is_share = is_share or re.search(r"^[xyw] ?(?:c|cs|cos?|mod)$|(?:solvent|fluid|gas) composition", words)
    # No word says what else it might be a share of: "wt%", "C7H8 (%)", a second pump's "%B".
    is_bare = is_share and _names_only_substances(text, words)
    may_be_one = is_share or SOLVENT.search(words)
    is_one = ROLE.search(words) or is_bare or (may_be_one and is_of_the_fluid(words))
    return dose_heading(text) if is_one else None


def _names_only_substances(text: str, words: str) -> bool:
    explaining = set(re.findall(NAME, UNIT_WORDS.sub(" ", words))) - {"pump", *substances_in(text)}
    return all(map(is_new, explaining))


def dose_heading(text: str) -> Fluid:
    words = folded(text)
    return Fluid(text, names_in(words) or tuple(substances_in(words)), None, dose_unit(words))


def without_fluid(text: str) -> str:
    """The text without what it says of the fluid, in its own letter case.

    >>> without_fluid("Naproxen + 3 mol% EtOH"), without_fluid("S (g/L) with 5% ethanol")
    ('Naproxen', 'S (g/L)')
    """
    if not (fluid := fluid_in(text)):
        return text
    rest = with_english_solvents(text.replace("_", " "))
    for pattern in (*PARTS, *map(re.escape, fluid.names), JOINTS):
        rest = re.sub(pattern, lambda match: ")" * (match[0].count(")") - match[0].count("(")) + " ", rest, flags=re.I)
    return " ".join(re.sub(r"[(\[][\s,/-]*[)\]]", " ", rest).split()).strip(" ,-/:")
