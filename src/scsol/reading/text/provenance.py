"""The words by which a header or a label says where its numbers come from: the rig, a model or a paper."""

import re

from scsol.reading.text.cells import plain

_MODEL = (
    r"calcd?|calculated|pred|predict\w+|model\w*|fit|fit[st]\w*|correlat\w+|theor\w+|simulated|(?:inter|extra)polated"
    r"|chrastil|bartle|mst|eos|srk|saft"
)
# Only in a solubility's header do these mean a model. Elsewhere Ann and Kumar are people, and errors are estimated.
_MODEL_IN_A_HEADER = r"cal|corr|sim|estimat\w+|ideal|smooth\w*|mendez|kumar|k j|peng|pr|ann"
_LITERATURE = r"lit|literature"
_BOUND = r"lower|upper|min|max"
_SYMBOL = r"\b(?:[yxs]\d?)?"  # "ycalc", "y2exp"

NOT_THE_MEASUREMENT = re.compile(rf"{_SYMBOL}(?:{_MODEL}|{_MODEL_IN_A_HEADER}|{_LITERATURE}|{_BOUND})\b")
MEASURED = re.compile(rf"{_SYMBOL}(?:exp(?:t?l|t|erim[a-z]+)?|obs(?:erv[a-z]+)?|meas(?:ur[a-z]+)?|gemessen)(?![a-z])")
_CITATION = re.compile(rf"\b(?:{_LITERATURE}|refs?|references?|published|et al|(?:19|20)\d\d)\b|\[\d+\]")
# "Data and fit", "a model drug", "solubility calculated from the absorbance"
_ALSO_OF_MEASUREMENTS = re.compile(r"\b(?:and|data|from|drug|compound)\b|. calculated \w")


def names_a_model(label: str) -> bool:
    """Whether a caption, a sheet's name or a row's label says that a model gave its numbers.

    >>> names_a_model("PR-EoS"), names_a_model("Measured and fitted")
    (True, False)
    """
    text = _folded(label)
    return _has_a_model_word(text) and not (MEASURED.search(text) or _ALSO_OF_MEASUREMENTS.search(text))


def says_measured(label: str) -> bool:
    """Whether it sets its numbers apart as the measured ones. "Exp. 2" only counts runs."""
    text = _folded(label)
    is_a_run = re.search(rf"{MEASURED.pattern}\W*\d+$", text)
    return bool(MEASURED.search(text)) and not is_a_run and not _has_a_model_word(text)


def cites_a_paper(label: str) -> bool:
    return bool(_CITATION.search(_folded(label)))


def _has_a_model_word(text: str) -> bool:
    return bool(re.search(rf"{_SYMBOL}(?:{_MODEL})\b", text))


def _folded(label: str) -> str:
    return plain(label.replace("_", " "))
