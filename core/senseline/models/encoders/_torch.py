"""The back end of the extra `neural`: any architecture, in 32 bits, on a GPU if there is one."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.numpy import load_file

from senseline.models.encoders._checkpoint import adapted
from senseline.models.encoders._interface import Passage, Readout, States

# A local folder keeps transformers off the network, and so away from the hub's conversion service.
_LOCAL = {"local_files_only": True, "trust_remote_code": False}
_GPU_BATCH = 64  # lines


def load_tokenizer(folder: Path) -> Any:
    transformers.logging.set_verbosity_error()
    return transformers.AutoTokenizer.from_pretrained(folder, **_LOCAL)


class _Network:
    def __init__(self, kind: Any, folder: Path, **settings: Any) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        model, loading = kind.from_pretrained(
            folder, dtype=torch.float32, use_safetensors=True, output_loading_info=True, **_LOCAL, **settings
        )
        # transformers fills in what a checkpoint lacks with random numbers.
        if missing := [key for key in loading["missing_keys"] if "pooler" not in key]:
            guessing = kind is transformers.AutoModelForMaskedLM
            raise ValueError(
                f"The model lacks the weights {missing[0]}" + ", so it cannot guess words" * guessing
            )
        self.model = model.to("cuda" if torch.cuda.is_available() else "cpu").eval()
        # Padding changes the last digits, so lines share a batch only where that is many times as fast.
        self.batch = _GPU_BATCH if torch.cuda.is_available() else 1

    def _batches(self, passages: Sequence[Passage]) -> Iterator[tuple[Sequence[Passage], dict[str, Any]]]:
        for start in range(0, len(passages), self.batch):
            part, padding = passages[start : start + self.batch], self.model.config.pad_token_id or 0
            ids = [torch.tensor(passage.ids, device=self.model.device) for passage in part]
            yield (
                part,
                {
                    "input_ids": torch.nn.utils.rnn.pad_sequence(ids, True, padding),
                    "attention_mask": torch.nn.utils.rnn.pad_sequence(list(map(torch.ones_like, ids)), True),
                },
            )


class TorchEncoder(_Network):
    def __init__(self, folder: Path, readout: Readout, *, truncate: bool) -> None:
        """Only with `truncate` are the unused layers left out: some architectures end in a further norm."""
        depth = {"num_hidden_layers": max(readout.depth, 1)} if truncate else {}
        super().__init__(transformers.AutoModel, folder, **depth)
        self._readout = readout
        if readout.adapter:
            adapter = load_file(readout.adapter)
            for name, parameter in self.model.named_parameters():
                weight = adapted(name, parameter.detach().cpu().numpy(), adapter)
                parameter.data = torch.from_numpy(weight).to(parameter.device)

    def states(self, passages: Sequence[Passage]) -> Iterator[tuple[States, States]]:
        for part, inputs in self._batches(passages):
            with torch.inference_mode():
                layers = self.model(**inputs, output_hidden_states=True).hidden_states
                tokens = torch.stack([layers[layer] for layer in self._readout.layers]).mean(0)
                top = layers[self._readout.depth] if self._readout.target_ahead else tokens
            for passage, above, own in zip(part, top.cpu().numpy(), tokens.cpu().numpy(), strict=True):
                yield above[passage.target], own[: len(passage.ids)]


class MaskedModel(_Network):
    def __init__(self, folder: Path) -> None:
        super().__init__(transformers.AutoModelForMaskedLM, folder)

    def scores(self, passages: Sequence[Passage]) -> Iterator[States]:
        """Of every token of the vocabulary, in the place of each target's first."""
        for part, inputs in self._batches(passages):
            places = (list(range(len(part))), [passage.target[0] for passage in part])

            def only_targets(_module: Any, _inputs: Any, output: Any, places: Any = places) -> None:
                """The head costs as much as the whole model if it runs on every token."""
                output["last_hidden_state"] = output["last_hidden_state"][places][:, None]

            with torch.inference_mode(), self.model.base_model.register_forward_hook(only_targets):
                found = self.model(**inputs).logits[:, 0].cpu().numpy()
            yield from found
