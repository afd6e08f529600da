"""The encoder with trainable low-rank adapters (LoRA), written for speed on one processor core.

The frozen weights multiply in 8 bits in both directions, which is several times as fast as torch's 32 bits
and is also how the adapter will be used. Lines are packed without padding, and the last layer computes only
the target's pieces.
"""

import numba
import numpy as np
import torch
from scipy.linalg.blas import sgemm
from torch import nn
from torch.nn import functional

RANK, SCALE = 16, 2.0
DEPTH, FIRST_TRAINED = 16, 8  # layers, counted from 0
_HEADS, _EPSILON, _FIRST_POSITION = 16, 1e-5, 2


@numba.njit(fastmath=True)
def _in_bytes(x, factors):
    """Each row has a scale of its own, since gradients differ vastly between tokens."""
    padded = -(-len(x) // 16) * 16  # oneDNN compiles and keeps a kernel for each shape
    whole, scales = np.empty((padded, x.shape[1]), np.uint8), np.empty((len(x), 1), np.float32)
    row = np.empty(x.shape[1], np.float32)
    bits = row.view(np.int32)  # without their signs, floats order as their bits do, and that vectorises
    peak = np.empty(1, np.int32)
    for i in range(len(x)):
        largest = np.int32(1 << 23)
        for j in range(len(row)):
            row[j] = x[i, j] * factors[j]
        for j in range(len(row)):
            largest = max(largest, np.int32(bits[j] & 0x7FFFFFFF))
        peak[0] = largest
        scales[i, 0] = max(peak.view(np.float32)[0], np.float32(1e-30)) / np.float32(127)
        inverse = np.float32(1) / scales[i, 0]
        for j in range(len(row)):
            whole[i, j] = np.int32(row[j] * inverse + np.float32(128.5))
    return whole, scales


class _Product:
    """x @ weight.T, in 8 bits. The `gain` of x's largest channels moves into the weights, as in use."""

    def __init__(self, weight: np.ndarray, gain: np.ndarray | None = None) -> None:
        gain = np.ones(weight.shape[1], np.float32) if gain is None else gain
        scale = np.abs(weight * gain).max(axis=1) / 63
        whole = np.ascontiguousarray(np.round(weight * gain / scale[:, None]), np.int8)
        packed = torch.ops.onednn.qlinear_prepack(torch.from_numpy(whole), [256, weight.shape[1]])
        self._weight = packed, torch.from_numpy(scale), torch.zeros(len(scale), dtype=torch.int64)
        self._factors = 1 / gain

    def __call__(self, x: torch.Tensor) -> torch.Tensor:
        whole, scales = map(torch.from_numpy, _in_bytes(x.detach().contiguous().numpy(), self._factors))
        product = torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, 128, *self._weight, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return product[: len(x)].mul_(scales).detach()


class _Adapted(torch.autograd.Function):
    """A frozen product plus the adapter's. On thin matrices, NumPy's BLAS is much faster than torch's."""

    @staticmethod
    def forward(context, x, down, up, forward, backward):
        rows, down, up = (part.detach().numpy() for part in (x, down, SCALE * up))
        context.kept = rows, down, up, (low := rows @ down.T), backward
        return _plus_product(forward(x), low, up.T)

    @staticmethod
    def backward(context, gradient):
        (rows, down, up, low, backward), above = context.kept, gradient.numpy()
        of_low = above @ up
        of_x = _plus_product(backward(gradient), of_low, down) if context.needs_input_grad[0] else None
        return of_x, torch.from_numpy(of_low.T @ rows), torch.from_numpy(above.T @ (SCALE * low)), None, None


def _plus_product(total: torch.Tensor, left: np.ndarray, right: np.ndarray) -> torch.Tensor:
    """In place. BLAS counts by columns, so all three are transposed."""
    sgemm(1.0, right.T, left.T, 1.0, total.numpy().T, overwrite_c=True)
    return total


class _Gelu(torch.autograd.Function):
    """The gradient is that of x σ(1.702 x), which is nearly the same and takes a fifth of the time."""

    @staticmethod
    def forward(context, x):
        context.save_for_backward(x)
        return functional.gelu(x)

    @staticmethod
    def backward(context, gradient):
        return torch.ops.aten.silu_backward(gradient, 1.702 * context.saved_tensors[0])


class _Linear(nn.Module):
    def __init__(self, weights: dict, name: str, after: "_Norm | None" = None, *, trained: bool) -> None:
        super().__init__()
        weight, self.name, self.trained = weights[f"{name}.weight"], name, trained
        self._forward = _Product(weight, after and after.gain)
        self._bias = torch.tensor(weights[f"{name}.bias"])
        if trained:
            self._backward = _Product(weight.T)
            self.down = nn.Parameter(torch.randn(RANK, weight.shape[1]) / (3 * weight.shape[1]) ** 0.5)
            self.up = nn.Parameter(torch.zeros(weight.shape[0], RANK))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        if not self.trained:
            return self._forward(x).add_(self._bias)
        return _Adapted.apply(x, self.down, self.up, self._forward, self._backward).add_(self._bias)


class _Norm(nn.Module):
    def __init__(self, weights: dict, name: str, *, trained: bool) -> None:
        super().__init__()
        self.name, self.trained = name, trained
        self.weight = nn.Parameter(torch.tensor(weights[f"{name}.weight"]), trained)
        self.bias = nn.Parameter(torch.tensor(weights[f"{name}.bias"]), trained)
        size = np.abs(weights[f"{name}.weight"])
        self.gain = (size / np.median(size)).clip(1)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return functional.layer_norm(x, x.shape[-1:], self.weight, self.bias, _EPSILON)


class _Layer(nn.Module):
    def __init__(self, weights: dict, number: int, below: _Norm) -> None:
        super().__init__()
        name, trained = f"encoder.layer.{number}", number >= FIRST_TRAINED
        self.first_norm = _Norm(weights, f"{name}.attention.output.LayerNorm", trained=trained)
        self.second_norm = _Norm(weights, f"{name}.output.LayerNorm", trained=trained)
        self.query, self.key, self.value = (
            _Linear(weights, f"{name}.attention.self.{part}", below, trained=trained)
            for part in ("query", "key", "value")
        )
        self.mix = _Linear(weights, f"{name}.attention.output.dense", trained=trained)
        self.widen = _Linear(weights, f"{name}.intermediate.dense", self.first_norm, trained=trained)
        self.narrow = _Linear(weights, f"{name}.output.dense", trained=trained)

    def forward(self, x: torch.Tensor, lengths: list[int], wanted: torch.Tensor, counts: list[int]):
        """The new states of the tokens `wanted`, of which each line has `counts`."""

        def heads(rows, sizes):
            return rows.view(1, len(rows), _HEADS, -1).transpose(1, 2).split(sizes, dim=2)

        lines = zip(
            heads(self.query(wanted), counts),
            heads(self.key(x), lengths),
            heads(self.value(x), lengths),
            strict=True,
        )
        attended = [functional.scaled_dot_product_attention(*line)[0].transpose(0, 1) for line in lines]
        mixed = self.first_norm(wanted + self.mix(torch.cat(attended).flatten(1)))
        return self.second_norm(mixed + self.narrow(_Gelu.apply(self.widen(mixed))))


class AdaptedEncoder(nn.Module):
    def __init__(self, weights: dict) -> None:
        super().__init__()
        self._words = torch.from_numpy(weights["embeddings.word_embeddings.weight"])
        self._positions = torch.from_numpy(
            weights["embeddings.position_embeddings.weight"][_FIRST_POSITION:]
            + weights["embeddings.token_type_embeddings.weight"][0]
        )
        self.norm = _Norm(weights, "embeddings.LayerNorm", trained=False)
        self.layers = nn.ModuleList()
        for number in range(DEPTH):
            self.layers.append(_Layer(weights, number, self.layers[-1].second_norm if number else self.norm))
        self.centre = nn.Parameter(torch.zeros(self._words.shape[1]))
        self.log_scale = nn.Parameter(torch.zeros(self._words.shape[1]))

    def forward(self, lines: list[list[int]], targets: list[range]) -> torch.Tensor:
        return functional.normalize((self.pooled(lines, targets) - self.centre) * self.log_scale.exp())

    @torch.no_grad()
    def standardise(self, pooled: torch.Tensor) -> None:
        """A few dimensions have huge values, and would decide every cosine."""
        self.centre.copy_(pooled.mean(0))
        self.log_scale.copy_(-pooled.std(0).log())

    def pooled(self, lines: list[list[int]], targets: list[range]) -> torch.Tensor:
        """The mean of each target's pieces."""
        lengths, counts = list(map(len, lines)), list(map(len, targets))
        x = self.norm(torch.cat([self._words[ids] + self._positions[: len(ids)] for ids in lines]))
        for layer in self.layers[:-1]:
            x = layer(x, lengths, x, lengths)
        starts = np.cumsum([0, *lengths[:-1]])
        places = [start + place for start, target in zip(starts, targets, strict=True) for place in target]
        pieces = self.layers[-1](x, lengths, x[places], counts).split(counts)
        return torch.stack([part.mean(0) for part in pieces])

    def adapter(self) -> dict[str, np.ndarray]:
        """A weight gains `up @ down`; a layer norm's weight and bias are replaced."""
        found = {
            "output.centre": self.centre.detach().numpy(),
            "output.scale": self.log_scale.exp().detach().numpy(),
        }
        for part in self.modules():
            if isinstance(part, _Linear) and part.trained:
                found[f"{part.name}.down"] = part.down.detach().numpy().astype(np.float16)
                found[f"{part.name}.up"] = (SCALE * part.up).detach().numpy().astype(np.float16)
            elif isinstance(part, _Norm) and part.trained:
                found[f"{part.name}.weight"] = part.weight.detach().numpy()
                found[f"{part.name}.bias"] = part.bias.detach().numpy()
        return found
