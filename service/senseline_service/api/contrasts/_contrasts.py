"""/v1/contrasts"""

from functools import partial
from typing import Any

from flask import Response, jsonify

from senseline.base import Item, warning_fields
from senseline.contrasts import (
    DEFAULT_SAMPLE,
    ContrastReader,
    Setup,
    contrast_methods,
    preview_groups,
    sample_table,
)
from senseline.corpus import FIELDS, Occurrence
from senseline.export import PLOT_KINDS, PRINT_FORMATS, task, tasks_file
from senseline_service.api.contrasts._schemas import (
    ContrastLineSchema,
    ContrastSampleLineSchema,
    ContrastSpecSchema,
    ContrastWordsSchema,
    GroupsSchema,
    SharesSchema,
)
from senseline_service.api.datasets import load_dataset
from senseline_service.api.experiments import MethodsParagraphSchema
from senseline_service.api.jobs import JobRoutes, load_job, require_success, wait_for_end
from senseline_service.http import (
    DATA_FORMATS,
    MAX_PAGE,
    METRIC_FORMATS,
    Page,
    Query,
    Routes,
    choice,
    download,
    known_lemma,
    number,
    page_of,
    page_slice,
    required,
    services,
    table_response,
    text,
)
from senseline_store import StoredRecords, read_lines
from senseline_worker.jobs import CONTRAST, dataset_of

blueprint = JobRoutes(CONTRAST, "contrasts", "Which senses vary, or have changed", holds_text=True)
blueprint.add_create(ContrastSpecSchema)
of_datasets = Routes("groups", __name__, url_prefix="/v1/datasets", description="The groups of a variable")

_PATIENCE = 60  # seconds that a request waits for the latest labels to be taken in
_SAMPLE_FORMATS = (*DATA_FORMATS, "labelstudio")
_PLOT_FORMATS = ("svg", "html")


class WordQuery(Query):
    lemma = text("Only this word.")


class GroupsQuery(Query):
    by = required("The variable.")
    bins = text("As for a contrast. Put commas between the numbers or dates at which bins start.")


class TableQuery(WordQuery, Page):
    order = text("A field to order by, or `-` and a field for falling values.")
    format = choice("json", METRIC_FORMATS, "A file holds all items.")


class SampleQuery(WordQuery, Page):
    size = number(
        DEFAULT_SAMPLE, 1, MAX_PAGE, "Lines of each word and value. A larger size adds to a smaller."
    )
    format = choice("json", _SAMPLE_FORMATS, "A file holds all items. labelstudio gives tasks.")


class LinesQuery(WordQuery, Page):
    sense = text("Only this sense or cluster.")
    value = text("Only this value or bin.")
    format = choice("json", DATA_FORMATS, "A file holds all items.")


class PlotQuery(WordQuery):
    format = choice("svg", _PLOT_FORMATS, "svg shows one word. html has the ranking, and every word's plot.")
    kind = choice("auto", PLOT_KINDS, "auto draws lines over three or more numbers or dates, and else bars.")


class _OpenContrast:
    def __init__(self, contrast_id: str, query: Item) -> None:
        db = services().db
        with db.read() as tx:
            self.job = load_job(tx, "contrast", contrast_id)
        if "labels" in self.job.versions:  # it has succeeded before
            self.job = wait_for_end(self.job, _PATIENCE)
        require_success(self.job)
        with db.read() as tx:
            dataset = dataset_of(tx, self.job)
        self.info, self.records = dataset.info, StoredRecords(db, contrast_id)
        self.lemma, self._page = known_lemma(query["lemma"], dataset.info), query
        self.reader = ContrastReader(
            self.job.spec, self.records, partial(read_lines, db, dataset), self.job.warnings
        )

    def reply(self, items: list[Item], **more: Any) -> Response:
        return jsonify(
            **more,
            items=items[page_slice(self._page)],
            total=len(items),
            values=self.reader.groups.names,
            ordered=self.reader.ordered,
            dataset_version=self.job.dataset_version,
            **warning_fields(self.job.warnings),
        )


