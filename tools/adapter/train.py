"""python -m tools.adapter.train FOLDER: train, or go on from the checkpoint there."""

import time
from pathlib import Path

import click
import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer
from torch.nn import functional

from tools.adapter.data import MIX, pseudo_homonym, training_words
from tools.adapter.network import AdaptedEncoder

BASE = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
REVISION = "4328cf26390c98c5e3c738b4460a05b95f4911f5"
_LINES_PER_STEP, _RATE, _WARM_UP, _CHECKPOINT = 40, 6e-4, 30, 100
_PSEUDO_FROM, _PSEUDO_SHARE = 600, 0.25  # the step from which such a share of the words are pseudo-homonyms
_SHARPNESS = 12  # of the ranking loss


def _loss(vectors, words, slope, threshold):
    """Cross-entropy gives the cosine its scale, and the ranking term orders the pairs within each word."""
    total = torch.zeros(())
    for own, senses in zip(vectors.split(list(map(len, words))), words, strict=True):
        first, second = np.triu_indices(len(senses), 1)
        cosines, same = (own @ own.T)[first, second], torch.from_numpy(senses[first] == senses[second])
        loss = functional.binary_cross_entropy_with_logits(slope * (cosines - threshold), same.float())
        if same.any() and not same.all():
            loss += functional.softplus(_SHARPNESS * (cosines[~same][:, None] - cosines[same])).mean()
        total += loss * (len(senses) - 1)
    return total / len(vectors)


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--steps", default=1_200)
def main(folder, steps):
    torch.set_num_threads(1)
    torch.backends.mkldnn.enabled = False  # it keeps a kernel for each shape, which takes gigabytes
    torch.manual_seed(0)
    tokenizer = Tokenizer.from_file(hf_hub_download(BASE, "tokenizer.json", revision=REVISION))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    start, end = tokenizer.encode("").ids
    encoder = AdaptedEncoder(load_file(hf_hub_download(BASE, "model.safetensors", revision=REVISION)))
    sets = training_words()
    click.echo({name: (len(words), sum(len(w.lines) for w in words)) for name, words in sets.items()})
    words = [word for own in sets.values() for word in own]
    weights = {name: np.array([word.weight for word in own]) for name, own in sets.items()}
    chances = np.concatenate([MIX[name] * w / w.sum() for name, w in weights.items()]) / sum(MIX.values())

    log_slope, threshold = (torch.tensor(value, requires_grad=True) for value in (2.3, 0.7))
    trained = [p for p in encoder.parameters() if p.requires_grad] + [log_slope, threshold]
    optimiser = torch.optim.AdamW(trained, _RATE, weight_decay=0.0, fused=True)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint, done = folder / "checkpoint.pt", 0
    if checkpoint.exists():
        done, values, state = torch.load(checkpoint)
        optimiser.load_state_dict(state)
        for parameter, value in zip(trained, values, strict=True):
            parameter.data.copy_(value)

    losses, began = [], time.monotonic()
    for step in range(done, steps):
        rng, drawn = np.random.default_rng(step), []
        while sum(map(len, drawn)) < _LINES_PER_STEP:
            word = words[rng.choice(len(words), p=chances)]
            if step >= _PSEUDO_FROM and rng.random() < _PSEUDO_SHARE:
                drawn.append(
                    pseudo_homonym(word, [x for x in words if x.kind == word.kind and len(x.lines) > 2], rng)
                )
            else:
                drawn.append(word.draw(rng))
        lines, targets = [], []
        for *texts, _ in (line for word in drawn for line in word):
            left, target, right = (tokenizer.encode(text, add_special_tokens=False).ids for text in texts)
            lines.append([start, *left, *target, *right, end])
            targets.append(range(1 + len(left), 1 + len(left) + len(target)))
        senses = [np.array([line[-1] for line in word]) for word in drawn]
        loss = _loss(encoder(lines, targets), senses, log_slope.exp(), threshold)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.param_groups[0]["lr"] = _RATE * min((step + 1) / _WARM_UP, 1 - step / steps)
        optimiser.step()
        losses.append(loss.item())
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
