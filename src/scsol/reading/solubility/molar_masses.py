"""Makes sure that a concentration by mass is converted with the molar mass of the solid as it was weighed."""

import re
from collections.abc import Iterable
from typing import Any

from scsol import compounds
from scsol.compounds.solute import COMPOUND_TABLE
from scsol.reading.faults import quote
from scsol.reading.solubility.points import Quantities
from scsol.reading.text import captions
from scsol.reading.text.cells import decimal, plain
from scsol.reading.text.prose import is_assay, sentences

LEAST_G_MOL = 10

_A_MASS = re.compile(
    r"(?:\b(?:mol\w*\.?|formula) (?:mass|weight|wt)|\b[mf]w?\b)[^\d;]{0,30}?[=:,] ?(\d{2,4}(?:[.,]\d+)?)"
    r"|(\d{2,4}(?:[.,]\d+)?) ?(?:g/mol|g.mol|da\b)"
)
_AS_PARENT = re.compile(r"\bas (?:the )?(?:free )?(?:base|acid|parent)\b|\b(?:base|acid) equivalent")
_COUNTER_ION = r"[a-z]{3,}(?:ate|ide|ium|amine|ysine|inine|mine)|na|k|ca|mg|li|zn|tris|complex"
_NO_SALT = re.compile(
    r"\b(?:free (?:acid|base)|anhydrous|not (?:the |a )?\w* ?salt)|\w+plicate|\bmedium\b|\bequilibrium\b"
)


def account_for(table: Quantities, point: Any, is_only_compound: bool) -> None:
    """Notes where the molar mass of `point` comes from, or logs a fault if it is missing or may be another solid's."""
    compound, mass, source = point.compound, point.molar_mass_g_mol, point.molar_mass_g_mol_source
    is_the_parents = source == COMPOUND_TABLE or (source == "the structure" and "." not in point.smiles)
    prose = table.prose(point.Index) if is_the_parents else ()
    form = _another_form(compound, prose) or (_another_mass(mass, prose) if is_only_compound else "")
    is_a_salt = captions.SOLID_FORM.search(plain(compound)) or "." in point.smiles
    is_given = source not in ("", COMPOUND_TABLE, "the structure")
    as_parent = _reported_as_parent(table.prose(point.Index)) if is_a_salt and not is_given else ""
    if mass >= LEAST_G_MOL and not (form or as_parent):
        table.log.note(f"The molar mass of {quote(compound)}, {mass:g} g/mol, comes from {source}.")
        return
    cause = f"converting to mole fraction needs the molar mass of {quote(compound)} in g/mol"
    if form:
        cause += f", as weighed: by {quote(form)} it may be a salt or a hydrate, and not {mass:g} g/mol"
    elif as_parent:
        cause += f", in the form reported: by {quote(as_parent)} that is the parent's and not the salt's"
    advice = "Add a 'Molar mass (g/mol)' column"
    if is_only_compound:
        advice += (
            ", or give `molar_mass_g_mol` in the config's `files:` block, or use `--molar-mass` on the command line"
        )
        advice += ", and give the salt's or hydrate's name with `--compound`" * bool(form)
        is_unnamed = not (form or compounds.lookup(compound) or captions.SOLID_FORM.search(plain(compound)))
        advice += "; for a drug that scsol knows, `--compound NAME` is enough" * is_unnamed
    else:
        advice += ", or give `molar_mass_g_mol` under its name in the config's `compounds:` block"
    cell = table.cell("solubility", point.Index)
    table.log.fault(cell.line, cell.header.text, f"{cause}. {advice}")


def _reported_as_parent(prose: Iterable[str]) -> str:
    """The text by which a salt's amounts count its free acid or base alone."""
    return next((text for text in prose if _AS_PARENT.search(plain(text))), "")


def _another_mass(molar_mass_g_mol: float, prose: Iterable[str]) -> str:
    """The text that gives another molar mass, in words or in a place where it was not taken as the solute's."""
    for text in prose:
        masses = [decimal("".join(found)) for found in _A_MASS.findall(plain(text))]
        if any(abs(mass / molar_mass_g_mol - 1) > 0.01 and not captions.is_a_solvents_mass(mass) for mass in masses):
            return text
    return ""


def _another_form(compound: str, prose: Iterable[str]) -> str:
    """The text that names a salt, a hydrate or the like which the compound's name does not."""
    name = plain(compound)
    after_name = rf"{re.escape(name)}[ ,(\[-]+({_COUNTER_ION})\b|\b(sodium|potassium|calcium|na|k)[ -]{re.escape(name)}"
    after_name += rf"|\b(?:as|is|was) (?:the|its) ({_COUNTER_ION})\b|\b({_COUNTER_ION})\+? form\b"
    for text in prose:
        for part in sentences(_NO_SALT.sub(" ", plain(text.replace("_", " ")))):
            is_of_the_assay = is_assay(part) and name not in part
            forms = [] if is_of_the_assay else captions.SOLID_FORM.findall(part)
            forms += map("".join, re.findall(after_name, part))
            if any(not re.search(rf"(?<![a-z]){re.escape(form)}(?![a-z])", name) for form in forms):
                return text
    return ""
