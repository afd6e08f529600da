"""JSON Schemas of labels, taggers, annotation tools and keys."""

from senseline.base import Option
from senseline.corpus import MAX_LABELS
from senseline.learning import REASONS
from senseline.tagging import ABSTENTIONS, TAGGER_PRESETS
from senseline_service._api.json_schema import (
    BOOLEAN,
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

KEY_OPTIONS = (
    Option("name", str, None, "What the key is for.", required=True),
    Option("tagger", str, None, "The id of the one tagger that it serves. Without it, the key is read-only."),
)

_SENSE = nullable(TEXT)
_TEXT = {"lemma": TEXT, "sense": _SENSE, "left": TEXT, "target": TEXT, "right": TEXT}
_VERDICT = {"id": TEXT, **_TEXT, "suggested": _SENSE, "confidence": nullable(NUMBER)}
_KEY: dict[str, JsonSchema] = {
    "id": TEXT,
    "name": TEXT,
    "scope": {"enum": ["full", "read", "tagger"]},
    "tagger": nullable(TEXT),
    "created_at": TIME,
    "revoked_at": nullable(TIME),
}
_RECOMMENDER = {"typeSystem": TEXT, "metadata": record(layer=TEXT, feature=TEXT)}


def _verdicts(**more: JsonSchema) -> JsonSchema:
    partial = BOOLEAN | {"description": "A refit is under way, and these are of the last fit."}
    return record(items=array(record(**_VERDICT, **more)), total=INTEGER, partial=partial)


TAGGER_SCHEMAS: dict[str, JsonSchema] = {
    "NewLabels": closed(
        record(
            {"annotator": TEXT},
            labels=array(closed(record({"previous": _SENSE}, id=TEXT, sense=_SENSE)))
            | {"minItems": 1, "maxItems": MAX_LABELS},
        )
    ),
    "LabelsAdded": record(
        version=INTEGER, n_labels=INTEGER, replaced=array(record(id=TEXT, sense=_SENSE, previous=TEXT))
    ),
    "LogEntry": record(
        version=INTEGER,
        id=TEXT,
        lemma=TEXT,
        sense=_SENSE,
        previous=_SENSE,
        annotator=nullable(TEXT),
        created_at=TIME,
    ),
    "TaggerSpec": closed(
        record(
            {
                "name": TEXT,
                "model": {"anyOf": [{"enum": list(TAGGER_PRESETS)}, ref("Model"), array(ref("Model"))]},
            },
            dataset=TEXT,
        )
    ),
    "NewLines": closed(record(occurrences=array(ref("NewLine")))),
    "Predictions": record(
        items=array(
            record(
                id=TEXT,
                lemma=TEXT,
                sense=_SENSE,
                confidence=nullable(NUMBER),
                senses=mapping(NUMBER) | {"description": "The five likeliest, each with its chance."},
                abstained={"enum": [*ABSTENTIONS, None]},
            )
        ),
        total=INTEGER,
        dataset_version=INTEGER,
        **WARNINGS,
    ),
    "Queue": _verdicts(reason={"enum": list(REASONS)}),
    "Suspects": _verdicts(doubt=NUMBER),
    "Tagged": _verdicts(),
    "Example": record(**_TEXT, annotator=nullable(TEXT), origin=TEXT),
    "SampledLine": record(id=TEXT, **_TEXT, cluster=nullable(INTEGER)),
    "Purity": record(
        purity=nullable(NUMBER),
        interval=array(NUMBER),
        level=NUMBER,
        **dict.fromkeys(("n_lines", "n_sampled", "n_labelled", "dataset_version"), INTEGER),
    ),
    "BackendHealth": record(status=TEXT, model_version=TEXT),
    "BackendSetup": record({"schema": TEXT}),
    "BackendTasks": record(tasks=array(record(data=OBJECT)), label_config=TEXT),
    "BackendResults": record(results=array(record(result=array(OBJECT), score=NUMBER, model_version=TEXT))),
    "BackendEvent": record(
        {"annotation": OBJECT, "annotations": array(OBJECT), "task": OBJECT, "project": OBJECT}, action=TEXT
    ),
    "Learned": record(labels=INTEGER, examples=INTEGER, ignored=INTEGER),
    "RecommenderQuestion": record(**_RECOMMENDER, document=record(xmi=TEXT)),
    "RecommenderLesson": record(**_RECOMMENDER, documents=array(record(xmi=TEXT))),
    "RecommendedDocument": record(document=TEXT),
    "NewKey": closed(record(properties(KEY_OPTIONS[1:]), **properties(KEY_OPTIONS[:1]))),
    "Key": record(**_KEY),
    "IssuedKey": record({"inception_url": TEXT, "label_studio_url": TEXT}, **_KEY, key=TEXT),
}
