"""Gathers what is wrong with a file, so that one message can list all of it."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from scsol.errors import InputError

DECLARE_RESPONSE = "If this is a table of particle sizes, name their column with `--response HEADER` instead"

_FAULTS_SHOWN = 40


def quote(text: str, longest: int = 60) -> str:
    """A user's text, cut to fit in a message and with control characters escaped."""
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")


def declaration(option: str, in_config: str) -> str:
    """One declaration in both its forms."""
    return f"`{option}` (`{in_config}` in the config's `files:` block)"


def unit_declaration(role: str, unit: str) -> str:
    return declaration(f"--unit {shlex.quote(f'{role}={unit}')}", f"units: {{{role}: {unit}}}")


def declare_unit(role: str, header: str, unit: str) -> str:
    return (
        f"Give the unit in the header, as in '{header}', or in the config's `files:` block as "
        f"`units: {{{role}: {unit}}}`, or on the command line with `--unit {role}={unit.replace(' ', '_')}`"
    )


def declare_solubility_unit(largest: float, stated_power: int = 0, wording: str = "") -> str:
    """Offers only the mole fractions that a column with this `largest` value can be: none if `wording` says mass."""
    if re.search(r"(?i)mass|weight|\bwt\b|w/w", wording):
        return (
            f"Give the unit in the header, or declare it. For ppm by weight, that is "
            f"{unit_declaration('solubility', 'ppmw')}. Others by mass are 'wt%', 'mass fraction', 'g/kg' and 'g/L'"
        )
    power = stated_power or max(5, len(f"{largest:.0f}") + 1)
    is_plain = largest < 1 and not stated_power
    unit, example = ("y", "plain mole fraction") if is_plain else (f"y*1e{power}", f"mole fraction × 10^{power}")
    return (
        f"Give the unit in the header, or declare it. For {example}, that is {unit_declaration('solubility', unit)}. "
        "For a concentration, write it like `--unit solubility=g/L`, and for ppm by weight `--unit solubility=ppmw`"
    )


def declare_column(role: str, header: str) -> str:
    return (
        f"Head the column like '{header}', or name it in the config's `files:` block as "
        f"`columns: {{{role}: HEADER}}`, or on the command line with `--column {role}=HEADER`"
    )


def declare_checked(text: str) -> str:
    words = re.sub(r"^\W+", "", text)[:60].strip() or text
    return declaration(f"--checked-text {shlex.quote(words)}", "checked_text")


@dataclass
class Log:
    """The faults that stop a file from being read, and the notes on what was inferred from it."""

    file: str
    sheet: str = ""
    faults: dict[str, tuple[str, int]] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)
    questions: list[str] = field(default_factory=list)  # on rows that are set aside until something is declared
    text_lines: dict[tuple[str, str], int] = field(default_factory=dict)  # of notes, by sheet and text
    hints: list[str] = field(default_factory=list)  # for the end of a refusal, whatever its cause

    def for_sheet(self, sheet: str) -> "Log":
        """A log that adds to this one and names `sheet` in each fault."""
        return replace(self, sheet=sheet)

    def line_of(self, text: str, otherwise: int) -> int:
        """The line of a title, a footnote or a remark of this sheet."""
        return self.text_lines.get((self.sheet, text), otherwise)

    def place(self, line: int, column: str = "") -> str:
        parts = [self.sheet and f"sheet {quote(self.sheet)}", f"line {line}", column and f"column {quote(column)}"]
        return ", ".join([self.file, *filter(None, parts)])

    def fault(self, line: int, column: str, cause: str) -> None:
        self.faults[f"{self.place(line, column)}: {cause}."] = (self.sheet, line)

    def put_before_faults_on(self, text: str, question: str) -> None:
        """If the note with this `text` stops the file anyway, the refusal opens with the `question` on it."""
        if any(quote(text) in fault for fault in self.faults):
            self.faults[question] = ("", 0)

    def note(self, sentence: str) -> None:
        self.notes[sentence] = None

    def note_lines(self, what: str, lines: list[int]) -> None:
        if lines:
            self.note(f"{what}: line {', '.join(map(str, lines[:20]))}{', ...' * (len(lines) > 20)}.")

    def note_unread(self, what: str, texts: Iterable[str]) -> None:
        if unread := list(map(quote, texts)):
            self.note(f"Nothing was taken from the {what} {', '.join(unread[:8])}{', ...' * (len(unread) > 8)}.")

    def with_hints(self, refusal: str) -> str:
        """A hint that gives the header for `--response` takes the place of the advice that leaves it open."""
        if any("--response" in hint for hint in self.hints):
            refusal = refusal.replace(f" {DECLARE_RESPONSE}.", "")
        return "\n".join([refusal, *self.hints])

    def raise_faults(self) -> None:
        listed = sorted(self.faults, key=self.faults.__getitem__)
        if len(listed) == 1:
            raise InputError(listed[0])
        if listed:
            more = [f"... and {len(listed) - _FAULTS_SHOWN:,} more."] * (len(listed) > _FAULTS_SHOWN)
            heading = f"{self.file} has {len(listed):,} faults:"
            raise InputError("\n  ".join([heading, *listed[:_FAULTS_SHOWN], *more]))
