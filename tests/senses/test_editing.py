"""Edits of a sense set, in the library."""

import random
from collections import Counter

import numpy as np
import pytest

from senseline import (
    InputError,
    induce_senses,
    load,
    make_dataset,
    read_dataset,
    run_contrast,
    run_experiment,
)
from senseline.corpus import Sense, line_set, rows_in
from senseline.corpus._inventory import renamed
from senseline.export import sections_of
from tests.support.data import ENGLISH, line, read_tsv

SIZES = (30, 20, 10)


@pytest.fixture
def sets():
    """Three clear groups of lines: a0 to a29, b0 to b19 and c0 to c9."""
    rng = np.random.default_rng(0)
    lines = [
        {
            "id": f"{'abc'[group]}{i}",
            "lemma": "w",
            "vector": (np.eye(12)[group] + rng.random(12) / 4).tolist(),
            "variables": {"half": str(i % 2)},
        }
        for group, size in enumerate(SIZES)
        for i in range(size)
    ]
    return induce_senses(make_dataset(lines))


def senses(sets, lemma=None):
    return sets.entries(lemma)[0]["senses"]


def ids(sets):
    return [sense["id"] for sense in senses(sets)]


def shown(sets, *fields):
    return [tuple(sense[field] for field in ("name", *fields)) for sense in senses(sets)]


def assigned(sets):
    return {x["id"]: x["sense"] for x in sets.assignments()}


def test_line_sets():
    for rows in ([], [0], [7, 8], [3, 64, 100_000]):
        assert line_set(rows) == sum(1 << row for row in rows)
        assert rows_in(line_set(rows)).tolist() == rows


def test_an_edit_keeps_one_sense_in_its_place_and_labels_no_line(sets):
    before = ids(sets)
    sets.edit(before[1], name="second", definition=" its  text ")
    assert ids(sets) == before
    assert shown(sets, "status", "definition", "n_lines", "n_labelled") == [
        ("cluster 0", "proposed", None, 30, 0),
        ("second", "kept", "its text", 20, 0),
        ("cluster 2", "proposed", None, 10, 0),
    ]
    assert {x["basis"] for x in sets.assignments()} == {"suggested"}
    assert {id_[0] for id_, sense in assigned(sets).items() if sense == "second"} == {"b"}


def test_a_new_induction_changes_only_proposals_and_does_not_bring_a_deleted_one_back(sets):
    first, second, third = ids(sets)
    sets.edit(third, name="third", order=1)
    sets.delete(second)
    sets.label({"c0": "cluster 0"})
    again = induce_senses(sets.dataset)
    assert again.entries() == sets.entries()
    assert shown(again, "id", "n_lines") == [("third", third, 9), ("cluster 0", first, 31)]
    assert again.entries()[0]["n_unassigned"] == 20
    assert {id_[0] for id_, sense in assigned(again).items() if sense is None} == {"b"}


def test_one_moved_line_stays_alone_but_many_take_their_group_along(sets):
    before = assigned(sets)
    sets.edit(ids(sets)[2])
    sets.label({"c0": "cluster 1"})
    assert assigned(sets) == before | {"c0": "cluster 1"}
    sets.label({f"c{i}": "cluster 1" for i in range(8)})
    assert Counter(assigned(sets).values()) == {"cluster 0": 30, "cluster 1": 30}


def test_labels_of_ones_own_replace_a_proposal(sets):
    sets.label({"a0": "mine"})
    assert shown(sets, "n_lines")[0] == ("cluster 0", 29)
    sets.label({"a1": "mine"})
    assert sorted(shown(sets, "n_lines")) == [("cluster 1", 20), ("cluster 2", 10), ("mine", 30)]
    # At an induction, one label is enough.
    partly = induce_senses(sets.dataset.with_labels({"b0": "other"}))
    assert sorted(shown(partly, "n_lines")) == [("cluster 2", 10), ("mine", 30), ("other", 20)]


@pytest.mark.parametrize("name", ["mine", "cluster 0", "cluster 2"])
def test_deleting_a_sense_frees_the_lines_that_it_showed_and_no_others(sets, name):
    sets.edit(ids(sets)[2])
    sets.label({f"b{i}": "mine" for i in range(3)} | {f"c{i}": "cluster 0" for i in range(8)})
    before = assigned(sets)
    assert Counter(before.values()) == {"cluster 0": 40, "mine": 20}
    sets.delete(next(x["id"] for x in senses(sets) if x["name"] == name))
    assert assigned(sets) == {id_: None if sense == name else sense for id_, sense in before.items()}


