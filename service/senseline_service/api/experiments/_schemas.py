"""The schemas of an experiment's spec and results."""

from typing import Any

from marshmallow import validate
from marshmallow.fields import Bool, Dict, Float, Int, List, Nested, Raw, Str

from senseline.clustering import ALGORITHMS, VERDICTS
from senseline.evaluation import MEASURES, SEPARABILITY
from senseline.experiment import BY_SENSE, CHANCES, SEPARABILITY_OPTIONS, SHARED_AXES, SPEC_OPTIONS
from senseline.models import MODELS
from senseline_service.api.datasets import Line
from senseline_service.api.jobs import JobSchema
from senseline_service.http import (
    AnyOf,
    Body,
    Shape,
    Warned,
    about,
    mapping,
    methods_field,
    nullable,
    one_of,
    option_fields,
    optional,
    record,
    records,
    score,
)


def _interval() -> List[Any]:
    return nullable(List(Float()), "95%, from resampling words.")


def _label() -> Str:
    return optional(nullable(Str()), "With labels=latest.")


class SpecSchema(Body):
    dataset = Str()
    models = optional(List(methods_field("Model", MODELS)))
    algorithms = optional(List(methods_field("Algorithm", ALGORITHMS)))
    separability = optional(AnyOf(Bool(), record(Body, **option_fields(SEPARABILITY_OPTIONS))))
    merge_senses = optional(
        mapping(AnyOf(Str(), List(Str()))), '{"old": "new"} or {"new": ["old 1", "old 2"]}.'
    )
    example = {
        "dataset": "5f1c0a7e9b3d2c48",
        "models": [{"type": "bow", "window": [5, 20], "weighting": "pmi"}],
        "algorithms": [{"type": "rbr", "criterion": ["i2", "h2"]}, {"type": "agglo"}],
    }

    class Meta(Body.Meta):
        include = option_fields(SHARED_AXES, axes=True) | option_fields(SPEC_OPTIONS)


class PlanSchema(Warned):
    n_runs = Int()
    n_models = Int()
    n_words = Int()
    spec = Dict()


class _PartialPage(Shape):
    total = Int()
    is_partial = Bool(data_key="partial")


class _Metric(Shape):
    run = Int()
    label = Str()
    model = nullable(Dict())
    algorithm = Dict()
    n_clusters = score()
    coverage = score("The share of lines that are clustered.")
    n_words = optional(Int(), "By run: the words in the means.")
    complete = optional(Bool(), "By run: whether those are all of the experiment's words.")
    lemma = optional(Str())
    n_lines = optional(Int())
    n_labelled = optional(Int(), "The labelled lines that the scores rest on.")
    error = optional(nullable(Str()), "By word: why the run failed on it.")
    pair_fbeta = optional(score("Where the spec sets `beta`."))
    stability = optional(score("The mean ARI with the clusters of subsamples. It needs no labels."))
    sd = optional(mapping(score()), "With repeats: each score's standard deviation over them.")


class MetricsSchema(_PartialPage):
    items = records(_Metric, **{name: score(measure.help) for name, measure in MEASURES.items()})
    average = Str()
    baselines = mapping(mapping(score()))


class RankedSchema(_PartialPage):
    items = about(List(Dict()), "Best first. Baselines come last, and have no `run` or `model_number`.")
    columns = about(List(Str()), "The fields of each item, as in a file.")


class CrosstabSchema(_PartialPage):
    items = about(List(Dict()), "One for each algorithm, and then the baselines.")
    columns = about(List(Str()), "The fields of each item, in the order of a file.")


class MethodsParagraphSchema(Shape):
    paragraph = Str()
    bibtex = Str()


class RecordSchema(JobSchema):
    data = about(Dict(), "The language, the upload's options, the files' checksums and each word's digest.")


class AssignmentsSchema(_PartialPage):
    items = records(
        id=Str(),
        lemma=Str(),
        sense=nullable(Str()),
        cluster=nullable(Int()),
        confidence=score(),
        label=_label(),
        **{name: optional(Str()) for name in ("left", "target", "right")},
    )
    example = {
        "items": [{"id": "1", "lemma": "crane", "sense": "bird", "cluster": 0, "confidence": 0.97}],
        "total": 1,
        "partial": False,
    }


