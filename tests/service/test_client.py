import inspect
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pandas as pd
import pytest

import senseline
from tests.support.data import ENGLISH, ROOT, read_tsv
from tests.support.servers import free_port

SPEC = {"models": [{"type": "bow", "weighting": ["tfidf", "pmi"]}], "algorithms": ["agglo"], "stability": 0}
NEW = [{"left": "Reeds line the", "target": "bank", "right": "here."}]


def both(service, path=ENGLISH, **options):
    client = senseline.connect(service.url, service.key)
    return (
        client,
        client.read_dataset(path, language="en", **options),
        senseline.read_dataset(path, language="en", **options),
    )


def same_on_shared_fields(remote, local):
    assert len(remote) == len(local) > 0
    for ours, theirs in zip(remote, local, strict=True):
        assert {name: ours[name] for name in theirs} == theirs


@pytest.mark.parametrize("name", ["Results", "Tagger", "Contrast"])
def test_remote_objects_have_the_librarys_methods(name):
    local, remote = getattr(senseline, name), getattr(senseline, f"Remote{name}")
    for method, function in inspect.getmembers(local, inspect.isfunction):
        if not method.startswith("_") and method != "save":
            assert list(inspect.signature(getattr(remote, method)).parameters) == list(
                inspect.signature(function).parameters
            )


def test_an_experiment_equals_the_librarys(service, tmp_path):
    client, there, here = both(service)
    remote, local = client.run_experiment(there, SPEC), senseline.run_experiment(here, SPEC)
    assert there.lines("bank", sense="river") == here.lines("bank", sense="river")
    for name in (
        "metrics",
        "baselines",
        "table",
        "clusters",
        "verdicts",
        "entries",
        "separability",
        "methods",
    ):
        assert getattr(remote, name)() == getattr(local, name)(), name
    assert remote.metrics(by="word") == local.metrics(by="word")
    assert remote.assignments(2, lemma="bank", cluster=1, text=True) == local.assignments(
        2, lemma="bank", cluster=1, text=True
    )
    assert (remote.record()["data"], remote.spec) == (local.record()["data"], local.spec)
    same_on_shared_fields(remote.sample(1, size=20), local.sample(1, size=20))
    assert remote.purity(1, size=20)["purity"] == local.purity(1, {}, size=20)["purity"]
    remote.write_table(tmp_path / "a.md", "nmi"), local.write_table(tmp_path / "b.md", "nmi")
    assert (tmp_path / "a.md").read_text() == (tmp_path / "b.md").read_text()
    assert client.results(remote.id)._repr_html_() == local._repr_html_()
    (
        service.api.json(f"/v1/experiments/{remote.id}/record"),
        service.api.json(f"/v1/experiments/{remote.id}/table"),
    )
    there.delete()
    with pytest.raises(senseline.ServiceError) as caught:
        remote.metrics()
    assert caught.value.status == 404


def test_a_tagger_and_a_contrast_equal_the_librarys(embedded_service):
    client, there, here = both(embedded_service, sense_column="-")
    senses = [{"lemma": "bank", "sense": "river", "definition": "land beside water"}]
    there.add_senses(senses)
    remote, local = (
        client.fit_tagger(there, "classic"),
        senseline.fit_tagger(here.with_senses(senses), "classic"),
    )
    for tagger in (remote, local):
        tagger.label({"bank.1": "river", "bank.30": "money"})
    for ask in (
        lambda x: x.queue(3),
        lambda x: x.assignments("bank", sense="money"),
        lambda x: x.predict(NEW),
    ):
        assert [(x["id"], x.get("suggested", x["sense"])) for x in ask(remote)] == [
            (x["id"], x.get("suggested", x["sense"])) for x in ask(local)
        ]
    client, there, here = both(embedded_service, ROOT / "examples" / "periods.tsv")
    fields = {"bins": [1980], "preset": "classic"}
    remote, local = (
        client.run_contrast(there, "year", **fields),
        senseline.run_contrast(here, "year", **fields),
    )
    assert (remote.shares(), remote.sample(), remote._repr_html_()) == (
        local.shares(),
        local.sample(),
        local._repr_html_(),
    )


def test_frames_corpora_agreement_and_errors(embedded_service, tmp_path):
    frame = pd.DataFrame(read_tsv(ENGLISH)).assign(second=lambda x: x.sense.shift())
    with senseline.connect(embedded_service.url) as client:
        there, here = client.make_dataset(frame, language="en"), senseline.make_dataset(frame, language="en")
        assert there.lines() == here.lines()
        assert (
            client.agreement(there, ["sense", "second"])["overall"]
            == senseline.agreement(here, ["sense", "second"])["overall"]
        )
        (tmp_path / "corpus.txt").write_text("\n".join(frame.left + " " + frame.right))
        model = {"type": "second_order", "corpus": client.read_corpus(tmp_path / "corpus.txt", language="en")}
        assert client.run_experiment(there, models=[model], algorithms=["kmeans"]).metrics()[0]["complete"]
        with pytest.raises(senseline.InputError) as caught:
            client.run_experiment(there, preset="brda-mazur")
        assert caught.value.field == "preset"
    with pytest.raises(senseline.ServiceError, match="No answer"):
        senseline.connect(f"127.0.0.1:{free_port()}").dataset("x")


@contextmanager
def losing_replies(url):
    """A proxy that passes each request on, and hangs up on the first of each method and path."""
    seen = set()

    class Proxy(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = httpx.request(
                self.command,
                url + self.path,
                content=body,
                headers=dict(self.headers) | {"Host": url[7:]},
                trust_env=False,
                timeout=60,
            )
            if len(seen) < 1 or (self.command, self.path) in seen:
                self.send_response(reply.status_code)
                self.send_header("Content-Type", reply.headers["Content-Type"])
                self.end_headers()
                self.wfile.write(reply.content)
            seen.add((self.command, self.path))

        do_GET = do_POST = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_lost_reply_starts_no_second_job_and_repeats_no_label(embedded_service):
    _, there, _ = both(embedded_service)
    with losing_replies(embedded_service.url) as url:
        client = senseline.connect(url)
        dataset = client.dataset(there.id)
        assert len(client.run_experiment(dataset, SPEC).metrics()) == 2
        with pytest.raises(senseline.ServiceError, match="No answer"):
            dataset.label({"bank.1": "other"})
    assert embedded_service.api.json("/v1/experiments", dataset=there.id)["total"] == 1
    assert embedded_service.api.json(f"/v1/datasets/{there.id}/labels")["total"] == 1
