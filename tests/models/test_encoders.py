"""The ONNX back end against transformers, and what both back ends promise."""

import os
import shutil
from dataclasses import replace

import numpy as np
import pytest

from senseline.models._passages import pooled_states
from senseline.models._same_sense import QUICK
from senseline.models.encoders import (
    KEEP_VECTORS,
    Network,
    Passage,
    Readout,
    cache_folder,
    cache_size,
    open_network,
    trim_vectors,
)
from tests.support.data import ENGLISH, POLISH, read_tsv
from tests.support.networks import SMALL, folder_of, needs_torch


def texts(path, count):
    return [(row["left"], row["target"], row["right"]) for row in read_tsv(path)[:count]]


def cosines(first, second):
    return (first * second).sum(-1) / np.linalg.norm(first, axis=-1) / np.linalg.norm(second, axis=-1)


@pytest.fixture(autouse=True)
def no_kept_vectors(monkeypatch):
    monkeypatch.delenv(KEEP_VECTORS)


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SENSELINE_CACHE_DIR", str(tmp_path / "cache"))


def random_model(kind, folder, monkeypatch, **settings):
    """Every parameter is far from its usual start, so a misplaced one shows."""
    import torch
    import transformers

    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 3, "num_attention_heads": 4, "vocab_size": 50}
    model = transformers.AutoModel.from_config(
        transformers.AutoConfig.for_model(kind, **sizes, **settings)
    ).eval()
    for name, parameter in model.named_parameters():
        spread = 1.0 if "embeddings.w" in name or "relative" in name else parameter.shape[-1] ** -0.5
        parameter.data = torch.randn_like(parameter) * spread + ("orm.weight" in name)
    model.save_pretrained(folder)
    shutil.copy(folder_of(SMALL) / "tokenizer.json", folder)
    monkeypatch.setenv("SENSELINE_MODELS", f"random={folder}")
    return model


@needs_torch
@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta", "camembert", "distilbert", "mpnet"])
@pytest.mark.parametrize(
    "readout", [Readout((0,)), Readout((2, 3)), Readout((1,), target_ahead=True)], ids=str
)
def test_the_graph_computes_what_transformers_does(kind, readout, tmp_path, monkeypatch, own_cache):
    import torch

    model = random_model(kind, tmp_path / "model", monkeypatch)
    passage = Passage(np.random.default_rng(0).integers(3, 50, 150).tolist(), [7, 8], [])
    with torch.inference_mode():
        layers = np.array(model(torch.tensor([passage.ids]), output_hidden_states=True).hidden_states)[:, 0]
    expected = layers[list(readout.layers)].mean(axis=0)
    for back_end, least in (("onnx", 0.997), ("torch", 0.99999)):
        network = open_network("random", back_end)
        assert network.back_end == back_end
        ((target, tokens),) = network.encoder(readout).states([passage])
        assert cosines(tokens, expected).min() > least
        assert cosines(target, (layers[2] if readout.target_ahead else expected)[7:9]).min() > least


@needs_torch
def test_another_architecture_runs_on_torch_and_pads_without_effect(tmp_path, monkeypatch):
    random_model("electra", tmp_path / "model", monkeypatch)
    network, passages = (
        open_network("random"),
        [Passage([5, 6, 7], [1], []), Passage(list(range(3, 20)), [4], [])],
    )
    assert network.back_end == "torch"
    encoder = network.encoder(Readout((3,)))
    alone = [tokens for _, tokens in encoder.states(passages)]
    monkeypatch.setattr(encoder, "batch", 64)  # as on a GPU
    for (_, batched), expected in zip(encoder.states(passages), alone, strict=True):
        assert np.allclose(batched, expected, atol=1e-4)


@needs_torch
def test_the_quick_model_agrees_with_torch_and_its_adapter_is_merged():
    lines, readout = texts(ENGLISH, 6) + texts(POLISH, 6), QUICK.readout
    ours, exact = (
        pooled_states(open_network(QUICK.base, b), readout, lines)[:, 0] for b in ("onnx", "torch")
    )
    plain = pooled_states(open_network(QUICK.base, "torch"), replace(readout, adapter=None), lines)[:, 0]
    assert cosines(ours, exact).min() > 0.99
    assert cosines(ours, plain).max() < 0.95


def test_a_lines_vector_does_not_depend_on_its_company():
    network, readout, lines = open_network(SMALL, "onnx"), Readout((6,)), texts(ENGLISH, 20)
    together = pooled_states(network, readout, lines)
    assert np.array_equal(pooled_states(network, readout, lines[::-1])[::-1], together)
    assert np.array_equal(pooled_states(network, readout, lines[7:8])[0], together[7])


def test_only_the_layers_in_use_are_built(own_cache):
    network, sizes = open_network(SMALL, "onnx"), [0]
    for layer in (1, 2):
        network.encoder(Readout((layer,)))
        sizes.append(cache_size("graphs"))
    one, two = np.diff(sizes)
    assert 1.5 * one < two < 2 * one


def test_a_folder_is_known_by_its_content_and_not_by_its_time(tmp_path, monkeypatch):
    folder = shutil.copytree(folder_of(SMALL), tmp_path / "ours")
    monkeypatch.setenv("SENSELINE_MODELS", f"ours={folder}")
    before = open_network("ours").identity()
    os.utime(folder / "model.safetensors", (1, 1))
    assert open_network("ours").identity() == before
    with (folder / "model.safetensors").open("r+b") as file:
        file.seek(-4, os.SEEK_END)
        file.write(b"\1\2\3\4")
    assert open_network("ours").identity() != before


def test_kept_vectors_serve_any_order_and_the_least_recently_used_go_first(own_cache, monkeypatch):
    network, readout, lines = open_network(SMALL, "onnx"), Readout((6,)), texts(ENGLISH, 8)
    expected = pooled_states(network, readout, lines)
    assert not cache_size("vectors"), "a service keeps none outside its database"
    monkeypatch.setenv(KEEP_VECTORS, "1")
    pooled_states(network, readout, lines)
    next(cache_folder("vectors").glob("*/*")).write_bytes(b"\x93NUM")
    assert np.array_equal(pooled_states(network, readout, lines), expected)
    for path in cache_folder("vectors").glob("*/*"):
        os.utime(path, (1, 1))
    monkeypatch.setattr(Network, "encoder", None)
    assert np.array_equal(pooled_states(network, readout, lines[:3:-1]), expected[:3:-1])
    trim_vectors(cache_size("vectors") // 2)
    assert np.array_equal(pooled_states(network, readout, lines[4:]), expected[4:])
    with pytest.raises(TypeError):
        pooled_states(network, readout, lines[:1])
