// One word: its lines as points under up to six models, with a concordance of the selection.

import { all, get, post, whenReady } from "../api.js";
import { confusion } from "../confusion.js";
import { card, count, field, fill, guarded, h, href, notes, select, trail } from "../dom.js";
import { downloads, entryDownloads } from "../downloads.js";
import { annotatorField, label, labelGroup, senseInput } from "../labelling.js";
import { coloursOf, scatter, shapesOf } from "../scatter.js";
import { concordance } from "../tables.js";
import { verdict } from "../verdicts.js";

const METHODS = [["nmds", "nonmetric MDS"], ["tsne", "t-SNE"], ["pca", "PCA"]];
const MOST_MODELS = 6;
const ALL_MODELS = { model_number: 0, label: "all models together" };

async function load(path, query) {
  const [job, listed, metrics, analysis] = await Promise.all(
    [get(path), get(`${path}/models`), get(`${path}/metrics`, { limit: 500 }), get(`${path}/analysis`)]);
  const runs = metrics.items;
  if (query.run && !runs.some((run) => run.run === Number(query.run))) runs.push(...(await get(`${path}/metrics`, { run: query.run })).items);
  const run = runs.find((item) => item.run === Number(query.run)) ?? runs[0];
  const models = [...(listed.total > 1 ? [ALL_MODELS] : []), ...listed.items];
  if (!models.length) throw new Error("This experiment has no model, so its lines have no places.");
  const own = models.find((item) => JSON.stringify(item.model) === JSON.stringify(run?.model ?? undefined));
  const first = (run ? own : analysis.models?.items[0]) ?? models[0];
  const shown = (query.models?.split(",").map(Number) ?? [first.model_number]).slice(0, MOST_MODELS);
  return { job, runs, run, models, shown, dataset: await get(`/datasets/${job.dataset}`) };
}

