"""With small real models."""

import hashlib
import json
import shutil

import numpy as np
import pytest

from senseline import InputError, fit_tagger, make_dataset, read_dataset, run_experiment
from senseline.corpus import MemorySource, Word
from senseline.models import _substitutes
from senseline.models.encoders import KEEP_VECTORS, Network, open_network
from tests.support.data import ENGLISH, line
from tests.support.networks import MASKED, SMALL, folder_of, needs_torch
from tests.support.services import Embedded
from tests.support.vectors import first_word, matrix

PLAIN = {"model": SMALL, "context": 0, "standardise": False}
LINES = [
    line("The old [riverbanks] flooded again ."),
    line("[banks] lend"),
    line("He robbed a [bank] , twice , they say"),
]


@pytest.fixture(autouse=True)
def no_kept_vectors(monkeypatch):
    monkeypatch.delenv(KEEP_VECTORS)


@pytest.fixture
def exact(monkeypatch):
    """test_encoders.py holds the 8-bit back end to this one."""
    monkeypatch.setenv("SENSELINE_ENCODER", "torch")


def reference(text, first, last, layer):
    """One line alone, by transformers' own account of which tokens belong to the words `first` to `last`."""
    import transformers

    tokenizer, model = (
        transformers.AutoTokenizer.from_pretrained(folder_of(SMALL)),
        transformers.AutoModel.from_pretrained(folder_of(SMALL)),
    )
    inputs = tokenizer(text.split(), is_split_into_words=True, return_tensors="pt")
    states = model(**inputs, output_hidden_states=True).hidden_states[layer][0].detach().numpy()
    return states[inputs.word_to_tokens(first).start : inputs.word_to_tokens(last).end].mean(axis=0)


@needs_torch
@pytest.mark.parametrize(
    ("target", "shown"), [("written", "riverbanks"), ("lemma", "bank"), ("masked", "[MASK]")]
)
def test_the_vector_is_the_targets_in_any_batch(exact, target, shown):
    found = matrix(first_word(LINES), "transformer", target=target, layer=-2, **PLAIN)
    assert np.allclose(found[0], reference(f"The old {shown} flooded again .", 2, 2, -2), atol=1e-4)


@needs_torch
def test_context_words_are_added_by_their_nearness(exact):
    found = matrix(first_word(LINES), "transformer", target="written", layer=3, **PLAIN | {"context": 2})
    words = [reference("The old riverbanks flooded again .", i, i, 3) for i in range(5)]
    assert np.allclose(
        found[0], words[2] + 2 * np.average(words, axis=0, weights=[0.5, 1, 0, 1, 0.5]), atol=1e-4
    )


@needs_torch
def test_long_contexts_are_cut_around_the_target(exact):
    long = [
        line(f"{'loan ' * 900}river [bank] mud{' cash' * 900}"),
        line(f"{'!' * 5000} [bank] {'?' * 5000}"),
    ]
    found = matrix(first_word(long), "transformer", window=1, layer=6, **PLAIN)
    assert np.allclose(found[0], reference("river bank mud", 1, 1, 6), atol=1e-4)
    assert np.allclose(found[1], reference(f"{'! ' * 127}bank{' ?' * 126}", 127, 127, 6), atol=1e-4)


def test_a_second_experiment_costs_no_inference(monkeypatch):
    dataset, models = make_dataset(LINES, language="en"), [{"type": "transformer", "model": SMALL}]
    first = run_experiment(dataset, models=models, algorithms=["rb"], k=2).assignments(1)
    monkeypatch.setattr(Network, "encoder", None)
    assert run_experiment(dataset, models=models, algorithms=["rb"], k=2).assignments(1) == first


