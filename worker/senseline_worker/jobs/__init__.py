"""One module for each kind of job: its spec, stages and results."""

from senseline_worker.jobs._agreement import AGREEMENT
from senseline_worker.jobs._contrast import CONTRAST
from senseline_worker.jobs._corpus import CORPUS
from senseline_worker.jobs._experiment import EXPERIMENT
from senseline_worker.jobs._inception import Document, Layer
from senseline_worker.jobs._induction import INDUCTION
from senseline_worker.jobs._kind import Draft, JobFailedError, Kind, Output, Stage, Write
from senseline_worker.jobs._plans import dataset_of, forget_data, open_encoded, plan_of
from senseline_worker.jobs._projection import PROJECTION
from senseline_worker.jobs._registry import KINDS
from senseline_worker.jobs._scan import SCAN, open_scan
from senseline_worker.jobs._tagger import TAGGER, learn_word, lexicon_of
from senseline_worker.jobs._view import VIEW
