"""What a user with no labels reads."""

import pytest

import senseline
from senseline.corpus import function_words
from senseline.dictionaries import DictionarySense
from senseline.export import sections_of
from senseline.senses._names import names_in_dictionary
from tests.support.data import ENGLISH, ROOT, line, read_tsv
from tests.support.wordnets import use_real_wordnets

SPRING = ROOT / "examples" / "spring.tsv"
LEAPS = (
    "The cat will [spring] at the bird.",
    "She [sprang] to her feet.",
    "He [sprang] over the wall and ran.",
    "The tiger [springs] on its prey.",
    "They watched the deer [spring] across the ditch.",
)
APART = ("We must [spring]-clean the house.", "They drove to Palm [Springs] by night.")


def entry_of(dataset, **options):
    (entry,) = senseline.induce_senses(dataset, **options).entries()
    return entry


def spring(*texts):
    lines = [*read_tsv(SPRING), *map(line, texts)]
    return senseline.make_dataset([x | {"lemma": "spring"} for x in lines], language="en")


def clusters(dataset):
    found = senseline.induce_senses(dataset).assignments()
    return {frozenset(y["id"] for y in found if y["sense"] == x["sense"]) for x in found}


@pytest.mark.parametrize("model", ["same_sense", pytest.param("same_sense_large", marks=pytest.mark.slow)])
def test_spring_has_the_wordnets_names_and_definitions(monkeypatch, tmp_path, model):
    use_real_wordnets(monkeypatch, tmp_path, "oewn")
    monkeypatch.setenv("SENSELINE_DEFAULT_MODEL", model)
    entry = entry_of(spring())
    defined = {x["name"]: x["definition"] for x in entry["senses"]}
    assert entry["part_of_speech"] == "noun"
    assert defined["season"].startswith("the season of growth")
    assert defined["fountain"] == "a natural flow of ground water"
    assert defined["elastic device"].startswith("a metal elastic device")
    assert {x["source"]["title"] for x in entry["senses"]} == {"Open English Wordnet 2024"}
    assert not any(x["possibly_missing"] for x in entry["senses"])


def test_a_runs_entry_and_its_clusters_have_those_names_too():
    results = senseline.run_experiment(spring())
    (entry,) = results.entries()
    assert {x["name"] for x in entry["senses"]} == {"season", "fountain", "coil"}
    assert [x["label"] for x in results.clusters()] == [x["name"] for x in entry["senses"]]


def test_parts_of_speech_divide_the_entry_and_expressions_stand_apart():
    entry = entry_of(spring(*LEAPS, *APART))
    sections = {heading: {x["name"]: x for _, x in own} for heading, own in sections_of(entry).items()}
    assert {heading: set(own) for heading, own in sections.items()} == {
        "noun": {"season", "fountain", "coil"},
        "verb": {"leap"},
        "names": {"Palm Springs"},
        "compounds": {"spring-clean"},
    }
    assert (sections["verb"]["leap"]["n_lines"], entry["part_of_speech"]) == (len(LEAPS), None)
    assert sections["compounds"]["spring-clean"]["definition"] == "to clean all of a house"
    assert [x["name"] for x in entry["senses"]] == [name for own in sections.values() for name in own]


def test_the_datas_tags_outrank_the_classifier():
    tags = ["JJ"] * 3 + ["NN"] * 37
    lines = [
        row | {"lemma": "spring", "variables": {"pos": tag}}
        for row, tag in zip(read_tsv(SPRING), tags, strict=True)
    ]
    entry = entry_of(senseline.make_dataset(lines, language="en"))
    assert sum(x["n_lines"] for x in entry["senses"] if x["part_of_speech"] == "adjective") == 3


