"""/v1/datasets"""

import json
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from io import BytesIO
from typing import Any

from flask import Response, jsonify, request, stream_with_context, url_for

from senseline.base import InputError, Item, show, storable
from senseline.corpus import (
    UPLOAD_OPTIONS,
    Occurrence,
    Reading,
    as_seen_by,
    describe_dataset,
    line_item,
    open_document,
    open_file,
    preview,
)
from senseline.export import Table, own_table
from senseline.indexing import open_concordance
from senseline_service.api.corpora import named_index
from senseline_service.api.datasets._schemas import (
    DatasetSchema,
    LineIdsSchema,
    NewDatasetSchema,
    OccurrenceSchema,
    PreviewSchema,
    UploadSchema,
)
from senseline_service.http import (
    DATA_FORMATS,
    READ,
    DryRun,
    FilterQuery,
    NameSchema,
    Page,
    Query,
    Routes,
    allow,
    choice,
    files,
    filter_of,
    form,
    found,
    handle_error,
    json_body,
    known_lemma,
    new_name,
    owner,
    page_of,
    page_slice,
    services,
    table_response,
    text,
)
from senseline_store import (
    StoredDataset,
    Unavailable,
    add_dataset,
    all_positions,
    delete_dataset,
    delete_piecemeal,
    get_dataset,
    is_full,
    list_datasets,
    matching,
    occurrences_named,
    read_lines,
    release_reserve,
    rename_dataset,
)

WITH_PROGRESS = "application/x-ndjson"
_SECONDS_BETWEEN = 0.25


def with_progress(reading: Reading, store: Callable[[], Item]) -> Response:
    share, abandoned = 0.0, False
    # Flask closes a request's files when its view returns, and these are read after that.
    uploads = [upload for _, upload in request.files.items(multi=True)]
    streams = [upload.stream for upload in uploads]
    for upload in uploads:
        upload.stream = BytesIO()

    def advance(done: float) -> None:
        nonlocal share
        share = max(share, done)
        if abandoned:
            raise CancelledError

    def events() -> Generator[Item, None, None]:
        nonlocal abandoned
        with ThreadPoolExecutor(1) as thread:
            storing = thread.submit(store)
            try:
                while not wait([storing], _SECONDS_BETWEEN).done:
                    yield {"progress": round(share, 3)}
            finally:  # a client that has gone stops the reading, which then stores nothing
                abandoned = True
        try:
            yield {"dataset": storing.result()}
        except Exception as error:
            yield {"problem": handle_error(error).get_json()}

    def lines() -> Iterator[str]:
        with closing(events()) as source:
            yield from (json.dumps(event) + "\n" for event in source)

    reading.on_progress = advance
    response = Response(stream_with_context(lines()), mimetype=WITH_PROGRESS)
    for stream in streams:
        response.call_on_close(stream.close)
    return response


blueprint = Routes("datasets", __name__, url_prefix="/v1/datasets", description="Concordance lines")


class LinesQuery(FilterQuery, Page):
    lemma = text("Only this word.")
    format = choice("json", DATA_FORMATS, "A file holds the uploaded table's own columns.")
    annotator = text("Show this annotator's own label as the sense, and hide other annotators' labels.")


class FileQuery(Query):
    format = choice("csv", DATA_FORMATS[1:], "The file holds the uploaded table's own columns.")


def load_dataset(dataset_id: str) -> StoredDataset:
    with services().db.read() as tx:
        return found(get_dataset(tx, dataset_id, owner()), "dataset")


def _item(dataset: StoredDataset) -> dict[str, Any]:
    return {
        "id": dataset.id,
        "created_at": dataset.created_at.isoformat(),
        "version": dataset.version,
        "corpus": dataset.info.upload.get("corpus"),
        **describe_dataset(dataset.info),
    }


def _from_corpus(fields: dict[str, Any]) -> Reading:
    reading = open_concordance(named_index(corpus := fields.pop("corpus", None)), fields)
    reading.upload["corpus"] = corpus
    return reading


def _open_upload() -> Reading:
    if request.mimetype != "multipart/form-data":
        body = json_body(services().settings.max_json_mb << 20)
        return _from_corpus(body) if isinstance(body, dict) and "corpus" in body else open_document(body)
    file, options = form(UPLOAD_OPTIONS, "key", "labels", several=True)
    keys = files("key")
    if len(keys) > 1:
        raise InputError("Send at most one file in the field `key`.", field="key")
    return open_file(
        file, options, key=keys[0] if keys else None, labels=files("labels"), more=files("file")[1:]
    )


