"""What the tools send and expect, as far as Senseline reads it."""

from marshmallow.fields import Dict, Float, Int, List, Str

from senseline_service.http import AnyOf, Shape, optional, record, records


class BackendHealthSchema(Shape):
    status = Str()
    model_version = Str()


class BackendSetupSchema(Shape):
    schema = optional(Str())


class BackendTasksSchema(Shape):
    tasks = records(data=Dict())
    label_config = Str()


class BackendResultsSchema(Shape):
    results = records(result=List(Dict()), score=Float(), model_version=Str())


class BackendEventSchema(Shape):
    action = Str()
    annotation = optional(AnyOf(Dict(), List(Dict())), "A list for ANNOTATIONS_CREATED, as is `task`.")
    annotations = optional(List(Dict()))
    task = optional(AnyOf(Dict(), List(Dict())))
    tasks = optional(List(Dict()))
    project = optional(Dict())


class LearnedSchema(Shape):
    labels = Int()
    examples = Int()
    ignored = Int()


class _Recommender(Shape):
    type_system = Str(data_key="typeSystem")
    metadata = record(layer=Str(), feature=Str())


class RecommenderQuestionSchema(_Recommender):
    document = record(xmi=Str())


class RecommenderLessonSchema(_Recommender):
    documents = records(xmi=Str())


class RecommendedDocumentSchema(Shape):
    document = Str()
