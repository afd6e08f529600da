"""A contrast's spec."""

from collections.abc import Mapping, Sequence
from typing import Any

from senseline.base import InputError, Item, Option, parse_options, reject_unknown, show, unknown
from senseline.contrasting._documents import document_variables, plain_name
from senseline.corpus import DatasetInfo
from senseline.experiment import DEFAULT_PRESET, MAX_RUNS, Plan
from senseline.lexicon.contrasts import parse_bins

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


def make_contrast_spec(given: Mapping[str, Any], info: DatasetInfo) -> dict[str, Any]:
    """With the defaults filled in, but for `document`, which `set_up` finds from the lines.

    The caller checks that a tagger or an experiment exists.
    """
    reject_unknown(given, (*(option.name for option in CONTRAST_OPTIONS), "bins"), "field")
    plain = {name: value for name, value in given.items() if name != "bins"}
    if isinstance(values := plain.get("values"), list | tuple):  # years are often typed as numbers
        plain["values"] = [str(value) if type(value) is int else value for value in values]
    if plain.get("by") is None:
        raise unknown("variable", None, info.variables, "by")
    spec = parse_options(CONTRAST_OPTIONS, plain)
    spec["bins"] = parse_bins(given.get("bins"))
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
