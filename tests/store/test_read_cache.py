"""What a poll reads is kept, and is never out of date."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from senseline_store import Database, ReadCache, Unavailable, add_key, list_keys


@pytest.fixture
def db(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path / 'db'}")) as db:
        db.migrate()
        yield db


def add(db, owner):
    with db.write() as tx:
        add_key(tx, "a", owner, "read")


def test_a_read_is_repeated_only_after_a_commit_by_any_connection(db):
    cache, reads = ReadCache(db), itertools.count(1)

    def count(tx, owner):
        return next(reads), len(list_keys(tx, owner))

    assert [cache.get(count, owner) for owner in "aaba"] == [(1, 0), (1, 0), (2, 0), (1, 0)]
    add(db, "a")
    assert [cache.get(count, owner) for owner in "aab"] == [(3, 1), (3, 1), (4, 0)]
    with closing(Database(str(db.engine.url))) as other:
        add(other, "a")
        other.scrub()  # which starts the log afresh
    assert cache.get(count, "a") == (5, 2)


def test_each_thread_sees_what_was_committed_before_it_asked(db):
    cache, committed, over = ReadCache(db), [0], threading.Event()

    def poll():
        while not over.is_set():
            least = committed[0]
            assert len(cache.get(list_keys, "a")) >= least

    with ThreadPoolExecutor(6) as pool:
        polls = [pool.submit(poll) for _ in range(6)]
        for _ in range(40):
            add(db, "a")
            committed[0] += 1
        over.set()
    for done in polls:
        done.result()


def test_a_database_out_of_reach_raises_the_usual_error(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path / 'gone' / 'db'}")) as db, pytest.raises(Unavailable):
        ReadCache(db).get(list_keys)
