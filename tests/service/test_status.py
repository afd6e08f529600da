import re

from senseline.catalogue import CATALOGUE
from tests.support.api import contract
from tests.support.servers import wait_for


def test_health(api):
    wait_for(lambda: api.get("/readyz").is_success, "the workers that an earlier cancel has ended", 60)
    assert api.json("/healthz")["status"] == api.json("/readyz")["status"] == "ok"


def test_methods_lists_all_that_is_registered(embedded):
    methods = embedded.json("/v1/methods")
    assert all([m["name"] for m in methods[kind]] == list(known) for kind, known in CATALOGUE.items())


def test_swagger_needs_nothing_from_elsewhere(embedded):
    assets = re.findall(r'(?:src|href)="([^"]+)"', embedded.get("/docs").text)
    assert len(assets) >= 3
    assert all(asset.startswith("/docs/") for asset in assets)
    assert all(embedded.get(asset).status_code == 200 for asset in assets)
    assert embedded.json("/openapi.json") == contract()


def test_a_wrong_method_gets_allow(embedded):
    response = embedded.put("/v1/datasets")
    assert (response.status_code, {"GET", "POST"} <= set(response.headers["Allow"].split(", "))) == (
        405,
        True,
    )
