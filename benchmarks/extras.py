"""The memory that a large corpus takes."""

import time
from tempfile import TemporaryFile

import numpy as np
import psutil

from benchmarks.timing import peak_megabytes, service
from tests.support.data import ENGLISH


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
