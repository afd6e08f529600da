"""Datasets and jobs on a service, with the methods of their namesakes in the library."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote
from warnings import warn

from senseline.base import Item, Items, Notice, progress_bar, unknown
from senseline.client._connection import Connection
from senseline.corpus import lines_of, rows_of, senses_by_id
from senseline.export import Entries, contrast_html, entry_format_of, format_of, runs_html, tagger_html

_SHOWN_ENTRIES = 10
_Path = str | PathLike[str]
_Variables = Mapping[str, object] | None


def _filter(labelled: bool | None, search: str | None, variables: _Variables) -> Item:
    pairs = [f"{name}={value}" for name, value in (variables or {}).items()]
    return {"labelled": labelled, "search": search, "variable": pairs or None}


class _Remote:
    """`info` is the service's latest description of it."""

    def __init__(self, connection: Connection, path: str, info: Item) -> None:
        self._connection, self._path, self.info = connection, path, info
        self.id: str = info["id"]

    @property
    def warnings(self) -> list[Notice]:
        return list(map(Notice, self.info["warning_codes"], self.info["warnings"]))

    def _items(self, route: str, **query: Any) -> Items:
        return Items(self._connection.items(f"{self._path}/{route}", **query))

    def _get(self, route: str, **query: Any) -> Any:
        return self._connection.get(f"{self._path}/{route}", **query)

    def _write(self, route: str, path: _Path, **query: Any) -> None:
        self._connection.download(f"{self._path}/{route}", path, **query)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


class _Stored(_Remote):
    def delete(self) -> None:
        """Remove it from the service, with all that was computed from it."""
        self._connection.request("DELETE", self._path)


class RemoteDataset(_Stored):
    """Unlike a dataset in memory, it is changed in place: all callers share one log of labels."""

    def __len__(self) -> int:
        return int(self.info["n_occurrences"])

    def lines(
        self,
        lemma: str | None = None,
        *,
        sense: str | None = None,
        labelled: bool | None = None,
        search: str | None = None,
        variables: _Variables = None,
    ) -> Items:
        return self._items("occurrences", lemma=lemma, sense=sense, **_filter(labelled, search, variables))

    def senses(self) -> Items:
        return self._items("senses")

    def _change(self, route: str, **arguments: Any) -> Item:
        reply = self._connection.request("POST", f"{self._path}/{route}", **arguments).json()
        self.info = self._connection.get(self._path)
        return dict(reply)

    def label(
        self, labels: Mapping[str, str | None], *, annotator: str | None = None, independent: bool = False
    ) -> None:
        self._change(
            "labels",
            json={"labels": senses_by_id(labels), "annotator": annotator, "independent": independent},
        )

    def add_senses(self, senses: Any) -> None:
        """From a file, a frame or dictionaries."""
        if isinstance(senses, str | PathLike):
            reply = self._change("senses", files={"file": (Path(senses).name, Path(senses).read_bytes())})
        else:
            reply = self._change("senses", json={"senses": rows_of(senses)})
        warn_of(reply)

    def rename(self, lemma: str, old: str | Sequence[str], new: str) -> None:
        self._change(
            "senses/rename",
            json={"lemma": lemma, "from": [old] if isinstance(old, str) else list(old), "to": new},
        )


class RemoteCorpus(_Stored, str):
    """As a string it is its id, to give as a model's option `corpus`."""

    def __new__(cls, connection: Connection, path: str, info: Item) -> Self:
        return super().__new__(cls, info["id"])

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A spec that names it can be copied without the connection."""
        return str, (self.id,)

    def words(
        self, search: str | None = None, *, sort: str = "-frequency", content_only: bool = False
    ) -> Items:
        return self._items("words", search=search, sort=sort, content_only=content_only)

    def concordance(self, lemmas: str | Sequence[str] | None = None, **options: Any) -> RemoteDataset:
        found = self._connection.post("/v1/datasets", {"corpus": self.id, "lemmas": lemmas, **options})
        return RemoteDataset(self._connection, f"/v1/datasets/{found['id']}", found)


def warn_of(reply: Mapping[str, Any]) -> None:
    for notice in map(Notice, reply["warning_codes"], reply["warnings"]):
        warn(notice, stacklevel=3)


def finished(connection: Connection, path: str, *, cancel: bool) -> Item:
    with progress_bar("Waiting for a worker", 1) as bar:

        def show(job: Item) -> None:
            bar.set_description(job["message"] or "Waiting for a worker", refresh=False)
            bar.update(job["progress"]["done"] / max(job["progress"]["total"], 1) - bar.n)

        return connection.wait(path, show, cancel=cancel)


class _Job(_Stored):
    @property
    def spec(self) -> Item:
        return {name: value for name, value in self.info["spec"].items() if name != "dataset"}


class _Learning(_Job):
    def label(self, labels: Mapping[str, str | None]) -> None:
        """Give the dataset's lines senses, by id, and wait until they are taken in."""
        self._connection.post(f"/v1/datasets/{self.info['dataset']}/labels", {"labels": senses_by_id(labels)})
        self.info = finished(self._connection, self._path, cancel=False)


