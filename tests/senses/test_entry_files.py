"""Each format is read back by a parser or validator of its own."""

import json
from copy import deepcopy
from dataclasses import replace
from io import BytesIO

import docx
import pytest
from jsonschema import Draft202012Validator
from lxml import etree, html

from senseline import InputError, fit_tagger, make_dataset, read_dataset
from senseline.export import entries_file
from senseline.export._entry_wording import percent
from tests.support.data import ENGLISH, line, shared

TEI = {"t": "http://www.tei-c.org/ns/1.0"}
MARKUP = """<script>a</script><img src=x> ]]> &amp; "'{{ 1 }} 𝔞"""


@pytest.fixture(scope="module")
def dataset():
    return read_dataset(ENGLISH, language="en")


@pytest.fixture(scope="module")
def tagger(dataset):
    return fit_tagger(dataset, "classic")


@pytest.fixture(scope="module")
def entries(tagger):
    """With markup and a control character wherever a user's text can stand, and every optional part."""
    found, text = deepcopy(tagger.entries()), f"{MARKUP}\x0b"
    first, second = found[0]["senses"][:2]
    found[0] |= {"lemma": text, "headword": text, "part_of_speech": "noun"}
    first |= {"name": text, "definition": text, "mark": "mixed", "mark_reason": text}
    first["examples"][0] = {"id": text, "left": text, "target": text, "right": text, "text": 3 * text}
    parts = dict.fromkeys(("author", "title", "year", "page"), text)
    first["examples"][0] |= {"citation": text, "citation_parts": parts}
    first["collocates"][0]["word"], first["phrases"] = text, [{"text": text, "n_lines": 3}]
    second["parent"] = text
    unused = {"name": "unused", "n_lines": 0, "share": None, "examples": [], "collocates": [], "phrases": []}
    return [*found, found[-1] | {"senses": []}, found[-1] | {"senses": [second | unused]}]


def written(entries, format, dataset, language="en"):
    file = entries_file(entries, format, replace(dataset.info, name=MARKUP, language=language), [MARKUP])
    return b"".join(x.encode() if isinstance(x, str) else x for x in file.content)


def examples_of(entries, field="text"):
    found = (x[field] for entry in entries for sense in entry["senses"] for x in sense["examples"])
    return [text.replace("\x0b", "\ufffd") for text in found]


@pytest.mark.parametrize("format", ["html", "docx", "tei", "dmlex", "lift"])
def test_examples_cite_their_source(format):
    variables = {
        "doc.Author": "Jane Roe",
        "title": "Rivers",
        "date": "1815-12-23",
        "page": "12",
        "year_of": "1",
    }
    lines = [line("We sat on the [bank] of the river.", "river") | {"variables": variables}]
    dataset = make_dataset(lines, language="en")
    content = written(fit_tagger(dataset, "classic").entries(), format, dataset)
    if format == "tei":
        found = [x.text for x in etree.fromstring(content).find(".//t:cit/t:bibl", TEI)]
        assert found[:4] == ["Jane Roe", "Rivers", "1815", "12"]
    else:
        text = (
            "".join(x.text for x in docx.Document(BytesIO(content)).paragraphs)
            if format == "docx"
            else str(content)
        )
        assert "Jane Roe, Rivers, 1815, p. 12" in text


def test_the_page_is_self_contained_and_text_stays_text(entries, dataset):
    page = html.fromstring(written(entries, "html", dataset))
    assert not page.xpath("//script | //img | //link | //@src | //@href[not(starts-with(., '#'))]")
    assert [x.text_content() for x in page.xpath("//ul[@class='examples']/li/span")] == examples_of(entries)
    assert page.xpath("//ul[@class='examples']//b/text()") == examples_of(entries, "target")
    assert page.xpath("//*[@class='definition']/text()") == [f"{MARKUP}\ufffd"]


