"""The parts of a rig, and whether a temperature or a pressure that is labelled with one is the cell's."""

import re

# The pump, the lines and the back-pressure regulator are at the cell's pressure, but not at its temperature.
_APART = r"separat|cyclone|collect|trap|cylinder|bottle|tank|supply|vent\b|exhaust|ambient|room"
_OTHER_PARTS = {
    "pressure": re.compile(rf"\b(?:{_APART})"),
    "temperature": re.compile(
        rf"\b(?:{_APART}|a?bpr|regulator|valve|restrictor|nozzle|pump|syringe|lines?\b|chill|cool|condenser"
        r"|pre ?heat|detector|uv\b|hplc)"
    ),
}
CELL = re.compile(r"\b(?:cell|extract|equil)")
_OF_THE_CELL = re.compile(
    r"[tp](?:deg|exp|bar|mpa)|temp|pres|druck|isoth|isobar|deg|abs|gau?ge|set|point|nominal|target|meas|act|read"
    r"|exp(?:t|er|$)|obs|mean|av[eg]|logged|final|cell|zelle|vessel|autocl|reactor|chamber|column|extra[ck]|equil"
    r"|satur|sys|process|opera|work|run|test|total|applied|fluid|sample|internal|inside|record|correct|thermoc"
    r"|transduc|sensor|versuch|trabajo|the$"
)
# The cell stands in the oven or the bath, and is open to the pump and the back-pressure regulator.
_AS_GOOD = {"temperature": r"oven|bath|water|thermostat|jacket", "pressure": r"pump|a?bpr|back|regulator|inlet"}
_BESIDE = re.compile(r"\b(?:oven|bath|thermostat|jacket|a?bpr|back|regulator|pump|inlet)\b")
_SET_POINT = re.compile(r"\b(?:set\w*|nominal|target|pump|inlet)\b")


def names_another_part(state: str, words: str) -> bool:
    """Whether a label puts a "temperature" or a "pressure" plainly elsewhere than in the cell."""
    return state in _OTHER_PARTS and bool(_OTHER_PARTS[state].search(words)) and not CELL.search(words)


def unknown_words(state: str, words: str) -> list[str]:
    """The words of a label that are not known to leave it in the cell, or in a part that is as good."""
    found = re.findall(r"[^\W\d_぀-鿿]{3,}", words)  # in any script that has words
    return [word for word in found if not (_OF_THE_CELL.match(word) or re.match(_AS_GOOD[state], word))]


def remoteness(words: str) -> tuple[bool, bool]:
    """For sorting labels: the cell's comes before a neighbouring part's, and a reading before a set point."""
    return bool(_BESIDE.search(words)), bool(_SET_POINT.search(words))


def without_other_parts(state: str, caption: str) -> str:
    """A folded caption without what it gives as the `state` of another part.

    >>> without_other_parts("temperature", "t = 308 k, restrictor temperature 90 °c, separator at 20 °c")
    't = 308 k, , '
    """
    part = rf"{_OTHER_PARTS[state].pattern}\w*(?<!ed)"
    label = rf"{part} (?:{state[:4]}\w*|{state[0]})\b|(?:^|(?<=[,;] ))(?:the )?{part}(?: was)?(?: at| set to| ?[:=])"
    return re.sub(rf"(?:{label})[^,;]*", lambda found: found[0] if CELL.search(found[0]) else "", caption)
