"""The two failures that scsol expects. Anything else is a bug, and keeps its traceback."""

import errno
import sys

# Marks the lines of a scheduler's output that are meant for the user.
FOR_THE_USER = "scsol: "
OUT_OF_SPACE = (errno.ENOSPC, errno.EDQUOT)
DISK_FULL = "The disk is full. Free some space and run again; finished results are kept."


class InputError(ValueError):
    """A file, setting or argument cannot be used. The message says where, why and what to do."""


class UnfitError(ValueError):
    """These rows cannot determine this model. The run records the reason and goes on."""


def tell(message: str) -> None:
    """Prints from inside the workflow, so that `scsol run` shows the message while it hides the scheduler's log."""
    print("".join(f"{FOR_THE_USER}{line}\n" for line in message.splitlines()), end="", file=sys.stderr, flush=True)
