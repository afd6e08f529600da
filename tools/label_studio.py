"""`make label-studio`: take a real Label Studio through connect, predict, annotate, export and upload.

With `--record`, the requests that it sent are kept for tests/service/test_label_studio.py.
"""

import json
import logging
import secrets
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import httpx
from werkzeug import Request, Response
from werkzeug.serving import make_server

from tests.support.data import ENGLISH, ROOT, read_tsv
from tests.support.servers import environment, free_port, wait_for
from tests.support.services import Embedded

RECORDING = ROOT / "tests" / "service" / "label_studio_requests.json"
_PROGRAM = ROOT / ".cache" / "label-studio" / "bin" / "label-studio"
_SETTINGS = {
    "COLLECT_ANALYTICS": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "LATEST_VERSION_CHECK": "false",
    "LABEL_STUDIO_ENABLE_LEGACY_API_TOKEN": "true",
    # Its backend is on loopback.
    "SSRF_PROTECTION_ENABLED": "false",
    "ML_BLOCK_LOCAL_IP": "false",
}
_NEW = {"left": "Herons nest in the reeds on the", "target": "bank", "right": "of the river."}


@contextmanager
def label_studio(folder, password):
    port, token = free_port(), secrets.token_hex(20)
    command = [_PROGRAM, "start", "--no-browser", "--internal-host=127.0.0.1", f"--port={port}"]
    command += [f"--data-dir={folder}", "--username=test@example.invalid", f"--password={password}"]
    settings = _SETTINGS | {"LABEL_STUDIO_BASE_DATA_DIR": str(folder)}
    with ExitStack() as stack:
        log = stack.enter_context(folder.with_suffix(".log").open("w"))
        process = subprocess.Popen(
            [*command, f"--user-token={token}"], env=environment(**settings), stdout=log, stderr=log
        )
        stack.callback(lambda: (process.terminate(), process.wait()))
        client = httpx.Client(
            base_url=f"http://127.0.0.1:{port}",
            headers={"Authorization": f"Token {token}"},
            timeout=120,
            trust_env=False,
        )

        def answers():
            assert process.poll() is None, folder.with_suffix(".log").read_text()
            with suppress(httpx.TransportError):
                return client.get("/health").is_success

        wait_for(answers, "Label Studio")
        yield stack.enter_context(closing(client)), token


@contextmanager
def recorder(url, seen):
    """A proxy in front of Senseline. It yields its own address."""

    @Request.application
    def forward(request):
        headers = {
            name: request.headers[name]
            for name in ("Authorization", "Content-Type")
            if name in request.headers
        }
        reply = httpx.request(
            request.method,
            url + request.path,
            headers=headers,
            content=request.data,
            timeout=120,
            trust_env=False,
        )
        call = request.path.rpartition("/")[2]
        seen.append(
            {
                "method": request.method,
                "call": call,
                "body": request.get_json(silent=True),
                "status": reply.status_code,
            }
        )
        return Response(reply.content, reply.status_code, content_type=reply.headers["Content-Type"])

    server = make_server("127.0.0.1", 0, forward, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"127.0.0.1:{server.port}"
    server.shutdown()


def round_trip(api, studio, proxy, kind):
    def call(method, path, **options):
        reply = studio.request(method, f"/api/{path}", **options)
        assert reply.is_success, f"{path}: {reply.text}"
        return reply.json() if reply.content else None

    rows = [row for row in read_tsv(ENGLISH) if row["lemma"] == "bank"]
    gold = {row["id"]: row["sense"] for row in rows}
    dataset = api.upload(
        [x | {"sense": x["sense"] if i % 2 else None} for i, x in enumerate(rows)], language="en"
    )
    tagger = api.fit(dataset)
    issued = api.post("/v1/keys", json={"name": kind, "tagger": tagger.rpartition("/")[2]}).json()
    config = api.get(f"{tagger}/labelstudio/config", params={"kind": kind}).text
    project = call("POST", "projects", json={"title": kind, "label_config": config})["id"]
    url = issued["label_studio_url"].replace(api.base_url.netloc.decode(), proxy)
    assert call("POST", "ml", json={"project": project, "url": url, "title": "Senseline"})["state"] == "CO"

    tasks = api.json(f"{tagger}/queue", per_word=3, format="labelstudio", kind=kind)
    new = {"text": " ".join(_NEW.values())} if kind == "spans" else _NEW
    call("POST", f"projects/{project}/import", json=[*tasks, {"data": new | {"lemma": "bank"}}])
    ask = {"id": "retrieve_tasks_predictions", "project": project}
    call("POST", "dm/actions", params=ask, json={"selectedItems": {"all": True, "excluded": []}})
    *own, other = call("GET", "tasks", params={"project": project, "fields": "all"})["tasks"]
    assert [task["total_predictions"] for task in (*own, other)] == [1] * 4

    def annotation(task, sense):
        (result,) = task["predictions"][0]["result"]
        return {"result": [result | {"value": result["value"] | {result["type"]: [sense]}}]}

    ids = [task["data"]["id"] for task in own]
    wrong = next(sense for sense in gold.values() if sense != gold[ids[0]])
    given = zip((*own, other), (wrong, gold[ids[1]], gold[ids[2]], "river"), strict=True)
    made = [
        call("POST", f"tasks/{task['id']}/annotations", json=annotation(task, sense))["id"]
        for task, sense in given
    ]
    call("PATCH", f"annotations/{made[0]}", json=annotation(own[0], gold[ids[0]]))
    call("DELETE", f"annotations/{made[2]}")
    call("POST", f"ml/{call('GET', 'ml', params={'project': project})[0]['id']}/train", json={})
    senses = api.senses(dataset)
    assert [senses[id_] for id_ in ids] == [gold[ids[0]], gold[ids[1]], None]
    assert [x["left"] for x in api.json(f"{tagger}/examples")["items"]] == [_NEW["left"]]

    export = studio.get(f"/api/projects/{project}/export", params={"exportType": "JSON"}).content
    uploaded = api.upload(("export.json", export), language="en")
    lines = api.json(f"/v1/datasets/{uploaded['id']}/occurrences")["items"]
    expected = {(x["left"], x["sense"]) for x in rows if x["id"] in ids[:2]} | {(_NEW["left"], "river")}
    assert {(x["left"], x["sense"]) for x in lines} == expected
    return issued["key"]


def main():
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    recorded, password = {}, secrets.token_hex(8)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        service = stack.enter_context(Embedded(Path(folder) / "senseline", 1))
        service.api.headers["Authorization"] = f"Bearer {service.new_key('owner')}"
        studio, token = stack.enter_context(label_studio(Path(folder) / "studio", password))
        hidden = [token, password]
        for kind in ("spans", "choices"):
            with recorder(service.url, recorded.setdefault(kind, [])) as proxy:
                hidden.append(round_trip(service.api, studio, proxy, kind))
            assert all(request["status"] < 300 for request in recorded[kind]), recorded[kind]
            print(f"{kind}: {len(recorded[kind])} requests, all answered")
        assert not any(secret in service.log.read_text() for secret in hidden)
    if "--record" in sys.argv:
        text = json.dumps(recorded, indent=1)
        for secret in hidden:
            text = text.replace(secret, "a-secret-of-label-studio")
        RECORDING.write_text(text + "\n")


if __name__ == "__main__":
    main()
