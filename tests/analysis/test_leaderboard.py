import math

import pandas as pd

from scsol.analysis.leaderboard import leaderboards

UNFIT = math.nan


def board_of(**errors):
    metrics = (
        pd.DataFrame(errors).reset_index(names="series").melt("series", var_name="model", value_name="aard_percent")
    )
    training = metrics.assign(part="train", aard_percent=0.0)
    (board,) = leaderboards(pd.concat([metrics.assign(part="test"), training]).assign(protocol="kfold"))
    return board


def test_a_model_gains_nothing_by_skipping_hard_series():
    board = board_of(skips=[6, 7, 8, UNFIT, UNFIT], fits_all=[5, 6, 7, 50, 60])
    assert board.models.median_aard_percent.to_dict() == {"fits_all": 6, "skips": 7}
    assert (board.shared, board.series, board.models.unfit["skips"]) == (3, 5, 2)


def test_a_model_that_fits_few_series_is_unranked_and_shrinks_nothing():
    board = board_of(rare=[1, UNFIT, UNFIT, UNFIT], usual=[5, 6, 7, UNFIT])
    assert (board.shared, board.series) == (3, 3)
    assert board.models.index.tolist() == ["usual", "rare"]
    assert math.isnan(board.models.mean_rank["rare"])
