"""Fetching a plan's neural models before any work starts, and doing without them where that fails."""

from collections.abc import Callable, Mapping
from typing import Any

from senseline.base import Notice, reporter
from senseline.clustering import SHARED
from senseline.experiment._plan import Plan
from senseline.experiment._presets import DEFAULT_PRESET
from senseline.models import Available
from senseline.models.encoders import ModelUnavailableError, download, offered

# What the default preset filled in, and `classic` fills in otherwise.
_OF_THE_PRESET = {"models", "algorithms", "model"}
_FELL_BACK = (
    "This used the preset classic, which is far weaker than the default and cannot tell one sense from "
    "several."
)


def networks_of(plan: Plan) -> list[str]:
    return list(dict.fromkeys(name for model in plan.models for name in model.method.networks(model.values)))


def fetch_networks(plan: Plan, *, in_terminal: bool = False) -> dict[str, Any] | None:
    """Download what is missing. If the default cannot have its model, warn and return the spec for `classic`.

    A model that the user named is never replaced: its runs fail with the cause, and the others go on.
    """
    for name in filter(offered().__contains__, networks_of(plan)):
        try:
            download(name, in_terminal=in_terminal)
        except ModelUnavailableError as error:
            if plan.spec.get("preset") == DEFAULT_PRESET:
                reporter().warn(Notice("model_unavailable", f"{_FELL_BACK} {error}"))
                return _as_classic(plan.spec)
    return None


def _as_classic(spec: Mapping[str, Any]) -> dict[str, Any]:
    unset = {
        option.name for option in SHARED if option.name != "k" and spec.get(option.name) == option.default
    }
    return {name: value for name, value in spec.items() if name not in _OF_THE_PRESET | unset} | {
        "preset": "classic"
    }


def with_networks_fetched(plan: Plan, available: Available, make: Callable[[Any, Available], Plan]) -> Plan:
    """The plan to run in this process. `make` is what made `plan`."""
    instead = fetch_networks(plan, in_terminal=True)
    return make(instead, available) if instead else plan
