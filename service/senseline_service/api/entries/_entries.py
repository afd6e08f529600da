"""/v1/experiments/{id}/runs/{run}/entries and /v1/taggers/{id}/entries"""

from collections.abc import Sequence
from typing import Any

from flask import Response, jsonify

from senseline.base import Item, listing
from senseline.corpus import DatasetInfo
from senseline.experiment import run_notes
from senseline.export import ENTRY_FORMATS, entries_file
from senseline_service.api.entries._schemas import EntriesSchema
from senseline_service.api.experiments import ChosenRun, RunQuery
from senseline_service.api.jobs import derived_records, wait_for_end
from senseline_service.api.taggers import OpenTagger
from senseline_service.http import (
    Page,
    Routes,
    choice,
    download,
    known_lemma,
    marked,
    page_slice,
    services,
    text,
)
from senseline_store import StoredRecords, count_changes, failed_words, stale_words
from senseline_worker.jobs import RUN_ENTRIES, TAGGER_ENTRIES, Draft, Kind, dataset_of

blueprint = Routes("entries", __name__, url_prefix="/v1", description="Drafts of dictionary entries")

_FORMATS = ("json", *ENTRY_FORMATS)
_FOR_A_REFIT = 30  # seconds


class _FormatQuery(Page):
    format = choice(
        "json",
        _FORMATS,
        "html is a page that prints, docx is Word, tei is TEI Lex-0, and dmlex is DMLex JSON.",
    )


class RunEntriesQuery(RunQuery, _FormatQuery):
    pass


class TaggerEntriesQuery(_FormatQuery):
    lemma = text("Only this word.")


def _drafted(kind: Kind, lemmas: Sequence[str], spec: Item, **place: str | None) -> list[Item]:
    """`spec` holds all else that the entries depend on, so that a change in it starts another job."""
    if not lemmas:
        return []
    records = derived_records(kind, Draft(spec | {"lemmas": list(lemmas)}, len(lemmas)), **place)
    return sorted((record.data for record in records.find("entry")), key=lambda entry: entry["lemma"])


def _reply(
    entries: list[Item], query: dict[str, Any], info: DatasetInfo, notes: list[str], *, partial: bool
) -> Response:
    if query["format"] == "json":
        response = jsonify(items=entries[page_slice(query)], total=len(entries), partial=partial)
    else:
        response = download(entries_file(entries, query["format"], info, notes))
    return marked(response, partial=partial)


@blueprint.get("/experiments/<id:experiment_id>/runs/<int:run>/entries")
@blueprint.query(RunEntriesQuery)
@blueprint.describe({200: EntriesSchema}, formats=_FORMATS)
def show_run_entries(query: dict[str, Any], experiment_id: str, run: int) -> Response:
    """Draft each word's dictionary entry from a run's clusters

    An entry has the verdict, and the senses by frequency with their examples and collocates.
    """
    chosen = ChosenRun(experiment_id, run, query)
    spec = {"run": run, "repeat": query["repeat"], "failed": [x.lemma for x in chosen.words if x.failed]}
    entries = _drafted(RUN_ENTRIES, [word.lemma for word in chosen.words], spec, **chosen.place)
    warnings = [*chosen.job.warnings, *chosen.results.warnings()] if query["format"] != "json" else []
    notes = run_notes(chosen.plan, run, warnings)
    notes += ["The experiment has not succeeded, so words may be missing."] * chosen.partial
    return _reply(entries, query, chosen.dataset.info, notes, partial=chosen.partial)


@blueprint.get("/taggers/<id:tagger_id>/entries")
@blueprint.query(TaggerEntriesQuery)
@blueprint.describe({200: EntriesSchema}, formats=_FORMATS)
def show_tagger_entries(query: dict[str, Any], tagger_id: str) -> Response:
    """Draft each word's dictionary entry from the labels, and the tagger's suggestions for the other lines

    Names, definitions and parents come from the dataset's inventory. After new labels the request waits up to
    30 seconds for the tagger to learn them.
    """
    tagger = OpenTagger(tagger_id)
    lemma, job = known_lemma(query["lemma"], tagger.dataset.info), wait_for_end(tagger.job, _FOR_A_REFIT)
    with services().db.read() as tx:
        dataset, failed = dataset_of(tx, job), failed_words(tx, job.id)
        fitted = {word for word, _ in StoredRecords(tx, job.id).keys("suggestions")} - set(failed)
        lemmas = sorted(word for word in fitted if lemma in (None, word))
        stale = sorted(set(stale_words(tx, job.id)).intersection(lemmas))
        spec = {"version": dataset.version, "changes": count_changes(tx, job.id), "stale": stale}
    entries = _drafted(TAGGER_ENTRIES, lemmas, spec, dataset_id=dataset.id, parent_id=job.id)
    notes = [f"The tagger failed on {listing(failed)}."] * bool(failed)
    notes += [f"The latest labels of {listing(stale)} are not counted yet."] * bool(stale)
    notes += job.warnings
    return _reply(entries, query, dataset.info, notes, partial=bool(stale))
