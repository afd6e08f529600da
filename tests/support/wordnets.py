"""Excerpts of the real wordnets, which are too large to read in every test run, and a server for files."""

import json
import lzma
import re
import threading
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.data import shared

_WORDS = {
    "oewn": "spring|bank|river|earmark|light|room|drawing room|bench|sofa|castle|lock|zipper",
    "omw-nl": "bank",
    "omw-pl": "zamek",
}


def _elements(text, tag):
    """By id. The file has each at one indent."""
    parts = (f"<{tag} {part}" for part in text.split(f"\n    <{tag} ")[1:])
    return {part[len(tag) + 6 : part.index('"', len(tag) + 6)]: part for part in parts}


@cache
def _excerpt(name):
    text = lzma.decompress(shared(f"wordnets/{name}.xml.xz").read_bytes()).decode()
    first, middle = text.index("\n    <LexicalEntry "), text.index("\n    <Synset ")
    end = re.compile(r"<SyntacticBehaviour |</Lexicon>").search(text, text.rindex("<Synset ")).start()
    entries, synsets = _elements(text[first:middle], "LexicalEntry"), _elements(text[middle:end], "Synset")
    named = re.compile(rf'<Lemma writtenForm="(?:{_WORDS[name]})"').search
    wanted = {id_ for entry in filter(named, entries.values()) for id_ in re.findall('synset="(.*?)"', entry)}
    wanted |= {id_ for own in wanted for id_ in re.findall('hypernym" target="(.*?)"', synsets[own])}
    members = (
        x for x in entries.values() if any(y[: y.index('"')] in wanted for y in x.split('synset="')[1:])
    )
    return "\n".join(
        [text[:first], *members, *map(synsets.get, sorted(wanted)), "</Lexicon></LexicalResource>"]
    )


def use_real_wordnets(monkeypatch, folder, *names):
    for name in names:
        (folder / f"{name}.xml").write_text(_excerpt(name), encoding="utf-8")
    monkeypatch.setenv("SENSELINE_WORDNETS", ",".join(str(folder / f"{name}.xml") for name in names))


def completion(text):
    """An answer in the OpenAI chat protocol."""
    return 200, [json.dumps({"choices": [{"message": {"role": "assistant", "content": text}}]}).encode()]


@contextmanager
def serving(answer):
    """`answer` takes the request's handler, with its `body`, and gives a status and the reply's chunks."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, chunks = answer(self)
            self.send_response(status)
            self.end_headers()
            for chunk in chunks:
                self.wfile.write(chunk)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # the client may have given up
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
