"""The specs of taggers and inductions."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from senseline.base import GRAINS, InputError, Item, Option, look_up, parse_options, reject_unknown
from senseline.clustering import SENSE_TREE
from senseline.corpus import DatasetInfo
from senseline.experiment import (
    DEFAULT_PRESET,
    MAX_RUNS,
    PRESETS,
    Plan,
    Selection,
    check_models,
    distinct,
    expand,
    make_plan,
    parse_blocks,
    with_networks,
)
from senseline.models import MODELS, Available

MAX_MODELS = 8
TAGGER_PRESETS = ("auto", "quick", "contextual", "classic")
NAME = Option("name", str, None, "A name for your own use.")
_PRESET = Option("preset", str, None, "", choices=TAGGER_PRESETS)
INDUCTION_OPTIONS = (
    NAME,
    Option("lemmas", str, None, "Only these words.", many=True),
    Option("grain", str, None, "How readily a word is split. Default: normal.", choices=GRAINS),
    Option("preset", str, None, "The method. Default: auto.", choices=TAGGER_PRESETS),
    Option("experiment", str, None, "Propose the clusters of one of this experiment's runs."),
    Option("run", int, None, "With `experiment`. Default: 1.", bounds=(1, MAX_RUNS)),
)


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


def make_induction_plan(
    spec: Mapping[str, Any], available: Available, experiment: Item | None = None
) -> tuple[Item, Item]:
    """The filled spec, and what `expand_induction` takes. `experiment` is the spec of the one to adopt."""
    reject_unknown(spec, [option.name for option in INDUCTION_OPTIONS], "field")
    if isinstance(lemmas := spec.get("lemmas"), str):  # as in an upload
        spec = {**spec, "lemmas": [lemma.strip() for lemma in lemmas.split(",")]}
    filled = parse_options(INDUCTION_OPTIONS, spec)
    if filled["run"] and not experiment:
        raise InputError("run needs an experiment.", field="run")
    if experiment and (filled["grain"] or filled["preset"]):
        raise InputError("An experiment has its own grain and preset. Leave them out.", field="experiment")
    try:
        if experiment:
            whole: Item = {"sense_level": None, "exclude_senses": None, "merge_senses": {}}
            own = experiment | whole | {"words": filled["lemmas"] or experiment["words"]}
            filled["run"] = filled["run"] or 1
        else:
            filled |= {"grain": filled["grain"] or "normal", "preset": filled["preset"] or DEFAULT_PRESET}
            own = make_plan(_as_experiment(filled, available.info), available).spec
        expand_induction(stored := {"spec": own, "run": filled["run"]}, available.info)
    except InputError as error:
        error.field = "lemmas" if error.field == "words" else error.field
        raise
    return filled, stored


def _as_experiment(spec: Item, info: DatasetInfo) -> Item:
    """Where the method has grains, a second run gives the next finer one."""
    has_grains = PRESETS[spec["preset"]].resolve(info)["algorithms"] == [{"type": SENSE_TREE.name}]
    grains = list(GRAINS[GRAINS.index(spec["grain"]) :][: 1 + has_grains])
    plain = {"k": "auto", "stability": 0, "separability": False}
    return plain | {
        "preset": spec["preset"],
        "words": spec["lemmas"],
        "grain": grains if has_grains else grains[0],
    }


def expand_induction(stored: Item, info: DatasetInfo) -> Plan:
    """Its first run is the one whose clusters are proposed."""
    plan = expand(stored["spec"], info)
    if (number := stored["run"]) is None:
        return plan
    if number > len(plan.runs) or not (run := plan.runs[number - 1]).models:
        raise InputError("The experiment has no such run with a model.", field="run")
    return replace(plan, models=list(run.models), algorithms=[run.algorithm], warnings=[])
