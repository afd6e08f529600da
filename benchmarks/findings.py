"""The two papers' findings, measured again on the reference data through the API."""

from itertools import combinations

import numpy as np

from benchmarks.senses import LANGUAGES
from benchmarks.timing import service
from tests.support.data import shared


def _run(api, name, **spec):
    path = api.run(api.upload(shared(f"senses/{name}.tsv"), language=LANGUAGES[name]), **spec)
    analysis = api.json(f"{path}/analysis")
    print(f"\n{name}: {' '.join(analysis['conclusion'])}")
    return path, analysis


def _spearman(correlations, a, b):
    return next(item for item in correlations if {item["a"], item["b"]} == {a, b})


def broda_mazur():
    with service(2) as api:
        for name in ("polish-pseudowords", "dutch", "semeval2010"):
            path, found = _run(api, name, preset="broda-mazur")
            pairs = combinations(("purity", "nmi", "rand"), 2)
            print(
                "purity, NMI, Rand:",
                np.mean([_spearman(found["correlations"], *p)["spearman"] for p in pairs]),
            )
            print(
                "pair F1, matched F1:", _spearman(found["correlations"], "pair_f1", "matched_f1")["spearman"]
            )
            print("weightings:", [row["weighting"] for row in found["rank_sums"]["weightings"]])
            print("algorithms:", [row["algorithm"] for row in found["rank_sums"]["algorithms"]])
            print("best rank sum:", found["rank_sums"]["runs"][0]["label"])
            metrics = api.json(f"{path}/metrics", sort="purity")
            for item in (metrics["items"][0], next(i for i in metrics["items"] if "ghsom" not in i["label"])):
                print(f"purity {item['purity']:.3f}, pair F1 {item['pair_f1']:.3f}: {item['label']}")
            print(
                "baselines' purity:",
                {kind: round(s["purity"], 3) for kind, s in metrics["baselines"].items()},
            )


def leuven():
    with service(2) as api:
        for name, against in (("dutch", ["sense", "country"]), ("semeval2010", ["sense"])):
            path, found = _run(api, name, preset="leuven", separability={"against": against})
            ratio, knn = (
                [f"{m} ({space})" for space in ("cosine", "nmds")] for m in ("distance_ratio", "knn_quality")
            )
            for pair in ((ratio[0], knn[0]), (ratio[1], knn[1]), knn, ratio):
                item = _spearman(found["model_correlations"], *pair)
                print(pair, f"{item['spearman']:.2f}", np.round(item["spearman_interval"], 2))
            best = found["models"]["items"][0]["model_number"]
            for item in api.json(f"{path}/separability", model=best)["items"]:
                print(
                    item["space"],
                    item["against"],
                    f"{item['knn_quality']:.3f}, chance {item['knn_quality_chance']:.3f}",
                )
