"""What rendering a series or a study gives the report."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Page:
    """`files` maps paths under `reports/` to content; `summary` holds the plain values that the overview shows."""

    files: dict[str, bytes]
    summary: dict[str, Any]
