"""`senseline run`: start an experiment, follow it, and write its files."""

from pathlib import Path
from typing import Any

from senseline_service.cli._client import Client, Data
from senseline_service.cli._entries import print_entries, write_entries
from senseline_service.cli._out import new_results
from senseline_service.cli._printing import (
    OUT,
    plain,
    print_metrics,
    print_models,
    print_warnings,
)
from senseline_service.cli._repeat import Spec, print_comparison, write_record

_MOST_IN_WORKBOOK = 100_000  # lines; more are slow to write and to open


def run_experiment(client: Client, data: Data, spec: Spec, out: Path, top: int) -> None:
    with client.dataset(data, out) as dataset:
        path = client.start("/v1/experiments", spec.fields | {"dataset": dataset["id"]})
    experiment = client.follow(path)
    with new_results(out, [data.file]) as draft:
        _report(client, path, experiment, dataset["n_occurrences"], draft, top)
        record = write_record(client.get(f"{path}/record"), data, draft)
        written = sorted(file.name for file in draft.iterdir())
    print_warnings(experiment["warnings"])
    if spec.record:
        print_comparison(spec.record, record)
    OUT.print(f"\nWrote to {out}: {', '.join(written)}.", soft_wrap=True)
    if "entries.html" in written:
        OUT.print(
            "For entries that are divided by part of speech, as in the explorer, use: senseline entries"
        )
        OUT.print(f"To read or print the entries, open {out / 'entries.html'}", soft_wrap=True)


def _report(client: Client, path: str, experiment: dict[str, Any], n_lines: int, out: Path, top: int) -> None:
    """Print the results, and write their files."""
    analysis, files = client.get(f"{path}/analysis"), {"analysis.json": "analysis"}
    if experiment["spec"]["algorithms"]:
        metrics = client.get(f"{path}/metrics", limit=top)
        best = f"runs/{metrics['items'][0]['run']}"
        print_metrics(metrics)
        files |= {f"metrics.{format}": f"metrics?format={format}" for format in ("csv", "xlsx", "md", "tex")}
        for format in ("csv", "xlsx") if n_lines <= _MOST_IN_WORKBOOK else ("csv",):
            files[f"assignments.{format}"] = f"{best}/assignments?format={format}"
        files |= {"metrics-by-word.csv": "metrics?by=word&format=csv", "clusters.json": f"{best}/clusters"}
        if metrics["total"] > 1 and any(item["model"] for item in metrics["items"]):
            files |= {f"table.{format}": f"table?format={format}" for format in ("csv", "xlsx", "md", "tex")}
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
    methods = client.get(f"{path}/methods")
    (out / "methods.txt").write_text(f"{methods['paragraph']}\n", encoding="utf-8")
    (out / "methods.bib").write_text(methods["bibtex"], encoding="utf-8")
    if experiment["spec"]["algorithms"]:
        if metrics["total"] == 1:
            print_entries(client, f"{path}/{best}")
        write_entries(client, f"{path}/{best}", out)
