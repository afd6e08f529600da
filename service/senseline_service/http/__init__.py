"""What every route shares: the app, access, errors, parsing, schemas and files."""

from senseline.corpus import known_lemma
from senseline_service.http._app import make_app
from senseline_service.http._context import Services, caller, owner, services
from senseline_service.http._files import DATA_FORMATS, METRIC_FORMATS, download, marked, table_response
from senseline_service.http._gate import PUBLIC, READ, TOOL_READ, TOOL_WRITE, Access, allow, is_loopback
from senseline_service.http._parsing import (
    MAX_LINES_BODY,
    MAX_PAGE,
    DryRun,
    FilterQuery,
    IdConverter,
    Page,
    Query,
    choice,
    files,
    filter_of,
    flag,
    form,
    json_body,
    json_object,
    new_name,
    number,
    page_slice,
    required,
    text,
)
from senseline_service.http._problems import DISK_FULL, ApiError, found, handle_error, problem_body
from senseline_service.http._routes import Routes
from senseline_service.http._schemas import (
    AnyOf,
    Body,
    NameSchema,
    Shape,
    Warned,
    about,
    file,
    mapping,
    methods_field,
    nullable,
    one_of,
    option_fields,
    optional,
    page_of,
    record,
    records,
    score,
)
