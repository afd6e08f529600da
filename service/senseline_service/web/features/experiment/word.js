// One word: its lines as points under up to six models, with a concordance of the selection.

import { AnnotatorField, Button, Select } from "../../components/controls.js";
import { Loading, Note, Trouble, untilLoaded } from "../../components/feedback.js";
import { JobStatus } from "../../components/job-status.js";
import { Heading, WordPicker } from "../../components/layout.js";
import { Passage } from "../../components/passage.js";
import { adjust, go, here, href } from "../../lib/address.js";
import { effectsSince, withLatestSenses } from "../../lib/edits.js";
import { count, whole } from "../../lib/format.js";
import { experimentLemmas, experimentName } from "../../lib/jobs.js";
import { useGet } from "../../lib/resource.js";
import { classes, html, useMemo } from "../../lib/ui.js";
import { labelledLines, wordOf } from "../../lib/words.js";
import { coloursOf, groupings, shapesOf, valueIn } from "./categories.js";
import { Clusters } from "./clusters.js";
import { Scatter } from "./scatter.js";
import { packSelection, unpackSelection } from "./selection.js";
import { KeyWords, WordLines } from "./word-lines.js";

/** @type {[string, string][]} */
const METHODS = [
  ["nmds", "nonmetric MDS"],
  ["tsne", "t-SNE"],
  ["pca", "PCA"],
];
const MOST_MODELS = 6;

/** @type {(listed: Page<any>) => any[]} as [number, label] pairs */
export const modelChoices = ({ items, total }) => [
  ...(total > 1 ? [[0, "all models together"]] : []),
  ...items.map((item) => [item.model_number, item.label]),
];

/** A line's `label` is as it was given, and its `sense` as the experiment scores that. */
function useLines(dataset, job, lemma, { data, since }) {
  const effects = effectsSince(dataset, since);
  return useMemo(() => {
    const items = data?.items ?? [];
    const merged = new Map([
      ...Object.entries(job.spec.merge_senses ?? {}),
      ...items.map(({ label, sense }) => [label, sense]),
    ]);
    const latest = withLatestSenses(
      items.map(({ id, label }) => ({ id, sense: label })),
      effects,
      lemma,
    );
    return items.map((line, number) => {
      const label = latest[number].sense;
      return { ...line, number, label, sense: merged.has(label) ? merged.get(label) : label };
    });
  }, [data, effects.length, effects.at(-1)]);
}

/** A variable's values in all words, unless they are too many to list. */
function useValues(dataset, grouping) {
  const by = dataset.words.length > 1 && grouping?.startsWith("v:") && grouping.slice(2);
  const { data } = useGet(by && `/datasets/${dataset.id}/groups`, { by });
  return useMemo(() => data?.items.map(({ value }) => value) ?? [], [data]);
}

