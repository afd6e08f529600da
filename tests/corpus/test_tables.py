import csv
import io
import json
from collections import Counter

import pytest

from senseline import InputError, make_dataset
from senseline.corpus._tokens import chunks
from tests.support.data import POLISH, line, read_tsv

ROWS = [list(read_tsv(POLISH)[0]), *(list(row.values()) for row in read_tsv(POLISH))]
HEADER = "id\tlemma\tsense\tleft\ttarget\tright\n"


def table(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


SAVED = {
    "commas": table(),
    "semicolons in cp1250": table(delimiter=";").encode("cp1250"),
    "tabs in UTF-16": table(delimiter="\t").encode("utf-16"),
    "a byte order mark": table().encode("utf-8-sig"),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "bars and old Mac line ends": table(delimiter="|", lineterminator="\r"),
    "a title and empty rows": table([["Moje dane, 2024"], [], ROWS[0], [""] * 6, *ROWS[1:], []]),
    "other names": table([["ID", " Word", "Meaning ", "Left context", "KWIC", "RIGHT_CONTEXT"], *ROWS[1:]]),
    "another order": table([row[::-1] for row in ROWS]),
    "empty columns": table([[*row, "", ""] for row in ROWS]),
    "a repeated header": table([*ROWS[:9], ROWS[0], *ROWS[9:]]),
    "a Markdown fence": f"```csv\n{table()}```\n",
    "json": json.dumps({"occurrences": read_tsv(POLISH)}),
}


@pytest.mark.parametrize("way", SAVED)
def test_ways_of_saving_give_the_same_lines(read, way):
    found = [[o.id, o.lemma, o.sense, o.left, o.target, o.right] for o in read(SAVED[way]).occurrences]
    assert found == ROWS[1:]


def test_bare_quote_marks_are_text(read):
    dataset = read(HEADER + '1\tw\ta\t"Stop\tw\tnow\n2\tw\ta\tso\tw\the said"\n3\tw\ta\t"Go"\tw\t"\n')
    assert [(o.left, o.right) for o in dataset.occurrences] == [
        ('"Stop', "now"),
        ("so", 'he said"'),
        ('"Go"', '"'),
    ]


def test_quoted_cells_hold_separators_and_line_breaks(read):
    rows = [ROWS[0], ["1", "w", "a", 'x\t"y"\nz', "w", ""]]
    assert read(table(rows, delimiter="\t")).occurrences[0].left == 'x\t"y"\nz'


def test_labels_are_text(read):
    labels = ["1", "01", "1.10", "a/b", "NA", "", "Bird", "bird "]
    dataset = read(HEADER + "".join(f"{i}\tw\t{label}\t{i}\tw\t\n" for i, label in enumerate(labels)))
    assert [o.sense for o in dataset.occurrences] == ["1", "01", "1.10", "a/b", None, None, "Bird", "bird"]
    assert any("differ only in case" in warning for warning in dataset.info.warnings)
    assert "NA was read as no label, as R writes it: line 6." in dataset.info.warnings


def test_other_columns_are_variables_and_no_lemma_means_one_word(read):
    dataset = read("Year,left,target,right\n1999,a,Banks,b\n2001,c,bank,d\n")
    assert [(o.id, o.variables) for o in dataset.occurrences] == [
        ("1", {"Year": "1999"}),
        ("2", {"Year": "2001"}),
    ]
    assert len(dataset.info.words) == 1


def test_identical_lines_are_reported_with_their_places(read):
    assert "line 3 = line 2" in read(HEADER + "1\tw\ta\tx\tw\ty\n2\tw\ta\tx\tw\ty\n").info.warnings[0]


@pytest.mark.parametrize(
    ("content", "code", "place"),
    [
        ("", "empty_dataset", None),
        (HEADER, "empty_dataset", None),
        (HEADER + "1\tw\ta\tx\tw\ty\n2\tw\ta\tx\tw\ty\tz\n", "ragged_row", 3),
        (HEADER + "1\tw\ta\tx\tw\ty\n\n2\tw\ta\tz\n", "ragged_row", 4),
        (HEADER + "1\tw\ta\tx\t\ty\n", "invalid_row", 2),
        (HEADER + f"1\tw\ta\t{'x ' * 60_000}\tw\ty\n", "line_too_long", 2),
        ('{"occurrences": [\n{"lemma": }]}', "invalid_json", 2),
        ('// my lines\n{"occurrences": []}', "invalid_json", 1),
        ("[" * 100_000, "nested_too_deeply", None),
    ],
    ids=range(9),
)
def test_faults_are_named_with_their_line(read, content, code, place):
    with pytest.raises(InputError) as caught:
        read(content)
    assert (caught.value.code, caught.value.line) == (code, place)


def test_unknown_columns_are_listed_with_the_option_to_set(read):
    content = "vor,wort,nach\nein,Schloss,steht\n"
    with pytest.raises(InputError, match=r"'vor', 'wort', 'nach'.*target_column"):
        read(content)
    options = {"left_column": "vor", "target_column": "Wort", "right_column": "nach"}
    assert read(content, **options).occurrences[0].target == "Schloss"


def test_long_unknown_names_are_not_taken_for_a_line(read):
    with pytest.raises(InputError, match="'Text vor dem Treffer'"):
        read(
            "Text vor dem Treffer;Treffer;Text nach dem Treffer\n"
            + "auf dem Berg steht ein;Schloss;aus altem Stein\n" * 3
        )


def test_the_encoding_is_reported_and_can_be_set(read):
    content = (HEADER + "1\tw\ta\tźdźbło śliwą\tw\t\n").encode("iso-8859-2")
    dataset = read(content, encoding="ISO-8859-2")
    assert (dataset.occurrences[0].left, dataset.info.encoding) == ("źdźbło śliwą", "iso8859-2")
    with pytest.raises(InputError, match="not valid utf-8"):
        read(content, encoding="utf-8")


def test_offsets_choose_among_repeats_of_the_word():
    (found,) = make_dataset([{"lemma": "can", "text": "We can can it", "start": 7, "end": 10}]).occurrences
    assert (found.left, found.target, found.right) == ("We can", "can", "it")


@pytest.mark.parametrize(
    ("second", "field"),
    [
        ({"lemma": "w", "text": "ab", "start": 1, "end": 5}, "occurrences[1].start"),
        ({"lemma": "w", "vector": [1.0, float("nan")]}, "occurrences[1].vector"),
        ({"lemma": "w", "vector": [1.0]}, "occurrences[1].vector"),
        (line("[a]", id="1"), "occurrences[1].id"),
        (line("[a]", lemma=""), "occurrences[1].lemma"),
        (line("[a]", sens="x"), "occurrences[1].sens"),
        (line("\0 [a]"), "occurrences[1]"),
    ],
)
def test_faults_in_json_are_named_with_their_field(second, field):
    with pytest.raises(InputError) as caught:
        make_dataset([{"lemma": "w", "vector": [1, 2]}, second])
    assert caught.value.field == field


def test_keys_give_the_heaviest_label_and_report_strangers(read, tmp_path):
    (tmp_path / "gold.key").write_text("w 1 a/0.2 b/0.8\nw 9 a\n")
    dataset = read(HEADER + "1\tw\t\tx\tw\ty\n2\tw\t\tz\tw\ty\n", key=tmp_path / "gold.key", language="en")
    assert [o.sense for o in dataset.occurrences] == ["b", None]
    assert dataset.info.warnings == [
        "gold.key has no label for some lines: line 3.",
        "gold.key names ids that the data lacks: '9' (its line 2).",
    ]


def concordance(counts):
    rows = (f"We saw that the,{target},was number {n}.\n" for target in counts for n in range(counts[target]))
    return "left,kwic,right\n" + "".join(rows)


@pytest.mark.parametrize("language", ["en", None])
@pytest.mark.parametrize(
    ("targets", "words"),
    [
        ({"bank": 6, "Banks": 4, "spring": 5, "mouse": 4, "mice": 3}, {"bank": 10, "spring": 5, "mouse": 7}),
        ({"bank": 1_100, "spring": 20}, {"bank": 1_100, "spring": 20}),
        ({"leave": 9, "left": 8, "leaves": 7, "leaving": 6}, {"leave": 30}),
        ({"go": 6, "went": 5, "gone": 5}, {"go": 16}),
        ({"win": 6, "won": 5}, {"win": 11}),
        ({"bank": 30, "embankment": 1}, {"bank": 31}),
        ({"make sense": 6, "made money": 5, "make way": 5}, {"make sense": 16}),
        ({f"{a}{b}ness": 5 + (a + b == "bo") for a in "bcdfgh" for b in "aeiou"}, {"boness": 151}),
    ],
)
def test_a_concordance_of_a_few_words_has_those_words(read, targets, words, language):
    dataset = read(concordance(targets), language=language)
    assert sorted(Counter(o.lemma for o in dataset.occurrences).values()) == sorted(words.values())
    assert not language or {word.lemma for word in dataset.info.words} == set(words)


def test_words_that_only_start_alike_are_several(read):
    dataset = read(concordance({"bank": 5, "banken": 4, "bal": 6, "band": 7}), language="nl")
    assert Counter(o.lemma for o in dataset.occurrences) == {"bank": 9, "bal": 6, "band": 7}


def test_the_words_of_a_concordance_can_be_joined_or_chosen(read):
    content = concordance({"plant": 9, "plane": 4})
    assert [word.lemma for word in read(content, language="en").info.words] == ["plant", "plane"]
    assert len(read(content, language="en", group="concordance").info.words) == 1
    assert len(read(content, language="en", lemmas="plant")) == 9


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("left,target,right", "The,{},came."),
        ("text,offsets", "The {} came.,4:9"),
        ("text", "The {} came."),
    ],
)
def test_an_empty_lemma_cell_among_mixed_words(read, header, row):
    cells = [("", "rocks"), ("seal", "seals"), ("rock", "rocks"), ("seal", "seals"), ("", "rocks")]
    cells += [*[("seal", "seals")] * 60, ("", "birds"), ("bird", "birds")]
    content = f"lemma,{header}\n" + "".join(f"{lemma},{row.format(form)}\n" for lemma, form in cells)
    assert [o.lemma for o in read(content, language="en").occurrences] == [form[:-1] for _, form in cells]


