"""The project's compound table, and when two names or structures are the same compound."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from scsol.errors import InputError
from scsol.resources import HOME

TABLE = HOME / "data" / "sources" / "compounds.csv"
MAX_SMILES_LENGTH = 2000

_GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta"})
# Acetate, benzoate and propionate are left out: in drug names they are mostly esters, which are other compounds.
_SALT_WORD = re.compile(
    r"(mono|di|tri|hemi|sesqui|tetra|penta)?"
    r"(hydrate|hydrochloride|hydrobromide|hcl|hbr|sodium|potassium|calcium|magnesium|mes[yi]late|tos[yi]late"
    r"|bes[yi]late|malate|maleate|fumarate|citrate|tartrate|sul(f|ph)ate|phosphate)|anhydrous|free|base|salt"
)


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


@cache
def table() -> tuple[Compound, ...]:
    with TABLE.open(encoding="utf-8", newline="") as file:
        return tuple(_compound(row) for row in csv.DictReader(file))


def lookup(name: str) -> Compound | None:
    """The compound with this name or synonym, whatever its case, spacing and hyphens.

    >>> lookup("β-Carotene").name
    'beta-carotene'
    """
    return _by_name().get("".join(_words(name)))


def with_structure(smiles: str) -> Compound | None:
    """The compound with this parent and this molar mass: another salt of a drug has another melting point."""
    key, mass = parent_key(smiles), molar_mass_g_mol(smiles)
    return next((each for each in table() if each.parent_key == key and abs(each.molar_mass_g_mol - mass) < 0.1), None)


def same_compound_key(name: str, smiles: str = "") -> str:
    """Equal for synonyms, salts, hydrates and stereoisomers of one compound: what a held-out score must not have seen.

    >>> same_compound_key("Naproxen sodium") == same_compound_key("NAPROXEN")
    True
    """
    stem = _without_salt(name)
    if known := lookup(name) or _by_parent_name().get(stem):
        return known.parent_key
    return parent_key(smiles) if smiles else f"name:{stem or name}"


@lru_cache(maxsize=4096)
def parent_key(smiles: str) -> str:
    """The first block of the parent's InChIKey, which ignores stereochemistry and mobile hydrogens."""
    from rdkit import Chem, rdBase

    parent = parent_of(parse_smiles(smiles))
    with rdBase.BlockLogs():
        return Chem.MolToInchiKey(parent)[:14] or Chem.MolToSmiles(parent, isomericSmiles=False)


def molar_mass_g_mol(smiles: str) -> float:
    """Of everything in `smiles`, counter-ions and water included."""
    from rdkit.Chem import Descriptors

    return float(Descriptors.MolWt(parse_smiles(smiles)))


def parse_smiles(smiles: str) -> Any:
    """The RDKit molecule. What is not a structure raises `InputError`, and RDKit logs nothing."""
    from rdkit import Chem, rdBase

    text = smiles.strip()
    if len(text) > MAX_SMILES_LENGTH:
        raise InputError(f"The SMILES has {len(text):,} characters; the limit is {MAX_SMILES_LENGTH:,}.")
    # RDKit takes what follows a space as a title, and drops non-ASCII ends: either would give another molecule.
    if not re.fullmatch(r"[!-~]+", text):
        raise InputError(f"{smiles!r} is not a SMILES, which is one word of ASCII characters, such as CC(=O)O.")
    with rdBase.BlockLogs():
        molecule = Chem.MolFromSmiles(text)
        if molecule is None:
            unchecked = Chem.MolFromSmiles(text, sanitize=False)
            problems = [] if unchecked is None else Chem.DetectChemistryProblems(unchecked)
            cause = problems[0].Message().strip() if problems else "check its atoms, brackets and ring numbers"
            raise InputError(f"{smiles!r} is not a valid SMILES: {cause}.")
    if any(atom.GetAtomicNum() == 0 for atom in molecule.GetAtoms()):
        raise InputError(f"The SMILES {smiles!r} has a wildcard atom; give the whole structure.")
    return molecule


def parent_of(molecule: Any) -> Any:
    """The largest fragment, neutralised: the drug without its counter-ions or water."""
    from rdkit import Chem, rdBase
    from rdkit.Chem.MolStandardize import rdMolStandardize

    fragments = Chem.GetMolFrags(molecule, asMols=True)
    largest = max(fragments, key=lambda fragment: (fragment.GetNumHeavyAtoms(), Chem.MolToSmiles(fragment)))
    with rdBase.BlockLogs():
        parent = rdMolStandardize.Uncharger().uncharge(largest)
        Chem.SanitizeMol(parent)
    return parent


def _compound(row: dict[str, Any]) -> Compound:
    parsed: dict[str, Any] = {
        "synonyms": tuple(filter(None, row["synonyms"].split(";"))),
        "molar_mass_g_mol": float(row["molar_mass_g_mol"]),
        "melting_point_k": float(row["melting_point_k"]) if row["melting_point_k"] else None,
    }
    return Compound(**(row | parsed))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold().translate(_GREEK))


def _without_salt(name: str) -> str:
    return "".join(word for word in _words(name) if not _SALT_WORD.fullmatch(word))


@cache
def _by_name() -> dict[str, Compound]:
    return {"".join(_words(name)): each for each in table() for name in (each.name, *each.synonyms)}


@cache
def _by_parent_name() -> dict[str, Compound]:
    return {_without_salt(name): each for each in table() for name in (each.name, *each.synonyms)}
