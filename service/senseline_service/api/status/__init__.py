"""Health, metrics, and the methods on offer."""

from senseline_service.api.status import _status

BLUEPRINTS = [_status.blueprint]

__all__ = ["BLUEPRINTS"]
