"""Whether a note could change what a table's numbers mean.

Prose has too many forms for patterns, so each concern has a logistic regression over a sentence's words, which
`rebuild` fits to the labelled notes in data/notes. It says which sentences count. Their values are parsed.
"""

import json
import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from scsol.reading.notes.words import Known, words_of
from scsol.reading.text.substances import is_strange

# A third substance or another fluid; the solubility's unit; the temperature or pressure; rows from elsewhere.
CONCERNS = ("fluid", "scale", "state", "origin")
WEIGHTS = Path(__file__).with_name("weights.json")
OFFSET = "OFFSET"

# A sentence of these alone repeats the table's own headers and states: "P = 12 MPa", "Solubility is given in g/L".
_UNDERSTOOD = re.compile(
    r"SAME_\w+|NUMBER|YEAR|FRACTION|ZERO|DEGREES|BARS|CARBON_DIOXIDE|[^\w+?\ufffd]|[a-z]"
    r"|solute|solubilit(?:y|ies)|temperatures?|pressures?|values|units?"
    r"|the|all|of|in|at|as|is|are|given|expressed|reported"
)
_COMPANY = {
    **dict.fromkeys(("SOLVENT", "WATER", "REFRIGERANT", "GAS", "SUBSTANCE"), "SUBSTANCE"),
    **dict.fromkeys(("OTHER_UNIT", "POWER"), "UNIT"),
    **{kind: kind for kind in ("ROLE", "DOSE", "DENIAL", "CARBON_DIOXIDE", "OTHER_STATE", "DEGREES", "BARS")},
}
_STEM = 6
_PADDING = 30  # so that the few features of a word on its own do not each count for a sentence
_ANY_TABLE = Known()


@lru_cache(maxsize=4096)
def suspects(concern: str, text: str, known: Known = _ANY_TABLE) -> bool:
    """Whether any sentence of `text` raises the concern.

    >>> suspects("fluid", "The CO2 was led over a bed of camphor"), suspects("fluid", "Collected in methanol")
    (True, False)
    """
    weights = _weights()[concern]
    return any(
        weights[OFFSET] + math.fsum(weights.get(name, 0) * value for name, value in sentence.items()) > 0
        for sentence in features(concern, text, known)
    )


def is_new(word: str) -> bool:
    """Whether a folded word is neither English nor one that the judge has learnt."""
    return is_strange(word) and not any(word[:_STEM] in weights for weights in _weights().values())


def features(concern: str, text: str, known: Known) -> list[dict[str, float]]:
    """Those of each sentence that is not understood, scaled so that a long one weighs little more than a short one."""
    if concern == "fluid":  # "mol%" says as much of a cosolvent in a table whose solubilities are in mol%
        known = Known(known.solutes)
    sentences = (words for words in words_of(text, known) if not all(map(_UNDERSTOOD.fullmatch, words)))
    found = (set(_features(words, known.is_remark and concern == "origin")) for words in sentences)
    return [dict.fromkeys(names, (len(names) + _PADDING) ** -0.5) for names in found]


def _features(words: list[str], is_remark: bool) -> Iterator[str]:
    """Words, pairs of neighbours, parts of words, and each word with each kind of thing that its sentence names."""
    stems = [word if word.isupper() else word[:_STEM] for word in words]
    shapes = ["UNKNOWN" if word.islower() and is_strange(word) else stems[i] for i, word in enumerate(words)]
    for row in (stems, shapes):
        yield from row
        yield from map(" ".join, pairwise(["START", *row, "END"]))
    for marked in (f"<{word}>" for word in words if not word.isupper()):
        yield from (f"#{marked[start : start + 4]}" for start in range(len(marked) - 3))
    company = {_COMPANY[word] for word in words if word in _COMPANY} | ({"REMARK"} if is_remark else set())
    yield from (f"{stem} & {kind}" for kind in company for stem in ["START", *stems])


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_text("utf-8"))
