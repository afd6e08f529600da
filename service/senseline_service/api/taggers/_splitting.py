"""/v1/taggers/{id}/split"""

from typing import Any

from senseline.base import InputError
from senseline.experiment import MAX_RUNS
from senseline_service.api.jobs import derived_records, load_job, require_success, wait_for_end
from senseline_service.api.taggers._predicting import OpenTagger
from senseline_service.api.taggers._schemas import PartSchema
from senseline_service.http import (
    Query,
    Routes,
    found,
    known_lemma,
    number,
    page_of,
    required,
    services,
    text,
)
from senseline_store import StoredRecords, read_lines, word_state
from senseline_worker.jobs import SPLIT, Draft

blueprint = Routes("splits", __name__, url_prefix="/v1/taggers", description="Dividing a sense")

_TYPICAL = 3
_FOR_A_REFIT = 30  # seconds


class SplitQuery(Query):
    lemma = required("The word.")
    sense = text("Divide the lines that have this label or suggestion.")
    experiment = text("Or divide a cluster of this experiment on the same dataset.")
    run = number(1, 1, MAX_RUNS, "With `experiment`.")
    cluster = number(None, 0, 2**31 - 1, "With `experiment`.")


@blueprint.get("/<id:tagger_id>/split")
@blueprint.query(SplitQuery)
@blueprint.describe({200: page_of(PartSchema)})
def show_split(query: dict[str, Any], tagger_id: str) -> Any:
    """Propose two parts of a sense or a cluster

    It changes nothing, and does not say that the parts are senses. To split a sense, label the parts' lines.
    """
    by_sense, by_cluster = query["sense"] is not None, query["cluster"] is not None
    if by_sense == by_cluster or by_cluster != bool(query["experiment"]):
        raise InputError("Give either sense, or experiment and cluster.", field="sense")
    tagger, db = OpenTagger(tagger_id), services().db
    lemma, dataset = known_lemma(query["lemma"], tagger.dataset.info) or "", tagger.dataset
    wait_for_end(tagger.job, _FOR_A_REFIT)
    with db.read() as tx:
        state = found(word_state(tx, tagger_id, lemma), "word in this tagger")
        if by_cluster:
            require_success(experiment := load_job(tx, "experiment", query["experiment"]))
            outcomes = StoredRecords(tx, experiment.id).count("outcome", lemma, query["run"])
            found(
                experiment if outcomes and experiment.dataset_id == dataset.id else None, "run of this word"
            )
    draft = Draft(query | {"lemma": lemma, "fit": state[1]})
    records = derived_records(SPLIT, draft, dataset_id=dataset.id, parent_id=tagger_id)

    def lines(positions: Any) -> list[Any]:
        return [line.text_fields() for line in read_lines(db, dataset, positions)]

    items = [
        {
            "n_lines": len(positions := part.arrays["positions"]),
            "typical": lines(positions[:_TYPICAL]),
            "labelled": [
                {"id": x["id"], "sense": x["sense"]} for x in lines(positions[part.arrays["labelled"]])
            ],
        }
        for part in list(records.find("part", arrays=True))
    ]
    return {"items": items, "total": len(items)}
