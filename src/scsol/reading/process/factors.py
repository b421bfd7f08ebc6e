"""Which columns of a process table were set by the experimenter.

An outcome taken for a factor leaks the size into the model, and a factor left out turns its effect into scatter. So a
column that the cells do not place on either side stops the reading, with the declaration that settles it.
"""

import re
import shlex
from dataclasses import dataclass, field
from itertools import combinations

from scsol.errors import InputError
from scsol.reading.faults import quote
from scsol.reading.process import evidence
from scsol.reading.process.evidence import RunColumn, count_settings, fixes
from scsol.reading.process.names import has_unit, names_an_outcome, names_bookkeeping

MOST_CANDIDATES = 100
_HIGHEST_SCORE = 10
_OUTCOME, _COUNTER = "an outcome", "a run counter"
# Above the first p, a column has no clear effect on the size. Below the second, no count of replicates could have it.
_UNCLEAR_P, _BEYOND_DOUBT_P = 0.05, 0.001


@dataclass
class Roles:
    """Each dictionary gives the reason, by header. The `warned` are factors, and the `doubted` are not yet."""

    factors: list[RunColumn]
    left_out: dict[str, str] = field(default_factory=dict)
    doubted: dict[str, str] = field(default_factory=dict)
    warned: dict[str, str] = field(default_factory=dict)

    def besides(self, column: RunColumn) -> list[RunColumn]:
        return [other for other in self.factors if other is not column]

    def leave_out(self, column: RunColumn, reason: str) -> None:
        self.factors.remove(column)
        self.left_out[column.header] = reason

    def doubt(self, column: RunColumn, reason: str) -> None:
        self.factors.remove(column)
        self.doubted[column.header] = reason


def declare_factors(headers: list[str]) -> str:
    """The options, quoted so that they can be pasted into any shell where that is possible."""
    words = [shlex.quote(header) if re.search(r'["$`\\!]', header) else f'"{header}"' for header in headers]
    return " ".join(f"--factor{'=' if word[1] == '-' else ' '}{word}" for word in words)


def infer_roles(columns: list[RunColumn], response: str, file: str) -> Roles:
    position = [column.header for column in columns].index(response)
    before, after = columns[:position], columns[position + 1 :]
    roles = Roles([*before, *after])
    _drop_labels(roles)
    if not any(column in before for column in roles.factors):  # the size comes first, so position says nothing
        after = []
    unset = [
        column
        for column in roles.factors
        if not column.looks_set or column.is_sparse or (column in after and len(column.counts) > len(column.cells) / 2)
    ]
    roles.factors = [column for column in roles.factors if column not in unset]
    if sum(len(column.counts) if column.numbers is None else 1 for column in roles.factors) > MOST_CANDIDATES:
        raise InputError(f"{file} has over {MOST_CANDIDATES} possible factors and categories. Name them with --factor.")
    _drop_named_outcomes(roles)
    if any(column.lacks_a_number_beside(columns[position]) for column in roles.factors if column not in after):
        return roles  # a bad cell upsets the plan, and is the fault to report
    _drop_counters_beside_a_plan(roles)
    _drop_derived(roles, after)
    _judge_against_series(roles, after)
    _judge_against_plan(roles, after)
    _judge_repeats(roles, columns[position])
    _judge_numbered_groups(roles)
    _judge_unset(roles, unset, after)
    if roles.doubted:
        raise InputError(_refusal(roles, columns, file))
    return roles


def warn_of_declared(chosen: list[RunColumn]) -> dict[str, str]:
    """The user's choice stands, but an outcome among it would flatter every score."""
    return {
        column.header: "is headed like an outcome and its values look measured. An outcome makes the scores too good"
        for column in chosen
        if names_an_outcome(column.header) and not column.looks_set
    }


def _drop_labels(roles: Roles) -> None:
    for column in list(roles.factors):
        if not len(column.counts):
            roles.leave_out(column, "empty")
        elif names_bookkeeping(column.header):
            roles.leave_out(column, "bookkeeping")
        elif len(column.counts) == 1 and not column.missing.any():
            roles.leave_out(column, "constant")
        elif column.has_each_value_once and column.is_numbering and not has_unit(column.header):
            roles.leave_out(column, _COUNTER)
        elif column.has_each_value_once and column.numbers is None and not column.is_ratio:
            roles.leave_out(column, "a label for each run")


def _drop_named_outcomes(roles: Roles) -> None:
    """A header like "Dissolution temperature" or "Stirrer diameter" is overruled by a place in the plan."""
    plan = evidence.planned(roles.factors, exactly=True)
    for column in reversed(list(roles.factors)):
        if names_an_outcome(column.header) and not (column in plan and len(plan) > 1 and column.counts.min() > 1):
            roles.leave_out(column, _OUTCOME)


