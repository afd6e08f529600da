"""JSON Schemas of bodies and replies. Those of specs and uploads derive from the library's declarations."""

from collections.abc import Mapping

from senseline.base import Method
from senseline.catalogue import CATALOGUE, OPTION_SETS
from senseline.clustering import ALGORITHMS
from senseline.corpus import ANALYSES, CORPUS_OPTIONS, UPLOAD_OPTIONS
from senseline.experiment import SEPARABILITY_OPTIONS, SHARED_AXES, SPEC_OPTIONS
from senseline.models import MODELS
from senseline_service._api.json_schema import (
    BOOLEAN,
    FILE,
    INTEGER,
    NUMBER,
    OBJECT,
    TEXT,
    TIME,
    WARNINGS,
    JsonSchema,
    array,
    closed,
    mapping,
    nullable,
    properties,
    record,
    ref,
)
from senseline_service._api.result_schemas import RESULT_SCHEMAS
from senseline_service._api.tagger_schemas import TAGGER_SCHEMAS
from senseline_store import STATUSES


def _blocks(methods: Mapping[str, Method]) -> JsonSchema:
    def block(method: Method) -> JsonSchema:
        schema = record(properties(method.options, axes=True), type={"const": method.name})
        schema["required"] += [option.name for option in method.options if option.required]
        return closed(schema) | {"title": method.name, "description": method.help}

    return {"oneOf": [block(method) for method in methods.values()]}


_LINE = {"left": TEXT, "target": TEXT, "right": TEXT, "variables": mapping(TEXT)}
_LINE_EXTRAS = dict.fromkeys(ANALYSES, TEXT) | {"vector": {"anyOf": [array(NUMBER), mapping(NUMBER)]}}
_NEW_LINE = {
    "id": TEXT,
    "sense": nullable(TEXT),
    **_LINE,
    "text": TEXT,
    "start": INTEGER,
    "end": INTEGER,
    **_LINE_EXTRAS,
}
_DATASET = {
    "name": TEXT,
    "language": nullable(TEXT),
    "format": TEXT,
    "encoding": nullable(TEXT),
    "n_occurrences": INTEGER,
    "words": array(record(lemma=TEXT, n_occurrences=INTEGER, senses=mapping(INTEGER))),
    "variables": array(TEXT),
    "columns": array(record(name=TEXT, role=TEXT)),
    "contents": array(TEXT) | {"description": "What the lines carry: text, lemma, pos, path, vector."},
    **WARNINGS,
}
_AGREEMENT = {
    "n_lines": INTEGER | {"description": "Those with two labels or more."},
    "n_disputed": INTEGER,
    **dict.fromkeys(("observed", "cohen_kappa", "fleiss_kappa", "krippendorff_alpha"), nullable(NUMBER)),
    "pairs": array(
        record(
            {"confusion": array(record(labels=array(TEXT), lines=INTEGER))},
            between=array(TEXT),
            cohen_kappa=nullable(NUMBER),
        )
    ),
}
_OPTION = record(name=TEXT, help=TEXT, default={}, required=BOOLEAN, schema=OBJECT)

SCHEMAS: dict[str, JsonSchema] = {
    "Problem": record(
        {"field": TEXT, "line": INTEGER, "choices": array({})},
        type=TEXT,
        title=TEXT,
        status=INTEGER,
        code=TEXT,
        detail=TEXT,
    ),
    "Health": record({"workers": INTEGER}, status=TEXT, version=TEXT),
    "Methods": record(
        **dict.fromkeys(CATALOGUE, array(record(name=TEXT, help=TEXT, options=array(_OPTION)))),
        **dict.fromkeys(OPTION_SETS, array(_OPTION)),
    ),
    "Upload": closed(
        record(
            properties(UPLOAD_OPTIONS)
            | {
                "key": FILE | {"description": "A key file with the gold senses."},
                "labels": array(FILE)
                | {"description": "Key files. Each becomes a variable named by its stem."},
            },
            file=FILE,
        )
    ),
    "NewOccurrence": closed(record(_NEW_LINE, lemma=TEXT)),
    "NewLine": closed(record(_NEW_LINE | {"lemma": TEXT | {"description": "Default: the target's word."}})),
    "NewDataset": closed(record({"name": TEXT, "language": TEXT}, occurrences=array(ref("NewOccurrence")))),
    "Occurrence": record(_LINE_EXTRAS, id=TEXT, lemma=TEXT, sense=nullable(TEXT), **_LINE),
    "Dataset": record(id=TEXT, created_at=TIME, version=INTEGER, **_DATASET),
    "Preview": record(
        **_DATASET, occurrences=array(ref("Occurrence")), left_out=array(record(place=TEXT, reason=TEXT))
    ),
    "Agreement": record(
        items=array(record(lemma=TEXT, **_AGREEMENT)), total=INTEGER, overall=record(**_AGREEMENT)
    ),
    "Model": _blocks(MODELS),
    "Algorithm": _blocks(ALGORITHMS),
    "Spec": closed(
        record(
            {
                "models": array(ref("Model")),
                "algorithms": array(ref("Algorithm")),
                **properties(SHARED_AXES, axes=True),
                **properties(SPEC_OPTIONS),
                "separability": {"anyOf": [BOOLEAN, closed(record(properties(SEPARABILITY_OPTIONS)))]},
                "merge_senses": mapping({"anyOf": [TEXT, array(TEXT)]})
                | {"description": '{"old": "new"} or {"new": ["old 1", "old 2"]}.'},
            },
            dataset=TEXT,
        )
    ),
    "Job": record(
        id=TEXT,
        name=nullable(TEXT),
        dataset=nullable(TEXT),
        dataset_version=nullable(INTEGER, "The version of the labels behind its results."),
        status={"enum": list(STATUSES)},
        stage=nullable(TEXT),
        progress=record(done=INTEGER, total=INTEGER),
        seconds_left=nullable(NUMBER, "An estimate, as of the last progress."),
        spec=OBJECT | {"description": "With the defaults filled in and any preset resolved."},
        versions=OBJECT,
        **WARNINGS,
        error=nullable(TEXT),
        created_at=TIME,
        started_at=nullable(TIME),
        finished_at=nullable(TIME),
    ),
    "Corpus": {
        "allOf": [
            ref("Job"),
            record(
                language=nullable(TEXT),
                format=nullable(TEXT),
                n_tokens=nullable(INTEGER),
                n_words=nullable(INTEGER),
                dimensions=nullable(INTEGER, "Of word vectors."),
            ),
        ]
    },
    "CorpusUpload": closed(record(properties(CORPUS_OPTIONS), file=FILE)),
    "Plan": record(n_runs=INTEGER, n_models=INTEGER, n_words=INTEGER, spec=OBJECT, **WARNINGS),
    "Selection": closed(record(lemma=TEXT, ids=array(TEXT))),
    "Ranking": closed(record(ranking=array({"type": ["string", "integer"]}) | {"minItems": 3})),
    **RESULT_SCHEMAS,
    **TAGGER_SCHEMAS,
}
