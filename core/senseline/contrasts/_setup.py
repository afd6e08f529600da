"""What all words of a contrast share: its spec, the groups, and the models that read unlabelled lines."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from senseline.base import (
    InputError,
    Item,
    Notice,
    Option,
    Record,
    parse_options,
    reject_unknown,
    show,
    unknown,
)
from senseline.contrasts._documents import DocumentFinder, document_variables, identity, plain_name
from senseline.contrasts._groups import Groups, make_groups, parse_bins, value_of, with_sizes
from senseline.contrasts._sample import MOST_SKIPPED
from senseline.corpus import SAMPLE_WEIGHT, DatasetInfo, Occurrence
from senseline.experiment import DEFAULT_PRESET, MAX_RUNS, Plan, expand, fetch_networks, make_plan
from senseline.models import Available
from senseline.tagging import expand_tagger

CONTRAST_OPTIONS = (
    Option("name", str, None, "A name for your own use."),
    Option("by", str, None, "The variable whose values are compared.", required=True),
    Option("values", str, None, "Only these values or bins, in this order.", many=True),
    Option(
        "document",
        str,
        None,
        "The variable that names a line's document or speaker, or `none`. By default it is found from the "
        "names and values of the variables.",
    ),
    Option(
        "scope",
        str,
        "usage",
        "Whether intervals are about the usage that the lines were drawn from, or about these lines alone.",
        choices=("usage", "lines"),
    ),
    Option("random_labels", bool, False, "The labelled lines are a random sample that you drew yourself."),
    Option("seed", int, 0, "It fixes the sample and the permutations.", bounds=(0, 2**63 - 1)),
    Option("tagger", str, None, "The tagger that predicts the senses."),
    Option("experiment", str, None, "The experiment whose clusters stand for the senses."),
    Option("run", int, None, "The experiment's run, if it has several.", bounds=(1, MAX_RUNS)),
    Option(
        "preset",
        str,
        None,
        f"Without a tagger or an experiment, what reads unlabelled lines. Default: {DEFAULT_PRESET}.",
        choices=(DEFAULT_PRESET, "quick", "classic"),
    ),
)


def _variable(name: str, variables: Sequence[str], field: str) -> str:
    alike = [known for known in variables if plain_name(known) == plain_name(name)]
    if name not in variables and len(alike) != 1:
        raise unknown("variable", name, variables, field)
    return name if name in variables else alike[0]


def _document(given: str, by: str, info: DatasetInfo) -> str:
    if given.lower() == "none":
        return "none"
    if (name := _variable(given, document_variables(info), "document")) == by:
        raise InputError(f"document must be another variable than {show(by)}.", field="document")
    return name


def _checked_sizes(given: Any, info: DatasetInfo) -> dict[str, int]:
    if not isinstance(given, Mapping) or not all(type(n) is int and 0 < n < 10**15 for n in given.values()):
        message = (
            'sizes must have a whole number of words for each group, as in {"old": 250000, "new": 4000000}.'
        )
        raise InputError(message, field="sizes")
    if SAMPLE_WEIGHT not in info.variables and any(notice.code == "sampled" for notice in info.warnings):
        raise InputError(
            "Rates need every occurrence of a word, but these lines are a sample.", field="sizes"
        )
    return {str(name): n for name, n in given.items()}


def make_contrast_spec(given: Mapping[str, Any], info: DatasetInfo) -> dict[str, Any]:
    """With the defaults filled in, but for `document`, which `set_up` finds from the lines.

    The caller checks that a tagger or an experiment exists.
    """
    reject_unknown(given, (*(option.name for option in CONTRAST_OPTIONS), "bins", "sizes"), "field")
    plain = {name: value for name, value in given.items() if name not in ("bins", "sizes")}
    if isinstance(values := plain.get("values"), list | tuple):  # years are often typed as numbers
        plain["values"] = [str(value) if type(value) is int else value for value in values]
    if plain.get("by") is None:
        raise unknown("variable", None, info.variables, "by")
    spec = parse_options(CONTRAST_OPTIONS, plain)
    spec["bins"] = parse_bins(given.get("bins"))
    if given.get("sizes") is not None:
        spec["sizes"] = _checked_sizes(given["sizes"], info)
    if len(named := [name for name in ("tagger", "experiment", "preset") if spec[name]]) > 1:
        raise InputError(f"Give {named[0]} or {named[1]}, not both.", field=named[1])
    if spec["run"] and not spec["experiment"]:
        raise InputError("run needs the experiment that it belongs to.", field="experiment")
    spec["by"] = _variable(spec["by"], info.variables, "by")
    if spec["document"] is not None:
        spec["document"] = _document(spec["document"], spec["by"], info)
    return spec | ({} if named else {"preset": DEFAULT_PRESET})


def models_of_run(plan: Plan, run: int | None) -> tuple[int, Sequence[Item]]:
    """The run's number, which may be left out if there is only one, and its models."""
    if not plan.runs:
        raise InputError("The experiment has no clusters, as it ran no algorithm.", field="experiment")
    if (run is None and len(plan.runs) > 1) or (run or 1) > len(plan.runs):
        raise InputError(f"Set run to a number from 1 to {len(plan.runs):,}.", field="run")
    return run or 1, [model.as_dict() for model in plan.runs[(run or 1) - 1].models]