def _drop_counters_beside_a_plan(roles: Roles) -> None:
    """1, 2, 3 under a header with a unit could be hours, but not where the others are varied to a plan."""
    counters = [column for column in roles.factors if column.has_each_value_once and column.is_numbering]
    repeating = [column for column in roles.factors if not column.has_each_value_once]
    if counters and len(evidence.planned(repeating, exactly=False)) > 1:
        for column in counters:
            roles.leave_out(column, _COUNTER)


def _drop_derived(roles: Roles, after: list[RunColumn]) -> None:
    for column in list(roles.factors):
        others = [other for other in roles.besides(column) if other not in after]
        is_name = column.numbers is None or (column.is_numbering and not has_unit(column.header))
        finer = all(len(column.counts) > len(other.counts) and fixes([column], other) for other in others)
        if is_name and len(others) > 1 and finer and fixes(others, column):
            roles.leave_out(column, "a label for each setting")
        elif evidence.is_point_type(column, others):
            roles.leave_out(column, "the design's point type")
    # Of a coded column and its twin in real units, the coded one goes.
    kept_first = sorted(roles.factors, key=lambda each: each in after or each.is_coded)
    for column in reversed(kept_first):
        for other in roles.besides(column):
            is_twin = fixes([column], other)
            repeats = len(other.counts) <= (len(other.cells) - 2) / 2
            if repeats and (is_twin or column in after) and fixes([other], column):
                roles.leave_out(column, f"fixed by {quote(other.header)}")
                break
    for column in reversed(list(roles.factors)):
        if pair := _pair_that_fixes(column, roles.besides(column)):
            roles.leave_out(column, f"fixed by {quote(pair[0].header)} and {quote(pair[1].header)}")


def _pair_that_fixes(column: RunColumn, others: list[RunColumn]) -> tuple[RunColumn, ...]:
    """As pressure and temperature fix a density, or two shares the third. It has a value for nearly each pair."""
    coarser = [other for other in others if len(other.counts) < len(column.counts)]
    for pair in combinations(coarser if column.numbers is not None else [], 2):
        if count_settings(pair) <= min(len(column.cells) / 1.5, 1.25 * len(column.counts)) and fixes(pair, column):
            return pair
    return ()


def _judge_against_series(roles: Roles, after: list[RunColumn]) -> None:
    """Where factors are tried one at a time there is no balance to break, and an outcome may be as round as they."""
    for column in reversed([each for each in roles.factors if each not in after]):
        others = [other for other in roles.besides(column) if other not in after]
        if evidence.responds_to(others, column) and not column.names_substances:
            roles.doubt(column, "moves when the other factors are varied one at a time, so it may be an outcome")


def _judge_against_plan(roles: Roles, after: list[RunColumn]) -> None:
    plan, loose_plan = (evidence.planned(roles.factors, exactly) for exactly in (True, False))
    settings, of_all = count_settings(plan), count_settings(roles.factors)
    is_whole = len(plan) > 1 and (settings >= 0.75 * of_all or (settings >= 8 and settings > of_all / 2))
    for column in reversed(list(roles.factors)):
        if column in plan or not roles.besides(column):
            continue
        is_loosely_planned = column in loose_plan
        if column in after:
            if is_whole or (_adds_little(column, roles) and not is_loosely_planned):
                roles.leave_out(column, "an outcome, being right of the size and no part of the plan")
            elif not is_loosely_planned:
                roles.doubt(column, "stands right of the size, as outcomes do, but has few levels, as factors do")
        elif _is_set_outside_the_plan(column, roles, is_loosely_planned):
            continue
        elif is_whole or evidence.strays_between_replicates(column, plan):
            roles.doubt(column, "does not follow the balanced plan of the other factors, so it may be an outcome")
        elif not is_loosely_planned and not _is_amount(column) and fixes(roles.besides(column), column):
            _judge_never_changed_alone(column, roles)


def _is_amount(column: RunColumn) -> bool:
    return (has_unit(column.header) and column.numbers is not None) or column.is_ratio


def _is_set_outside_the_plan(column: RunColumn, roles: Roles, is_loosely_planned: bool) -> bool:
    others, adds_settings = roles.besides(column), not _adds_little(column, roles)
    if column.names_substances or evidence.is_varied_alone(column, others):
        return True
    if is_loosely_planned:
        return _is_amount(column) or adds_settings
    # A plan that has lost an axial run.
    return _is_amount(column) and adds_settings and evidence.overlaps([column, *others])[0] <= evidence.LOOSE_OVERLAP


