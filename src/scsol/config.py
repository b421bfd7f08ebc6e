"""The config: packaged defaults, the user's overrides, and the slice of it that each model gets."""

from collections.abc import Mapping
from typing import Any

import yaml

from scsol.errors import InputError
from scsol.models import registry
from scsol.recipe import Recipe
from scsol.resources import HOME

Config = dict[str, Any]

BUDGETS = {"quick", "thorough"}


def resolve(overrides: Mapping[str, Any]) -> Config:
    """The defaults under `overrides`, with each `{quick: ..., thorough: ...}` replaced by the chosen budget's value."""
    defaults: Config = {}
    for path in sorted((HOME / "config" / "defaults").glob("*.yaml")):
        defaults = merge(defaults, yaml.load(path.read_bytes(), yaml.CSafeLoader))
    budget = overrides.get("budget", defaults["budget"])
    if budget not in BUDGETS:
        raise InputError(f"config: budget is {budget!r}; it must be quick or thorough.")
    return merge(_for_budget(defaults, budget), _for_budget(overrides, budget))


def merge(base: Mapping[str, Any], overrides: Mapping[str, Any]) -> Config:
    """Mappings merge key by key; any other value replaces the one beneath it."""
    merged = dict(base)
    for key, value in overrides.items():
        both_mappings = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = merge(base[key], value) if both_mappings else value
    return merged


def recipes(config: Config, study: str) -> list[Recipe]:
    """A model's tuning settings are the top-level ones, then its study's, then its own."""
    block = config["studies"][study]
    found = []
    for name in block["models"]:
        model = config["models"].get(name, {})
        estimator = model.get("estimator", name)
        registry.entry(estimator)
        space = model.get("space", {})
        tuning = {**config["tuning"], **block.get("tuning", {}), **model.get("tuning", {})} if space else {}
        found.append(Recipe(name, estimator, model.get("parameters", {}), space, tuning, config["seed"]))
    return found


def protocols(config: Config, study: str) -> dict[str, dict[str, Any]]:
    """The study's protocols, each with the top-level settings under the study's own."""
    own = config["studies"][study]["protocols"]
    return {name: {**config["protocols"][name], **settings} for name, settings in own.items() if settings is not None}


def labels(config: Config, study: str) -> dict[str, str]:
    """What the report calls each of the study's models."""
    return {
        recipe.name: config["models"].get(recipe.name, {}).get("label", registry.entry(recipe.estimator).label)
        for recipe in recipes(config, study)
    }


def _for_budget(value: Any, budget: str) -> Any:
    if not isinstance(value, Mapping):
        return value
    if set(value) == BUDGETS:
        return _for_budget(value[budget], budget)
    return {key: _for_budget(inner, budget) for key, inner in value.items()}
