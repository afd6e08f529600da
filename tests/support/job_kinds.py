"""A way to run a job of each kind afresh, and to read what it gave."""

from senseline_store._tables import jobs
from tests.support.data import ENGLISH, read_tsv
from tests.support.scans import TEXTS


class JobKinds:
    """It has a method named after each kind but `experiment`."""

    def __init__(self, service):
        self._service, self._api = service, service.api
        # Enough lines that a unit lasts long enough to be seen.
        rows = [
            row
            | {"id": str(i), "variables": {"half": str(i % 2), "sense_1": "a", "sense_2": "ab"[i % 3 > 0]}}
            for i, row in enumerate([x for x in read_tsv(ENGLISH) if x["lemma"] == "bank"] * 20)
        ]
        self._dataset = self._api.upload(rows, language="en")
        self._own = f"/v1/datasets/{self._dataset['id']}"
        self._run = self._api.run(self._dataset, models=["bow"], algorithms=["rbr"], stability=0)
        self._tagger = self._api.fit(self._dataset)

    def _derived(self, kind, method, path, **options):
        """The answer would be kept, so its job goes, as it does at the end of its lifetime."""
        answer = self._api.request(method, path, **options).raise_for_status().json()
        with self._service.db.write() as tx:
            own = jobs.delete().where(jobs.c.kind == kind, jobs.c.dataset_id == self._dataset["id"])
            assert tx.execute(own).rowcount >= 1
        return answer

    def _posted(self, collection, read, **options):
        path = self._api.post(f"/v1/{collection}", **options).raise_for_status().headers["Location"]
        job = self._api.finish(path)
        assert job["status"] == "succeeded", job
        answer = job["warnings"], read(path)
        self._api.delete(path).raise_for_status()
        return answer

    def corpus(self):
        file = "a.txt", b"The river bank.\n\n" * 30_000  # in three parts
        answer = self._posted("corpora", lambda path: self._api.json(f"{path}/words"), files={"file": file})
        assert [word["frequency"] for word in answer[1]["items"]] == [30_000] * 3
        return answer

    def scan(self):
        reply = self._api.post("/v1/corpora", files={"file": ("a.csv", TEXTS)}, data={"language": "en"})
        corpus = self._api.finish(path := reply.headers["Location"])
        body = {"corpus": corpus["id"], "by": "year", "bins": [1900]}
        answer = self._posted("scans", lambda own: self._api.json(f"{own}/words"), json=body)
        self._api.delete(path).raise_for_status()
        assert answer[1]["total"] == 1
        return answer

    def tagger(self):
        body = {"dataset": self._dataset["id"], "preset": "classic"}
        parts = "assignments", "entries"
        return self._posted("taggers", lambda path: [self._api.json(f"{path}/{x}") for x in parts], json=body)

    def contrast(self):
        body = {"dataset": self._dataset["id"], "preset": "classic", "by": "half"}
        return self._posted("contrasts", lambda path: self._api.json(f"{path}/shares"), json=body)

    def projection(self):
        path = f"{self._run}/models/1/projection?lemma=bank&method=pca&wait=100"
        return self._derived("projection", "GET", path)["items"]

    def induction(self):
        body = {"dataset": self._dataset["id"], "preset": "classic"}
        return self._posted("inductions", lambda path: self._api.json(f"{self._own}/assignments"), json=body)

    def view(self):
        body = {"lemma": "bank", "ids": [str(i) for i in range(0, 720, 36)]}
        paths = (
            f"{self._own}/entries",
            f"{self._run}/runs/1/clusters?lemma=bank",
            f"{self._run}/runs/1/entries?lemma=bank",
            f"{self._tagger}/split?lemma=bank&sense=river",
        )
        found = [self._derived("view", "GET", path) for path in paths]
        return [*found, self._derived("view", "POST", f"{self._run}/key-words", json=body)]

    def agreement(self):
        path = f"{self._own}/agreement?between=sense_1,sense_2"
        return self._derived("agreement", "GET", path)

    def held_units(self, kind):
        """Those of this kind that workers hold, of no other client's dataset."""
        mine = (jobs.c.dataset_id == self._dataset["id"]) | jobs.c.dataset_id.is_(None)
        return self._service.held_units(jobs.c.kind == kind, mine)
