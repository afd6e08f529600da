// An experiment: its progress, and then which run or model wins.

import { Downloads, REPORT_FORMATS } from "../../components/downloads.js";
import { untilLoaded, Warnings } from "../../components/feedback.js";
import { JobStatus } from "../../components/job-status.js";
import { Card, Heading } from "../../components/layout.js";
import { Delete, Rename } from "../../components/manage.js";
import { Methods } from "../../components/methods.js";
import { countColumn, numberColumn, orderOf, Table, textColumn } from "../../components/table.js";
import { VerdictBadge } from "../../components/verdict.js";
import { go, href } from "../../lib/address.js";
import { count } from "../../lib/format.js";
import { experimentLemmas, experimentName, isActive } from "../../lib/jobs.js";
import { useGet } from "../../lib/resource.js";
import { html } from "../../lib/ui.js";
import { Correlations, Effects, HeatMap, ModelMap } from "./charts.js";

const TITLES = {
  ari: "ARI",
  nmi: "NMI",
  pair_f1: "Pair F1",
  bcubed_f1: "B-cubed F",
  low: "95% from",
  high: "to",
  among_best: "Among the best",
  n_labelled: "Labelled lines",
  n_clusters: "Clusters",
  complete: "Has all words",
};
const titleOf = (name) =>
  TITLES[name] ??
  name
    .replaceAll("_", " ")
    .replace(/^./, (x) => x.toUpperCase())
    .replace("Knn", "kNN");

function columnOf(name) {
  if (name === "n_labelled") return countColumn(name, titleOf(name));
  if (name !== "among_best" && name !== "complete")
    return numberColumn(name, titleOf(name), name === "n_clusters" ? 1 : 3);
  return {
    name,
    title: titleOf(name),
    number: true,
    value: (row) => row[name],
    show: (row) => row[name] != null && (row[name] ? "yes" : "no"),
  };
}

/** The rows, their order and the columns are the service's, so the files hold just what is on screen. */
function Ranking({ job, of, link, query }) {
  const path = `/experiments/${job.id}/ranking`;
  const columns = useGet(path, { of, limit: 0 }, { stamp: job.status });
  const order = orderOf(query, of, columns.data?.columns ?? []);
  const found = useGet(
    !untilLoaded(columns) && path,
    { of, order },
    { all: true, keep: true, stamp: job.status },
  );
  if (!found.data?.total) return untilLoaded(columns, found);
  const [number, , ...scores] = found.data.columns;
  const [rows, footer] = [true, false].map((ranked) =>
    found.data.items.filter((row) => (row[number] != null) === ranked),
  );
  const name = textColumn("label", of === "runs" ? "Run" : "Model", (row) =>
    row[number] && link ? html`<a href=${link(row[number])}>${row.label}</a>` : row.label,
  );
  const title =
    of === "runs"
      ? count(rows.length, "run")
      : `How ${count(rows.length, "model")} keep the labels apart, with no clustering`;
  return html`<${Card} title=${title} tools=${html`<${Downloads} what="the ${of}" path=${path} query=${{ of, order }} formats=${REPORT_FORMATS} />`}>
    <${Table} presorted name=${of} label=${title} size=${15} columns=${[name, ...scores.map(columnOf)]} ...${{ rows, footer }} />
    <div class="row soft">Every measure and option:
      <${Downloads} what="all scores of the ${of}" path="/experiments/${job.id}/${of === "runs" ? "metrics" : "separability"}" query=${{ order }} /></div>
  <//>`;
}

