"""Russian, by pymorphy3, which has every reading of a form and files participles under their verbs."""

import re
from functools import cached_property
from importlib.metadata import version
from typing import Any

from senseline.corpus.lemmatisers._base import Lemmatiser

_BEFORE_1918 = str.maketrans("ѣіѳѵ", "еифи")
_OLD_ENDINGS = {"ъ": "", "аго": "ого", "яго": "его", "ыя": "ые"}
_OLD_ENDING = re.compile(f"(?<=..)(?:{'|'.join(_OLD_ENDINGS)})$")


class Russian(Lemmatiser):
    @property
    def name(self) -> str:
        return f"{super().name}, pymorphy3 {version('pymorphy3-dicts-ru')}"

    @cached_property
    def _analyser(self) -> Any:
        from pymorphy3 import MorphAnalyzer

        return MorphAnalyzer()

    def look_up(self, word: str) -> list[str]:
        """Its guesses at unknown words are left out, as they would count names for common words."""
        small = word.lower().translate(_BEFORE_1918)
        for form in (small, _OLD_ENDING.sub(lambda ending: _OLD_ENDINGS[ending[0]], small)):
            if self._analyser.word_is_known(form):
                return [*self._analyser.normal_forms(form), *super().look_up(form)]
        return super().look_up(word)
