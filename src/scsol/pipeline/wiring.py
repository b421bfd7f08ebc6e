"""What the Snakefile calls before Snakemake builds its graph."""

import sys
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from scsol.errors import InputError, tell
from scsol.pipeline.publishing import refuse_foreign_reports
from scsol.pipeline.study_folder import Run, lock

_UNTIL_EXIT = ExitStack()


def start(overrides: Mapping[str, Any], is_main_process: bool) -> Run:
    """A cluster job reads the Snakefile too, but only the main process may lock or tidy the folder."""
    try:
        if not Path("data").is_dir():
            raise InputError("This is not a study folder: it has no data/. Make one with `scsol init DIR`.")
        run = Run.here(overrides)
        if is_main_process:
            _UNTIL_EXIT.enter_context(lock(Path()))
            refuse_foreign_reports()
            run.discard_what_cannot_be_trusted()
    except InputError as error:
        tell(str(error))
        sys.exit(2)
    except OSError as error:
        tell(f"{error.filename or 'The study folder'}: {error.strerror}. Mend that and run again.")
        sys.exit(2)
    return run