def test_a_labels_id_survives_a_rename_and_its_old_name_is_another_sense(sets):
    sets.label({"a0": "old"})
    (own,) = (x["id"] for x in senses(sets) if x["name"] == "old")
    renamed = sets.dataset.with_renamed("w", "old", "new").with_labels({"a1": "old"})
    found = {x["sense"]: x["id"] for x in renamed.senses()}
    assert found["new"] == own != found["old"]


def test_a_persons_definition_joined_with_a_borrowed_one_stays_theirs():
    credit = {"kind": "wordnet", "title": "A wordnet", "licence": "CC BY 4.0", "language": None}
    both = Sense("w", "a", "borrowed", source=credit), Sense("w", "b", "own", dictionary_examples=["a w"])
    (one,) = renamed(both, ["b"], "a")
    assert (one.definition, one.dictionary_examples) == ("borrowed; own", ("a w",))
    assert one.source == credit | {"kind": "joined"}
    assert renamed([both[0], Sense("w", "b")], ["a"], "b")[0].source == credit


def test_merging_nesting_and_splitting(sets):
    first, second, third = ids(sets)
    sets.edit(first, definition="one")
    sets.edit(third, parent=first)
    assert shown(sets, "parent", "order") == [
        ("cluster 0", None, 1),
        ("cluster 2", "cluster 0", 1),
        ("cluster 1", None, 2),
    ]
    sets.label({"b0": "cluster 1"})
    sets.edit(second, definition="two", merge_into=first)
    assert shown(sets, "id", "definition", "n_lines")[0] == ("cluster 0", first, "one; two", 50)
    larger, smaller = sets.parts(first)
    assert {id_[0] for id_ in smaller["lines"]} == {"b"}
    sets.split(first, [{"name": "b", "lines": smaller["lines"]}], name="a", lines=larger["lines"])
    assert shown(sets, "parent", "n_lines", "n_labelled") == [
        ("a", None, 30, 0),
        ("cluster 2", "a", 10, 0),
        ("b", None, 20, 1),
    ]
    sets.delete(first)
    assert shown(sets, "parent") == [("cluster 2", None), ("b", None)]


def test_a_split_takes_chosen_and_rejected_examples_along(sets):
    sets.edit(first := ids(sets)[0], examples=["a2", "a9", "a1"], rejected_examples=["a3"])
    sets.split(first, [{"name": "part", "lines": ["a1", "a2", "a3"]}])
    assert shown(sets, "chosen_examples")[0] == ("cluster 0", ["a9"])
    assert shown(sets, "chosen_examples", "rejected_examples")[1] == ("part", ["a2", "a1"], ["a3"])


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"name": "cluster 1"}, "name_taken"),
        ({"name": " "}, "invalid"),
        ({"parent": "cluster 0"}, "circular_parents"),
        ({"examples": ["z"]}, "unknown_line"),
        ({"merge_into": "cluster 0"}, "invalid"),
        ({"nmae": "x"}, "unknown"),
    ],
)
def test_a_refused_edit_changes_nothing(sets, fields, code):
    before = sets.entries()
    with pytest.raises(InputError) as caught:
        sets.edit(ids(sets)[0], definition="lost?", **fields)
    assert caught.value.code.startswith(code)
    assert sets.entries() == before


def random_edit(sets, rng, number):
    own, lines = ids(sets), list(assigned(sets))
    one, other = rng.choice(own), rng.choice(senses(sets))
    return rng.choice(
        [
            lambda: sets.edit(one, name=f"n{number}"),
            lambda: sets.edit(one, order=rng.randint(1, 3)),
            lambda: sets.edit(one, parent=rng.choice([other["id"], None])),
            lambda: sets.edit(one, merge_into=other["id"]),
            lambda: sets.edit(one, examples=rng.sample(lines, 2)),
            lambda: sets.split(one, [{"name": f"n{number}", "lines": rng.sample(lines, 9)}]),
            lambda: sets.label(
                dict.fromkeys(rng.sample(lines, 2), rng.choice([other["name"], f"n{number}"]))
            ),
            lambda: sets.delete(one) if len(own) > 1 else sets.edit(one),
        ]
    )()