function Words({ dataset, job, single, link }) {
  const verdicts = useGet(single && `/experiments/${job.id}/runs/1/verdicts`, {}, { all: true });
  const plot = (row) => html`<a href=${link({ lemma: row.lemma })}>${row.lemma}</a>`;
  if (!single) {
    const lemmas = experimentLemmas(job, dataset);
    return html`<${Card} title="Look at a word">
      <ul class="chips">${lemmas.slice(0, 100).map((lemma) => html`<li>${plot({ lemma })}</li>`)}</ul>
      ${lemmas.length > 100 && html`<p class="soft">Open any of them to choose among all ${count(lemmas.length, "word")}.</p>`}
    <//>`;
  }
  const columns = [
    textColumn("lemma", "Word", plot),
    textColumn("verdict", "Verdict", (row) => html`<${VerdictBadge} verdict=${row.verdict} />`),
    textColumn("reason", "Reason"),
  ];
  const actions = ({ lemma }) =>
    html`<a href=${href(`/datasets/${dataset.id}`, { lemma, experiment: job.id })}>Read the senses</a>`;
  return (
    untilLoaded(verdicts) ??
    html`<${Card} title="Words"><${Table} name="words" label="Words" size=${20} rows=${verdicts.data.items} ...${{ columns, actions }} /><//>`
  );
}

function Results({ dataset, job, query }) {
  const path = `/experiments/${job.id}`;
  const [found, metrics] = [useGet(`${path}/analysis`), useGet(`${path}/metrics`, {}, { all: true })];
  const waiting = untilLoaded(found, metrics);
  if (waiting) return waiting;
  const analysis = found.data;
  const card = { subject: `${dataset.name}, experiment “${experimentName(job)}”`, warnings: job.warnings };
  const { runs, models } = analysis;
  const link = (more) => href(`${path}/word`, { lemma: query.lemma, ...more });
  const words = html`<${Words} ...${{ dataset, job, link }} single=${metrics.data.total === 1} />`;
  const scored = runs || models;
  const lead = scored
    ? analysis.conclusion.join(" ")
    : "These lines were grouped without labels, so there is nothing to score them against. Read each word’s groups to judge them.";
  return html`
    <${Card} title=${scored ? "Conclusion" : "Result"} tools=${scored && html`<${Downloads} what="analysis" path="${path}/analysis" formats=${["json"]} />`}>
      <p class="lead">${lead}</p>
      <${Warnings} of=${job} more=${scored ? analysis.notes : []} purpose=${scored ? "to read before you report a number" : "on how these were found"} />
    <//>
    ${words}
    ${metrics.data.total > 0 && html`<${Ranking} job=${job} query=${query} of="runs" link=${(run) => link({ run })} />`}
    ${models && html`<${Ranking} job=${job} query=${query} of="models" link=${(model) => link({ models: model })} />`}
    <div class="halves">
      <${HeatMap} runs=${metrics.data.items} measure=${query.measure} card=${card} />
      <${Effects} comparison=${runs ?? models} measure=${runs ? "ARI" : "kNN quality"} card=${card} />
      <${Correlations} items=${runs ? analysis.correlations : analysis.model_correlations} card=${card} />
      <${ModelMap} distances=${analysis.model_distances} card=${card} link=${(numbers) => link({ models: numbers.join() })} />
    </div>
    <${Methods} kind="experiments" job=${job} />`;
}

/** @param {ViewProps} props */
export function Compare({ dataset, job, query }) {
  const [target, back] = [
    { path: `/experiments/${job.id}`, name: experimentName(job) },
    href(`/datasets/${dataset.id}/experiments`),
  ];
  const unfinished = html`<${JobStatus} kind="experiments" job=${job} title="Working"><a href=${back}>Start another</a><//>
    ${!isActive(job) && job.progress.done > 0 && html`<${Ranking} job=${job} query=${query} of="runs" />`}`;
  return html`
    <${Heading} title="Experiment: ${target.name}">
      <${Rename} ...${target} />
      <${Delete} ...${target} loses="Its results go with it. Your lines and labels stay." onDeleted=${() => go(back)} />
    <//>
    ${job.status === "succeeded" ? html`<${Results} ...${{ dataset, job, query }} />` : unfinished}`;
}
