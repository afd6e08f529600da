"""Flaws with an evident reading get it, with a warning. The rest are refused together."""

import json

import pytest

from senseline import InputError, make_dataset, read_dataset
from tests.support.data import shared
from tests.support.formats import LABELLED, LINES, codes, each, fields, zip_of, zipped


def squeezed(text):
    return "".join(text.split())


def test_the_reference_faults():
    cases = [json.loads(line) for line in shared("faults/expected.jsonl").read_text("utf-8").splitlines()]
    for case in cases:
        options = case.get("options", {}) | {"key": case.get("key") and shared(f"faults/{case['key']}")}
        if "refuse" in case:
            with pytest.raises(InputError, match=case["refuse"]):
                read_dataset(shared(f"faults/{case['file']}"), **options)
            continue
        dataset = read_dataset(shared(f"faults/{case['file']}"), **options)
        assert len(dataset.info.words) == case.get("words", len(dataset.info.words)), case["file"]
        for found, right in zip(fields(dataset), case["lines"], strict=True):
            left, after = (squeezed(found[i]) for i in (0, 2))
            if case.get("loose"):
                left, after = left[len(left) - len(squeezed(right[0])) :], after[: len(squeezed(right[2]))]
            assert [left, found[1], after, found[3]] == [
                squeezed(right[0]),
                right[1],
                squeezed(right[2]),
                right[3],
            ]
    assert len(cases) == 29


def test_tags_that_do_not_line_up_cost_that_line_those_tags(read):
    dataset = read("left,target,right,left_pos,right_pos\na b,w,c d,X Y,Z\ne,w,f,X,Y\n")
    assert [o.analyses for o in dataset.occurrences] == [
        {"left_pos": "X Y"},
        {"left_pos": "X", "right_pos": "Y"},
    ]
    assert dataset.occurrences[0].cells == {"right_pos": "Z"}
    assert dataset.info.warnings[0].endswith("goes without it: line 2.")


@pytest.mark.parametrize("ids", [["d", "d", "e"], ["a", "", "c"], [*map(str, range(99)), "0"]])
def test_ids_that_name_no_line_become_a_variable(read, ids):
    dataset = read("ID,left,target,right\n" + "".join(f"{id_},{n},w,\n" for n, id_ in enumerate(ids)))
    assert [(o.id, o.variables["ID"]) for o in dataset.occurrences] == [
        (str(n), x) for n, x in enumerate(ids, 1)
    ]
    assert "ids_repeated" in codes(dataset)


def test_a_key_tells_repeated_ids_apart_by_their_lemmas(read, tmp_path):
    (key := tmp_path / "gold.key").write_text("rock 1 stone\nrock 2 music\nseal 1 animal\n")
    rows = [("1", "seal"), ("2", "seal"), ("1", "rock"), ("2", "rock")]
    table = "id,lemma,left,target,right\n" + "".join(f"{n},{w},a{n},{w},b\n" for n, w in rows)
    xml = "".join(
        f'<lexelt item="{w}"><instance id="{n}"><context>{n} <head>{w}</head></context></instance></lexelt>'
        for n, w in rows
    )
    header, *lines = table.splitlines(keepends=True)
    for content in (table, xml, zipped(a_csv=header + "".join(lines[:2]), b_csv=header + "".join(lines[2:]))):
        dataset = read(content, key=key)
        assert [o.sense for o in dataset.occurrences] == ["animal", None, "stone", "music"]
        assert len({o.id for o in dataset.occurrences}) == 4


@pytest.mark.parametrize(
    ("cells", "targets", "lemmas"),
    [
        ("go,,seal,", "go went seals seal", "go go seal seal"),
        (",seal,,", "seal seal seals seal", "seal seal seal seal"),
        (",,,", "seals seal seals seal", "seal seal seal seal"),
        ("seal,rock,,seal", "seal rock seals seal", "seal rock seal seal"),
    ],
)
def test_empty_lemmas_are_filled(read, cells, targets, lemmas):
    rows = (
        f"{cell},{n},{t},\n"
        for n, (cell, t) in enumerate(zip(cells.split(","), targets.split(), strict=True))
    )
    dataset = read("lemma,left,target,right\n" + "".join(rows), language="en")
    assert [o.lemma for o in dataset.occurrences] == lemmas.split()
    assert "lemmas_filled" in codes(dataset)


def test_an_empty_lemma_among_shuffled_words_is_its_targets(read):
    dataset = read("lemma,left,target,right\nseal,a,seal,\nrock,b,rock,\nseal,c,seal,\n,d,crane,\n")
    assert [o.lemma for o in dataset.occurrences] == ["seal", "rock", "seal", "crane"]
    assert dataset.info.warnings[0].endswith("the other rows: line 5.")


@pytest.mark.parametrize("unknown", ["0-0", "0:0", "", "NA", "-1", "-1:-1", "None", "[]"])
def test_unknown_offsets_are_looked_up(read, unknown):
    dataset = read(
        f"word\tpositions\tcontext\nseal\t{unknown}\tTwo seals dived\nseal\t[7, 11]\ta seal seal\n",
        language="en",
    )
    assert fields(dataset) == [("Two", "seals", "dived", None), ("a seal", "seal", "", None)]
    assert dataset.info.warnings[0].endswith("found by its lemma: line 2.")


def test_unknown_offsets_in_other_layouts(read):
    for content in (
        "lemma,text,start,end\nseal,A seal,,\n",
        '{"lemma": "seal", "text": "A seal", "start": 0, "end": 0}',
    ):
        assert fields(read(content)) == [("A", "seal", "", None)]
    assert fields(read("word\tpositions\tcontext\n打\t0-0\t他去打电话\n")) == [("他去", "打", "电话", None)]


