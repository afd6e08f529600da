"""Neural inference against a plain loop, and the memory that a large corpus takes."""

import time
from tempfile import TemporaryFile

import numpy as np
import psutil
from senseline.models._networks import installed, load, resolve

from benchmarks.timing import peak_megabytes, race, service
from senseline import make_dataset, run_experiment
from tests.support.data import ENGLISH, read_tsv, shared


def neural():
    if not installed():
        return print("The case `neural` needs the extra of that name.")
    import torch
    import transformers

    torch.set_num_threads(1)
    rows = [row | {"lemma": "all"} for row in read_tsv(shared("senses/semeval2010.tsv"))[::70]]
    name = resolve(None, "en")
    tokenizer, model = (
        transformers.AutoTokenizer.from_pretrained(name),
        transformers.AutoModel.from_pretrained(name),
    )
    load(name, masked=False)

    def plain(words):
        texts = [
            " ".join([*r["left"].split()[-words:], r["target"], *r["right"].split()[:words]]) for r in rows
        ]
        for start in range(0, len(texts), 32):
            with torch.inference_mode():
                model(
                    **tokenizer(texts[start : start + 32], padding=True, truncation=True, return_tensors="pt")
                )

    def ours():
        models = [{"type": "transformer", "target": "written"}]
        run_experiment(
            make_dataset(rows, language="en"),
            models=models,
            algorithms=["kmeans"],
            k=1,
            separability=False,
            stability=0,
        )

    race(f"bert-base on {len(rows)} lines, against a loop over whole lines", ours, lambda: plain(10_000), 1)
    return race("The same, against a loop over lines cut like ours", ours, lambda: plain(25), 2)


def corpus():
    """Made-up words with Zipf's frequencies. Drawn independently, they form more pairs than real text."""
    rng, size = np.random.default_rng(0), 400_000
    words, chances = (
        np.array([np.base_repr(i + 1296, 36).lower() for i in range(size)]),
        1 / np.arange(3, size + 3),
    )
    with service(1) as api, TemporaryFile() as file:
        for _ in range(20):
            lines = words[rng.choice(size, (50_000, 20), p=chances / chances.sum())].tolist()
            file.write("".join(" ".join(line) + "\n" for line in lines).encode())
        file.flush()
        start = time.perf_counter()
        counted = api.finish(
            api.post("/v1/corpora", files={"file": file}, data={"language": "en"}).headers["Location"]
        )
        middle = time.perf_counter()
        api.run(
            api.upload(ENGLISH, language="en"),
            models=[{"type": "second_order", "corpus": counted["id"], "association": ["none", "ppmi"]}],
        )
        peak = max(peak_megabytes(child.pid) for child in psutil.Process().children(recursive=True))
        print(
            f"{counted['n_tokens']:,} tokens: counted in {middle - start:.0f} s, "
            f"used in {time.perf_counter() - middle:.0f} s; peak {peak:.0f} MB"
        )
