"""Concordances made from model-written texts."""

import fnmatch
import gzip
import io
import json
import random
import re
import textwrap
import tracemalloc
from collections import Counter

import pytest

from senseline import InputError, read_dataset
from senseline.corpus import Document, Forms, concordance, open_file, open_texts, word_forms
from tests.support.data import read_tsv, shared
from tests.support.documents import DOCUMENTS
from tests.support.formats import LABELLED, codes, fields, zip_of

STORY = (
    "It was late. Dr. Lee served tea to Mr. Fox at 5 p.m. on the lawn. Nobody spoke. The rain came.\n\n"
    "She is serving a long sentence, and the server serves no one.\n"
)


def targets(dataset):
    return [(o.lemma, o.target) for o in dataset.occurrences]


def test_a_line_is_its_sentence_and_its_neighbours_in_the_paragraph(read):
    assert fields(read(STORY, lemmas="serve", language="en", sentences=0))[0] == (
        ("Dr. Lee", "served", "tea to Mr. Fox at 5 p.m. on the lawn.", None)
    )
    first, second, _ = read(STORY, lemmas="serve", language="en").occurrences
    assert (first.left, first.right[-19:], second.left) == (
        "It was late. Dr. Lee",
        "lawn. Nobody spoke.",
        "She is",
    )
    assert [line.variables for line in (first, second)] == [
        {"file": "lines.txt", "line": n, "document": "lines.txt"} for n in "13"
    ]


def test_the_forms_that_were_counted_and_those_that_were_not(read):
    dataset = read(STORY, lemmas=["serve", "seal"], language="en")
    assert [(c.lemma, c.counted, c.not_counted) for c in dataset.info.forms] == [
        ("serve", {"served": 1, "serves": 1, "serving": 1}, {"server": 1}),
        ("seal", {}, {}),
    ]
    assert dataset.info.warnings == [
        "No token has the lemma 'seal'.",
        "Similar words were not counted: server (1) for 'serve'. The option `forms` lists the forms to take.",
    ]


def test_the_language_is_guessed_for_prose_and_advised_otherwise(read):
    dataset = read(STORY, lemmas="serve")
    assert (len(dataset), dataset.info.language, "language_guessed" in codes(dataset)) == (3, "en", True)
    with pytest.raises(InputError, match=r"served \(1\).*`language` finds them"):
        read("Tea served cold.", lemmas="serve")


@pytest.mark.parametrize(
    ("text", "options", "found"),
    [
        ("He left. She leaves, leaving it.", {"lemmas": "leave,left"}, "left left leaves leaving"),
        ("We hoped to hop, and hopped.", {"lemmas": "hop"}, "hop hopped"),
        ("Be in bed, as she was.", {"lemmas": "be"}, "Be was"),
        ("It took\noff, and takes offence.", {"lemmas": "take off"}, "took off"),
        ("A _bank_, the bank's BANKS, embank.", {"lemmas": "bank.n"}, "bank bank BANKS"),
        ("She lay, lied and lies.", {"lemmas": "lie", "forms": "lies lay"}, "lay lies"),
        ("A banker banks on it.", {"forms": "bank: bank*"}, "banker banks"),
        ("Zamki i zamku, a zamknąć.", {"lemmas": "zamek", "language": "pl"}, "Zamki zamku"),
        ("Ключи от замка\u0301 и замка.", {"lemmas": "ключ", "language": "ru"}, "Ключи"),
        ("Işık ve IŞIK, ışığı, isik.", {"lemmas": "ışık", "language": "tr"}, "Işık IŞIK ışığı"),
        ("古い橋を渡る。橋本さんは橋にいる。", {"lemmas": "橋", "language": "ja"}, "橋 橋"),
        ("我们在银\n行工作，\n他也在", {"lemmas": "银行", "language": "zh"}, "银行"),
        ("ฉันไปธนาคารเมื่อวานนี้", {"lemmas": "ธนาคาร", "language": "th"}, "ธนาคาร"),
        ("বই পড়ি। বইটি ভাল।", {"lemmas": "বই", "language": "bn"}, "বই"),
    ],
)
def test_forms(read, text, options, found):
    assert " ".join(o.target for o in read(text, **{"language": "en"} | options).occurrences) == found


def test_a_list_of_tokens_finds_the_same_forms(read):
    bare = "\n".join(STORY.split())
    assert [t for _, t in targets(read(bare, lemmas="serve", language="en"))] == [
        "served",
        "serving",
        "serves",
    ]
    dataset = read("<s>\nserved\tV\tserve\nserving\tN\tserving\n</s>\n", lemmas="serve", language="en")
    assert (dataset.info.forms[0].counted, dataset.info.forms[0].not_counted) == (
        {"served": 1},
        {"serving": 1},
    )


