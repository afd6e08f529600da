"""Occurrences to vectors."""

from senseline.models._context_words import content_words, has_tags
from senseline.models._method import BLOCK, Available, Model
from senseline.models._registry import MODELS, default_model
from senseline.models._same_sense import QUICK, SAME_SENSE
from senseline.models._same_sense_large import SAME_SENSE_LARGE
from senseline.models._second_order import forget_backgrounds
from senseline.models._weightings import WEIGHTINGS
