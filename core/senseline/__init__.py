"""Compare ways of representing and clustering concordance lines by how well they recover word senses.

The names in `__all__` are the public API, and stay compatible. Modules with an underscore are not.
"""

from importlib.metadata import version as _version

from senseline._direct import agreement, cluster, score
from senseline._errors import InputError
from senseline.corpus._background import Corpus
from senseline.corpus._corpora import read_corpus
from senseline.corpus._dataset import Dataset, make_dataset, read_dataset
from senseline.corpus._occurrence import Occurrence
from senseline.experiment._results import Results, run_experiment
from senseline.tagging._tagger import Tagger, fit_tagger

__version__ = _version("senseline")
__all__ = [
    "Corpus",
    "Dataset",
    "InputError",
    "Occurrence",
    "Results",
    "Tagger",
    "__version__",
    "agreement",
    "cluster",
    "fit_tagger",
    "make_dataset",
    "read_corpus",
    "read_dataset",
    "run_experiment",
    "score",
]
