"""Validate an experiment's spec against a dataset and expand it into runs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from senseline.base import (
    InputError,
    Notice,
    Option,
    counted,
    listing,
    parse_options,
    reject_unknown,
    show,
    unknown,
)
from senseline.clustering import (
    ALGORITHMS,
    COVERED,
    GRAIN,
    SENSE_TREE,
    SHARED,
    Algorithm,
    K,
    check_size,
    uses_k,
)
from senseline.corpus import DatasetInfo, WordInfo, composed
from senseline.experiment._grid import Block, distinct, parse_axis, parse_blocks, unparse_axis
from senseline.experiment._plan import Plan
from senseline.experiment._presets import DEFAULT_PRESET, PRESETS
from senseline.experiment._selection import Selection, parse_merges
from senseline.experiment._separation import parse_separability
from senseline.models import MODELS, Available, Model
from senseline.models.encoders import resolve

MAX_RUNS = 20_000
MAX_CLUSTERINGS = 2_000_000  # runs × words × repeats
# Extras that multiply the work are on by default only up to these sizes.
_SMALL_WORD = 2_000
_FEW_RUNS = 10
_SUBSAMPLES = 10

SPEC_OPTIONS = (
    Option("name", str, None, "A name for your own use."),
    Option("preset", str, None, "A named grid, in place of models and algorithms.", choices=tuple(PRESETS)),
    Option("seed", int, 0, "The same spec and seed give the same result.", bounds=(0, 2**63 - 1)),
    Option("repeats", int, 1, "Run each random algorithm so often; scores are means.", bounds=(1, 100)),
    Option("words", str, None, "Only these lemmas.", many=True),
    Option("exclude_senses", str, None, "Leave out the lines with these labels altogether.", many=True),
    Option(
        "sense_level",
        str,
        None,
        "With `parent`, each sense is scored as its topmost parent in the dataset's inventory.",
        choices=("sense", "parent"),
    ),
    Option("deduplicate", bool, False, "Keep only the first of identical lines."),
    Option("supervised", bool, False, "Adds the baseline `supervised`: a cross-validated classifier."),
    Option("beta", float, None, "Adds the measure `pair_fbeta` with this β.", bounds=(0.01, 100)),
    Option(
        "stability",
        int,
        None,
        f"Subsamples behind the score `stability`. Default: {_SUBSAMPLES} for a preset of one run, or up to "
        f"{_FEW_RUNS} runs on words of up to {_SMALL_WORD:,} lines; else 0.",
        bounds=(0, 100),
    ),
)
# Options of algorithms that may also stand at the top, for all algorithms that do not set them.
SHARED_AXES = (*SHARED, GRAIN)
_FIELDS = (
    *(option.name for option in (*SPEC_OPTIONS, *SHARED_AXES)),
    "models",
    "algorithms",
    "merge_senses",
    "separability",
)


def make_plan(spec: Any, available: Available) -> Plan:
    """Validate a spec against the data and what is installed, and fill in its defaults."""
    info = available.info
    if not isinstance(spec, Mapping):
        raise InputError(f"A spec is an object, not {show(spec)}.")
    reject_unknown(spec, _FIELDS, "field")
    given = {name: value for name, value in spec.items() if value is not None}
    plain = {o.name: given.get(o.name) for o in SPEC_OPTIONS if given.get(o.name) != [] or o.name == "words"}
    filled = parse_options(SPEC_OPTIONS, plain)
    filled["merge_senses"] = parse_merges(given.get("merge_senses", {}))
    selection = _selection(filled, info)
    words = _choose_words(filled["words"], selection, info)[0]
    labelled, largest = any(map(selection.senses_of, words)), max(words, key=selection.n_lines)
    if "models" not in given and "algorithms" not in given:
        filled["preset"] = filled["preset"] or DEFAULT_PRESET
    preset = PRESETS[filled["preset"]].resolve(info) if filled["preset"] else {}
    defaults = {K.name: "auto" if GRAIN.name in given else _default_k(words, selection)} | preset
    top = {
        o.name: parse_axis(o, given.get(o.name, defaults.get(o.name, o.default)), o.name) for o in SHARED_AXES
    }
    own = "models" in given or "algorithms" in given
    blocks = model_blocks, algorithm_blocks = _parse_grid(given if own else preset, top, info)
    if own and preset and blocks != _parse_grid(preset, top, info):
        if filled["preset"] != DEFAULT_PRESET or not (given.get("models") and given.get("algorithms")):
            raise InputError("preset replaces models and algorithms. Give one or the other.", field="preset")
        # A stored spec has both. It keeps its models, though the default may be another here and now.
        filled["preset"] = None
    runs = _check_grid_size(model_blocks, algorithm_blocks, len(words) * filled["repeats"])
    check_models(model_blocks, available)
    for algorithm, path in distinct(algorithm_blocks).values():
        if algorithm.method.run:
            check_size(algorithm, selection.n_lines(largest), show(largest.lemma))
        elif algorithm.values["variable"] not in info.variables:
            raise unknown("variable", algorithm.values["variable"], info.variables, f"{path}.variable")
        if uses_k(algorithm) and algorithm.values["k"] == "gold" and not labelled:
            raise InputError(
                'k is "gold", but no line has a sense. Set k to a number, or to "auto".', field="k"
            )
    if filled["supervised"] and not (model_blocks and labelled):
        raise InputError("supervised needs a model, and lines with senses.", field="supervised")
    small = selection.n_lines(largest) <= _SMALL_WORD
    if filled["stability"] is None:
        filled["stability"] = _SUBSAMPLES * (runs <= _FEW_RUNS and (small or bool(preset)))
    wanted = given.get("separability", bool(model_blocks) and (not algorithm_blocks or (labelled and small)))
    filled["separability"] = parse_separability(
        wanted, preset.get("separability", {}), info, labelled, selection.n_lines(largest)
    )
    if not algorithm_blocks and not (model_blocks and filled["separability"]):
        message = f"Name an algorithm ({', '.join(ALGORITHMS)}), a model to measure alone, or a preset."
        raise InputError(message, field="algorithms", choices=ALGORITHMS)
    filled |= {name: unparse_axis(values) for name, values in top.items()}
    filled["models"] = [block.as_dict() for block in model_blocks]
    filled["algorithms"] = [block.as_dict() for block in algorithm_blocks]
    return expand(filled, info)


def _default_k(words: list[WordInfo], selection: Selection) -> str:
    """A few labels say little about the number of senses. The plainest value that has this effect."""
    shares = [selection.senses_of(word).total() / selection.n_lines(word) for word in words]
    if max(shares) < COVERED:
        return "auto"
    return "covered" if any(0 < share < COVERED for share in shares) else "gold"


def _scale_warnings(spec: Mapping[str, Any], plan: Plan) -> Iterator[Notice]:
    trees = [algorithm for algorithm in plan.algorithms if algorithm.method is SENSE_TREE]
    if spec[GRAIN.name] != GRAIN.default and not any(a.values["k"] in ("auto", "covered") for a in trees):
        yield Notice("grain_unused", 'grain has no effect here. It needs the preset auto, with k "auto".')
    if any(a.values["k"] in ("auto", "covered") for a in trees) and any(
        not m.method.calibration for m in plan.models
    ):
        yield Notice(
            "no_scale",
            "sense_tree chooses k on the scale of a same-sense model. With another model, give it k.",
        )


def expand(spec: dict[str, Any], info: DatasetInfo) -> Plan:
    """The plan of a spec that `make_plan` filled in. It does not ask what is installed now."""
    selection = _selection(spec, info)
    words, warnings = _choose_words(spec["words"], selection, info)
    top = {option.name: parse_axis(option, spec[option.name], option.name) for option in SHARED_AXES}
    models = distinct(parse_blocks(MODELS, "model", spec["models"])).values()
    algorithms = distinct(parse_blocks(ALGORITHMS, "algorithm", spec["algorithms"], top)).values()
    plan = Plan(spec, words, selection, [m for m, _ in models], [a for a, _ in algorithms], warnings)
    return replace(plan, warnings=[*warnings, *_scale_warnings(spec, plan)])


def _selection(spec: Mapping[str, Any], info: DatasetInfo) -> Selection:
    excluded = frozenset(map(composed, spec["exclude_senses"] or ()))
    if spec["sense_level"] == "parent":
        if not any(sense.parent for sense in info.inventory):
            raise InputError("No sense in the dataset's inventory has a parent.", field="sense_level")
        return Selection(excluded, spec["merge_senses"], spec["deduplicate"], info.inventory)
    return Selection(excluded, spec["merge_senses"], spec["deduplicate"])


def _choose_words(
    lemmas: list[str] | None, selection: Selection, info: DatasetInfo
) -> tuple[list[WordInfo], list[Notice]]:
    known = info.by_lemma
    wanted = dict.fromkeys(map(composed, lemmas or known))
    for lemma in wanted:
        if lemma not in known:
            raise unknown("word", lemma, known, "words")
    chosen = [word for word in info.words if word.lemma in wanted]
    words = [word for word in chosen if selection.n_lines(word)]
    if not words:
        raise InputError("exclude_senses leaves no lines.", field="exclude_senses")
    labels = {sense for word in info.words for sense in word.senses}
    labels.update(sense.parent for sense in selection.hierarchy if sense.parent)
    warnings = [
        Notice(
            "unknown_labels",
            f"{field} names labels that the dataset lacks: {listing(map(show, sorted(missing)))}.",
        )
        for field, missing in (
            ("exclude_senses", selection.exclude - labels - set(selection.merge.values())),
            ("merge_senses", selection.merge.keys() - labels),
        )
        if missing
    ]
    if dropped := sum(word.n_occurrences - selection.n_lines(word) for word in chosen):
        emptied = listing(word.lemma for word in chosen if not selection.n_lines(word))
        whole = emptied and f", and all of {emptied}"
        message = f"exclude_senses leaves out {counted(dropped, 'line')}{whole}."
        warnings.append(Notice("senses_excluded", message))
    return words, warnings


def _parse_grid(
    source: Mapping[str, Any], top: Mapping[str, list[Any]], info: DatasetInfo
) -> tuple[list[Block[Model]], list[Block[Algorithm]]]:
    algorithms = parse_blocks(ALGORITHMS, "algorithm", source.get("algorithms", []), top)
    default = (
        ["bow" if "text" in info.contents else "vectors"] if any(a.method.run for a in algorithms) else []
    )
    models = parse_blocks(MODELS, "model", source.get("models") or default)
    return [with_networks(block, info) for block in models], algorithms


def check_models(blocks: list[Block[Model]], available: Available) -> None:
    for model, path in distinct(blocks).values():
        with _at(path):
            model.method.check(model.values, available)


def with_networks(block: Block[Model], info: DatasetInfo) -> Block[Model]:
    """Name each neural model in full, so that the stored spec and the labels say which one ran."""
    if "model" not in block.axes:
        return block
    with _at(block.path):
        names = dict.fromkeys(resolve(name, info.language) for name in block.axes["model"])
    return replace(block, axes=block.axes | {"model": list(names)})


def _check_grid_size(models: list[Block[Model]], algorithms: list[Block[Algorithm]], each: int) -> int:
    """From the lengths of the axes alone, so that a vast grid is refused without expanding it."""
    runs = max(sum(block.size() for block in models), 1) * max(sum(block.size() for block in algorithms), 1)
    for count, limit, what in (
        (runs, MAX_RUNS, "runs"),
        (runs * each, MAX_CLUSTERINGS, "clusterings (runs × words × repeats)"),
    ):
        if count > limit:
            message = (
                f"The grid has {count:,} {what}; the limit is {limit:,}. Split it into several experiments."
            )
            raise InputError(message, code="grid_too_large", field="models")
    return runs


@contextmanager
def _at(path: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.field = f"{path}.{error.field}" if error.field else path
        raise
