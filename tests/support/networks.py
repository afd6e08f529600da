"""Small neural models, and a stand-in for the model hub on loopback."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from senseline.models.encoders import download, has_torch
from tests.support.servers import free_port

SMALL, MASKED = "sentence-transformers/all-MiniLM-L6-v2", "distilbert/distilbert-base-uncased"

needs_torch = pytest.mark.skipif(not has_torch(), reason="The extra neural is not installed.")


def folder_of(name):
    return download(name)


def offline(folder):
    """The settings of a machine with no model, whose hub does not answer."""
    return {"HF_HOME": str(folder / "hub"), "HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}


@contextmanager
def hub(folder, send=lambda stream, body: stream.write(body)):
    """Serves the folder's files under any model's name. Gives its address, and a list of its requests.

    `send` writes the weights, and may be slow or stop short.
    """
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append((self.command, self.path, self.headers["Range"]))
            path = folder / self.path.rpartition("/")[2]
            body = path.read_bytes() if "/resolve/" in self.path and path.is_file() else b""
            start = int((self.headers["Range"] or "0").removeprefix("bytes=").rstrip("-"))
            self.send_response(206 if start else 200 if body else 404)
            self.send_header("X-Repo-Commit", "1" * 40)
            self.send_header("Content-Length", str(len(body) - start))
            self.send_header(
                *(("ETag", hashlib.sha256(body).hexdigest()) if body else ("X-Error-Code", "EntryNotFound"))
            )
            self.end_headers()
            return body[start:]

        def do_GET(self):
            body = self.do_HEAD()
            with suppress(ConnectionError):
                send(self.wfile, body) if self.path.endswith(".safetensors") else self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
