"""One module for each kind of job: its spec, stages and results."""

from senseline_worker.jobs._agreement import AGREEMENT
from senseline_worker.jobs._clusters import CLUSTERS
from senseline_worker.jobs._contrast import CONTRAST
from senseline_worker.jobs._corpus import CORPUS
from senseline_worker.jobs._entries import RUN_ENTRIES, TAGGER_ENTRIES
from senseline_worker.jobs._experiment import EXPERIMENT
from senseline_worker.jobs._inception import Document, Layer
from senseline_worker.jobs._kind import Draft, JobFailedError, Kind, Output, Stage, Write
from senseline_worker.jobs._plans import dataset_of, forget_data, plan_of
from senseline_worker.jobs._projection import PROJECTION
from senseline_worker.jobs._registry import KINDS
from senseline_worker.jobs._split import SPLIT
from senseline_worker.jobs._tagger import TAGGER, lexicon_of, load_part, load_training_set, open_encoder
from senseline_worker.jobs._vocabulary import VOCABULARY

__all__ = [
    "AGREEMENT",
    "CLUSTERS",
    "CONTRAST",
    "CORPUS",
    "EXPERIMENT",
    "KINDS",
    "PROJECTION",
    "RUN_ENTRIES",
    "SPLIT",
    "TAGGER",
    "TAGGER_ENTRIES",
    "VOCABULARY",
    "Document",
    "Draft",
    "JobFailedError",
    "Kind",
    "Layer",
    "Output",
    "Stage",
    "Write",
    "dataset_of",
    "forget_data",
    "lexicon_of",
    "load_part",
    "load_training_set",
    "open_encoder",
    "plan_of",
]
