"""Every kind of job."""

from senseline_worker.jobs._agreement import AGREEMENT
from senseline_worker.jobs._contrast import CONTRAST
from senseline_worker.jobs._corpus import CORPUS
from senseline_worker.jobs._experiment import EXPERIMENT
from senseline_worker.jobs._induction import INDUCTION
from senseline_worker.jobs._projection import PROJECTION
from senseline_worker.jobs._scan import SCAN
from senseline_worker.jobs._tagger import TAGGER
from senseline_worker.jobs._view import VIEW

KINDS = {
    kind.name: kind
    for kind in (
        EXPERIMENT,
        CORPUS,
        SCAN,
        INDUCTION,
        TAGGER,
        CONTRAST,
        PROJECTION,
        VIEW,
        AGREEMENT,
    )
}
