"""Which row is the header, and which columns hold the line. All texts are model-written."""

import pytest

from senseline import InputError
from tests.support.formats import codes, fields, workbook

LINES = [
    ("He lit a", "match", "by the stove.", None),
    ("Both", "matches", "ended in a draw.", None),
    ("It is no", "match", "for her.", None),
    ("A box of wet", "matches", "was all that we had.", None),
    ("They lost the", "match", "on Sunday.", None),
]


def rows(template, lines=LINES):
    return "".join(template.format(*line, n=n) + "\n" for n, line in enumerate(lines, 1))


@pytest.mark.parametrize(
    ("content", "header"),
    [
        (rows("{0}\t{1}\t{2}"), "none"),
        (rows("{0},{1},{2}"), "none"),
        (rows("{n};{0};{1};{2}"), "none"),
        (rows("news\t{0}\t{1}\t{2}"), "none"),
        (rows("{0}\t{1}\t{2}\tfine"), "none"),
        (rows("{0}\t{1}\t{2}\t{n}\tlook again"), "none"),
        (rows("{1}\t{0} <b>{1}</b> {2}"), "none"),
        (rows("{1},{0} [[{1}]] {2}"), "none"),
        (rows("{0} **{1}** {2};text"), "none"),
        (rows("match\t{0} {1} {2}"), "none"),
        (rows("{0} {1} {2}\t{1}\tsense"), "none"),
        ("Matches, spring 2024\n\n" + rows("a.txt\t{0}\t{1}\t{2}"), "none"),
        ("Concordance of match\n" + rows("{0} [[{1}]] {2}"), 1),
        ("Nr\tWords to the left\tThe word\tWords to the right\n" + rows("{n}\t{0}\t{1}\t{2}"), 1),
        ("Contexte gauche;Pivot;Contexte droit\n" + rows("{0};{1};{2}"), 1),
        ("Beleg;Notiz\n" + rows("{0} <b>{1}</b> {2};gut"), 1),
        ("<b>Example</b>\n" + rows("{0} <b>{1}</b> {2}"), 1),
        ("**Zdanie**,**Uwagi**\n" + rows("{0} **{1}** {2},x"), 1),
        ("<b>Left</b>,<b>KWIC</b>,<b>Right</b>\n" + rows("{0},{1},{2}"), 1),
        ("Line with <b>target</b>\n" + rows("{0} <b>{1}</b> {2}"), 1),
        ("Beleg (Wort <b>fett</b>);Notiz\n" + rows("{0} <b>{1}</b> {2};gut"), 1),
        (rows('"#{n}";"{0}";"{1}/match/NN";"{2}"'), "none"),
        ("My lines\nword,match\nleft,match,right\n" + rows("{0},{1},{2}"), 3),
        (rows("{0},{1},{2}", LINES[:2]) + "left,kwic,right\n" + rows("{0},{1},{2}", LINES[2:]), 3),
        (workbook(one=[[], [], [None, "left", "node", "right"], *([None, *x[:3]] for x in LINES)]), 3),
    ],
    ids=range(25),
)
def test_no_line_is_lost_and_no_header_becomes_one(read, content, header):
    dataset = read(content, language="en")
    assert (fields(dataset), dataset.info.header) == (LINES, header)


@pytest.mark.parametrize("place", [0, 2, 5])
@pytest.mark.parametrize("reference", ["a.txt\t", "17\t"])
@pytest.mark.parametrize(
    "words", [("text", "matches", "right"), ("word", "match", "sense"), ("left", "match", "right")]
)
def test_a_line_made_of_column_names_is_a_line(read, place, reference, words):
    lines = [*LINES[:place], (*words, None), *LINES[place:]]
    assert fields(read(rows(reference + "{0}\t{1}\t{2}", lines))) == lines


@pytest.mark.parametrize(
    "header",
    [
        "Nr\tText vor dem Treffer\tTreffer\tText nach dem Treffer",
        "V1\tV2\tV3\tV4",
        "0\t1\t2\t3",
        "Lp.\tPrzed (do 10 słów).\tMatch\tPo (do 10 słów).",
    ],
)
def test_an_unknown_header_is_refused_with_the_ways_on(read, header):
    content = header + "\n" + rows("{n}\t{0}\t{1}\t{2}")
    with pytest.raises(InputError, match=r"_column.*line 1 is not the header, set `header`"):
        read(content)
    columns = {"left_column": "2", "target_column": "3", "right_column": "4"}
    if not header.startswith("0"):
        assert fields(read(content, **columns)) == LINES


