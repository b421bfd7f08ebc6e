import pytest

from scsol import read_measurements
from scsol.resources import HOME


@pytest.fixture(scope="session")
def loxoprofen():
    return read_measurements(HOME / "data" / "raw" / "loxoprofen.csv")


@pytest.fixture(scope="session")
def oxaprozin():
    """As printed, with the misprint at 328 K and 120 bar."""
    return read_measurements(HOME / "data" / "raw" / "oxaprozin.csv")
