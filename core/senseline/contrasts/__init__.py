"""Contrasts: which senses of which words differ by a variable, such as country or period."""

from senseline.contrasts._contrast import Contrast, run_contrast
from senseline.contrasts._evidence import Given
from senseline.contrasts._groups import make_groups, parse_bins, value_of
from senseline.contrasts._paragraph import contrast_methods
from senseline.contrasts._reader import DEFAULT_SAMPLE, ContrastReader, sample_table
from senseline.contrasts._setup import (
    CONTRAST_OPTIONS,
    Setup,
    make_contrast_spec,
    models_of_run,
    preview_groups,
    set_up,
)
from senseline.contrasts._word import BASES, PREDICTORS, WordContrast