class RemoteResults(_Job):
    def metrics(self, *, by: str = "run", average: str = "weighted", sort: str = "ari") -> Items:
        items = self._items("metrics", by=by, average=average, sort=sort)
        if by == "word":
            places = {lemma: place for place, lemma in enumerate(self.record()["data"]["words"])}
            items.sort(key=lambda item: (item["run"], places[item["lemma"]]))
        return items

    def baselines(self, *, average: str = "weighted") -> dict[str, Item]:
        return dict(self._get("metrics", average=average, limit=0)["baselines"])

    def table(
        self, measure: str | None = None, *, model: str | None = None, average: str = "weighted"
    ) -> Items:
        found = self._get("table", measure=measure, model=model, average=average)
        return Items({name: item[name] for name in found["columns"]} for item in found["items"])

    def assignments(
        self,
        run: int = 1,
        *,
        repeat: int = 1,
        lemma: str | None = None,
        sense: str | None = None,
        cluster: int | None = None,
        labelled: bool | None = None,
        search: str | None = None,
        variables: _Variables = None,
        text: bool = False,
    ) -> Items:
        chosen = {"lemma": lemma, "sense": sense, "cluster": cluster} | _filter(labelled, search, variables)
        return self._items(f"runs/{run}/assignments", repeat=repeat, text=text, **chosen)

    def clusters(self, run: int = 1, *, repeat: int = 1) -> Items:
        return self._items(f"runs/{run}/clusters", repeat=repeat)

    def verdicts(self, run: int = 1) -> Items:
        return self._items(f"runs/{run}/verdicts")

    def entries(self, run: int = 1, *, repeat: int = 1) -> Entries:
        return Entries(self._items(f"runs/{run}/entries", repeat=repeat))

    def sample(self, run: int, *, size: int = 200, seed: int = 0, repeat: int = 1) -> Items:
        return self._items(f"runs/{run}/sample", size=size, seed=seed, repeat=repeat)

    def purity(
        self,
        run: int,
        labels: Mapping[str, str | None] | None = None,
        *,
        size: int = 200,
        seed: int = 0,
        repeat: int = 1,
    ) -> Item:
        """Any `labels` are added to the dataset first."""
        if labels is not None:
            self._connection.post(
                f"/v1/datasets/{self.info['dataset']}/labels", {"labels": senses_by_id(labels)}
            )
        return dict(self._get(f"runs/{run}/purity", size=size, seed=seed, repeat=repeat))

    def separability(self, *, by: str = "model") -> Items:
        return self._items("separability", by=by)

    @property
    def analysis(self) -> Item:
        return dict(self._get("analysis"))

    def compare_ranking(self, ranking: Sequence[str | int]) -> Items:
        body = {"ranking": list(ranking)}
        return Items(self._connection.post(f"{self._path}/analysis/ranking", body, repeatable=True)["items"])

    def methods(self) -> Item:
        return dict(self._get("methods"))

    def record(self) -> Item:
        return dict(self._get("record"))

    def write_metrics(
        self, path: _Path, *, by: str = "run", average: str = "weighted", sort: str = "ari"
    ) -> None:
        self._write("metrics", path, by=by, average=average, sort=sort, format=format_of(path))

    def write_table(
        self, path: _Path, measure: str | None = None, *, model: str | None = None, average: str = "weighted"
    ) -> None:
        self._write("table", path, measure=measure, model=model, average=average, format=format_of(path))

    def write_assignments(self, run: int, path: _Path, *, repeat: int = 1) -> None:
        self._write(f"runs/{run}/assignments", path, repeat=repeat, format=format_of(path, "key"))

    def write_entries(self, run: int, path: _Path, *, format: str | None = None, repeat: int = 1) -> None:
        self._write(f"runs/{run}/entries", path, repeat=repeat, format=entry_format_of(path, format))

    def _repr_html_(self) -> str:
        if not self.spec["algorithms"]:
            return self.separability()._repr_html_()
        return runs_html(self.metrics(), self.baselines(), self.warnings)


