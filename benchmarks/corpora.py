"""Indexing a corpus of 2 and of 20 million words in SQLite, and cutting a rare word's concordance from it."""

import multiprocessing
import os
import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

from benchmarks.running_text import write_texts
from benchmarks.timing import peak_megabytes, report
from senseline.corpus import open_texts_at, word_forms
from senseline.indexing import Index, open_concordance
from senseline_store import Database, StoredRecords, save_upload
from senseline_worker.jobs import CORPUS, Draft
from senseline_worker.scheduler import claim, start, work

_RARE = "A pangolin crossed the road."


def _lemmatise(texts):
    begun = time.process_time()
    with open_texts_at(texts, {"language": "en"}) as documents:
        for passage in (passage for document in documents for passage in document.passages):
            word_forms(passage, "en")
    return time.process_time() - begun


def _index(texts):
    """The units run as in a worker, but with no broker between them."""
    db = Database(f"sqlite:///{texts.with_suffix('.db')}")
    db.migrate()
    begun = time.process_time()
    with texts.open("rb") as stream:
        save_upload(db, "corpus", stream)
    with db.write() as tx:
        _, units = start(tx, CORPUS, Draft({"file": texts.name, "language": "en"}), id="corpus", owner="")
    while units:
        units += work(db, *claim(db, units.pop(0), "benchmark"))
    spent, index = time.process_time() - begun, Index(StoredRecords(db, "corpus"))
    rare = min(
        repeat(
            lambda: list(open_concordance(index, {"lemmas": "pangolin"})), timer=time.process_time, number=1
        )
    )
    return spent, peak_megabytes(os.getpid()), rare


def _afresh(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(function, *arguments).result()


def corpora(sizes=(2_000_000, 20_000_000)):
    """Times are those of the processor. The larger corpus is compared with the smaller one's pace."""
    ours_before = None
    for n_words in sizes:
        with TemporaryDirectory() as root:
            (folder := Path(root, "texts")).mkdir()
            write_texts(folder, n_words, made_up=500)
            for number in range(20):
                with (folder / f"{number}.txt").open("a", encoding="utf-8") as file:
                    file.write(f"\n\n{_RARE}")
            texts = Path(shutil.make_archive(str(folder), "zip", folder))
            ours, peak, rare = _afresh(_index, texts)
            peer = ours_before * n_words / sizes[0] if ours_before else _afresh(_lemmatise, texts)
        name = f"Indexing {n_words:,} words, peak {peak:.0f} MB, 20 lines from it in {1_000 * rare:.0f} ms"
        report(f"{name}, against {'the pace before' if ours_before else 'lemmatising them'}", ours, peer)
        ours_before = ours_before or ours
