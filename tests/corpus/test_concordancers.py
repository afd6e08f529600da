"""Model-written files in the layouts that each tool's source or exports show."""

import json

import pytest

from tests.support.formats import codes, fields, zip_of

COSMAS = """© Leibniz-Institut für Deutsche Sprache, Mannheim
COSMAS II-Server, C2API-Version 4.20.4
____________________

Suchanfrage   : Schloss

KWIC (unsortiert)

Anz. Treffer           : 2
____________________

A97      Oben steht ein <B>Schloss,</> das
NUN99   Das <B>«Schloss»</> klemmt.

Belege (unsortiert)

Anz. Treffer           : 2
____________________

"""
SOURCES = ["A97/APR.01173 Tagblatt, 29.04.1997, Ressort: X (Abk.)", "NUN99/MAI.01773 Nachrichten, 22.05.1999"]
PASSAGES = [
    "Ein Berg.\n\nOben steht ein <B>Schloss,</> das\nverfällt.",
    "Das <B>«Schloss»</> klemmt &#8211; oft.",
]


@pytest.mark.parametrize("template", ["{passage} ({source})\n\n", "{source}\n\n{passage}\n\n"])
def test_cosmas_gives_each_hit_once_with_its_source(read, template):
    content = COSMAS + "".join(
        template.format(passage=p, source=s) for p, s in zip(PASSAGES, SOURCES, strict=True)
    )
    dataset = read(content.encode("cp1252"))
    assert fields(dataset) == [
        ("Ein Berg. Oben steht ein", "Schloss", ", das verfällt.", None),
        ("Das «", "Schloss", "» klemmt – oft.", None),
    ]
    assert [o.variables["year"] for o in dataset.occurrences] == ["1997", "1999"]
    assert dataset.info.language == "de"


def test_cosmas_with_kwic_lines_only(read):
    dataset = read(COSMAS.partition("Belege")[0])
    assert [(o.left, o.variables["sigle"]) for o in dataset.occurrences] == [
        ("Oben steht ein", "A97"),
        ("Das «", "NUN99"),
    ]


def test_cqp_with_structures_attributes_and_alignment(read):
    dataset = read(
        "#------\n# Corpus: X\n#\n"
        "   15: <text_id a><text_year 1850>: <s>The/DT <np>old/JJ <seal/NN></np> "
        "dived/VBD ./SENT</s> <s>So/RB\n"
        "-->de: Die alte Robbe tauchte .\n"
        "  207: <text_id b><text_year 1900>: ran/VBD </s> <<s>Seals/NNS> bark/VBP\n"
    )
    assert [(o.target, o.variables["text_year"]) for o in dataset.occurrences] == [
        ("seal", "1850"),
        ("Seals", "1900"),
    ]
    assert dataset.occurrences[0].analyses == {"left_pos": "DT JJ", "right_pos": "VBD SENT RB"}
    assert "parallel_text" in codes(dataset)


def test_cqp_with_brackets_in_the_text(read):
    dataset = read("  1: a <seal> b\n  2: if 1 < 2 the <unclear> <seals> > 3\n  3: <seal> barks\n")
    assert [o.target for o in dataset.occurrences] == ["seal", "seals", "seal"]


@pytest.mark.parametrize(
    "template",
    [
        "{n}) #{n} | a {n} <seal> b\n#9 | c <tuleň> d\n",
        "#{n} | a {n} <seal> b\n#9 | c <tuleň> d\n",
        "#{n} | a {n} <seal> b\n#9 | c tuleň d <> \n",
        "doc.cz,1999 | a {n} < seal > b\n",
    ],
)
def test_kontext_text_gives_its_first_language(read, template):
    dataset = read("## KWIC lines:\n\n" + "".join(template.format(n=n) for n in range(1, 5)))
    assert fields(dataset) == [(f"a {n}", "seal", "b", None) for n in range(1, 5)]


def test_kontexts_group_minus_one_is_none(read):
    groups, record = ["2", "-1", ""], {"left_context": "a", "kwic": "w", "right_context": "", "aligned": [{}]}
    for content in (
        "".join(json.dumps(record | {"linegroup": int(g) if g else None}) + "\n" for g in groups),
        "".join(f"<line><line_group>{g}</line_group><kwic>w</kwic></line>" for g in groups),
        "left;kwic;right;Line group\n" + "".join(f"a;w;b;{g}\n" for g in groups),
        "".join(f"{g}#12 | a <w> b\n" for g in groups),
    ):
        assert [o.sense for o in read(content).occurrences] == ["2", None, None]
    assert read("left,kwic,right,sense\na,w,b,-1\n").occurrences[0].sense == "-1"


