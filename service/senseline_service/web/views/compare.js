// An experiment: its progress, and then which run or model wins.

import { all, get, url } from "../api.js";
import { MEASURES, correlations, effects, heatMap, modelMap } from "../charts.js";
import { card, count, fill, fixed, h, href, notes, trail } from "../dom.js";
import { download, downloads } from "../downloads.js";
import { follow } from "../progress.js";
import { sortable } from "../tables.js";
import { VERDICTS, verdict } from "../verdicts.js";

const score = (title, value, digits) => ({ title, number: true, value, show: (row) => fixed(value(row), digits) });

function inference(comparison, key) {
  const found = new Map(comparison?.items.map((item) => [item[key], item]));
  const interval = (row) => found.get(row[key])?.interval;
  const rival = (row) => (found.get(row[key])?.p == null ? null : comparison.best_set.includes(row[key]));
  return comparison?.n_words > 1 ? [
    { title: "95% interval", number: true, value: (row) => interval(row)?.[0], show: (row) => interval(row)?.map((end) => fixed(end)).join(" to ") },
    { title: "among the best", number: true, value: rival, show: (row) => rival(row) && "●", help: "It cannot be told from the best." },
  ] : [];
}

function runTable(path, metrics, analysis, open) {
  const measures = Object.entries(MEASURES).map(([name, title]) => score(title, (row) => row[name]));
  const labelled = metrics.items.some((run) => run.purity != null);
  const name = (row) => (row.run ? [h("a", { href: open({ run: row.run }) }, row.label), !row.complete && " (lacks words)"] : row.label);
  const columns = [
    { title: "run", value: (row) => row.label, show: name },
    ...(labelled ? [measures[0], ...inference(analysis?.runs, "run"), ...measures.slice(1)] : []),
    ...(metrics.baselines.supervised ? [score("accuracy", (row) => row.accuracy)] : []),
    ...(labelled ? [score("labelled lines", (row) => row.n_labelled, 0)] : []),
    score("clusters", (row) => row.n_clusters, 1),
    score("coverage", (row) => row.coverage, 2),
    ...("stability" in metrics.items[0] ? [score("stability", (row) => row.stability, 2)] : []),
  ];
  const baselines = Object.entries(labelled ? metrics.baselines : {}).map(([kind, scores]) => ({ label: `baseline: ${kind}`, ...scores }));
  return card(count(metrics.total, "run"), downloads(`${path}/metrics`, ["csv", "xlsx", "md", "tex"]),
    sortable(columns, metrics.items, baselines));
}

function modelTable(path, comparison, open) {
  const own = `knn_quality (${comparison.space})`;
  const others = Object.keys(comparison.items[0].scores).filter((name) => name !== own && name.includes("(") && !name.startsWith("silhouette (n"));
  const columns = [
    { title: "model", value: (row) => row.label, show: (row) => (row.scores ? h("a", { href: open({ models: row.model_number }) }, row.label) : row.label) },
    score("kNN quality", (row) => row.score),
    ...inference(comparison, "model_number"),
    ...others.map((name) => score(name.replace("knn_", "kNN ").replace("_", " ").replace(" (cosine)", ""), (row) => row.scores?.[name])),
  ];
  return card(`How ${count(comparison.items.length, "model")} keep ${comparison.against} apart, with no clustering`,
    downloads(`${path}/separability`, ["csv", "xlsx", "md", "tex"]),
    sortable(columns, comparison.items, [{ label: "chance", score: comparison.chance }]));
}

export async function show(page, { id }) {
  const path = `/experiments/${id}`;
  let job = await get(path);
  const dataset = await get(`/datasets/${job.dataset}`);
  const [title, back] = [job.name ?? job.spec.preset ?? "own grid", href(`/datasets/${dataset.id}`)];
  trail([dataset.name, back], [title]);
  job = await follow(page, path, job);
  const done = job.status === "succeeded";
  const [metrics, analysis, first] = await Promise.all([all(`${path}/metrics`), done && get(`${path}/analysis`),
    done && job.spec.algorithms.length > 0 && all(`${path}/metrics`, { by: "word", run: 1 })]);
  const heading = h("h1", {}, `${dataset.name}: ${title}`);
  if (!done) {
    const ended = h("p.problem", {}, job.error ?? "The experiment was cancelled.", " ", h("a", { href: back }, "Start another"));
    const partial = metrics.items.some((run) => run.n_words) && runTable(path, metrics, null, () => null);
    return fill(page, heading, ended, partial);
  }
  const lemmas = job.spec.words ?? (first ? first.items : dataset.words).map((word) => word.lemma);
  const open = (query) => href(`${path}/word`, { lemma: lemmas[0], ...query });
  const link = (lemma) => h("a", { href: open({ lemma }) }, lemma);
  const { runs, models } = analysis;
  const charts = [
    heatMap(metrics.items),
    effects(runs ?? models, runs ? "ARI" : "kNN quality"),
    correlations(runs ? analysis.correlations : analysis.model_correlations, "Do the measures agree?"),
    modelMap(analysis.model_distances, (numbers) => open({ models: numbers.join() })),
  ].filter(Boolean);
  const verdicts = metrics.total === 1 ? (await get(`${path}/runs/1/verdicts`, { limit: 300 })).items : [];
  const alike = verdicts.every((item) => item.reason === verdicts[0].reason);
  const urgent = job.warnings.filter((_, i) => ["failed", "model_unavailable"].includes(job.warning_codes[i]));
  const remarks = [...job.warnings, ...analysis.notes];
  fill(page, heading,
    card("Conclusion", download("json", url(`${path}/analysis`), "analysis.json"),
      h("p.lead", {}, analysis.conclusion.join(" ")),
      notes(urgent),
      h("details", {}, h("summary", {}, `${count(remarks.length, "note")} to read before you report a number`), notes(remarks))),
    card("Look at a word", null, alike ? [h("div.chips", {}, lemmas.slice(0, 300).map(link)), verdict(verdicts[0])] : sortable([
      { title: "word", value: (item) => item.lemma, show: (item) => link(item.lemma) },
      { title: "verdict", value: (item) => VERDICTS[item.verdict] },
      { title: "reason", value: (item) => item.reason },
    ], verdicts)),
    metrics.total > 0 && runTable(path, metrics, analysis, open),
    !metrics.total && models && modelTable(path, models, open),
    h("div.columns", {}, charts),
    metrics.total > 0 && models && modelTable(path, models, open));
  await Promise.all(charts.map((chart) => chart.paint()));
}
