import numpy as np
import pytest

from senseline.corpus import Occurrence
from senseline.dictionaries import fixed_phrases, names_and_compounds
from tests.support.data import line


def lines(*texts):
    return [Occurrence(str(number), **line(text)) for number, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She sat in the drawing-[room] all day.", ("compound", "drawing-room")),
        ("He is my [room]-mate, I think.", ("compound", "room-mate")),
        ("They all live in Vanity [Fair], you know.", ("name", "Vanity Fair")),
        ("She asked the Secretary of [State] to go.", ("name", "Secretary of State")),
        ("He went to the [Bank] of England today.", ("name", "Bank of England")),
        ("We met. Mrs. [Bush] was late.", ("name", "Mrs. Bush")),
        ("She left the [room]--and never came back.", None),
        ("She left the [room]-and never came back.", None),
        ("We trust [banks]-especially old ones.", None),
        ("She left the [room] - and never came back.", None),
        ("It rained. Last [Spring] was dry.", None),
        ("It rained. [Light] Tom said it was not.", None),
        ("Of the [State] I say nothing.", None),
        ("He wrote to London. [Banks] were shut.", None),
        ("THE FEDERAL [BANK] FAILS", None),
    ],
)
def test_a_name_or_compound_is_told_from_an_ordinary_line(text, expected):
    found = [(x.kind, x.text) for x in names_and_compounds(lines(text), "en")]
    assert found == [expected] * bool(expected)


def test_common_expressions_are_listed_and_rare_ones_pooled():
    common = ["in the United [States] today", "United [States] law", "to the United [States] Government"]
    rare = ["in Ohio [State] today", "by the Slave [States] then", "a free [state] is"]
    found = names_and_compounds(lines(*common, "of the United [States].", *rare), "en")
    assert [(x.text, x.rows.tolist(), x.pooled) for x in found] == [
        ("United States", [0, 1, 2, 3], False),
        ("Ohio State, Slave States", [4, 5], True),
    ]


def test_two_german_nouns_make_a_name_only_if_they_recur():
    texts = ["Er gab der [Bank] Geld.", *["Sie ist bei der Deutschen [Bank] tätig."] * 3]
    assert [(x.text, len(x.rows)) for x in names_and_compounds(lines(*texts), "de")] == [
        ("Deutschen Bank", 3)
    ]


def test_a_cluster_is_a_phrase_only_if_more_than_an_article_is_fixed():
    words = ("rains", "snows", "ends", "helps", "hurts", "works")
    patterns = ("It {}, of [course].", "The [course] of {}.", "Golf [courses], it {}.")
    labels = np.repeat(range(3), len(words))
    found = fixed_phrases(lines(*(x.format(word) for x in patterns for word in words)), labels, "en")
    assert found == {0: "of course", 2: "Golf courses"}