def test_axolotl_has_examples_without_their_word(read):
    rows = ["1\tмёрзлый\ts1\tМерзлая земля\t", "2\tмёрзлый\ts2\t\t", "3\tмёрзлый\t\tНа мёрзлой земле\t"]
    dataset = read(
        "usage_id\tword\tsense_id\texample\tindices_target_token\n" + "\n".join(rows), language="ru"
    )
    assert fields(dataset) == [("", "Мерзлая", "земля", "s1"), ("На", "мёрзлой", "земле", None)]
    assert "examples_without_word" in codes(dataset)


def test_all_faulty_rows_are_refused_at_once(read):
    rows = [f"{n},{'' if n % 3 == 0 else 'w'},x{',y' * (n == 4)}\n" for n in range(2, 60)]
    faulty = [f"line {n}" for n in range(2, 60) if n % 3 == 0 or n == 4]
    with pytest.raises(
        InputError, match=r"^Line 3: the target.* Line 4: it has 4 cells.* line 57\. .*skip_bad_rows"
    ) as caught:
        read("left,target,right\n" + "".join(rows))
    assert [fault["place"] for fault in caught.value.faults] == faulty
    assert len(read("left,target,right\n" + "".join(rows), skip_bad_rows=True)) == len(rows) - len(faulty)


def test_a_fault_that_ends_the_reading_comes_after_those_before_it(read):
    with pytest.raises(InputError, match=r"^Line 1: .*offsets.* Line 2, column \d+: this is not valid JSON"):
        read('{"text": "a", "label": [[0, 9, "x"]]}\n{"text": ')


def test_faulty_sentences_can_be_skipped(read):
    content = "1\ta\ta\tX\t_\t_\t0\troot\t_\t_\n3\tb\n\n" + LABELLED["conllu"]
    with pytest.raises(InputError, match="Line 2: it has 2 columns"):
        read(content)
    assert fields(read(content, skip_bad_rows=True)) == LINES


def test_the_language_is_advised_only_where_it_is_unset(read):
    for language, advice in ((None, "Mark the target, or set `language`."), ("en", "Mark the target. Mend")):
        with pytest.raises(InputError, match=advice):
            read("lemma,text\nseal,No such word\n", language=language)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "an image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "an image"),
        (zip_of({"[Content_Types].xml": "<a/>", "ppt/presentation.xml": "<a/>"}), "a PowerPoint file"),
        (b"\xd0\xcf\x11\xe0" + bytes(999) + "WordDocument".encode("utf-16-le"), "a Word file"),
        (b"{\\rtf1\\ansi A seal}", "a Word file"),
        (zip_of({"a.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"}), "an image"),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("lemmas", [None, "seal"])
def test_other_kinds_of_file_are_named(read, content, kind, lemmas):
    with pytest.raises(InputError, match=kind):
        read(content, lemmas=lemmas)


@pytest.mark.parametrize(
    "target",
    ['<span class="k">{target}</span>', "<font color=red><b>{target}</b></font>", "<b>{target}</b>",
     "**{target}**", "<{target}>", "{target}/NN", "{target}/crane/NN", "{target} /NN/crane",
     "{target}/subst:sg:nom"],
)  # fmt: skip
def test_markup_on_the_targets_is_taken_off(read, target):
    dataset = read("left\tkwic\tright\tsense\n" + each("{left}\t" + target + "\t{right}\t{sense}\n"))
    assert fields(dataset) == LINES
    assert dataset.occurrences[0].cells == {"kwic": target.format(target="crane")}


def test_html_around_the_target_means_html_in_the_context(read):
    for content in (
        "left,kwic,right\nR&amp;D <i>at</i>,<em>sea</em>,1 < 2<br>R&copy\n",
        "text\nR&amp;D <i>at</i> <b>sea</b> 1 < 2<br>R&copy\n",
    ):
        assert fields(read(content)) == [("R&D at", "sea", "1 < 2 R&copy", None)]


@pytest.mark.parametrize("target", ["km/h", "and/or", "TCP/IP", "24/7"])
def test_a_slash_in_a_word_stays(read, target):
    assert read(f"left,kwic,right\na b,{target},c\nd,{target},e\n").occurrences[0].target == target


def test_attributes_of_the_context_become_its_analyses(read):
    (line,) = read(
        "left;kwic;right\nTwo/two/CD km/h/km/h/NN;seals/seal/NNS;dived/dive/VBD </s><s> So/so/RB\n"
    ).occurrences
    assert (line.target, line.right.split()) == ("seals", ["dived", "So"])
    assert (line.analyses["right_lemma"], line.analyses["right_pos"]) == ("dive so", "VBD RB")


def test_offsets_that_miss_the_lemma_get_a_warning(read):
    dataset = read(
        "word\tpositions\tcontext\ngo\t3-7\tWe went to go\ngo\t8-10\tWe went to go\n", language="en"
    )
    assert dataset.info.warnings[0].endswith("check them: line 3.")


def test_a_line_of_cqp_that_has_lost_its_position_is_a_fault(read):
    with pytest.raises(InputError, match="Line 4: it does not start with a corpus position"):
        read("  1: a <seal> b\n  2:\xa0c <seal> d\n  3: e <seal> f\ng <seal> h\n")


def test_nan_from_a_data_frame_is_a_missing_value():
    nan = float("nan")
    (line,) = make_dataset(
        [{"lemma": "x", "target": "x", "sense": nan, "left": nan, "variables": {"v": nan}}]
    ).occurrences
    assert (line.sense, line.left, line.variables) == (None, "", {})
