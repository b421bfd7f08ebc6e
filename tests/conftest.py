import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference_data():
    """The folder that holds the third-party `data/` and `benchmark/`."""
    folder = os.environ.get("SCSOL_REFERENCE_DATA")
    if not folder:
        pytest.skip("needs third-party data: set SCSOL_REFERENCE_DATA")
    return Path(folder).resolve()
