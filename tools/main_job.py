"""`python tools/main_job.py`: check an installed Senseline on the system at hand. It needs no test tools."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil

EXAMPLES = Path(__file__).parent.parent / "examples"
SENSELINE = [sys.executable, "-P", "-c", "from senseline_service.cli import main; main()"]


def finished(api, path):
    job = api.get(path, params={"wait": 600}, timeout=660).raise_for_status().json()
    assert job["status"] == "succeeded", job
    assert "failed" not in job["warning_codes"], job["warnings"]
    return job


def start(api, name, **spec):
    files = {"file": (name, (EXAMPLES / name).read_bytes())}
    dataset = api.post("/v1/datasets", files=files, data={"language": "en"}).raise_for_status().json()
    return api.post("/v1/experiments", json={"dataset": dataset["id"], **spec}).headers["Location"]


def main_job(api):
    """The senses of an unlabelled word, and the paper's grid."""
    assert api.get("/app/main.js").headers["Content-Type"].startswith(("text/java", "application/java"))
    finished(api, path := start(api, "spring.tsv"))
    (entry,) = api.get(f"{path}/runs/1/entries").json()["items"]
    assert entry["verdict"] == "several", entry
    print("spring has senses of", [sense["n_lines"] for sense in entry["senses"]], "lines", flush=True)
    job = finished(api, path := start(api, "english.tsv", preset="broda-mazur"))
    print(
        api.get(f"{path}/metrics").json()["total"],
        "runs, with the warnings",
        job["warning_codes"],
        flush=True,
    )


def _cancel_frees_the_worker(api):
    path = start(api, "english.tsv", algorithms=[{"type": "rbr", "trials": 1000}], repeats=100, k=[5, 6, 7])
    while api.get(path).json()["stage"] != "cluster":
        time.sleep(0.1)
    api.post(f"{path}/cancel").raise_for_status()
    finished(api, start(api, "english.tsv", preset="classic"))


def main(folder):
    env = os.environ | {"SENSELINE_DATA_DIR": str(folder / "my data 100% żółć"), "PYTHONIOENCODING": "cp1252"}
    shown = subprocess.check_output([*SENSELINE, "inspect", EXAMPLES / "polish.tsv", "--json"], env=env)
    assert "ż" in str(json.loads(shown))
    command = [*SENSELINE, "serve", "--port=0", "--workers=1"]
    with subprocess.Popen(
        command, env=env | {"SENSELINE_LOG_LEVEL": "WARNING"}, stdout=subprocess.PIPE
    ) as service:
        try:
            url = service.stdout.readline().decode().split()[3]
            with httpx.Client(base_url=url, timeout=660, trust_env=False) as api:
                main_job(api)
                _cancel_frees_the_worker(api)
            workers = psutil.Process(service.pid).children(recursive=True)
        finally:
            service.kill()
    assert workers
    assert not psutil.wait_procs(workers, timeout=20)[1], "A killed service left orphans."
    subprocess.run(
        [*SENSELINE, "run", EXAMPLES / "spring.tsv", "--language=en", "--out", folder], env=env, check=True
    )
    print(f"All is well on {sys.platform}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        main(Path(temporary))