export async function show(page, { id, query }) {
  const path = `/experiments/${id}`;
  const { job, runs, run, models, shown, dataset } = await load(path, query);
  const lemmas = job.spec.words ?? dataset.words.map((word) => word.lemma);
  const state = { lemma: lemmas[0], method: "nmds", ...query };
  const { lemma } = state;
  const labelled = Object.keys(dataset.words.find((word) => word.lemma === lemma)?.senses ?? {}).length > 0;
  state.colour ??= labelled || !run ? "sense" : "cluster";
  trail([dataset.name, href(`/datasets/${dataset.id}`)], [job.name ?? job.spec.preset ?? "own grid", href(path)], [lemma]);

  let [lines, selection, colours, shapes, current] = [[], null];
  const go = (change) => (location.hash = href(`${path}/word`, { ...state, ...change }));
  const link = (line, model = shown[0]) => href(`${path}/line`, { lemma, id: line.id, model });
  const valueOf = (name) => (line) => (name === "sense" ? line.sense
    : name === "cluster" ? (line.cluster == null ? null : `cluster ${line.cluster}`) : line.variables[name.slice(2)] || null);

  const panels = shown.map((number) => scatter(models.find((model) => model.model_number === number)?.label ?? `model ${number}`, {
    height: shown.length === 1 ? 440 : shown.length === 2 ? 400 : 320,
    tools: shown.length > 1 && h("button.quiet", { onclick: () => go({ models: shown.filter((n) => n !== number).join() }) }, "close"),
    describe: (i) => [lines[i].left.slice(-160), " ", h("b", {}, lines[i].target), " ", lines[i].right.slice(0, 160),
      h("small", {}, [colours.names[i], shapes?.names[i]].filter(Boolean).join(" · "))],
    selected: guarded((chosen) => choose(chosen, number)),
    opened: (i) => (location.hash = link(lines[i], number)),
  }));
  const [table, marks, status, extra] = [h("div"), h("div"), h("span.soft", { role: "status" }), h("div")];
  const search = h("input", { type: "search", placeholder: "Search the lines", "aria-label": "Search the lines", oninput: () => list() });
  const clear = h("button.quiet", { hidden: true, onclick: () => choose(null) }, "Clear the selection");

  function list() {
    const wanted = search.value.toLowerCase();
    const found = lines.filter((line, i) => (selection?.has(i) ?? true) && `${line.left} ${line.target} ${line.right}`.toLowerCase().includes(wanted));
    const swatch = (line) => h("span.swatch", { style: { background: colours.style(colours.names[line.index]) } });
    const names = [...new Set([state.colour, "sense", run && "cluster"].filter(Boolean))];
    const editor = (line) => senseInput(`Sense of ${line.id}`, current.get(line.id).sense, (sense) => correct(line, sense));
    const extras = names.map((name, i) => [name.replace(/^v:/, ""), (line) => [i === 0 && swatch(line), (name === "sense" ? editor : valueOf(name))(line)]]);
    status.textContent = `${found.length.toLocaleString("en")} of ${count(lines.length, "line")}`;
    fill(table, found.length ? concordance(found, Object.fromEntries(extras), link) : h("p.soft", {}, "No line matches. Change the search or the selection."));
  }

  async function choose(chosen, drawnIn) {
    selection = chosen;
    clear.hidden = !chosen;
    list();
    panels.forEach((panel, i) => panel.mark(chosen, shown[i] === drawnIn));
    if (!chosen) return fill(marks, h("p.soft", {}, "Draw around some points, or pick a cell of the cluster table, to see the words that mark those lines."));
    const { items } = await post(`${path}/key-words`, { lemma, ids: [...chosen].map((i) => lines[i].id) });
    const percent = (share) => h("td.number", {}, `${Math.round(100 * share)}%`);
    if (chosen !== selection) return null;
    return fill(marks, items.length === 0 ? h("p.soft", {}, "No context word marks these lines. Select more of them.") : h("table", {},
      h("thead", {}, h("tr", {}, h("th", {}, "word"), h("th.number", { title: "Of the selected lines, those that have it" }, "recall"),
        h("th.number", { title: "Of the lines that have it, those selected" }, "precision"))),
      h("tbody", {}, items.map((item) => h("tr", {}, h("td", {}, item.word), percent(item.recall), percent(item.precision))))));
  }

  const projections = [];
  async function restyle(change = {}, { keepList = false } = {}) {
    history.replaceState(null, "", href(`${path}/word`, Object.assign(state, change)));
    [colours, shapes] = [coloursOf(lines.map(valueOf(state.colour))), state.shape ? shapesOf(lines.map(valueOf(state.shape))) : null];
    if (!keepList) list();
    await Promise.all(projections.map((projection, i) => projection && panels[i].paint(projection, colours, shapes, selection)));
  }

  const groupings = ["sense", ...(run ? ["cluster"] : []), ...dataset.variables.map((name) => [`v:${name}`, name])];
  const addable = models.filter((model) => !shown.includes(model.model_number)).map((model) => [model.model_number, model.label]);
  const across = shown.length === 4 ? 2 : Math.min(shown.length, 3);
  const [plots, side] = [h("div.panels", { style: { "--across": across } }, panels), card("Words that mark the selection", null, marks)];
  const lineCard = card("Concordance", [status, clear, search, "labelled file:", downloads(`/datasets/${dataset.id}/occurrences`, ["csv", "xlsx"])], table);
  fill(page, h("h1", {}, lemma),
    h("div.row", { style: { "margin-bottom": "1rem" } },
      field("word", select(lemmas, lemma, (value) => go({ lemma: value }))),
      field("layout", select(METHODS, state.method, (method) => go({ method }))),
      field("colour", select(groupings, state.colour, (colour) => restyle({ colour }))),
      field("shape", select([["", "none"], ...groupings], state.shape, (shape) => restyle({ shape }))),
      runs.length > 1 && field("clusters of", select(runs.map((item) => [item.run, item.label]), run.run, (value) => go({ run: value }))),
      addable.length > 0 && shown.length < MOST_MODELS &&
        field("add a model", select([["", "…"], ...addable], "", (value) => go({ models: [...shown, value].join() }))),
      annotatorField()),
    shown.length === 1 ? [h("div.beside", {}, plots, side), extra, lineCard] : [plots, extra, h("div.beside", {}, lineCard, side)]);

  const project = (model) => whenReady(`${path}/models/${model}/projection`, { lemma, method: state.method, align_to: shown[0] });
  const [reference, latest, assigned, clusters] = await Promise.all([project(shown[0]), all(`/datasets/${dataset.id}/occurrences`, { lemma }),
    run && all(`${path}/runs/${run.run}/assignments`, { lemma }), run && get(`${path}/runs/${run.run}/clusters`, { lemma })]);
  const clusterOf = new Map(assigned?.items.map((item) => [item.id, item.cluster]));
  lines = reference.items.map((line, index) => ({ ...line, index, cluster: clusterOf.get(line.id) ?? null }));
  current = new Map(latest.items.map((line) => [line.id, line]));

  function showClusters(news) {
    lines.forEach((line) => (line.sense = current.get(line.id).sense));
    const senses = [...new Set(latest.items.map((line) => line.sense).filter(Boolean))].sort();
    const remarks = [
      reference.total > lines.length && `These are ${count(lines.length, "line")}, drawn at random from ${reference.total.toLocaleString("en")}.`,
      news ?? (dataset.version > job.dataset_version && "These are the latest labels. The experiment's scores are for earlier ones."),
    ];
    fill(extra, h("datalist", { id: "senses" }, senses.map((value) => h("option", { value }))), notes(remarks.filter(Boolean)),
      run && card(senses.length ? "Clusters and senses" : "Clusters", [...downloads(`${path}/runs/${run.run}/assignments`, ["csv", "xlsx"]), ...entryDownloads(`${path}/runs/${run.run}`, lemma)],
        verdict(clusters.items[0]), confusion(lines, clusters.items, choose, rename)));
  }

  function saved(n, options) {
    showClusters(`Saved ${count(n, "label")}. The experiment's scores are for the earlier labels.`);
    return restyle({}, options);
  }

  async function correct(line, sense) {
    await label(dataset, [current.get(line.id)], sense);
    await saved(1, { keepList: true }); // or the reader would lose their place
  }

  async function rename(cluster, sense) {
    const members = assigned.items.filter((item) => item.cluster === cluster).map((item) => current.get(item.id));
    if (sense) await saved((await labelGroup(dataset, members, sense)).length);
  }

  showClusters();
  projections[0] = reference;
  await restyle();
  await choose(selection);
  await Promise.all(shown.slice(1).map(async (model, i) => {
    projections[i + 1] = await project(model).catch((error) => void panels[i + 1].fail(error));
    if (projections[i + 1]) await panels[i + 1].paint(projections[i + 1], colours, shapes, selection);
  }));
}