def test_every_real_line_of_serve_is_found_again(read):
    rows = [row for row in read_tsv(shared("senses/line-hard-serve-interest.tsv")) if "serve" in row["lemma"]]
    text = "\n".join(f"{row['left']} {row['target']} {row['right']}" for row in rows)
    expected = Counter(re.findall(r"(?<![a-z])serv(?:e|es|ed|ing)\b", text.lower()))  # one follows a digit
    assert read(text, lemmas="serve", language="en").info.forms[0].counted == expected
    assert expected["serving"] > 10


@pytest.mark.parametrize("width", [70, 900, 10**9])
def test_long_paragraphs_lose_and_repeat_nothing(read, width):
    rng = random.Random(0)
    words = [rng.choice(["seal", "unseal", "reseal", "a", "longer", "end."]) for _ in range(20_000)]
    numbered = [f"{word} n{i}" if word == "seal" else word for i, word in enumerate(words)]
    text = "\n".join(textwrap.wrap(" ".join(numbered), width))
    expected = [(str(text.count("\n", 0, m.start()) + 1), m[1]) for m in re.finditer(r"\bseal\s(n\d+)", text)]
    dataset = read(text, lemmas="seal", language="en", sentences=2)
    assert [(o.variables["line"], o.right.split()[0]) for o in dataset.occurrences] == expected


def test_memory_does_not_grow_with_the_text():
    def peak(copies):
        stream = io.BytesIO((b"A seal swam by. " + (b"long" * 25 + b" ") * 100) * copies)
        tracemalloc.start()
        assert len(list(open_file(("a.txt", stream), {"lemmas": "seal", "language": "xx", "sample": 5}))) == 5
        return tracemalloc.get_traced_memory()[1], tracemalloc.stop()

    assert peak(600)[0] < 1.2 * peak(220)[0]


FILES = {
    "news/1990/a.txt": "The seal dived. It was cold.",
    "news/2020/b.txt": "Wax seals, it is said,\nare rare, and dear.".encode("utf-16"),
    "novels/c.md.gz": gzip.compress(b"No such word."),
    "novels/empty.txt": "",
    "novels/scan.pdf": b"%PDF-1.4",
    "README.md": "About the seal corpus",
    ".git/x": "seal",
}