@blueprint.get("/<id:contrast_id>/words")
@blueprint.query(TableQuery)
@blueprint.describe({200: ContrastWordsSchema}, formats=METRIC_FORMATS)
def show_contrast_words(query: dict[str, Any], contrast_id: str) -> Response:
    """Rank the words by how much they differ, with a test and the senses that a group lacks"""
    contrast, format = _OpenContrast(contrast_id, query), query["format"]
    items = contrast.reader.words(contrast.lemma, query["order"])
    if format == "json":
        return contrast.reply(items)
    return table_response(contrast.reader.words_table(items, for_print=format in PRINT_FORMATS), format)


@blueprint.get("/<id:contrast_id>/shares")
@blueprint.query(TableQuery)
@blueprint.describe({200: SharesSchema}, formats=METRIC_FORMATS)
def show_contrast_shares(query: dict[str, Any], contrast_id: str) -> Response:
    """List the share of each sense for each value, with its interval, its rate and what it rests on"""
    contrast, format = _OpenContrast(contrast_id, query), query["format"]
    reader = contrast.reader
    items = reader.shares(contrast.lemma, query["order"])
    if format == "json":
        return contrast.reply(items, positions=reader.groups.positions, rates_note=reader.rates_note)
    return table_response(reader.shares_table(items, for_print=format in PRINT_FORMATS), format)


@blueprint.get("/<id:contrast_id>/sample")
@blueprint.query(SampleQuery)
@blueprint.describe({200: page_of(ContrastSampleLineSchema)}, formats=_SAMPLE_FORMATS)
def show_contrast_sample(query: dict[str, Any], contrast_id: str) -> Response:
    """Draw random lines of each word and value, whose labels correct the shares

    Send their labels to the dataset, and the contrast takes them in. Files omit the variable, so as to sway
    no one.
    """
    contrast = _OpenContrast(contrast_id, query)
    items, total = contrast.reader.sample(query["size"], contrast.lemma, page_slice(query))
    if query["format"] == "json":
        return jsonify(items=list(items), total=total)
    if query["format"] == "labelstudio":
        lines = (Occurrence(**{name: item[name] for name in FIELDS}) for item in items)
        return download(tasks_file(task(line, None, None, "") for line in lines))
    return table_response(sample_table(items), query["format"])


@blueprint.get("/<id:contrast_id>/lines")
@blueprint.query(LinesQuery)
@blueprint.describe({200: page_of(ContrastLineSchema)}, formats=DATA_FORMATS)
def show_contrast_lines(query: dict[str, Any], contrast_id: str) -> Response:
    """List the lines behind the shares, each with its group and its label or prediction"""
    contrast = _OpenContrast(contrast_id, query)
    items, total = contrast.reader.lines(contrast.lemma, query["sense"], query["value"], page_slice(query))
    if query["format"] == "json":
        return jsonify(items=list(items), total=total)
    return table_response(contrast.reader.lines_table(items), query["format"])


@blueprint.get("/<id:contrast_id>/plot")
@blueprint.query(PlotQuery)
@blueprint.describe({200: None}, formats=_PLOT_FORMATS)
def show_contrast_plot(query: dict[str, Any], contrast_id: str) -> Response:
    """Plot the shares with their intervals, as bars or over time"""
    contrast = _OpenContrast(contrast_id, query)
    draw = contrast.reader.plot if query["format"] == "svg" else contrast.reader.page
    return download(draw(contrast.lemma, query["kind"]))


@blueprint.get("/<id:contrast_id>/methods")
@blueprint.describe({200: MethodsParagraphSchema})
def show_contrast_methods(contrast_id: str) -> Any:
    """Get a methods paragraph for what was done, and BibTeX for what it cites"""
    x = _OpenContrast(contrast_id, {"lemma": None})
    setup = Setup.of(x.records.one("setup"), x.info)
    return contrast_methods(x.job.spec, setup, x.info, x.reader, x.job.versions["senseline"])


@of_datasets.get("/<id:dataset_id>/groups")
@of_datasets.query(GroupsQuery)
@of_datasets.describe({200: GroupsSchema})
def show_groups(query: dict[str, Any], dataset_id: str) -> Any:
    """List the groups that a contrast would compare"""
    dataset = load_dataset(dataset_id)
    lines = read_lines(services().db, dataset, range(dataset.info.n_occurrences))
    items, notices = preview_groups(dataset.info, lines, query["by"], query["bins"] or None)
    return {"items": items, "total": len(items), **warning_fields(notices)}
