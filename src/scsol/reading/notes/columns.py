"""A column that nothing is read from, as notes to be judged."""

import re
from collections.abc import Iterable

from scsol.reading.text.cells import is_number


def as_notes(header: str, cells: Iterable[str]) -> list[str]:
    """One note for each kind of text in the column, or one for all its numbers.

    >>> as_notes("Run", ["day 1", "day 2", "redone"]), as_notes("Urea (g)", ["2", "0", "2"])
    (['Run: day 2', 'Run: redone'], ['Urea (g): 0, 2'])
    """
    distinct = sorted(filter(None, set(cells)))
    # Labels like "Run 17" differ in every row, but one of them shows what all say.
    texts = list({re.sub(r"\d+", "0", cell): cell for cell in distinct if not is_number(cell)}.values())
    if not header:
        return texts
    return [f"{header}: {text}" for text in texts or [", ".join(distinct[:2])] if text]
