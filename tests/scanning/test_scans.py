"""Scans with the quick model."""

import csv

import pytest
from lxml import html

from senseline import InputError, read_corpus, run_scan
from senseline.base import MemoryRecords, Record
from senseline.models import QUICK
from senseline.scanning import progress_of
from tests.support.scans import DICTIONARY, SENSE_OF, TEXTS


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "texts.csv").write_bytes(TEXTS)
    return read_corpus(tmp_path / "texts.csv", language="en")


def true_senses(lines):
    return {SENSE_OF[f"{x['left']} {x['target']} {x['right']}"] for x in lines}


def test_a_changed_sense_is_a_lead_and_opens_as_it_was_shown(corpus, tmp_path):
    scan = run_scan(corpus, "year", bins=[1900])
    ((lead,), first) = scan.words(), scan.candidates()[0]
    assert (lead["lemma"], first["lemma"], first["state"]) == ("bank", "bank", "lead")
    for sense in lead["senses"]:
        most = max(sense["groups"], key=lambda group: group["share"])
        own = [line for line in sense["lines"] if line["value"] == most["value"]]
        assert true_senses(own) == {"finance" if most["value"] == "from 1900" else "river"}
        assert own[0]["citation"].startswith("Author ")
    lines = corpus.concordance("bank").lines()
    for number, is_late in enumerate((False, True)):
        rate = sum(sense["groups"][number]["per_million"] for sense in lead["senses"])
        rows = [x for x in csv.DictReader(TEXTS.decode().splitlines(True)) if (x["year"] > "1900") == is_late]
        hits = sum((line["variables"]["year"] > "1900") == is_late for line in lines)
        n_words = sum(any(map(str.isalnum, word)) for row in rows for word in row["text"].split())
        assert rate == pytest.approx(1e6 * hits / n_words, rel=0.1)
    (entry,) = scan.accept("bank").entries()
    shown = {(x["id"], x["name"], x["n_lines"]) for x in lead["senses"]}
    assert shown <= {(x["id"], x["name"], x["n_lines"]) for x in entry["senses"]}
    scan.write_words(tmp_path / "scan.html")
    assert "leads, not findings" in html.parse(tmp_path / "scan.html").getroot().text_content()


def test_a_later_scan_encodes_nothing_again_and_remembers_what_was_dismissed(corpus, monkeypatch):
    run_scan(corpus, "year", bins=[1900], words=1).dismiss("bank")
    monkeypatch.setattr(type(QUICK), "encode", None)
    later = run_scan(corpus, "year", bins="century", lemmas="bank")
    assert (later.words(), [x["lemma"] for x in later.words(dismissed=True)]) == ([], ["bank"])


def test_an_interrupted_scan_keeps_its_leads(corpus, monkeypatch):
    def until_a_lead(spec, records):
        if records.keys("lead"):
            raise KeyboardInterrupt
        return progress_of(spec, records)

    monkeypatch.setattr("senseline.scanning._scan.progress_of", until_a_lead)
    with pytest.warns(UserWarning, match="only its leads so far"):
        scan = run_scan(corpus, "year", bins=[1900])
    assert [x["lemma"] for x in scan.words()] == ["bank"]
    assert scan.candidates()[-1]["state"] == "unread"


def test_a_sense_and_a_word_that_the_dictionary_lacks(corpus):
    scan = run_scan(corpus, against="dictionary", senses=DICTIONARY)
    ((sense,),) = (lead["senses"] for lead in scan.words())
    assert (true_senses(sense["lines"]), sense["nearest"]["sense"]) == ({"river"}, "1")
    assert sense["n_documents"] == 8
    assert scan.unlisted()[0]["lemma"] == "pitch"
    (entry,) = scan.accept("bank").entries()
    assert {x["status"]: x["n_lines"] for x in entry["senses"]}["proposed"] == sense["n_lines"]
    assert "1" in [x["name"] for x in entry["senses"]]


def test_a_word_of_one_sense_with_its_definition_is_no_lead(tmp_path):
    (tmp_path / "bank.txt").write_text("\n\n".join(x for x in SENSE_OF if SENSE_OF[x] == "finance"))
    corpus = read_corpus(tmp_path / "bank.txt", language="en")
    scan = run_scan(corpus, against="dictionary", senses=DICTIONARY, lemmas="bank")
    assert [x["state"] for x in scan.candidates()] == ["no_lead"]


