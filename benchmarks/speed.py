"""`make bench`, or `make bench ARGS='agglo grid'` for some cases. docs/performance.md has the results."""

import sys
from functools import partial

import fastcluster
import kmedoids
import numpy as np
from scipy.spatial.distance import squareform
from sklearn import metrics
from sklearn.cluster import AgglomerativeClustering, BisectingKMeans, KMeans
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from benchmarks import corpora, encoders, extras, growth, load, running_text, scale
from benchmarks.matrices import matrices, one_word
from benchmarks.timing import race, report, run_cases, seconds, service
from senseline import cluster, read_dataset
from senseline.clustering._tree import LINKS
from tests.support import plain
from tests.support.data import cluto_matrix, read_tsv, shared, tfidf
from tools.warm_up import warm_up

_WEIGHTINGS = ["tfidf", "logent", "lin_cos", "pmi", "rwf_lin", "rwf_pmi"]


def _scikit_learn_grid(words):
    """Five of the 25 variants, and five measures."""
    for rows, senses in words:
        k = min(len(set(senses)), rows.shape[0])
        distances = np.maximum(1 - (rows @ rows.T).toarray(), 0)
        found = [
            method(k, n_init=10, random_state=0).fit_predict(rows) for method in (KMeans, BisectingKMeans)
        ]
        for link in ("single", "complete", "average"):
            found.append(
                AgglomerativeClustering(k, metric="precomputed", linkage=link).fit_predict(distances)
            )
        for labels in found:
            metrics.cluster.contingency_matrix(senses, labels).max(axis=0).sum()
            metrics.pair_confusion_matrix(senses, labels)
            for measure in (
                metrics.normalized_mutual_info_score,
                metrics.rand_score,
                metrics.adjusted_rand_score,
            ):
                measure(senses, labels)


def _fresh_run(api, path, language, **spec):
    """Seconds from POST to `succeeded`. Deleting the dataset afterwards drops its stored tokens."""
    dataset, ends = api.upload(path, language=language), []
    taken = seconds(lambda: ends.append(api.json(api.start(dataset, **spec), wait=600)))
    assert (ends[0]["status"], "failed" in ends[0]["warning_codes"]) == ("succeeded", False)
    api.delete(f"/v1/datasets/{dataset['id']}")
    return taken


def grid():
    path = shared("senses/polish-pseudowords.tsv")
    words = list(matrices(read_dataset(path, language="pl"), _WEIGHTINGS))
    assert len(words) == 78
    with service(2) as api:
        rounds = [
            (_fresh_run(api, path, "pl", preset="broda-mazur"), seconds(lambda: _scikit_learn_grid(words)))
            for _ in range(5)
        ]
    report("`broda-mazur` on Polish, two workers", *map(min, zip(*rounds, strict=True)))


def _bisecting(rows, k):
    return BisectingKMeans(k, n_init=10, random_state=0).fit_predict(rows)


def rbr():
    wanted = [
        r for r in read_tsv(shared("cluto/reference.tsv")) if (r["method"], r["criterion"]) == ("rbr", "i2")
    ]
    cases = [
        (normalize(tfidf(cluto_matrix(shared(f"cluto/{r['matrix']}.mat"))[0])), int(r["k"])) for r in wanted
    ]
    values = [plain.criterion("i2", rows.toarray(), cluster(rows, "rbr", k=k)) for rows, k in cases]
    gains = ", ".join(
        f"{value / float(r['value']) - 1:+.2%}" for value, r in zip(values, wanted, strict=True)
    )
    race(
        f"`rbr` on the TREC matrices (i2 against CLUTO's: {gains})",
        lambda: [cluster(rows, "rbr", k=k) for rows, k in cases],
        lambda: [_bisecting(rows, k) for rows, k in cases],
    )
    rows = one_word()
    race("`rbr` on 15,225 lines, k = 19", lambda: cluster(rows, "rbr", k=19), lambda: _bisecting(rows, 19))


def _distances(rows):
    """By a dense product over the features that two lines share, or a sparse one: whichever is faster."""
    shared_features = rows[:, np.bincount(rows.indices, minlength=rows.shape[1]) > 1]
    ways = (lambda: (rows @ rows.T).toarray(), lambda: (dense := shared_features.toarray()) @ dense.T)
    product = min(ways, key=seconds)
    return lambda: 1 - product()


def agglo():
    rows = one_word("serve")
    distances = _distances(rows)

    def peer():
        fastcluster.linkage(squareform(distances(), checks=False), "average", preserve_input=False)

    for link in LINKS:
        race(f"`agglo` {link} on 4,378 lines", partial(cluster, rows, "agglo", criterion=link, k=4), peer)


def pam():
    rows = one_word("serve")
    distances = _distances(rows)

    def peer():
        for seed in range(5):
            matrix = distances()
            np.fill_diagonal(matrix, 0)
            kmedoids.fastpam1(matrix, 4, init="random", random_state=seed)

    race(
        "`kmedoids` on the same, five seeds",
        lambda: [cluster(rows, "kmedoids", k=4, seed=s) for s in range(5)],
        peer,
    )


def workers():
    path = shared("senses/semeval2010.tsv")
    with service(2) as two, service(1) as one:
        rounds = [[_fresh_run(api, path, "en", preset="broda-mazur") for api in (two, one)] for _ in range(2)]
    report("`broda-mazur` on SemEval-2010, two workers against one", *map(min, zip(*rounds, strict=True)))


if __name__ == "__main__":
    warm_up()
    cases = (
        grid,
        rbr,
        agglo,
        pam,
        workers,
        scale.lines,
        growth.label,
        growth.large_word,
        growth.blocks,
        growth.tagger_words,
        running_text.running_text,
        corpora.corpora,
        load.upload,
        load.fairness,
        load.predicting,
        encoders.neural,
        encoders.large_word,
        encoders.predict,
        encoders.footprint,
        extras.corpus,
    )
    with threadpool_limits(1):
        run_cases({case.__name__: case for case in cases}, sys.argv[1:])
