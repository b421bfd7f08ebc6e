"""What titles, captions and footnotes say about a table: "T = 308 K", "y × 10^5", "with 3% ethanol"."""

import re
from dataclasses import replace
from functools import cache

from scsol.compounds.cosolvents import COSOLVENTS
from scsol.physics import co2
from scsol.physics.units import PRESSURE_UNITS, TEMPERATURE_UNITS, Unit, find_unit
from scsol.reading.text import prose, rig
from scsol.reading.text.cells import decimal, plain
from scsol.reading.text.fluids import fluid_in, without_fluid
from scsol.reading.text.solubility_units import POWER_OF_TEN, SolubilityUnit, take_power, take_unit

_LABELS = {
    "temperature": (r"temp(?:erat[a-zé]+)?\.?|isotherm|t", TEMPERATURE_UNITS),
    "pressure": (r"press?(?:ure)?\.?|isobar|p", PRESSURE_UNITS),
}
_SPELLINGS = {role: "|".join(unit.spellings for unit in units) for role, (_, units) in _LABELS.items()}
_VALUE = r"\d+(?:[.,]\d+)?"
_NOT_A_CONDITION = re.compile(
    rf"(?:±|\+/-) ?{_VALUE}|\bu[rc]? ?\([tp]\)[^,;]*"
    r"|\b(?:melt|m\.?p\b|t ?m\b|[tp]c\b|critical|room|ambient|dried|stored|uncertaint|accura|within)[^,;]*"
)
# An amount of something else ("10 mg/L stock"), and words that are units only where they follow the solubility.
NOT_A_UNIT = re.compile(
    r"(?<![\w^×*.,-])\d[\d.,]* ?(?:(?:mol|wt) ?%|[kmμu]?(?:g|mol) ?/ ?\w+)|\blog\b(?! ?\(?y)"
    r"|(?<!mol)(?<!mol )(?<!mole )(?<!wt)(?<!wt )(?<![(\[])(?<!y in )(?<!fraction in )(?:%|percent|pp[mb])"
)
# "ppm by mass" as a note of its own. After an amount or another subject, it is an impurity's.
_DEFINES_PARTS = re.compile(
    r"\W*(?:(?:note|units?|solubilit\w+|s|values|all|is|are|given|in)\W+)*(?P<parts>pp[mb])\W+"
    r"(?:(?:is|are|means|here|given|by|on|an?)\W+)*(?:(?P<mass>mass|weight|wt|w/w)|mol(?:e|ar)?|mol/mol)(?: basis)?\W*"
)
_OF_A_DOSE = re.compile(r"^(?!.*(?:solub|\by2?\b|10))(?=.*(?:mol|wt) ?%)")  # "Ethanol (mol%)"
_OF_OTHER_COLUMNS = re.compile(r"\bu[rc]? ?\([^,;]*|(?:densit|ρ|uncertaint|limit|lod\b)[^,;]*")
# A power of ten after what it scales, before it, or on its own.
_SCALED = (
    re.compile(
        r"(?:\b[yx]\d?|\bs|solubilit\w+|fractions?|values?(?: are)?|multiplied by|units? of|scale(?: factor)?"
        rf"|^(?!\d+$|\d+[ ,]))[ ,:=(\[/]*[x×*·]? ?{POWER_OF_TEN}(?! ?(?!(?:of|in|for|at|as|vs|with)\b)[a-wz%°])"
    ),
    re.compile(rf"{POWER_OF_TEN} ?[x×*·]? ?(?:y|x\b(?! ?\d)|s\b|mol|g/)"),
    re.compile(rf"[(,] ?[x×] ?{POWER_OF_TEN}"),
)
_OF_SOLUBILITIES = re.compile(r"solub|slichk|frac|\b[ysx]\d?\b|values|data|co ?2|^\W*$")
_ANOTHER_QUANTITY = re.compile(
    r"(?:table \w+\W+)?(?:(?:relative|expanded|standard|co2) )*"
    r"(?:deviations?|errors?|uncertaint(?:y|ies)|r?sd|densit(?:y|ies)|calculated|predicted|fitted)\b"
)
_PROPERTIES = {
    "compound": r"(?:compound|drug|solute|substance|api)(?: name)?",
    "molar_mass": r"mol(?:ar|ecular|\.)? ?(?:mass|weight|wt\.?)|mw|m",
    "melting_point": r"melting (?:point|temperature)|m\.?p\.?|tm",
    "smiles": r"(?:canonical |isomeric )?smiles|structure \(smiles\)",
}
_NOT_AS_WEIGHED = re.compile(r"free|base|parent|acid|anhyd|solvent", re.IGNORECASE)
SOLID_FORM = re.compile(
    r"\b(?:\w*sal[tz]|\w*(?<!an)(?<!carbo)hydrate?|solvate|co-?crystal|(?:inclusion|cyclodextrin) complex|adduct"
    r"|counter-? ?ion|h(?:cl|br)|\w*hydro(?:chlor|brom)ide?)\b|[·*•.] ?[\dx.]* ?h2o"
)
_GENERIC_WORDS = re.compile(
    r"\b(?:(?:table|tabelle|book|sheet|feuil|hoja|foglio|planilha|blad|лист|run|set|series|day|exp|experiment"
    r"|trial|rep|page|part|block|batch|isotherm|isobar)[a-z]?\.? ?s?\d*|solubilit\w+|mole|fraction|experimental"
    r"|measure\w+|data|results?|values?|raw|final|summary|main|copy|export|repeat\w*|replicates?|continued|cont"
    r"|next|supercritical|sc|(?:sc)?co[2₂]|carbon|dioxide|pure|neat|temperatures?|pressures?|various|different|of"
    r"|in|at|for|the|and|vs|static|dynamic|gravimetric|methods?|uv(?!-?\d)|hplc|analysis|processed|calculations?"
    r"|overview|[tpyxs]\d?)\b",
    re.IGNORECASE,
)


