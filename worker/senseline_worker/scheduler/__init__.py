"""Claims, retries, the order of stages, and the reconciler."""

from senseline_worker.scheduler._engine import KINDS, advance, claim, refit, work
from senseline_worker.scheduler._reconciler import reconcile

__all__ = ["KINDS", "advance", "claim", "reconcile", "refit", "work"]
