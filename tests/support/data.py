"""The examples, the reference data beside the checkout, and data made up on the spot."""

import csv
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

ROOT = Path(__file__).resolve().parents[2]
ENGLISH, POLISH = ROOT / "examples" / "english.tsv", ROOT / "examples" / "polish.tsv"
WORDNET = ROOT / "tests" / "fixtures" / "wordnet.xml"
SHARED = ROOT.parent / "shared" / "data"


def shared(name):
    if not (SHARED / name).exists():
        pytest.skip(
            f"The reference data ../shared/data/{name} is absent; its licences keep it out of the project."
        )
    return SHARED / name


def read_tsv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def cluto_matrix(path):
    """The counts of a .mat file, and the class of each row."""
    header, *lines = path.read_text().splitlines()
    pairs = [np.array(line.split(), float).reshape(-1, 2) for line in lines]
    cells, indptr = np.vstack(pairs), np.cumsum([0, *map(len, pairs)])
    shape = tuple(map(int, header.split()[:2]))
    counts = sparse.csr_array(
        (cells[:, 1], cells[:, 0].astype(np.int32) - 1, indptr.astype(np.int32)), shape=shape
    )
    return counts, Path(f"{path}.rclass").read_text().split()


def tfidf(counts):
    df = np.bincount(counts.indices, minlength=counts.shape[1])
    return sparse.csr_array(counts * np.log(counts.shape[0] / np.maximum(df, 1)))


def topics(sizes=(20, 14, 10), seed=0, noise=0.2):
    """Rows of weights in which each topic has ten features of its own, and the topic of each row."""
    rng = np.random.default_rng(seed)
    truth = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    own = np.arange(10 * len(sizes)) // 10 == truth[:, None]
    return rng.random(own.shape) * np.where(own, 1.0, noise), truth


def line(text, sense=None, lemma="bank", **fields):
    """An occurrence from text with the target in square brackets."""
    left, _, rest = text.partition("[")
    target, _, right = rest.partition("]")
    return {
        "lemma": lemma,
        "sense": sense,
        "left": left.strip(),
        "target": target,
        "right": right.strip(),
        **fields,
    }


def groups(labels):
    """A partition in a form that ignores the names of its clusters."""
    return {frozenset(np.flatnonzero(np.asarray(labels) == label).tolist()) for label in set(labels)}
