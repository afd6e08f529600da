import json
import time

import pytest

from senseline.base import InputError
from senseline.dictionaries import Credit, DraftError, LanguageModel, language_model
from tests.support.servers import free_port
from tests.support.wordnets import completion, serving

EXAMPLES = ["Die Feder der Uhr ist gebrochen.", "Eine Feder\nhält die Tür zu."]


def draft(url, **settings):
    return LanguageModel(url, **settings).draft("Feder", "noun", EXAMPLES, "de")


def test_there_is_no_model_unless_the_operator_names_one(monkeypatch):
    monkeypatch.delenv("SENSELINE_LLM_URL", raising=False)
    with pytest.raises(InputError, match="SENSELINE_LLM_URL"):
        language_model()


@pytest.mark.parametrize("path", ["", "/v1/", "/v1/chat/completions"])
def test_the_request_has_the_examples_the_model_and_the_key(monkeypatch, path):
    asked = []
    with serving(lambda x: asked.append(x) or completion("ein Draht")) as url:
        for name, value in {"URL": url + path, "MODEL": "tiny", "KEY": "secret"}.items():
            monkeypatch.setenv(f"SENSELINE_LLM_{name}", value)
        assert language_model().draft("Feder", "noun", EXAMPLES, "de") == (
            "ein Draht",
            Credit("model", "tiny"),
        )
    (request,), body = asked, json.loads(asked[0].body)
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", "Bearer secret")
    assert body["model"] == "tiny"
    assert "in German" in body["messages"][0]["content"]
    assert "- Eine Feder hält die Tür zu." in body["messages"][1]["content"]


@pytest.mark.parametrize(
    "reply",
    [
        "<think>Hm.\nA spring.</think>\n\n**Feder** (noun): ein <b>Draht</b>\n\nMore?",
        'Here is the definition:\n"ein Draht"',
        "## Feder\n1. ein\x00 Draht",
    ],
)
def test_a_draft_is_plain_text(reply):
    with serving(lambda _: completion(reply)) as url:
        assert draft(url)[0] == "ein Draht"


def _trickle():
    for _ in range(100):
        time.sleep(0.05)
        yield b" "


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda _: (401, [b"bad key: secret"]), "answered 401"),
        (lambda _: (302, []), "answered 302"),
        (lambda _: (200, [b"<html>"]), "no chat completion"),
        (lambda _: (200, [b'{"choices": []}']), "no chat completion"),
        (lambda _: completion(None), "no chat completion"),
        (lambda _: completion("<think>still"), "no short definition"),
        (lambda _: completion("word " * 200), "no short definition"),
        (lambda _: (200, [b" " * 2_000_000]), "no short definition"),
        (lambda _: time.sleep(0.6) or completion("late"), "did not answer"),
        (lambda _: (200, _trickle()), "did not answer"),
    ],
)
def test_a_bad_reply_has_its_cause_and_shows_no_secret(answer, cause):
    with serving(answer) as url, pytest.raises(DraftError, match=cause) as error:
        draft(url, key="secret", seconds=0.3 if "answer" in cause.split() else 30)
    assert "secret" not in str(error.value)
    assert "127.0.0.1" not in str(error.value)


def test_a_server_that_is_not_there():
    with pytest.raises(DraftError, match="cannot be reached"):
        draft(f"http://127.0.0.1:{free_port()}")
