"""Asking a worker for a view of the sense sets of a dataset or of a tagger."""

from collections.abc import Sequence

from senseline.base import Item, Record, listing
from senseline_service.api.jobs import word_views
from senseline_service.api.taggers import OpenTagger
from senseline_service.http import found, known_lemma, owner, services
from senseline_store import (
    ACTIVE,
    encoded_by,
    failed_words,
    get_dataset,
    get_job,
    list_jobs,
    word_changes,
)


class SenseSets:
    """Of one word or of all. `notes` are what a file of them should say first."""

    def __init__(self, dataset_id: str, lemma: str | None, tagger: OpenTagger | None = None) -> None:
        self._tagger = tagger.job.id if tagger else None
        with services().db.read() as tx:
            self.dataset = found(get_dataset(tx, dataset_id, owner()), "dataset")
            self.lemma = known_lemma(lemma, self.dataset.info)
            self.lemmas = [self.lemma] if self.lemma else sorted(self.dataset.info.by_lemma)
            if tagger:
                failed = failed_words(tx, tagger.job.id)
                self.lemmas = [word for word in self.lemmas if word not in failed]
                # Annotation tools change a tagger's words without changing the dataset.
                self._sources: Item = word_changes(tx, tagger.job.id, self.lemmas)
                self.notes = [f"The tagger failed on {listing(failed)}."] * bool(failed) + [
                    *tagger.job.warnings
                ]
                self.partial = False
            else:
                self._sources = encoded_by(tx, dataset_id, self.lemma)
                jobs = (get_job(tx, id_) for id_ in sorted(set(self._sources.values())))
                self.notes = list(dict.fromkeys(note for job in jobs if job for note in job.warnings))
                self.partial = any(
                    list_jobs(tx, "induction", owner(), 0, 0, dataset_id=dataset_id, status=x)[1]
                    for x in ACTIVE
                )
                self.notes += ["Senses are still being proposed."] * self.partial

    @classmethod
    def of_tagger(cls, tagger_id: str, lemma: str | None) -> "SenseSets":
        return cls((tagger := OpenTagger(tagger_id)).dataset.id, lemma, tagger)

    def view(self, name: str, lemmas: Sequence[str], **spec: object) -> list[Record]:
        """It is computed again only once one of these words has changed."""
        sources = {lemma: self._sources[lemma] for lemma in lemmas if lemma in self._sources}
        version = max((self.dataset.changed.get(lemma, 0) for lemma in lemmas), default=0)
        place = {"dataset_id": self.dataset.id, "parent_id": self._tagger}
        return word_views(
            name, lemmas, {"changes" if self._tagger else "jobs": sources, **spec}, place, version
        )
