"""A line's text as the tokens that a model reads."""

import json
import re
from pathlib import Path

from tokenizers import Tokenizer

from senseline.models.encoders._checkpoint import Checkpoint
from senseline.models.encoders._hub import TOKENIZER
from senseline.models.encoders._interface import Passage

Text = tuple[str, str, str]  # left, target, right

_MOST_TOKENS = 256
_WORD = re.compile(r"\w+")


class Tokeniser:
    def __init__(self, folder: Path) -> None:
        if (folder / TOKENIZER).exists():
            self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        else:
            from senseline.models.encoders._torch import load_tokenizer

            self.tokenizer = load_tokenizer(folder).backend_tokenizer
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        special = (
            token.content for token in self.tokenizer.get_added_tokens_decoder().values() if token.special
        )
        self._mask = next((token for token in special if "mask" in token.lower()), "")
        settings = folder / "tokenizer_config.json"
        stated = json.loads(settings.read_bytes()).get("model_max_length") if settings.exists() else None
        positions = Checkpoint(folder).config.get("max_position_embeddings", 512)
        self._longest = int(min(stated or _MOST_TOKENS, positions - 2, _MOST_TOKENS))

    def passage(self, text: Text, most_tokens: int | None = None) -> Passage:
        """The tokens nearest to the target. An empty target is masked. One with no token has no places."""
        (left, target, right), longest = text, min(most_tokens or self._longest, self._longest)
        target = target or self._mask
        start = len(left) + bool(left)
        whole, end = " ".join(filter(None, (left, target, right))), start + len(target)
        found = self.tokenizer.encode(whole)
        ids, spans = found.ids, found.offsets
        inner = [i for i, special in enumerate(found.special_tokens_mask) if not special]
        own = [i for i in inner if spans[i][0] < end and spans[i][1] > start]
        if not own:
            return Passage(ids[:longest], [], [])
        near = sorted(inner, key=lambda i: abs(i - own[0]))[: longest - len(ids) + len(inner)]
        kept = sorted({*near, *(set(range(len(ids))) - set(inner))})
        place = {old: new for new, old in enumerate(kept)}
        token_at = {character: place[i] for i in near for character in range(*spans[i])}
        sides = (reversed(list(_WORD.finditer(whole, 0, start))), _WORD.finditer(whole, end))
        words = [
            (distance, places)
            for side in sides
            for distance, match in enumerate(side, 1)
            if (places := sorted({token_at[c] for c in range(*match.span()) if c in token_at}))
        ]
        return Passage([ids[i] for i in kept], [place[i] for i in own if i in place], words)
