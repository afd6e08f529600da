"""schemathesis against openapi.yaml. The ids of real things let its requests get past the lookups."""

import os
import subprocess

from tests.support.api import Api
from tests.support.data import ENGLISH, ROOT
from tests.support.servers import BIN

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "unsupported_method",
]
SETTINGS = """
[parameters]
"path.dataset_id" = "{dataset_id}"
"path.experiment_id" = "{experiment_id}"
"path.tagger_id" = "{tagger_id}"
"path.secret" = "{secret}"
"path.run" = 1
"path.model" = 1

[[operations]]
include-name = "POST /v1/experiments"
parameters = {{ "body.dataset" = "{dataset_id}", "query.dry_run" = true }}

[[operations]]
include-path-regex = "/(line|projection)$"
parameters = {{ "query.lemma" = "bank", "query.id" = "bank.1" }}
"""


def test_no_request_gets_a_5xx_or_a_reply_outside_the_contract(deployed_service, tmp_path, pytestconfig):
    key = deployed_service.new_key("schemathesis")
    with Api(deployed_service.url, key) as api:
        dataset = api.upload(ENGLISH, language="en")
        made = {"experiment_id": api.run(dataset, algorithms=["rb", "kmeans"]), "tagger_id": api.fit(dataset)}
        known = {name: path.rpartition("/")[2] for name, path in made.items()} | {"dataset_id": dataset["id"]}
        known["secret"] = api.post("/v1/keys", json={"name": "x", "tagger": known["tagger_id"]}).json()["key"]
        (tmp_path / "schemathesis.toml").write_text(SETTINGS.format(**known))
        command = [BIN / "schemathesis", "run", ROOT / "openapi.yaml", f"--url={deployed_service.url}"]
        command += [f"--header=Authorization: Bearer {key}", f"--checks={','.join(CHECKS)}", "--seed=0"]
        examples = os.environ.get("EXAMPLES", 8 if pytestconfig.option.slow else 3)
        command += [f"--max-examples={examples}", "--suppress-health-check=all"]
        # Deleting comes last, or the other routes would find nothing.
        for methods in ("--exclude-method=DELETE", "--include-method=DELETE"):
            phases = f"--phases={os.environ.get('PHASES', 'examples,fuzzing')}"
            done = subprocess.run([*command, methods, phases], cwd=tmp_path, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout[-20_000:] + done.stderr
        for left in api.json("/v1/datasets")["items"]:
            api.delete(f"/v1/datasets/{left['id']}")
