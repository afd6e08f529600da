"""Whether a word has one sense or several."""

from dataclasses import dataclass

from senseline.base import Config, counted
from senseline.clustering._method import Algorithm
from senseline.clustering._run import Vectors
from senseline.clustering._sense_tree import levels

VERDICTS = ("one_sense", "several", "unclear")
_FEWEST_LINES = 12


@dataclass(frozen=True)
class Verdict:
    verdict: str  # one of VERDICTS
    reason: str


NO_SCALE = Verdict(
    "unclear",
    "This method cannot tell one sense from several: it also splits the lines of a single sense. "
    "The preset auto can.",
)


def verdict_of(vectors: Vectors, algorithm: Config[Algorithm], seed: int) -> Verdict:
    """From the clearest split in the tree that `sense_tree` cuts, so it is the same for any k and grain."""
    space, calibration = vectors.sample(algorithm.values["sample"], seed)[1], vectors.calibration
    if calibration is None:
        return NO_SCALE
    if space.n_distinct < _FEWEST_LINES:
        lines = counted(space.n_distinct, "different line")
        return Verdict("unclear", f"There is too little to go on: {lines}, where it takes {_FEWEST_LINES}.")
    clearest = max(0.0, *(level.separation for level in levels(space, calibration)))
    needed = calibration.thresholds["normal"]
    measured = f"The clearest split has a separation of {clearest:.2f}"
    if clearest >= needed + calibration.margin:
        return Verdict("several", f"{measured}, well above the {needed:.2f} that marks different senses.")
    if clearest > needed - calibration.margin:
        advice = "Read the lines at a coarser and a finer grain."
        return Verdict(
            "unclear", f"{measured}, close to the {needed:.2f} that marks different senses. {advice}"
        )
    nuance = " A finer grain shows shades of use." * (clearest >= calibration.thresholds["fine"])
    return Verdict(
        "one_sense", f"{measured}, well below the {needed:.2f} that marks different senses.{nuance}"
    )
