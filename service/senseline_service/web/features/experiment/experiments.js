// A dataset's experiments, and the form that starts one.

import { Check, Form, Submit, useSettled } from "../../components/controls.js";
import { Notes, Trouble, untilLoaded } from "../../components/feedback.js";
import { Card, Heading } from "../../components/layout.js";
import { adjust, go, href } from "../../lib/address.js";
import { count } from "../../lib/format.js";
import { experimentName, startJob, useJobs } from "../../lib/jobs.js";
import { allSaved } from "../../lib/outbox.js";
import { useGet } from "../../lib/resource.js";
import { html } from "../../lib/ui.js";
import { JobTable } from "../dataset/job-table.js";
import { BlockList, OptionFields, specOf } from "./grid-form.js";

const BLANK = { preset: "auto", shared: {}, models: [{ type: "bow" }], algorithms: [{ type: "rbr" }] };

/** An address that was cut short gives a blank form. */
function formOf(text) {
  try {
    return { ...BLANK, ...JSON.parse(text ?? "{}") };
  } catch {
    return BLANK;
  }
}

/** @returns {{spec?: object, error?: Error}} */
function read({ preset, shared, ...grid }, dataset, methods) {
  const blocks = (kind) =>
    grid[kind].map((typed) => ({
      type: typed.type,
      ...specOf(typed, methods[kind].find(({ name }) => name === typed.type).options),
    }));
  try {
    const runs = preset ? { preset } : { models: blocks("models"), algorithms: blocks("algorithms") };
    return { spec: { dataset: dataset.id, ...runs, ...specOf(shared, methods.spec) } };
  } catch (error) {
    return { error };
  }
}

function NewExperiment({ dataset, methods, query }) {
  const form = formOf(query.form);
  const set = (name) => (value) => adjust({ form: JSON.stringify({ ...form, [name]: value }) });
  const settled = read(formOf(useSettled(query.form)), dataset, methods);
  const plan = useGet(settled.spec && "/experiments", { dry_run: true }, { body: settled.spec, keep: true });
  // The default of k depends on the labels.
  const options = methods.spec
    .filter(({ name }) => name !== "preset")
    .map((option) => (option.name === "k" ? { ...option, default: null } : option));

  async function start() {
    const { spec, error } = read(form, dataset, methods);
    if (error) throw error;
    await allSaved();
    go(href(`/experiments/${(await startJob("experiments", spec)).id}`));
  }

  const choice = ({
    name,
    help,
  }) => html`<${Check} type="radio" name="preset" checked=${name === form.preset} onChange=${() => set("preset")(name)}>
    <b>${name || "own grid"}</b> <span class="soft">${help}</span>
  <//>`;
  const error = settled.error ?? plan.error;
  return html`<${Card} title="New experiment">
    <${Form} class="stack" onSubmit=${start}>
      <div class="stack tight" role="radiogroup" aria-label="Preset">
        ${[...methods.presets, { name: "", help: "Your choice of models and algorithms." }].map(choice)}
      </div>
      ${
        !form.preset &&
        html`<p class="soft">To compare several values, tick them, or type them with a comma and a space between.</p>
          <${BlockList} noun="model" methods=${methods.models} blocks=${form.models} onChange=${set("models")} />
          <${BlockList} noun="algorithm" methods=${methods.algorithms} blocks=${form.algorithms} skipped=${options.map(({ name }) => name)} onChange=${set("algorithms")} />`
      }
      <${OptionFields} options=${options} typed=${form.shared} onChange=${set("shared")} />
      <div class="row">
        <${Submit}>Start<//>
        <span role="status">${plan.data && `${count(plan.data.n_runs, "run")}, ${count(plan.data.n_models, "model")}, ${count(plan.data.n_words, "word")}.`}</span>
      </div>
      ${error ? html`<${Trouble} error=${error} />` : html`<${Notes} texts=${plan.data?.warnings ?? []} />`}
    <//>
  <//>`;
}

/** @param {ViewProps} props */
export function Experiments({ dataset, query }) {
  const [methods, experiments, taggers] = [
    useGet("/methods"),
    useJobs("experiments", dataset),
    useJobs("taggers", dataset),
  ];
  return html`
    <${Heading} title="Experiments" about="Which way of representing and clustering the lines recovers their senses?" />
    ${
      untilLoaded(methods, experiments, taggers) ??
      html`<${NewExperiment} ...${{ dataset, query }} methods=${methods.data} />
        <${JobTable} kind="experiments" title="Earlier experiments" jobs=${experiments.data?.items} nameOf=${experimentName} />
        <${JobTable} kind="taggers" title="Taggers" jobs=${taggers.data?.items} nameOf=${(job) => job.name ?? job.spec.preset ?? "own model"} />`
    }`;
}
