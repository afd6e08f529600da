// A dataset: choose a preset or build a grid, and start it.

import { get, post, remove } from "../api.js";
import { card, count, fill, guarded, h, href, notes, problem, trail } from "../dom.js";
import { downloads } from "../downloads.js";
import { blockList, optionFields } from "../grid-form.js";
import { sortable } from "../tables.js";

function experimentForm(dataset, methods) {
  const [shared, grid] = [{}, { models: [{ type: "bow" }], algorithms: [{ type: "rbr" }] }];
  const size = h("div", { role: "status" });
  let [preset, latest] = [methods.presets[0].name, 0];
  const spec = () => ({ dataset: dataset.id, ...(preset ? { preset } : grid), ...shared });
  const start = h("button.primary", {
    onclick: async () => (location.hash = href(`/experiments/${(await post("/experiments", spec())).id}`)),
  }, "Start");

  const changed = guarded(async () => {
    const mine = ++latest;
    const plan = await post("/experiments", spec(), { dry_run: true }).catch((error) => error);
    if (mine !== latest) return;
    start.disabled = plan instanceof Error;
    fill(size, start.disabled ? problem(plan)
      : [h("p", {}, `${count(plan.n_runs, "run")}, ${count(plan.n_models, "model")}, ${count(plan.n_words, "word")}.`), notes(plan.warnings)]);
  });

  const top = methods.spec.map(({ name }) => name);
  const own = h("div", { hidden: true }, h("p.soft", {}, "Tick several values, or type them with commas, to compare them."),
    blockList("model", methods.models, grid.models, [], changed),
    blockList("algorithm", methods.algorithms, grid.algorithms, top, changed));
  const choice = ({ name, help }) => h("label.choice", {}, h("input", {
    type: "radio", name: "preset", checked: name === preset,
    onchange: () => ((preset = name), (own.hidden = Boolean(name)), changed()),
  }), " ", h("b", {}, name ?? "own grid"), " ", h("span.soft", {}, help));
  const labelled = dataset.words.some((word) => Object.keys(word.senses).length);
  const options = methods.spec.filter(({ name }) => name !== "preset")
    .map((option) => (option.name === "k" && !labelled ? { ...option, default: "auto" } : option));
  changed();
  return card("New experiment", null, [...methods.presets, { help: "Your choice of models and algorithms." }].map(choice),
    own, optionFields(options, shared, changed), size, start);
}

function taggerCard(dataset, taggers) {
  const fit = (model) => async () => (location.hash = href(`/taggers/${(await post("/taggers", { dataset: dataset.id, name: model, model })).id}`));
  return card("Label a few lines, get the rest", null,
    h("p.soft", {}, "A tagger chooses the lines to label, suggests senses for the others, and finds doubtful labels."),
    h("div.row", {}, h("button", { onclick: fit("auto") }, "New tagger"),
      h("button.quiet", { onclick: fit("classic") }, "a quicker one, with no neural model")),
    h("div.chips", {}, taggers.map((job) => h("a", { href: href(`/taggers/${job.id}`) }, `Go on with ${job.name ?? job.id}`))));
}

export async function show(page, { id }) {
  const [dataset, methods, experiments, taggers] = await Promise.all(
    [get(`/datasets/${id}`), get("/methods"), get("/experiments", { dataset: id }), get("/taggers", { dataset: id })]);
  trail([dataset.name]);
  const drop = async () => {
    if (!confirm(`Delete ${dataset.name} with its labels, experiments and taggers?`)) return;
    await remove(`/datasets/${id}`);
    location.hash = "#/";
  };
  const senses = (word) => Object.entries(word.senses).map(([sense, n]) => `${sense} (${n})`).join(", ");
  const earlier = experiments.items.map((job) =>
    h("a", { href: href(`/experiments/${job.id}`) }, `${job.name ?? job.spec.preset ?? "own grid"}, ${job.status}`));
  fill(page, h("h1", {}, dataset.name), notes(dataset.warnings), h("div.columns", {},
    h("div", {}, experimentForm(dataset, methods), earlier.length > 0 && card("Experiments", null, h("div.chips", {}, earlier))),
    h("div", {}, taggerCard(dataset, taggers.items), card(`${count(dataset.n_occurrences, "line")} of ${count(dataset.words.length, "word")}`,
      [downloads(`/datasets/${id}/occurrences`, ["csv", "xlsx"]), h("button.quiet", { onclick: drop }, "Delete the dataset")],
      sortable([
        { title: "word", value: (word) => word.lemma },
        { title: "lines", number: true, value: (word) => word.n_occurrences },
        { title: "senses", value: senses },
      ], dataset.words)))));
}
