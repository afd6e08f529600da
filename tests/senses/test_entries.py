import re
from collections import Counter
from itertools import permutations
from math import log2

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import chi2_contingency

from senseline import fit_tagger, make_dataset, read_dataset, run_experiment
from senseline.clustering import Verdict
from senseline.corpus import PROPOSED, MemorySource, Sense, Word, line_set
from senseline.models import SAME_SENSE
from senseline.senses import Proposal, describe, of_clusters, same_sense_between
from tests.support.data import ENGLISH, line, read_tsv, shared


def entry_of(lines, **options):
    (entry,) = fit_tagger(make_dataset(lines, language="en", **options), "classic").entries()
    return entry


def numbered(n, text, sense):
    """Lines that differ only by a number."""
    return [line(f"{text} , {i} .", sense) for i in range(n)]


def test_shares_are_weighted_back_to_the_whole_corpus():
    """Of 90 old lines and 10 new ones, 5 each were drawn."""
    old = [x | {"variables": {"sample_weight": "18"}} for x in numbered(5, "the river [bank]", "river")]
    new = [x | {"variables": {"sample_weight": "2"}} for x in numbered(5, "a savings [bank]", "money")]
    entry = entry_of(old + new)
    assert {x["name"]: (x["n_lines"], x["share"]) for x in entry["senses"]} == {
        "river": (5, 0.9),
        "money": (5, 0.1),
    }
    assert "weighted by sample_weight" in entry["basis_note"]


def test_collocates_of_a_worked_case():
    lines = [
        *numbered(6, "We saw a muddy [bank] in 1990 ! Loans", "river"),
        *numbered(2, "We saw the Thames [bank]", "river"),
        *numbered(1, "We saw a muddy [bank]", "money"),
        *numbered(11, "We saw [bank] loans of 5% ; x2", "money"),
    ]
    money, river = entry_of(lines + lines[:1] * 5)["senses"][::-1]
    g2 = chi2_contingency([[6, 2], [1, 11]], correction=False, lambda_="log-likelihood").statistic
    assert river["collocates"][0] == {
        "word": "muddy",
        "n_lines": 6,
        "log_dice": round(14 + log2(2 * 6 / (8 + 7)), 2),
        "keyness": round(g2, 2),
    }
    assert [x["word"] for x in river["collocates"]] == ["muddy", "Thames"]
    assert [x["word"] for x in money["collocates"]] == ["loan"]
    assert [(x["text"], x["n_lines"]) for x in money["phrases"]] == [("bank loans of", 11)]
    assert (river["n_lines"], river["share"], money["share"]) == (13, 13 / 25, 12 / 25)


@pytest.mark.parametrize(
    ("senses", "verdict", "basis"),
    [
        ([None] * 30, "unclear", "tagger"),
        (["a"] * 5 + [None] * 25, "unclear", "tagger"),
        (["a"] * 20 + [None] * 10, "one_sense", "tagger"),
        (["a"] * 30, "one_sense", "labels"),
        (["a"] * 27 + ["b"] * 3, "several", "labels"),
        (["a"], "unclear", "labels"),
    ],
)
def test_a_taggers_verdict_rests_on_its_labels(senses, verdict, basis):
    entry = entry_of([line(f"A muddy [bank] , {i}", sense) for i, sense in enumerate(senses)])
    assert (entry["verdict"], entry["basis"]) == (verdict, basis)
    assert sum(x["n_lines"] for x in entry["senses"]) + entry["n_unassigned"] == len(senses)
    assert {x["name"]: x["n_labelled"] for x in entry["senses"]} == Counter(filter(None, senses))


def test_a_taggers_shares_count_labels_and_then_suggestions():
    tagger = fit_tagger(read_dataset(ENGLISH, language="en"), "classic")
    tagger.label({x["id"]: None for x in tagger.assignments()[::2]})
    for entry in tagger.entries():
        lines = {x["id"]: x for x in tagger.assignments() if x["lemma"] == entry["lemma"]}
        senses = {id_: x["sense"] or x["suggested"] for id_, x in lines.items()}
        assert {x["name"]: x["n_lines"] for x in entry["senses"]} == Counter(senses.values())
        assert all(senses[x["id"]] == s["name"] for s in entry["senses"] for x in s["examples"])
        assert "not corrected" in entry["basis_note"]


