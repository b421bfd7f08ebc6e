"""Single points that lie off the rest of their series, and which of them are off by a power of ten."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from scsol.audit.expectation import Floats, Mask
from scsol.audit.finding import Finding, finding, times
from scsol.audit.points import Points, Positions
from scsol.audit.remedies import corrections_for, errata_for
from scsol.datasets.holds import scientific

_DECADE = np.log(10)
_OUTLIER_LN = np.log(1.8)
# A replicate that agrees with the rest of the series rules out that the model is what is off.
_OUTLIER_BESIDE_A_REPLICATE_LN = np.log(1.5)
_SLIP_LN = np.log(4.5)
# A look at the logbook costs less than a wrong fit, so one point is reported on less evidence than the model asks.
_SUSPECT_LN, _SUSPECT_LOG_ODDS = np.log(2.15), 1.0
_USUAL_SCATTER_LN, _POINTS_TO_JUDGE_SCATTER = np.log(1.4), 12
_LISTED_SINGLY = 6


def check(points: Points, *, is_intact: bool) -> Iterator[Finding]:
    """A series `is_intact` if no other check has taken rows from it."""
    is_off, departure = _judge(points, is_intact)
    rows, implied = points.rows, (points.y - departure)[points.of_row]
    residual = logit(rows.mole_fraction.to_numpy()) - implied
    is_slip = np.abs(departure) > _SLIP_LN
    yield from _report(rows, points.positions(is_off & is_slip), residual, slip=True)
    yield from _report(rows, points.positions(is_off & ~is_slip), residual, slip=False)
    if len(points) >= _POINTS_TO_JUDGE_SCATTER and (scatter := np.median(np.abs(departure))) > _USUAL_SCATTER_LN:
        yield finding(
            rows,
            "scatter",
            "warning",
            f"the points follow no smooth trend: half of them are off by a factor of over {np.exp(scatter):.2g}.",
            "Check that the columns were not sorted apart, and that the rows are of one compound in one solvent.",
        )


def _judge(points: Points, is_intact: bool) -> tuple[Mask, Floats]:
    """Which points are off, and how far each is from what the others imply."""
    majority = _majority(points)
    is_outvoted = majority != np.arange(len(points))
    is_off, departure = np.zeros(len(points), bool), np.zeros(len(points))
    has_rival = np.bincount(points.condition)[points.condition] > 1
    allowed = np.where(has_rival, _OUTLIER_BESIDE_A_REPLICATE_LN, _OUTLIER_LN)
    parts = [part[~is_outvoted[part]] for part in points.parts]
    for number, part in enumerate(parts):
        fit = points.fit_to(part) if number or is_outvoted.any() else points.fit
        departure[part], log_odds = fit.departures(np.eye(len(part), dtype=bool))
        is_off[part] = fit.is_outlier & (np.abs(departure[part]) > allowed[part])
    if len(parts) == 1:
        # With a fault taken out its neighbours have lost their support, so they must then be much further off.
        least = _SUSPECT_LN if is_intact and not is_off.any() else _SLIP_LN
        log_odds[is_off[part] | (np.abs(departure[part]) < least)] = -np.inf
        is_off[part[log_odds.argmax()]] |= log_odds.max() > _SUSPECT_LOG_ODDS
    # A replicate is judged by the others of its condition, unless they are the ones that are off.
    outvoted, winner = np.flatnonzero(is_outvoted), majority[is_outvoted]
    departure[outvoted] = points.y[outvoted] - points.y[winner] + departure[winner] * is_off[winner]
    is_off[outvoted] = np.abs(departure[outvoted]) > _OUTLIER_LN
    return is_off, departure


def _majority(points: Points) -> Positions:
    """For each point, the one that has most of its condition's rows. Where none has, itself."""
    rows = np.bincount(points.of_row)
    winners = np.flatnonzero(2 * rows > np.bincount(points.condition, rows)[points.condition])
    of_condition = np.full(points.condition.max() + 1, -1)
    of_condition[points.condition[winners]] = winners
    return np.where(of_condition[points.condition] < 0, np.arange(len(points)), of_condition[points.condition])


def _report(rows: pd.DataFrame, positions: Positions, residual: Floats, *, slip: bool) -> Iterator[Finding]:
    y = rows.mole_fraction.to_numpy()
    for group in [positions] if len(positions) > _LISTED_SINGLY else positions[:, None]:
        worst = group[np.argmax(np.abs(residual[group]))]
        row, implied = rows.iloc[worst], expit(logit(y[worst]) - residual[worst])
        evidence = (
            f"y = {scientific(y[worst])} at {row.temperature_k:g} K and {row.pressure_bar:g} bar is "
            f"{times(y[worst] / implied)} the {scientific(implied, 2)} that the other points imply."
        )
        if len(group) > 1:
            evidence = f"{len(group)} points lie far off the rest. The worst is line {row.line}, where {evidence}"
        if slip:
            likely = {each: scientific(y[each] / 10 ** np.round(residual[each] / _DECADE)) for each in group}
            reason = "A likely power-of-ten slip" + (f" for {likely[worst]}." if len(group) == 1 else ".")
            fix = f"A likely power-of-ten slip: check whether line {row.line} should read {likely[worst]}."
            erratum = errata_for(rows, group, "exclude", reason)
            correction = corrections_for(rows, group, list(likely.values()), "A power-of-ten slip.")
            yield finding(rows.iloc[group], "slip", "error", evidence, fix, erratum, correction)
        else:
            fix = "Check the temperature, pressure and solubility against the source, or measure again."
            erratum = errata_for(rows, group, "exclude", "Far from what the other points imply.")
            correction = corrections_for(rows, group, None, "Checked against the source.")
            yield finding(rows.iloc[group], "outlier", "warning", evidence, fix, erratum, correction)
