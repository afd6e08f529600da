import gzip
import json

import pytest
import xlsxwriter

import senseline
from senseline import InputError, make_dataset
from tests.support.data import ENGLISH, read_tsv, shared

ROWS = [
    ("bank", "1", "land beside water, as of a river", None),
    ("bank", "1.10", 'a "ridge"; a mound', "1"),
    ("bank", "NA", "a café's cash", None),
]


def unlabelled(*lemmas):
    return make_dataset([{"lemma": lemma, "target": lemma} for lemma in lemmas])


def listed(dataset):
    return [(x["lemma"], x["sense"], x["definition"], x["parent"]) for x in dataset.senses()]


def given(*rows):
    return [dict(zip(("lemma", "sense", "definition", "parent"), row, strict=False)) for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        "lemma\tsense\tdefinition\tparent\nbank\t1\tland beside water, as of a river\n"
        'bank\t1.10\t"a ""ridge""; a mound"\t1\nbank\tNA\ta café\'s cash\t\n',
        "My senses\n\nHeadword;Sense ID;Gloss;Parent\r\nbank;1;land beside water, as of a river;\r\n;;;\r\n"
        ';1.10;"a ""ridge""; a mound";1\r\n;NA;a café\'s  cash ;\r\n',
        '\ufeffsense,DEFINITION,parent\n1,"land beside water,\nas of a river",\n'
        '1.10,"a ""ridge""; a mound",1\nNA,a cafe\u0301\'s cash,\n',
        json.dumps({"senses": given(*ROWS)}),
    ],
)
def test_an_inventory_is_the_same_however_it_was_saved(tmp_path, text):
    (path := tmp_path / "senses.txt").write_bytes(text.encode())
    assert listed(unlabelled("bank").with_senses(path)) == ROWS


