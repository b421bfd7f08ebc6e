"""The comparison's tasks: every series on its own."""

import pandas as pd

from scsol.config import COMPARISON
from scsol.evaluation.task import Task
from scsol.models.conditions import CONDITIONS

_OF_THE_SOLUTE = ("compound", "smiles", "molar_mass_g_mol", "melting_point_k")


def comparison_tasks(rows: pd.DataFrame) -> list[Task]:
    """A task per series of a collection's `rows`, which keep their order."""
    tasks = []
    for series, own in rows.groupby("series"):
        solute = own.iloc[0][list(_OF_THE_SOLUTE)].dropna()
        context = {name: value for name, value in solute.items() if value != ""}
        measured = own[[*CONDITIONS, "mole_fraction", "uncertainty", "line"]].reset_index(drop=True)
        tasks.append(Task(COMPARISON, series, measured, CONDITIONS, "mole_fraction", context))
    return tasks
