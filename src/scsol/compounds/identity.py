"""The project's compound table, and when two names or structures are the same compound."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import dropwhile
from typing import Any

from scsol.compounds.structure import are_stereoisomers, formula, molar_mass_g_mol, parent_key, tautomer_key
from scsol.resources import HOME

TABLE = HOME / "data" / "sources" / "compounds.csv"

_GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta"})
# Acetate, benzoate and propionate are left out: in drug names they are mostly esters, which are other compounds.
_SALT_WORD = re.compile(
    r"(mono|di|tri|hemi|sesqui|tetra|penta)?"
    r"(hydrate|hydrochloride|hydrobromide|hcl|hbr|sodium|potassium|calcium|magnesium|mes[yi]late|tos[yi]late"
    r"|bes[yi]late|malate|maleate|fumarate|citrate|tartrate|sul(f|ph)ate|phosphate)|anhydrous|free|base|salt"
)
# A racemate and its enantiomers are different solids: ibuprofen's melt 24 K apart.
_ROTATIONS = {r"\((?:±|\+/?[-−–])\)": " rac ", r"\(\+\)": " dextro ", r"\([-−–]\)": " levo "}
_STEREO_WORD = re.compile(r"rac|racemic|dextro|levo|[rsdl]|rs|dl|\d+[rs]")


@dataclass(frozen=True)
class Compound:
    """`smiles` and `molar_mass_g_mol` are of the solid as weighed, salt or hydrate included; `parent_key` is not."""

    name: str
    synonyms: tuple[str, ...]
    smiles: str
    smiles_source: str
    parent_key: str
    molar_mass_g_mol: float
    melting_point_k: float | None
    melting_point_source: str
    note: str
    cas: str
    inchikey: str
    tautomer_key: str


@cache
def table() -> tuple[Compound, ...]:
    with TABLE.open(encoding="utf-8", newline="") as file:
        return tuple(_compound(row) for row in csv.DictReader(file))


def lookup(name: str) -> Compound | None:
    """The compound with this name or synonym, whatever its case, spacing and hyphens.

    >>> lookup("β-Carotene").name
    'beta-carotene'
    """
    return _by_name().get(spelling(name))


def spelling(name: str) -> str:
    """Equal for names that differ only in case, spacing, hyphens and how Greek letters are written."""
    return "".join(_words(name))


def spelled_like(name: str) -> str:
    """The table's name that `name` may be a slip for, or "".

    >>> spelled_like("Ibuprofin")
    'ibuprofen'
    """
    return next(iter(get_close_matches(name[:200].lower(), [each.name for each in table()], 1, 0.8)), "")


def canonical_name(name: str) -> str:
    """The table's name for a compound that it has, and otherwise `name` itself."""
    return known.name if (known := lookup(name)) else name


def names_a_salt(name: str) -> bool:
    """Whether a name has a counter-ion or water of hydration in it.

    >>> names_a_salt("Diclofenac sodium"), names_a_salt("lidocaine free base")
    (True, False)
    """
    return any(found and found[2] for found in map(_SALT_WORD.fullmatch, _words(name)))


def stereoisomer_of(name: str) -> Compound | None:
    """The compound that `name` is, but for its stereochemistry: it has the same molar mass, and another melting point.

    >>> lookup("(+)-ibuprofen"), stereoisomer_of("(+)-ibuprofen").name
    (None, 'ibuprofen')
    """
    return _by_name().get("".join(_without_stereo(name)))


@lru_cache(maxsize=1024)
def with_structure(smiles: str) -> Compound | None:
    """The compound with this parent and formula: another salt or stereoisomer has another melting point."""
    mass = molar_mass_g_mol(smiles)
    # The mass alone would not do: a phosphate weighs what a sulfate does.
    alike = [e for e in table() if abs(e.molar_mass_g_mol - mass) < 0.1 and formula(e.smiles) == formula(smiles)]
    same = (
        each for each in alike if each.parent_key == structure_key(smiles) or each.tautomer_key == tautomer_key(smiles)
    )
    return next((each for each in same if not are_stereoisomers(each.smiles, smiles)), None)


def with_inchikey(inchikey: str) -> Compound | None:
    return next((each for each in table() if each.inchikey == inchikey), None)


def with_cas(number: str) -> Compound | None:
    return next((each for each in table() if number and each.cas == number), None)


def structure_key(smiles: str) -> str:
    """Equal for the salts, stereoisomers and tautomers of one compound.

    Saved priors hold the table's `parent_key`s, so any form of a compound in the table gets that key.
    """
    keys = _table_keys()
    if key := keys.get(smiles) or keys.get(parent_key(smiles)):
        return key
    return keys.get(key := tautomer_key(smiles), key)


def same_compound_key(name: str, smiles: str = "") -> str:
    """Equal for synonyms, salts, hydrates, stereoisomers and tautomers: what a held-out score must not have seen.

    >>> same_compound_key("Naproxen sodium") == same_compound_key("NAPROXEN")
    True
    """
    stem = _without_salt(name)
    if known := lookup(name) or _by_parent_name().get(stem):
        return known.parent_key
    return structure_key(smiles) if smiles else f"name:{stem or name}"


def _compound(row: dict[str, Any]) -> Compound:
    parsed: dict[str, Any] = {
        "synonyms": tuple(filter(None, row["synonyms"].split(";"))),
        "molar_mass_g_mol": float(row["molar_mass_g_mol"]),
        "melting_point_k": float(row["melting_point_k"]) if row["melting_point_k"] else None,
    }
    return Compound(**(row | parsed))


def _words(name: str) -> list[str]:
    text = unicodedata.normalize("NFKC", name).casefold().translate(_GREEK)
    for sign, word in _ROTATIONS.items():
        text = re.sub(sign, word, text)
    return re.findall(r"[^\W_]+", text)


def _without_stereo(name: str) -> list[str]:
    words = _words(name)
    return list(dropwhile(_STEREO_WORD.fullmatch, words)) or words


def _without_salt(name: str) -> str:
    return "".join(word for word in _without_stereo(name) if not _SALT_WORD.fullmatch(word))


@cache
def _by_name() -> dict[str, Compound]:
    return {spelling(name): each for each in table() for name in (each.name, *each.synonyms)}


@cache
def _by_parent_name() -> dict[str, Compound]:
    return {_without_salt(name): each for each in table() for name in (each.name, *each.synonyms)}


@cache
def _table_keys() -> dict[str, str]:
    return {key: each.parent_key for each in table() for key in (each.smiles, each.tautomer_key, each.parent_key)}
