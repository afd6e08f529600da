"""Servers of the OpenAI chat protocol: one whose answers a test gives, and a small model for a real one."""

import json
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import safetensors

from tests.support.services import Embedded
from tests.support.wordnets import serving


@contextmanager
def chat_service(folder):
    """A service with a language model, and the list of functions that give that model's next answers."""
    answers = []
    with (
        serving(lambda _: answers.pop(0)()) as url,
        Embedded(folder, 1, SENSELINE_LLM_URL=url, SENSELINE_LLM_MODEL="tiny") as service,
    ):
        yield service, answers


def chat_model(folder):
    """SmolLM2 as a file for llama.cpp."""
    import gguf
    from huggingface_hub import snapshot_download

    model = Path(
        snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=["*.json", "model.*"])
    )
    config, vocabulary = (json.loads((model / x).read_bytes()) for x in ("config.json", "tokenizer.json"))
    writer = gguf.GGUFWriter(folder / "model.gguf", "llama")
    writer.add_context_length(2_048)
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    tokens = sorted(numbers := vocabulary["model"]["vocab"], key=numbers.get)
    special = {x["content"] for x in vocabulary["added_tokens"]}
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if x in special else gguf.TokenType.NORMAL for x in tokens]
    )
    gguf.SpecialVocab(model, load_merges=True).add_to_gguf(writer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in safetensors.deserialize((model / "model.safetensors").read_bytes()):
        weights = (np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16).view(np.float32)
        weights = weights.reshape(tensor["shape"])
        if "q_proj" in name or "k_proj" in name:  # llama.cpp pairs a head's dimensions in another order
            halves = weights.reshape(
                -1, 2, config["hidden_size"] // config["num_attention_heads"] // 2, weights.shape[1]
            )
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        writer.add_tensor(
            names.get_name(name, (".weight",)), weights.astype("f2" if weights.ndim > 1 else "f4")
        )
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return folder / "model.gguf"
