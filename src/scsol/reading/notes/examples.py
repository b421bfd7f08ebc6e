"""Reads a file of labelled notes. data/notes/README.md has the format."""

from dataclasses import dataclass, replace
from pathlib import Path

from scsol.reading.notes.columns import as_notes
from scsol.reading.notes.words import Known, state_units_in
from scsol.reading.text.cells import plain
from scsol.reading.text.solubility_units import take_unit


@dataclass(frozen=True)
class Example:
    label: str  # "innocent", or a concern
    place: str
    text: str
    solute: str
    header: str

    @property
    def notes(self) -> list[str]:
        if self.place != "column":
            return [self.text]
        header, *cells = self.text.split("|")
        return as_notes(header, cells)

    @property
    def known(self) -> Known:
        states, _, solubility = plain(self.header).rpartition(",")
        others = [plain(self.text.partition("|")[0])] if self.place == "column" else []
        amount, *amounts = (take_unit(header)[0] for header in (solubility, *others))
        return Known(
            frozenset({self.solute}),
            tuple(unit.symbol for unit in state_units_in(states)),
            (replace(amount, basis=amount.basis or "mole fraction"), *amounts),
            self.place == "remark" or len(self.notes) > 1,
        )


def read_examples(path: Path) -> list[Example]:
    table, *lines = path.read_text("utf-8").splitlines()
    solute, header = table.removeprefix("# ").split("\t")
    fields = (line.split("\t") for line in lines)
    return [Example(label, place, text, solute, header) for label, place, text in fields]
