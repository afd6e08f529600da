// What surrounds every view of a dataset: its name, its tabs, and whether the labels are saved.

import { Loading, Trouble } from "../../components/feedback.js";
import { Heading } from "../../components/layout.js";
import { LastEdit } from "../../components/save-status.js";
import { href } from "../../lib/address.js";
import { isActive } from "../../lib/jobs.js";
import { useGet } from "../../lib/resource.js";
import { html } from "../../lib/ui.js";
import { Origin } from "../corpus/lines.js";

const TABS = {
  "": "Senses",
  label: "Label",
  lines: "Lines",
  inventory: "Inventory",
  agreement: "Agreement",
  contrasts: "Contrasts",
  experiments: "Experiments",
};

/** @param {Resource} resource */
function missing({ error }) {
  if (!error) return html`<${Loading} />`;
  return html`<${Heading} title="This cannot be opened" />
    <${Trouble} error=${error}><a href="#/">Back to the start</a><//>`;
}

export function DatasetFrame({ id, job, query, view, tab }) {
  const found = useGet(`/datasets/${id}`, {}, { live: true });
  /** @type {Dataset | undefined} */
  const dataset = found.data;
  if (!dataset) return missing(found);
  const link = ([
    name,
    title,
  ]) => html`<a href=${href(`/datasets/${id}${name && `/${name}`}`, { lemma: query.lemma })}
    aria-current=${name === tab ? "page" : undefined}>${title}</a>`;
  return html`
    <div class="dataset-bar">
      <b dir="auto">${dataset.name}</b>
      <nav aria-label="Dataset">${Object.entries(TABS).map(link)}</nav>
    </div>
    ${dataset.corpus && tab === "" && html`<${Origin} dataset=${dataset} lemma=${query.lemma} />`}
    <${view} dataset=${dataset} job=${job} query=${query} since=${found.since} />
    <${LastEdit} dataset=${dataset} />`;
}

/** For the address of an experiment, a tagger or a contrast. */
export function JobFrame({ kind, id, ...rest }) {
  const found = useGet(`/${kind}/${id}`, {}, { live: true, poll: isActive });
  return found.data
    ? html`<${DatasetFrame} ...${rest} id=${found.data.dataset} job=${found.data} />`
    : missing(found);
}