@pytest.mark.parametrize("seed", range(4))
def test_entries_and_lines_agree_after_any_edits_and_undo_takes_each_back(sets, seed):
    rng, states = random.Random(seed), []
    for number in range(20):
        states.append((sets.entries(), sets.assignments()))
        try:
            random_edit(sets, rng, number)
        except InputError:
            assert (sets.entries(), sets.assignments()) == states.pop()
        counts = Counter(assigned(sets).values())
        assert counts.pop(None, 0) == sets.entries()[0]["n_unassigned"]
        assert {name: n for name, n in shown(sets, "n_lines") if n} == counts
        assert len(set(ids(sets))) == len(ids(sets))
        assert all(assigned(sets)[id_] == x["name"] for x in senses(sets) for id_ in x["chosen_examples"])
    while states:
        sets.undo()
        assert (sets.entries(), sets.assignments()) == states.pop()


def test_a_contrast_speaks_of_the_kept_senses(sets):
    for id_, name in zip(ids(sets), "xyz", strict=True):
        sets.edit(id_, name=name)
    shares = run_contrast(sets.dataset, "half").shares()
    assert {x["sense"]: x["share"] for x in shares} == pytest.approx({"x": 1 / 2, "y": 1 / 3, "z": 1 / 6})


def test_examples_are_chosen_ordered_and_rejected_and_a_saved_file_has_it_all(tmp_path):
    sets = induce_senses(read_dataset(ENGLISH, language="en"), "bank", preset="classic")
    sense = senses(sets, "bank")[0]
    first, second, third = (x["id"] for x in sense["examples"])
    sets.edit(sense["id"], rejected_examples=[first])
    automatic = [x["id"] for x in senses(sets, "bank")[0]["examples"]]
    assert (len(automatic), first in automatic) == (3, False)
    sets.edit(sense["id"], examples=[third, first, second], definition="a text")
    edited = senses(sets, "bank")[0]
    assert ([x["id"] for x in edited["examples"]], edited["rejected_examples"]) == (
        [third, first, second],
        [],
    )
    sets.save(tmp_path / "a")
    assert load(tmp_path / "a").entries() == sets.entries()


def test_an_induction_proposes_a_runs_clusters_under_their_one_name():
    dataset = make_dataset([row | {"sense": None} for row in read_tsv(ENGLISH)], language="en")
    results = run_experiment(dataset, preset="classic")
    names = {(x["lemma"], x["cluster"]): x["label"] for x in results.clusters()}
    assert names == {(e["lemma"], x["cluster"]): x["name"] for e in results.entries() for x in e["senses"]}
    expected = {x["id"]: names[x["lemma"], x["cluster"]] for x in results.assignments()}
    assert assigned(induce_senses(dataset, preset="classic")) == expected
    assert assigned(induce_senses(dataset, experiment=results)) == expected


def test_the_table_of_lines_reads_back_with_its_labels_alone(sets, tmp_path):
    sets = induce_senses(
        make_dataset([row | {"sense": None} for row in read_tsv(ENGLISH)[:36]]), preset="classic"
    )
    sets.label({"bank.1": "river"})
    sets.write_assignments(tmp_path / "a.tsv")
    assert {row["id"]: row["sense"] for row in read_tsv(tmp_path / "a.tsv")} == assigned(sets)
    again = read_dataset(tmp_path / "a.tsv")
    assert {x.id: x.sense for x in again.occurrences if x.sense} == {"bank.1": "river"}
    assert "suggestions_not_labels" in [x.code for x in again.info.warnings]


def test_a_line_that_fits_no_proposal_shows_before_any_label():
    rows = [row | {"sense": None} for row in read_tsv(ENGLISH) if row["lemma"] == "bank"]
    odd = line("The pilot had to [bank] the plane steeply to the left .", id="odd", lemma="bank")
    sets = induce_senses(make_dataset([*rows, odd], language="en"))
    assert [x["id"] for group in sets.new_senses() for x in group["lines"]] == ["odd"]


def test_files_keep_an_order_that_mixes_parts_of_speech(sets):
    def sections():
        return {heading: [x["id"] for _, x in own] for heading, own in sections_of(sets.entries()[0]).items()}

    first, second, third = ids(sets)
    for id_, part in ((first, "noun"), (second, "noun"), (third, "verb")):
        sets.edit(id_, part_of_speech=part)
    assert sections() == {"noun": [first, second], "verb": [third]}
    sets.edit(third, order=2)
    assert sections() == {"": [first, third, second]}
