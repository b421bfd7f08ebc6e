import subprocess
import sys

import numpy as np
import pytest

from scsol.errors import InputError
from scsol.physics.co2 import density_kg_m3


def test_known_densities_and_the_effect_of_rounding_near_the_critical_point():
    assert density_kg_m3([308, 308, 308.15], [120, 80, 80]) == pytest.approx([768.4, 436, 419], abs=0.6)


def test_solid_co2_is_refused():
    with pytest.raises(InputError, match="no fluid density at 200 K"):
        density_kg_m3([308, 200], 120)


def test_the_fast_start_prints_nothing_and_gives_the_same_densities():
    states = "[[280], [300], [304.2], [308], [400]], [30, 60, 70, 74, 80, 200, 1000]"
    script = f"from scsol.physics.co2 import density_kg_m3; print(*density_kg_m3({states}).ravel())"
    usual, fast = (
        np.array(subprocess.check_output([sys.executable, "-c", start + script], env={}).split(), float)
        for start in ("", "from scsol.physics.coolprop import start_faster; start_faster(); ")
    )
    assert fast == pytest.approx(usual, rel=1e-7)
