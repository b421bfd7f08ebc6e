"""Once the solutes are known, settles which of a file's notes speak of something else in the cell."""

import re
from dataclasses import replace
from pathlib import Path

from scsol import compounds
from scsol.reading.layout.entries import Entries
from scsol.reading.notes.judge import suspects
from scsol.reading.notes.words import Known, without_solutes
from scsol.reading.solubility.points import Quantities
from scsol.reading.text import captions
from scsol.reading.text.fluids import Fluid, fluid_in
from scsol.reading.text.prose import folded
from scsol.reading.text.substances import NAME, ROLE, is_solvent, is_strange, is_substance, substances_in

# Where a title has its solute.
_AS_SOLUTE = re.compile(
    r"(?:(?:solub|löslich)\w* (?:\w+ )?(?:of|for|von|de|del|di|du) |^(?:compound|drug|solute|api|sample)[ :=,]+)"
    r"((?:(?! (?:and|with|in|at|plus) |[+/]|, ).)+)|^(\S+(?: acid)?) (?:solubilit|in (?:\w+ )?co2)"
)
_FLUID_FOLLOWS = re.compile(r"(?i)co[2₂]|dioxide|\b(?:with|in)\b|\+")
_VERB = re.compile(r"\b(?:was|were|is|are)\b")
_BINARY_SYSTEM = re.compile(r"co2 ?\+ ?\w+|\w+ ?\+ ?co2")


def solute_words(tables: list[Quantities], names: set[str]) -> frozenset[str]:
    """The words by which notes may call the file's solutes. `names` are what its compounds are called."""
    texts = _prose(tables)
    called = [*names, *filter(compounds.lookup, [captions.subject(Path(tables[0].log.file).stem)])]
    called += ["".join(found) for text in texts for found in _AS_SOLUTE.findall(folded(text))]
    if not any(map(substances_in, called)):  # the compound is only a code, so a title's first substance is its name
        titles = [text for text in tables[0].parts[0].titles if not (_is_a_sign(text) or _VERB.search(text))]
        titles = [_FLUID_FOLLOWS.split(text)[0] for text in titles]
        titles += [text for text in texts if _BINARY_SYSTEM.fullmatch(folded(text))]
        called += [name for text in titles for name in substances_in(text)][:1]
    return frozenset(word for name in called for word in _words_of(name))


def with_mentions(tables: list[Quantities], solutes: frozenset[str]) -> list[Quantities]:
    """`tables` without the signs that only name a solute, and with one for each other note that may be one."""
    fluids = {fluid for table in tables for said in set(table.said) for fluid in said}
    kept = {fluid for fluid in fluids if not _is_of_a_solute(fluid, solutes)}
    names = {Path(tables[0].log.file).stem, *(table.log.sheet for table in tables)}
    # A file or a sheet may be called anything, so its name is judged only if it has a substance's in it.
    texts = [text for text in _prose(tables) if text not in names or substances_in(text.replace("_", " "))]
    if not all(fluid.is_pure for fluid in kept):  # then the signs say which rows they are about
        texts = [text for text in texts if not _is_a_sign(text)]
    mentions = {text for text in texts if suspects("fluid", text, Known(solutes))}

    def settled(part: Entries) -> Entries:
        wider = [Fluid(text) for text in part.prose if text in mentions][:1]
        now = {said: (*(fluid for fluid in said if fluid in kept), *wider) for said in set(part.said)}
        return replace(part, said=[now[said] for said in part.said])

    return [replace(table, parts=list(map(settled, table.parts))) for table in tables]


def _prose(tables: list[Quantities]) -> list[str]:
    return list(dict.fromkeys(text for table in tables for part in table.parts for text in part.prose))


def _words_of(name: str) -> list[str]:
    """Of a file's name like "naproxen_triacetin", the first substance is the solute. A common solvent is none."""
    if compounds.lookup(name):
        return re.findall(NAME, folded(name))
    words = re.findall(NAME, re.split(r" in | with |\+", folded(name))[0])
    words = [word for word in words if not (is_solvent(word) or ROLE.search(word) or "co2" in word)]
    return [*filter(is_substance, words)][:1] or [*filter(is_strange, words)] or words[-1:] * (len(name) < 4)


def _is_a_sign(text: str) -> bool:
    return bool((fluid := fluid_in(text)) and not fluid.is_pure)


def _is_of_a_solute(fluid: Fluid, solutes: frozenset[str]) -> bool:
    """ "CO2 + XA" is no sign in a table of XA."""
    if fluid.in_row or fluid.is_pure or not fluid_in(fluid.text):
        return False
    return not _is_a_sign(without_solutes(fluid.text, solutes))
