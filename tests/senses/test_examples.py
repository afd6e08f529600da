"""The sentences here are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from senseline import Occurrence, fit_tagger, make_dataset
from senseline.senses._examples import readability
from senseline.senses._sentences import MOST_WORDS, sentence_of
from tests.support.data import line


def sentence(text, language="en"):
    return sentence_of(Occurrence(id="1", **line(text)), language)


@pytest.mark.parametrize(
    ("language", "text", "expected", "whole"),
    [
        (
            "en",
            "was shut. Mr. Hill left the [bank] at five. Then he",
            "Mr. Hill left the [bank] at five.",
            True,
        ),
        ("en", "Ask J. Hill at the [bank].", "Ask J. Hill at the [bank].", True),
        (
            "en",
            "it . The [bank] 's fee ( $ 5 ) is n't low , I say . So",
            "The [bank]'s fee ($5) isn't low, I say.",
            True,
        ),
        ("en", "rain </s><s> Down by the [bank] </s> <s> It was", "Down by the [bank]", True),
        ("en", 'A "[bank]" or a [x]-owned firm.', 'A "[bank]" or a [x]-owned firm.', True),
        ("en", "A state-[bank]-owned firm.", "A state-[bank]-owned firm.", True),
        ("en", "went to the [bank] and then", "went to the [bank] and then", False),
        ("en", "acme inc . sold the [bank] today .", "acme inc. sold the [bank] today.", True),
        ("nl", 'stil . Hij zei " dat [blik] is leeg " . Maar de', 'Hij zei "dat [blik] is leeg".', True),
        ("ru", "дома. Он открыл [замок], но не вошёл. Потом", "Он открыл [замок], но не вошёл.", True),
        ("fr", "Où est l'[avocat] ? Il", "Où est l'[avocat] ?", True),
        ("zh", "下雨了。他去[银行]取钱。然后", "他去[银行]取钱。", True),
        ("zh", "他 去 [银行] 取 钱 。 然后", "他去[银行]取钱。", True),
    ],
)
def test_the_targets_sentence(language, text, expected, whole):
    found = sentence(text, language)
    assert (f"{found.left}[{found.target}]{found.right}", found.whole) == (expected, whole)


def test_a_long_sentence_is_cut_around_the_target_at_commas():
    clause = "and the men walked on for a while"
    found = sentence(f"It rained, {clause}, {clause}, {clause} to the [bank] {clause}, {clause}, {clause}.")
    assert (found.text, found.has_start, found.has_end) == (f"{clause} to the bank {clause}", False, False)


_TEXT = st.lists(st.sampled_from([*"aB.,\"'()-。银…?   \n", "'s", "n't", " word "]), max_size=120)


@given(_TEXT, _TEXT, st.sampled_from(["en", "fr", "zh", "xx", None]))
def test_only_spaces_differ_from_the_line(left, right, language):
    left, right = "".join(left), "".join(right)
    found = sentence_of(Occurrence("1", "bank", None, left, "bank", right), language)
    assert "".join(left.split()).endswith("".join(found.left.split()))
    assert "".join(right.split()).startswith("".join(found.right.split()))
    assert len(found.text.split()) <= MOST_WORDS


@pytest.mark.parametrize(
    "worse",
    [
        "the children sat on the [bank] and watched the",
        "The [bank] fell.",
        "But the children sat on the [bank] and watched the boats.",
        "The 12 children sat on the [bank] and watched 3 boats.",
        "The children sat on the [bank] (see www.example.org for the boats.",
        "The children left the bank for the [bank] and watched the boats.",
        "The children sat on the [bank] and watched the boats" + " and the birds" * 7 + ".",
    ],
)
def test_each_flaw_lowers_readability(worse):
    good = sentence("The children sat on the [bank] and watched the boats.")
    assert readability(sentence(worse), "en") < 0.8 < readability(good, "en") == 1


def test_examples_are_whole_and_no_near_repeats():
    texts = [
        f"The children sat on the [bank] and watched the {x}." for x in ("boats", "boats", "ducks", "swans")
    ]
    texts += ["A heron stood quite still on the far [bank] all day.", "over the [bank] and", "[Bank] 12 * 3"]
    dataset = make_dataset([line(text, "river") for text in texts], language="en")
    (entry,) = fit_tagger(dataset, "classic").entries()
    examples = entry["senses"][0]["examples"]
    assert sorted(x["text"][:7] for x in examples) == ["A heron", "The chi"]
    assert all(x["whole"] and x["labelled"] for x in examples)
