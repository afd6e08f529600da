"""Undo in the store, against the library, which has none and is given only the steps that stand."""

import random
from contextlib import closing
from dataclasses import dataclass, replace

import pytest

from senseline import make_dataset
from senseline.base import InputError
from senseline.corpus import Label, add_senses, open_document, own_labels, parse_senses, sense_names
from senseline_service._app import build_app
from senseline_service.http import Services
from senseline_store import (
    Database,
    add_dataset,
    add_key,
    append_labels,
    change_inventory,
    get_dataset,
    keep_refused,
    load_refused,
    rename_senses,
    undo,
)
from senseline_store._datasets import occurrences_at
from senseline_worker import Settings

ROWS = [{"lemma": "bank", "target": "bank", "left": str(i), "sense": x} for i, x in enumerate([*"abb", None])]
NAMES = "abc"


@dataclass
class Step:
    who: str | None
    labels: dict | None = None
    independent: bool = False
    old: list | None = None
    new: str | None = None
    definition: str | None = None
    merges: bool = False
    version: int = 0


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    with closing(Database(f"sqlite:///{tmp_path_factory.mktemp('undo') / 'db'}")) as database:
        database.migrate()
        yield database


class Stored:
    def __init__(self, db):
        self.db, self.id = db, add_dataset(db, open_document({"occurrences": ROWS}), "", 0).id

    def call(self, change, *arguments):
        with self.db.write() as tx:
            return change(tx, get_dataset(tx, self.id, ""), *arguments)

    def do(self, step):
        if step.labels:
            given = [Label(id_, x, step.who, independent=step.independent) for id_, x in step.labels.items()]
            done = self.call(append_labels, given)
        elif step.old:
            done = self.call(rename_senses, "bank", step.old, step.new, step.who)
        else:
            senses = parse_senses([{"sense": step.new, "definition": step.definition}])
            done = self.call(lambda tx, x: change_inventory(tx, x, add_senses(x.info, senses)[0], step.who))
        return replace(step, version=done.dataset.version)

    def read(self):
        return self.call(lambda tx, x: (x.info, occurrences_at(tx, x, range(len(ROWS)))))


def state(info, lines):
    labels = [(x.sense, x.labelled_by, {k: v for k, v in own_labels(x).items() if v}) for x in lines]
    return labels, list(info.inventory), info.words[0].senses


def in_the_library(dataset, steps):
    for step in steps:
        if step.labels:
            dataset = dataset.with_labels(step.labels, annotator=step.who, independent=step.independent)
        elif not step.old:
            dataset = dataset.with_senses([{"sense": step.new, "definition": step.definition}])
        elif old := [x for x in step.old if x in sense_names(dataset.info, "bank", dataset.occurrences)]:
            dataset = dataset.with_renamed("bank", old, step.new)
    return state(dataset.info, dataset.occurrences)


def random_step(rng, known, number):
    who, kind = rng.choice(["x", "y", None]), rng.random()
    if kind < 0.45 or not known:
        labels = {id_: rng.choice([*NAMES, None]) for id_ in rng.sample("1234", 2)}
        if who and rng.random() < 0.3:
            return Step(who, labels, independent=True)
        return Step(who, {id_: x or (who and "a") for id_, x in labels.items()})
    if kind < 0.55:
        return Step(who, new=rng.choice(NAMES), definition=f"text {number}")
    old = rng.sample(known, min(len(known), rng.choice([1, 1, 1, 2])))
    new = rng.choice([x for x in NAMES if x not in old])
    return Step(who, old=old, new=new, merges=len(old) > 1 or new in known)


def without(steps, undone):
    """But for a plain rename, those who labelled after it would have used the old name."""
    back = {undone.new: undone.old[0]} if undone.old and not undone.merges else {}
    return [
        replace(x, labels={id_: back.get(name, name) for id_, name in x.labels.items()})
        if x.labels and x.version > undone.version
        else x
        for x in steps
        if x is not undone
    ]


@pytest.mark.filterwarnings("ignore:Lines have these labels")
@pytest.mark.parametrize("order", ["newest first", "any"])
def test_any_sequence_equals_the_same_without_the_undone_steps(db, order):
    uploaded = make_dataset(ROWS)
    for seed in range(12):
        rng, stored, steps = random.Random(seed), Stored(db), []
        for number in range(25):
            if steps and rng.random() < 0.4:
                step = rng.choice(steps) if order == "any" else steps[-1]
                if step.labels or all(x.labels for x in steps if x.version > step.version):
                    stored.call(undo, step.who, step.version)
                    steps = without(steps, step)
                else:
                    with pytest.raises(InputError, match="Undo it first"):
                        stored.call(undo, step.who, step.version)
            else:
                info, lines = stored.read()
                steps.append(stored.do(random_step(rng, list(sense_names(info, "bank", lines)), number)))
            assert state(*stored.read()) == in_the_library(uploaded, steps), (seed, steps)


def test_a_merge_and_a_rename_to_the_freed_name_are_undone_also_in_refused_labels(db):
    stored = Stored(db)
    stored.call(keep_refused, "x", [Label("1", "b")])
    stored.do(Step(None, old=["b"], new="a"))
    stored.do(Step(None, old=["a"], new="b"))
    stored.call(keep_refused, "y", [Label("1", "b")])
    for _ in range(2):
        stored.call(undo, None, None)
    assert [line.sense for line in stored.read()[1]] == ["a", "b", "b", None]
    assert stored.call(lambda tx, x: load_refused(tx, x.id)) == {0: {"x": "b", "y": "a"}}


def test_an_undo_with_no_name_reverts_only_what_the_same_key_did(db, tmp_path):
    stored = Stored(db)
    services = Services.connect(Settings(data_dir=str(tmp_path), database_url=str(db.engine.url)))
    with db.write() as tx:
        mine, theirs = (add_key(tx, name, "", "full")[1] for name in ("me", "a colleague"))
    client = build_app(services).test_client()

    def post(key, route, **body):
        headers = {"Authorization": f"Bearer {key}"}
        return client.post(f"/v1/datasets/{stored.id}/{route}", json=body, headers=headers).json

    with closing(services.db):
        post(mine, "labels", labels=[{"id": "1", "sense": "mine"}])
        version = post(theirs, "labels", labels=[{"id": "2", "sense": "theirs"}])["version"]
        post(theirs, "senses/rename", lemma="bank", to="c", **{"from": ["b"]})
        post(theirs, "senses", senses=[{"sense": "d"}])
        assert "another key" in post(mine, "undo", version=version)["detail"]
        assert post(mine, "undo")["undone"] == 1
        assert post(mine, "undo")["code"] == "cannot_undo"
        assert [line.sense for line in stored.read()[1]] == ["a", "theirs", "c", None]
        assert post(theirs, "undo", version=version)["undone"] == version
