// What surrounds every view of a corpus, and the list of corpora.

import { Empty, Trouble, untilLoaded } from "../../components/feedback.js";
import { JobStatus } from "../../components/job-status.js";
import { Card, Heading } from "../../components/layout.js";
import { Delete } from "../../components/manage.js";
import { countColumn, madeColumn, Table, textColumn } from "../../components/table.js";
import { href } from "../../lib/address.js";
import { isActive } from "../../lib/jobs.js";
import { useGet } from "../../lib/resource.js";
import { html } from "../../lib/ui.js";

const TABS = { "": "Word list", scans: "Scans" };
const nameOf = (corpus) => corpus.name ?? corpus.spec.file;

const missing = (found) =>
  found.error
    ? html`<${Heading} title="This cannot be opened" /><${Trouble} error=${found.error}><a href="#/">Back to the start</a><//>`
    : untilLoaded(found);

export function CorpusFrame({ id, job, query, view, tab }) {
  const found = useGet(`/corpora/${id}`, {}, { live: true, poll: isActive });
  const corpus = found.data;
  if (!corpus) return missing(found);
  if (corpus.status !== "succeeded") {
    return html`<${Heading} title=${nameOf(corpus)} /><${JobStatus} kind="corpora" job=${corpus} title="Indexing the texts" />`;
  }
  if (!corpus.n_documents) {
    return html`<${Heading} title=${nameOf(corpus)} /><${Empty} title="This corpus serves only as a background">
      <p>Its texts were not kept, so it has no word list.</p>
    <//>`;
  }
  const link = ([name, title]) =>
    html`<a href=${href(`/corpora/${id}${name && `/${name}`}`)} aria-current=${name === tab ? "page" : undefined}>${title}</a>`;
  return html`
    <div class="dataset-bar">
      <b dir="auto">${nameOf(corpus)}</b>
      <nav aria-label="Corpus">${Object.entries(TABS).map(link)}</nav>
    </div>
    <${view} corpus=${corpus} job=${job} query=${query} />`;
}

export function ScanFrame({ id, ...rest }) {
  const found = useGet(`/scans/${id}`, {}, { live: true, poll: isActive });
  return found.data
    ? html`<${CorpusFrame} ...${rest} id=${found.data.corpus} job=${found.data} />`
    : missing(found);
}

const COLUMNS = [
  {
    name: "name",
    title: "Corpus",
    value: nameOf,
    show: (x) => html`<a href=${href(`/corpora/${x.id}`)}>${nameOf(x)}</a>`,
  },
  countColumn("n_documents", "Documents"),
  countColumn("n_tokens", "Running words"),
  textColumn("status", "Status"),
  madeColumn,
];

export function Corpora() {
  const { data } = useGet("/corpora", {}, { live: true, poll: ({ items }) => items.some(isActive) });
  if (!data?.total) return null;
  const actions = (corpus) => html`<${Delete} path="/corpora/${corpus.id}" name=${nameOf(corpus)}
    loses="Its texts and scans go with it. The datasets that were cut from it stay." />`;
  return html`<${Card} title="Corpora">
    <${Table} name="corpora" label="Corpora" size=${10} columns=${COLUMNS} rows=${data.items} actions=${actions} />
  <//>`;
}
