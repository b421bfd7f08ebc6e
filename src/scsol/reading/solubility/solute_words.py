"""What notes may call a file's solutes, so that they are not taken for a third substance."""

import re
from pathlib import Path

from scsol import compounds
from scsol.reading.solubility.points import Quantities, prose_of
from scsol.reading.text import captions
from scsol.reading.text.fluids import is_a_sign
from scsol.reading.text.prose import folded
from scsol.reading.text.substances import NAME, ROLE, is_solvent, is_strange, is_substance, substances_in

# Where a title has its solute.
_AS_SOLUTE = re.compile(
    r"(?:(?:solub|löslich)\w* (?:\w+ )?(?:of|for|von|de|del|di|du) |^(?:compound|drug|solute|api|sample)[ :=,]+)"
    r"((?:(?! (?:and|with|in|at|plus) |[+/]|, ).)+)|^(\S+(?: acid)?) (?:solubility(?! of)|in (?:\w+ )?co2)"
)
_FLUID_FOLLOWS = re.compile(r"(?i)co[2₂]|dioxide|\b(?:with|in)\b|\+")
_VERB = re.compile(r"\b(?:was|were|is|are)\b")
_BINARY_SYSTEM = re.compile(r"co2 ?\+ ?(\w+)|(\w+) ?\+ ?co2")


def solute_words(tables: list[Quantities], names: set[str]) -> frozenset[str]:
    """The words by which notes may call the file's solutes. `names` are what its compounds are called."""
    texts = prose_of(tables)
    called = [*names, *filter(compounds.lookup, [captions.subject(Path(tables[0].log.file).stem)])]
    called += ["".join(found) for text in texts for found in _AS_SOLUTE.findall(folded(text))]
    if not any(map(substances_in, called)):  # the compound is only a code, so a title's first substance is its name
        titles = [text for text in tables[0].parts[0].titles if not (is_a_sign(text) or _VERB.search(text))]
        titles = [_FLUID_FOLLOWS.split(text)[0] for text in titles]
        if all(word.isalpha() and not is_strange(word) for name in names for word in folded(name).split()):
            systems = filter(None, map(_BINARY_SYSTEM.fullmatch, map(folded, texts)))  # in a file like "data.csv"
            titles += filter(compounds.lookup, (system[1] or system[2] for system in systems))
        called += [name for text in titles for name in substances_in(text)][:1]
    return frozenset(word for name in called for word in _words_of(name))


def _words_of(name: str) -> list[str]:
    """Of a file's name like "naproxen_triacetin", the first substance is the solute. A common solvent is none."""
    if compounds.lookup(name):
        return re.findall(NAME, folded(name))
    words = re.findall(NAME, re.split(r" in | with |\+", folded(name))[0])
    words = [word for word in words if not (is_solvent(word) or ROLE.search(word) or "co2" in word)]
    return [*filter(is_substance, words)][:1] or [*filter(is_strange, words)] or words[-1:] * (len(name) < 4)
