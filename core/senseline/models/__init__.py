"""Occurrences to vectors."""

from senseline.models._context_words import content_words, has_tags
from senseline.models._method import BLOCK, Available, Model
from senseline.models._registry import MODELS
from senseline.models._same_sense import SAME_SENSE, same_sense_probability
from senseline.models._second_order import forget_backgrounds
from senseline.models._weightings import WEIGHTINGS

__all__ = [
    "BLOCK",
    "MODELS",
    "SAME_SENSE",
    "WEIGHTINGS",
    "Available",
    "Model",
    "content_words",
    "forget_backgrounds",
    "has_tags",
    "same_sense_probability",
]
