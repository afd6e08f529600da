import json

from lxml import html

from senseline import fit_tagger, read_dataset, run_experiment
from senseline.export import ENTRY_FORMATS
from tests.support.data import ENGLISH


def as_json(value):
    return json.loads(json.dumps(value))


def test_a_runs_entries_are_the_librarys_and_come_in_every_format(api):
    path = api.run(api.upload(ENGLISH, language="en"), preset="classic") + "/runs/1/entries"
    expected = run_experiment(read_dataset(ENGLISH, language="en"), preset="classic").entries()
    assert api.json(path) == {"items": as_json(expected), "total": len(expected), "partial": False}
    assert api.json(path, limit=1, offset=1)["items"] == as_json(expected[1:2])
    for format, chosen in ENTRY_FORMATS.items():
        response = api.get(path, params={"format": format})
        assert response.headers["Content-Type"].startswith(chosen.media_type)
        assert response.headers["Content-Disposition"] == f'attachment; filename="entries{chosen.ending}"'
    page = html.fromstring(api.get(path, params={"format": "html", "lemma": "bank"}).content)
    assert page.xpath("//h2/span/text()") == ["bank"]
    assert api.get(path, params={"lemma": "bnak"}).is_client_error
    assert api.get(path, params={"format": "pdf"}).status_code == 422


def test_a_taggers_entries_follow_its_labels(api):
    dataset = api.upload(ENGLISH, language="en")
    path, tagger = api.fit(dataset), fit_tagger(read_dataset(ENGLISH, language="en"), "classic")
    assert api.json(f"{path}/entries")["items"] == as_json(tagger.entries())
    changes = {"bank.1": "slope", "bank.2": None}
    api.label(dataset, changes).raise_for_status()
    tagger.label(changes)
    found = api.json(f"{path}/entries", lemma="bank")
    assert found == {"items": as_json(tagger.entries()[:1]), "total": 1, "partial": False}
    assert (found["items"][0]["basis"], found["items"][0]["senses"][-1]["name"]) == ("tagger", "slope")
    assert api.delete(path).status_code == 204
    assert api.get(f"{path}/entries").status_code == 404
