"""/v1/keys"""

from senseline_service.api.keys import _keys

BLUEPRINTS = [_keys.blueprint]

__all__ = ["BLUEPRINTS"]
