"""Compare ways of representing and clustering concordance lines by how well they recover word senses.

The names in `__all__` are the public API, and stay compatible. Modules with an underscore are not.
"""

from importlib.metadata import version as _version

from senseline._direct import agreement, cluster, score
from senseline._loading import load
from senseline.base import InputError, Items
from senseline.client import (
    Client,
    RemoteContrast,
    RemoteCorpus,
    RemoteDataset,
    RemoteResults,
    RemoteScan,
    RemoteSenseSets,
    RemoteTagger,
    ServiceError,
    connect,
)
from senseline.contrasts import Contrast, run_contrast
from senseline.corpus import Corpus, Dataset, Occurrence, make_dataset, read_dataset
from senseline.experiment import Results, run_experiment
from senseline.export import write_table
from senseline.indexing import IndexedCorpus, read_corpus
from senseline.scanning import Scan, run_scan
from senseline.tagging import SenseSets, Tagger, fit_tagger, induce_senses

__version__ = _version("senseline")
__all__ = [
    "Client",
    "Contrast",
    "Corpus",
    "Dataset",
    "IndexedCorpus",
    "InputError",
    "Items",
    "Occurrence",
    "RemoteContrast",
    "RemoteCorpus",
    "RemoteDataset",
    "RemoteResults",
    "RemoteScan",
    "RemoteSenseSets",
    "RemoteTagger",
    "Results",
    "Scan",
    "SenseSets",
    "ServiceError",
    "Tagger",
    "__version__",
    "agreement",
    "cluster",
    "connect",
    "fit_tagger",
    "induce_senses",
    "load",
    "make_dataset",
    "read_corpus",
    "read_dataset",
    "run_contrast",
    "run_experiment",
    "run_scan",
    "score",
    "write_table",
]