function Plots({ dataset, job, query, lemma, run, shown, labels, colour, shape, method, notes }) {
  const path = `/experiments/${job.id}`;
  const asked = { lemma, method, align_to: shown[0] };
  const projection = useGet(`${path}/models/${shown[0]}/projection`, { ...asked, run, labels: "latest" });
  const lines = useLines(dataset, job, lemma, /** @type {any} */ (projection));
  const [inColour, inShape] = [useValues(dataset, colour), useValues(dataset, shape)];
  const style = useMemo(
    () => ({
      colours: coloursOf(lines, colour, inColour),
      shapes: shape ? shapesOf(lines, shape, inShape) : null,
      selection: unpackSelection(query.selected),
    }),
    [lines, colour, shape, inColour, inShape, query.selected],
  );
  if (projection.error) return html`<${Trouble} error=${projection.error} />`;
  if (!projection.data) return html`<${Loading}>A worker is placing the lines…<//>`;

  const link = (line, model = shown[0]) => href(`${path}/line`, { lemma, id: line.id, model });
  const onSelect = (numbers) => adjust({ selected: packSelection(numbers), page: null });
  const describe = (i) => html`<${Passage} line=${lines[i]} reach=${140} />
    <small>${[colour, shape].flatMap((own) => (own && valueIn(own, lines[i])) || []).join(" · ")}</small>`;
  const close = (model) => html`<${Button} kind="quiet" aria-label="Close ${labels.get(model)}"
    onClick=${() => go(here({ models: shown.filter((other) => other !== model).join() }))}>Close<//>`;
  const panels = shown.map(
    (model, i) => html`<${Scatter} key=${model} path="${path}/models/${model}/projection" query=${asked}
      projection=${i === 0 ? projection : null} title=${labels.get(model) ?? `model ${model}`} subject=${lemma}
      height=${shown.length < 3 ? 440 : 340} tools=${shown.length > 1 && close(model)} ...${{ style, notes, describe, onSelect }}
      onOpen=${(number) => go(link(lines[number], model))} />`,
  );
  const ids =
    style.selection && lines.filter(({ number }) => style.selection?.has(number)).map(({ id }) => id);
  const keyWords = html`<${KeyWords} ...${{ job, lemma, ids }} />`;
  return html`
    ${query.selected && !style.selection && html`<${Note}>This address was cut short, so its selection of lines is lost. Ask for the whole address, or select them again.<//>`}
    ${projection.data.total > lines.length && html`<${Note}>This page shows ${count(lines.length, "line")}, drawn at random from ${whole(projection.data.total)}. The view Lines searches them all.<//>`}
    ${dataset.version > job.dataset_version && html`<${Note}>These are the latest labels. The experiment’s scores are for earlier ones.<//>`}
    <div class=${classes(shown.length > 1 ? "halves" : "beside")}>${panels}${shown.length === 1 && keyWords}</div>
    ${run && html`<${Clusters} path="${path}/runs/${run}" ...${{ dataset, lemma, lines, onSelect }} />`}
    ${shown.length > 1 && keyWords}
    <${WordLines} ...${{ dataset, lemma, lines, style, colour, query, link }} />`;
}

function Loaded({ dataset, job, query, lemma }) {
  const path = `/experiments/${job.id}`;
  const [listed, metrics, analysis] = [
    useGet(`${path}/models`),
    useGet(`${path}/metrics`, {}, { all: true }),
    useGet(`${path}/analysis`),
  ];
  const waiting = untilLoaded(listed, metrics, analysis);
  if (waiting) return waiting;
  const [runs, models] = [metrics.data.items, modelChoices(listed.data)];
  if (!models.length) return html`<${Note}>This experiment has no model, so its lines have no places.<//>`;
  const run = runs.find((item) => item.run === Number(query.run)) ?? runs[0];
  const own = run
    ? listed.data.items.find((item) => JSON.stringify(item.model) === JSON.stringify(run.model))
    : analysis.data.models?.items[0];
  const [labels, offered] = [new Map(models), groupings(dataset, run)];
  const asked =
    query.models
      ?.split(",")
      .filter(Boolean)
      .map(Number)
      .filter((number) => labels.has(number)) ?? [];
  const shown = asked.length ? asked.slice(0, MOST_MODELS) : [own?.model_number ?? models[0][0]];
  const addable = models.filter(([number]) => !shown.includes(number));
  const [names, layouts] = [new Map(offered), new Map(METHODS)];
  const usual = labelledLines(wordOf(dataset, lemma)) || !run ? "sense" : "cluster";
  const colour = names.has(query.colour) ? query.colour : usual;
  const shape = names.has(query.shape) ? query.shape : undefined;
  const method = layouts.has(query.method) ? query.method : "nmds";
  const named = (grouping) =>
    grouping === "cluster" ? `cluster in the run ${run.label}` : names.get(grouping);
  const notes = [
    `${dataset.name}, in the experiment “${experimentName(job)}”. Layout: ${layouts.get(method)}.`,
    `Colour: ${named(colour)}.${shape ? ` Shape: ${named(shape)}.` : ""}`,
    ...job.warnings,
  ];
  const set = (name) => (value) => adjust({ [name]: value });
  return html`
    <div class="fields">
      <${Select} label="Layout" choices=${METHODS} value=${method} onChange=${set("method")} />
      <${Select} label="Colour" choices=${offered} value=${colour} onChange=${set("colour")} />
      <${Select} label="Shape" choices=${[["", "none"], ...offered]} value=${shape} onChange=${set("shape")} />
      ${runs.length > 1 && html`<${Select} label="Clusters of" choices=${runs.map((item) => [item.run, item.label])} value=${run.run} onChange=${set("run")} />`}
      ${
        addable.length > 0 &&
        shown.length < MOST_MODELS &&
        html`<${Select} label="Add a model" choices=${[["", "…"], ...addable]} value="" onChange=${(model) => go(here({ models: [...shown, model].join() }))} />`
      }
      <${AnnotatorField} />
    </div>
    <${Plots} key=${lemma} ...${{ dataset, job, query, lemma, shown, colour, shape, method, notes }} run=${run?.run} labels=${labels} />`;
}

/** @param {ViewProps} props */
export function WordView({ dataset, job, query }) {
  const lemmas = experimentLemmas(job, dataset);
  const { lemma } = wordOf(dataset, query.lemma ?? lemmas[0]);
  return html`
    <${Heading} title=${lemma} headword about=${html`In the experiment <a href=${href(`/experiments/${job.id}`, { lemma })}>${experimentName(job)}</a>`}>
      <${WordPicker} ...${{ lemmas, lemma }} reset=${["selected", "page", "q"]} />
    <//>
    ${job.status === "succeeded" ? html`<${Loaded} ...${{ dataset, job, query, lemma }} />` : html`<${JobStatus} kind="experiments" job=${job} title="Working" />`}`;
}
