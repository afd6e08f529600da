import json
import socket
from contextlib import closing
from http.client import HTTPResponse

import pytest

from senseline_service._app import build_app
from senseline_service.http import Services
from senseline_worker._settings import Settings, SettingsError
from tests.support.data import ENGLISH, line
from tests.support.servers import compose_services


@pytest.fixture
def client(tmp_path):
    """Makes the API alone, in this process, with some settings."""

    def make(**settings):
        services = Services.connect(Settings(data_dir=str(tmp_path), **settings))
        with closing(services.db):
            services.db.migrate()
        return build_app(services).test_client()

    return make


def test_an_oversized_upload_is_refused_before_it_is_sent(service):
    head = ["POST /v1/datasets HTTP/1.1", "Host: localhost", f"Authorization: Bearer {service.key or ''}"]
    head += [f"Content-Length: {2 << 30}", "Content-Type: multipart/form-data; boundary=x", "", ""]
    with socket.create_connection(("127.0.0.1", service.port), 30) as link:
        link.sendall("\r\n".join(head).encode())
        reply = HTTPResponse(link)
        reply.begin()
        assert (reply.status, json.load(reply)["code"]) == (413, "content_too_large")


def test_a_billion_runs_are_refused_without_being_expanded(embedded):
    axis = list(range(1, 1001))
    spec = {
        "models": [{"type": "bow", "window": axis}],
        "algorithms": [{"type": "rbr", "trials": axis, "k": axis}],
    }
    reply = embedded.post("/v1/experiments", json={"dataset": embedded.upload(ENGLISH)["id"], **spec})
    assert (reply.status_code, reply.json()["code"]) == (422, "grid_too_large")
    assert "1,000,000,000" in reply.json()["detail"]


@pytest.mark.parametrize("route", ["datasets", "experiments", "taggers", "keys"])
def test_deep_nesting_is_refused(embedded, route):
    for depth in (101, 200_000):
        body = '{"name":' + "[" * depth + "]" * depth + "}"
        reply = embedded.post(f"/v1/{route}", content=body, headers={"Content-Type": "application/json"})
        assert (reply.status_code, reply.json()["code"]) == (422, "nested_too_deeply")


def test_an_overlong_line_is_refused_by_its_place(embedded):
    reply = embedded.post(
        "/v1/datasets", json={"occurrences": [line("a [b]"), line("word " * 20_001 + "[b]")]}
    )
    assert (reply.status_code, reply.json()["field"][:14]) == (422, "occurrences[1]")


def test_the_request_rate_is_limited_but_not_for_a_dashboard(client):
    api = client(requests_per_minute=5)
    replies = [api.get("/v1/datasets") for _ in range(8)]
    assert [replies[4].status_code, replies[-1].status_code, api.get("/healthz").status_code] == [
        200,
        429,
        200,
    ]
    assert 1 <= int(replies[-1].headers["Retry-After"]) <= 60
    api = client()
    assert {api.get("/v1/taggers/0").status_code for _ in range(50 * 60)} == {404}


def test_an_unknown_default_model_stops_the_start(client, monkeypatch):
    monkeypatch.setenv("SENSELINE_DEFAULT_MODEL", "bow")
    with pytest.raises(SettingsError, match="must be same_sense_large or same_sense"):
        client()


def test_with_no_keys_another_machine_is_refused_and_compose_refuses_all(client):
    assert client().get("/v1/datasets", environ_base={"REMOTE_ADDR": "192.0.2.1"}).status_code == 403
    required = compose_services()["api"]["environment"]["SENSELINE_REQUIRE_KEY"]
    assert client(require_key=int(required)).get("/v1/datasets").status_code == 401
