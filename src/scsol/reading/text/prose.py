"""Prose in one spelling, and in its parts."""

import re

from scsol.reading.text.cells import plain
from scsol.reading.text.languages import with_english_solvents

LONGEST_TEXT = 5000

_CO2 = re.compile(
    r"(?:(?:supercritical|sc)[- ]?)?(?:(?<![a-z])|(?<=sc))"
    r"(?:c[o0] ?2(?![\d.%]\d|%)|со2|carbon[- ]?dioxide|kohlen\w*dioxid|di[oó]x\w+ de carbon\w|二[氧酸]化[碳炭]素?)"
)
# "Run R23" names no refrigerant.
RUN_LABELS = re.compile(
    r"\b((?:run|sample|batch|lot|rep(?:licate)?|exp(?:eriment)?|test|id|code|no|room)s?)[ .:=#,]+r[- ]?\d+[a-z]?\b"
    r"(?:(?:[-–, ]|to|and)+r-?\d+[a-z]?\b)*"
)
_WORD_BREAK = re.compile(r"_|(?:(?<=[a-z]{3})|(?<=\b[xyw]))(?=[A-Z][a-zA-Z])|(?<=sc)(?<![a-z]sc)(?=[A-Z])")
_ABBREVIATIONS = ("wt", "mol", "vol", "max", "min", "ca", "approx", "ref", "prof", "dr", "al", "fig", "no", "eq")
_SENTENCE_END = re.compile(
    "".join(rf"(?<!\b{each})" for each in _ABBREVIATIONS) + r"(?<!\b[a-z])\. |[。；]|; (?![^(]{0,60}\))"
)
_CLAUSE_END = re.compile(r"(?:(?<!\d), |, (?!\d)|,? and (?=[a-z]+ed\b))(?![^(]{0,60}\))")
_ASSAY = re.compile(
    r"\b(?:trap|collect|wash|rins|flush|purg|clean|dilu|elu[eat]|mobile|calibrat|stock|standards\b|buffer|bath|chill"
    r"|[hu]plc|uv|gc|assay|analy[sz]|spectro|chromato|absorb)"
)
_QUALITY = re.compile(r"\b(?:(?:im)?purit|grade|supplier|sigma|aldrich|merck|chemicals|materials|reagents)")


def spaced(text: str) -> str:
    """With the words of "naproxen_raw", "NaproxenIPA", "xEtOH" or "scN2O" set apart."""
    return _WORD_BREAK.sub(" ", text[:LONGEST_TEXT])


def folded(text: str) -> str:
    """Folded text in which CO2 has one spelling, and a hydrate's water and a run's label are no solvents."""
    words = re.sub(r"(?<=\d), (?=(?:mol|wt|vol)? ?%)", " ", spaced(text))  # a unit in a cell of its own
    words = plain(with_english_solvents(words).replace("é", "e"))
    words = RUN_LABELS.sub(r"\1", _CO2.sub("co2", words))
    return re.sub(
        r"^[*†‡§#]+|[·*•.] ?[\dx.]* ?h2o|\btable s?\d+(?:\.\d+)?\.?|\bn2 ?/ ?\(n1 ?\+ ?n2", " ", words
    ).strip()


def sentences(folded: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(folded) if sentence]


def clauses(sentence: str) -> list[str]:
    return _CLAUSE_END.split(sentence)


def is_assay(folded: str) -> bool:
    """Whether text is about what is done outside the cell: sampling and analysis."""
    return bool(_ASSAY.search(folded))


def before_assay(folded: str) -> str:
    return _ASSAY.split(folded)[0]


def is_aside(folded: str) -> bool:
    """Whether a label, such as a sheet's name, is about the assay or the materials' quality."""
    return is_assay(folded) or bool(_QUALITY.search(folded))