class _RemoteLearner(_Remote):
    def queue(self, per_word: int = 10, *, lemma: str | None = None) -> Items:
        return self._items("queue", per_word=per_word, lemma=lemma)

    def suspects(self, lemma: str | None = None) -> Items:
        return self._items("suspects", lemma=lemma)

    def assignments(
        self,
        lemma: str | None = None,
        *,
        sense: str | None = None,
        labelled: bool | None = None,
        search: str | None = None,
        variables: _Variables = None,
    ) -> Items:
        return self._items("assignments", lemma=lemma, sense=sense, **_filter(labelled, search, variables))

    def entries(self, lemma: str | None = None) -> Entries:
        return Entries(self._items("entries", lemma=lemma))

    def write_entries(self, path: _Path, *, format: str | None = None) -> None:
        self._write("entries", path, format=entry_format_of(path, format))

    def new_senses(self, lemma: str | None = None) -> Items:
        return self._items("new-senses", lemma=lemma)


class RemoteTagger(_Learning, _RemoteLearner):
    def predict(self, occurrences: Any) -> Items:
        body = {"occurrences": lines_of(occurrences)}
        warn_of(reply := self._connection.post(f"{self._path}/predict", body, repeatable=True))
        return Items(reply["items"])

    def _repr_html_(self) -> str:
        return tagger_html(self.assignments())


class RemoteSenseSets(_RemoteLearner):
    """Those of a dataset, which all its callers share. `info` is of the induction."""

    def _sense(self, sense_id: str) -> str:
        return f"{self._path}/senses/{quote(sense_id, safe='')}"

    def edit(self, sense_id: str, **fields: Any) -> None:
        self._connection.request("PATCH", self._sense(sense_id), json=fields)

    def draft(self, sense_id: str) -> None:
        self._connection.post(f"{self._sense(sense_id)}/draft", {})

    def parts(self, sense_id: str) -> Items:
        return Items(self._connection.get(f"{self._sense(sense_id)}/split")["items"])

    def split(self, sense_id: str, parts: Sequence[Mapping[str, Any]], **staying: Any) -> None:
        self._connection.post(f"{self._sense(sense_id)}/split", {"parts": list(parts), **staying})

    def delete(self, sense_id: str) -> None:
        self._connection.request("DELETE", self._sense(sense_id))

    def label(self, labels: Mapping[str, str | None]) -> None:
        self._connection.post(f"{self._path}/labels", {"labels": senses_by_id(labels)})

    def undo(self) -> None:
        self._connection.post(f"{self._path}/undo", {})

    def write_assignments(self, path: _Path) -> None:
        self._write("assignments", path, format=format_of(path))

    def _repr_html_(self) -> str:
        return Entries(self._get("entries", limit=_SHOWN_ENTRIES)["items"])._repr_html_()


class RemoteScan(_Job):
    def words(self, *, dismissed: bool = False) -> Items:
        return self._items("words", dismissed=dismissed)

    def candidates(self) -> Items:
        return self._items("candidates")

    def unlisted(self) -> Items:
        return self._items("unlisted")

    def _decide(self, lemma: str, sense: str | None, decision: str) -> Any:
        body = {"lemma": lemma, "sense": sense, "decision": decision}
        return self._connection.post(f"{self._path}/decisions", body)

    def accept(self, lemma: str, sense: str | None = None) -> RemoteSenseSets:
        opened = self._decide(lemma, sense, "accepted")
        induction = finished(self._connection, f"/v1/inductions/{opened['induction']}", cancel=False)
        return RemoteSenseSets(self._connection, f"/v1/datasets/{opened['dataset']}", induction)

    def dismiss(self, lemma: str, sense: str | None = None) -> None:
        self._decide(lemma, sense, "dismissed")

    def write_words(self, path: _Path) -> None:
        self._write("words", path, format="html" if Path(path).suffix.lower() == ".html" else format_of(path))


class RemoteContrast(_Learning):
    def words(self) -> Items:
        return self._items("words")

    def shares(self, lemma: str | None = None) -> Items:
        return self._items("shares", lemma=lemma)

    def sample(self, size: int = 20, lemma: str | None = None) -> Items:
        return self._items("sample", size=size, lemma=lemma)

    def lines(self, lemma: str | None = None, sense: str | None = None, value: str | None = None) -> Items:
        return self._items("lines", lemma=lemma, sense=sense, value=value)

    def methods(self) -> Item:
        return dict(self._get("methods"))

    def write_plot(self, path: _Path, lemma: str | None = None, *, kind: str = "auto") -> None:
        if (ending := Path(path).suffix[1:].lower()) not in ("svg", "html"):
            raise unknown("file ending", ending, ("svg", "html"), "path")
        self._write("plot", path, lemma=lemma, kind=kind, format=ending)

    def _plot(self, lemma: str) -> str:
        return self._connection.request("GET", f"{self._path}/plot", params={"lemma": lemma}).text

    def _repr_html_(self) -> str:
        return contrast_html(self.words(), lambda x: self._plot(x) if self.shares(x) else "", self.warnings)
