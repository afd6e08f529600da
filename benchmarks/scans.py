"""What a scan finds, and how long it takes. Name cases, or none for all. It reads with the quick model."""

import csv
import gzip
import random
import re
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import run_cases
from senseline import read_corpus, run_scan
from tests.support.data import shared

_ADDRESSES = "corpora/state-of-the-union.csv.gz"


def _addresses():
    csv.field_size_limit(1 << 30)
    with gzip.open(shared(_ADDRESSES), "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _write(rows, folder):
    with (path := Path(folder, "texts.csv")).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def _indexed(rows):
    with TemporaryDirectory() as folder:
        return read_corpus(_write(rows, folder), language="en")


def _halved(rows, seed):
    halves = random.Random(seed).sample([i % 2 for i in range(len(rows))], len(rows))
    return [row | {"half": "ab"[half]} for row, half in zip(rows, halves, strict=True)]


def _report(scan):
    states = Counter(x["state"] for x in scan.candidates())
    print(f"{states.total():,} candidates, {states.total() - states['unread']} read, {states['lead']} leads")
    return [x["lemma"] for x in scan.words()]


def planted(seed=0):
    """In half of the documents, each of ten nouns takes the place of another. All are drawn at random."""
    rows = _halved(_addresses(), seed)
    counts = Counter(word for row in rows for word in re.findall(r"\w+", row["text"]))
    nouns = sorted(
        word
        for word, n in counts.items()
        if word.islower() and 150 <= n + counts[f"{word}s"] <= 1_000 and counts[f"{word}s"] > 15
        if not any(counts[word.removesuffix("e") + ending] for ending in ("ed", "ing"))
    )
    drawn = random.Random(seed).sample(nouns, 20)
    instead = dict(zip(drawn[:10], drawn[10:], strict=True))
    pattern = re.compile(rf"\b({'|'.join(instead)})(s?)\b")
    for row in (row for row in rows if row["half"] == "b"):
        row["text"] = pattern.sub(lambda found: instead[found[1]] + found[2], row["text"])
    scan = run_scan(_indexed(rows), "half")
    leads, first = _report(scan)[:20], [x["lemma"] for x in scan.candidates()]
    for other, word in instead.items():
        places = (x.index(word) + 1 if word in x else "none" for x in (first, leads))
        print("{} for {}: in the first list {}, among the leads {}".format(word, other, *places))
    print(f"{len(set(leads) & set(instead.values()))} of 10 are among the first 20 leads: {leads}")
    return scan


def shuffled(seed=1):
    rows = _addresses()
    years = random.Random(seed).sample([row["year"] for row in rows], len(rows))
    corpus = _indexed([row | {"year": year} for row, year in zip(rows, years, strict=True)])
    print(_report(run_scan(corpus, "year", bins=[1900])))


if __name__ == "__main__":
    run_cases({case.__name__: case for case in (planted, shuffled)}, sys.argv[1:])
