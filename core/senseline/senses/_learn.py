"""Learn: from labels, definitions and the lines that senses hold to a suggestion for every line."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit

from senseline.base import Calibration, Floats, Ints
from senseline.corpus import PROPOSED, Sense, lines_held, rows_in, sense_id
from senseline.learning import Classifier, Fitted, Prior, group_candidates, suggest
from senseline.learning import learn as learn_classifier
from senseline.senses._sense_set import SenseSet

_MOST_SEEDS = 200  # of a sense
# These were chosen on Senseval-2 and the Dutch, Russian and German data.
_MARGIN = 0.05  # of the score by which labels must speak against the sense that holds a line
_AFTER_ONE = 0.3  # the same, until two of that sense's lines have been moved
_MISFIT = (4.35, -3.47)  # slope and intercept of the log-odds that no proposal has a line's sense


def _sample(rows: Ints) -> Ints:
    return rows[:: len(rows) // (_MOST_SEEDS + 1) + 1]


def seeds_of(senses: Iterable[Sense], features: Floats) -> dict[str, Floats]:
    """For a `Prior`: the features of lines that the senses hold."""
    return {x.name: features[_sample(rows_in(x.lines))] for x in senses if x.lines}


def misfit(vectors: Floats, senses: Iterable[Sense], calibration: Calibration) -> Floats:
    """Each line's chance of a sense that was not proposed, from how unlike its cluster's other lines it is.

    `vectors` are those of a same-sense model.
    """
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
    unlike = np.full(len(units), np.nan)
    for rows in (rows_in(sense.lines) for sense in senses if sense.lines.bit_count() > 1):
        sample = _sample(rows)
        chances, others = calibration.probability(units[rows] @ units[sample].T), rows[:, None] != sample
        unlike[rows] = 1 - chances.mean(axis=1, where=others)
    return np.asarray(expit(np.polyval(_MISFIT, unlike)))


def _staying(classifier: Classifier, features: Floats, held: Ints, margins: Floats) -> Ints:
    """A line stays with the sense that holds it, unless the labels move it. A new name moves no line."""
    unlabelled = learn_classifier(features[:0], [], classifier.prior)[0]
    before = np.zeros((len(held), len(classifier.senses)))
    before[:, [classifier.senses.index(name) for name in unlabelled.senses]] = unlabelled.scores(features)
    scores, own = classifier.scores(features), (np.arange(len(held)), held)
    scores[own] += before.max(axis=1) - before[own] + margins[held]
    return np.asarray(scores.argmax(axis=1))


def learn(
    sense_set: SenseSet, features: Floats, prior: Prior, examples: Sequence[str | None] = ()
) -> tuple[SenseSet, Fitted]:
    """`features` are those of the word's lines, and then of other lines with the labels `examples`."""
    n_lines, prior = len(sense_set.typicality), replace(prior, seeds=seeds_of(sense_set.senses, features))
    fitted, lines = suggest(features, [*sense_set.labels(), *examples], n_lines, prior)
    features, numbers = features[:n_lines], {name: number for number, name in enumerate(lines.senses)}
    held = np.array([numbers.get(name or "", -1) for name in sense_set.held()])
    suggested, confidence, fits_none = lines.suggested.copy(), lines.confidence.copy(), lines.fits_none.copy()
    if len(rows := np.flatnonzero((held >= 0) & (lines.labels < 0))):
        moved = held[(held >= 0) & (lines.labels >= 0) & (lines.labels != held)]
        margins = np.where(np.bincount(moved, minlength=len(numbers)) > 1, _MARGIN, _AFTER_ONE)
        suggested[rows] = _staying(fitted.classifier, features[rows], held[rows], margins)
        staying, proposal = rows[suggested[rows] == held[rows]], sense_set.proposal
        fits_none[staying] = np.nan if not proposal or proposal.misfit is None else proposal.misfit[staying]
        chosen = np.intersect1d(rows, [row for sense in sense_set.senses for row in sense.examples]).astype(
            int
        )
        suggested[chosen], fits_none[chosen] = held[chosen], 0
        confidence[rows] = fitted.classifier.probabilities(features[rows])[
            np.arange(len(rows)), suggested[rows]
        ]
    # To give a deleted sense's lines to the others would swell their shares.
    left = rows_in(lines_held(sense_set.deleted))
    left = left[(held[left] < 0) & (lines.labels[left] < 0)]
    suggested[left], fits_none[left] = -1, np.nan
    groups = group_candidates(features, fits_none) if len(rows) or len(left) else lines.groups
    lines = replace(lines, suggested=suggested, confidence=confidence, fits_none=fits_none, groups=groups)

    # The chance that the line has the sense that it is counted for, by how central it is to that sense.
    typicality = np.where(lines.labels >= 0, 1 - lines.doubt, confidence).astype(float)
    for name in lines.senses:
        if len(own := lines.lines_of(name)):
            centre = features[own].mean(axis=0)
            typicality[own] *= 1 + features[own] @ centre / max(float(np.linalg.norm(centre)), 1e-9)
    lemma, names = sense_set.lemma, {sense.name for sense in sense_set.senses}
    present = [x for x in sense_set.senses if x.status != PROPOSED or len(lines.lines_of(x.name))]
    new = [Sense(lemma, name, id=sense_id(lemma, name)) for name in lines.senses if name not in names]
    return replace(sense_set, senses=[*present, *new], lines=lines, typicality=typicality), fitted
