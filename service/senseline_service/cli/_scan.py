"""`senseline scan`: index texts, scan their vocabulary, and write the leads."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rich import box
from rich.table import Column, Table

from senseline.base import InputError, Item, counted, listing
from senseline.client import start_scan
from senseline.export import write_table
from senseline_service.cli._client import Client, Data
from senseline_service.cli._out import new_results
from senseline_service.cli._printing import ERR, OUT, plain, print_warnings
from senseline_service.cli._progress import job_bar

_MOST_GROUPS = 4  # to print; of more, the first and the last


def _print_leads(leads: Sequence[Mapping[str, Any]]) -> None:
    def shares(sense: Mapping[str, Any]) -> dict[str, float | None]:
        groups = sense.get("groups") or [{"value": "share", "share": sense["share"]}]
        return {
            x["value"]: x["share"]
            for x in (groups if len(groups) <= _MOST_GROUPS else (groups[0], groups[-1]))
        }

    numbers = (Column(plain(title), justify="right") for title in ("score", *shares(leads[0]["senses"][0])))
    table = Table("word", *numbers, "sense", box=box.SIMPLE_HEAD, pad_edge=False)
    for lead in leads:
        sense = lead["senses"][0]
        cells = ("–" if share is None else f"{share:.0%}" for share in shares(sense).values())
        table.add_row(plain(lead["lemma"]), f"{lead['score']:.2f}", *cells, plain(sense["name"]))
    OUT.print(table)


def _follow(client: Client, path: str) -> Item:
    """It shows the first list as soon as there is one. An interrupt ends the scan, and keeps its leads."""
    told: list[Item] = []
    with job_bar() as update:

        def show(job: Item) -> None:
            client.check()
            update(
                job | {"message": f"{job['message']}: {counted(job['n_leads'], 'lead')}"}
                if job["n_read"]
                else job
            )
            if job["n_queued"] and job["spec"]["by"] and not told:
                told.extend(client.get(f"{path}/candidates", limit=min(job["n_queued"], 12))["items"])
                first = listing((x["lemma"] for x in told), 12)
                ERR.print(plain(f"Of {counted(job['n_candidates'], 'word')}, these are read first: {first}."))

        try:
            return client.wait(path, show)
        except KeyboardInterrupt:
            ERR.print("The scan was stopped. These are its leads so far.")
            return dict(client.get(path))


def run_scan(client: Client, data: Data, spec: Item, senses: Path | None, out: Path, top: int) -> None:
    corpus = client.corpus(data, out)
    if corpus["n_documents"]:  # or else the scan is refused
        documents = counted(corpus["n_documents"], "document")
        ERR.print(plain(f"{corpus['name']}: {corpus['n_tokens']:,} words in {documents}."))
    print_warnings(corpus["warnings"])
    try:
        path = start_scan(client, spec | {"corpus": corpus["id"]}, senses)
    except InputError:  # it would be left on the service with no use
        client.request("DELETE", f"/v1/corpora/{corpus['id']}")
        raise
    scan, leads = _follow(client, path), client.get(f"{path}/words", limit=top)
    if leads["items"]:
        _print_leads(leads["items"])
    if unlisted := client.get(f"{path}/unlisted")["items"]:
        OUT.print(
            plain(f"Words with no entry: {listing((x['lemma'] for x in unlisted), top)}."), soft_wrap=True
        )
    print_warnings(scan["warnings"])
    with new_results(out, [data.file, *filter(None, [senses])]) as draft:
        client.download(f"{path}/words?format=html", draft / "scan.html")
        client.download(f"{path}/words?format=csv", draft / "words.csv")
        if unlisted:
            write_table(unlisted, draft / "unlisted.csv")
        (draft / "scan.json").write_text(json.dumps(scan, indent=2, ensure_ascii=False), encoding="utf-8")
    OUT.print(
        f"{counted(leads['total'], 'lead')} in the {scan['n_read']:,} of {scan['n_candidates']:,} words "
        f"that were read. A lead is not yet a finding: read its lines in {out / 'scan.html'}",
        soft_wrap=True,
    )
