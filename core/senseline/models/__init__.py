"""Occurrences to vectors."""

from senseline.models._context_words import content_words, has_tags
from senseline.models._method import BLOCK, Available, Model
from senseline.models._networks import default_networks, installed, resolve
from senseline.models._registry import MODELS
from senseline.models._second_order import forget_backgrounds
from senseline.models._weightings import WEIGHTINGS

__all__ = [
    "BLOCK",
    "MODELS",
    "WEIGHTINGS",
    "Available",
    "Model",
    "content_words",
    "default_networks",
    "forget_backgrounds",
    "has_tags",
    "installed",
    "resolve",
]
