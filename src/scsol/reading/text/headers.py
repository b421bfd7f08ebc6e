"""Header to meaning: which quantity a column holds, in which unit, and at which temperature or pressure."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import lru_cache

from scsol import compounds
from scsol.compounds import cosolvents
from scsol.physics.units import PRESSURE_UNITS, TEMPERATURE_UNITS, Unit, find_unit
from scsol.reading.text import rig
from scsol.reading.text.captions import subject, take_conditions
from scsol.reading.text.cells import is_number, plain
from scsol.reading.text.fluids import Fluid, fluid_in, heading_of_doses, names_the_role, without_fluid
from scsol.reading.text.provenance import NOT_THE_MEASUREMENT
from scsol.reading.text.solubility_units import SolubilityUnit, take_unit
from scsol.reading.text.substances import names_in

STATE_UNITS = {"temperature": TEMPERATURE_UNITS, "pressure": PRESSURE_UNITS}
STATE_ROLES = tuple(STATE_UNITS)
EXAMPLE_HEADERS = {"temperature": "T (K)", "pressure": "P (bar)", "solubility": "mole fraction"}
_LONGEST_HEADER = 120

# "Ta (K)" and "Pa (bar)" have a footnote letter that lost its superscript.
_TEMPERATURE = r"^(?:t|θ|tk|tdegc|texp|ta(?= [kc]$))\b|\btemp(?:erat[a-z]+)?[kcf]?\b|\bisotherms?\b|温度"
_PRESSURE = (
    r"^p(?:bar|mpa|exp|[ab](?= (?:bar|mpa)$))?\b"
    r"|\bpres(?:s|sures?|sion|ion|sione|sao)?(?:bar|mpa|kpa|psi|atm)?\b|\bdruck\b|压力"
)
_OTHER_STATE = re.compile(
    r"\b(?:crit\w*|red(?:uced)?|r|room|ambient|lab|atmospheric|sub\w*|vap\w*|sat|boil\w*|glass|drop|cross\w*|ref"
    r"|separator|trap|collect\w*|restrictor|valve|nozzle|expansion|meter|ln|log|inverse|value|min|h|hr|s|sec|time)\b"
)
_SOLUBILITY = r"\bsol(?:ub[a-z]*)?\b|\blo?e?slichkeit\b|溶解度|\bconc(?:entration)?\b|^[sc](?: ?\d|exp|calc?)?\b"
_FRACTION = r"\by(?:\d|exp|obs|calc?|pred|mean|avg|drug|solute)*\b|^x(?:\d|exp|calc?)*\b"
_OF_SOLUBILITY = re.compile(f"{_SOLUBILITY}|{_FRACTION}")
_REPEAT = re.compile(
    r"mean|av[eg]|\b(?:re-?run|rep|run|trial|dup|sample|test|day|\d(?:st|nd|rd|th)|first|second|third|i+\b|[abc]\b)"
)
# In the order they are tried: "standard deviation of y" is an uncertainty and "density of CO2 (g/L)" no solubility.
_ROLES = {
    "unit": r"^(?:\w+ )?units?(?: of \w+| [tpy])?$",
    "other": r"\ba?a?rd\b|\baad\b|resid|enhancement|\b(?:flow|yield|recovery|purity|absorbance|aqueous)\b"
    r"|water sol|in water",
    "uncertainty": r"^(?:u[rc]?|[δσ]|delta|[δu]y|s y|dy)\b|±|\b(?:r?sd|std"
    r"|st ?dev\w*|sem?|cv|ci|sigma|unc|uncert\w*"
    r"|err|errors?|standard dev\w*|u)\b",
    "melting_point": r"\bmelt|\bfus(?:ion)?\b|^(?:mp|m p|tm|t m|tfus|mpt)\b|schmelz",
    "molar_mass": r"\bmol(?:ar|ecular)? ?(?:mass|weight|wt)\b(?! frac)|^(?:mw|mr|m w|mm|mwt)\b|\bg mol\b|^m$|molmasse",
    "density": r"\b(?:dens\w*|rho\w*|dichte)\b|ρ|^[dr] (?:co2 )?k?g\b",
    "concentration": r"^stated g per l$",
    "smiles": r"\bsmiles\b",
}
_NAME_ROLES = {
    "compound": r"(?:(?:compound|drug|solute|substance|api|chemical|molecule|analyte|component|solid|material|species"
    r"|dye|pigment|substanz|verbindung|wirkstoff|stoff|compose|compuesto|farmaco)s? ?(?:names?|\d)?|name(?: of \w+)?)",
    "source": r"(?:data )?(?:source|lab|laboratory|ref|references?|authors?|paper|doi|study|citation|data ?set)",
    "series": r"series",
    "other": r"no|nr|n|id|index|row|line|entry|point|run|replicate"
    r"|(?:run|sample|exp\w*) (?:no|id|number)|file|sheet|date",
    "sample": r"(?:sample|product)(?: name)?|system|(?:compound|drug|solute) (?:id|code|no)",
    "solvent": r"(?:supercritical )?(?:solvent|fluid|medium|gas)|scf|losungsmittel",
    "remark": r"notes?|remarks?|comments?|conditions?",
}
_RESPELLINGS = (
    (r"(?<=[a-z]{3})(?=[A-Z][a-z]{2})|[_$]", " "),  # "PressureBar", "T_K"
    (r"^[# ]+|^[Xx]\d ?[=:]", ""),  # "# T (K)", "X1 = T (K)"
    (r"(?<=[(\[/])([mµμ])M\b", r"\1mol/L"),  # only its case tells mM from mm
    (r"\b10[-−–]?(\d)(?= ?\(?Pa\b)", r"10^\1"),  # "P/105 Pa" is no isobar
)
_TOLERANCE = re.compile(r"(?<=.)(?:±|\+/-) ?\d+(?:[.,]\d+)?(?: ?%)?(?![\d^])")  # "T (± 0.1 K)"
# p-coumaric acid is no pressure, and S-naproxen no solubility.
_LOCANT = re.compile(r"[pts]-(?!exp|set|meas|bar|mpa|kpa|psi|atm|deg)[a-z]{3}")
_BARE_NUMBER = re.compile(r"(?<![\d.,a-su-xz])\d{2,}(?:[.,]\d+)?(?![\d.,]* ?%)|^\d(?:[.,]\d+)?$")  # "y_308", "t35"
_VALUE_AND_SPREAD = re.compile(r"\(?(?:y|x|mean|sol|s |mol|av|10).*(?:±|\+/?-) ?[a-zσ]")  # "y ± SD"
_WORD_SYMBOL_UNIT = re.compile(r"[a-z.]{3,} (?P<symbol>[tp]) ?[(\[/](?P<unit>.*?)[)\]]?")  # "Set P (bar)"
_RECIPROCAL = re.compile(r"1(?:0*|0\^\d) ?/")  # "1000/T"
_LOST_PREFIX = re.compile(r"(?<=[(\[])[-_](?=g|mol)")  # "(_g/L)"
_PARTED_PREFIX = re.compile(r"(?:^|\s)[mμunkp] {2}")  # what is left of "m g/L" without its unit
# Words that do not tell one solute's column from another's.
_FILLER = re.compile(
    r"\b(?:[a-z]?\d*|exp\w*|obs\w*|meas\w*|mean|av[eg]\w*|rep\w*|run\d*|trial\d*|sample\d*|test\d*|no|of|in|at|the"
    r"|sc|co2|scco2|supercritical|carbon|dioxide|pure|neat|solute|drug|equilibrium|values?|this|work|stated|data"
    r"|\d+(?:st|nd|rd|th)|i{1,3}|first|second|third|dimensionless|result)\b"
)

_ODD_SIGN = re.compile(
    r"[?\ufffd‰‱√⁄]|[^\s(\[]*(?:g|mol) ?/ ?\w+|(?<=[(\[])[^)\]]* / ?[a-z]+|(?<![a-z])[μ](?![a-z])"
    r"|\b(?:rel(?:ative)?|normali\w+|scaled|reduced|ratio|sqrt|per|ppt|mass|weight|micro|milli|nano|\w*(?:thousand"
    r"|illion)\w*)\b|[y)] +[x×*] ?\d|y[×*]\d|10\^|^1 ?/ ?[ys]|\by ?/ ?\(?y|\by\^[23]\b"
)
_LABEL = re.compile(
    r"\b(?:solid|api|compound|fraction|unitless|corrected|from|by|for|and|with|r?sd|std|se|u|n|dup\w*|trip\w*|gravim\w*"
    r"|spectro\w*|assay|weighing|fluid|phase|table|eq|two|three|four|five|new|old|day|sat\w*|total|mol|mole|molar"
    r"|basis|gemessen|mittel\w*)\b|±"
)


@dataclass(frozen=True)
class Header:
    text: str
    role: str = ""  # "" if the column is of no known kind; "corner" if it names both temperature and pressure
    unit: Unit | None = None  # of a temperature or pressure
    amount: SolubilityUnit = field(default_factory=SolubilityUnit)
    conditions: dict[str, str] = field(default_factory=dict)  # {"temperature": "308 k"} for "y at 308 K"
    number: str = ""  # "308" for "y_308", which could be either condition
    name: str = ""  # the words left over, perhaps a solute
    words: str = ""
    modelled: bool = False
    fluid: Fluid | None = None
    unread: str = ""  # what is left of a solubility's unit, or a state's label, when all that is understood is taken

    @property
    def has_level(self) -> bool:
        """Whether it says how much cosolvent there was, if only none."""
        return self.fluid is not None and self.fluid.amount is not None

    @property
    def is_repeat(self) -> bool:
        """Whether it is marked as a replicate or as their mean."""
        return bool(_REPEAT.search(self.words))

    @property
    def setting(self) -> tuple[object, ...]:
        """Equal for columns that were measured at the same state in the same fluid."""
        fluid = self.fluid.level if self.fluid and not self.fluid.is_pure else ()
        return (*sorted(self.conditions.items()), fluid)


@lru_cache(maxsize=4096)
def parse_header(text: str) -> Header:
    """What one header cell says.

    >>> header = parse_header("10⁴ y (exp.) at 35 °C")
    >>> header.role, header.amount.power, header.conditions
    ('solubility', 4, {'temperature': '35 °c'})
    """
    if not text or len(text) > _LONGEST_HEADER:
        return Header(text)
    if is_number(text) and not re.search(r"[e^]", plain(text)):
        return Header(text, number=text)
    if find_unit(text.strip("()[]/ "), TEMPERATURE_UNITS):  # "°C" in a row of units is no concentration
        return Header(text)
    fluid = fluid_in(text)
    conditions, rest = take_conditions(_respelt(text, fluid))
    amount, unitless = take_unit(rest)
    words, bare = _words(rest), _words(unitless)
    role = "" if _LOCANT.match(plain(text)) else _role(words, bare, rest, amount)
    role = _role_with_fluid(role, text, fluid)
    if role == "solubility" and not amount.basis and re.search(_FRACTION, bare):
        amount = replace(amount, basis="mole fraction")
    number = _BARE_NUMBER.search(unitless.strip())
    name = _FILLER.sub(" ", _OF_SOLUBILITY.sub(" ", bare))
    unit, unread = None, ""
    if role in STATE_ROLES:
        unit, unread = unit_in(rest, STATE_UNITS[role]), _qualifier(role, rest)
    elif role == "melting_point":
        unit = unit_in(rest, TEMPERATURE_UNITS)
    elif role in ("solubility", ""):
        unread = _unread(unitless, text)
    return Header(
        text,
        role,
        unit,
        amount,
        conditions={quantity: found[0] for quantity, found in conditions.items() if len(found) == 1},
        number=number[0] if number else "",
        name=" ".join(name.split()),
        words=words,
        modelled=bool(NOT_THE_MEASUREMENT.search(words)),
        fluid=fluid,
        unread=unread,
    )


def _respelt(text: str, fluid: Fluid | None) -> str:
    """Folded, with its words apart, and without its fluid and its tolerance."""
    if fluid:
        text = re.sub(r"(?i)(?:sc-?)?co[2₂]", " ", without_fluid(text))
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    return re.sub(r"(?<=[a-z])-(?=[a-z])", " ", _TOLERANCE.sub(" ", plain(text)))


def is_plainly_solubility(header: Header) -> bool:
    """Beside a particle size, "Concentration (mg/mL)" is that of the feed and "x50" is the size."""
    return header.role == "solubility" and bool(
        header.conditions or re.search(r"solub|slichkeit|溶解度|\by|frac|^s\b|^x2?$", header.words)
    )


def unit_in(text: str, units: tuple[Unit, ...]) -> Unit | None:
    """The unit that a folded header names. One in brackets or after a slash wins over a footnote letter."""
    text = re.sub(r"^(?:temp(?:erature)?|t|press?(?:ure)?|p)(?=[a-z]{1,4}$)", " ", text.replace("^", ""))
    for before in (r"[(\[/] ?", r"(?<![a-z])"):
        for unit in units:
            if re.search(rf"{before}(?:{unit.spellings})(?![a-z])", text):
                return unit
    return None


def _role_with_fluid(role: str, text: str, fluid: Fluid | None) -> str:
    """ "y with ethanol" is a solubility, "ethanol mole fraction" is how much there was, and "MW CO2" is no solute's."""
    words = plain(text.replace("_", " "))
    if role == "molar_mass" and fluid and words.endswith("(m)"):
        return "cosolvent"  # its molarity
    if role == "density" and (names := names_in(words)) and "co2" not in words:  # a gas's is the fluid's
        return "other" if cosolvents.lookup(names[0]) else "cosolvent"
    if role in ("molar_mass", "melting_point", "smiles"):
        return "other" if fluid or re.search(r"co ?2|solvent|fluid|gas|dioxide", words) else role
    if not fluid or fluid.amount is not None or not heading_of_doses(text):
        return role
    if role == "solubility":
        is_dose = names_the_role(text) or re.search(r"frac|conc", words)
        return "cosolvent" if is_dose and not re.search(r"solub|\b(?:with|in|y2)\b|^s\b|\+", words) else role
    return "cosolvent" if role in ("", "other", *_NAME_ROLES) and role != "compound" else role


