"""Fetching a plan's neural models before any work starts."""

from contextlib import suppress

from senseline.experiment._plan import Plan
from senseline.models.encoders import ModelUnavailableError, download_all, offered


def networks_of(plan: Plan) -> list[str]:
    return list(dict.fromkeys(name for model in plan.models for name in model.method.networks(model.values)))


def fetch_networks(plan: Plan, *, in_terminal: bool = False) -> None:
    """Download what is missing, or raise `ModelUnavailableError`. No model ever stands in for another.

    In a grid with other models, the runs of a missing one fail with the cause, and the others go on.
    """
    names = [name for name in networks_of(plan) if name in offered()]
    if plan.spec.get("preset") or len(plan.models) == 1:
        download_all(names, in_terminal=in_terminal)
        return
    for name in names:
        with suppress(ModelUnavailableError):
            download_all([name], in_terminal=in_terminal)
