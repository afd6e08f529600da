"""The versions of the software on which a result depends."""

import platform
from functools import cache
from importlib.metadata import version

from senseline.clustering import has_metis

_PACKAGES = ("senseline", "numpy", "scipy", "numba", "scikit-learn", "onnxruntime", "tokenizers")


@cache
def software_versions() -> dict[str, str]:
    packages = (*_PACKAGES, *["pymetis"] * has_metis())
    return {name: version(name) for name in packages} | {"python": platform.python_version()}
