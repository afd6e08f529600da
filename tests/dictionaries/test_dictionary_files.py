"""Dictionaries as inventories. The samples here are model-written."""

import json

import docx
import jsonschema
import pytest
from lxml import etree

import senseline
from senseline.base import InputError
from senseline.export import ENTRY_FORMATS
from tests.dictionaries.test_defining import APART, LEAPS, spring
from tests.support.data import ENGLISH, WORDNET, line, shared

LIFT = """<?xml version="1.0"?><lift version="0.13" producer="SIL.FLEx 9"><header/>
<entry><lexical-unit><form lang="en"><text>bank</text></form></lexical-unit>
<sense><grammatical-info value="Noun"/><gloss lang="fr"><text>rive</text></gloss>
<gloss lang="en-GB"><text>slope</text></gloss>
<definition><form lang="en"><text>raised <span class="x">ground</span></text></form></definition>
<example><form lang="en"><text>a grassy bank</text></form>
<translation><form lang="fr"><text>un talus</text></form></translation></example>
<subsense><definition><form lang="en"><text>beside a river</text></form></definition></subsense></sense>
</entry>
<entry dateDeleted="2020-01-01"><lexical-unit><form lang="en"><text>bank</text></form></lexical-unit>
<sense><gloss lang="en"><text>gone</text></gloss></sense></entry>
<entry><lexical-unit><form lang="en"><text>bank</text></form></lexical-unit>
<sense><grammatical-info value="Transitive verb"/>
<definition><form lang="en"><text>to pay in</text></form></definition></sense></entry></lift>"""
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>Mine</title></titleStmt>
<publicationStmt><availability><licence target="CC0"/></availability></publicationStmt></fileDesc></teiHeader>
<text><body><entry><form type="lemma"><orth>bank</orth></form>
<entry><gramGrp><gram type="pos">n.</gram></gramGrp>
<sense><gloss>slope</gloss><def>raised <hi>ground</hi></def>
<cit type="example"><quote>a grassy bank</quote></cit><sense><def>beside a river</def></sense></sense></entry>
<entry><gramGrp><gram type="pos" norm="VERB">vt</gram></gramGrp><sense><def>to pay in</def></sense></entry>
</entry></body></text></TEI>"""
DMLEX = """<lexicographicResource xmlns="http://docs.oasis-open.org/lexidma/ns/dmlex-1.0" langCode="en">
<entry><headword>bank</headword><partOfSpeech tag="n"/><sense id="a"><indicator>slope</indicator>
<definition><text>raised ground</text></definition><example><text>a grassy bank</text></example></sense>
<sense id="b"><definition><text>beside a river</text></definition></sense></entry>
<entry><headword>bank</headword><partOfSpeech tag="v"/>
<sense><definition><text>to pay in</text></definition></sense></entry>
<relation type="x"><member ref="a" role="container"/><member ref="b" role="subsense"/></relation>
</lexicographicResource>"""


def inventory(tmp_path, content, lemmas=("bank",)):
    (tmp_path / "mine.xml").write_text(content, encoding="utf-8")
    dataset = senseline.make_dataset([line("a [bank] here", lemma=x) for x in lemmas], language="en")
    return list(dataset.with_senses(tmp_path / "mine.xml").info.inventory)


@pytest.mark.parametrize("content", [LIFT, TEI, DMLEX], ids=["lift", "tei", "dmlex"])
def test_subsenses_examples_and_homographs_are_read(tmp_path, content):
    senses = inventory(tmp_path, content)
    assert [(x.name, x.definition, x.parent, x.part_of_speech, x.dictionary_examples) for x in senses] == [
        ("slope", "raised ground", None, "noun", ("a grassy bank",)),
        ("1.1", "beside a river", "slope", "noun", ()),
        ("2", "to pay in", None, "verb", ()),
    ]
    title, licence = ("Mine", "CC0") if content is TEI else ("mine.xml", None)
    assert senses[0].source == {"kind": "dictionary", "title": title, "licence": licence, "language": None}


def test_parts_of_speech_find_the_words_that_have_endings(tmp_path):
    assert [x.lemma for x in inventory(tmp_path, LIFT, ("bank.n", "bank.v"))] == [
        "bank.n",
        "bank.n",
        "bank.v",
    ]
    with pytest.warns(UserWarning, match=r"lacks these words.*bank \(verb\)"):
        assert len(inventory(tmp_path, LIFT, ("bank.n",))) == 2


@pytest.mark.filterwarnings("ignore:The dataset lacks")
def test_a_wordnet_can_be_the_datasets_own_dictionary(tmp_path):
    senses = {x.name: x for x in inventory(tmp_path, WORDNET.read_text(), ("spring",))}
    assert list(senses) == ["1", "coil", "fountain", "leap"]
    assert (senses["leap"].part_of_speech, senses["leap"].source["title"]) == ("verb", "Toy Wordnet")
    assert senses["1"].dictionary_examples == ("the days get warmer in spring",)


@pytest.mark.filterwarnings("ignore:These words were taken")
@pytest.mark.parametrize("name", ["dictionary.lift", "inventory-case.csv"])
def test_the_reference_files(name):
    dataset = senseline.read_dataset(ENGLISH, language="en", sense_column="-").with_senses(
        shared(f"texts/{name}")
    )
    assert [x.definition for x in dataset.info.inventory] == ["land beside a river", "firm that lends money"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LIFT[:400], "not readable XML"),
        ("<rss><item/></rss>", "no dictionary in LIFT"),
        ('<lift version="0.13"></lift>', "no entry with a sense"),
        ('{"langCode": "en", "entries": [3, {"headword": "bank", "senses": "x"}]}', "no entry with a sense"),
    ],
)
def test_a_refusal_names_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        inventory(tmp_path, content)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """An entry with two parts of speech, expressions, a subsense, and own, borrowed and no definitions."""
    senses, folder = senseline.induce_senses(spring(*LEAPS, *APART)), tmp_path_factory.mktemp("written")
    ids = {x["name"]: x["id"] for x in senses.entries()[0]["senses"]}
    senses.edit(ids["coil"], name="a <metal> & very bouncy thing", definition='"mine"', parent="fountain")
    for format, chosen in ENTRY_FORMATS.items():
        senses.write_entries(folder / f"entries{chosen.ending}", format=format)
    return senses.entries()[0], folder


@pytest.mark.parametrize("ending", ["lift", "tei.xml", "dmlex.json"])
def test_our_own_files_read_back_whole(written, ending):
    entry, folder = written
    fields = ("name", "definition", "parent", "part_of_speech", "source", "kind")
    assert [
        [*(getattr(x, name) for name in fields), list(x.dictionary_examples)]
        for x in spring().with_senses(folder / f"entries.{ending}").info.inventory
    ] == [[*(x[name] for name in fields), [y["text"] for y in x["examples"]]] for x in entry["senses"]]


def test_every_file_has_the_source_and_its_licence_and_is_valid(written):

    folder = written[1]
    for file in folder.iterdir():
        is_word = file.suffix == ".docx"
        text = (
            " ".join(x.text for x in docx.Document(file).paragraphs) if is_word else file.read_text("utf-8")
        )
        assert "Toy Wordnet 1" in text
        assert "https://creativecommons.org/publicdomain/zero/1.0/" in text
    schema = json.loads(shared("schemas/dmlex_no-crosslingual.schema.json").read_text())
    jsonschema.validate(resource := json.loads((folder / "entries.dmlex.json").read_text("utf-8")), schema)
    assert [x["partsOfSpeech"] for x in resource["entries"]] == [["noun"], ["verb"], [], []]
    etree.RelaxNG(etree.parse(shared("schemas/TEILex0.rng"))).assertValid(
        etree.parse(folder / "entries.tei.xml")
    )
