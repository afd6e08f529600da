"""/v1/taggers"""

from senseline_service.api.taggers import _splitting, _suggestions, _taggers
from senseline_service.api.taggers._predicting import OpenTagger

BLUEPRINTS = [_taggers.blueprint, _suggestions.blueprint, _splitting.blueprint]

__all__ = ["BLUEPRINTS", "OpenTagger"]
