"""The schemas of corpora."""

from marshmallow.fields import Int, Str

from senseline.corpus import CORPUS_OPTIONS
from senseline_service.api.jobs import JobSchema
from senseline_service.http import Body, file, nullable, option_fields


class CorpusSchema(JobSchema):
    language = nullable(Str())
    format = nullable(Str())
    n_tokens = nullable(Int())
    n_words = nullable(Int())
    dimensions = nullable(Int(), "Of word vectors.")


CorpusUploadSchema = Body.from_dict(
    {"file": file(), **option_fields(CORPUS_OPTIONS)}, name="CorpusUploadSchema"
)
