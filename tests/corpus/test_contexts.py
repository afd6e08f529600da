import unicodedata

import pytest

from senseline import make_dataset, run_experiment
from senseline.corpus._analysers import get_analyser
from senseline.corpus._contexts import build_contexts
from tests.support.data import line


def context(occurrence, language, analyser="auto"):
    """Each context word of one line, by its offset from the target."""
    lines = make_dataset([occurrence]).occurrences
    found = build_contexts(get_analyser(analyser, language).analyse(lines))
    names = found.names()
    return {int(offset): names[word] for offset, word in zip(found.offset, found.word, strict=True)}


def test_punctuation_fills_a_position_and_boundary_tags_do_not():
    found = context(line("Geese swam, </s><s> The [banks] flooded."), "en")
    assert found == {-4: "goose", -3: "swim", -2: ",", -1: "the", 1: "flood", 2: "."}


def test_without_a_lemmatiser_forms_are_lower_cased():
    assert context(line("Geese [bank] FLOODED"), None) == {-1: "geese", 1: "flooded"}
    assert "lower-cased forms" in make_dataset([line("[a]")], language="xx").info.warnings[0]


def test_the_files_own_analyses_win():
    own = line("Mam dwa [zamki]", left_lemma="Mama dwa", left_pos="subst:pl:gen:f num")
    assert context(own, "pl") == {-2: "mama/subst", -1: "dwa/num"}


def test_analyses_that_do_not_run_parallel_are_dropped():
    dataset = make_dataset([line("a b [x]", left_pos="N")])
    assert (dataset.occurrences[0].analyses, dataset.info.warnings[0].code) == ({}, "analyses_dropped")


def test_morfeusz_prefers_function_words_and_common_words():
    found = context(line("Mam klucze od [zamka]"), "pl")
    assert found == {-3: "mieć/fin", -2: "klucz/subst", -1: "od/prep"}
    assert context(line("klucze [zamka]"), "pl", "simplemma") == {-1: "klucz"}


@pytest.mark.parametrize("analyser", ["morfeusz", "simplemma", "none"])
def test_composed_and_decomposed_accents_give_the_same_features(analyser):
    text = "Książę zwiedził [zamek] żółtą łódką"
    assert context(line(unicodedata.normalize("NFD", text)), "pl", analyser) == context(
        line(text), "pl", analyser
    )


def test_the_window_bounds_what_a_model_sees():
    lines = [line(f"{far} {near} [bank]", far) for far in ("loan", "river") for near in ("a", "the")]
    models = [{"type": "bow", "weighting": "none", "window": 1}]
    results = run_experiment(make_dataset(lines), models=models, algorithms=["agglo"])
    assert [item["cluster"] for item in results.assignments(1)] == [0, 1, 0, 1]
