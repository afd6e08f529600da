"""Contrasts: which senses of which words differ by a variable, such as country or period."""

from senseline.contrasting._contrast import Contrast, run_contrast
from senseline.contrasting._reader import DEFAULT_SAMPLE, ContrastReader, sample_table
from senseline.contrasting._setup import Setup, set_up
from senseline.contrasting._spec import CONTRAST_OPTIONS, make_contrast_spec, models_of_run
from senseline.contrasting._word import BASES, PREDICTORS, Predict, WordContrast, cluster_names

__all__ = [
    "BASES",
    "CONTRAST_OPTIONS",
    "DEFAULT_SAMPLE",
    "PREDICTORS",
    "Contrast",
    "ContrastReader",
    "Predict",
    "Setup",
    "WordContrast",
    "cluster_names",
    "make_contrast_spec",
    "models_of_run",
    "run_contrast",
    "sample_table",
    "set_up",
]
