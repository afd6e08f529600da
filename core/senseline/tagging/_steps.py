"""From a word's lines to its sense set. The library and the workers both run these.

Each word has the records `feature_map` and `features`, and after an induction `proposal`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np

from senseline.base import FAILED, Floats, InputError, Notice, Record, Records, densify
from senseline.clustering import NO_SCALE, Verdict, by_size
from senseline.corpus import Source, Word, line_set, lines_held
from senseline.experiment import (
    BACKGROUND,
    EMBEDDING_STEPS,
    Lines,
    Outcome,
    Piece,
    Plan,
    ResultReader,
    Step,
    Task,
    WordWork,
    definer_of,
    gather_warnings,
)
from senseline.learning import FeatureMap, Fitted
from senseline.senses import (
    Proposal,
    SenseSet,
    all_clusters,
    learn,
    misfit,
    parts_to_cluster,
    propose,
    verdict_over,
)
from senseline.tagging._encoder import Encoder, definitions_for, make_prior
from senseline.tagging._new_lines import count_forms


def encode_word(plan: Plan, source: Source, lemma: str) -> list[Record]:
    encoder, forms = Encoder(plan, source, lemma), count_forms(source.occurrences_of(lemma))
    return [
        Record("feature_map", lemma, data=forms, arrays=encoder.feature_map.to_arrays()),
        Record("features", lemma, arrays={"features": encoder.own_features()}),
    ]


def adopted(results: ResultReader, run: int, plan: Plan) -> Iterator[Record]:
    """A run's clusters, for an induction to propose in place of its own."""
    for word in plan.words:
        found = results.clustered(run, 1, word.lemma)
        if not found or found[0].failed:
            yield from _failed([word.lemma], "The run has no clusters of this word")
            continue
        labels = np.full(word.n_occurrences, -1, np.int32)
        labels[found[0].lines.rows] = found[0].labels
        yield Record("adopted", word.lemma, data=asdict(found[0].verdict), arrays={"labels": labels})


def _induce_word(plan: Plan, source: Source, records: Records, lemma: str) -> Record:
    """The plan's first run gives the senses, and any second one the finer reading. Neither sees a label."""
    word = Word(source, lemma, np.arange(source.info.by_lemma[lemma].n_occurrences))
    definer = definer_of(plan, plan.runs[0], word)
    if given := records.get("adopted", lemma):
        labels = finer = given.arrays["labels"]
        verdict, notes = Verdict(**given.data), []
    else:
        parts, outcomes = parts_to_cluster(definer), []
        for rows in parts:
            work = WordWork(plan, source, lemma, Lines(rows, np.full(len(rows), -1), []))
            outcomes.append([x for x in work.do(Task(1, len(plan.runs))) if isinstance(x, Outcome)])
        if error := next((x.error for own in outcomes for x in own if x.error), None):
            return _failed([lemma], error)[0]
        readings = [[x.labels[0] for x in own if x.labels is not None] for own in outcomes]
        labels, finer = (all_clusters(definer, parts, [x[run] for x in readings]) for run in (0, -1))
        labels = by_size(definer.refined(labels, finer))
        verdict = verdict_over(definer, parts, outcomes[0][0].verdict or NO_SCALE if parts else None)
        notes = outcomes[0][0].notes if parts else []
    if new := records.get("new_senses", lemma):
        labels = by_size(definer.set_apart(labels, new.arrays["labels"]))
    proposal = propose(definer, labels, verdict, finer)
    return Record("proposal", lemma, data=_beside_labels(proposal, source, lemma).to_dict(), warnings=notes)


def _beside_labels(proposal: Proposal, source: Source, lemma: str) -> Proposal:
    """A cluster that has a labelled line is no new sense, unless that line was only moved out of it."""
    kept, lines = source.info.inventory.of(lemma), source.occurrences_of(lemma)
    labelled = line_set(row for row, line in enumerate(lines) if line.sense)
    labelled &= ~lines_held(kept.values())
    return replace(
        proposal, senses=[replace(x, lines=0) if x.lines & labelled else x for x in proposal.senses]
    )


