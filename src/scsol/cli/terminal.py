"""Prints lines that may hold users' text."""

import re
import sys
from collections.abc import Iterable


def print_lines(lines: Iterable[str], *, to_stderr: bool = False) -> None:
    for line in lines:
        # A control character in a name would otherwise act on the terminal.
        print(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line), file=sys.stderr if to_stderr else sys.stdout)
