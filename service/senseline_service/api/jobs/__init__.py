"""What all kinds of job share: their routes, their status, starting one and waiting for it."""

from senseline_service.api.jobs._routes import JobRoutes
from senseline_service.api.jobs._starting import (
    check_room,
    client_key,
    derive,
    derived_records,
    start_job,
    word_views,
)
from senseline_service.api.jobs._status import (
    JobSchema,
    WaitQuery,
    job_item,
    load_job,
    require_success,
    wait_for_end,
)
