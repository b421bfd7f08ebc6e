import pytest

from scsol.errors import InputError
from scsol.physics.units import parse_pressure_bar, parse_temperature_k


@pytest.mark.parametrize("text", ["308.15", "308,15 k", "35C", "35 °C", "35℃", "35 degC", "95F"])
def test_temperatures(text):
    assert parse_temperature_k(text) == 308.15


@pytest.mark.parametrize(
    "text", ["101.325", "10.1325MPa", "10132.5 kPa", "1.01325e7Pa", "100atm", "1469.595 psi", "100.31175 barg"]
)
def test_pressures(text):
    assert parse_pressure_bar(text) == pytest.approx(101.325, rel=1e-6)


@pytest.mark.parametrize("text", ["", "high", "nan", "-5", "20 K", "1,200 psi"])
def test_what_is_no_pressure_is_refused(text):
    with pytest.raises(InputError, match="not a pressure"):
        parse_pressure_bar(text)
