import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.api import Api, contract
from tests.support.data import ENGLISH, line, read_tsv
from tests.support.scans import TEXTS
from tests.support.services import Embedded

BOARD = "https://board.example"
PUBLIC = {"/healthz", "/readyz", "/metrics", "/v1/methods"}
ROUTES = [
    (method.upper(), path)
    for path, operations in contract()["paths"].items()
    for method in operations.keys() - {"parameters"}
    if path not in PUBLIC
]
QUICK = {"algorithms": ["kmeans"], "separability": False}


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """A service whose first key was made after one of each thing had been stored."""
    settings = {"SENSELINE_CORS_ORIGINS": BOARD, "SENSELINE_LOG_LEVEL": "DEBUG", "SENSELINE_MAX_JOBS": "3"}
    with Embedded(tmp_path_factory.mktemp("guarded"), 1, **settings) as service:
        api = service.api
        dataset = api.upload(ENGLISH, language="en")
        corpus = api.post("/v1/corpora", files={"file": ("a.txt", b"the river bank")}).headers["Location"]
        api.finish(corpus)
        made = {"experiment": api.run(dataset, **QUICK), "tagger": api.fit(dataset), "corpus": corpus}
        texts = api.finish(api.post("/v1/corpora", files={"file": ("a.csv", TEXTS)}).headers["Location"])
        made["scan"] = api.post("/v1/scans", json={"corpus": texts["id"], "by": "year", "words": 1}).headers[
            "Location"
        ]
        api.finish(made["scan"])
        made["induction"] = api.induce(dataset)
        service.ids = {kind: path.rpartition("/")[2] for kind, path in made.items()} | {
            "dataset": dataset["id"]
        }
        service.ids["projection"] = api.get(f"{made['experiment']}/models/1/projection?lemma=bank").json()[
            "id"
        ]
        service.ids["sense"] = api.json(f"/v1/datasets/{dataset['id']}/entries")["items"][0]["senses"][0][
            "id"
        ]
        variables = [row | {"variables": {"half": str(i % 2)}} for i, row in enumerate(read_tsv(ENGLISH))]
        contrast = {"dataset": api.upload(variables)["id"], "by": "half"}
        service.ids["contrast"] = api.finish(api.post("/v1/contrasts", json=contrast).headers["Location"])[
            "id"
        ]
        service.key = service.new_key("first")
        api.headers["Authorization"] = f"Bearer {service.key}"
        service.ids["key"] = api.post("/v1/keys", json={"name": "board"}).json()["id"]
        yield service


def ask(api, ids, method, path):
    """A request that is valid as far as the lookup of what it names."""
    url = re.sub(r"{(\w+?)(_id)?}", lambda match: ids.get(match[1], "1"), path)
    name = path.rpartition("/")[2]
    queries = {
        "agreement": {"between": "a,b"},
        "disputed": {"between": "a,b"},
        "projection": {"lemma": "bank"},
        "groups": {"by": "half"},
        "line": {"lemma": "bank", "id": "1"},
        "split": {"lemma": "bank", "sense": "river"} if "{tagger_id}" in path else {},
    }
    bodies = {
        "labels": {"labels": [{"id": "bank.1", "sense": "x"}]},
        "keep": {"senses": [ids["sense"]]},
        "ranking": {"ranking": [1]},
        "adjudicate": {"between": ["a", "b"]},
        "key-words": {"lemma": "bank", "ids": ["bank.1"]},
    }
    body = {"POST": bodies.get(name, {}), "PATCH": {"name": "mine"}}.get(method)
    return api.request(method, url, params=queries.get(name), json=body)


def test_once_a_key_exists_every_data_route_needs_one(guarded):
    for key in (None, "sl_" + "0" * 48):
        with Api(guarded.url, key) as api:
            assert {ask(api, guarded.ids, *route).status_code for route in ROUTES} == {401}
            assert all(api.get(path).is_success for path in (*PUBLIC, "/", "/docs"))
    assert guarded.api.json(f"/v1/datasets/{guarded.ids['dataset']}")["n_occurrences"] == 97


def test_a_key_finds_nothing_of_anothers(guarded):
    ids = guarded.ids
    with Api(guarded.url, guarded.new_key("second")) as api:
        found = {route: ask(api, ids, *route).status_code for route in ROUTES if "_id}" in route[1]}
        assert found == dict.fromkeys(found, 404)
        assert [
            api.json(f"/v1/{kind}")["total"] for kind in ("datasets", "corpora", "experiments", "taggers")
        ] == [0] * 4
        own, borrowed = api.upload(ENGLISH)["id"], {"type": "second_order", "corpus": ids["corpus"]}
        for path, body, code in (
            ("experiments", {"dataset": ids["dataset"]}, "unknown_dataset"),
            ("taggers", {"dataset": ids["dataset"]}, "unknown_dataset"),
            ("experiments", {"dataset": own, "models": [borrowed]}, "unknown_corpus"),
            ("datasets", {"corpus": ids["corpus"], "lemmas": ["bank"]}, "unknown_corpus"),
            ("scans", {"corpus": ids["corpus"], "against": "dictionary"}, "unknown_corpus"),
            ("keys", {"name": "x", "tagger": ids["tagger"]}, "unknown_tagger"),
        ):
            assert api.post(f"/v1/{path}", json=body).json()["code"] == code
        jobs = [
            who.post(
                "/v1/experiments", json={"dataset": id_, **QUICK}, headers={"Idempotency-Key": "same"}
            ).json()
            for who, id_ in ((api, own), (guarded.api, ids["dataset"]))
        ]
        assert [job["dataset"] for job in jobs] == [own, ids["dataset"]]