class KeyWordSchema(Shape):
    word = Str()
    lines = Int()
    precision = Float()
    recall = Float()


class VerdictSchema(Shape):
    lemma = Str()
    verdict = about(one_of(VERDICTS), "Whether the word has one sense or several.")
    reason = Str()


class ClusterSchema(VerdictSchema):
    cluster = Int()
    label = Str()
    size = Int()
    senses = mapping(Int())
    key_words = List(Nested(KeyWordSchema))
    typical = records(Line)


class SelectionSchema(Body):
    lemma = Str()
    ids = List(Str())
    example = {"lemma": "crane", "ids": ["1", "2"]}


class NumberedModelSchema(Shape):
    model_number = Int()
    label = Str()
    model = Dict()


class ProjectionSchema(Shape):
    items = records(
        Line,
        variables=mapping(Str()),
        x=score(),
        y=score(),
        label=_label(),
        cluster=optional(nullable(Int()), "With `run`."),
    )
    total = Int()
    stress = score()


class ExplainedLineSchema(Line):
    variables = mapping(Str())
    label = _label()
    left_words = records(text=Str(), weight=score())
    right_words = records(text=Str(), weight=score())
    neighbours = records(Line, cosine=Float(), label=_label())


class SeparabilitySchema(_PartialPage):
    items = records(
        NumberedModelSchema,
        space=Str(),
        against=Str(),
        n_lines=optional(Int()),
        **{name: score() for name in ("coverage", *SEPARABILITY, *CHANCES)},
        **{name: optional(Str()) for name in ("lemma", "sense", "id")},
        **{name: optional(score()) for name in ("stress", *BY_SENSE)},
    )


class SampledLineSchema(Line):
    lemma = Str()
    cluster = nullable(Int())


class PuritySchema(Shape):
    purity = score()
    interval = List(Float())
    level = Float()
    n_lines = Int()
    n_sampled = Int()
    n_labelled = Int()
    dataset_version = Int()


class RankingSchema(Body):
    ranking = List(AnyOf(Str(), Int()), validate=validate.Length(min=3))
    example = {"ranking": ["bow(pmi, window=5)", "bow(tfidf, window=5)", "bow(pmi, window=20)"]}


class CorrelationSchema(Shape):
    n = Int()
    spearman = score()
    spearman_p = score()
    pearson = score()
    pearson_p = score()
    a = optional(Str())
    b = optional(Str())
    measure = optional(Str())
    spearman_interval = optional(_interval())


class _Comparison(Shape):
    measure = Str()
    chance = Float()
    n_words = Int()
    items = records(
        label=Str(),
        score=Float(),
        interval=_interval(),
        p=score("Of the claim that nothing beats it, adjusted for all pairs."),
        run=optional(Int()),
        model_number=optional(Int()),
        scores=optional(mapping(score())),
    )
    best_set = about(List(Int()), "Those that cannot be told from the best.")
    held_out = score("The score on each word of what is best on the other words.")
    effects = records(
        option=Str(),
        values=records(value=nullable(Raw()), n=Int(), mean=Float(), effect=Float(), interval=_interval()),
    )


class _RankSum(Shape):
    purity_rank = Float()
    pair_f1_rank = Float()
    rank_sum = Float()


class _Distances(Shape):
    items = records(model_number=Int(), label=Str(), medoid=Int(), point=List(Float()))
    medoids = List(Int())
    stress = Float()
    matrix = List(List(score()))


class AnalysisSchema(Shape):
    conclusion = List(Str())
    level = Float()
    runs = nullable(Nested(_Comparison), "By ARI.")
    models = nullable(Nested(_Comparison), "By kNN quality, on the lines that all ranked models cover.")
    rank_sums = record(runs=records(_RankSum), weightings=records(_RankSum), algorithms=records(_RankSum))
    correlations = List(Nested(CorrelationSchema))
    model_correlations = List(Nested(CorrelationSchema))
    model_distances = nullable(Nested(_Distances))
    notes = List(Str())