def _qualifier(role: str, folded: str) -> str:
    """The words of a temperature's or pressure's header that may put it elsewhere than in the cell."""
    units = STATE_UNITS[role]
    label = folded if unit_in(folded, units) else re.split(r"[(\[/]", folded)[0]
    label = re.sub(rf"(?<![a-z])(?:{'|'.join(unit.spellings for unit in units)})(?![a-z])", " ", label)
    return " ".join(rig.unknown_words(role, _words(label)))


def _unread(unitless: str, text: str) -> str:
    """A sign or a word that could be part of the unit. Elsewhere than in brackets, words are taken for a label."""
    if odd := _ODD_SIGN.search(unitless) or _LOST_PREFIX.search(plain(text)):
        return odd[0].strip()
    for inside in re.findall(r"[(\[]([^)\]]*)", unitless):
        if _PARTED_PREFIX.search(inside):
            return inside.strip()
        left = _words(inside)
        for understood in (_OF_SOLUBILITY, NOT_THE_MEASUREMENT, _LABEL, _FILLER):
            left = understood.sub(" ", left)
        left = subject(left)
        is_capitalised = len(left) > 3 and f"({left.title()})" in text
        if left and not (compounds.lookup(inside) or re.search(r"\d", left) or is_capitalised):
            return left
    return ""