def test_the_user_has_the_last_word(read):
    content = "left,target,right\n" + rows("{0},{1},{2}")
    assert fields(read(content, header="none")) == [("left", "target", "right", None), *LINES]
    dataset = read("id,text,lemma\n" + "note,1,2\n" * 60 + content, header=62)
    assert (fields(dataset), dataset.info.header) == (LINES, 62)
    assert "and 56 more" in dataset.info.warnings[0]
    with pytest.raises(InputError, match="nothing on that line"):
        read(content, header=9)
    with pytest.raises(InputError, match='"none" or an integer from 1'):
        read(content, header=0)


def test_columns_by_number(read):
    content = rows("{1},x{n},{2},{0}")
    dataset = read(
        content, header="none", left_column="4", target_column="1", right_column="3", sense_column="2"
    )
    assert fields(dataset) == [(*line[:3], f"x{n}") for n, line in enumerate(LINES, 1)]


def test_a_parallel_concordance_gives_its_first_language(read):
    dataset = read(rows('"#{n}";"{0}";"{1}";"{2}";"#9{n}";"on {n} si vzal";"zápalku";"a šel {n} domů"'))
    assert fields(dataset) == LINES
    assert "parallel_text" in codes(dataset)
    assert fields(read(rows('"#{n}";"{0}";"{1}";"{2}";"#9{n}";"";"Vzal si zápalku a šel domů.";""'))) == LINES


def test_references_that_are_phrases_are_no_context(read):
    assert fields(read(rows("The Tale {n} of Old\tfiction\tHarper and Sons {n}\t{0}\t{1}\t{2}"))) == LINES


@pytest.mark.parametrize(
    "marks",
    ["* *", "_ _", "__ __", "{ }", "{{ }}", "[ ]", "< >", "<< >>", ">> <<", "« »", "【 】", "# #", "@@ @@",
     "| |", "<t> </t>", "<B> </B>", "<strong> </strong>", "[TGT] [/TGT]", "[SEP] [SEP]", "\\textbf{ }",
     "$$ %%", "( )"],
)  # fmt: skip
@pytest.mark.parametrize("layout", ["sentence\tnote\n", ""])
def test_any_pair_of_marks(read, marks, layout):
    opening, closing = marks.split()
    lines = (f"{a} {opening}{b}{closing} {c}" + "\tok" * bool(layout) + "\n" for a, b, c, _ in LINES)
    assert fields(read(layout + "".join(lines))) == LINES


def test_brackets_of_the_text_are_no_marks(read):
    assert [o.target for o in read("lemma,text\n" + rows("match,{0} {1} *now* {2}")).occurrences] == [
        x[1] for x in LINES
    ]
    with pytest.raises(InputError, match="This is running text"):
        read("text\n" + rows("{0} {1} {2} (Times)"))
    assert read("text\n" + rows("{0} {1} {2} (Times)"), marks="( )").occurrences[0].target == "Times"


@pytest.mark.parametrize(
    "content",
    [
        rows("match\tN\t{n}-2\t{0} {1} {2}\tThe final match was {n} days ago."),
        rows("match\tN\t3\t8\t10\t15\t{0} {1} {2}\tThe final match was {n} days ago.\t1"),
        "be\tV\t1-1\tHe was here today .\tThey are not here .\n"
        + rows("match\tN\t1-1\t{0} {1} {2}\tA match is {n} of them ."),
        "word,sentence1,sentence2,label\nmatch,A match.,The match.,T\n",
        '{"word": "match", "sentence1": "A match.", "sentence2": "The match."}\n',
        '[{"id": "1", "lemma": "match", "sentence1": "A match.", "sentence2": "The match."}]',
    ],
    ids=range(6),
)
def test_pairs_of_sentences_are_named(read, content):
    with pytest.raises(InputError, match="pair of sentences"):
        read(content)
