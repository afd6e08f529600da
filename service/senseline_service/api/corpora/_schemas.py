"""The schemas of corpora."""

from marshmallow.fields import Float, Int, Str

from senseline.indexing import CORPUS_OPTIONS
from senseline_service.api.jobs import JobSchema
from senseline_service.http import Body, Shape, about, file, nullable, option_fields, records


class CorpusSchema(JobSchema):
    language = nullable(Str())
    format = nullable(Str())
    n_tokens = nullable(Int())
    n_words = nullable(Int())
    n_documents = nullable(Int(), "Null where it serves only as a background.")
    variables = about(records(name=Str(), n_values=Int()), "Those of its documents.")
    dimensions = nullable(Int(), "Of word vectors.")


class CorpusWordSchema(Shape):
    lemma = Str()
    frequency = about(Int(), "A token that two lemmas could have counts here for the likelier one.")
    per_million = Float()
    n_documents = Int()


CorpusUploadSchema = Body.from_dict(
    {
        "file": file("Repeat the field for several files, which are read as a folder's."),
        **option_fields(CORPUS_OPTIONS),
    },
    name="CorpusUploadSchema",
)
