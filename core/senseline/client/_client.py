"""The functions of the library, as methods of a connection."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self
from urllib.parse import quote
from warnings import warn

from senseline.base import Item, progress_bar
from senseline.client._connection import Connection, http_client
from senseline.client._remote import (
    RemoteContrast,
    RemoteCorpus,
    RemoteDataset,
    RemoteResults,
    RemoteScan,
    RemoteSenseSets,
    RemoteTagger,
    finished,
)
from senseline.client._upload import start_scan, upload, upload_corpus
from senseline.corpus import line_item, make_dataset, rows_of

_Path = str | PathLike[str]


class Client:
    """What `connect` returns. A call that starts a job returns when the job has succeeded."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.http.close()

    def read_dataset(
        self, path: _Path, *, key: _Path | None = None, labels: Iterable[_Path] = (), **options: Any
    ) -> RemoteDataset:
        if isinstance(options.get("lemmas"), list | tuple):
            options["lemmas"] = ",".join(map(str, options["lemmas"]))
        with progress_bar("Reading", 1) as bar:

            def show(share: float) -> None:
                bar.update(share - bar.n)

            found = upload(
                self._connection,
                Path(path),
                Path(key) if key else None,
                list(map(Path, labels)),
                options,
                show,
            )
        return RemoteDataset(self._connection, f"/v1/datasets/{found['id']}", found)

    def make_dataset(
        self, occurrences: Any, *, name: str | None = None, language: str | None = None, **options: Any
    ) -> RemoteDataset:
        local = make_dataset(occurrences, name=name, language=language, **options)
        for notice in local.info.warnings:
            warn(notice, stacklevel=2)
        with TemporaryDirectory() as folder:
            with (path := Path(folder, "dataset.jsonl")).open("w", encoding="utf-8") as file:
                file.writelines(f"{json.dumps(line_item(line))}\n" for line in local.occurrences)
            return self.read_dataset(path, name=name, language=language, format="json", encoding="utf-8")

    def read_corpus(self, path: _Path, **options: Any) -> RemoteCorpus:
        own = upload_corpus(self._connection, Path(path), options)
        return RemoteCorpus(self._connection, own, finished(self._connection, own, cancel=True))

    def agreement(self, dataset: RemoteDataset, between: Sequence[str]) -> Item:
        path, query = f"/v1/datasets/{dataset.id}/agreement", {"between": ",".join(between)}
        return {
            **self._connection.get(path, limit=0, **query),
            "items": list(self._connection.items(path, **query)),
        }

    def _run(
        self, plural: str, dataset: RemoteDataset, spec: Mapping[str, Any]
    ) -> tuple[Connection, str, Item]:
        path = self._connection.start(f"/v1/{plural}", {**spec, "dataset": dataset.id})
        return self._connection, path, finished(self._connection, path, cancel=True)

    def run_experiment(
        self, dataset: RemoteDataset, spec: Mapping[str, Any] | None = None, **fields: Any
    ) -> RemoteResults:
        return RemoteResults(*self._run("experiments", dataset, {**(spec or {}), **fields}))

    def induce_senses(
        self,
        dataset: RemoteDataset,
        lemmas: Sequence[str] | str | None = None,
        *,
        experiment: RemoteResults | None = None,
        **fields: Any,
    ) -> RemoteSenseSets:
        spec = {"lemmas": lemmas, "experiment": experiment and experiment.id, **fields}
        return RemoteSenseSets(
            self._connection, f"/v1/datasets/{dataset.id}", self._run("inductions", dataset, spec)[2]
        )

    def fit_tagger(self, dataset: RemoteDataset, model: Any = None) -> RemoteTagger:
        return RemoteTagger(*self._run("taggers", dataset, {"model": model}))

    def run_contrast(
        self,
        dataset: RemoteDataset,
        by: str,
        *,
        tagger: RemoteTagger | None = None,
        experiment: RemoteResults | None = None,
        **fields: Any,
    ) -> RemoteContrast:
        sources = {"tagger": tagger and tagger.id, "experiment": experiment and experiment.id}
        return RemoteContrast(*self._run("contrasts", dataset, {"by": by, **sources, **fields}))

    def run_scan(
        self, corpus: RemoteCorpus, by: str | None = None, *, senses: Any = None, **fields: Any
    ) -> RemoteScan:
        file = Path(senses) if isinstance(senses, str | PathLike) else None
        rows = None if file or senses is None else rows_of(senses)
        path = start_scan(self._connection, {"corpus": corpus, "by": by, "senses": rows, **fields}, file)
        return RemoteScan(self._connection, path, finished(self._connection, path, cancel=True))

    def _open(self, plural: str, id: str) -> tuple[Connection, str, Item]:
        path = f"/v1/{plural}/{quote(id, safe='')}"
        found = (
            self._connection.get(path)
            if plural == "datasets"
            else finished(self._connection, path, cancel=False)
        )
        return self._connection, path, found

    def dataset(self, id: str) -> RemoteDataset:
        """One that the service has already. The next ones are the same for jobs."""
        return RemoteDataset(*self._open("datasets", id))

    def corpus(self, id: str) -> RemoteCorpus:
        return RemoteCorpus(*self._open("corpora", id))

    def scan(self, id: str) -> RemoteScan:
        return RemoteScan(*self._open("scans", id))

    def results(self, id: str) -> RemoteResults:
        return RemoteResults(*self._open("experiments", id))

    def tagger(self, id: str) -> RemoteTagger:
        return RemoteTagger(*self._open("taggers", id))

    def contrast(self, id: str) -> RemoteContrast:
        return RemoteContrast(*self._open("contrasts", id))


def connect(url: str, key: str | None = None, *, patience: float = 60) -> Client:
    """A client of the service at `url`. The default key is SENSELINE_API_KEY.

    A request that is safe to repeat is tried again for up to `patience` seconds, so a job outlasts a restart.
    """
    return Client(Connection(http_client(url, key or os.environ.get("SENSELINE_API_KEY")), patience))
