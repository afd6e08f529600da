"""The main job on the reference data, through HTTP."""

import pytest

from tests.support.data import read_tsv, shared


def test_the_papers_picture_shows_on_polish(embedded):
    dataset = embedded.upload(shared("senses/polish-pseudowords.tsv"), language="pl")
    metrics = embedded.json(embedded.run(dataset, preset="broda-mazur") + "/metrics")
    assert (metrics["total"], {item["n_words"] for item in metrics["items"]}) == (150, {13})
    assert metrics["baselines"]["one_cluster"]["purity"] == pytest.approx(0.4457, abs=5e-5)
    pmi = {i["label"].partition(" + ")[2]: i for i in metrics["items"] if i["model"]["weighting"] == "pmi"}
    assert all(0.535 <= pmi[f"rbr({name})"]["purity"] <= 0.575 for name in ("i2", "e1", "h2"))
    assert all(0.465 <= pmi[f"agglo({name})"]["purity"] <= 0.485 for name in ("slink", "clink"))
    assert pmi["agglo(wupgma)"]["purity"] > pmi["agglo(clink)"]["purity"]
    assert max(pmi, key=lambda name: pmi[name]["purity"]) == "ghsom(all)"
    assert min(pmi, key=lambda name: pmi[name]["pair_f1"]) == "ghsom(all)"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "language", "words"), [("semeval2010", "en", 100), ("dutch", "nl", 32)])
def test_the_papers_grid_finishes(embedded, name, language, words):
    path = embedded.run(
        embedded.upload(shared(f"senses/{name}.tsv"), language=language), preset="broda-mazur"
    )
    assert [item["n_words"] for item in embedded.json(f"{path}/metrics")["items"]] == [words] * 150


def test_given_reproduces_the_official_semeval_scores(embedded):
    official = read_tsv(shared("semeval2010/official-scores.tsv"))
    keys = [
        ("labels", (row["key"], shared(f"semeval2010/keys/{row['key']}").read_bytes())) for row in official
    ]
    dataset = embedded.upload(shared("senses/semeval2010.tsv"), files=keys)
    given = {"type": "given", "variable": [row["key"].removesuffix(".key") for row in official]}
    items = embedded.json(embedded.run(dataset, algorithms=[given]) + "/metrics", sort="run")["items"]
    for item, row in zip(items, official, strict=True):
        for measure in ("v_measure", "pair_f1"):
            assert item[measure] == pytest.approx(float(row[measure]), abs=0.001)
