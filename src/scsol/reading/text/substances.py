"""Whether a word is a substance's name, plain English, or neither, as a trade name or an abbreviation is."""

import re
from functools import cache, lru_cache

from scsol import compounds
from scsol.compounds import cosolvents

# A name of one or two words, without its locants.
_FIRST_OF_TWO = r"(?:[^\W\d_]+yl(?:ene)?|sodium) (?=[^\W\d_]+(?:ate|ide|ol|er|one)\b)"
NAME = rf"(?:{_FIRST_OF_TWO})?[^\W\d_][^\W_]+(?: (?:acid|oil|glycol)\b)?"

ROLE = re.compile(
    r"(?<![a-z])(?:co[ -]?sol[vu][a-z]*|modif(?:ier|icador|ikator)s?|entrainers?|additives?|surfactants?|dopants?"
    r"|excipients?|schleppmittel|zusatz|夹带剂)(?![a-z])"
)

_BUILT_LIKE_ONE = re.compile(
    r".{3,}(?:[^o]ol|[ae]ne|[^i]one|ami[dn]e|caine|(?:az|e|is)ole|ose|nitrile|hyde|dextrin)|.{5,}[^aeo]in|anhydride"
    r"|(?:flu|chl)oro.+"
)
# Plain words end like this too.
_MAY_BE_ONE = re.compile(r".{3,}(?:ine|[^e]in)|.*ether")
_SALT = re.compile(r"\w+(?:ate|(?<!am)(?<!hydr)ide|ium)")
_FORMULA = re.compile(r"(?=.*\d)C\d*(?:(?:[HFNO]|Cl|Br)\d*){2,}|[A-Z]?[a-z]*(?:PF6|BF4|Tf2N?)")
_ORGANIC_OR_GAS = re.compile(r"(?!C$)(?:(?:[CHNOSF]|Cl)\d*)+")
_A_PROPER_NAME = re.compile(r"(?:\b[Bb]y|\b[Ww]ho|University of|\b[A-Z]\.):? [A-Z][a-z]+(?: (?:and )?[A-Z][a-z]+)?")
_RARE = 500  # uses, in the dictionary's counts. "Protocol" and "membrane" have more, "thymol" fewer
# Words of the field that a general dictionary lacks.
_OF_THE_FIELD = re.compile(
    r"(?:sc)?co2|sc[fc]?|sfe|(?:super|sub)critical|solutes?|api|[kmμu]?(?:g|l|pa|mol|m)|psi[ag]?|bar[ag]|atm|pp[mb]"
    r"|wt|vol|ln|log\d*|[a-z]\d*|r?sd|ptfe|[a-z]?bpr|\w+plicates?|exp|calc|avg"
)


def _spelled(name: str) -> str:
    return "[- ,]?".join(map(re.escape, re.findall(r"[^\W_]+", name.lower())))


# The numbers in use, without R-744, which is CO2.
REFRIGERANT = re.compile(
    r"(?<![a-z\d])(?:(?:hfc|hfa|hfo|h?cfc)-?\d+[a-z]*|r[- ]?(?:\d{3,4}(?:a|[cef]a|yf|z[def]|mfc|mzz)|1[1-4]|13[bi]1"
    r"|2[1-3]|32|4[01]|50|11[3-6]|12[3-5]|14[12]b|161|170|218|290|c-?318|4\d\d[b-h]|50\d|60[01]|717|1150|1270))"
    r"(?![a-z\d]|[.,]\d)"
)
_NAMES = sorted((name for each in cosolvents.COSOLVENTS for name in (each.name, *each.synonyms)), key=len, reverse=True)
SOLVENT = re.compile(
    rf"(?<![a-z])(?:{'|'.join(map(_spelled, _NAMES))}|{REFRIGERANT.pattern}"
    r"|(?:meth|eth|prop|but)(?:ane|ylene|ene)(?! carbonate| oxide)|freon|fluoroform"
    r"|(?:di|tri|tetra)fluoro(?:meth|eth)ane|nitrous oxide|n2o|n2|nitrogen|helium|argon"
    r"|xenon|steam|sf6|chf3|ammonia|(?<!yl )alcohol)(?![a-z])"
)
# "Butanol" is butan-1-ol, but "2-butanol" is not.
_ISOMER_OR_SOLVENT = re.compile(rf"(?:\b(?:[2-4]|t|tert|sec)-(?=but|pent|oct))?{SOLVENT.pattern}")


def names_in(text: str) -> tuple[str, ...]:
    """The solvents and gases that folded text names."""
    return tuple(dict.fromkeys(cosolvents.canonical_name(match[0]) for match in _ISOMER_OR_SOLVENT.finditer(text)))


def is_solvent(name: str) -> bool:
    """Whether it can only be part of the fluid. Menthol is a cosolvent, but as a solid also a solute."""
    return bool(SOLVENT.fullmatch(name)) and name != "menthol"


def substances_in(text: str) -> list[str]:
    """The names of substances, in lower case.

    >>> substances_in("Caroline put thymol, MTBE and oleic acid in the machine")
    ['thymol', 'mtbe', 'oleic acid']
    """
    return [name.lower() for name in re.findall(NAME, _A_PROPER_NAME.sub(" ", text)) if is_substance(name)]


@lru_cache(maxsize=4096)
def is_substance(name: str) -> bool:
    """A lone "maleate" or "sodium" is none: it is the solute's counter-ion."""
    word = name.lower()
    if len(word) < 3 or _OF_THE_FIELD.fullmatch(word) or _SALT.fullmatch(word):
        return False
    if " " in word or cosolvents.lookup(word) or (len(word) > 3 and compounds.lookup(word)) or _FORMULA.fullmatch(name):
        return word != "free acid"
    uses, is_main_name = _english().get(word, 0), _chemicals().get(word)
    is_like_one = _BUILT_LIKE_ONE.fullmatch(word) or _MAY_BE_ONE.fullmatch(word)
    if is_main_name is not None:
        # Among the synonyms are trade names like "Result", and abbreviations that are words too, like TEA.
        return bool(is_main_name or is_like_one or (name.isupper() if len(word) < 5 else not uses))
    return uses < _RARE and bool(_BUILT_LIKE_ONE.fullmatch(word) or (is_like_one and not uses and len(word) > 7))


def is_strange(word: str) -> bool:
    """Whether folded text is no English word, in American or British spelling."""
    american = re.sub(r"(?<=[iy])s(?=ed?$|ing$|ation$)", "z", word)
    return len(word) > 2 and not (_OF_THE_FIELD.fullmatch(word) or word in _english() or american in _english())


@cache
def _english() -> dict[str, int]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary


@cache
def _chemicals() -> dict[str, bool]:
    """The names of some thousands of common chemicals, each with whether it is the main one.

    Metals and minerals are what a rig is made of, and are left out. PubChem's larger extract takes seconds to load.
    """
    from chemicals.identifiers import ChemicalMetadataDB

    return {
        name: name == entry.common_name
        for name, entry in ChemicalMetadataDB(main_db=None).name_index.items()
        if name.isalnum() and _ORGANIC_OR_GAS.fullmatch(entry.formula)
    }
