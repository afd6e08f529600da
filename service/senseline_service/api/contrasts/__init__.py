"""/v1/contrasts"""

from senseline_service.api.contrasts import _contrasts

BLUEPRINTS = [_contrasts.blueprint, _contrasts.of_datasets]
