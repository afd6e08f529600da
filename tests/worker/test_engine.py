"""Claims, leases and the reconciler, step by step on both databases."""

from datetime import timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from senseline.corpus._reading import open_document
from senseline.experiment import ResultReader
from senseline_store import StoredRecords, add_dataset, add_job
from senseline_store._database import Database
from senseline_store._jobs import get_job
from senseline_store._tables import metadata, units
from senseline_store._units import beat, expire_lease, lost_units
from senseline_worker._settings import Settings
from senseline_worker.jobs import EXPERIMENT
from senseline_worker.runtime._broker import Broker
from senseline_worker.scheduler import claim, start, work
from senseline_worker.scheduler._reconciler import reconcile
from tests.support.data import ENGLISH, read_tsv


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    url = f"sqlite:///{tmp_path / 'test.db'}"
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    database = Database(url)
    database.migrate()
    yield database
    database.close()


@pytest.fixture
def job(db):
    dataset = add_dataset(db, open_document({"occurrences": read_tsv(ENGLISH)}), "")
    draft = EXPERIMENT.draft(db, dataset, {"algorithms": ["rb", "kmeans"], "separability": False})
    with db.write() as tx:
        return start(tx, EXPERIMENT, draft, dataset_id=dataset.id)[0]


@pytest.fixture
def mend(db, tmp_path):
    return lambda: reconcile(db, Broker(Settings(data_dir=str(tmp_path))).send, lease_seconds=1000)


def queued(db):
    with db.read() as tx:
        return list(tx.execute(select(units.c.id).where(units.c.status == "queued")).scalars())


def crash(db, unit):
    with db.write() as tx:
        expire_lease(tx, unit, "it crashed")


def test_the_migrations_give_the_declared_tables(db):
    db.migrate()
    with db.read() as tx:
        assert compare_metadata(MigrationContext.configure(tx), metadata) == []


def test_a_unit_is_claimed_once(db, job):
    unit_id = queued(db)[0]
    claimed = claim(db, unit_id, "first")
    assert claim(db, unit_id, "second") is None
    work(db, *claimed)
    assert claim(db, unit_id, "second") is None


def test_a_lapsed_claim_saves_nothing(db, job, mend):
    claimed = claim(db, queued(db)[0], "slow")
    crash(db, claimed[1])
    mend()
    assert work(db, *claimed) == []
    with db.read() as tx:
        assert ResultReader(StoredRecords(tx, job.id)).sizes == {}


def test_a_lost_message_is_sent_again_once_a_worker_is_idle(db, job):
    waiting = queued(db)
    with db.write() as tx:
        assert lost_units(tx, 0) == []
        beat(tx, "worker/1")
        assert (lost_units(tx, 1000), lost_units(tx, 0)) == ([], waiting)


def test_a_run_that_always_crashes_fails_alone_after_three_attempts(db, job, mend):
    crashes = 0
    while ids := queued(db):
        current, unit = claim(db, ids[0], "worker")
        if unit.stage == "cluster" and any(
            piece[0] == "crane" and piece[1] == 1 <= piece[2] for piece in unit.payload
        ):
            crashes += 1
            crash(db, unit)
            mend()
        else:
            work(db, current, unit)
    with db.read() as tx:
        ended, items = get_job(tx, job.id), ResultReader(StoredRecords(tx, job.id)).by_run("weighted")
    assert (crashes, ended.status, [item["n_words"] for item in items]) == (3, "succeeded", [2, 3])
    assert "it crashed, in 3 attempts): 1 word (crane) in 1 run" in ended.warnings[0]


def test_a_job_that_cannot_be_planned_fails_and_holds_up_no_other(db, job, mend):
    with db.write() as tx:
        broken = add_job(
            tx,
            kind="experiment",
            dataset_id=job.dataset_id,
            spec={},
            total=1,
            warnings=[],
            versions={},
            created_at=job.created_at - timedelta(seconds=1),
        )
        tx.execute(units.update().values(status="waiting"))
    mend()
    with db.read() as tx:
        assert get_job(tx, broken.id).status == "failed"
    assert queued(db)
