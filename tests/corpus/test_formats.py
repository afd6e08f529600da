import io
import json

import pytest

from senseline import InputError
from senseline.corpus._preview import preview
from senseline.corpus._reading import open_file
from senseline.corpus.readers._registry import READERS
from tests.support.formats import LABELLED, LINES, UNLABELLED, VERTICAL, fields, task, workbook, zipped

ALL = LABELLED | UNLABELLED


@pytest.mark.parametrize("name", ALL)
def test_every_layout_gives_the_same_lines_of_one_word(read, name):
    dataset = read(ALL[name], language="en")
    assert fields(dataset) == [(*line[:3], line[3] if name in LABELLED else None) for line in LINES]
    assert [word.lemma.removesuffix(".n") for word in dataset.info.words] == ["crane"]
    assert name not in READERS or dataset.info.format == name


def test_vertical(read):
    assert fields(read(VERTICAL, sense_field="4")) == LINES
    assert len(read(VERTICAL, lemmas="crane")) == 3
    with pytest.raises(InputError, match="Name the targets with `lemmas`"):
        read(VERTICAL)


def test_a_concordance_splits_by_lemma_on_request(read):
    content = "left,kwic,right\na,Geese,b\nc,goose,d\ne,ducks,f\n"
    assert [word.lemma for word in read(content, language="en").info.words] == ["goose"]
    assert [word.lemma for word in read(content, language="en", group="lemma").info.words] == [
        "goose",
        "duck",
    ]


def test_cqpweb_tags_may_hold_underscores(read):
    content = (
        "Context before\tQuery item\tContext after\tTagged context before\na_b c\tx\ty\ta_b_NN1 c_RR_JJ\n"
    )
    assert read(content).occurrences[0].analyses == {"left_pos": "NN1 RR_JJ"}


def test_a_workbooks_numbers_are_labels_and_its_sheets_can_be_chosen(read):
    header = ["left", "target", "right", "sense"]
    content = workbook(
        one=[header, ["a", "b", "c", 1], ["d", "b", "c", "01"], [2024, "b", "c", 1.5]],
        two=[header, ["x", "y", "z"]],
    )
    assert [(line.left, line.sense) for line in read(content, sheet="one").occurrences] == [
        ("a", "1"),
        ("d", "01"),
        ("2024", "1.5"),
    ]
    assert len(read(content, sheet="Two")) == len(read(content, sheet="2")) == 1


def test_the_sheets_that_continue_a_table_are_read(read):
    header, seal = ["left", "target", "right", "sense"], ["The grey", "seal", "dived."]
    sheets = {
        "Notes": [["Made in May"]],
        "Seal": [header, [*seal, "animal"]],
        "Copy": [header, [*seal, "beast"]],
        "Rock": [["A title"], ["year", *header], ["1990", "They play", "rock", "loudly.", "music"]],
    }
    dataset = read(workbook(**sheets))
    assert [(o.id, o.lemma, o.sense, o.variables) for o in dataset.occurrences] == [
        ("1", "seal", "animal", {"sheet": "Seal"}),
        ("Rock/1", "rock", "music", {"sheet": "Rock", "year": "1990"}),
    ]
    assert any("not read: Notes, Copy" in warning for warning in dataset.info.warnings)
    sheets["Rock"].append(["1991", "A hard", "", "fell.", "stone"])
    with pytest.raises(InputError, match="Sheet Rock, row 4: the target is empty"):
        read(workbook(**sheets))


def test_texts_on_several_sheets_are_distinct_documents(read):
    content = workbook(
        a=[["year", "text"], [1990, "A seal dived off the rock."]],
        b=[["year", "text"], [2020, "A seal lay on the sand."]],
    )
    lines = read(content, lemmas="seal", language="en").occurrences
    assert len({o.id for o in lines}) == len({o.variables["document"] for o in lines}) == 2


def test_label_studio_counts_utf16_and_takes_the_majority(read):
    def span(label):
        return {"start": 3, "end": 8, "text": "crane", "labels": [label]}

    tasks = [task({"text": "😀 crane"}, (1, span("a")), (2, span("b")), (3, span(last))) for last in "ac"]
    tasks[0]["annotations"].append(
        {"was_cancelled": True, "completed_by": 4, "result": [{"value": span("b")}]}
    )
    first, second = read(json.dumps(tasks)).occurrences
    assert (first.target, first.sense, second.sense) == ("crane", "a", None)
    assert first.variables == {"annotator_1": "a", "annotator_2": "b", "annotator_3": "a"}
    with pytest.raises(InputError, match=r"Task 1: the offsets 3:8 mark 'rane ', not 'crane'"):
        read(json.dumps([task({"text": "a crane flies"}, (1, span("a")))]))


def test_gold_by_majority(read):
    dataset = read("left,target,right,a,b,c\n1,w,,x,x,y\n2,w,,x,y,z\n3,w,,,y,NA\n", majority="a, b, c")
    assert [line.sense for line in dataset.occurrences] == ["x", None, "y"]
    assert dataset.info.warnings[0].endswith("unlabelled: line 3.")


def test_every_row_left_out_is_listed_with_its_reason():
    content = b"Title\nleft,target,right\na,w,b\na,w,b\nc,,d\ne,w,f,g\nh,w,i\n"
    found = preview(open_file(("x.csv", io.BytesIO(content)), {"skip_bad_rows": True, "deduplicate": True}))
    reasons = {row["place"]: row["reason"] for row in found["left_out"]}
    assert [line["left"] for line in found["occurrences"]] == ["a", "h"]
    for place, says in {
        "line 1": "above the header",
        "line 4": "repeats line 3",
        "line 5": "target is empty",
        "line 6": "4 cells",
    }.items():
        assert says in reasons.pop(place)
    assert not reasons


def test_xml_expands_and_fetches_nothing(read, tmp_path):
    (tmp_path / "secret").write_text("hidden")
    doctype = f'<!DOCTYPE c [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">\n<!ENTITY y "long">]>'
    content = (
        doctype
        + '<lexelt item="w"><instance id="1"><context>'
        + "&x; &y; R&D 1 < 2 &eacute;<![CDATA[ &c]]><head>w</head></context></instance></lexelt>"
    )
    assert read(content).occurrences[0].left == "&x; &y; R&D 1 < 2 é &c"


def test_a_fault_in_an_archive_names_the_member(read):
    with pytest.raises(InputError, match=r"^b\.csv, line 3: the target is empty"):
        read(zipped(a_csv="left,target,right\na,b,c", b_csv="left,target,right\nd,b,f\ng,,h"))


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (LABELLED["senseval"][:-30], "invalid_xml"),
        ('<lexelt><instance id="1">' + "<a>" * 200, "invalid_xml"),
        ("<?xml version='1.0'?><tei/>", "no_targets"),
        (zipped(inner_zip=LABELLED["zip"]), "unreadable_file"),
        (LABELLED["xlsx"][:-200], "unreadable_file"),
        (workbook(far=[["a"], *[[]] * 99_999, [None] * 999 + ["z"]]), "file_too_large"),
    ],
    ids=range(6),
)
def test_damaged_and_oversized_files_are_refused(read, content, code):
    with pytest.raises(InputError) as caught:
        read(content)
    assert caught.value.code == code


def test_an_archives_unpacked_size_is_limited(read, monkeypatch):
    monkeypatch.setattr("senseline.corpus.readers._archive.MAX_UNPACKED", 1 << 20)
    with pytest.raises(InputError, match="over 1 MB"):
        read(zipped(a_csv="a" * (2 << 20)))
