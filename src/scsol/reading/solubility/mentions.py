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
from scsol.reading.text.denials import DENIAL
from scsol.reading.text.fluids import Fluid, fluid_in, sign_in
from scsol.reading.text.prose import folded, sentences
from scsol.reading.text.statements import about_the_fluid
from scsol.reading.text.substances import NAME, ROLE, is_solvent, is_strange, is_substance, names_in, substances_in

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
    texts = _prose(tables)
    called = [*names, *filter(compounds.lookup, [captions.subject(Path(tables[0].log.file).stem)])]
    called += ["".join(found) for text in texts for found in _AS_SOLUTE.findall(folded(text))]
    if not any(map(substances_in, called)):  # the compound is only a code, so a title's first substance is its name
        titles = [text for text in tables[0].parts[0].titles if not (_is_a_sign(text) or _VERB.search(text))]
        titles = [_FLUID_FOLLOWS.split(text)[0] for text in titles]
        if all(word.isalpha() and not is_strange(word) for name in names for word in folded(name).split()):
            systems = filter(None, map(_BINARY_SYSTEM.fullmatch, map(folded, texts)))  # in a file like "data.csv"
            titles += filter(compounds.lookup, (system[1] or system[2] for system in systems))
        called += [name for text in titles for name in substances_in(text)][:1]
    return frozenset(word for name in called for word in _words_of(name))


def with_mentions(tables: list[Quantities], solutes: frozenset[str]) -> list[Quantities]:
    """`tables` without the signs that only name a solute, and with one for each other note that may be one."""
    fluids = {fluid for table in tables for said in set(table.said) for fluid in said}
    names = {Path(tables[0].log.file).stem, *(table.log.sheet for table in tables)}
    kept = {fluid: sign for fluid in fluids if (sign := _beside_solutes(fluid, solutes, fluid.text in names))}
    signs = [fluid for fluid in kept.values() if not fluid.is_pure]
    stated, named = {fluid.text for fluid in signs}, frozenset(name for fluid in signs for name in fluid.names)

    def is_a_mention(text: str) -> bool:
        if text in stated or (signs and _is_a_sign(text)):  # then the signs say which rows they are about
            return False
        if text in names:
            return _name_has_another(text, solutes | named)
        return suspects("fluid", text, Known(solutes))

    mentions = set(filter(is_a_mention, _prose(tables)))

    def settled(part: Entries) -> Entries:
        wider = [Fluid(text) for text in part.prose if text in mentions][:1]
        now = {said: (*(kept[fluid] for fluid in said if fluid in kept), *wider) for said in set(part.said)}
        return replace(part, said=[now[said] for said in part.said])

    return [replace(table, parts=list(map(settled, table.parts))) for table in tables]


def _beside_solutes(fluid: Fluid, solutes: frozenset[str], is_a_name: bool) -> Fluid | None:
    """A statement as it stands once the solutes are known: "CO2 + XA" is none in a table of XA."""
    if fluid.in_row or fluid.is_pure or not (fluid.suspected or fluid_in(fluid.text)):
        return fluid
    rest = without_solutes(fluid.text, solutes)
    if not (sign := fluid_in(rest) if is_a_name else sign_in(rest)) or sign.is_pure:
        return None
    if not fluid.names:  # named, it is not taken for more of the cosolvent in the block above
        return replace(fluid, names=tuple(substances_in(rest)))
    # "Ethanol + urea" are two, unless the second may be a solute that the file does not name.
    others = substances_in(" ".join(map(about_the_fluid, sentences(folded(rest))))) if solutes else []
    return replace(fluid, names=tuple(dict.fromkeys([*fluid.names, *(name for name in others if not names_in(name))])))


def _name_has_another(name: str, known: frozenset[str]) -> bool:
    """A file's or a sheet's name is too short to be judged: any substance in it is a sign, but for a trap's."""
    rest = without_solutes(name, known)
    words = DENIAL.sub(" ", folded(rest))
    others = {*names_in(words), *(each for each in substances_in(rest) if each in words and not names_in(each))}
    return bool(others - known) and not re.search(r"trap|wash|rins|calibrat|collect|elu[ea]", words)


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