@dataclass(frozen=True)
class Setup:
    groups: Groups
    plan: Plan  # its words are those that lacked labels at the start, and its run gives their clusters

    @classmethod
    def of(cls, record: Record, info: DatasetInfo) -> "Setup":
        data = record.data
        plan = (expand_tagger if "model" in data["plan"] else expand)(data["plan"], info)
        return cls(
            Groups(**data["groups"]), replace(plan, words=[info.by_lemma[x] for x in data["unlabelled"]])
        )


def is_ordered(spec: Mapping[str, Any], groups: Groups) -> bool:
    """Whether the order of the groups comes from their values or from the user, and not from the alphabet."""
    return groups.positions is not None or bool(spec["values"])


def _groups(spec: Mapping[str, Any], info: DatasetInfo, cells: Counter[str]) -> tuple[Groups, list[Notice]]:
    by = spec["by"]
    groups, notices = make_groups(cells.elements(), by, spec["bins"], spec["values"], info.sizes.get(by))
    return with_sizes(groups, by, spec["sizes"]) if "sizes" in spec else groups, notices


def preview_groups(
    info: DatasetInfo, lines: Iterable[Occurrence], by: str, bins: str | None
) -> tuple[list[Item], list[Notice]]:
    """The groups that a contrast would have, each with its lines and running words."""
    spec = make_contrast_spec({"by": by, "bins": bins}, info)
    cells = Counter(value_of(line.variables.get(spec["by"])) or "" for line in lines)
    (groups, notices), n_lines = _groups(spec, info, cells), Counter[int]()
    for cell, number in groups.number_of.items():
        n_lines[number] += cells[cell]
    items = [
        {"value": name, "n_lines": n_lines[i], "n_words": groups.sizes and groups.sizes[i]}
        for i, name in enumerate(groups.names)
    ]
    return items, notices


def _lacks_labels(word: Mapping[tuple[str, int], bool], groups: Groups) -> bool:
    """`word` says for each value and distinct line whether it has a label."""
    distinct = defaultdict[tuple[int, int], bool](bool)
    for (cell, text), labelled in word.items():
        if cell in groups.number_of:
            distinct[groups.number_of[cell], text] |= labelled
    unlabelled = Counter(group for (group, _), labelled in distinct.items() if not labelled)
    lines = Counter(group for group, _ in distinct)
    return any(unlabelled[group] > MOST_SKIPPED * count for group, count in lines.items())


def set_up(
    spec: Mapping[str, Any],
    available: Available,
    lines: Iterable[Occurrence],
    models: Sequence[Item] | None,
    *,
    in_terminal: bool = False,
) -> tuple[Record, str, list[Notice]]:
    """What `Setup.of` reads, and the spec's `document`, from all the lines.

    `models` are those of the tagger or the run, if any. No model is downloaded for a dataset that has its
    labels.
    """
    words: dict[str, dict[tuple[str, int], bool]] = defaultdict(lambda: defaultdict(bool))
    cells, finder, document = Counter[str](), DocumentFinder(spec["by"], available.info), spec["document"]
    for line in lines:
        cells[cell := value_of(line.variables.get(spec["by"])) or ""] += 1
        words[line.lemma][cell, identity(line)] |= line.sense is not None
        if document is None:
            finder.add(line)
    groups, notices = _groups(spec, available.info, cells)
    if document is None:
        document, chosen = finder.choose(groups.number_of)
        notices += chosen
    unlabelled = [lemma for lemma, word in words.items() if _lacks_labels(word, groups)]
    if models is None:
        quick = {"k": "auto", "stability": 0, "separability": False}
        plan = make_plan({"preset": spec["preset"], "seed": spec["seed"], **quick}, available)
        if unlabelled:
            fetch_networks(plan, in_terminal=in_terminal)
        stored = plan.spec
    else:
        stored = {"model": list(models)}
    data = {"groups": asdict(groups), "plan": stored, "unlabelled": unlabelled}
    return Record("setup", data=data), document, notices
