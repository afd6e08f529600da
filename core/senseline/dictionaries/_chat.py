"""A definition that the operator's language model drafts, over the OpenAI chat protocol."""

import json
import os
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import httpx
import langcodes

from senseline.base import InputError, Item
from senseline.dictionaries._senses import Credit

_MOST_BYTES = 1 << 20
_MOST_EXAMPLES, _MOST_CHARACTERS = 8, 400  # of an example, and of a definition
_MOST_TOKENS = 1_000  # some models think aloud first
_THOUGHTS = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|[*`]+|^\s*(?:#+|[->•]|\d+\.)\s", re.MULTILINE)
_INSTRUCTIONS = (
    "You are a lexicographer. You are given a word, and sentences in which it has one and the same sense. "
    "Reply with a dictionary definition of that sense alone, in {language}, in at most 25 words. "
    "Do not use the word itself. Write nothing but the definition."
)


class DraftError(Exception):
    """One draft failed. The message never has the server's address, its key or its reply."""


@dataclass(frozen=True)
class LanguageModel:
    url: str = field(repr=False)
    name: str = ""
    key: str = field(default="", repr=False)
    seconds: float = 60.0  # for one draft

    def draft(
        self, word: str, part_of_speech: str | None, examples: Sequence[str], language: str | None
    ) -> tuple[str, Credit]:
        """A definition in plain text, and its credit. Raises `DraftError`."""
        named = langcodes.get(language).display_name() if language else "the language of the sentences"
        lines = "\n".join(f"- {' '.join(x.split())[:_MOST_CHARACTERS]}" for x in examples[:_MOST_EXAMPLES])
        question = f'{lines}\n\nDefine the {part_of_speech or "word"} "{word}" as it is used above.'
        messages = [
            {"role": "system", "content": _INSTRUCTIONS.format(language=named)},
            {"role": "user", "content": question},
        ]
        body = self._post({"messages": messages, "temperature": 0, "max_tokens": _MOST_TOKENS})
        try:
            reply = json.loads(body)
            text = _plain(reply["choices"][0]["message"]["content"], word)
        except (ValueError, LookupError, TypeError, RecursionError):
            raise DraftError("The language model's server sent no chat completion.") from None
        if not any(map(str.isalpha, text)) or len(text) > _MOST_CHARACTERS:
            raise DraftError("The language model's reply was no short definition.")
        return text, Credit("model", self.name or "a language model")

    def draft_for(self, entry: Item, sense_id: str, language: str | None) -> tuple[str, Credit]:
        """From the examples that an entry shows of one of its senses."""
        sense = next((x for x in entry["senses"] if x["id"] == sense_id and x["examples"]), None)
        if sense is None:
            raise InputError("The sense has no examples to draft a definition from.", code="no_examples")
        word = entry["headword"] if sense["kind"] == "sense" else sense["name"]
        return self.draft(word, sense["part_of_speech"], [x["text"] for x in sense["examples"]], language)

    def _post(self, request: dict[str, object]) -> bytes:
        body, deadline = b"", time.monotonic() + self.seconds
        try:
            url = httpx.URL(self.url)
            path = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
            with httpx.stream(
                "POST",
                url.copy_with(path=f"{path}/chat/completions"),
                json=request | ({"model": self.name} if self.name else {}),
                headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
                timeout=httpx.Timeout(self.seconds, connect=min(self.seconds, 5)),
                # Lines that are meant for this machine must not go through a proxy.
                trust_env=url.host not in ("localhost", "127.0.0.1", "::1"),
            ) as reply:
                if not reply.is_success:
                    raise DraftError(
                        f"The language model's server answered {reply.status_code}. The operator should "
                        "check SENSELINE_LLM_URL, SENSELINE_LLM_MODEL and SENSELINE_LLM_KEY."
                    )
                for chunk in reply.iter_bytes():
                    if len(body := body + chunk) > _MOST_BYTES:
                        raise DraftError("The language model's reply was no short definition.")
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("")
        except (httpx.ReadTimeout, httpx.WriteTimeout):
            raise DraftError(f"The language model did not answer in {self.seconds:g} seconds.") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):
            raise DraftError("The language model's server at SENSELINE_LLM_URL cannot be reached.") from None
        return body


def _plain(reply: str, word: str) -> str:
    """The first line that is more than a heading, without markup or the word that it defines."""
    lines = (" ".join(line.split()) for line in _MARKUP.sub("", _THOUGHTS.sub("", reply)).splitlines())
    heading = re.compile(rf"^(?:definition|\"?{re.escape(word)}\"?(?: \(\w+\.?\))?)(?: ?:| [–—-]|$) ?", re.I)
    text = next(filter(None, (heading.sub("", line) for line in lines if not line.endswith(":"))), "")
    text = "".join(x for x in text if x.isprintable() or x in "\u200c\u200d")
    return text[1:-1] if re.fullmatch(r'["“][^"“”]*["”]', text) else text


def has_language_model() -> bool:
    return bool(os.environ.get("SENSELINE_LLM_URL", "").strip())


def language_model() -> LanguageModel:
    """The operator's. Only the environment can name one, so that no request can send lines elsewhere."""
    url, name, key = (os.environ.get(f"SENSELINE_LLM_{part}", "").strip() for part in ("URL", "MODEL", "KEY"))
    if not url:
        message = "There is no language model to draft definitions. Its server is named in SENSELINE_LLM_URL."
        raise InputError(message, code="unavailable")
    return LanguageModel(url, name, key)