def test_issued_keys_only_read_or_serve_one_tagger_and_fall_with_their_issuer(guarded):
    ids, tagger = guarded.ids, f"/v1/taggers/{guarded.ids['tagger']}"
    other = guarded.api.fit({"id": ids["dataset"]})
    with Api(guarded.url, guarded.new_key("twin", "--same-data-as", "first")) as twin:
        reader = twin.post("/v1/keys", json={"name": "board"}).json()["key"]
        tool = twin.post("/v1/keys", json={"name": "tool", "tagger": ids["tagger"]}).json()["key"]
    with Api(guarded.url, reader) as board, Api(guarded.url, tool) as studio:
        assert board.json(f"/v1/experiments/{ids['experiment']}/metrics")["total"] == 1
        assert board.post(f"{tagger}/predict", json={"occurrences": [line("a [bank]")]}).is_success
        writing = [
            r
            for r in ROUTES
            if r[0] != "GET" and not re.search("secret|key-words|selection|ranking|id}/predict", r[1])
        ]
        assert {ask(board, ids, *route).status_code for route in writing} == {403}
        foreign = [route for route in ROUTES if not re.search("secret|labelstudio", route[1])]
        assert {ask(studio, ids, *route).status_code for route in foreign} == {403}
        assert [studio.get(f"{path}/labelstudio/health").status_code for path in (tagger, other)] == [
            200,
            404,
        ]
        assert guarded.command("keys", "revoke", "twin").stdout == "Revoked 3 keys.\n"
        assert board.get(tagger).status_code == studio.get(f"{tagger}/labelstudio/health").status_code == 401


def test_no_secret_is_stored_listed_or_logged(guarded):
    key = guarded.key
    assert re.fullmatch("sl_[0-9a-f]{48}", key)
    for path in (f"/v1/inception/{key}/predict", f"/v1/inception/{key}/nowhere", f"/v1/datasets?key={key}"):
        assert guarded.api.post(path, json={"password": key}, headers={"X-Request-Id": key}).is_error
    listed = guarded.command("keys", "list").stdout
    files = [guarded.log, *guarded.folder.glob("senseline.db*")]
    assert "first" in listed
    assert key[3:].encode() not in b"".join([listed.encode(), *(file.read_bytes() for file in files)])


def test_only_listed_origins_may_read_replies(guarded):
    preflight = {"Access-Control-Request-Method": "GET", "Access-Control-Request-Headers": "authorization"}
    for origin in (BOARD, f"{BOARD}.other.example", "null"):
        reply = guarded.api.get("/v1/datasets", headers={"Origin": origin})
        asked = httpx.options(
            f"{guarded.url}/v1/datasets", headers={"Origin": origin, **preflight}, trust_env=False
        )
        allowed = {r.headers.get("Access-Control-Allow-Origin") for r in (reply, asked)}
        assert allowed == {BOARD if origin == BOARD else None}


def test_queued_work_is_limited_for_each_key(guarded):
    with Api(guarded.url, guarded.new_key("eager")) as api:
        dataset = api.upload(ENGLISH)
        long = {
            "dataset": dataset["id"],
            "algorithms": [{"type": "rbr", "trials": 1000}],
            "repeats": 100,
            "k": [5, 6, 7],
        }
        with ThreadPoolExecutor(5) as pool:
            replies = list(pool.map(lambda _: api.post("/v1/experiments", json=long), range(5)))
        assert sorted(reply.status_code for reply in replies) == [202, 202, 202, 429, 429]
        others = guarded.api.start({"id": guarded.ids["dataset"]}, **QUICK)
        api.delete(f"/v1/datasets/{dataset['id']}")
    assert guarded.api.finish(others)["status"] == "succeeded"


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"X-Forwarded-For": "192.0.2.1"},
    ],
)
def test_with_no_keys_only_programs_on_this_machine_are_served(embedded, header):
    before = embedded.json("/v1/datasets")["total"]
    assert (
        embedded.post("/v1/datasets", files={"file": ENGLISH.read_bytes()}, headers=header).json()["code"]
        == "local_only"
    )
    assert embedded.json("/v1/datasets")["total"] == before


def test_with_no_keys_serve_refuses_any_other_address(tmp_path):
    done = Embedded(tmp_path / "data").command("serve", "--host=0.0.0.0", "--port=0", check=False)
    assert (done.returncode, "senseline keys create" in done.stderr) == (1, True)
