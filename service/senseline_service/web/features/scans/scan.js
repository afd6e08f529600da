// A scan's leads, each as soon as it is found.

import { Button, Check } from "../../components/controls.js";
import { Downloads } from "../../components/downloads.js";
import { Empty, Note, Notes, untilLoaded } from "../../components/feedback.js";
import { JobStatus } from "../../components/job-status.js";
import { Card, Heading, Pager, pageOf } from "../../components/layout.js";
import { Passage } from "../../components/passage.js";
import { countColumn, numberColumn, Table, textColumn } from "../../components/table.js";
import { adjust, go, href } from "../../lib/address.js";
import { get, pause, post } from "../../lib/api.js";
import { count, percent, whole } from "../../lib/format.js";
import { isActive, startJob } from "../../lib/jobs.js";
import { useGet } from "../../lib/resource.js";
import { refresh } from "../../lib/revision.js";
import { html } from "../../lib/ui.js";
import { openWord } from "../corpus/lines.js";
import { scanName } from "./scans.js";

const PAGE = 20;

const decide = (job, lemma, decision, sense) =>
  post(`/scans/${job.id}/decisions`, { lemma, decision, sense });

const Definition = ({ of: { definition, source } }) =>
  html`<span dir="auto">${definition}</span>${source && html` <small class="soft">(${source.title})</small>`}`;

const Shares = ({ by, groups }) => html`<table class="lead-shares">
  <thead><tr><th scope="col">${by}</th><th scope="col">Share</th><th scope="col" class="number">Per million</th></tr></thead>
  <tbody>${groups.map(
    ({ value, share, per_million: rate }) => html`<tr>
      <td dir="auto">${value}</td>
      <td><span class="share-bar" style=${{ "--share": share ?? 0 }}></span>${percent(share)}</td>
      <td class="number">${whole(Math.round(rate))}</td>
    </tr>`,
  )}</tbody>
</table>`;

function Sense({ job, lemma, sense }) {
  const isDismissed = sense.decision === "dismissed";
  const toggle = () => decide(job, lemma, isDismissed ? null : "dismissed", sense.id).then(refresh);
  const accept = async () =>
    go(href(`/datasets/${(await decide(job, lemma, "accepted", sense.id)).dataset}`));
  const gap = () => html`
    <p>${percent(sense.share)} of the lines, in ${count(sense.n_documents, "document")}.</p>
    <p>The nearest sense: <${Definition} of=${sense.nearest} /></p>
    <div class="row">
      <${Button} onClick=${accept}>${sense.decision === "accepted" ? "Open the proposed sense" : "Accept"}<//>
      <${Button} kind="quiet" onClick=${toggle}>${isDismissed ? "Restore" : "Dismiss"}<//>
    </div>`;
  return html`<div class="lead-sense">
    <div>
      <h3 dir="auto">${sense.name}</h3>
      ${sense.definition && html`<p><${Definition} of=${sense} /></p>`}
      ${job.spec.by ? html`<${Shares} by=${job.spec.by} groups=${sense.groups} />` : gap()}
    </div>
    <ul>${sense.lines.map(
      (line) =>
        html`<li><${Passage} line=${line} /> <small class="soft" dir="auto">${line.value && `${line.value}: `}${line.citation}</small></li>`,
    )}</ul>
  </div>`;
}

function Lead({ job, lead: { rank, lemma, senses } }) {
  const isDismissed = senses.every((sense) => sense.decision === "dismissed");
  const open = async () => go(href(`/datasets/${(await decide(job, lemma, "accepted")).dataset}`));
  async function check() {
    const { dataset, induction } = await decide(job, lemma, "accepted");
    // The contrast takes the senses as they are when it starts.
    while (isActive(await get(`/inductions/${induction}`, { wait: 5 }))) await pause(100);
    const { by, bins, document } = job.spec;
    const contrast = await startJob("contrasts", { dataset, by, bins, document, preset: "quick" });
    go(href(`/contrasts/${contrast.id}`));
  }
  const tools = html`
    <${Button} aria-label="Senses of ${lemma}" onClick=${open}>Senses<//>
    <${Button} aria-label="Check in a contrast: ${lemma}" onClick=${check}>Check in a contrast<//>
    <${Button} kind="quiet" onClick=${() => decide(job, lemma, isDismissed ? null : "dismissed").then(refresh)}>${isDismissed ? "Restore" : "Dismiss"}<//>`;
  return html`<${Card} title="${rank}. ${lemma}" tools=${job.spec.by && tools}>
    ${senses.map((sense) => html`<${Sense} key=${sense.id} ...${{ job, lemma, sense }} />`)}
  <//>`;
}

function Words({ job, name, title, about, more = /** @type {Column[]} */ ([]) }) {
  const { data } = useGet(
    `/scans/${job.id}/${name}`,
    {},
    { live: true, stamp: `${job.n_candidates} ${job.n_read}` },
  );
  if (!data?.total) return null;
  const word = ({ lemma }) =>
    html`<${Button} kind="word" dir="auto" onClick=${() => openWord(job.corpus, lemma)}>${lemma}<//>`;
  const columns = [
    textColumn("lemma", "Word", word),
    countColumn("frequency", "Frequency"),
    countColumn("n_documents", "Documents"),
    ...more,
  ];
  return html`<${Card} title=${title}>
    <p class="soft">${about}</p>
    <${Table} name=${name} label=${title} size=${PAGE} columns=${columns} rows=${data.items} />
  <//>`;
}

export function Scan({ job, query }) {
  const path = `/scans/${job.id}/words`;
  const filter = { dismissed: Boolean(query.dismissed) };
  const leads = useGet(path, filter, { live: true, stamp: job.n_leads, keep: true });
  const items = leads.data?.items ?? [];
  const page = pageOf(query.page, items.length, PAGE);
  const state = textColumn("state", "Outcome", (row) => row.state.replaceAll("_", " "));
  const about = job.spec.by
    ? "These words’ neighbours differ most, which a change of topic is enough for. They are read in this order."
    : "They are read in this order.";
  return html`
    <${Heading} title=${scanName(job)}
      about="${whole(job.n_read)} of ${count(job.n_candidates, "word")} read, with ${count(job.n_leads, "lead")}.">
      <${Check} checked=${Boolean(query.dismissed)} onChange=${(on) => adjust({ dismissed: on ? 1 : null })}>Dismissed too<//>
      <${Downloads} what="the leads" path=${path} query=${filter} formats=${["html", "csv", "xlsx"]} />
    <//>
    ${job.status !== "succeeded" && html`<${JobStatus} kind="scans" job=${job} title="Scanning" />`}
    ${!isActive(job) && html`<${Notes} texts=${job.warnings} />`}
    ${items.length > 0 && html`<${Note}>These are leads, not findings. A model sorted a sample of each word’s lines, and no person has checked it.<//>`}
    ${untilLoaded(leads) ?? items.slice((page - 1) * PAGE, page * PAGE).map((lead) => html`<${Lead} key=${lead.lemma} job=${job} lead=${lead} />`)}
    <${Pager} page=${page} size=${PAGE} total=${items.length} />
    ${leads.data && !items.length && job.status === "succeeded" && html`<${Empty} title="No leads among the words that were read" />`}
    <${Words} job=${job} name="unlisted" title="Words with no entry" about="Names and function words are left out." />
    <${Words} job=${job} name="candidates" title="The first list" about=${about} more=${[...(job.spec.by ? [numberColumn("z", "z", 1)] : []), state]} />`;
}
