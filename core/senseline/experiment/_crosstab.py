"""A grid's scores in the shape of Broda and Mazur's tables, with a row for each algorithm."""

from collections.abc import Sequence
from dataclasses import dataclass

from senseline.base import Config, InputError, Item, unknown
from senseline.experiment._plan import Plan
from senseline.experiment._reader import ResultReader
from senseline.export import Table
from senseline.models import Model

_OF_THE_PAPER = ("purity", "nmi", "rand", "pair_f1", "matched_f1")


@dataclass(frozen=True)
class Crosstab:
    header: list[str]
    rows: list[Item]
    notes: list[str]

    def table(self, warnings: Sequence[str] = ()) -> Table:
        return Table("table", self.header, (list(row.values()) for row in self.rows), self.notes, warnings)


def _names(models: Sequence[Config[Model]]) -> dict[str, str]:
    """By label. A model is called by its weighting where the models differ in nothing else."""
    rests = {(m.method.name, repr({**m.values, "weighting": 0, "rwf_size": 0})) for m in models}
    weightings = {m.label: m.values.get("weighting") for m in models}
    if len(rests) == 1 and len(set(weightings.values()) - {None}) == len(models):
        return {label: str(weighting) for label, weighting in weightings.items()}
    return {label: label for label in weightings}


def crosstab(
    plan: Plan, results: ResultReader, measure: str | None, model: str | None, average: str
) -> Crosstab:
    """One measure with a column for each model; or one `model` with a column for each measure."""
    names = _names(plan.models)
    if measure is not None and measure not in results.names:
        raise unknown("measure", measure, results.names, "measure")
    if model is not None and (model := names.get(model, model)) not in names.values():
        raise unknown("model", model, list(names.values()), "model")
    columns = {name: (name, measure or "ari") for name in names.values()}
    if model is not None:
        columns = {name: (model, name) for name in ([measure] if measure else _OF_THE_PAPER)}
    runs = [run for run in plan.runs if run.algorithm.method.models == "each"]
    if not runs:
        raise InputError("This table needs algorithms that run on each model. Use metrics.", code="no_grid")
    scores = {item["run"]: item for item in results.by_run(average)}
    cells: dict[str, dict[str, Item]] = {}
    for run in runs:  # a mean over fewer words would pass for a better or worse score
        found = scores[run.number] if scores[run.number]["complete"] else {}
        cells.setdefault(run.algorithm.label, {})[names[run.models[0].label]] = found
    for kind, found in results.baselines(average).items():
        cells[f"baseline: {kind}"] = dict.fromkeys(names.values(), found)
    rows = [
        {"algorithm": label} | {column: row[name].get(score) for column, (name, score) in columns.items()}
        for label, row in cells.items()
    ]
    incomplete = sum(not scores[run.number]["complete"] for run in runs)
    return Crosstab(["algorithm", *columns], rows, _notes(measure, model, average, incomplete))


def _notes(measure: str | None, model: str | None, average: str, incomplete: int) -> list[str]:
    what = f"The model is {model}." if model else f"The measure is {measure or 'ari'}."
    means = f"Means over words are {'weighted by lines' if average == 'weighted' else 'unweighted'}."
    return [f"{what} {means}", *["Runs that lack a word are left empty."] * bool(incomplete)]
