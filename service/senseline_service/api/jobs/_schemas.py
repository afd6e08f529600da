"""The status of a job, whatever its kind."""

from marshmallow.fields import DateTime, Dict, Float, Int, Str

from senseline_service.http import Warned, about, nullable, one_of, record
from senseline_store import STATUSES


class JobSchema(Warned):
    id = Str()
    name = nullable(Str())
    dataset = nullable(Str())
    dataset_version = nullable(Int(), "The version of the labels behind its results.")
    status = one_of(STATUSES)
    stage = nullable(Str())
    message = nullable(Str(), "What it is doing while it runs, for people to read.")
    progress = record(done=Int(), total=Int())
    seconds_left = nullable(Float(), "An estimate, as of the last progress.")
    spec = about(Dict(), "With the defaults filled in and any preset resolved.")
    versions = Dict()
    error = nullable(Str())
    created_at = DateTime()
    started_at = nullable(DateTime())
    finished_at = nullable(DateTime())
