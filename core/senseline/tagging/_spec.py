"""A tagger's spec."""

from collections.abc import Mapping
from typing import Any

from senseline.base import InputError, Option, look_up, reject_unknown
from senseline.corpus import DatasetInfo
from senseline.experiment import (
    DEFAULT_PRESET,
    PRESETS,
    Plan,
    Selection,
    check_models,
    distinct,
    parse_blocks,
    with_networks,
)
from senseline.models import MODELS, Available

MAX_MODELS = 8
TAGGER_PRESETS = ("auto", "quick", "contextual", "classic")
NAME = Option("name", str, None, "A name for your own use.")
_PRESET = Option("preset", str, None, "", choices=TAGGER_PRESETS)


def make_tagger_plan(spec: Mapping[str, Any], available: Available) -> Plan:
    """`model` is a model, several to use together, or the name of a preset whose models to take.

    The filled spec names that preset in `preset`, which is taken again where `model` is left out.
    """
    reject_unknown(spec, ("name", "model", "preset"), "field")
    given, preset = spec.get("model") or _PRESET.parse(spec.get("preset"), "preset") or DEFAULT_PRESET, None
    if isinstance(given, str):
        chosen = look_up(
            {**MODELS, **{name: PRESETS[name] for name in TAGGER_PRESETS}}, "model", given, "model"
        )
        if chosen.name in PRESETS:
            given, preset = PRESETS[chosen.name].resolve(available.info)["models"], chosen.name
    try:
        blocks = [with_networks(block, available.info) for block in parse_blocks(MODELS, "model", given)]
        if sum(block.size() for block in blocks) > MAX_MODELS:
            message = f"A tagger joins at most {MAX_MODELS} models. Compare more in an experiment."
            raise InputError(message, code="grid_too_large", field="model")
        check_models(blocks, available)
    except InputError as error:
        listed = isinstance(spec.get("model"), list)
        error.field = (
            (error.field or "")
            .replace("models" if listed else "models[0]", "model")
            .replace("models", "model")
        )
        raise
    filled = {"name": NAME.parse(spec.get("name"), "name"), "model": [block.as_dict() for block in blocks]}
    return expand_tagger(filled | {"preset": preset}, available.info)


def expand_tagger(spec: dict[str, Any], info: DatasetInfo) -> Plan:
    """A plan with models and no runs."""
    models = [model for model, _ in distinct(parse_blocks(MODELS, "model", spec["model"])).values()]
    return Plan(spec, info.words, Selection(frozenset(), {}, False), models, [], [])
