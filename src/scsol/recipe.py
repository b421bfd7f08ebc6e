"""One model's slice of the config."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Recipe:
    """How a study fits the model `name`: a registry `estimator`, fixed `parameters`, and `tuning` over a `space`."""

    name: str
    estimator: str
    parameters: dict[str, Any] = field(default_factory=dict)
    space: dict[str, Any] = field(default_factory=dict)
    tuning: dict[str, Any] = field(default_factory=dict)
    seed: int = 0
