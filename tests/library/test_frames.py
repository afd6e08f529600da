import numpy as np
import pandas as pd
import polars as pl
import pytest

import senseline
from tests.support.data import ENGLISH, read_tsv

FRAMES = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame], ids=["pandas", "polars"])
TEXT = {"left": ["a river", "the savings", "a"], "target": ["bank"] * 3, "right": ["x", None, "z"]}


def senses(dataset):
    return [line.sense for line in dataset.occurrences]


@FRAMES
def test_a_frame_gives_what_its_file_gives(frame):
    given = senseline.make_dataset(frame(read_tsv(ENGLISH)), language="en")
    assert given.lines() == senseline.read_dataset(ENGLISH, language="en").lines()


@pytest.mark.parametrize("dtype", [None, "string", "category", "object"])
def test_every_missing_value_of_pandas_is_no_label(dtype):
    frame = pd.DataFrame(TEXT | {"sense": pd.Series(["river", np.nan, pd.NA], dtype=dtype)})
    for data in (frame, frame.assign(lemma="bank").to_dict("records")):
        dataset = senseline.make_dataset(data)
        assert (senses(dataset), dataset.occurrences[1].right) == (["river", None, None], "")


@FRAMES
def test_numbered_senses_with_a_gap_keep_their_numbers(frame):
    dataset = senseline.make_dataset(
        frame(TEXT | {"sense": [1.0, float("nan"), 2.0], "year": [1990, None, 2001]})
    )
    assert senses(dataset) == ["1", None, "2"]
    assert [x["id"] for x in dataset.lines(variables={"year": 2001})] == ["3"]


@FRAMES
def test_columns_can_be_named_and_vectors_given(frame):
    assert senses(senseline.make_dataset(frame(TEXT | {"mine": list("abc")}), sense_column="mine")) == list(
        "abc"
    )
    with_vectors = frame({"lemma": ["w", "w"], "vector": [[1.0, 0.0], [0.5, 2.0]], "region": ["N", None]})
    lines = senseline.make_dataset(with_vectors).occurrences
    assert [(x.vector, x.variables.get("region", "")) for x in lines] == [([1, 0], "N"), ([0.5, 2], "")]


def test_a_named_index_is_a_column_and_repeated_names_are_refused():
    frame = pd.DataFrame(TEXT | {"id": list("xyz")}).set_index("id")
    assert [line.id for line in senseline.make_dataset(frame).occurrences] == list("xyz")
    with pytest.raises(senseline.InputError, match="same name"):
        senseline.make_dataset(pd.concat([frame, frame], axis=1))


@FRAMES
def test_labels_senses_and_new_lines_come_as_frames(frame):
    dataset = senseline.read_dataset(ENGLISH, language="en")
    dataset = dataset.with_labels(
        frame({"id": ["bank.1", "bank.2"], "sense": [None, "new"], "note": ["", ""]})
    )
    assert senses(dataset)[:2] == [None, "new"]
    dataset = dataset.with_senses(
        frame({"lemma": ["bank"] * 2, "sense": ["new", "b"], "definition": ["d", None]})
    )
    assert [x["definition"] for x in dataset.senses()[:2]] == ["d", None]
    tagger = senseline.fit_tagger(dataset, "classic")
    as_dictionaries = [dict(zip(TEXT, row, strict=True)) for row in zip(*TEXT.values(), strict=True)]
    assert tagger.predict(frame(TEXT)) == tagger.predict(as_dictionaries)


def test_series_are_labels_and_can_be_scored():
    dataset = senseline.read_dataset(ENGLISH).with_labels(pd.Series({"bank.1": pd.NA, "bank.2": 2.0}))
    assert senses(dataset)[:2] == [None, "2"]
    gold = pd.Series(["a", "a", pd.NA, "b"], dtype="string")
    assert senseline.score(gold, pd.Series([0, 0, 0, 1])) == senseline.score(
        ["a", "a", None, "b"], [0, 0, 0, 1]
    )


@pytest.mark.parametrize("to", ["to_pandas", "to_polars"])
def test_every_table_becomes_a_frame(to):
    dataset = senseline.read_dataset(ENGLISH, language="en")
    results = senseline.run_experiment(
        dataset, models=["bow"], algorithms=["agglo"], k=[2, "gold"], stability=0
    )
    for items in (
        results.metrics(),
        results.metrics(by="word"),
        results.assignments(),
        results.clusters()[:2],
    ):
        frame = getattr(items, to)()
        first = next(iter(items[0]))
        assert list(frame[first]) == [item[first] for item in items]
    assert pd.DataFrame(results.assignments()).shape == pl.DataFrame(results.assignments()).shape == (97, 5)
    entries = results.entries()
    assert list(getattr(entries, to)()["n_lines"]) == [
        x["n_lines"] for entry in entries for x in entry["senses"]
    ]
    assert senseline.make_dataset(getattr(dataset.lines(), to)()).lines() == dataset.lines()