def is_marked(caption: str) -> bool:
    """Whether it starts with a footnote's sign, and so may be about some rows only."""
    return caption.startswith(tuple("*†‡§"))


def take_conditions(folded: str) -> tuple[dict[str, list[str]], str]:
    """The temperatures and pressures in folded text, each as a cell would give it, and the rest of the text.

    >>> take_conditions("y at t/k = 308.15")[0]
    {'temperature': ['308.15 k']}
    """
    conditions: dict[str, list[str]] = {}
    if not re.search(r"\d", folded):
        return conditions, folded
    for role in _LABELS:
        for pattern in _condition_patterns(role):
            for match in pattern.finditer(folded):
                found = [f"{value} {match['unit']}".strip() for value in re.findall(_VALUE, match["values"])]
                conditions.setdefault(role, []).extend(found)
            folded = pattern.sub(" ", folded)
    return conditions, folded


@cache
def _condition_patterns(role: str) -> list[re.Pattern[str]]:
    """In the order they are tried: "T/K = 308", "T = 308 K" or "308 K", and "T = 308". Each may list several values."""
    label, unit = rf"(?<![a-z(])(?:{_LABELS[role][0]})", rf"(?P<unit>{_SPELLINGS[role]})"
    values = rf"(?P<values>{_VALUE}(?:(?: ?- ?| to |,? and |, ){_VALUE})*)(?![\d^])"
    unit_first = rf"{label}\d? ?[(\[/,]? ?{unit}[)\]]? ?[=:]? ?{values}"
    unit_last = rf"(?:{label}\d? ?[=:]? ?)?(?<![\d.,^-])(?<!co){values} ?[(\[]?{unit}(?![a-z/])[)\]]?"
    no_unit = rf"{label}(?: ?[=:] ?| ?(?=(?!10)\d\d)){values}(?P<unit>)"
    return [re.compile(pattern) for pattern in (unit_first, unit_last, no_unit)]


def conditions_in(caption: str) -> dict[str, list[str]]:
    """The temperatures and pressures at which a caption says that its rows were measured."""
    text = re.sub(rf"\(({_VALUE}) ?±[ \d.,]+\)", r"\1", plain(caption.replace("_", " ")))  # "(308.0 ± 0.1) K"
    text = " ".join(_NOT_A_CONDITION.sub("", text).split())
    conditions = {}
    for role in take_conditions(text)[0]:
        if values := take_conditions(rig.without_other_parts(role, text))[0].get(role):
            conditions[role] = values
    return conditions


def state_unit(role: str, captions: list[str]) -> Unit | None:
    """The unit in a phrase like "pressure in MPa" or "T (°C)". Later captions are nearer the table and win."""
    label, units = _LABELS[role]
    pattern = rf"(?<![a-z(])(?:{label})s?(?: units?| is| are| given| in|[ (\[/:=,])+({_SPELLINGS[role]})(?![a-z])"
    matches = (re.search(pattern, plain(caption)) for caption in reversed(captions))
    return next((find_unit(match[1], units) for match in matches if match), None)


def solubility_unit(captions: list[str]) -> SolubilityUnit:
    """The unit and scale factor of solubility in the last of the captions that gives either."""
    return next(filter(None, map(_unit_in, reversed(captions))), SolubilityUnit())