def test_the_russian_national_corpus_sets_punctuation_apart(read):
    (line,) = read(
        "Reversed center;Left context;Center;Punct;Right context\nчюлк;Вот;ключ;,;держи.\n"
    ).occurrences
    assert (line.right, line.cells) == (", держи.", {"Punct": ",", "Right context": "держи."})


def test_vertical_with_comments_entities_and_declared_columns(read):
    dataset = read(
        "<!-- #vrt positional-attributes: word ref lemma pos -->\n<!-- two\nlines -->\n"
        '<text title="A &amp; B">\n  <sentence id="1">\n&lt;\t1\t&lt;\tP\nseals\t2\tseal\tN\n</sentence>\n'
        "<sentence>\nEnd\t1\tend\tN\n</sentence>\n</text>\n",
        lemmas="seal",
    )
    assert fields(dataset) == [("<", "seals", "", None)]
    assert dataset.occurrences[0].variables == {"text.title": "A & B", "sentence.id": "1", "pos": "N"}


def conllu(*rows):
    return (
        "".join(
            f"{n}\t{form}\t{form}\t{tag}\t_\t_\t_\t_\t_\t{misc}\n"
            for n, form, tag, misc in map(str.split, rows)
        )
        + "\n"
    )


def test_conllu_documents_contractions_and_empty_nodes(read):
    dataset = read(
        "# newdoc id = first\n# sent_id = s1\n"
        + conllu("0.1 é AUX _", "1 banco NOUN Sense=seat")
        + "# newdoc\n"
        + conllu(
            "1-2 dámelo _ Sense=give", "1 me PRON _", "2 dar VERB _", "2.1 dar VERB Sense=lost", "3 ya ADV _"
        )
    )
    assert fields(dataset) == [("", "banco", "", "seat"), ("me", "dar", "ya", "give")]
    assert [o.variables for o in dataset.occurrences] == [
        {"document": "first", "sent_id": "s1", "pos": "NOUN"},
        {"document": "#2", "pos": "VERB"},
    ]
    assert {"empty_nodes", "multiword_senses"} <= codes(dataset)


def test_all_words_datasets_each_take_their_own_key(read):
    data = (
        '<corpus lang="en"><text id="d000"><sentence id="d000.s000"><wf lemma="a">A</wf>'
        '<instance id="d000.s000.t000" lemma="seal" pos="NOUN">seal</instance>'
        '<instance id="d000.s000.t001" lemma="bark" pos="VERB">barks</instance></sentence></text></corpus>'
    )
    key = "d000.s000.t000 seal%{} seal%9\nd000.s000.t001 bark%1 bark%2\n"
    content = zip_of(
        {f"{n}/{n}.data.xml": data for n in "ab"} | {f"{n}/{n}.gold.key.txt": key.format(n) for n in "ab"}
    )
    assert [o.sense for o in read(content).occurrences] == ["seal%a", "bark%1", "seal%b", "bark%1"]
    dataset = read(content, lemmas="bark")
    assert fields(dataset) == [("A seal", "barks", "", "bark%1")] * 2
    assert "key_has_unknown_ids" not in codes(dataset)


def test_a_dwug_release_takes_the_optimised_clusters(read):
    uses = "lemma\tidentifier\tcontext\tindexes_target_token\n" + "".join(
        f"x\tu{n}\t{n} x\t2:3\n" for n in range(3)
    )
    dataset = read(
        zip_of(
            {
                "r/data/x/uses.csv": uses,
                "r/misc/x/uses.csv": uses,
                "r/clusters/first/x.csv": "identifier\tcluster\nu0\t7\n",
                "r/clusters/opt/x.csv": "identifier\tcluster\nu1\t-1\nu0\t0\n",
                "r/plots/x.png": b"\x89PNG",
            }
        )
    )
    assert [o.sense for o in dataset.occurrences] == ["0", None, None]
    assert {"files_skipped", "unassignable_lines", "uses_without_cluster"} <= codes(dataset)
