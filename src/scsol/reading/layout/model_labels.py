"""Tells a model's sheet, table or rows from the measured ones by their labels, whatever the model is called."""

import re
from collections import Counter
from collections.abc import Collection

from scsol import compounds
from scsol.reading.faults import Log, quote
from scsol.reading.formats.grid import Row, column_of
from scsol.reading.layout.blocks import RowBlock
from scsol.reading.text import captions
from scsol.reading.text.fluids import fluid_in
from scsol.reading.text.headers import STATE_ROLES, parse_header
from scsol.reading.text.provenance import MEASURED, cites_a_paper, names_a_model, says_measured
from scsol.reading.text.substances import is_strange, substances_in

_MOST_LABELS = 50  # a column with more holds remarks or the runs' names
_MOST_WORDS_IN_A_NAME = 3
_LEAST_ROWS_OF_A_CURVE = 3
_CODE = re.compile(r"[A-Z]{2}|[A-Z]-?\d|[A-Z]-[A-Z]")


def models_among(labels: Collection[str], *, may_be_prose: bool = False) -> set[str]:
    """The labels that say "model", and those that put a name of their own in the place of another's "measured".

    Where a label `may_be_prose`, plain words like "pump refilled" are no name.

    >>> models_among(["Measured", "M1", "Ibuprofen", "Smith 2010", "Run 2"])
    {'M1'}
    """
    measured = [label for label in labels if says_measured(label)][:_MOST_LABELS]
    return {
        label
        for label in labels
        if names_a_model(label) or any(_is_a_name(_in_place_of(other, label), may_be_prose) for other in measured)
    }


def note_model(what: str, label: str, log: Log, line: int) -> None:
    """Only a label that says "model" leaves values out. One that merely has another name is asked about."""
    if names_a_model(label):
        log.note(f"The values of {what} {quote(label)} were taken for a model's and were not read.")
    else:
        cause = f"the values of {what} {quote(label)} may be a model's, since others are marked as measured"
        log.fault(line, "", f"{cause}. Add 'model' or 'measured' to that name")


def blocks_of_models(blocks: list[RowBlock]) -> list[str]:
    """For each block, the caption by which its table is a model's, or ""."""
    titles, title = [], ""
    for block in blocks:
        if block.headers and block.headers[-1].line >= block.body[0].line - 2:  # a table with a header of its own
            title = _title_of(block, title)
        titles.append(title if block.headers else "")
    models = models_among(dict.fromkeys(titles), may_be_prose=True)
    if not any(map(says_measured, titles)):  # the first table's title may well speak of the model that it is for
        models -= {next((title for title, block in zip(titles, blocks, strict=True) if block.headers), "")}
    return [title if title in models else "" for title in titles]


def _title_of(block: RowBlock, previous: str) -> str:
    """The nearest caption that says more than "T = 318 K". With no other, that goes on with the `previous` title."""
    for caption in reversed(block.captions):
        if says_measured(caption) or captions.subject(caption) or not captions.conditions_in(caption):
            return caption
    return previous if block.captions else ""


def without_rows_of_models(rows: list[Row], roles: list[str], log: Log) -> list[Row]:
    """By a column of sources, or by any other in which some rows say "measured"."""
    for index, role in enumerate(roles):
        if role in (*STATE_ROLES, "solubility"):
            continue
        counts = Counter(cell for cell in column_of(rows, index) if cell[:1].isalpha())
        if len(counts) > _MOST_LABELS or not (role == "source" or any(map(_says_only_measured, counts))):
            continue
        labels = [
            label
            for label, count in counts.items()
            if count >= _LEAST_ROWS_OF_A_CURVE or says_measured(label) or names_a_model(label)
        ]
        models = models_among(labels, may_be_prose=role != "source")
        if kept := [row for row in rows if row.cell(index) not in models]:
            for label in sorted(models):
                note_model("the rows labelled", label, log, next(row.line for row in rows if row.cell(index) == label))
            rows = kept
    return rows


def _says_only_measured(label: str) -> bool:
    return says_measured(label) and not _words_of(label)


def _in_place_of(measured: str, label: str) -> list[str]:
    """The words that `label` has instead of "measured", if it is of the same solute at the same state."""
    if MEASURED.search(label.lower()) or cites_a_paper(label) or fluid_in(label) or parse_header(label).is_repeat:
        return []
    states = captions.conditions_in(label)
    if any(states.get(role) != values for role, values in captions.conditions_in(measured).items()):
        return []
    shared, words = {word.lower() for word in _words_of(measured)}, _words_of(label)
    if not shared <= {word.lower() for word in words} or (not shared and " of " in label):
        return []
    return [word for word in words if word.lower() not in shared]


def _words_of(label: str) -> list[str]:
    unbracketed = re.sub(r"[()\[\]]", " ", label)
    return [word for word in captions.subject(unbracketed).split() if not MEASURED.fullmatch(word.lower())]


def _is_a_name(words: list[str], may_be_prose: bool) -> bool:
    name = " ".join(words)
    if not 0 < len(words) <= _MOST_WORDS_IN_A_NAME or compounds.lookup(name) or substances_in(name.lower()):
        return False
    return not may_be_prose or all(_CODE.search(word) or is_strange(word.lower()) for word in words)