@needs_torch
def test_substitutes_are_the_models_guesses_and_label_the_clusters():
    import transformers

    from senseline.models._substitutes import _infer, unpack_texts

    guesses = unpack_texts(
        _infer(
            open_network(MASKED, "torch"), [("a", "", "b c d e f g h i"), ("She paid the", "", "in cash.")]
        )["guesses"]
    )
    expected = transformers.pipeline("fill-mask", str(folder_of(MASKED)))("She paid the [MASK] in cash.")
    assert guesses[1][:5] == [guess["token_str"] for guess in expected]
    models = [{"type": "substitutes", "model": MASKED}]
    results = run_experiment(
        read_dataset(ENGLISH, language="en"), models=models, algorithms=["rbr"], words=["bank"]
    )
    assert results.metrics()[0]["ari"] > 0.8
    assert "shore" in [word["word"] for word in results.clusters(1)[1]["key_words"]]


@needs_torch
def test_a_model_that_cannot_guess_fails_with_its_cause():
    results = run_experiment(
        make_dataset(LINES), models=[{"type": "substitutes", "model": SMALL}], algorithms=["rb"], k=2
    )
    assert "cannot guess words" in results.warnings[0]


@pytest.mark.slow
def test_a_model_from_the_operators_folder_runs_but_never_stands_in_for_the_default(tmp_path):
    shutil.copytree(folder_of(SMALL), tmp_path / "ours")
    with Embedded(tmp_path / "data", 1, SENSELINE_MODELS=f"ours={tmp_path / 'ours'}") as service:
        api = service.api
        dataset = api.upload(ENGLISH, language="en")
        default = api.post("/v1/experiments", json={"dataset": dataset["id"]})
        assert (default.status_code, default.json()["code"]) == (422, "unavailable")
        path = api.run(dataset, preset="contextual", k="auto", stability=0)
        spec = api.json(path)["spec"]
        assert (spec["preset"], spec["models"][0]["model"]) == ("contextual", "ours")
        assert api.json(f"{path}/metrics")["items"][0]["ari"] > 0.8
        refusal = api.post(
            "/v1/experiments",
            json={"dataset": dataset["id"], "models": [{"type": "transformer", "model": SMALL}]},
        )
        assert (refusal.json()["field"], refusal.json()["choices"]) == ("models[0].model", ["ours"])


def test_only_substitutes_need_the_extra(monkeypatch):
    monkeypatch.setattr(_substitutes, "has_torch", lambda: False)
    with pytest.raises(InputError, match=r"pip install '\.\[neural\]'"):
        run_experiment(make_dataset(LINES), models=["substitutes"], algorithms=["rb"])


@needs_torch
def test_one_back_end_never_gets_the_others_vectors(monkeypatch):
    word, found = first_word(LINES), {}
    for back_end in ("onnx", "torch"):
        monkeypatch.setenv("SENSELINE_ENCODER", back_end)
        found[back_end] = matrix(word, "transformer", **PLAIN)
    assert not np.allclose(found["onnx"], found["torch"], atol=1e-4)


def test_a_tagger_of_the_first_release_predicts_from_its_stored_vectors(monkeypatch):
    lines = [x | {"sense": sense} for x, sense in zip(LINES, "abb", strict=True)]
    dataset, new = make_dataset(lines, language="en"), [line("Our [bank] lends")]
    tagger = fit_tagger(dataset, {"type": "transformer", "model": SMALL})
    expected, stored = tagger.predict(new), dataset._artefacts
    (block,) = (arrays for arrays in stored.values() if len(arrays.get("vectors", ())) == 3)
    stored.clear()
    texts = [
        ("The old", "bank", "flooded again ."),
        ("", "bank", "lend"),
        ("He robbed a", "bank", ", twice , they say"),
    ]
    digest, recipe = hashlib.sha256(json.dumps(texts).encode()).hexdigest(), [SMALL, "transformer", "top"]
    Word(MemorySource(dataset, None), "bank", np.arange(3)).stored_for_all(digest, recipe, lambda: block)
    encoded, tokeniser = [], open_network(SMALL).tokeniser()
    monkeypatch.setattr(
        tokeniser, "passage", lambda *x, real=tokeniser.passage: encoded.append(x[0]) or real(*x)
    )
    assert tagger.predict(new) == expected
    assert encoded == [("Our", "bank", "lends")]
