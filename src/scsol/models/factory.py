"""Makes the estimators that the registry names."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Any

from scsol.errors import InputError
from scsol.models.registry import entry


def build(name: str, hyperparameters: Mapping[str, Any], context: Mapping[str, Any]) -> Any:
    """An unfitted estimator. Of `context` (`random_state`, `compound`, ...) it gets what its factory names."""
    factory, accepted = _factory(name)
    if "**" not in accepted and (unknown := sorted(hyperparameters.keys() - accepted)):
        raise InputError(f"{name} has no hyperparameter {', '.join(unknown)}. It has: {', '.join(sorted(accepted))}.")
    wanted = {key: value for key, value in context.items() if key in accepted}
    return factory(**{**entry(name).arguments, **wanted, **hyperparameters})


@cache
def _factory(name: str) -> tuple[Callable[..., Any], frozenset[str]]:
    """The factory and its arguments' names, with "**" if it takes any."""
    factory = resolve_name(f"scsol.models.{entry(name).factory}")
    parameters = inspect.signature(factory).parameters.values()
    return factory, frozenset("**" if each.kind is each.VAR_KEYWORD else each.name for each in parameters)
