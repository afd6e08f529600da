"""Model-written exports, as the sources of INCEpTION and Label Studio write them."""

import json

import pytest

from senseline import InputError
from tests.support.formats import fields, task, zip_of

WEBANNO = "#FORMAT=WebAnno TSV 3.3\n#T_SP=webanno.custom.Sense|value\n\n\n"


def webanno(*rows):
    return WEBANNO + "".join((row if row.startswith("#") else row.replace(" ", "\t")) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            ["#Text=  😀 seal", "1-1 12-14 😀 _", "1-2 15-19 seal a\\_b\\[1\\]\\|c\\\\"],
            [("😀", "seal", "", "a_b[1]|c\\")],
        ),
        (["#Text=C:\\\\new\\fseal", "1-1 0-6 C:\\new _", "1-2 7-11 seal x"], [("C:\\new", "seal", "", "x")]),
        (["#Text=a_b seal", "1-1 0-3 a\\_b _", "1-2 4-8 seal \\*"], [("a_b", "seal", "", "*")]),
        (["#Text=\\u00E9 seal", "1-1 0-1 é _", "1-2 2-6 seal *"], [("é", "seal", "", None)]),
        (["#Text=A\\r", "#Text=seal", "1-1 0-1 A _", "1-2 3-7 seal x"], [("A", "seal", "", "x")]),
        (
            [
                "#Text=sealskin cap",
                "1-1 0-8 sealskin _",
                "1-1.1 0-4 seal x",
                "1-1.2 4-8 skin y[1]",
                "1-2 9-12 cap y[1]",
            ],
            [("", "seal", "skin cap", "x"), ("seal", "skin cap", "", "y")],
        ),
        (
            [
                "#Text=In St.",
                "1-1 0-2 In _",
                "1-2 3-6 St. x[1]",
                "",
                "#Text=Ives now",
                "2-1 7-11 Ives x[1]",
                "2-2 12-15 now y",
            ],
            [("In", "St. Ives", "now", "x"), ("In St. Ives", "now", "", "y")],
        ),
    ],
    ids=[
        "spaces and labels",
        "raw tokens",
        "escaped tokens",
        "version 3.1",
        "lines",
        "sub-tokens",
        "two sentences",
    ],
)
def test_webanno(read, rows, expected):
    assert fields(read(webanno(*rows))) == expected


def copy(first, second):
    return webanno("#Text=seal seal", f"1-1 0-4 seal {first}", f"1-2 5-9 seal {second}")


@pytest.mark.parametrize("pattern", ["annotation/a.txt/{}.tsv", "{}.tsv", "{}/a.tsv"])
def test_annotators_copies_of_a_document_are_one_set_of_lines(read, pattern):
    untouched = copy("", "").replace("#T_SP=webanno.custom.Sense|value\n", "")
    copies = {"ann": copy("x", "x"), "ben": copy("x", "y"), "cai": copy("y", "_"), "dev": untouched}
    first, second = read(zip_of({pattern.format(who): text for who, text in copies.items()})).occurrences
    assert (first.sense, second.sense) == ("x", None)
    assert {k: v for k, v in second.variables.items() if k != "file"} == {
        "annotator_ann": "x",
        "annotator_ben": "y",
    }


def test_the_curator_decides(read):
    project = {
        "exportedproject.json": "{}",
        "source/a.txt": "seal seal",
        "annotation/a.txt/INITIAL_CAS.tsv": copy("_", "_"),
        "annotation/a.txt/ann.tsv": copy("x", "x"),
        "annotation/a.txt/ben.tsv": copy("x", "x"),
        "curation/a.txt/CURATION_USER.tsv": copy("y", "_"),
    }
    assert [(o.sense, o.variables["file"]) for o in read(zip_of(project)).occurrences] == [
        ("y", "a.txt"),
        (None, "a.txt"),
    ]


@pytest.mark.parametrize("stated", [{"text": "seal"}, {}])
@pytest.mark.parametrize("start", [8, 9, 10, 11])
def test_label_studio_counts_line_ends_and_emoji_in_four_ways(read, stated, start):
    value = {"start": start, "end": start + 4, "labels": ["x"], **stated}
    (line,) = read(json.dumps([task({"text": "😀\r\nSo\r\nmy seal dived"}, (1, value))])).occurrences
    assert (line.target, line.right) == ("seal", "dived")


@pytest.mark.parametrize(
    "place",
    [
        {
            "start": "/div[1]/p[2]/text()[2]",
            "end": "/div[1]/p[2]/text()[2]",
            "startOffset": 1,
            "endOffset": 5,
        },
        {"start": "/unknown", "end": "/unknown", "globalOffsets": {"start": 13, "end": 17}},
        {"start": "", "end": "", "globalOffsets": {"start": 15, "end": 19}},
    ],
)
def test_hypertext(read, place):
    html = "<style>p {}</style><div><p>A seal</p><p>R&amp;D <b>on</b> seal<br>pups</p></div>"
    (line,) = read(
        json.dumps([task({"html": html}, (1, {"text": "seal", "hypertextlabels": ["x"], **place}))])
    ).occurrences
    assert (line.left.split(), line.target, line.right) == (["A", "seal", "R&D", "on"], "seal", "pups")


def test_a_taxonomys_path_is_the_label(read):
    value = {"start": 2, "end": 6, "text": "seal", "taxonomy": [["noun", "animal"]]}
    assert fields(read(json.dumps([task({"text": "A seal"}, (1, value))]))) == [
        ("A", "seal", "", "noun/animal")
    ]


def test_the_text_is_the_annotated_field_and_not_the_longest(read):
    data = {"lemma": "seal", "gloss": "A seal is an animal that lives in cold seas", "quote": "The wax seal"}
    span = task(data, (1, {"start": 8, "end": 12, "text": "seal", "labels": ["x"]}))
    choice = task(data, (1, {"choices": ["x"]}))
    assert (
        fields(read(json.dumps([span])))
        == fields(read(json.dumps([choice]), text_column="quote"))
        == [("The wax", "seal", "", "x")]
    )
    with pytest.raises(InputError, match=r"several texts: 'gloss', 'quote'. Name the one"):
        read(json.dumps([choice]))
    choice["annotations"][0]["result"][0]["to_name"] = "quote"
    assert fields(read(json.dumps([choice]))) == [("The wax", "seal", "", "x")]


@pytest.mark.parametrize("control", ["label", "reading"])
def test_json_min_has_a_record_for_each_annotation(read, control):
    def record(n, who, label):
        own = {control: label} if label else {}
        return {
            "text": f"{n} [[seal]]",
            "genre": "news",
            "id": n,
            **own,
            "annotator": who,
            "annotation_id": label and 7,
        }

    records = [record(1, "", None), record(2, 1, "x"), record(2, 2, "y"), record(2, 3, "x")]
    first, second = read(json.dumps(records)).occurrences
    assert (first.sense, second.sense) == (None, "x")
    assert second.variables == {"genre": "news", "annotator_1": "x", "annotator_2": "y", "annotator_3": "x"}
