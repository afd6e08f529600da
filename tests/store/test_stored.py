"""Databases that earlier versions wrote, and backups."""

import json
import re
from collections import Counter
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from sqlalchemy import MetaData, text

import senseline_store
from senseline_service._app import build_app
from senseline_service.http import Services
from senseline_store import first_queued_unit
from senseline_store._backup import BackupError, back_up, restore
from senseline_store._database import Database, UnknownSchemaError
from senseline_worker._settings import Settings
from senseline_worker.scheduler import claim, reconcile, work
from tests.support.data import line
from tests.support.faults import GRID, Trial
from tests.support.services import Embedded

STORED = sorted(Path(__file__).with_name("databases").glob("*.zip"))


def unpack(archive, folder):
    with ZipFile(archive) as files:
        files.extractall(folder)
    return json.loads((folder / "replies.json").read_text())


def contains(now, then):
    """Later versions may add fields."""
    if isinstance(then, dict):
        return all(key in now and contains(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(contains, now, then))
    return now == (pytest.approx(then, abs=1e-4) if isinstance(then, float) else then)


def check_replies(settings, recorded):
    services = Services.connect(settings)
    with closing(services.db):
        services.db.migrate()
        client = build_app(services).test_client()
        for path, then in recorded["replies"].items():
            now = client.get(path, headers={"Authorization": f"Bearer {recorded['key']}"}).json
            assert contains(now, then), (path, now, then)


def work_off(db):
    while True:
        with db.read() as tx:
            if (unit_id := first_queued_unit(tx)) is None:
                return
        work(db, *claim(db, unit_id, "test"))


def copy_as_it_is(file, url, revision):
    """Into PostgreSQL under the old schema, so that the migrations meet data there too."""
    with closing(Database(f"sqlite:///{file}")) as source, closing(Database(url)) as target:
        target.migrate(revision)
        with source.read() as old, target.write() as new:
            (tables := MetaData()).reflect(new)
            (stored := MetaData()).reflect(old)
            new.execute(text("SET TIME ZONE UTC"))
            for table in tables.sorted_tables:
                rows = (
                    old.execute(stored.tables[table.name].select().order_by(text("rowid"))).mappings().all()
                )
                for row in rows if table.name != "alembic_version" else ():
                    new.execute(
                        table.insert(), {key: value for key, value in row.items() if value is not None}
                    )


def test_every_schema_has_a_stored_database():
    migrations = Path(senseline_store.__file__).parent.glob("_migrations/versions/0*.py")
    assert sorted(path.name[:4] for path in migrations) == [path.stem for path in STORED]


@pytest.mark.parametrize("archive", STORED, ids=lambda path: path.stem)
@pytest.mark.parametrize("way", ["SQLite", "PostgreSQL", "restored"])
def test_a_stored_database_opens_whole(archive, way, tmp_path, postgres):
    recorded, url = unpack(archive, tmp_path), "" if way == "SQLite" else postgres.new_database()
    if way == "PostgreSQL":
        copy_as_it_is(tmp_path / "senseline.db", url, archive.stem)
    elif way == "restored":
        with closing(Database(url)) as db:
            restore(db, tmp_path / "senseline.db")
            (tmp_path / "senseline.db").unlink()
            back_up(db, tmp_path / "senseline.db")
        check_replies(Settings(data_dir=str(tmp_path)), recorded)
    check_replies(Settings(data_dir=str(tmp_path), database_url=url), recorded)


def test_an_experiment_of_the_first_schema_gains_what_later_ones_have(tmp_path):
    recorded = unpack(STORED[0], tmp_path)
    path = next(path for path in recorded["replies"] if path.endswith("/metrics"))
    by_word = recorded["replies"][f"{path}?by=word"]["items"]
    job = recorded["replies"][path.removesuffix("/metrics")]
    job |= {"dataset_version": 0, "warning_codes": ["other"]}
    job["spec"] |= {"sense_level": None, "supervised": False, "grain": "normal"}
    for item in recorded["replies"][path]["items"]:
        item["n_labelled"] = sum(x["n_labelled"] for x in by_word if x["run"] == item["run"])
    check_replies(Settings(data_dir=str(tmp_path)), recorded)


def test_jobs_that_were_unfinished_under_older_stage_names_go_on(tmp_path):
    recorded, settings = unpack(STORED[1], tmp_path), Settings(data_dir=str(tmp_path))
    with closing(Database(settings.database)) as db:
        with db.write() as tx:
            for statement in (
                "UPDATE jobs SET status = 'running', stage = 'share' WHERE kind = 'experiment'",
                "UPDATE jobs SET status = 'running', stage = 'chart' WHERE kind = 'tagger'",
                "INSERT INTO units (job_id, stage, payload, status, attempts) "
                "SELECT id, stage, '[2]', 'running', 1 FROM jobs WHERE status = 'running'",
                "DELETE FROM results WHERE run > 2",
                "UPDATE runs SET means = NULL",
                "UPDATE experiments SET analysis = NULL, separability = NULL",
                "UPDATE tagger_words SET fitted = 0, chart = NULL, classifier = NULL, verdicts = NULL",
            ):
                tx.execute(text(statement))
        db.migrate()
        reconcile(db, lambda unit_ids: None, 1000)
        work_off(db)
    for reply in recorded["replies"].values():
        reply.pop("finished_at", None)
        reply.pop("conclusion", None)  # it is worded anew, from figures that are compared
    check_replies(settings, recorded)


def test_a_backup_in_mid_grid_goes_on_in_another_service(deployed_service, tmp_path):
    trial, file = Trial(deployed_service), tmp_path / "backup"
    tagger, new = trial.api.fit(trial.dataset), {"occurrences": [line("The muddy [bank] of the river")]}
    waiting = [trial.api.start(trial.dataset, **GRID) for _ in range(2)]
    back_up(deployed_service.db, file)
    service = Embedded(tmp_path / "data")
    service.key = deployed_service.key
    assert service.command("restore", file).stdout.startswith("Restored")
    with service:
        assert all(trial.outcome(path, service.api) == trial.expected for path in waiting)
        assert len({api.post(f"{tagger}/predict", json=new).text for api in (trial.api, service.api)}) == 1
        assert service.command("backup", tmp_path / "second").stdout.startswith("Wrote")


def test_nothing_is_overwritten_and_a_damaged_or_later_file_is_refused(tmp_path):
    unpack(STORED[-1], tmp_path)
    file, cut = tmp_path / "senseline.db", tmp_path / "cut"
    cut.write_bytes(file.read_bytes()[:50_000])
    with closing(Database(f"sqlite:///{file}")) as db:
        for act, path, cause in (
            (back_up, cut, "exists"),
            (restore, file, "not empty"),
            (restore, cut, "damaged"),
        ):
            with pytest.raises(BackupError, match=cause):
                act(db, path)
        with db.write() as tx:
            tx.execute(text("UPDATE alembic_version SET version_num = '9999'"))
        with pytest.raises(UnknownSchemaError):
            db.migrate()


def test_a_released_experiment_and_tagger_give_entries(tmp_path):
    service = Embedded(tmp_path / "data")
    recorded = unpack(Path(__file__).with_name("databases") / "0002.zip", tmp_path / "data")
    service.key = recorded["key"]
    with service:
        for ending in (r"/runs/\d+/assignments", r"/taggers/[^/]+/assignments"):
            path = next(path for path in recorded["replies"] if re.search(f"{ending}$", path))
            then = recorded["replies"][path]["items"]
            entries = service.api.json(path.replace("/assignments", "/entries"))["items"]
            assert {x["lemma"]: x["n_lines"] for x in entries} == Counter(x["lemma"] for x in then)
            assert all(x["senses"][0]["examples"] for x in entries)
        # The dataset's sense sets rest on its tagger.
        dataset = next(path for path in recorded["replies"] if path.startswith("/v1/datasets/"))
        lines = service.api.json(f"{dataset}/assignments")["items"]
        assert [x["sense"] for x in lines] == [x["sense"] or x["suggested"] for x in then]


def test_a_stored_contrast_opens_whole_and_takes_in_new_labels(tmp_path):
    recorded = unpack(Path(__file__).with_name("contrast-0005.zip"), tmp_path)
    services, path = Services.connect(Settings(data_dir=str(tmp_path))), recorded["path"]
    with closing(db := services.db):
        db.migrate()
        client = build_app(services).test_client()
        for route, then in recorded["replies"].items():
            assert contains(client.get(path + route).json, then), route
        assert "the labels of 40 lines drawn at random" in client.get(f"{path}/methods").json["paragraph"]
        line = recorded["replies"]["/sample"]["items"][0]
        for sense in ("other", line["sense"]):
            labels = {"labels": [{"id": line["id"], "sense": sense}]}
            assert client.post(f"/v1/datasets/{recorded['dataset']}/labels", json=labels).status_code == 200
        work_off(db)
        shares = client.get(f"{path}/shares").json
        assert shares["dataset_version"] > recorded["replies"]["/shares"]["dataset_version"]
        assert contains(shares["items"], recorded["replies"]["/shares"]["items"])