def test_a_workbook_and_what_is_left_out_of_it(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "senses.xlsx") as book:
        book.add_worksheet("about").write(0, 0, "Third edition")
        sheet = book.add_worksheet("senses")
        rows = [
            ("word", "sense", "definition", "parent", "note"),
            ("Bank", 1.1, "a shore", 1),
            ("zebra", 1, "x"),
        ]
        for r, row in enumerate(rows):
            sheet.write_row(r, 0, row)
    with pytest.warns(UserWarning, match="These|lacks") as caught:
        dataset = unlabelled("bank.n", "crane.n").with_senses(path)
    assert listed(dataset) == [("bank.n", "1.1", "a shore", "1"), ("bank.n", "1", None, None)]
    said = [str(x.message).rpartition(": ")[2] for x in caught]
    assert said == ["note.", "zebra.", "Bank as bank.n.", "1."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("lemma,definition\nbank,a shore\n", "column sense"),
        (
            "lemma,sense,definition\nbank,1,a shore, or a mound\n",
            "Row 2: ' or a mound' stands under no heading",
        ),
        ("lemma,sense,definition\nbank,,a shore\n", "Row 2: sense is empty"),
        ("lemma,sense,definition\nbank,1,a shore\nbank,1,a mound\n", "Row 3: sense '1' of 'bank' was given"),
        ("sense,definition\n1,a shore\n", "several words"),
        ("lemma,sense,parent\nbank,1,2\nbank,2,3\nbank,3,2\n", "its own parent"),
        ("lemma,sense,parent\nbank,1,1\n", "its own parent"),
        ("lemma,sense\nbanc,1\n", "Did you mean 'bank'"),
        (f"lemma,sense,definition\nbank,1,{'x' * 30_001}\n", "30,000 characters"),
        ("lemma,sense\n" + "".join(f"bank,{i}\n" for i in range(1001)), "1,000 of one word"),
    ],
    ids=range(10),
)
def test_a_faulty_inventory_is_refused_with_its_cause(tmp_path, text, cause):
    (path := tmp_path / "senses.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        unlabelled("bank", "crane").with_senses(path)


def test_a_sense_keeps_the_fields_that_are_not_given_again():
    dataset = unlabelled("bank").with_senses(given(*ROWS))
    changed = dataset.with_senses([{"sense": "1.10", "parent": None}, {"sense": 1, "definition": "a shore"}])
    assert listed(changed) == [("bank", "1", "a shore", None), (*ROWS[1][:3], None), ROWS[2]]
    assert listed(dataset) == ROWS


def test_a_merge_reaches_the_labels_the_annotators_and_the_children():
    rows = [("bank", "a", "A"), ("bank", "b", "B", "a"), ("bank", "c", "C", "b"), ("crane", "a", "bird")]
    dataset = unlabelled("bank", "bank", "crane").with_senses(given(*rows))
    dataset = dataset.with_labels({"1": "a", "2": "b", "3": "a"}, annotator="ann")
    merged = dataset.with_labels({"1": "b"}, annotator="bo", independent=True).with_renamed(
        "bank", ["a", "b"], "d"
    )
    assert listed(merged) == [("bank", "d", "A; B", None), ("bank", "c", "C", "d"), (*rows[3], None)]
    assert [x["n_lines"] for x in merged.senses()] == [2, 0, 1]
    assert merged.occurrences[0].variables == {"annotator_ann": "d", "annotator_bo": "d"}
    assert [(x.sense, x.labelled_by) for x in merged.occurrences] == [
        ("d", "ann"),
        ("d", "ann"),
        ("a", "ann"),
    ]
    assert listed(dataset.with_renamed("bank", "c", "a"))[:2] == [("bank", "a", "A; C", None), rows[1]]
    with pytest.raises(InputError, match="Unknown sense 'z'"):
        dataset.with_renamed("bank", ["a", "z"], "d")


def test_independent_labels_all_count_and_are_adjudicated_afterwards():
    dataset = unlabelled(*["bank"] * 4)
    for who, labels in (("a", ["NA", "NA", "x", "x"]), ("b", ["NA", "x", "NA", "x"])):
        dataset = dataset.with_labels(dict(zip("1234", labels, strict=True)), annotator=who, independent=True)
    between = ["annotator_a", "annotator_b"]
    overall = senseline.agreement(dataset, between)["overall"]
    assert (overall["n_lines"], overall["observed"], overall["cohen_kappa"]) == (4, 0.5, 0)
    assert [line.sense for line in dataset.occurrences] == [None] * 4
    settled = dataset.with_labels({"4": "y"}, annotator="c").with_adjudicated(between)
    assert [line.sense for line in settled.occurrences] == ["NA", None, None, "y"]


@pytest.mark.parametrize(("leaves", "stays"), ["ab", "ba"])
def test_taking_a_label_off_leaves_the_other_annotators(leaves, stays):
    dataset = unlabelled("bank").with_labels({"1": "a"}, annotator="a").with_labels({"1": "b"}, annotator="b")
    for _ in range(2):
        (line,) = (dataset := dataset.with_labels({"1": None}, annotator=leaves)).occurrences
        assert (line.sense, line.labelled_by, line.views) == (stays, stays, {stays: stays, leaves: None})
    assert dataset.with_labels({"1": None}).occurrences[0].sense is None


def test_scores_at_the_parents_level_are_those_of_labels_that_were_coarse_all_along():
    rows, spec = read_tsv(ENGLISH), {"algorithms": ["kmeans"], "separability": False, "stability": 0}
    fine = [row | {"sense": row["sense"] + "ab"[i % 2]} for i, row in enumerate(rows)]
    senses = given(*{(x["lemma"], x["sense"], None, x["sense"][:-1]) for x in fine})
    dataset = make_dataset(fine).with_senses(senses + given(*{(x["lemma"], x["sense"]) for x in rows}))
    coarse = senseline.run_experiment(make_dataset(rows), **spec).metrics()
    assert senseline.run_experiment(dataset, sense_level="parent", **spec).metrics() == coarse
    assert senseline.run_experiment(dataset, **spec).metrics() != coarse
    with pytest.raises(InputError, match="has a parent"):
        senseline.run_experiment(make_dataset(rows), sense_level="parent", **spec)


def test_a_headword_in_two_letter_cases_is_one_word():
    with pytest.warns(UserWarning, match="Bank as bank"):
        dataset = unlabelled("bank", "crane").with_senses(shared("texts/inventory-case.csv"))
    assert [x["definition"] for x in dataset.senses()] == ["land beside a river", "firm that lends money"]


def test_two_headwords_that_differ_in_case_stay_apart():
    rows = given(("polish", "1", "to rub"), ("Polish", "1", "of Poland"))
    assert listed(unlabelled("polish", "Polish").with_senses(rows)) == [(*x.values(), None) for x in rows]
    with pytest.warns(UserWarning, match="left out: Polish"):
        assert listed(unlabelled("polish").with_senses(rows)) == [("polish", "1", "to rub", None)]


def tei_entry(headword, sense):
    return f"<entry><form><orth>{headword}</orth></form><sense>{sense}</sense></entry>"


@pytest.mark.parametrize(
    "content",
    [
        tei_entry("замок<hi>1</hi>", "<def>fort, castle</def>") + tei_entry("замок²", "lock"),
        tei_entry("за\u0301мок", '<cit type="trans"><quote>fort</quote></cit><trans><tr>castle</tr></trans>')
        + tei_entry("замо\u0301к", "<dictScrap><def>lock</def></dictScrap>"),
        '{"headword": "замок", "senses": [{"definitions": [{"text": "fort, castle"}]}]}\n'
        '{"headword": "замок", "senses": [{"definitions": [{"text": "lock"}]}]}\n',
    ],
)
@pytest.mark.filterwarnings("ignore:These words were taken")
def test_homographs_of_a_dictionary_are_one_word(tmp_path, content):
    (path := tmp_path / "dictionary").write_text(content, "utf-8")
    assert [x["definition"] for x in unlabelled("замок").with_senses(path).senses()] == [
        "fort, castle",
        "lock",
    ]


def test_an_example_in_tei_has_its_headword_filled_in(tmp_path):
    (path := tmp_path / "a.xml").write_text(tei_entry("bank", "<eg><q>a steep <oRef/></q></eg>"))
    assert [x.dictionary_examples for x in unlabelled("bank").with_senses(path).info.inventory] == [
        ("a steep bank",)
    ]


def test_lift_keeps_every_gloss_of_one_language_and_is_not_read_packed(tmp_path):
    glosses = "".join(
        f'<gloss lang="{x[:2]}"><text>{x[3:]}</text></gloss>' for x in ("en tilt", "fr x", "en lean")
    )
    headword = "<lexical-unit><form><text>bank</text></form></lexical-unit>"
    (path := tmp_path / "a.lift").write_text(
        f"<lift><entry>{headword}<sense>{glosses}</sense></entry></lift>"
    )
    assert listed(unlabelled("bank").with_senses(path))[0][2] == "tilt; lean"
    path.write_bytes(gzip.compress(path.read_bytes()))
    with pytest.raises(InputError, match="Unpack it"):
        unlabelled("bank").with_senses(path)
