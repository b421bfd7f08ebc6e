"""What the header of a process table's column says about it. The cells decide the rest."""

import re

from scsol.reading.faults import quote
from scsol.reading.text.cells import plain

METRES = {"nm": 1e-9, "µm": 1e-6, "mm": 1e-3}

_LENGTH = re.compile(r"(?<![a-zμ])(?:(n)(?:m|anomet\w+)|(m)m|[μu]m|micron\w*|micromet\w+)(?![a-z])")
_UNIT = re.compile(r"[(\[/%°]|_[a-z]{1,4}$")
_COUNT_IN_PLACE_OF_A_UNIT = re.compile(r"(?:_|\()(?:n|no|nr|num|id|idx|code|#)\.?\)?$")
_SIZE = re.compile(
    r"\b(?:[dx] ?[vnx]? ?(?:50|0 5)|z ?av\w*|size|diameter|mmad|vmd|m?ps|d ?4 ?3|d ?3 ?2|d ?[vnx]? ?[19]0"
    r"|(?:d ?(?:p|m|mean)|part[ií]c(?:ul|ell)[ae]s?)(?= [μun]m)|partikelgr\w+)\b"
)
_OF_SOMETHING_ELSE = re.compile(
    r"\b(?:jar|ball|bead|media|nozzle|orifice|sieve|mesh|screen|batch|sample|vessel|pore|capillary|tube|chip|channel"
    r"|filter|feed|initial|starting|raw|impeller|rotor|needle|step|vial|bowl|pot|ml|k?pa)s?\b"
)
_SPREAD = r"r?sd|std|st ?dev|stdev|sem|cv|error|uncertainty|deviation|pdi|polydispersity|span|distribution"
_OUTCOME = re.compile(
    rf"\b(?:{_SPREAD}|zeta|zp|ζ|populations?|peaks?|yield|recovery|ee|encapsulation|entrapment|efficiency|crystallinity"
    r"|dissolution|dissolved|release|solubility|morphology|purity|residuals?|predicted|calc\w*|fitted|count rate|bet)\b"
)
_BOOKKEEPING = re.compile(
    r"(?:(?:run|sample|exp\w*|batch|trial|test|formulation|std|standard|row|rep(?:licate)?s?|blocks?) ?)?"
    r"(?:no|nr|number|id|code|order|index)?"
    r"|date|operator|notes?|remarks?|comments?|line|ref\w*|.*smiles.*|unnamed.*"
)


def words_of(header: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", plain(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", header))))


def size_headers(headers: list[str]) -> list[str]:
    """The headers of particle sizes, the median or mean first."""
    words = {header: words_of(header) for header in headers if len(header) < 80}
    sizes = [
        header
        for header, text in words.items()
        if _SIZE.search(text) and not _OF_SOMETHING_ELSE.search(text) and (not _OUTCOME.search(text) or "±" in header)
    ]
    return sorted(
        sizes, key=lambda h: (not re.search("50|0 5|mean|av|median", words[h]), bool(re.search("[19]0", words[h])))
    )


def names_an_outcome(header: str) -> bool:
    return bool(_OUTCOME.search(words_of(header)) or size_headers([header]))


def names_bookkeeping(header: str) -> bool:
    return bool(_BOOKKEEPING.fullmatch(words) if (words := words_of(header)) else header == "#")


def names_blocks(header: str) -> bool:
    return words_of(header).startswith("block") and names_bookkeeping(header)


def has_unit(header: str) -> bool:
    return bool(_UNIT.search(_COUNT_IN_PLACE_OF_A_UNIT.sub("", header)))


def length_unit(text: str) -> str:
    """A key of `METRES`, or "" if the text names none.

    >>> length_unit("d50_um"), length_unit("Z-average (d.nm)"), length_unit("Size")
    ('µm', 'nm', '')
    """
    found = _LENGTH.search(plain(text))
    return "" if not found else "nm" if found[1] else "mm" if found[2] else "µm"


def in_unit(size: float, own: str, unit: str) -> float:
    """Between two keys of `METRES`, without the noise in a float's last digits."""
    return size if own == unit else float(f"{size * METRES[own] / METRES[unit]:.12g}")


def bare(text: str) -> str:
    return re.sub(r"[ ()\[\]]", "", plain(text))


def matching(wanted: str, headers: list[str]) -> list[str]:
    """The headers that a user could mean, whatever their case and spacing, and with or without a unit."""
    found = [h for h in headers if h == wanted] or [h for h in headers if bare(h) == bare(wanted)]
    return found or [h for h in headers if re.match(rf"{re.escape(plain(wanted))}(?: ?[(\[/]| \S+$)", plain(h))]


def listed(headers: list[str]) -> str:
    return ", ".join(map(quote, headers))
