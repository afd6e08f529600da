"""`python -m tools.stored_fixture`: keep a small database of this schema, and what the API said of it.

Run it once for each new migration. The tests open every such database in every later version.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_LZMA, ZipFile

from tests.support.data import ENGLISH, ROOT, read_tsv
from tests.support.servers import wait_for
from tests.support.services import Embedded

FOLDER = ROOT / "tests" / "store" / "databases"


def experiments(api):
    """Stores things, and returns the dataset with the paths that show them."""
    rows = [row | {"variables": {"half": str(i % 2)}} for i, row in enumerate(read_tsv(ENGLISH)[:66:2])]
    dataset = api.upload(rows, language="en", name="Model-written example")
    text = "\n".join(" ".join((x["left"], x["target"], x["right"])) for x in read_tsv(ENGLISH)[:20])
    corpus = api.post("/v1/corpora", files={"file": ("a.txt", text)}, data={"language": "en"}).headers[
        "Location"
    ]
    models = ["bow", {"type": "second_order", "corpus": api.finish(corpus)["id"]}]
    path = api.run(dataset, models=models, algorithms=["rbr", "agglo"])
    layout = f"{path}/models/1/projection?lemma=bank"
    wait_for(lambda: api.get(layout).status_code == 200, "a layout")
    parts = ("", "/metrics", "/metrics?by=word", "/runs/1/assignments", "/separability", "/analysis")
    own = [f"/v1/datasets/{dataset['id']}{part}" for part in ("", "/occurrences")]
    return dataset, [*own, corpus, layout, *(path + part for part in parts)]


def taggers(api, dataset):
    api.label(dataset, {"bank.1": None, "bank.3": "shore"}, "model")
    own = f"/v1/datasets/{dataset['id']}"
    for route, body in (
        (
            "senses",
            {"senses": [{"lemma": "bank", "sense": "shore", "definition": "land", "parent": "river"}]},
        ),
        ("labels", {"annotator": "other", "independent": True, "labels": [{"id": "bank.3", "sense": "NA"}]}),
        ("senses/rename", {"lemma": "bank", "from": ["finance"], "to": "money"}),
        ("undo", {}),
    ):
        api.post(f"{own}/{route}", json=body).raise_for_status()
    path = api.fit(dataset, {"type": "bow", "weighting": "tfidf"})
    choice = {"from_name": "label", "type": "choices", "value": {"choices": ["river"]}}
    task = {"data": {"lemma": "bank", "left": "A muddy", "target": "bank", "right": "by the water"}}
    event = {"action": "ANNOTATION_CREATED", "task": task, "annotation": {"id": 1, "result": [choice]}}
    assert api.post(f"{path}/labelstudio/webhook", json=event).json()["examples"] == 1
    api.finish(path)
    parts = ("", "/queue", "/suspects", "/assignments", "/examples")
    return [f"{own}/labels", f"{own}/senses", f"{own}/changes", "/v1/keys", *(path + part for part in parts)]


def sense_sets(api):
    dataset = api.upload(
        [x | {"sense": None} for x in read_tsv(ENGLISH) if x["lemma"] == "bank"], language="en"
    )
    own = f"/v1/datasets/{dataset['id']}"
    induction = api.induce(dataset)
    first, *_, last = api.json(f"{own}/entries")["items"][0]["senses"]
    edit = {"name": "one", "definition": "the first", "examples": [first["examples"][1]["id"]]}
    api.patch(f"{own}/senses/{first['id']}", json=edit).raise_for_status()
    api.delete(f"{own}/senses/{last['id']}").raise_for_status()
    return [induction, f"{own}/senses?lemma=bank&proposed=true", f"{own}/changes"]


def main():
    with tempfile.TemporaryDirectory() as folder:
        with Embedded(Path(folder) / "data", 1) as service:
            dataset, paths = experiments(service.api)
            paths += taggers(service.api, dataset) + sense_sets(service.api)
            key = service.new_key("fixture")
            service.api.headers["Authorization"] = f"Bearer {key}"
            replies = {path: service.api.get(path).raise_for_status().json() for path in paths}
        with closing(sqlite3.connect(service.folder / "senseline.db")) as db:
            (revision,) = db.execute("SELECT version_num FROM alembic_version").fetchone()
            db.execute("VACUUM INTO ?", [str(copy := Path(folder) / "senseline.db")])
        with ZipFile(FOLDER / f"{revision}.zip", "x", ZIP_LZMA) as archive:
            archive.write(copy, copy.name)
            archive.writestr("replies.json", json.dumps({"key": key, "replies": replies}))


if __name__ == "__main__":
    main()
