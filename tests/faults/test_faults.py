import pytest

from tests.support.faults import FAULTS, KILLS_BY_KIND, SETTINGS, Trial
from tests.support.servers import Postgres, wait_for
from tests.support.services import Deployed, Embedded


@pytest.fixture(scope="module")
def embedded_trial(tmp_path_factory):
    with Embedded(tmp_path_factory.mktemp("faults"), **SETTINGS) as service:
        yield Trial(service)


@pytest.fixture(scope="module")
def deployed_trial(tmp_path_factory):
    with Postgres() as postgres, Deployed(tmp_path_factory.mktemp("faults"), postgres, **SETTINGS) as service:
        yield Trial(service)


_SLOW = {
    "units_crash_or_pass_their_limits",
    "workbook_that_expands",
    "blank_lines_and_a_huge_variable",
    "killed_during_an_upload",
    "deleted_on_a_full_disk",
    "deleted_on_a_full_disk_with_an_older_database",
    *KILLS_BY_KIND,
}


def cases(mode, slow):
    return [pytest.param(name, marks=[pytest.mark.slow] * (name in slow)) for name in FAULTS[mode]]


@pytest.mark.parametrize("name", cases(Embedded, _SLOW))
def test_embedded(embedded_trial, name):
    FAULTS[Embedded][name](embedded_trial)


@pytest.mark.parametrize(
    "name", cases(Deployed, FAULTS[Embedded])
)  # those of both modes have run once already
def test_deployed(deployed_trial, name):
    FAULTS[Deployed][name](deployed_trial)


def test_through_all_that_the_log_stays_json(deployed_trial):
    FAULTS[Deployed]["worker_killed"](deployed_trial)
    service = deployed_trial.service
    assert len(service.entries()) == len(service.log.read_text().splitlines())


def test_readiness_fails_when_all_workers_are_gone(deployed_trial):
    deployed_trial.service.stop("worker0", "worker1")
    reply = wait_for(lambda: (r := deployed_trial.api.get("/readyz")).is_error and r, "readyz to fail", 30)
    assert reply.json()["detail"] == "No answer from any worker."