def test_without_a_wordnet_the_clusters_are_the_same_and_have_telling_names(monkeypatch):
    dataset = spring(*LEAPS, *APART)
    with_wordnet = clusters(dataset)
    monkeypatch.setenv("SENSELINE_WORDNETS", "none")
    assert clusters(dataset) == with_wordnet
    entry = entry_of(dataset)
    assert entry["dictionary_note"].startswith("No dictionary was consulted.")
    assert not any(x["definition"] or x["possibly_missing"] for x in entry["senses"])
    names = [x["name"] for x in entry["senses"]]
    assert "water" in " ".join(names)
    assert not {*" ".join(names).split()} & {*function_words("en"), "just", "cluster"}


def test_lines_with_nothing_in_common_are_not_named_by_a_number_or_a_function_word():
    texts = ("It was just 300 [zorks] for a violin.", "The 7 [zorks] of it.")
    dataset = senseline.make_dataset([line(x, lemma="zork") for x in texts], language="en")
    assert entry_of(dataset, preset="classic")["senses"][0]["name"] == "violin"


@pytest.mark.parametrize(
    ("texts", "name"),
    [
        (("The [heads] of departments met.", "All [heads] of departments, too."), "heads of departments"),
        (("The United States has a wise [head].", "In the United States a [head] is."), "wise head"),
        (("The [head] of the fiscal bureau.", "A [head] of the fiscal bureau."), "bureau"),
    ],
)
def test_a_name_is_a_whole_phrase_before_it_is_a_word_of_the_topic(texts, name):
    dataset = senseline.make_dataset([line(x, lemma="head") for x in texts], language="en")
    assert entry_of(dataset, preset="classic")["senses"][0]["name"] == name


def test_a_short_definition_names_a_sense_that_has_no_synonym():
    assert names_in_dictionary(DictionarySense("1", "precisely, exactly"), "right") == ["precisely"]
    assert names_in_dictionary(DictionarySense("2", "in accordance with moral law"), "right") == []


def test_the_next_best_definition_brings_its_source_and_own_words_have_none():
    senses = senseline.induce_senses(spring())
    sense = next(x for x in senses.entries()[0]["senses"] if len(x["alternatives"]) > 1)
    first, second = sense["alternatives"][:2]
    assert (first["definition"], first["probability"] > second["probability"]) == (sense["definition"], True)
    for text, source in (("my own words", None), (second["definition"], second["source"])):
        senses.edit(sense["id"], definition=text)
        (now,) = (x for x in senses.entries()[0]["senses"] if x["id"] == sense["id"])
        assert (now["definition"], now["source"]) == (text, source)


OWN = [
    {"lemma": "spring", "sense": "1", "definition": "the season between winter and summer"},
    {"lemma": "spring", "sense": "2", "definition": "a natural source of water from the ground"},
    {"lemma": "spring", "sense": "3", "definition": "a flock of wild ducks"},
]


def test_the_users_dictionary_comes_first_and_the_entry_shows_what_either_lacks():
    senses = {x["name"]: x for x in entry_of(spring(*LEAPS).with_senses(OWN))["senses"]}
    assert (senses["1"]["n_lines"], senses["1"]["attested"], senses["1"]["source"]) == (20, True, None)
    assert senses["2"]["attested"]
    assert not senses["3"]["attested"]
    assert not senses.keys() & {"season", "fountain"}
    assert (senses["leap"]["possibly_missing"], senses["leap"]["source"]["kind"]) == (True, "wordnet")


def test_a_tagger_finds_the_lines_that_a_dictionary_lacks_and_flags_few_others():
    dataset = senseline.read_dataset(ENGLISH, language="en", sense_column="-", lemmas="bank")
    gold = {x["id"]: x["sense"] for x in read_tsv(ENGLISH)}
    own = [{"lemma": "bank", "sense": "river", "definition": "the land along the side of a river"}]
    lines = senseline.fit_tagger(dataset.with_senses(own)).assignments("bank")
    flagged = {
        name: [x["fits_none"] >= 0.3 for x in lines if gold[x["id"]] == name] for name in ("river", "finance")
    }
    assert sum(flagged["river"]) <= 2
    assert sum(flagged["finance"]) >= 0.75 * len(flagged["finance"])
