"""With a request that INCEpTION really sent. Its layer is one of sentiment, which serves as well."""

import json
import re

import cassis
import pytest

from tests.support.api import Api
from tests.support.data import line, shared

LINES = [
    *(line(f"a {word} [movie] with bad acting", "bad", "movie") for word in ("dull", "worst", "awful")),
    *(
        line(f"I highly recommend this {word} [movie]", "good", "movie")
        for word in ("fine", "great", "terrific")
    ),
]


@pytest.fixture
def request_body():
    return json.loads(shared("exports/inception/predict_request.json").read_text())


def open_cas(body, xmi):
    return cassis.load_cas_from_xmi(xmi, cassis.load_typesystem(body["typeSystem"]))


def recommender(api, lines):
    tagger = api.fit(api.upload(lines, language="en"), {"type": "bow", "weighting": "tfidf", "window": 4})
    return tagger, api.post(
        "/v1/keys", json={"name": "INCEpTION", "tagger": tagger.rpartition("/")[2]}
    ).json()


@pytest.mark.parametrize("anchoring", ["tokens", "sentences"])
def test_each_target_in_the_document_gets_a_suggestion(embedded, request_body, anchoring):
    request_body["metadata"]["anchoringMode"] = anchoring
    url = recommender(embedded, LINES)[1]["inception_url"]
    cas = open_cas(request_body, embedded.post(f"{url}/predict", json=request_body).json()["document"])
    found, targets = (
        cas.select(request_body["metadata"]["layer"]),
        list(re.finditer(r"(?i)\bmovies?\b", cas.sofa_string)),
    )
    assert len(found) == len(targets) > 20
    assert all(x.inception_internal_predicted and 0 < x.value_score < 1 for x in found)
    place = cas.sofa_string.index("movie for anyone")
    (chosen,) = (x for x in found if x.begin <= place < x.end)
    assert chosen.value == "good"
    if anchoring == "tokens":
        assert [(x.begin, x.end) for x in found] == [match.span() for match in targets]
    else:
        assert re.fullmatch("I highly recommend .* history.", chosen.get_covered_text())


def test_training_replaces_a_documents_examples_and_the_url_can_be_revoked(service, request_body):
    api, metadata = service.api, request_body["metadata"]
    tagger, key = recommender(api, [x | {"sense": None} for x in LINES])
    document = request_body.pop("document")
    with Api(service.url) as inception:
        for sense in ("first", "second"):
            cas = open_cas(request_body, document["xmi"])
            for word in ("movie", "Christmas"):
                start = cas.sofa_string.index(word)
                cas.add(
                    cas.typesystem.get_type(metadata["layer"])(
                        begin=start, end=start + len(word), value=sense
                    )
                )
            training = request_body | {"documents": [document | {"xmi": cas.to_xmi()}]}
            assert inception.post(f"{key['inception_url']}/train", json=training).status_code == 204
            assert "1 annotation covered no target" in api.finish(tagger)["warnings"][0]
            assert [(x["sense"], x["annotator"]) for x in api.json(f"{tagger}/examples")["items"]] == [
                (sense, "admin")
            ]
        question = {"url": f"{key['inception_url']}/predict", "json": request_body | {"document": document}}
        assert 'value="second"' in inception.post(**question).json()["document"]
        api.delete(f"/v1/keys/{key['id']}")
        assert inception.post(**question).status_code == 401
    assert key["key"] not in service.log.read_text()


@pytest.mark.parametrize(
    "change",
    [
        {"typeSystem": "<a"},
        {"document": {"xmi": "<a/>x"}},
        {"metadata": {"layer": "no.Such", "feature": "x"}},
    ],
)
def test_a_damaged_request_is_refused(embedded, request_body, change):
    url = recommender(embedded, LINES)[1]["inception_url"]
    assert embedded.post(f"{url}/predict", json=request_body | change).status_code == 422


def annotated(body, number, user, value):
    cas = open_cas(body, body["document"]["xmi"])
    start = cas.sofa_string.index("movie")
    if isinstance(value, list):
        value = cas.typesystem.get_type("uima.cas.StringArray")(elements=value)
    cas.add(cas.typesystem.get_type(body["metadata"]["layer"])(begin=start, end=start + 5, value=value))
    return {"xmi": cas.to_xmi(), "documentId": number, "userId": user}


def test_each_users_latest_request_is_learned_and_a_document_that_it_lacks_is_unlearned(
    embedded, request_body
):
    tagger, key = recommender(embedded, LINES)

    def train(*requests):
        bodies = [
            request_body | {"documents": [annotated(request_body, *x) for x in own]} for own in requests
        ]
        assert {embedded.post(f"{key['inception_url']}/train", json=x).status_code for x in bodies} == {204}
        embedded.finish(tagger)
        return sorted(x["sense"] for x in embedded.json(f"{tagger}/examples")["items"])

    ann = [(1, "ann", "a1"), (2, "ann", "a2")]
    assert train([(1, "ann", "old")], [(1, "ben", "b1")], [(3, "ann", "older")], ann) == ["a1", "a2", "b1"]
    assert train(ann[1:]) == ["a2", "b1"]


def with_range(body, name):
    layer = re.escape(body["metadata"]["layer"])
    pattern = rf"(?s)(<name>{layer}</name>.*?<name>value</name>.*?<rangeTypeName>)[^<]*"
    return body | {"typeSystem": re.sub(pattern, rf"\g<1>uima.cas.{name}", body["typeSystem"], count=1)}


def test_a_multi_valued_feature(embedded, request_body):
    (tagger, key), body = recommender(embedded, LINES), with_range(request_body, "StringArray")
    url = key["inception_url"]

    def suggestions(sent):
        cas = open_cas(sent, embedded.post(f"{url}/predict", json=sent).json()["document"])
        return [x.value for x in cas.select(sent["metadata"]["layer"])]

    single = suggestions(request_body)
    assert len(single) > 20
    assert [x.elements for x in suggestions(body)] == [[sense] for sense in single]
    embedded.post(f"{url}/train", json=body | {"documents": [annotated(body, 1, "ann", ["long", "dull"])]})
    embedded.finish(tagger)
    assert [x["sense"] for x in embedded.json(f"{tagger}/examples")["items"]] == ["long"]
    reply = embedded.post(f"{url}/predict", json=with_range(request_body, "Integer"))
    assert (reply.status_code, "holds no text" in reply.json()["detail"]) == (422, True)


def test_a_sense_with_a_control_character_is_suggested(embedded, request_body):
    url = recommender(embedded, [x | {"sense": "a\x01b"} for x in LINES])[1]["inception_url"]
    cas = open_cas(request_body, embedded.post(f"{url}/predict", json=request_body).json()["document"])
    assert {x.value for x in cas.select(request_body["metadata"]["layer"])} == {"a\u2401b"}
