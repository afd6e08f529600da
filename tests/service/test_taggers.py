import csv
import io

import numpy as np
import pytest

from senseline import fit_tagger, make_dataset, read_dataset, run_experiment
from senseline_store._tables import records
from tests.support.data import ENGLISH, line, read_tsv, topics

ROWS = read_tsv(ENGLISH)
GOLD = {row["id"]: row["sense"] for row in ROWS}
BARE = [row | {"sense": None} for row in ROWS]
NEW = [
    line("Reeds grew on the muddy [bank] of the river ."),
    line("a [bat] flew", lemma="bat"),
    line("The [crane] lifted steel beams .", lemma="crane"),
    line("The [bank] lent money ."),
]


def same(items, expected):
    """The workers' BLAS has one thread, and so may differ from this process's in the last digits."""
    assert len(items) == len(expected)
    for item, other in zip(items, expected, strict=True):
        assert {k: v for k, v in item.items() if k != "senses"} == pytest.approx(
            {k: v for k, v in other.items() if k != "senses"}, abs=2e-4
        )


def test_the_loop_gives_the_librarys_result(api):
    dataset, library = (
        api.upload(BARE, language="en"),
        fit_tagger(make_dataset(BARE, language="en"), "classic"),
    )
    tagger = api.fit(dataset)

    def predicted():
        return api.post(f"{tagger}/predict", json={"occurrences": NEW}).json()["items"]

    assert [x["abstained"] for x in predicted()] == ["no_labels", "unknown_word", "no_labels", "no_labels"]
    for _ in range(2):
        queue = api.json(f"{tagger}/queue", per_word=7)["items"]
        same(queue, library.queue(7))
        labels = {x["id"]: GOLD[x["id"]] for x in queue}
        api.label(dataset, labels)
        library.label(labels)
        # Neither waits for the refit.
        assert labels.keys().isdisjoint(x["id"] for x in api.json(f"{tagger}/queue")["items"])
        same(predicted(), library.predict(NEW))
        assert api.finish(tagger)["status"] == "succeeded"
    same(api.json(f"{tagger}/suspects")["items"], library.suspects())
    same(api.json(f"{tagger}/assignments")["items"], library.assignments())


def test_a_planted_error_heads_the_suspects_and_the_file_has_the_latest_labels(embedded):
    dataset = embedded.upload(ENGLISH, language="en")
    tagger = embedded.fit(dataset)
    surest = max(embedded.json(f"{tagger}/assignments", lemma="bank")["items"], key=lambda x: x["confidence"])
    wrong = ({"river", "finance"} - {surest["sense"]}).pop()
    embedded.label(dataset, {surest["id"]: wrong})
    embedded.finish(tagger)
    first = embedded.json(f"{tagger}/suspects", limit=1)["items"][0]
    assert (first["id"], first["sense"], first["suggested"]) == (surest["id"], wrong, surest["sense"])
    text = embedded.get(f"{tagger}/assignments", params={"format": "csv"}).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert list(rows[0]) == [*ROWS[0], "suggested", "confidence", "fits_none"]
    assert {row["id"]: row["sense"] for row in rows} == GOLD | {surest["id"]: wrong}


def test_fitted_state_is_plain_arrays(embedded_service):
    path = embedded_service.api.fit(embedded_service.api.upload(ENGLISH))
    with embedded_service.db.read() as tx:
        rows = tx.execute(records.select().where(records.c.job_id == path.rpartition("/")[2])).all()
    assert {row.name for row in rows} == {"feature_map", "features", "suggestions"}
    for part in (row.arrays for row in rows):
        assert all(array.dtype != object for array in np.load(io.BytesIO(part), allow_pickle=False).values())


def test_prediction_is_bounded_and_does_not_wait_for_a_grid(api):
    dataset = api.upload(ENGLISH, language="en")
    tagger = api.fit(dataset)
    grid = api.start(dataset, algorithms=[{"type": "rbr", "trials": 1000}], repeats=100, k=[5, 6, 7])
    lines = [line(f"The [bank] lent {i} pounds .") for i in range(1001)]
    assert api.post(f"{tagger}/predict", json={"occurrences": lines[1:]}).json()["total"] == 1000
    assert api.post(f"{tagger}/predict", json={"occurrences": lines}).status_code == 413
    assert api.post(f"{grid}/cancel").json()["status"] == "cancelled"


@pytest.mark.parametrize("bad", [{"lemma": "bank"}, {"lemma": "bank", "text": "ab", "start": 1, "end": 9}, 5])
def test_a_bad_new_line_is_named(embedded, bad):
    tagger = embedded.fit(embedded.upload(ENGLISH), {"type": "bow"})
    reply = embedded.post(f"{tagger}/predict", json={"occurrences": [NEW[0], bad]})
    assert (reply.status_code, reply.json()["field"][:14]) == (422, "occurrences[1]")


def test_the_supervised_score_stands_among_the_baselines_on_request(api):
    spec = {"models": [{"type": "bow", "weighting": "tfidf"}], "algorithms": ["rb"], "separability": False}
    dataset = api.upload(ENGLISH, language="en")
    assert "supervised" not in api.json(f"{api.run(dataset, **spec)}/metrics")["baselines"]
    path = api.run(dataset, supervised=True, **spec)
    baselines = api.json(f"{path}/metrics")["baselines"]
    assert (
        baselines == run_experiment(read_dataset(ENGLISH, language="en"), supervised=True, **spec).baselines()
    )
    assert baselines["one_cluster"]["purity"] < baselines["supervised"]["accuracy"] < 1
    assert "baseline: supervised" in api.get(f"{path}/metrics", params={"format": "md"}).text


def test_a_labelled_sample_estimates_the_purity_of_an_unlabelled_run(embedded):
    rows, truth = topics(sizes=(900, 700, 400), noise=0.75)
    lines = [{"id": str(i), "lemma": "w", "vector": row.round(3).tolist()} for i, row in enumerate(rows)]
    dataset, spec = (
        embedded.upload(lines),
        {"models": ["vectors"], "algorithms": ["kmeans"], "k": 3, "separability": False},
    )
    run = f"{embedded.run(dataset, stability=0, **spec)}/runs/1"
    assert embedded.json(f"{run}/purity")["purity"] is None
    sample = embedded.json(f"{run}/sample")["items"]
    embedded.label(dataset, {x["id"]: str(truth[int(x["id"])]) for x in sample})
    found = embedded.json(f"{run}/purity")
    embedded.label(dataset, {str(i): str(sense) for i, sense in enumerate(truth)})
    real = embedded.json(f"{embedded.run(dataset, stability=0, **spec)}/metrics")["items"][0]["purity"]
    assert 200 <= found["n_labelled"] == len(sample) <= 203
    assert real - 0.2 < found["interval"][0] < real < found["interval"][1] < real + 0.2
    assert embedded.json(f"{run}/purity")["purity"] == found["purity"]