def _unit_in(caption: str) -> SolubilityUnit | None:
    if defined := _DEFINES_PARTS.fullmatch(plain(caption)):
        return take_unit(f"{'mass' if defined['mass'] else 'mole'} {defined['parts']}")[0]
    text = _OF_OTHER_COLUMNS.sub("", plain(without_fluid(caption).replace("_", " ")))
    if prose.is_aside(text.partition(" ")[0]) or (fluid_in(caption) and _OF_A_DOSE.search(plain(caption))):
        return None
    scaled = next(filter(None, (pattern.search(text) for pattern in _SCALED)), None)
    if scaled and scaled.re is _SCALED[-1] and not _OF_SOLUBILITIES.search(text[: scaled.start()]):
        scaled = None  # "Samples diluted (×100)" is left to the judge
    unit = take_unit(NOT_A_UNIT.sub("", text))[0]
    names_y = re.search(r"\by\d?\b" if scaled or unit.logarithm else r"(?:^|[(,] ?)y\d?(?:$|[),])", text)
    if names_y and not unit.basis:
        unit = replace(unit, basis="mole fraction")
    elif "/" in unit.basis and re.search(r"mol\w* frac|\by\d?\b", text):
        unit = SolubilityUnit()  # the caption covers two columns, and says nothing of which is which
    if not (unit.basis or scaled):
        return None
    power = scaled and re.search(POWER_OF_TEN, scaled[0])
    return replace(unit, power=take_power(power[0])[0] if power else 0)


def names_another_quantity(caption: str) -> bool:
    """Whether a caption says that the numbers under it are no measured solubilities.

    >>> names_another_quantity("Standard deviation (×10^5)"), names_another_quantity("Density and solubility")
    (True, False)
    """
    match = _ANOTHER_QUANTITY.match(folded := plain(caption))
    return bool(match) and not re.search(r"=|\b(?:and|from)\b", folded)


def stated_property(caption: str) -> tuple[str, str] | None:
    """("molar_mass", "246.3") for "Molar mass: 246.3", and the like. A unit before the colon goes after the value."""
    for role in _PROPERTIES:
        for match in _property_pattern(role).finditer(caption.lstrip("# ")):
            brackets, value = match["brackets"] or "", match["value"]
            if _NOT_AS_WEIGHED.search(brackets):
                continue
            if role == "molar_mass" and is_a_solvents_mass(decimal(re.findall(_VALUE, value)[0])):
                continue
            unit = brackets if re.search(r"(?i)mol|\b[KCF]\b", brackets) else ""
            return role, f"{_without_grade(value) if role == 'compound' else value} {unit}".strip()
    return None


@cache
def _property_pattern(role: str) -> re.Pattern[str]:
    """A name or a SMILES takes the whole caption, while a number may be one of several in it."""
    start, value = ("^", r".+") if role in ("compound", "smiles") else (r"(?:^|[,;(] ?)", rf"{_VALUE}[^,;()]*")
    whose = r"(?: (?:of )?(?:the )?(?:drug|solute|compound|api))?"
    brackets = r"(?:[(\[/](?P<brackets>[^:=)\]]*)[)\]]?)?"
    return re.compile(rf"{start}(?:{_PROPERTIES[role]}){whose} ?{brackets} ?[:=] ?(?P<value>{value})", re.IGNORECASE)


def _without_grade(name: str) -> str:
    """ "Ketoprofen (Sigma, 98%)" is ketoprofen. Any other brackets may tell one solid from another."""
    bare, _, brackets = name.partition(" (")
    about = plain(brackets)
    return (
        bare
        if prose.is_aside(about.partition(" ")[0]) and about.endswith(")") and not SOLID_FORM.search(about)
        else name
    )


def is_a_solvents_mass(molar_mass_g_mol: float) -> bool:
    """Whether it is CO2's or a light cosolvent's. No solid that is measured in CO2 weighs as little."""
    masses = (co2.MOLAR_MASS_G_MOL, *(each.molar_mass_g_mol for each in COSOLVENTS if each.molar_mass_g_mol < 90))
    return any(abs(molar_mass_g_mol - mass) < 0.1 for mass in masses)


def subject(caption: str) -> str:
    """What is left of a caption or a sheet's name without conditions, units and stock words: perhaps a solute.

    >>> subject("Table 2. Solubility of Vitamin K3 in CO2 at 308 K"), subject("Sheet1")
    ('Vitamin K3', '')
    """
    units = "|".join(_SPELLINGS.values())
    text = re.sub(
        rf"(?<![\w-]){_VALUE} ?(?:{units})(?![a-z])", " ", without_fluid(caption).replace("_", " "), flags=re.IGNORECASE
    )
    text = re.sub(r"[(\[]([^)\]]*)[)\]]", lambda m: m[1] if SOLID_FORM.search(plain(m[1])) else m[0], text)
    text = re.sub(r"(?<!\S)[(\[][^)\]]*[)\]](?![\w-])|\S*[=×^/]\S*", " ", text)
    words = [word.strip(".,:;#-–*") for word in _GENERIC_WORDS.sub(" ", text).split()]
    kept = " ".join(word for word in words if re.search(r"[^\W\d]", word) and not find_unit(word, PRESSURE_UNITS))
    return "" if find_unit(kept, TEMPERATURE_UNITS) else kept
