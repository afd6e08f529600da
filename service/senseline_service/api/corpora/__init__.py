"""/v1/corpora"""

from senseline_service.api.corpora import _corpora

BLUEPRINTS = [_corpora.blueprint]

__all__ = ["BLUEPRINTS"]
