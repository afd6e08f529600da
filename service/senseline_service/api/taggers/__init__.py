"""/v1/taggers"""

from senseline_service.api.taggers import _taggers
from senseline_service.api.taggers._predicting import OpenTagger

BLUEPRINTS = [_taggers.blueprint]

__all__ = ["BLUEPRINTS", "OpenTagger"]
