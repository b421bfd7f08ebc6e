"""What the cells of a process table show: a factor is set, at a few levels and to a plan; an outcome is measured."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from scsol.reading.text.cells import absence, one_spelling, parse_number
from scsol.reading.text.substances import NAME, is_substance

# Share of a column's variance that the other factors may explain, in an exact plan and in one that has lost runs.
EXACT_OVERLAP, LOOSE_OVERLAP = 0.02, 0.15
# Logged values are one set point if they are this close, as a share of the gap to the next.
_JITTER = 0.12
_MOST_LEVELS = 12


@dataclass(frozen=True, eq=False)
class RunColumn:
    header: str
    cells: Sequence[str]

    @cached_property
    def numbers(self) -> NDArray[np.float64] | None:
        """NaN where a cell has none. None for a column of text, such as "PVP" or "1:2"."""
        found = [None if ":" in cell else parse_number(cell) for cell in self.cells]
        values = np.array([number.value if number else np.nan for number in found])
        return values if 2 * np.isfinite(values).sum() > sum(not absence(cell) for cell in self.cells) else None

    @cached_property
    def missing(self) -> NDArray[np.bool_]:
        return np.array([not cell if self.numbers is None else bool(absence(cell)) for cell in self.cells])

    @cached_property
    def values(self) -> NDArray[np.float64]:
        """The different numbers, in order."""
        return np.empty(0) if self.numbers is None else np.unique(self.numbers[np.isfinite(self.numbers)])

    @cached_property
    def codes(self) -> NDArray[np.intp]:
        """Each run's level. Values logged about a set point, as 99.8 and 100.3 bar, share one."""
        if self.numbers is None:
            return pd.factorize(pd.Series(one_spelling(list(self.cells))))[0]
        return np.searchsorted([level[-1] for level in self.logged_levels] or self.values, self.numbers)

    @cached_property
    def logged_levels(self) -> list[NDArray[np.float64]]:
        """The different numbers in tight groups, if they wander about a few set points. Otherwise none."""
        if self.numbers is None or self.is_round:
            return []
        gaps = np.diff(self.values)
        widest = np.argsort(-gaps, kind="stable")
        for count in range(min(_MOST_LEVELS, len(self.cells) // 2, len(gaps)), 1, -1):
            cuts = np.sort(widest[: count - 1])
            groups = np.split(self.values, cuts + 1)
            # One close pair may be a follow-up run, while a gauge wanders at most levels.
            wanders = sum(len(group) > 1 for group in groups) > count / 2
            if wanders and max(map(np.ptp, groups)) < _JITTER * gaps[cuts].min():
                return groups
        return []

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        return np.unique(self.codes[~self.missing], return_counts=True)[1]

    @cached_property
    def is_round(self) -> bool:
        """Whether the numbers are such as people choose: even steps, or 2, 7.5, 120."""
        digits = [f"{abs(value):.6e}"[:8].replace(".", "").rstrip("0") for value in self.values]
        chosen = [
            len(text) < 2 or (len(text) <= 3 and (text[-1] == "5" or value % 10 == 0))
            for text, value in zip(digits, self.values, strict=True)
        ]
        gaps = np.diff(self.values)
        return self.numbers is not None and bool(all(chosen) or (len(gaps) > 1 and np.allclose(gaps, gaps[0])))

    @property
    def looks_set(self) -> bool:
        """Whether its levels come back, as measured values do not, or are round."""
        runs, levels = self.counts.sum(), len(self.counts)
        is_few = levels <= max(2, min(_MOST_LEVELS, runs / 2)) or levels <= runs / 5
        has_followed_up = self.counts[self.counts > 2].sum() >= runs / 2  # a design, then runs between its levels
        return bool(is_few or has_followed_up or self.is_round)

    @cached_property
    def names_substances(self) -> bool:
        """Whether most of its categories are substances or their mixtures, which are put in and do not come out."""
        if self.numbers is not None:
            return False
        levels = [re.findall(NAME, cell) for cell in set(self.cells) if not absence(cell)]
        return 2 * sum(bool(words) and all(map(is_substance, words)) for words in levels) >= len(levels) > 0

    @property
    def is_sparse(self) -> bool:
        return bool(5 * self.missing.sum() > len(self.cells))

    def lacks_a_number_beside(self, sizes: "RunColumn") -> bool:
        return self.numbers is not None and bool((np.isnan(self.numbers) & ~sizes.missing).any())

    @property
    def is_ratio(self) -> bool:
        return all(re.fullmatch(r"[\d., ]+:[\d.,: ]+", cell) for cell in self.cells)

    @property
    def is_numbering(self) -> bool:
        """Whether it counts 1, 2, 3, allowing for runs that were struck out."""
        values = self.values
        is_whole = len(values) > 1 and not (values % 1).any()
        return bool(is_whole and values[0] >= 0 and np.ptp(values) < 1.3 * len(values))

    @property
    def counts_groups(self) -> bool:
        """Whether its levels are 1, 2, 3, bare or behind one word, as in "Day 1" and "R2". 0 and 1 are a switch."""
        if self.numbers is not None:
            return self.is_numbering and self.values[0] <= 1 < self.values[-1]
        found = [re.fullmatch(r"(\D+?) ?0?(\d{1,2})", cell.casefold()) for cell in self.cells]
        words, numbers = {each and each[1] for each in found}, {int(each[2]) for each in found if each}
        return len(words) == 1 and len(numbers) > 1 and numbers == set(range(1, len(numbers) + 1))

    @property
    def has_each_value_once(self) -> bool:
        return bool(len(self.counts) == self.counts.sum() > max(2, 0.8 * len(self.cells)))

    @property
    def is_coded(self) -> bool:
        return len(self.values) > 1 and (self.values[0] == -self.values[-1] or self.is_numbering)

    @property
    def is_in_blocks(self) -> bool:
        """Whether all the runs of each level follow each other."""
        return bool(np.count_nonzero(np.diff(self.codes)) == len(self.counts) - 1)

    @property
    def imbalance(self) -> float:
        """0 if each category is run equally often, or each number as often as its mirror about the centre."""
        even = self.counts.mean() if self.numbers is None else (self.counts + self.counts[::-1]) / 2
        return float(np.abs(self.counts - even).sum() / self.counts.sum())

    @cached_property
    def contrasts(self) -> NDArray[np.float64]:
        raw = self.codes[:, None] if self.numbers is not None else self.codes[:, None] == np.unique(self.codes)[1:]
        return raw - raw.mean(axis=0)


def settings_of(columns: Sequence[RunColumn]) -> NDArray[np.intp]:
    """A number for each run, shared by those with the same levels of all `columns`."""
    numbers = np.zeros(1, np.intp)
    for column in columns:
        numbers = pd.factorize(numbers * (len(column.cells) + 1) + column.codes)[0]
    return numbers


def count_settings(columns: Sequence[RunColumn]) -> int:
    return int(settings_of(columns).max()) + 1


def fixes(columns: Sequence[RunColumn], column: RunColumn) -> bool:
    return count_settings([*columns, column]) == count_settings(columns)


def overlaps(columns: Sequence[RunColumn]) -> list[float]:
    """For each column, the share of its variance that a straight line in the others explains."""
    contrasts = np.hstack([column.contrasts for column in columns])
    owner = np.repeat(range(len(columns)), [column.contrasts.shape[1] for column in columns])
    products = contrasts.T @ contrasts
    # The small ridge makes a column that is a sum of others come out at 1, not singular.
    inflation = np.diag(np.linalg.inv(products + 1e-9 * np.diag(np.diag(products)))) * np.diag(products)
    alone = [np.diag(np.linalg.inv(own := column.contrasts.T @ column.contrasts)) * np.diag(own) for column in columns]
    return [float(np.mean(1 - own / inflation[owner == index])) for index, own in enumerate(alone)]


def planned(columns: Sequence[RunColumn], exactly: bool) -> list[RunColumn]:
    """Those that are balanced and independent of each other, as in a factorial, composite or Taguchi design."""
    most_overlap, most_imbalance = (EXACT_OVERLAP, 0.01) if exactly else (LOOSE_OVERLAP, 0.21)
    kept = [column for column in columns if column.imbalance <= most_imbalance]
    while kept and max(shares := overlaps(kept)) > most_overlap:
        kept.pop(max(range(len(kept)), key=lambda index: (round(shares[index], 6), index)))
    return kept


def is_varied_alone(column: RunColumn, others: Sequence[RunColumn]) -> bool:
    """Whether it leaves its usual level only while the others stand still, as when one factor is tried at a time."""
    usual, rest = column.codes == np.bincount(column.codes).argmax(), settings_of(others)
    return bool(others) and len(set(rest[~usual])) == 1 and rest[~usual][0] in rest[usual]


def strays_between_replicates(column: RunColumn, plan: Sequence[RunColumn]) -> bool:
    """Whether most settings of a replicated `plan` have values of their own. Set levels come back, even if nested."""
    by_setting = pd.Series(column.codes).groupby(settings_of(plan)) if len(plan) > 1 else ()
    patterns = [tuple(sorted(codes)) for _, codes in by_setting]
    return len(set(patterns)) > len(patterns) / 2 and any(len(set(each)) > 1 for each in patterns)


def responds_to(others: Sequence[RunColumn], column: RunColumn) -> bool:
    """Whether the `others` are varied one at a time, in a series of runs each, and it moves in most of those series."""
    is_one_at_a_time = count_settings(others) <= 1 + sum(len(other.counts) - 1 for other in others)
    if len(others) < 2 or not is_one_at_a_time or not fixes(others, column):
        return False
    moves = []
    for varied in others:
        rest = settings_of([other for other in others if other is not varied])
        levels = pd.DataFrame({"varied": varied.codes, "own": column.codes}).groupby(rest).nunique()
        moves += (levels["own"][levels["varied"] > 1] > 1).tolist()
    return 1 < len(moves) <= len(others) and sum(moves) > len(moves) / 2


def p_of_effect(column: RunColumn, others: Sequence[RunColumn], sizes: RunColumn) -> float:
    """The F test of its effect on ln size among runs that agree in the `others`. 0 if that cannot be tested."""
    from scipy.special import fdtrc  # slow to import, and few tables get here

    if sizes.numbers is None:
        return 0.0
    sized = sizes.numbers > 0
    settings, own = settings_of(others)[sized], pd.get_dummies(column.codes[sized], dtype=float)
    table = own.assign(ln_size=np.log(sizes.numbers[sized]))
    within = (table - table.groupby(settings).transform("mean")).to_numpy()
    levels, ln_size = within[:, :-1], within[:, -1]
    effects, _, effect_df, _ = np.linalg.lstsq(levels, ln_size, rcond=1e-9)
    explained, left = ((levels @ effects) ** 2).sum(), ((ln_size - levels @ effects) ** 2).sum()
    error_df = len(settings) - len(set(settings)) - effect_df
    if not (effect_df and error_df > 0 and left > 0):
        return 0.0
    return float(fdtrc(effect_df, error_df, explained / effect_df / (left / error_df)))


def is_point_type(column: RunColumn, others: Sequence[RunColumn]) -> bool:
    """Whether it only tells centre, axial and corner points apart."""
    centred = [other for other in others if other.numbers is not None and len(other.counts) in (3, 5)]
    if len(centred) < 2 or not (column.numbers is None or np.abs(column.values).max() <= 3):
        return False
    off_centre = np.sum([other.codes != len(other.counts) // 2 for other in centred], axis=0)
    return fixes([RunColumn("", list(map(str, off_centre)))], column)
