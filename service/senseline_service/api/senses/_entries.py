"""/v1/inductions, and the entries of datasets, taggers and runs"""

from typing import Any

from flask import Response, jsonify

from senseline.base import Record
from senseline.corpus import DatasetInfo
from senseline.dictionaries import has_language_model
from senseline.experiment import run_notes
from senseline.export import ENTRY_FORMATS, entries_file
from senseline_service.api.experiments import ChosenRun, RunQuery
from senseline_service.api.jobs import JobRoutes, word_views
from senseline_service.api.senses._reading import SenseSets
from senseline_service.api.senses._schemas import EntriesSchema, InductionSpecSchema
from senseline_service.http import (
    Page,
    Routes,
    choice,
    download,
    marked,
    page_slice,
    text,
)
from senseline_worker.jobs import INDUCTION

blueprint = Routes("entries", __name__, url_prefix="/v1", description="Drafts of dictionary entries")
inductions = JobRoutes(INDUCTION, "inductions", "Proposing senses for a dataset's words")
inductions.add_create(InductionSpecSchema)

_FORMATS = ("json", *ENTRY_FORMATS)


class _FormatQuery(Page):
    format = choice(
        "json",
        _FORMATS,
        "html is a page that prints, docx is Word, tei is TEI Lex-0, dmlex is DMLex JSON, and lift is LIFT.",
    )


class RunEntriesQuery(RunQuery, _FormatQuery):
    pass


class EntriesQuery(_FormatQuery):
    lemma = text("Only this word.")


def _reply(
    found: list[Record], query: dict[str, Any], info: DatasetInfo, notes: list[str], **fields: Any
) -> Response:
    entries = [record.data for record in found]
    if query["format"] == "json":
        response = jsonify(items=entries, **fields)
    else:
        response = download(entries_file(entries, query["format"], info, notes))
    return marked(response, partial=fields["partial"])


@blueprint.get("/experiments/<id:experiment_id>/runs/<int:run>/entries")
@blueprint.query(RunEntriesQuery)
@blueprint.describe({200: EntriesSchema}, formats=_FORMATS)
def show_run_entries(query: dict[str, Any], experiment_id: str, run: int) -> Response:
    """Draft each word's dictionary entry from a run's clusters

    An entry has the verdict, and the senses by frequency with their examples and collocates.
    """
    chosen = ChosenRun(experiment_id, run, query)
    spec = {"run": run, "repeat": query["repeat"], "failed": [x.lemma for x in chosen.words if x.failed]}
    found = word_views(
        "run_entry", [word.lemma for word in chosen.words][page_slice(query)], spec, chosen.place
    )
    warnings = [*chosen.job.warnings, *chosen.results.warnings()] if query["format"] != "json" else []
    notes = run_notes(chosen.plan, run, warnings)
    notes += ["The experiment has not succeeded, so words may be missing."] * chosen.partial
    return _reply(found, query, chosen.dataset.info, notes, total=len(chosen.words), partial=chosen.partial)


def _entries(sense_sets: SenseSets, query: dict[str, Any], **fields: Any) -> Response:
    found = sense_sets.view("entry", sense_sets.lemmas[page_slice(query)])
    fields |= {"total": len(sense_sets.lemmas), "partial": sense_sets.partial}
    return _reply(found, query, sense_sets.dataset.info, sense_sets.notes, **fields)


@blueprint.get("/datasets/<id:dataset_id>/entries")
@blueprint.query(EntriesQuery)
@blueprint.describe({200: EntriesSchema}, formats=_FORMATS)
def show_entries(query: dict[str, Any], dataset_id: str) -> Response:
    """Get each word's present senses as a dictionary entry

    It has the kept senses and the newest induction's proposals, and shows every label and edit so far.
    """
    sense_sets = SenseSets(dataset_id, query["lemma"])
    return _entries(
        sense_sets, query, dataset_version=sense_sets.dataset.version, can_draft=has_language_model()
    )


@blueprint.get("/taggers/<id:tagger_id>/entries")
@blueprint.query(EntriesQuery)
@blueprint.describe({200: EntriesSchema}, formats=_FORMATS)
def show_tagger_entries(query: dict[str, Any], tagger_id: str) -> Response:
    """Draft each word's dictionary entry from the labels and kept senses, and this tagger's suggestions"""
    return _entries(SenseSets.of_tagger(tagger_id, query["lemma"]), query)
