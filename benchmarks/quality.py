"""`make bench-quality`, or `make bench-quality ARGS=senses`. The manual has the results.

The first run of a case with neural models encodes its lines, which takes up to an hour on one core. The
vectors are kept in .cache.
"""

import os
import sys

from threadpoolctl import threadpool_limits

from benchmarks.definitions import defined_lines, fit_match, missing_senses, right_definitions
from benchmarks.encoders import precision
from benchmarks.error_rate import error_rate
from benchmarks.findings import broda_mazur, leuven
from benchmarks.forms import forms
from benchmarks.inventories import definitions, fit_fits_none, fits_none
from benchmarks.labelling import labelling, new_lines
from benchmarks.parts_of_speech import parts_of_speech
from benchmarks.sense_sets import sense_sets
from benchmarks.senses import calibration, homonyms, one_sense, other_presets, semeval, senses, unseen
from benchmarks.timing import run_cases
from senseline import run_experiment
from senseline.models.encoders import KEEP_VECTORS
from tests.support.data import ROOT, SHARED


def polish():
    """Which neural model suits Polish."""
    names = ["xlm-roberta-base", "paraphrase-multilingual-MiniLM-L12-v2", "bert-base-multilingual-cased"]
    models, quick = [{"type": "transformer", "model": names}], {"min_size": 3, "stability": 0}
    results = run_experiment(unseen("polish-pseudowords"), models=models, algorithms=["agglo"], **quick)
    for run, model in zip(results.metrics(sort="run"), results.separability(), strict=True):
        print(f"{model['model']['model']}: ARI {run['ari']:.3f}, kNN quality {model['knn_quality']:.3f}")


if __name__ == "__main__":
    os.environ[KEEP_VECTORS] = "1"
    os.environ.setdefault("SENSELINE_CACHE_DIR", str(ROOT / ".cache"))
    os.environ["SENSELINE_WORDNETS"] = str(SHARED / "wordnets" / "oewn.xml.xz")
    cases = [senses, homonyms, one_sense, calibration, semeval, other_presets, precision]
    cases += [sense_sets, labelling, new_lines, polish, forms]
    cases += [broda_mazur, leuven, error_rate]
    cases += [right_definitions, defined_lines, missing_senses, parts_of_speech, definitions, fits_none]
    cases += [fit for fit in (fit_match, fit_fits_none) if fit.__name__ in sys.argv]  # they write files
    with threadpool_limits(1):
        run_cases({case.__name__: case for case in cases}, sys.argv[1:])
