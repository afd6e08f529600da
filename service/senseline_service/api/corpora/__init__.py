"""/v1/corpora"""

from senseline_service.api.corpora import _corpora
from senseline_service.api.corpora._corpora import named_index

BLUEPRINTS = [_corpora.blueprint]

__all__ = ["BLUEPRINTS", "named_index"]
