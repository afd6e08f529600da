"""Quotas, artefacts, deleted text and a full disk."""

import gzip
import time
from contextlib import closing
from datetime import timedelta

import numpy as np
import pytest
from sqlalchemy import exc, func, select

from senseline import InputError, read_dataset
from senseline.corpus import open_document
from senseline_store import (
    Database,
    StoredSource,
    add_dataset,
    delete_dataset,
    delete_piecemeal,
    drop_abandoned_uploads,
    evict_artefacts,
    is_transient,
    list_datasets,
)
from senseline_store._tables import occurrences
from tests.support.formats import shared_string_workbook
from tests.support.servers import wait_for


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    sqlite = request.param == "sqlite"
    url = f"sqlite:///{tmp_path / 'db'}" if sqlite else request.getfixturevalue("postgres").new_database()
    with closing(Database(url)) as db:
        db.migrate()
        yield db


def reading(count=1, text="secret"):
    return open_document({"occurrences": [{"lemma": "x", "target": "x", "left": text}] * count})


def n_lines(db):
    with db.read() as tx:
        return tx.execute(select(func.count()).select_from(occurrences)).scalar()


def test_a_quota_is_each_owners_own_and_deleting_frees_it(db):
    first = add_dataset(db, reading(70, "a" * 10_000), "one", 1)
    with pytest.raises(InputError, match="quota of 1 MB"):
        add_dataset(db, reading(70, "a" * 10_000), "one", 1)
    add_dataset(db, reading(70, "a" * 10_000), "other", 1)
    delete_piecemeal(db, first.id)
    add_dataset(db, reading(70, "a" * 10_000), "one", 1)
    assert n_lines(db) == 140


def test_artefacts_stay_with_their_owner_and_within_their_bound(db):
    mine, again, theirs = (StoredSource(db, add_dataset(db, reading(), who)) for who in ("a", "a", "b"))
    mine.save_artefact("key", {"x": np.ones(100_000)})
    assert theirs.load_artefact("key") is None
    evict_artefacts(db, 1)
    assert again.load_artefact("key")["x"].sum() == 100_000
    evict_artefacts(db, 1)
    assert mine.load_artefact("key") is not None
    evict_artefacts(db, 0)
    assert mine.load_artefact("key") is None


def test_a_silent_upload_is_cleared_away_and_cannot_end_half_stored(db):
    stalling = reading(6_000)
    lines = iter(stalling)

    def interrupted():
        for number, line in enumerate(lines):
            if number == 5_500:
                with db.write() as tx:
                    assert not drop_abandoned_uploads(tx)
                    assert drop_abandoned_uploads(tx, timedelta())
            yield line

    with pytest.raises(InputError, match="stalled"):
        add_dataset(db, interrupted(), "")
    with db.read() as tx:
        assert (list_datasets(tx, "", 10, 0)[1], n_lines(db)) == (0, 0)


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_delete_during_a_backup_holds_up_no_one_and_leaves_no_text(db, tmp_path):
    dataset = add_dataset(db, reading(50), "")
    with db.read() as backup:
        assert len(backup.execute(select(occurrences)).all()) == 50
        with db.write() as tx:
            delete_dataset(tx, dataset.id)
        db.scrub()
        time.sleep(0.6)  # into a second attempt
        add_dataset(db, reading(text="other"), "")
        assert db._scrub_due
    wait_for(lambda: all(b"secret" not in x.read_bytes() for x in tmp_path.iterdir()), "the log to empty", 20)


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_deleting_on_a_full_disk_gives_the_room_back(db, tmp_path):
    def size():
        db.scrub()
        return (tmp_path / "db").stat().st_size

    empty, first = size(), add_dataset(db, reading(20_000), "")
    add_dataset(db, reading(50, text="other"), "")  # at the file's end, so its pages must move
    assert size() > empty + 2_500_000
    delete_piecemeal(db, first.id)
    assert (size() < empty + 100_000, n_lines(db)) == (True, 50)
    with db.read() as tx:
        assert tx.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"


def test_a_faulty_statement_is_not_worth_another_try(db):
    with pytest.raises(exc.DBAPIError) as raised, db.read() as tx:
        tx.exec_driver_sql("SELECT nothing FROM nowhere")
    assert not is_transient(raised.value)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.xlsx", lambda: shared_string_workbook(30_000), "Written out, the workbook"),
        (
            "a.tsv.gz",
            lambda: gzip.compress(b"left\ttarget\tright\na\tb\tc\n" + b"\n" * 50_000_000),
            "blank lines",
        ),
        (
            "a.tsv",
            lambda: b"left\ttarget\tright\tnote\na\tb\tc\t" + b"x" * 500_000,
            "most of them in 'note'",
        ),
    ],
)
def test_small_files_that_would_expand_without_bound_are_refused(tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content())
    with pytest.raises(InputError, match=said):
        read_dataset(tmp_path / name)
