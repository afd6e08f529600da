"""Every kind of job."""

from senseline_worker.jobs._agreement import AGREEMENT
from senseline_worker.jobs._clusters import CLUSTERS
from senseline_worker.jobs._contrast import CONTRAST
from senseline_worker.jobs._corpus import CORPUS
from senseline_worker.jobs._entries import RUN_ENTRIES, TAGGER_ENTRIES
from senseline_worker.jobs._experiment import EXPERIMENT
from senseline_worker.jobs._projection import PROJECTION
from senseline_worker.jobs._split import SPLIT
from senseline_worker.jobs._tagger import TAGGER
from senseline_worker.jobs._vocabulary import VOCABULARY

KINDS = {
    kind.name: kind
    for kind in (
        EXPERIMENT,
        CORPUS,
        TAGGER,
        CONTRAST,
        PROJECTION,
        CLUSTERS,
        RUN_ENTRIES,
        TAGGER_ENTRIES,
        VOCABULARY,
        AGREEMENT,
        SPLIT,
    )
}
