"""Making a concordance from a folder of 50 million words, and from a tenth of that."""

import multiprocessing
import os
import random
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import peak_megabytes
from senseline import read_dataset
from tests.support.data import read_tsv, shared

_WORDS_IN_A_FILE = 100_000
_LEMMAS = "bank,spring,serve,line,take off"


def write_texts(folder, n_words, made_up=50):
    """Real passages in random order. One word in so many is made up, so that the vocabulary keeps growing."""
    rows, rng = read_tsv(shared("senses/semeval2010.tsv")), random.Random(0)
    passages = [f"{row['left']} {row['target']} {row['right']}".split() for row in rows]
    for n in range(n_words // _WORDS_IN_A_FILE):
        paragraphs, size = [], 0
        while size < _WORDS_IN_A_FILE:
            words = list(rng.choice(passages))
            for i in range(rng.randrange(made_up), len(words), made_up):
                words[i] = "".join(rng.choices("abcdefghiklmnoprstuvwy", k=8))
            paragraphs.append(" ".join(words))
            size += len(words)
        (folder / f"{n}.txt").write_text("\n\n".join(paragraphs), encoding="utf-8")


def _measure(folder):
    start = time.process_time()
    for path in folder.iterdir():
        path.read_text(encoding="utf-8").split()
    middle = time.process_time()
    dataset = read_dataset(folder, lemmas=_LEMMAS, language="en", sample=1_000)
    hits = sum(sum(counts.counted.values()) for counts in dataset.info.forms)
    return time.process_time() - middle, middle - start, hits, peak_megabytes(os.getpid())


def running_text(sizes=(5_000_000, 50_000_000)):
    """Times are those of the processor."""
    for n_words in sizes:
        with (
            TemporaryDirectory() as folder,
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh,
        ):
            write_texts(Path(folder), n_words)
            ours, peer, hits, peak = fresh.submit(_measure, Path(folder)).result()
        name = f"{n_words:,} words, {hits:,} hits, peak {peak:.0f} MB, against `str.split`"
        print(f"| {name} | {ours:.3g} s | {peer:.3g} s | {ours / peer:.2f} |", flush=True)