def test_a_folder_and_its_zip_give_the_names_as_variables(read, tmp_path):
    for name, content in FILES.items():
        (path := tmp_path / "texts" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    shares = []
    dataset = read_dataset(tmp_path / "texts", lemmas="seal", language="en", progress=shares.append)
    assert dataset.occurrences == read(zip_of(FILES), lemmas="seal", language="en").occurrences
    assert fields(dataset)[1] == ("Wax", "seals", ", it is said, are rare, and dear.", None)
    assert [o.variables for o in dataset.occurrences] == [
        {"file": f"news/{year}/{name}", "folder": year, "folder_1": "news", "folder_2": year, "line": "1"}
        | {"document": f"news/{year}/{name}"}
        for year, name in (("1990", "a.txt"), ("2020", "b.txt"))
    ]
    assert any("scan.pdf (a PDF that cannot be opened" in warning for warning in dataset.info.warnings)
    assert (shares == sorted(shares), shares[-1] > 0.5, dataset.info.name) == (True, True, "texts")


def test_a_sample_is_seeded_even_and_in_file_order(read):
    text = "".join(f"{n} seal and rock.\n" for n in range(400))

    def drawn(lemmas="seal", **options):
        dataset = read(text, lemmas=lemmas, language="en", sample=100, **options)
        assert "'seal' had 400" in dataset.info.warnings[0]
        return [int(o.left) for o in dataset.occurrences if o.lemma == "seal"]

    assert drawn() == sorted(set(drawn("seal,rock"))) != drawn(sample_seed=1)
    assert (len(drawn()), 35 < sum(n < 200 for n in drawn()) < 65) == (100, True)


@pytest.mark.parametrize(
    "content",
    [
        'year,text\n1990,"Seals bark, and a seal dives."\n2020,Nothing here.\n',
        "".join(
            json.dumps({"year": y, "text": t}) + "\n"
            for y, t in ((1990, "Seals bark, a seal dives."), (2020, "No."))
        ),
    ],
)
def test_a_table_of_texts(read, content):
    dataset = read(content, lemmas="seal", language="en")
    assert [(o.target, o.variables) for o in dataset.occurrences] == [
        (t, {"year": "1990", "document": "lines.txt:row 1"}) for t in ("Seals", "seal")
    ]


@pytest.mark.parametrize(
    ("column", "documents"),
    [
        ("key", ["lines.txt:row 1", "lines.txt:row 1", "lines.txt:row 2", "lines.txt:row 3"]),
        ("Doc ID", ["lines.txt:a", "lines.txt:a", "lines.txt:a", "lines.txt:b"]),
        ("document", ["a", "a", "a", "b"]),
    ],
)
def test_every_line_of_a_table_of_texts_knows_its_document(read, column, documents):
    rows = "a,NA,A seal met a seal.\na,EU,The seal left.\nb,NA,Seals bark.\n"
    lines = read(f"{column},region,text\n{rows}", lemmas="seal", language="en").occurrences
    assert [o.variables["document"] for o in lines] == documents
    assert [o.variables["region"] for o in lines] == ["NA", "NA", "EU", "NA"]


@pytest.mark.parametrize("header", ["", "year,text\n"])
def test_an_id_depends_only_on_the_document_and_the_place(read, header):
    text = header + "".join(f"{'1,' * bool(header)}Table {n} left a chair by a chair.\n" for n in range(9))

    def lines(content, lemmas, **options):
        found = read(content, lemmas=lemmas, language="en", **options).occurrences
        return {o.id: (o.lemma, o.left, o.target, o.right) for o in found}

    everything = lines(text, "table,chair,leave,left")
    assert len(everything) == 45
    for part in (
        lines(text, "chair"),
        lines(text, "left"),
        lines(text, "chair,table", sample=3),
        lines(text.replace("\n", "\r\n").encode("utf-16"), "leave"),
    ):
        assert part.items() < everything.items()
    folder = lines(zip_of({"a.txt": "A chair.", "lines.txt": text}), "table,chair,leave,left")
    assert folder == everything | {"a.txt:1:3:chair": ("chair", "A", "chair", ".")}


@pytest.mark.parametrize("column", ["sense", "label"])
def test_a_table_of_sentences_keeps_its_senses(read, column):
    rows = "The seal dived.,animal\nHe broke the seal.,wax\nA seal met a seal.,animal\nA seal.,\n"
    rows += "A seal on a rock.,stone\nRocks fell.,stone\nNothing.,none\n"
    dataset = read(f"sentence,{column}\n{rows}", lemmas="seal,rock", language="en")
    assert [o.sense for o in dataset.occurrences] == ["animal", "wax", "animal", *[None] * 4, "stone"]
    assert {"several_targets", "other_lemmas"} <= set(codes(dataset))


def test_the_label_of_a_whole_text_is_a_variable(read):
    (line,) = read(f"text,label\n{'It rained. ' * 200}A seal came.,news\n", lemmas="seal").occurrences
    assert (line.sense, line.variables["label"]) == (None, "news")


@pytest.mark.parametrize(
    "text",
    [
        "Text, word, sense, meaning: a seal has none.\nLeft, right, left, the seal went.",
        "\tThe seal dived; we waited.\n\tIt rose; a second seal came.",
        "[1] A seal (grey) dived.\n[2] A seal (brown) rose.",
        "Seals\n\nA *grey* seal",
        "12: A seal dived.\n13: A seal rose.",
        "Text,\xa0word,\xa0sense: a seal has none.\nLeft,\xa0right,\xa0the seal went.",
        "At dawn,\xa0a seal dived.\nAt noon,\xa0it rose.\nAt dusk,\xa0the seal slept.",
        "When the tide was out,a seal dived.\nWhen it came in again,the seal rose.",
        '"A seal," he said.\n"No," said she.\n"It is a seal," he said.',
        "The seal lay on the sand,\nthe gull sat on the rock,\nand the seal slept,\n",
        "London, 1901\n\nWe saw a seal, and it dived.\n\nThe seal rose.",
        "Seals\n\t\tChapter One\n\t\tA grey one dived.\n\t\tThe seal rose.",
        "A seal ate 1,000 fish.\nThat seal ate 2,500 more.",
    ],
)
def test_prose_is_not_taken_for_a_table(read, text):
    dataset = read(text, lemmas="seal", language="en")
    assert (dataset.info.format, len(dataset)) == ("text", 2)


@pytest.mark.parametrize("delimiter", [",", ", ", ",\xa0", ";", "; ", "\t"])
@pytest.mark.parametrize(("name", "paragraphs"), [("text", 0), ("speech", 3), ("post", 3), ("texts", 2_000)])
def test_a_table_of_texts_is_not_taken_for_prose(read, delimiter, name, paragraphs):
    text = 'It rained, and she said ""no"", twice.\n\n' * paragraphs + "At last, a seal came."
    rows = [["year", name, "speaker"], ["1901", f'"{text}"', "Mayor"], ["1955", f'"{text}"', "Clerk"]]
    dataset = read("".join(delimiter.join(row) + "\n" for row in rows), lemmas="seal", language="xx")
    assert [(o.left, o.right, o.variables["year"], o.variables["speaker"]) for o in dataset.occurrences] == [
        ("At last, a", "came.", "1901", "Mayor"),
        ("At last, a", "came.", "1955", "Clerk"),
    ]


def test_a_single_column_of_texts(read):
    lines = read('text\n"A seal, grey."\nOne more seal.\n', lemmas="seal", language="xx").occurrences
    assert [(o.left, o.variables["document"][-5:]) for o in lines] == [("A", "row 1"), ("One more", "row 2")]


@pytest.mark.parametrize("name", ["body", "Speech"])
def test_a_single_column_of_any_name(tmp_path, name):
    rows = '"It rained all day.\n\nA seal, grey, said ""no""."\nOne more seal came up the beach.\n'
    (tmp_path / "a.csv").write_text(f"{name}\n{rows}", encoding="utf-8")
    lines = read_dataset(tmp_path / "a.csv", lemmas="seal", language="xx").occurrences
    assert [(o.right, o.variables["document"]) for o in lines] == [
        (', grey, said "no".', "a.csv:row 1"),
        ("came up the beach.", "a.csv:row 2"),
    ]


def test_irregular_forms_that_the_lemmatiser_misses(read):
    text = "She has gone. He won, and shook. It had rung. We won't, and can't."
    lines = read(text, lemmas="go,win,shake,ring,can", language="en").occurrences
    assert [o.target for o in lines] == ["gone", "won", "shook", "rung", "can"]


@pytest.mark.parametrize("name", ["csv", "tsv", "KonText", "marks", "RUSSE", "doccano", "senseval", "zip"])
def test_lemmas_do_not_make_running_text_of_a_concordance(read, name):
    assert fields(read(LABELLED[name], lemmas="crane", language="en")) == fields(read(LABELLED[name]))


def test_lemmas_choose_among_a_tables_words(read):
    dataset = read("lemma,left,target,right\nseal.n,a,seals,b\nrock.n,c,rock,d\n", lemmas="Seal")
    assert (targets(dataset), "other_lemmas" in codes(dataset)) == ([("seal.n", "seals")], True)
    content = "left,target,right\na,seals,b\nc,rocks,d\ne,crane,f\n"
    assert targets(read(content, lemmas="seal,rock", language="en")) == [("seal", "seals"), ("rock", "rocks")]


@pytest.mark.parametrize(
    "content",
    [
        STORY,
        "The seal dived, and it rose again.\nA gull, which saw it, flew off.\n",
        "year,text\n1990,A seal dived.\n",
        '[{"year": 1990, "text": "A seal dived."}]',
        zip_of({"a.txt": STORY, "b.txt": STORY, "about.csv": "file,year\na.txt,1990\n"}),
        *DOCUMENTS.values(),
    ],
    ids=range(5 + len(DOCUMENTS)),
)
def test_text_without_lemmas_is_told_what_to_do(read, content):
    with pytest.raises(InputError, match="running text, so name the words to look for in `lemmas`") as caught:
        read(content)
    assert caught.value.code == "no_targets"


@pytest.mark.parametrize("options", [{"lemmas": "seal,take off"}, {"forms": "seal: sea*; be: is was"}])
def test_stored_documents_give_the_lines_of_an_upload(read, options):
    table = 'year,text\n1990,"Seals bark.\n\nOne took off."\n2020,The sea is sealed.\n'
    content = zip_of(FILES | {"table.csv": table, "long.txt": "It was dark. Then a seal took off. " * 900})
    forms, lines = Forms(options.get("lemmas"), options.get("forms")), []
    forms.use_language("en")
    for document in open_texts(("a.zip", io.BytesIO(content)), {"language": "en"}):
        stored = Document.from_dict(json.loads(json.dumps(document.to_dict())))
        assert stored == document
        for passage in stored.passages:
            keys = {key for word in word_forms(passage, "en") for key in word.keys}
            if any(fnmatch.filter(keys, wanted) for wanted in forms.keys):
                lines += (line for _, line in concordance(stored, passage, forms))
    assert lines == list(read(content, language="en", **options).occurrences)
