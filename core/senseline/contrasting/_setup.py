"""What all words of a contrast share: the groups, and the models that read unlabelled lines."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from senseline.base import Item, Notice, Record
from senseline.corpus import DatasetInfo, Occurrence, as_label
from senseline.experiment import Plan, expand, fetch_networks, make_plan
from senseline.lexicon.contrasts import MOST_SKIPPED, Groups, make_groups
from senseline.models import Available
from senseline.tagging import expand_tagger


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


def _lacks_labels(cells: Counter[tuple[str | None, bool]], groups: Groups) -> bool:
    lines, unlabelled = Counter[int](), Counter[int]()
    for (cell, labelled), count in cells.items():
        if (group := groups.number_of.get(as_label(cell) or "")) is not None:
            lines[group] += count
            unlabelled[group] += count * (not labelled)
    return any(unlabelled[group] > MOST_SKIPPED * count for group, count in lines.items())


def set_up(
    spec: Mapping[str, Any],
    available: Available,
    lines: Iterable[Occurrence],
    models: Sequence[Item] | None,
    *,
    in_terminal: bool = False,
) -> tuple[Record, list[Notice]]:
    """What `Setup.of` reads, from all the lines. `models` are those of the tagger or the run, if any.

    No model is downloaded for a dataset that has its labels.
    """
    words: dict[str, Counter[tuple[str | None, bool]]] = defaultdict(Counter)
    for line in lines:
        words[line.lemma][line.variables.get(spec["by"]), line.sense is not None] += 1
    cells = (cell for word in words.values() for cell, _ in word.elements())
    groups, notices = make_groups(cells, spec["by"], spec["bins"], spec["values"])
    unlabelled = [lemma for lemma, word in words.items() if _lacks_labels(word, groups)]
    if models is None:
        quick = {"k": "auto", "stability": 0, "separability": False}
        plan = make_plan({"preset": spec["preset"], "seed": spec["seed"], **quick}, available)
        instead = fetch_networks(plan, in_terminal=in_terminal) if unlabelled else None
        stored = (make_plan(instead, available) if instead else plan).spec
    else:
        stored = {"model": list(models)}
    return Record("setup", data={"groups": asdict(groups), "plan": stored, "unlabelled": unlabelled}), notices