def _words(folded: str) -> str:
    unaccented = "".join(c for c in unicodedata.normalize("NFD", folded) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+|±", unaccented))


def _role(words: str, bare: str, folded: str, amount: SolubilityUnit) -> str:
    """`words` are those of the `folded` header, and `bare` the same without the unit, `amount`."""
    says_solubility = _OF_SOLUBILITY.search(bare)
    if _VALUE_AND_SPREAD.match(folded):
        return "solubility" if says_solubility or amount.basis else ""
    for role, pattern in _ROLES.items():
        if re.search(pattern, bare if role == "uncertainty" else words) or (role == "uncertainty" and "+/-" in folded):
            return role
    if state := _state_in(bare, folded):
        if re.search(r"\bt(?:emp\w*)?\b", bare) and re.search(r"\bp(?:ress\w*)?\b", bare):
            return "corner"
        if not re.search(r"\bsolub|\by\b", bare):
            return "other" if _OTHER_STATE.search(words) or _RECIPROCAL.match(folded) else state
    if says_solubility or (amount.basis and not re.search(r"\bco2\b", bare) and "frac" in folded):
        return "other" if re.fullmatch(r"[yx]\d? ?co2", bare) else "solubility"
    return next((role for role, pattern in _NAME_ROLES.items() if re.fullmatch(pattern, words)), "")


def _state_in(bare: str, folded: str) -> str:
    """The role of the temperature or pressure that a header names, or ""."""
    if re.search(_TEMPERATURE, bare):
        return "temperature"
    if re.search(_PRESSURE, bare):
        return "pressure"
    if not (found := _WORD_SYMBOL_UNIT.fullmatch(folded)):
        return ""
    role = "temperature" if found["symbol"] == "t" else "pressure"
    return role if find_unit(found["unit"], STATE_UNITS[role]) else ""
