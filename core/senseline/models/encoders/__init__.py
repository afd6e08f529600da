"""The one interface to neural networks. ONNX Runtime and torch are imported only when a line is encoded."""

from senseline.models.encoders._cache import (
    KEEP_VECTORS,
    cache_folder,
    cache_size,
    cached_lines,
    clear_cache,
    trim_vectors,
)
from senseline.models.encoders._checkpoint import file_hash
from senseline.models.encoders._download import ModelUnavailableError, download, download_all, find
from senseline.models.encoders._interface import Passage, Readout, States
from senseline.models.encoders._network import NEEDS_EXTRA, Network, has_torch, open_network
from senseline.models.encoders._offer import (
    LARGE_BASE,
    PINNED,
    SAME_SENSE_BASE,
    default_networks,
    offered,
    resolve,
)
from senseline.models.encoders._tokenising import Text