def _judge_never_changed_alone(column: RunColumn, roles: Roles) -> None:
    """A word or a score that stands last before the size is most like an outcome."""
    reason = "is never changed on its own, so it may be an outcome"
    is_last, is_text = column is roles.factors[-1], column.numbers is None
    if is_last and (is_text or column.values[-1] <= _HIGHEST_SCORE):
        roles.doubt(column, reason)
    elif is_last or is_text or column.values[0] == 0:
        roles.warned[column.header] = reason


def _judge_repeats(roles: Roles, sizes: RunColumn) -> None:
    """A replicate's number or an analyst's name is balanced as a factor is, but would part replicates in a split.

    Only the sizes tell it from passes 1, 2, 3 or polymers A, B, C. They choose no factor: they raise the question.
    """
    for column in list(roles.factors):
        others = roles.besides(column)
        counts = _may_count_groups(column, others)
        is_name = column.numbers is None and not (column.is_ratio or has_unit(column.header) or column.names_substances)
        if not (others and (counts or is_name)) or _adds_little(column, roles):
            continue
        reason = "has no clear effect on the size of runs that are otherwise alike, so it may only mark replicates"
        p = evidence.p_of_effect(column, others, sizes)
        if counts and p > _UNCLEAR_P:
            roles.doubt(column, reason)
        elif p > (_BEYOND_DOUBT_P if counts else _UNCLEAR_P):
            roles.warned[column.header] = reason


def _judge_numbered_groups(roles: Roles) -> None:
    """1, 1, 2, 2 could be days or blocks, which may well shift the size."""
    for column in list(roles.factors):
        others = roles.besides(column)
        if others and column.is_in_blocks and _may_count_groups(column, others):
            reason = "numbers groups of consecutive runs, so it may be a block or a replicate"
            if _adds_little(column, roles) and len(column.counts) == 2:
                roles.doubt(column, reason)
            else:
                roles.warned[column.header] = reason


def _may_count_groups(column: RunColumn, others: list[RunColumn]) -> bool:
    """1, 2, 3 with no unit, unless the other factors are coded so too."""
    is_coded_design = any(other.is_numbering and not has_unit(other.header) for other in others)
    return column.counts_groups and not has_unit(column.header) and not is_coded_design


def _adds_little(column: RunColumn, roles: Roles) -> bool:
    """Whether the other factors tell nearly as many settings apart without it."""
    return count_settings(roles.besides(column)) > 0.75 * count_settings(roles.factors)


def _judge_unset(roles: Roles, unset: list[RunColumn], after: list[RunColumn]) -> None:
    """Columns with many values or many gaps. They are safe to leave out if the factors tell the runs apart."""
    settings = count_settings(roles.factors)
    for column in unset:
        runs, gaps = len(column.cells), int(column.missing.sum())
        if names_an_outcome(column.header):
            roles.left_out[column.header] = _OUTCOME
        elif column in after and roles.factors:
            roles.left_out[column.header] = "an outcome or a remark, being right of the size with no set levels"
        elif column.is_sparse and (column.counts.max() > 1 or column.is_round or settings < runs / 4):
            roles.doubted[column.header] = f"has no value in {gaps} of {runs} runs"
        elif column.is_sparse:
            roles.left_out[column.header] = f"no value in {gaps} of {runs} runs"
        elif column.numbers is None and roles.factors and fixes([column], roles.factors[0]):
            roles.left_out[column.header] = "a label for each setting"
        elif settings >= 0.7 * runs or (len(roles.factors) > 1 and settings >= max(6, runs / 4)):
            roles.left_out[column.header] = "measured, not set: its values hardly repeat"
        else:
            roles.doubted[column.header] = "has values that hardly repeat, so it may have been measured and not set"


def _refusal(roles: Roles, columns: list[RunColumn], file: str) -> str:
    sure = [column.header for column in roles.factors]
    gappy = [column.header for column in columns if column.header in roles.doubted and column.missing.any()]
    widest = [column.header for column in columns if column.header in {*sure, *roles.doubted} - set(gappy)]
    lines = [f"{file}: the table does not show which columns are factors."]
    lines += [f"Column {quote(header)} {reason}." for header, reason in roles.doubted.items()]
    lines.append("Name the columns that you set, as `factors` in the study's config block or on the command line.")
    if sure:
        lines.append(f"Without the doubtful: {declare_factors(sure)}")
    if widest != sure:
        lines.append(f"If you set them too: {declare_factors(widest)}")
    lines += [f"To use {quote(header)}, first fill its gaps, with 0 or 'none' if that is meant." for header in gappy]
    return "\n  ".join(lines)
