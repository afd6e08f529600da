"""/v1/contrasts"""

from senseline_service.api.contrasts import _contrasts

BLUEPRINTS = [_contrasts.blueprint]

__all__ = ["BLUEPRINTS"]
