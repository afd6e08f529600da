import hashlib
import shutil

import pytest
from hypothesis import settings

from senseline.models.encoders import KEEP_VECTORS
from tests.support.data import ROOT, WORDNET
from tests.support.servers import Postgres
from tests.support.services import Deployed, Embedded

settings.register_profile("senseline", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("senseline")

_LONGEST = (
    "explorer",
    "faults",
    "models",
    "project",
    "service",
)  # these folders start first


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as a failure.")
    parser.addoption("--slow", action="store_true", help="Also run the tests that take minutes.")


def _needs_deployed(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return (
        "deployed_service" in item.fixturenames
        or parameters.get("service") == "deployed"
        or parameters.get("browser") == "firefox"
    )


@pytest.hookimpl(tryfirst=True)  # xdist reads the groups in its own hook
def pytest_collection_modifyitems(config, items):
    """With --dist=loadgroup, one process starts the deployed service, and others take a file each."""
    if not config.option.slow:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    for item in items:
        item.add_marker(pytest.mark.xdist_group("deployed" if _needs_deployed(item) else item.location[0]))
    items.sort(key=lambda item: (not _needs_deployed(item), item.path.parent.name not in _LONGEST))


def pytest_sessionfinish(session):
    if session.config.option.no_skips and _skipped(session):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def _skipped(session):
    return session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")


def _graphs():
    """An encoder's graph takes long to build, so it is kept for as long as the code that builds it."""
    code = sorted((ROOT / "core" / "senseline" / "models" / "encoders").glob("*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in code)).hexdigest()[:16]
    (folder := ROOT / ".cache" / "test-graphs" / digest).mkdir(parents=True, exist_ok=True)
    for stale in set(folder.parent.iterdir()) - {folder}:
        shutil.rmtree(stale, ignore_errors=True)
    return folder


@pytest.fixture(scope="session", autouse=True)
def own_cache_and_the_quick_model(tmp_path_factory):
    """Tests neither read the user's vectors nor leave any. Those about the large model ask for it."""
    cache = tmp_path_factory.mktemp("cache")
    (cache / "graphs").symlink_to(_graphs())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENSELINE_DEFAULT_MODEL", "same_sense")
        patch.setenv("SENSELINE_CACHE_DIR", str(cache))
        patch.setenv("SENSELINE_WORDNETS", str(WORDNET))  # so that none is downloaded
        patch.setenv(KEEP_VECTORS, "1")  # the examples' lines are encoded once
        yield


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def embedded_service(tmp_path_factory):
    """It has no keys."""
    with Embedded(tmp_path_factory.mktemp("embedded"), **{KEEP_VECTORS: "1"}) as service:
        yield service


@pytest.fixture(scope="session")
def deployed_service(tmp_path_factory, postgres):
    with Deployed(tmp_path_factory.mktemp("deployed"), postgres, **{KEEP_VECTORS: "1"}) as service:
        service.check_health()
        yield service


@pytest.fixture(params=["embedded", "deployed"])
def service(request):
    return request.getfixturevalue(f"{request.param}_service")


@pytest.fixture(scope="session")
def embedded(embedded_service):
    return embedded_service.api


@pytest.fixture(scope="session")
def deployed(deployed_service):
    return deployed_service.api


@pytest.fixture
def api(service):
    return service.api
