"""Once the solutes are known, settles which of a file's notes speak of something else in the cell."""

import re
from dataclasses import replace
from pathlib import Path

from scsol.reading.layout.entries import Entries
from scsol.reading.notes.judge import suspects
from scsol.reading.notes.words import Known, without_solutes
from scsol.reading.solubility.points import Quantities, prose_of
from scsol.reading.text.denials import DENIAL
from scsol.reading.text.fluids import Fluid, fluid_in, is_a_sign, sign_in
from scsol.reading.text.prose import folded, sentences
from scsol.reading.text.statements import about_the_fluid
from scsol.reading.text.substances import names_in, substances_in


def with_mentions(tables: list[Quantities], solutes: frozenset[str]) -> list[Quantities]:
    """`tables` without the signs that only name a solute, and with one for each other note that may be one."""
    fluids = {fluid for table in tables for said in set(table.said) for fluid in said}
    names = {Path(tables[0].log.file).stem, *(table.log.sheet for table in tables)}
    kept = {fluid: sign for fluid in fluids if (sign := _beside_solutes(fluid, solutes, fluid.text in names))}
    signs = [fluid for fluid in kept.values() if not fluid.is_pure]
    stated, named = {fluid.text for fluid in signs}, frozenset(name for fluid in signs for name in fluid.names)

    def is_a_mention(text: str) -> bool:
        if text in stated or (signs and is_a_sign(text)):  # then the signs say which rows they are about
            return False
        if text in names:
            return _name_has_another(text, solutes | named)
        return suspects("fluid", text, Known(solutes))

    mentions = set(filter(is_a_mention, prose_of(tables)))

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
