"""One module for each kind of job: its spec, stages and results."""

from senseline_worker.jobs._corpus import CORPUS
from senseline_worker.jobs._experiment import EXPERIMENT
from senseline_worker.jobs._inception import Document, Layer
from senseline_worker.jobs._plans import dataset_of, forget_data, plan_of
from senseline_worker.jobs._projection import PROJECTION
from senseline_worker.jobs._stage import JobFailedError, Stage
from senseline_worker.jobs._tagger import TAGGER, lexicon_of, load_training_set, open_encoder

__all__ = [
    "CORPUS",
    "EXPERIMENT",
    "PROJECTION",
    "TAGGER",
    "Document",
    "JobFailedError",
    "Layer",
    "Stage",
    "dataset_of",
    "forget_data",
    "lexicon_of",
    "load_training_set",
    "open_encoder",
    "plan_of",
]
