import pandas as pd
import pytest

from scsol.analysis.region import MeasuredRegion, grid
from scsol.errors import UnfitError


def region_of(*states):
    return MeasuredRegion.of(pd.DataFrame(states, columns=["temperature_k", "pressure_bar"]))


def test_an_unmeasured_corner_of_the_ranges_is_outside():
    region = region_of((308, 100), (308, 400), (338, 100))
    assert region.contains([(308, 400), (315, 200), (338, 400), (340, 100)]).tolist() == [True, True, False, False]


def test_one_point_contains_only_itself():
    region = region_of((308, 100))
    assert region.contains([(308.15, 100), (310, 100), (308, 110)]).tolist() == [True, False, False]


def test_the_edge_is_neither_the_inside_nor_the_outside(design):
    region = MeasuredRegion.of(design)
    assert [region.on_edge(*state) for state in [(338, 400), (323, 400), (323, 250), (345, 400)]] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("states", "reason"),
    [
        (grid([307.4, 308.6], [100, 200, 300]), "only one isotherm"),
        (grid([308, 318, 328], [199, 201]), "only one pressure"),
        (grid([308, 318], [100, 200]), "at least 6 conditions"),
    ],
)
def test_drift_and_few_points_are_refused(states, reason):
    with pytest.raises(UnfitError, match=reason):
        MeasuredRegion.of(states).require(6)
