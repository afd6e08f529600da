"""Everything on offer, as data for the API and the reference page."""

from collections.abc import Iterable, Mapping
from typing import Any

from senseline.base import Method, Option
from senseline.clustering import ALGORITHMS
from senseline.contrasts import CONTRAST_OPTIONS
from senseline.corpus import UPLOAD_OPTIONS
from senseline.corpus.readers import READERS
from senseline.evaluation import MEASURES
from senseline.experiment import PRESETS, SEPARABILITY_OPTIONS, SHARED_AXES, SPEC_OPTIONS
from senseline.indexing import CORPUS_OPTIONS
from senseline.models import MODELS, WEIGHTINGS

CATALOGUE: dict[str, Mapping[str, Method]] = {
    "models": MODELS,
    "weightings": WEIGHTINGS,
    "algorithms": ALGORITHMS,
    "measures": MEASURES,
    "presets": PRESETS,
    "formats": READERS,
}
OPTION_SETS = {
    "upload": UPLOAD_OPTIONS,
    "corpus": CORPUS_OPTIONS,
    "spec": (*SHARED_AXES, *SPEC_OPTIONS),
    "contrast": CONTRAST_OPTIONS,
    "separability": SEPARABILITY_OPTIONS,
}


def _options(options: Iterable[Option]) -> list[dict[str, Any]]:
    return [
        {"name": o.name, "help": o.help, "default": o.default, "required": o.required, "schema": o.schema()}
        for o in options
    ]


def catalogue() -> dict[str, list[dict[str, Any]]]:
    """The models, weightings, algorithms, measures, presets and formats, each with its options."""
    methods = {
        kind: [{"name": m.name, "help": m.help, "options": _options(m.options)} for m in registered.values()]
        for kind, registered in CATALOGUE.items()
    }
    return methods | {name: _options(options) for name, options in OPTION_SETS.items()}
