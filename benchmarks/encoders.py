"""The ONNX back end beside torch's, on one core. All but `footprint` need the extra `neural`."""

import os
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import psutil

from benchmarks.senses import unseen, unseen_lines
from benchmarks.timing import peak_megabytes, race, service
from senseline import fit_tagger, make_dataset, run_experiment
from senseline.base import Config
from senseline.corpus import MemorySource, Word
from senseline.models import MODELS
from senseline.models._same_sense import QUICK
from senseline.models._same_sense_large import LARGE
from tests.support.data import ROOT, read_tsv, shared
from tools.adapter.data import read

_LINES = 100


@contextmanager
def _on(back_end):
    with patch.dict(os.environ, SENSELINE_ENCODER=back_end, OMP_NUM_THREADS="1"):
        if back_end == "torch":
            import torch

            torch.set_num_threads(1)
        yield


def _dutch(word, count=_LINES):
    return [row for row in unseen_lines("dutch") if row["lemma"] == word][:count]


def _race(name, work):
    """Both back ends are loaded before the clock starts."""

    def on(back_end):
        with _on(back_end):
            work()

    race(name, lambda: on("onnx"), lambda: on("torch"), 2)


def _load(rows):
    for back_end in ("onnx", "torch"):
        with _on(back_end):
            _vectors(make_dataset(rows[:1], language="nl"), "same_sense_large")


def _vectors(dataset, kind, **options):
    model, source = Config.parse(MODELS[kind], options), MemorySource(dataset, None)
    words = (Word(source, word.lemma, np.arange(word.n_occurrences)) for word in dataset.info.words)
    return np.vstack([model.method.build(word, model.values) for word in words])


def neural():
    """torch is also given batches of lines of like length, which it does not use on a processor."""
    _load(rows := _dutch("horde"))
    rows.sort(key=lambda row: len(row["left"] + row["right"]))
    word = Word(MemorySource(make_dataset(rows, language="nl"), None), "horde", np.arange(len(rows)))
    for encoder in (QUICK, LARGE):
        encode = partial(encoder.encode, encoder.passages(word, word.texts(0, len(rows))))
        _race(f"The encoder of {encoder.name} on {_LINES} lines, against torch", encode)
        with _on("torch"), patch.object(encoder.open().encoder(encoder.readout), "batch", 12):
            _race("The same, against torch in batches of 12", encode)


def large_word(n_lines=5_000):
    """The default beside the quick model. Lines of two words stand behind one form, as none has so many."""
    rows = [row for row in read("line-hard-serve-interest") if row["lemma"] in ("line", "interest")]
    rows.sort(key=lambda row: row["lemma"] != "line")
    lines = [
        {"lemma": "line", "target": "line"} | {x: row[x] for x in ("sense", "left", "right")} for row in rows
    ]

    def run(preset, count=n_lines):
        results = run_experiment(make_dataset(lines[:count], language="en"), preset=preset, k="auto")
        item = results.metrics()[0]
        print(f"`{preset}` on {count:,} lines: ARI {item['ari']:.3f}, {item['n_clusters']:.0f} clusters")

    with _on("onnx"):
        run("auto", 20)
        race(
            f"`auto` on a word of {n_lines:,} lines, against `quick`",
            partial(run, "auto"),
            partial(run, "quick"),
            1,
        )


def predict():
    _load(rows := _dutch("horde", 30 + _LINES))
    taggers, rounds = {}, iter(range(10))
    for back_end in ("onnx", "torch"):
        with _on(back_end):
            taggers[back_end] = fit_tagger(make_dataset(rows[:30], language="nl"))

    def tag():
        """A mark on each line keeps an earlier round's vectors from being reused."""
        mark = next(rounds)
        taggers[os.environ["SENSELINE_ENCODER"]].predict(
            [x | {"right": f"{mark} {x['right']}"} for x in rows[30:]]
        )

    _race(f"`predict` of {_LINES} lines, against torch", tag)


def precision(name="russian", presets=("auto",)):
    """What 8 bits cost, in the vectors and in the scores."""
    for preset in presets:
        found = {}
        for back_end in ("onnx", "torch"):
            with _on(back_end):
                results = run_experiment(
                    unseen(name), preset=preset, k="auto", separability=False, stability=0
                )
                block = results.spec["models"][0]
                models = [{"model": model} for model in block["model"]] if "model" in block else [{}]
                found[back_end] = (
                    results.metrics()[0],
                    [_vectors(unseen(name), block["type"], **x) for x in models],
                )
        (ours, first), (exact, second) = found.values()
        cosines = [
            ((a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)).mean()
            for a, b in zip(first, second, strict=True)
        ]
        scores = (f"{key} {ours[key]:.3f} against {exact[key]:.3f}" for key in ("ari", "bcubed_f1"))
        print(f"`{preset}` on {name}: mean cosine {np.round(cosines, 4)}; {', '.join(scores)}", flush=True)


def footprint():
    """The size of a plain install, and a worker's memory with the default model."""
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([Path(folder) / "bin" / "pip", "install", "--quiet", ROOT], check=True)
        size = sum(path.lstat().st_size for path in Path(folder).rglob("*"))
    print(f"A plain install takes {size / 1e6:,.0f} MB.")
    with service(1) as api:
        rows = [row for row in read_tsv(shared("senses/dutch.tsv")) if row["lemma"] == "horde"]
        lines = [{key: row[key] for key in ("lemma", "left", "target", "right")} for row in rows]
        api.run(api.post("/v1/datasets", json={"language": "nl", "occurrences": lines}).json())
        peak = max(peak_megabytes(child.pid) for child in psutil.Process().children(recursive=True))
    print(f"The largest process held {peak:,.0f} MB at its peak, with the pages that workers share.")