def test_an_end_offset_one_past_the_text(read):
    table = "lemma,context,positions\nseal,A seal came,2-6\nseal,We saw a seal,9-{}\n"
    assert [o.target for o in read(table.format(14)).occurrences] == ["seal", "seal"]
    with pytest.raises(InputError, match="do not fit"):
        read(table.format(15))


def test_two_columns_of_one_name(read):
    content = "left,target,right,sense,sense\na,seal,b,animal,wax\n"
    with pytest.raises(InputError, match="sense_column to the number of the right one: 4 or 5") as caught:
        read(content)
    offered = caught.value.choices[3:]
    lines = [read(content, sense_column=name).occurrences[0] for name in (*offered, "5")]
    assert [(o.sense, o.variables) for o in lines] == [
        ("animal", {"sense (5)": "wax"}),
        *[("wax", {"sense": "animal"})] * 2,
    ]


def test_boundary_tags_leave_the_text_and_still_end_sentences(read):
    left = "<s> Headline </s><s> It rained. </s><s> The"
    (found,) = read(f"left,kwic,right\n{left},seal,dived . </s><s> So </s>\n").occurrences
    assert (found.left, found.right) == ("Headline\n\nIt rained. The", "dived . So")
    assert chunks(found.left) == ["Headline", "<s>", "It", "rained.", "<s>", "The"]
    assert found.cells["left"] == left
