"""python -m tools.adapter.train FOLDER: train, or go on from the checkpoint there."""

import time
from collections import defaultdict
from pathlib import Path

import click
import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer
from torch.nn import functional

from tools.adapter.data import MIX, lexicographer_file, pseudo_homonym, training_words
from tools.adapter.network import AdaptedEncoder

BASE, REVISION = "FacebookAI/xlm-roberta-large", "c23d21b0620b635a76227c604d44e43a9f0ee389"
_LINES_PER_STEP, _RATE, _WARM_UP, _CHECKPOINT = 32, 8e-4, 30, 100
_PSEUDO_SHARE = 0.15  # of the words
_SHARPNESS = 10  # of the ranking loss
_RELATED = 0.25  # the target for two of WordNet's senses in one lexicographer file, which are often close


def _target(first: str, second: str) -> float:
    if first == second:
        return 1.0
    return _RELATED if lexicographer_file(first) == (lexicographer_file(second) or "") else 0.0


def _loss(vectors, senses, slope, threshold):
    """Of one word. Cross-entropy gives the cosine its scale, and the ranking term orders the pairs."""
    first, second = np.triu_indices(len(senses), 1)
    cosines = (vectors @ vectors.T)[first, second]
    targets = torch.tensor([_target(senses[i], senses[j]) for i, j in zip(first, second, strict=True)])
    loss = functional.binary_cross_entropy_with_logits(slope * (cosines - threshold), targets)
    same = targets == 1
    if same.any() and not same.all():
        loss += functional.softplus(_SHARPNESS * (cosines[~same][:, None] - cosines[same])).mean()
    return loss * (len(senses) - 1) / _LINES_PER_STEP


class _Batches:
    """A step's lines depend only on its number, so that training resumes where it was."""

    def __init__(self) -> None:
        self._tokenizer = Tokenizer.from_file(hf_hub_download(BASE, "tokenizer.json", revision=REVISION))
        sets = training_words()
        click.echo({name: (len(words), sum(len(w.lines) for w in words)) for name, words in sets.items()})
        self._words = [word for own in sets.values() for word in own]
        weights = {name: np.array([word.weight for word in own]) for name, own in sets.items()}
        self._chances = np.concatenate([MIX[name] * w / w.sum() for name, w in weights.items()])
        self._chances /= self._chances.sum()
        self._alike = defaultdict(list)
        for word in self._words:
            if len(word.lines) > 3:
                self._alike[word.kind].append(word)

    def __getitem__(self, step: int) -> list[tuple[list[list[int]], list[range], list[str]]]:
        """Of each word: its lines' tokens, their targets' places, and their senses."""
        rng, drawn = np.random.default_rng(step), []
        while sum(map(len, drawn)) < _LINES_PER_STEP:
            word = self._words[rng.choice(len(self._words), p=self._chances)]
            alike = self._alike[word.kind]
            pseudo = alike and rng.random() < _PSEUDO_SHARE
            drawn.append(pseudo_homonym(word, alike, rng) if pseudo else word.draw(rng))
        return [self._tokenised(lines) for lines in drawn if len(lines) > 1]

    def _tokenised(self, lines):
        (start, end), tokens, targets = self._tokenizer.encode("").ids, [], []
        for *texts, _ in lines:
            left, target, right = (self._tokenizer.encode(x, add_special_tokens=False).ids for x in texts)
            tokens.append([start, *left, *target, *right, end])
            targets.append(range(1 + len(left), 1 + len(left) + len(target)))
        return tokens, targets, [line[-1] for line in lines]


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--steps", default=1_400)
def main(folder, steps):
    torch.set_num_threads(1)
    torch.backends.mkldnn.enabled = False  # it keeps a kernel for each shape, which takes gigabytes
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    weights = load_file(hf_hub_download(BASE, "model.safetensors", revision=REVISION))
    encoder = AdaptedEncoder({name.removeprefix("roberta."): value for name, value in weights.items()})
    del weights
    batches = _Batches()

    log_slope, threshold = (torch.tensor(value, requires_grad=True) for value in (2.2, 0.55))
    trained = [p for p in encoder.parameters() if p.requires_grad] + [log_slope, threshold]
    optimiser = torch.optim.AdamW(trained, _RATE, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint, done = folder / "checkpoint.pt", 0
    if checkpoint.exists():
        done, values, state = torch.load(checkpoint)
        optimiser.load_state_dict(state)
        for parameter, value in zip(trained, values, strict=True):
            parameter.data.copy_(value)
    else:
        with torch.no_grad():
            first = (word for step in range(10) for word in batches[step])
            encoder.standardise(torch.cat([encoder.pooled(lines, targets) for lines, targets, _ in first]))

    losses, began = [], time.monotonic()
    for step in range(done, steps):
        optimiser.zero_grad()
        losses.append(0.0)
        for lines, targets, senses in batches[step]:  # one word's states stay in the processor's cache
            loss = _loss(encoder(lines, targets), senses, log_slope.exp(), threshold)
            loss.backward()
            losses[-1] += loss.item()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.param_groups[0]["lr"] = _RATE * min((step + 1) / _WARM_UP, 1 - step / steps)
        optimiser.step()
        if (step + 1) % 10 == 0:
            click.echo(
                f"step {step + 1}: loss {np.mean(losses[-_CHECKPOINT:]):.3f}, slope {log_slope.exp():.1f}, "
                f"threshold {threshold:.3f}, {time.monotonic() - began:.0f} s"
            )
        if (step + 1) % _CHECKPOINT == 0 or step + 1 == steps:
            torch.save((step + 1, [p.detach() for p in trained], optimiser.state_dict()), folder / "next.pt")
            (folder / "next.pt").replace(checkpoint)
            save_file(encoder.adapter(), folder / f"adapter-{step + 1}.safetensors")


if __name__ == "__main__":
    main()
