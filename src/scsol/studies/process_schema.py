"""What a process table must be before particle size is modelled from it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pandera.pandas as pa

from scsol.errors import InputError

MIN_SETTINGS, MAX_RUNS = 10, 10_000
# A network's time grows with the square of its inputs, of which a categorical factor brings one for each level.
MAX_INPUTS = 60


def validate(rows: pd.DataFrame, factors: Sequence[str], response: str, name: str) -> pd.DataFrame:
    """`rows` also has `line`, and `name` is what messages call the table."""
    try:
        return _schema(rows, factors, response).validate(rows, lazy=True)
    except pa.errors.SchemaErrors as errors:
        faults = []
        for error in errors.schema_errors:
            cases = error.failure_cases
            at_fault = cases["index"].dropna().tolist() if isinstance(cases, pd.DataFrame) and "index" in cases else []
            place = f", line {rows['line'][at_fault[0]]}" if at_fault else ""
            column = f", column {error.schema.name!r}" if error.schema.name else ""
            faults.append(f"{name}{place}{column}: {getattr(error.check, 'error', None) or 'a value is missing'}.")
        raise InputError("\n".join(faults)) from None


def _schema(rows: pd.DataFrame, factors: Sequence[str], response: str) -> pa.DataFrameSchema:
    numeric = [factor for factor in factors if pd.api.types.is_numeric_dtype(rows[factor])]
    categorical = [factor for factor in factors if factor not in numeric]
    finite = pa.Check(np.isfinite, error="the value is not finite")
    return pa.DataFrameSchema(
        {
            **{factor: pa.Column(float, finite, coerce=True) for factor in numeric},
            **{factor: pa.Column(str) for factor in categorical},
            response: pa.Column(float, [finite, pa.Check.gt(0, error="a size must be positive")], coerce=True),
        },
        checks=[
            pa.Check(lambda table: len(table) <= MAX_RUNS, error=f"a study takes at most {MAX_RUNS:,} runs"),
            pa.Check(
                lambda table: len(table.drop_duplicates(factors)) >= MIN_SETTINGS,
                error=f"a study needs at least {MIN_SETTINGS} different settings of the factors",
            ),
            pa.Check(lambda table: table[response].nunique() > 1, error="every run has the same size"),
            pa.Check(
                lambda table: len(numeric) + int(table[categorical].nunique().sum()) <= MAX_INPUTS,
                error=f"numeric factors and category levels number more than {MAX_INPUTS}; name fewer `factors`",
            ),
        ],
    )
