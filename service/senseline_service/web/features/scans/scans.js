// A corpus's scans, and the forms that start one.

import { FileButton, Form, Select, Submit, TextField } from "../../components/controls.js";
import { Card, Heading } from "../../components/layout.js";
import { Delete } from "../../components/manage.js";
import { countColumn, madeColumn, Table, textColumn } from "../../components/table.js";
import { adjust, go, href } from "../../lib/address.js";
import { post } from "../../lib/api.js";
import { isActive } from "../../lib/jobs.js";
import { useGet } from "../../lib/resource.js";
import { html, useState } from "../../lib/ui.js";
import { variablesOf } from "../corpus/lines.js";

/** @param {Job} job */
export const scanName = ({ name, spec }) =>
  name ?? (spec.by ? `Senses that differ by ${spec.by}` : "Senses that the dictionary may lack");

async function start(corpus, fields, file) {
  const spec = { corpus: corpus.id, ...fields };
  const form = new FormData();
  form.append("spec", JSON.stringify(spec));
  if (file) form.append("file", file);
  go(href(`/scans/${(await post("/scans", file ? form : spec)).id}`));
}

function ByVariable({ corpus, query }) {
  const variables = variablesOf(corpus);
  const by = query.by ?? variables.find((name) => name !== "file") ?? variables[0];
  const submit = () =>
    start(corpus, { by, bins: query.bins?.trim() || undefined, words: Number(query.words) || undefined });
  const form = html`<${Form} class="stack" onSubmit=${submit}>
    <div class="fields">
      <${Select} label="Compare by" choices=${variables} value=${by} onChange=${(own) => adjust({ by: own })} />
      <${TextField} label="Bins" wide placeholder="none" value=${query.bins} onInput=${(bins) => adjust({ bins })}
        hint="For years and dates: century, 50 years, or where each bin starts, as in 1900" />
      <${TextField} label="Words to read" type="number" min="1" placeholder="100" value=${query.words} onInput=${(words) => adjust({ words })} />
    </div>
    <div class="row"><${Submit}>Scan for differences<//></div>
  <//>`;
  return html`<${Card} title="Which words changed?">
    ${by ? form : html`<p class="soft">This needs texts that differ in a variable, such as year or country. Texts in folders have their folder’s name.</p>`}
  <//>`;
}

function AgainstDictionary({ corpus, query }) {
  const [file, setFile] = useState(/** @type {File | null} */ (null));
  const fields = { minutes: Number(query.minutes) || 5, lemmas: query.lemmas?.trim() || undefined };
  return html`<${Card} title="What is my dictionary missing?">
    <${Form} class="stack" onSubmit=${() => start(corpus, { against: "dictionary", ...fields }, file)}>
      <div class="fields">
        <${TextField} label="Minutes" type="number" min="0.1" step="any" placeholder="5" value=${query.minutes} onInput=${(minutes) => adjust({ minutes })} />
        <${TextField} label="Only these words" wide placeholder="the commonest" hint="With commas between them" value=${query.lemmas} onInput=${(lemmas) => adjust({ lemmas })} />
      </div>
      <div class="row">
        <${Submit}>Scan against ${file ? "it" : "the wordnet"}<//>
        <${FileButton} onFiles=${([own]) => setFile(own)}>${file ? file.name : "Use my own dictionary"}<//>
      </div>
    <//>
  <//>`;
}

const COLUMNS = [
  {
    name: "name",
    title: "Scan",
    value: scanName,
    show: (job) => html`<a href=${href(`/scans/${job.id}`)}>${scanName(job)}</a>`,
  },
  countColumn("n_read", "Words read"),
  countColumn("n_leads", "Leads"),
  textColumn("status", "Status"),
  madeColumn,
];

export function Scans({ corpus, query }) {
  const { data } = useGet("/scans", {}, { live: true, poll: ({ items }) => items.some(isActive) });
  const rows = data?.items.filter((job) => job.corpus === corpus.id) ?? [];
  const actions = (job) =>
    html`<${Delete} path="/scans/${job.id}" name=${scanName(job)} loses="Its leads go with it." />`;
  return html`
    <${Heading} title="Scans" about="Search the whole vocabulary for words that are worth a closer look." />
    <${ByVariable} corpus=${corpus} query=${query} />
    <${AgainstDictionary} corpus=${corpus} query=${query} />
    ${rows.length > 0 && html`<${Card} title="Earlier scans"><${Table} name="scans" label="Earlier scans" size=${10} columns=${COLUMNS} ...${{ rows, actions }} /><//>`}`;
}
