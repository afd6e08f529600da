"""The reference datasets, with their neural vectors kept in .cache between runs."""

import os

import numpy as np

from senseline import read_dataset
from tests.support.data import ROOT, shared

LANGUAGES = {
    "dutch": "nl",
    "russian": "ru",
    "semeval2010": "en",
    "senseval2": "en",
    "polish-pseudowords": "pl",
}
_FOLDER = ROOT / ".cache" / "vectors"


class _Artefacts(dict):
    def get(self, key):
        if key not in self and (path := _FOLDER / f"{key}.npz").exists():
            with np.load(path) as arrays:
                super().__setitem__(key, dict(arrays))
        return super().get(key)

    def __setitem__(self, key, arrays):
        super().__setitem__(key, arrays)
        if arrays.keys() & {"moments", "guesses"}:
            _FOLDER.mkdir(parents=True, exist_ok=True)
            np.savez(draft := _FOLDER / f"{os.getpid()}.npz", **arrays)
            draft.rename(_FOLDER / f"{key}.npz")


def load(name):
    return cached(read_dataset(shared(f"senses/{name}.tsv"), language=LANGUAGES[name]))


def cached(dataset):
    dataset._artefacts = _Artefacts()
    return dataset
