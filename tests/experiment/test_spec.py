import pytest

from senseline import InputError, read_dataset
from senseline.corpus._dataset import MemorySource
from senseline.experiment._spec import make_plan
from tests.support.data import ENGLISH

SOURCE = MemorySource(read_dataset(ENGLISH, language="en"))


def labels(**spec):
    return [run.label for run in make_plan(spec, SOURCE).runs]


def test_lists_are_axes_and_equal_runs_come_once():
    models = [{"type": "bow", "window": [5, 20]}, {"type": "bow", "rwf_size": 7}]
    assert labels(models=models, algorithms=[{"type": "rbr", "criterion": ["i2", "H2"]}]) == [
        f"bow(pmi, window={window}) + rbr({criterion})" for window in (5, 20) for criterion in ("i2", "h2")
    ]


def test_k_at_the_top_serves_the_algorithms_that_lack_their_own():
    found = labels(algorithms=["kmeans", {"type": "rb", "k": 9}, "ghsom"], k=[2, "gold"])
    assert [label.partition(" + ")[2] for label in found] == [
        "kmeans(k=2)",
        "kmeans",
        "rb(i2, k=9)",
        "ghsom(all)",
    ]


def test_the_papers_grid_has_150_runs_and_its_stored_spec_gives_them_again():
    plan = make_plan({"preset": "broda-mazur"}, SOURCE)
    assert len(set(labels(**plan.spec))) == len(plan.runs) == 150
    assert labels(**plan.spec | {"preset": None}) == labels(preset="broda-mazur")


@pytest.mark.parametrize(
    ("spec", "field", "says"),
    [
        (
            {"models": [{"type": "bow", "weighting": "pim"}], "algorithms": ["rb"]},
            "models[0].weighting",
            "lin_cos",
        ),
        ({"models": [{"type": "bow", "window": 0}], "algorithms": ["rb"]}, "models[0].window", "from 1 to"),
        ({"models": ["vectors"], "algorithms": ["rb"]}, "models[0].type", "has no vectors"),
        ({"algorithms": ["rb", {"type": "kmean"}]}, "algorithms[1].type", "Did you mean 'kmeans'"),
        ({"algorithms": [{"type": "rbr", "criterion": "slink"}]}, "algorithms[0].criterion", "g1p"),
        ({"algorithms": [{"type": "rbr", "trial": 2}]}, "algorithms[0].trial", "trials"),
        ({"algorithms": [{"type": "given", "variable": "x"}]}, "algorithms[0].variable", "none to choose"),
        ({"preset": "broda-mazur", "algorithms": ["rb"]}, "preset", "one or the other"),
        ({"preset": "auto", "models": ["bow"]}, "preset", "one or the other"),
        ({"preset": "broda"}, "preset", "broda-mazur"),
        ({"k": True}, "k", "an integer"),
        ({"k": []}, "k", "must list"),
        ({"words": ["bnak"]}, "words", "bank"),
        ({"seeds": 1}, "seeds", "Did you mean 'seed'"),
        ({"merge_senses": {"a": "b", "b": "c"}}, "merge_senses", "Name the last"),
    ],
)
def test_a_fault_is_named_with_its_field_and_the_choices(spec, field, says):
    with pytest.raises(InputError, match=says) as caught:
        make_plan(spec, SOURCE)
    assert caught.value.field == field


def test_a_vast_grid_is_refused_without_expanding_it():
    axis = list(range(1, 1001))
    with pytest.raises(InputError, match="1,000,000,000 runs"):
        make_plan({"algorithms": [{"type": "rbr", "trials": axis, "passes": axis, "k": axis}]}, SOURCE)