@pytest.mark.parametrize(
    ("file", "lemma", "language"),
    [("senseval2", "bar.n", "en"), ("dutch", "stof", "nl"), ("russian", "замок", "ru")],
)
def test_a_real_word_with_no_labels(file, lemma, language):
    rows = [row for row in read_tsv(shared(f"senses/{file}.tsv")) if row["lemma"] == lemma]
    lines = [{name: row[name] for name in ("id", "lemma", "left", "target", "right")} for row in rows]
    results = run_experiment(make_dataset(lines, language=language), preset="classic")
    (entry,), clusters = results.entries(), {x["id"]: x["cluster"] for x in results.assignments(1)}
    sizes = Counter(cluster for cluster in clusters.values() if cluster is not None)
    assert [(x["cluster"], x["n_lines"]) for x in entry["senses"]] == sorted(sizes.items())
    assert sum(x["share"] for x in entry["senses"]) == pytest.approx(1)
    assert len({x["name"] for x in entry["senses"]}) == len(sizes)
    examples = [(x, sense["cluster"]) for sense in entry["senses"] for x in sense["examples"]]
    assert len(examples) >= 2 * len(sizes)
    assert all(clusters[x["id"]] == cluster and len(x["text"].split()) <= 37 for x, cluster in examples)
    assert np.mean([x["whole"] for x, _ in examples]) >= 0.8
    words = [x["word"] for sense in entry["senses"] for x in sense["collocates"]]
    assert len(words) >= 2 * len(sizes)
    assert all(re.sub("['’-]", "", word).isalpha() for word in words)


def test_labels_name_and_mark_clusters_and_overrule_the_model():
    senses = [*"aaab", *"abcc", *"aaa", *[None] * 6]
    labels = np.repeat(np.arange(6), [4, 4, 3, 2, 2, 2])
    same = np.full((6, 6), 0.1) + np.diag([0.1, 0.8, 0.8, 0.8, 0.8, 0.2])
    same[4, 3] = same[3, 4] = 0.8
    clusters = [
        Sense("x", f"c{n}", id=str(n), status=PROPOSED, lines=line_set(np.flatnonzero(labels == n)))
        for n in range(6)
    ]
    found = of_clusters(
        Proposal(clusters, [], Verdict("several", ""), same.tolist(), "", []), "x", senses, {}, np.zeros(17)
    )
    source = MemorySource(make_dataset([{"lemma": "x", "vector": [1.0]}] * 17))
    entry = describe(found, Word(source, "x", np.arange(17)), "auto")
    assert [(x["name"], x["mark"], x["n_labelled"]) for x in entry["senses"]] == [
        ("a", None, 3),
        ("c1", "mixed", 0),
        ("a (cluster 2)", "topical", 3),
        ("c3", None, 0),
        ("c4", "topical", 0),
        ("c5", "mixed", 0),
    ]
    assert "80% chance of meaning what those of “c3” do" in entry["senses"][4]["mark_reason"]
    assert np.flatnonzero(found.typicality == -np.inf).tolist() == [3]


def test_same_sense_between_clusters_is_the_mean_over_pairs():
    vectors, labels = np.random.default_rng(0).random((8, 3)), np.array([0, 1, 0, -1, 1, 0, 2, 0])
    chances = SAME_SENSE.calibration.probability(1 - cdist(vectors, vectors, "cosine"))

    def plain(a, b):
        pairs = permutations(range(8), 2)
        return np.mean([chances[i, j] for i, j in pairs if (labels[i], labels[j]) == (a, b)] or [1])

    expected = np.array([[plain(a, b) for b in range(3)] for a in range(3)])
    assert same_sense_between(vectors, labels, SAME_SENSE.calibration) == pytest.approx(expected)


def test_lines_without_text_give_senses_without_examples():
    lines = [{"lemma": "x", "vector": [1.0 + i % 3 / 10, 0.0][:: 1 if i < 6 else -1]} for i in range(10)]
    results = run_experiment(make_dataset(lines), models=["vectors"], algorithms=[{"type": "kmeans", "k": 2}])
    senses = results.entries()[0]["senses"]
    assert [(x["name"], x["share"], x["examples"]) for x in senses] == [
        ("cluster 0", 0.6, []),
        ("cluster 1", 0.4, []),
    ]
