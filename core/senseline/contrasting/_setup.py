"""What all words of a contrast share: the groups, and the models that read unlabelled lines."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from senseline.base import Item, Notice, Record
from senseline.contrasting._documents import DocumentFinder, identity
from senseline.corpus import DatasetInfo, Occurrence
from senseline.experiment import Plan, expand, fetch_networks, make_plan
from senseline.lexicon.contrasts import MOST_SKIPPED, Groups, make_groups, value_of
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


def is_ordered(spec: Mapping[str, Any], groups: Groups) -> bool:
    """Whether the order of the groups comes from their values or from the user, and not from the alphabet."""
    return groups.positions is not None or bool(spec["values"])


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
    groups, notices = make_groups(cells.elements(), spec["by"], spec["bins"], spec["values"])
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
