"""One model, tuned and fitted on every split of one task."""

from typing import Any

from sklearn.utils._param_validation import InvalidParameterError

from scsol.errors import InputError
from scsol.evaluation.fitting import fit_task
from scsol.pipeline.bundle import Bundles, Unit, as_json
from scsol.pipeline.records import read_splits, read_task
from scsol.recipe import Recipe


def make(spec: dict[str, Any], inputs: Bundles) -> Unit:
    recipe = Recipe(**spec["recipe"])
    try:
        fits = fit_task(read_task(spec, inputs), recipe, read_splits(spec, inputs))
    except InvalidParameterError as error:
        raise InputError(f"config: models.{recipe.name}: {error}") from None
    return {"fits.json": as_json(fits)}
