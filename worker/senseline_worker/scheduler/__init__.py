"""Claims, retries, the order of stages, and the reconciler."""

from senseline_worker.scheduler._lifecycle import refit, remove, reopen, start
from senseline_worker.scheduler._reconciler import reconcile
from senseline_worker.scheduler._units import claim, work
