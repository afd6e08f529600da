"""With small real models."""

import numpy as np
import pytest

from senseline import InputError, make_dataset, read_dataset, run_experiment
from senseline.models import _networks
from tests.support.data import ENGLISH, line
from tests.support.services import Embedded
from tests.support.vectors import first_word, matrix

SMALL, MASKED = "sentence-transformers/all-MiniLM-L6-v2", "distilbert/distilbert-base-uncased"
PLAIN = {"model": SMALL, "context": 0, "standardise": False}
LINES = [
    line("The old [riverbanks] flooded again ."),
    line("[banks] lend"),
    line("He robbed a [bank] , twice , they say"),
]

needs_extra = pytest.mark.skipif(not _networks.installed(), reason="The extra neural is not installed.")


def reference(text, first, last, layer):
    """One line alone, by transformers' own account of which tokens belong to the words `first` to `last`."""
    import transformers

    tokenizer, model = (
        transformers.AutoTokenizer.from_pretrained(SMALL),
        transformers.AutoModel.from_pretrained(SMALL),
    )
    inputs = tokenizer(text.split(), is_split_into_words=True, return_tensors="pt")
    states = model(**inputs, output_hidden_states=True).hidden_states[layer][0].detach().numpy()
    return states[inputs.word_to_tokens(first).start : inputs.word_to_tokens(last).end].mean(axis=0)


@needs_extra
@pytest.mark.parametrize(
    ("target", "shown"), [("written", "riverbanks"), ("lemma", "bank"), ("masked", "[MASK]")]
)
def test_the_vector_is_the_targets_in_any_batch(target, shown):
    found = matrix(first_word(LINES), "transformer", target=target, layer=-2, **PLAIN)
    assert np.allclose(found[0], reference(f"The old {shown} flooded again .", 2, 2, -2), atol=1e-4)


@needs_extra
def test_context_words_are_added_by_their_nearness():
    found = matrix(first_word(LINES), "transformer", target="written", layer=3, **PLAIN | {"context": 2})
    words = [reference("The old riverbanks flooded again .", i, i, 3) for i in range(5)]
    assert np.allclose(
        found[0], words[2] + 2 * np.average(words, axis=0, weights=[0.5, 1, 0, 1, 0.5]), atol=1e-4
    )


@needs_extra
def test_long_contexts_are_cut_around_the_target():
    long = [
        line(f"{'loan ' * 900}river [bank] mud{' cash' * 900}"),
        line(f"{'!' * 5000} [bank] {'?' * 5000}"),
    ]
    found = matrix(first_word(long), "transformer", window=1, layer=6, **PLAIN)
    assert np.allclose(found[0], reference("river bank mud", 1, 1, 6), atol=1e-4)
    assert np.allclose(found[1], reference(f"{'! ' * 127}bank{' ?' * 126}", 127, 127, 6), atol=1e-4)


@needs_extra
def test_a_second_experiment_costs_no_inference(monkeypatch):
    dataset, models = make_dataset(LINES, language="en"), [{"type": "transformer", "model": SMALL}]
    first = run_experiment(dataset, models=models, algorithms=["rb"], k=2).assignments(1)
    monkeypatch.setattr(_networks, "_load", None)
    assert run_experiment(dataset, models=models, algorithms=["rb"], k=2).assignments(1) == first


@needs_extra
def test_substitutes_are_the_models_guesses_and_label_the_clusters():
    import transformers

    from senseline.models._substitutes import _infer, unpack_texts

    guesses = unpack_texts(
        _infer(MASKED, [("a", "", "b c d e f g h i"), ("She paid the", "", "in cash.")])["guesses"]
    )
    expected = transformers.pipeline("fill-mask", MASKED)("She paid the [MASK] in cash.")
    assert guesses[1][:5] == [guess["token_str"] for guess in expected]
    models = [{"type": "substitutes", "model": MASKED}]
    results = run_experiment(
        read_dataset(ENGLISH, language="en"), models=models, algorithms=["rbr"], words=["bank"]
    )
    assert results.metrics()[0]["ari"] > 0.8
    assert "shore" in [word["word"] for word in results.clusters(1)[1]["key_words"]]


@needs_extra
def test_a_model_that_cannot_guess_fails_with_its_cause():
    results = run_experiment(
        make_dataset(LINES), models=[{"type": "substitutes", "model": SMALL}], algorithms=["rb"], k=2
    )
    assert "cannot guess words" in results.warnings[0]


@needs_extra
def test_the_default_preset_runs_a_model_from_the_operators_folder(tmp_path):
    network = _networks.load(SMALL, masked=False)
    for part in (network.model, network.tokenizer):
        part.save_pretrained(tmp_path / "ours")
    with Embedded(tmp_path / "data", 1, SENSELINE_MODELS=f"ours={tmp_path / 'ours'}") as service:
        api = service.api
        dataset = api.upload(ENGLISH, language="en")
        path = api.run(dataset, k="auto", stability=0)
        spec = api.json(path)["spec"]
        assert (spec["preset"], spec["models"][0]["model"]) == ("auto", "ours")
        assert api.json(f"{path}/metrics")["items"][0]["ari"] > 0.8
        refusal = api.post(
            "/v1/experiments",
            json={"dataset": dataset["id"], "models": [{"type": "transformer", "model": SMALL}]},
        )
        assert (refusal.json()["field"], refusal.json()["choices"]) == ("models[0].model", ["ours"])


def test_without_the_extra_auto_is_classic_and_neural_models_are_refused(monkeypatch):
    monkeypatch.setattr(_networks, "find_spec", lambda name: None)
    dataset = make_dataset(LINES, language="en")
    assert run_experiment(dataset).spec["models"] == run_experiment(dataset, preset="classic").spec["models"]
    with pytest.raises(InputError, match=r"pip install '\.\[neural\]'"):
        run_experiment(dataset, models=["transformer"], algorithms=["rb"])
