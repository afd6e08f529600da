"""The index against a direct upload and plain counting, on model-written and random texts."""

import csv
import random
from collections import Counter, defaultdict

import pytest

from senseline import InputError, read_corpus, read_dataset
from senseline.indexing import _building, _index, _texts

WORDS = "the a of river bank banks banker Bank took take off seal seals sealed meeting met water été"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Files, and a table in which the rows of one document lie apart."""
    folder, rng = tmp_path_factory.mktemp("texts"), random.Random(0)
    rare = [f"{a}{b}ork" for a in "bcdfgh" for b in "aeiou"]

    def text(sentences):
        return " ".join(
            " ".join([*rng.choices(WORDS.split(), k=8), rng.choice(rare)]).capitalize() + "."
            for _ in range(sentences)
        )

    for number in range(4):
        (folder / f"{number}.txt").write_text("\n\n".join(text(3) for _ in range(20)), "utf-8")
    (folder / "long.txt").write_text(text(500), "utf-8")
    with (folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(f"d{i % 7}", 1850 if i % 10 else 1950, text(4)) for i in range(60)]
        csv.writer(file).writerows([("document", "year", "text"), *rows])
    return folder


@pytest.fixture(scope="module")
def corpus(folder):
    """In many blocks, parts, shards and pages."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_texts, "_BLOCK_CHARACTERS", 700)
        patch.setattr(_building, "PART_BLOCKS", 5)
        patch.setattr(_building, "_PAGE", 50)
        yield read_corpus(folder, language="en")


@pytest.mark.parametrize(
    "options",
    [
        {"lemmas": "bank,seal,take off,meet,été,baork,absent"},
        {"forms": "bank: ban*; x: b*; seal: sealed", "sentences": 0},
        {"lemmas": ["bank", "hoork"], "sample": 25, "sample_seed": 3},
    ],
)
def test_a_concordance_is_that_of_an_upload(folder, corpus, options):
    found, expected = corpus.concordance(**options), read_dataset(folder, language="en", **options)
    assert (found.occurrences, found.info.sizes) == (expected.occurrences, expected.info.sizes)
    assert (found.info.forms, found.info.warnings) == (expected.info.forms, expected.info.warnings)


def test_the_word_list_has_plain_counts(folder, corpus):
    counts, documents = Counter(), defaultdict(set)
    with (folder / "table.csv").open(encoding="utf-8") as file:
        texts = [(row["document"], row["text"]) for row in csv.DictReader(file)]
    for name, text in texts + [(path.name, path.read_text("utf-8")) for path in folder.glob("*.txt")]:
        for word in text.lower().replace(".", "").split():
            counts[word] += 1
            documents[word].add(name)
    assert (corpus.info.n_tokens, sum(x["frequency"] for x in corpus.words())) == (counts.total(),) * 2
    assert corpus.words("*ORK", sort="lemma") == [
        {
            "lemma": x,
            "frequency": n,
            "per_million": 1e6 * n / counts.total(),
            "n_documents": len(documents[x]),
        }
        for x, n in sorted(counts.items())
        if x.endswith("ork")
    ]
    assert corpus.words("bank")[0]["frequency"] == counts["bank"] + counts["banks"]
    assert "the" not in [x["lemma"] for x in corpus.words(content_only=True)]


def test_a_rare_word_reads_only_its_own_blocks(corpus, monkeypatch):
    read, original = [], _index.read_block
    monkeypatch.setattr(_index, "read_block", lambda *place: read.append(place) or original(*place))
    assert len(corpus.concordance("baork")) >= len(read) > 0
    assert len(read) < _index.Index(corpus.records).contents.n_blocks / 2


def test_an_index_of_another_lemmatiser_loses_no_line(corpus, monkeypatch):
    expected = corpus.concordance("seal").occurrences
    monkeypatch.setattr(_index, "indexer_version", lambda language: "newer")
    monkeypatch.setattr(_index.Index, "postings", None)
    assert corpus.concordance("seal").occurrences == expected


@pytest.mark.parametrize("bins", [None, [1900]])
def test_equal_samples_weigh_as_their_groups(corpus, bins):
    whole = Counter(x.variables.get("year") for x in corpus.concordance("bank").occurrences)
    lines = corpus.concordance("bank", sample=20, sample_by="Year", bins=bins).occurrences
    assert Counter(x.variables.get("year") for x in lines) == dict.fromkeys(whole, 10)
    for line in lines:
        assert float(line.variables["sample_weight"]) == pytest.approx(whole[line.variables.get("year")] / 10)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Name the words"),
        ({"lemmas": "absent"}, "No token has the lemma"),
        ({"lemmas": "bank", "sample_by": "year"}, "needs `sample`"),
        ({"lemmas": "bank", "sample_by": "yaer", "sample": 9}, "Did you mean 'year'"),
        ({"lemmas": "bank", "sample_by": "document", "sample": 9}, "12 values, too many"),
    ],
)
def test_refusals(corpus, options, cause):
    with pytest.raises(InputError, match=cause):
        corpus.concordance(**options)
