"""Every reader gets damaged input, and may only read it or refuse it with a message."""

import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from senseline import InputError, read_corpus
from senseline.corpus._preview import preview
from senseline.corpus._reading import open_file
from senseline.corpus.readers._registry import READERS
from tests.support.documents import DOCUMENTS
from tests.support.formats import LABELLED, TEXTS, UNLABELLED, VERTICAL

SEARCHED = {"vertical": VERTICAL, "text": ". ".join(TEXTS), **DOCUMENTS}
DATASETS = LABELLED | UNLABELLED | SEARCHED
CORPORA = {
    "text": "\n".join(TEXTS),
    "gzip": gzip.compress("\n".join(TEXTS).encode(), mtime=0),
    "conllu": LABELLED["conllu"],
    "vertical": VERTICAL,
    "word2vec": "3 2\ncrane 0.5 -1\nbird 1e-3 2\nlift 0 .25\n",
}
SPLINTERS = st.sampled_from(
    [b"", b"\t", b"\n", b'"', b",", b"<", b"&", b"]", b"null", b"-1", b"[]", b"{}", b"9" * 30, b"\0", b"\xff"]
)
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), SPLINTERS | st.binary(max_size=3)), min_size=1, max_size=3
)


def damaged(content, edits):
    data = bytearray(content.encode() if isinstance(content, str) else content)
    for share, length, splinter in edits:
        data[(start := int(share * len(data))) : start + length] = splinter
    return "damaged", io.BytesIO(data)


def outcome(read):
    try:
        return read()
    except InputError as error:
        return str(error)


def first_target(reading):
    return preview(reading)["occurrences"][0]["target"].strip()


def test_no_format_is_left_out():
    assert READERS.keys() <= DATASETS.keys()


@pytest.mark.parametrize("name", [pytest.param(x, marks=[pytest.mark.slow] * (x == "pdf")) for x in DATASETS])
@settings(max_examples=100)
@given(EDITS)
def test_a_dataset(name, edits):
    options = {"lemmas": "crane", "language": "en"} if name in SEARCHED else {}
    assert outcome(lambda: first_target(open_file(damaged(DATASETS[name], edits), options)))


@pytest.mark.parametrize("name", CORPORA)
@given(EDITS)
def test_a_corpus(tmp_path_factory, name, edits):
    (path := tmp_path_factory.getbasetemp() / "damaged").write_bytes(damaged(CORPORA[name], edits)[1].read())
    assert outcome(lambda: read_corpus(path).info.n_words)


@given(EDITS)
def test_a_key_file(edits):
    key = damaged("crane 1 bird/0.9 machine/0.1\ncrane 2 machine !! a comment\n", edits)
    assert outcome(lambda: first_target(open_file(damaged(LABELLED["csv"], []), {}, key=key)))