def _failed(piece: Piece, cause: str) -> list[Record]:
    return [Record("proposal", piece[0], warnings=[Notice(FAILED, f"Failed ({cause})")], error=cause)]


def _words_lacking(name: str, plan: Plan, records: Records) -> Iterator[tuple[float, Piece]]:
    done = {lemma for lemma, _ in records.keys(name)}
    return ((0.02 + 1e-3 * x.n_occurrences, [x.lemma]) for x in plan.words if x.lemma not in done)


def _encode(plan: Plan, source: Source, records: Records, pieces: list[Piece]) -> Iterator[Record]:
    for (lemma,) in pieces:
        yield from encode_word(plan, source, lemma)


def _induce(plan: Plan, source: Source, records: Records, pieces: list[Piece]) -> Iterator[Record]:
    for (lemma,) in pieces:
        if (found := _induce_word(plan, source, records, lemma)).error:
            yield found
            continue
        if (model := plan.models[0]).method.calibration:
            word = Word(source, lemma, np.arange(source.info.by_lemma[lemma].n_occurrences))
            vectors, senses = (
                densify(model.method.build(word, model.values)),
                Proposal.from_dict(lemma, found.data).senses,
            )
            found = replace(
                found, arrays={"misfit": misfit(vectors, senses, model.method.calibration).astype(np.float16)}
            )
        yield from (found, *encode_word(plan, source, lemma))


TAGGER_STEPS = (
    *EMBEDDING_STEPS,
    BACKGROUND,
    Step("encode", "Comparing the lines", lambda *x: _words_lacking("features", *x), _encode),
)
INDUCTION_STEPS = (
    *EMBEDDING_STEPS,
    BACKGROUND,
    Step(
        "induce",
        "Finding the senses",
        lambda *x: _words_lacking("proposal", *x),
        _induce,
        _failed,
        counted=True,
    ),
)


def induction_warnings(records: Records) -> list[Notice]:
    """Once its steps have ended. It raises if they gave nothing."""
    warnings = gather_warnings((note, x.lemma, None) for x in records.flagged() for note in x.warnings)
    if not records.keys("features"):
        raise InputError(f"No word got senses. {warnings[0]}", code="no_results")
    return warnings


def proposal_in(records: Records, lemma: str) -> Proposal | None:
    found = records.get("proposal", lemma)
    if found is None or found.error:
        return None
    return replace(Proposal.from_dict(lemma, found.data), misfit=found.arrays.get("misfit"))


@dataclass(frozen=True)
class Encoded:
    """The words of a tagger or an induction, as its steps left them."""

    plan: Plan
    source: Source
    records: Records
    weights: Sequence[str]  # of the neural models that read them

    def features(self, lemma: str) -> Floats:
        return self.records.one("features", lemma).arrays["features"]

    def encoder(self, lemma: str) -> Encoder:
        feature_map = FeatureMap(**self.records.one("feature_map", lemma).arrays)
        return Encoder(self.plan, self.source, lemma, feature_map, self.weights)

    def learn(
        self, sense_set: SenseSet, examples: Sequence[tuple[Floats, str | None]] = ()
    ) -> tuple[SenseSet, Fitted]:
        """`examples` are the features and labels of lines that the dataset lacks."""
        defined = definitions_for(self.plan, sense_set.senses)
        prior = self.encoder(sense_set.lemma).prior(defined) if defined else make_prior(self.plan)
        features: Floats = np.vstack(
            [self.features(sense_set.lemma), *(x for x, _ in examples)], dtype=np.float32
        )
        sense_set = replace(sense_set, models=[model.method.name for model in self.plan.models])
        return learn(sense_set, features, prior, [name for _, name in examples])