def test_word_has_styled_examples(entries, dataset):
    paragraphs = docx.Document(BytesIO(written(entries, "docx", dataset))).paragraphs
    examples = [x.runs for x in paragraphs if x.style.name == "Example"]
    assert ["".join(run.text for run in runs[:3]) for runs in examples] == examples_of(entries)
    assert {(runs[1].style.name, runs[1].style.font.bold) for runs in examples} == {("Target", True)}
    assert sum(x.style.name == "Heading 1" for x in paragraphs) == len(entries)


@pytest.mark.parametrize("language", ["ckb", None])
def test_word_marks_right_to_left_text_and_formats_complex_scripts(entries, dataset, language):
    example = {"id": "one", "citation": None, "left": "PDF جلسنا على ", "target": "ضفة", "right": "."}
    sense = entries[0]["senses"][0] | {"name": "גדה", "definition": "שפת נהר", "examples": [example]}
    entry = entries[0] | {"headword": "ضفة", "senses": [sense]}
    document = docx.Document(BytesIO(written([entry], "docx", dataset, language)))
    marked = {x.style.name: x.runs for x in document.paragraphs if x._p.xpath("w:pPr/w:bidi")}
    assert list(marked) == ["Heading 1", "Heading 2", "Definition", "Example"]
    assert [run.font.rtl for run in marked["Example"]] == [True, True, True, None]
    for name in ("Target", "Example", "Detail", "Strong", "Heading 1", "Heading 2"):
        style = document.styles[name]
        assert (style.font.cs_bold, style.font.cs_italic) == (style.font.bold, style.font.italic)
        assert style.element.xpath(".//w:szCs/@w:val") == style.element.xpath(".//w:sz/@w:val")


@pytest.mark.parametrize("language", ["en", None])
def test_tei_is_valid(entries, dataset, language):
    schema = etree.RelaxNG(file=str(shared("schemas/TEILex0.rng")))
    schema.assertValid(etree.fromstring(written([], "tei", dataset, language)))
    schema.assertValid(tei := etree.fromstring(written(entries, "tei", dataset, language)))
    assert ["".join(x.itertext()) for x in tei.xpath("//t:quote[t:hi]", namespaces=TEI)] == examples_of(
        entries
    )
    assert tei.xpath("//t:ref/@target", namespaces=TEI) == ["#e1.1"]
    shares = [sense["share"] for entry in entries for sense in entry["senses"] if sense["n_lines"]]
    assert list(map(float, tei.xpath("//t:usg/@norm", namespaces=TEI))) == pytest.approx(shares, abs=1e-4)


@pytest.mark.parametrize("language", ["en", None])
def test_dmlex_is_valid(entries, dataset, language):
    schema = json.loads(shared("schemas/dmlex_no-crosslingual.schema.json").read_text())
    Draft202012Validator(schema).validate(
        resource := json.loads(written(entries, "dmlex", dataset, language))
    )
    senses = [sense for entry in resource["entries"] for sense in entry["senses"]]
    marked = [(x["text"], x["headwordMarkers"][0]) for sense in senses for x in sense["examples"]]
    assert [text[at["startIndex"] : at["endIndex"]] for text, at in marked] == examples_of(entries, "target")
    # What the specification asks and its schema cannot check.
    assert {tag for x in senses for tag in x["labels"]} <= {x["tag"] for x in resource["labelTags"]}
    assert len({(x["headword"], x.get("homographNumber")) for x in resource["entries"]}) == len(entries)
    assert [[m["ref"] for m in x["members"]] for x in resource["relations"]] == [["e1.1", "e1.2"]]


def test_the_files_ending_chooses_the_format(tagger, tmp_path):
    for ending, start in (("HTML", b"<!doctype"), ("docx", b"PK"), ("xml", b"<?xml"), ("json", b"{")):
        tagger.write_entries(tmp_path / f"entries.{ending}")
        assert (tmp_path / f"entries.{ending}").read_bytes().startswith(start)
    with pytest.raises(InputError, match="html, docx, xml, json"):
        tagger.write_entries(tmp_path / "entries.pdf")


def test_a_share_is_not_rounded_to_none_or_all():
    assert list(map(percent, (0.004, 0.126, 0.996, 1.0))) == ["<1%", "13%", ">99%", "100%"]
