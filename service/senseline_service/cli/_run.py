"""`senseline run`: start an experiment, follow it, and write its files."""

import json
import time
from pathlib import Path
from typing import Any

import click
import yaml
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from senseline_service.cli._client import Client
from senseline_service.cli._entries import print_entries, write_entries
from senseline_service.cli._printing import (
    ERR,
    OUT,
    plain,
    print_forms,
    print_metrics,
    print_models,
    print_warnings,
)

_MOST_IN_WORKBOOK = 100_000  # lines; more are slow to write and to open


def read_spec(path: Path) -> dict[str, Any]:
    try:
        spec = (yaml.safe_load if path.suffix.lower() in (".yaml", ".yml") else json.loads)(path.read_bytes())
        json.dumps(spec, allow_nan=False)
    except (ValueError, TypeError, yaml.YAMLError) as error:
        raise click.ClickException(f"{path} is not a valid spec: {error}") from None
    if not isinstance(spec, dict):
        raise click.ClickException(f'{path} must hold an object, such as {{"preset": "broda-mazur"}}.')
    return spec


def run_experiment(
    client: Client, dataset: dict[str, Any], spec: dict[str, Any], out: Path, top: int
) -> None:
    words = len(dataset["words"])
    ERR.print(f"{dataset['name']}: {dataset['n_occurrences']:,} lines of {words:,} word{'s' * (words > 1)}.")
    print_forms(dataset)
    print_warnings(dataset["warnings"])
    try:
        started = client.request("POST", "/v1/experiments", json=spec | {"dataset": dataset["id"]})
    except click.ClickException:
        client.request("DELETE", f"/v1/datasets/{dataset['id']}")
        raise
    path = f"/v1/experiments/{started.json()['id']}"
    try:
        experiment = _follow(client, path)
    except KeyboardInterrupt:
        client.request("POST", f"{path}/cancel")
        raise
    if experiment["status"] != "succeeded":
        raise click.ClickException(experiment["error"] or f"The experiment was {experiment['status']}.")
    analysis, files = client.get(f"{path}/analysis"), {"analysis.json": "analysis"}
    if experiment["spec"]["algorithms"]:
        metrics = client.get(f"{path}/metrics", limit=top)
        best = f"runs/{metrics['items'][0]['run']}"
        print_metrics(metrics)
        files |= {f"metrics.{format}": f"metrics?format={format}" for format in ("csv", "xlsx", "md", "tex")}
        for format in ("csv", "xlsx") if dataset["n_occurrences"] <= _MOST_IN_WORKBOOK else ("csv",):
            files[f"assignments.{format}"] = f"{best}/assignments?format={format}"
        files |= {"metrics-by-word.csv": "metrics?by=word&format=csv", "clusters.json": f"{best}/clusters"}
    elif analysis["models"]:
        print_models(analysis["models"], top)
    if experiment["spec"]["separability"]:
        files |= {
            f"separability-by-{by}.csv": f"separability?by={by}&format=csv" for by in ("model", "sense")
        }
    if analysis["runs"] or analysis["models"]:
        OUT.print(plain(" ".join(analysis["conclusion"])), width=min(OUT.width, 100))
    for name, route in files.items():
        client.download(f"{path}/{route}", out / name)
    (out / "experiment.json").write_text(
        json.dumps(experiment, indent=2, ensure_ascii=False), encoding="utf-8"
    )
    written = list(files)
    if experiment["spec"]["algorithms"]:
        if metrics["total"] == 1:
            print_entries(client, f"{path}/{best}")
        written += write_entries(client, f"{path}/{best}", out)
    print_warnings(experiment["warnings"])
    OUT.print(f"\nWrote to {out}: {', '.join(sorted(written))}.", soft_wrap=True)
    if "entries.html" in written:
        OUT.print(f"To read or print the entries, open {out / 'entries.html'}", soft_wrap=True)


def _follow(client: Client, path: str) -> Any:
    columns = (TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with Progress(*columns, console=ERR, transient=True) as bar:
        task, announced = bar.add_task("", total=None), False
        while (job := client.get(path))["status"] in ("queued", "running"):
            client.check()
            stage = job.get("message") or "Waiting for a worker"
            if job["stage"] == "download" and stage.endswith(" MB") and not announced:
                announced = True
                ERR.print(stage)  # the bar does not show in a pipe or a log
            bar.update(
                task, description=stage, completed=job["progress"]["done"], total=job["progress"]["total"]
            )
            time.sleep(0.1)
    return job
