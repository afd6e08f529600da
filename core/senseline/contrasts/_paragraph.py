"""A paper's methods paragraph for what a contrast really did."""

from collections.abc import Iterator, Mapping
from typing import Any

from senseline.base import Item, counted
from senseline.contrasts._reader import ContrastReader
from senseline.contrasts._setup import Setup
from senseline.corpus import DatasetInfo
from senseline.experiment import Paragraph, Reference

_WILSON = Reference(
    "wilson1927",
    "article",
    ("Wilson, Edwin B.",),
    "Probable inference, the law of succession, and statistical inference",
    1927,
    {"journal": "Journal of the American Statistical Association", "volume": "22", "pages": "209--212"},
)
_PREDICTION_POWERED = Reference(
    "angelopoulos2023",
    "misc",
    ("Angelopoulos, Anastasios N.", "Duchi, John C.", "Zrnic, Tijana"),
    "PPI++: Efficient prediction-powered inference",
    2023,
    {"note": "arXiv:2311.01453"},
)
_FALSE_DISCOVERIES = Reference(
    "benjamini1995",
    "article",
    ("Benjamini, Yoav", "Hochberg, Yosef"),
    "Controlling the false discovery rate: a practical and powerful approach to multiple testing",
    1995,
    {"journal": "Journal of the Royal Statistical Society, Series B", "volume": "57", "pages": "289--300"},
)
_MOST_NAMED = 12  # groups


def _total(words: list[Item], field: str) -> int:
    return sum(word[field] for word in words)


class _OfContrast(Paragraph):
    def __init__(self, spec: Mapping[str, Any], setup: Setup, reader: ContrastReader, version: str) -> None:
        super().__init__(version)
        self._spec, self._setup, self._version = spec, setup, version
        with_shares = {item["lemma"] for item in reader.shares()}
        self._words = [word for word in reader.words() if word["lemma"] in with_shares]

    def _resting_on(self, basis: str) -> list[Item]:
        return [word for word in self._words if word["basis"] == basis]

    def data(self, language: str | None) -> Iterator[str]:
        names, lines = self._setup.groups.names, counted(_total(self._words, "n_lines"), "concordance line")
        words = counted(len(self._words), "word") + f" (language code {language})" * bool(language)
        groups = "; ".join(names) if len(names) <= _MOST_NAMED else f"{names[0]} to {names[-1]}"
        yield (
            f"We used Senseline {self._version} to compare the senses of {words} between "
            f"{counted(len(names), 'group')} by {self._spec['by']} ({groups}), in {lines}."
        )
        yield "Identical lines of one group counted once."

    def shares(self) -> Iterator[str]:
        plan = self._setup.plan
        if words := self._resting_on("labels"):
            yield (
                f"For {counted(len(words), 'word')}, shares are counts of the labels of "
                f"{_total(words, 'n_labelled'):,} of {counted(_total(words, 'n_lines'), 'line')}."
            )
        if words := self._resting_on("corrected"):
            drawn = (
                "that we drew at random" if self._spec["random_labels"] else "drawn at random from each group"
            )
            yield (
                f"For {counted(len(words), 'word')}, a ridge classifier predicted each line's sense without "
                f"seeing its label, and the labels of {counted(_total(words, 'n_labelled'), 'line')} {drawn} "
                f"corrected the shares by prediction-powered inference ({self.cite(_PREDICTION_POWERED)})."
            )
        if words := self._resting_on("uncorrected"):
            kinds = {"clusters" if x["predicted_by"] == "clusters" else "predicted senses" for x in words}
            yield (
                f"For {counted(len(words), 'word')}, shares are uncorrected counts of "
                f"{' or '.join(sorted(kinds))}, and their intervals leave out the errors of those."
            )
        if plan.models and len(self._resting_on("labels")) < len(self._words):
            yield f"Lines were represented by {self.methods(plan.models)}."
        if plan.algorithms and any(word["predicted_by"] == "clusters" for word in self._words):
            yield f"They were clustered by {self.methods(plan.algorithms)}."
        if sizes := self._setup.groups.sizes:
            each = f" ({'; '.join(f'{size:,}' for size in sizes)})" * (len(sizes) <= _MOST_NAMED)
            yield f"Rates per million rest on all occurrences in {sum(sizes):,} running words{each}."

    def inference(self) -> Iterator[str]:
        about = "the usage behind the lines" if self._spec["scope"] == "usage" else "these lines alone"
        yield f"The 95% intervals are score intervals ({self.cite(_WILSON)}), and are about {about}."
        if (document := self._spec["document"]) == "none":
            yield "Lines were taken to be independent."
        else:
            yield f"Lines with the same {document} were not taken to be independent."
        if tested := sum(word["p_value"] is not None for word in self._words):
            yield (
                "Change is the Jensen–Shannon distance between the groups' shares. Pearson's chi-squared "
                "statistic was held against permutations of the groups to test whether the shares differ."
            )
        if leads := sum(word["context_p_value"] is not None for word in self._resting_on("uncorrected")):
            yield (
                "For uncorrected words, change is the mean cosine distance between lines of different "
                "groups, and a permutation test of the energy distance tells only whether contexts differ."
            )
        if max(tested, leads) > 1:
            yield f"P-values were adjusted over the tested words ({self.cite(_FALSE_DISCOVERIES)})."
        yield f"The random seed was {self._spec['seed']}."


def contrast_methods(
    spec: Mapping[str, Any], setup: Setup, info: DatasetInfo, reader: ContrastReader, version: str
) -> Item:
    text = _OfContrast(spec, setup, reader, version)
    return text.finished([*text.data(info.language), *text.shares(), *text.inference()], reader.warnings())