def test_a_dismissed_word_stays_out_of_a_scan_that_draws_other_lines(corpus):
    first = run_scan(corpus, "year", bins=[1900], lemmas="the")
    first.dismiss("the")
    later = run_scan(corpus, "year", bins=[1900], lemmas="the", seed=2)
    assert (later.words(), len(later.words(dismissed=True))) == ([], 1)


def test_an_accepted_sense_is_proposed_though_a_definition_fits_it(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("senseline.scanning._gaps._LEAD", 0.0)
    monkeypatch.setattr("senseline.scanning._gaps._LEAD_ALONE", 0.0)
    entry = '<entry><lexical-unit><form lang="en"><text>{}</text></form></lexical-unit><sense><definition>'
    entry += '<form lang="en"><text>{}</text></form></definition></sense></entry>'
    homographs = entry.format("bank", DICTIONARY[0]["definition"]) + entry.format("Bank", "a family name")
    (tmp_path / "own.lift").write_text(f'<lift version="0.13">{homographs}</lift>')
    scan = run_scan(corpus, against="dictionary", senses=tmp_path / "own.lift", lemmas="bank,no such word")
    river, finance = scan.words()[0]["senses"]
    for accepted in ([river], [river, finance]):
        senses = scan.accept("bank", accepted[-1]["id"]).entries()[0]["senses"]
        assert [x["name"] for x in senses if x["status"] == "kept"] == ["1", "1 (2)"]
        proposed = {x["id"]: x["n_lines"] for x in senses if x["status"] == "proposed"}
        assert proposed == {x["id"]: x["n_lines"] for x in accepted}
    scan.write_words(tmp_path / "scan.html")
    assert "no such word" in (tmp_path / "scan.html").read_text("utf-8")


def test_a_word_with_no_definition_is_not_passed_in_silence(corpus):
    with pytest.warns(Warning, match="no definition.*bank"):
        run_scan(corpus, against="dictionary", senses=[{"lemma": "bank", "sense": "1"}])


def test_the_time_left_leaves_pauses_out_and_a_scan_that_only_fails_ends():
    records, spec = MemoryRecords(), {"words": None, "minutes": 1}
    records.save([Record("candidates", data=[{"lemma": str(n)} for n in range(100)])])
    records.save(Record("state", str(n), error="no model") for n in range(8))
    assert progress_of(spec, records).next == []
    for n, times in enumerate(([0, 20], [1, 21], [900, 903], [901, 904])):
        records.save([Record("state", str(n), data={"state": "no_lead", "times": [times]})])
    assert progress_of(spec, records).seconds_left == 36  # 35 of the minute, in whole pieces
    assert progress_of({"words": 10, "minutes": None}, records).seconds_left == 4


def test_the_budget_ends_the_reading(corpus):
    scan = run_scan(corpus, against="dictionary", senses=DICTIONARY, minutes=0.01)
    assert scan.candidates()[0]["state"] == "lead"


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({}, "either `by`"),
        ({"by": "yaer"}, "Did you mean 'year'"),
        ({"by": "year", "bins": [1700]}, "the same year"),
        ({"by": "year", "lemmas": [" "]}, "none blank"),
        ({"by": "year", "senses": DICTIONARY}, "only with `against`"),
    ],
)
def test_refusals(corpus, spec, cause):
    with pytest.raises(InputError, match=cause):
        run_scan(corpus, **spec)


def test_a_headword_is_found_in_another_spelling(tmp_path):
    (tmp_path / "a.txt").write_text("Im Wald steht ein altes Schloss.\n\n" * 6, encoding="utf-8")
    corpus = read_corpus(tmp_path / "a.txt", language="de")
    assert [x["lemma"] for x in corpus.words("schloß")] == ["Schloss"]
    senses = [{"lemma": "Schloß", "sense": "1", "definition": "ein Wohnsitz des Adels"}]
    scan = run_scan(corpus, against="dictionary", senses=senses, lemmas="Schloß,Schloss,Wald")
    assert [(x["lemma"], x["frequency"]) for x in scan.unlisted()] == [("Wald", 6)]
    assert [x["frequency"] for x in scan.candidates()] == [6, 6]
