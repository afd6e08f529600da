import pytest
from hypothesis import settings

from tests.support.servers import Postgres
from tests.support.services import Deployed, Embedded

settings.register_profile("senseline", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("senseline")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as a failure.")
    parser.addoption("--slow", action="store_true", help="Also run the tests that take minutes.")


def pytest_collection_modifyitems(config, items):
    if not config.option.slow:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_sessionfinish(session):
    if session.config.option.no_skips and _skipped(session):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def _skipped(session):
    return session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")


@pytest.fixture(scope="session", autouse=True)
def own_cache_and_the_quick_model(tmp_path_factory):
    """Tests neither read the user's vectors nor leave any. Those about the large model ask for it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENSELINE_DEFAULT_MODEL", "same_sense")
        patch.setenv("SENSELINE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def embedded_service(tmp_path_factory):
    """It has no keys."""
    with Embedded(tmp_path_factory.mktemp("embedded")) as service:
        yield service


@pytest.fixture(scope="session")
def deployed_service(tmp_path_factory, postgres):
    with Deployed(tmp_path_factory.mktemp("deployed"), postgres) as service:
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
