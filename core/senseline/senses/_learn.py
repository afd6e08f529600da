"""Learn: from labels, definitions and the lines that senses hold to a suggestion for every line."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from senseline.base import Floats, Ints
from senseline.corpus import Sense, lines_held, rows_in, sense_id
from senseline.learning import Classifier, Fitted, Prior, group_candidates, suggest
from senseline.learning import learn as learn_classifier
from senseline.senses._sense_set import SenseSet

_MOST_SEEDS = 200  # of a sense
_MARGIN = 0.1  # of the score by which labels must speak against the sense that holds a line


def seeds_of(senses: Iterable[Sense], features: Floats) -> dict[str, Floats]:
    """For a `Prior`: the features of lines that the senses hold."""
    found = {x.name: rows_in(x.lines) for x in senses if x.lines}
    return {name: features[rows[:: len(rows) // (_MOST_SEEDS + 1) + 1]] for name, rows in found.items()}


def _staying(classifier: Classifier, features: Floats, held: Ints) -> Ints:
    """A line stays with the sense that holds it, unless the labels move it. A new name moves no line."""
    unlabelled = learn_classifier(features[:0], [], classifier.prior)[0]
    before = np.zeros((len(held), len(classifier.senses)))
    before[:, [classifier.senses.index(name) for name in unlabelled.senses]] = unlabelled.scores(features)
    scores, own = classifier.scores(features), (np.arange(len(held)), held)
    scores[own] += before.max(axis=1) - before[own] + _MARGIN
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
        chosen = np.isin(rows, [row for sense in sense_set.senses for row in sense.examples])
        suggested[rows] = np.where(
            chosen, held[rows], _staying(fitted.classifier, features[rows], held[rows])
        )
        chances = fitted.classifier.probabilities(features[rows])
        confidence[rows], fits_none[rows[chosen]] = chances[np.arange(len(rows)), suggested[rows]], 0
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
    new = [Sense(lemma, name, id=sense_id(lemma, name)) for name in lines.senses if name not in names]
    return replace(sense_set, senses=[*sense_set.senses, *new], lines=lines, typicality=typicality), fitted
