"""The config: packaged defaults, the user's overrides, and the slice of it that each model gets."""

import re
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

import yaml

from scsol.errors import InputError
from scsol.models import registry
from scsol.recipe import Recipe
from scsol.resources import HOME

Config = dict[str, Any]

BUDGETS = ("quick", "thorough")
# The study that fits every model to every series.
COMPARISON = "comparison"
# The user's settings, then the options that `scsol analyze` was last given.
OWN_FILES = (Path("config/config.yaml"), Path("config/analyze.yaml"))


class _Loader(yaml.CSafeLoader):
    """Reads 1e-4 as the number that a scientist means; YAML 1.1 wants 1.0e-4."""


_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"[-+]?[\d.]+[eE][-+]?\d+$"), list("-+.0123456789"))


def load(overrides: Mapping[str, Any]) -> Config:
    """The config of the study in the working directory, under Snakemake's `--config` and `--configfile` values."""
    own = reduce(merge, [*(_read(path) for path in OWN_FILES if path.exists()), overrides])
    config = resolve(own)
    if own:
        validate(config)
    return config


def resolve(overrides: Mapping[str, Any]) -> Config:
    """The defaults under `overrides`, with each `{quick: ..., thorough: ...}` replaced by the chosen budget's value."""
    defaults = reduce(merge, map(_read, sorted((HOME / "config" / "defaults").glob("*.yaml"))))
    budget = overrides.get("budget", defaults["budget"])
    if budget not in BUDGETS:
        raise InputError(f"config: budget is {budget!r}; it must be quick or thorough.")
    defaults, own = _for_budget(defaults, budget), _for_budget(overrides, budget)
    config = merge(defaults, own)
    try:
        _stop_tuning_what_is_fixed(config, own)
        kinds = config.pop("kinds", {})
        config["studies"] = {
            name: merge(kinds.get(each.get("kind"), {}), each) for name, each in config["studies"].items()
        }
    except (AttributeError, TypeError):
        raise InputError("config: `studies` and `models` must map each name to a block of settings.") from None
    return config


def enabled_studies(config: Config) -> list[str]:
    wanted = config["studies"] if config["run_studies"] == "all" else config["run_studies"]
    return [name for name, block in config["studies"].items() if name in wanted and block.get("enabled", True)]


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


def _stop_tuning_what_is_fixed(config: Config, own: Config) -> None:
    """A hyperparameter that the user fixes leaves the default search space."""
    for name, model in own.get("models", {}).items():
        merged, fixed = config["models"][name], model.get("parameters", {})
        if "space" in merged:
            merged["space"] = {key: values for key, values in merged["space"].items() if key not in fixed}


def validate(config: Config) -> None:
    from scsol.config_checks import faults  # jsonschema is slow to import, and the defaults alone need no check

    schemas = (_read(HOME / "workflow" / "schemas" / f"{name}.schema.yaml") for name in ("config", "studies"))
    if found := faults(config, *schemas):
        raise InputError("\n".join(f"config: {fault}" for fault in found))


def _for_budget(value: Any, budget: str) -> Any:
    if not isinstance(value, Mapping):
        return value
    if set(value) == set(BUDGETS):
        return _for_budget(value[budget], budget)
    return {key: _for_budget(inner, budget) for key, inner in value.items()}


def _read(path: Path) -> Config:
    try:
        with path.open("rb") as file:
            content = yaml.load(file, _Loader) or {}
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(content, dict):
        raise InputError(f"{path} must hold `name: value` settings.")
    return content
