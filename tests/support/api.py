"""A client that holds every reply to openapi.yaml."""

import re
from functools import cache

import httpx
import yaml
from jsonschema import Draft202012Validator

from tests.support.data import ROOT
from tests.support.servers import wait_for


@cache
def contract():
    return yaml.load((ROOT / "openapi.yaml").read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def validate(body, schema):
    Draft202012Validator(schema | {"components": contract()["components"]}).validate(body)


def _shortened(body):
    if isinstance(body, list):
        return body[:40]
    return {key: value[:40] if isinstance(value, list) else value for key, value in body.items()}


def _check(response):
    request = response.request
    assert response.status_code != 500, f"{request.method} {request.url}"
    media_type = response.headers.get("Content-Type", "").partition(";")[0]
    if response.is_error:
        assert media_type == "application/problem+json"
        response.read()
        return validate(response.json(), {"$ref": "#/components/schemas/Problem"})
    for template, operations in contract()["paths"].items():
        if re.fullmatch(
            re.sub(r"{\w+}", "[^/]+", template.replace("{sense_id}", "[0-9a-f]+")), request.url.path
        ):
            reply = operations[request.method.lower()]["responses"][str(response.status_code)]
            if "content" in reply and (schema := reply["content"][media_type].get("schema")):
                response.read()
                body = response.json()
                # Long lists are of one kind, and checking is slow.
                short = _shortened(body)
                validate(short, schema)


class Api(httpx.Client):
    def __init__(self, url, key=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        super().__init__(
            base_url=url, headers=headers, timeout=120, trust_env=False, event_hooks={"response": [_check]}
        )

    def json(self, path, **query):
        response = self.get(path, params=query)
        assert response.status_code == 200, response.text
        return response.json()

    def send_file(self, source, *, files=(), query=None, **options):
        """`source` is a path, or a name with its content."""
        named = source if isinstance(source, tuple) else (source.name, source.read_bytes())
        return self.post("/v1/datasets", files=[("file", named), *files], data=options, params=query)

    def upload(self, source, **options):
        """Returns the dataset. `source` may also be a list of occurrences."""
        if isinstance(source, list):
            response = self.post("/v1/datasets", json={"occurrences": source, **options})
        else:
            response = self.send_file(source, **options)
        assert response.status_code == 201, response.text
        return response.json()

    def start(self, dataset, **spec):
        """Returns the experiment's path."""
        response = self.post("/v1/experiments", json={"dataset": dataset["id"], **spec})
        assert response.status_code == 202, response.text
        return response.headers["Location"]

    def finish(self, path):
        def ended():
            job = self.json(path, wait=5)
            return job["status"] not in ("queued", "running") and job

        return wait_for(ended, path)

    def run(self, dataset, **spec):
        path = self.start(dataset, **spec)
        job = self.finish(path)
        assert job["status"] == "succeeded", job["error"]
        assert "failed" not in job["warning_codes"]
        return path

    def clusters(self, path, run, **query):
        return [item["cluster"] for item in self.json(f"{path}/runs/{run}/assignments", **query)["items"]]

    def fit(self, dataset, model="classic"):
        """Returns the tagger's path."""
        response = self.post("/v1/taggers", json={"dataset": dataset["id"], "model": model})
        assert response.status_code == 202, response.text
        job = self.finish(response.headers["Location"])
        assert (job["status"], job["warnings"]) == ("succeeded", []), job["error"]
        return response.headers["Location"]

    def induce(self, dataset, preset="classic", **spec):
        """Returns the induction's path."""
        response = self.post("/v1/inductions", json={"dataset": dataset["id"], "preset": preset, **spec})
        assert response.status_code == 202, response.text
        job = self.finish(response.headers["Location"])
        assert job["status"] == "succeeded", job["error"]
        return response.headers["Location"]

    def label(self, dataset, senses, annotator=None, **headers):
        """`senses` is by id."""
        body = {"labels": [{"id": id_, "sense": sense} for id_, sense in senses.items()]}
        named = {"annotator": annotator} if annotator else {}
        return self.post(f"/v1/datasets/{dataset['id']}/labels", json=body | named, headers=headers)

    def senses(self, dataset):
        return {x["id"]: x["sense"] for x in self.json(f"/v1/datasets/{dataset['id']}/occurrences")["items"]}
