"""A tagger as a backend of Label Studio and of INCEpTION."""

from senseline_service.integrations import _inception_views, _label_studio_views

BLUEPRINTS = [_label_studio_views.blueprint, _inception_views.blueprint]