@blueprint.post("")
@blueprint.query(DryRun)
@blueprint.describe(
    {201: DatasetSchema, 200: PreviewSchema},
    body=NewDatasetSchema,
    form=UploadSchema,
    media_type=WITH_PROGRESS,
)
def create_dataset(query: dict[str, Any]) -> Any:
    """Upload a dataset

    Send a file as multipart form data, or as JSON the occurrences, or a `corpus` and the `lemmas` to find in
    it. A fault stores nothing.

    With `Accept: application/x-ndjson`, the answer is 200 and comes while the file is read. It has a line
    `{"progress": 0.4}` now and then, and last `{"dataset": …}` or `{"problem": …}`.
    """
    reading = _open_upload()
    if query["dry_run"]:
        return preview(reading)
    store = partial(add_dataset, services().db, reading, owner(), services().settings.quota_mb)
    if request.accept_mimetypes.best == WITH_PROGRESS:
        return with_progress(reading, lambda: _item(store()))
    dataset = store()
    return _item(dataset), 201, {"Location": url_for(".show_dataset", dataset_id=dataset.id)}


@blueprint.get("")
@blueprint.query(Page)
@blueprint.describe({200: page_of(DatasetSchema)})
def show_datasets(query: dict[str, Any]) -> Any:
    """List datasets, newest first"""
    with services().db.read() as tx:
        page, total = list_datasets(tx, owner(), query["limit"], query["offset"])
    return {"items": [_item(dataset) for dataset in page], "total": total}


@blueprint.get("/<id:dataset_id>")
@blueprint.describe({200: DatasetSchema})
def show_dataset(dataset_id: str) -> Any:
    """Show a dataset

    Its `ETag` is its `version`, for the `If-Match` of new labels.
    """
    dataset = load_dataset(dataset_id)
    return _item(dataset), {"ETag": f'"{dataset.version}"'}


@blueprint.patch("/<id:dataset_id>")
@blueprint.describe({200: DatasetSchema}, body=NameSchema)
def name_dataset(dataset_id: str) -> Any:
    """Rename a dataset"""
    name = new_name()
    with services().db.write() as tx:
        dataset = found(get_dataset(tx, dataset_id, owner(), lock=True), "dataset")
        return _item(rename_dataset(tx, dataset, name))


@blueprint.delete("/<id:dataset_id>")
@blueprint.describe({204: None})
def remove_dataset(dataset_id: str) -> Any:
    """Delete a dataset, with its labels, experiments, taggers and everything computed from it"""
    db = services().db
    try:
        with db.write() as tx:
            delete_dataset(tx, found(get_dataset(tx, dataset_id, owner(), lock=True), "dataset").id)
    except Unavailable as error:
        if not (is_full(error) and release_reserve(db)):
            raise
        delete_piecemeal(db, load_dataset(dataset_id).id)
    db.scrub()
    return Response(status=204)


@blueprint.get("/<id:dataset_id>/occurrences")
@blueprint.query(LinesQuery)
@blueprint.describe({200: page_of(OccurrenceSchema)}, formats=DATA_FORMATS)
def show_occurrences(query: dict[str, Any], dataset_id: str) -> Response:
    """List a dataset's lines in file order"""
    dataset = load_dataset(dataset_id)
    positions = all_positions(services().db, dataset, known_lemma(query["lemma"], dataset.info))
    who = query["annotator"]

    def seen(line: Occurrence) -> Occurrence:
        return as_seen_by(line, who, dataset.info) if who else line

    if keep := filter_of(query, dataset.info):
        positions = matching(services().db, dataset, positions, lambda line: keep(seen(line)))
    lines = map(seen, read_lines(services().db, dataset, positions[page_slice(query)]))
    if query["format"] != "json":
        header, cells = own_table(dataset.info, labelled=bool(who))
        return table_response(Table("occurrences", header, map(cells, lines)), query["format"])
    return jsonify(items=list(map(line_item, lines)), total=len(positions))


@blueprint.post("/<id:dataset_id>/selection")
@blueprint.query(FileQuery)
@blueprint.describe({200: None}, body=LineIdsSchema, formats=DATA_FORMATS[1:])
@allow(READ)
def download_selection(query: dict[str, Any], dataset_id: str) -> Response:
    """Download some of a dataset's lines, in the order given"""
    dataset, body = load_dataset(dataset_id), json_body()
    if not isinstance(body, dict) or body.keys() != {"ids"} or not isinstance(body["ids"], list):
        raise InputError('Send {"ids": […]}.', field="ids")
    ids = list(dict.fromkeys(map(str, body["ids"])))
    with services().db.read() as tx:
        named = occurrences_named(tx, dataset, filter(storable, ids))
    if missing := [id_ for id_ in ids if id_ not in named]:
        raise InputError(f"The dataset has no line {show(missing[0])}.", field="ids")
    header, cells = own_table(dataset.info, labelled=False)
    return table_response(Table("selection", header, (cells(named[id_][1]) for id_ in ids)), query["format"])
