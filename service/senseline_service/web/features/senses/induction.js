// Proposing a word's senses: starting it, following it, and choosing how finely it divides.

import { Button, Segments } from "../../components/controls.js";
import { Empty, Note, Warnings } from "../../components/feedback.js";
import { JobStatus } from "../../components/job-status.js";
import { adjust } from "../../lib/address.js";
import { findSenses, useJobs } from "../../lib/jobs.js";
import { html } from "../../lib/ui.js";

const GRAINS = [
  ["coarse", "Fewer"],
  ["normal", "Normal"],
  ["fine", "More"],
];

/** The word's newest induction. `stamp` changes when that may have changed the word's senses. */
export function useInduction(dataset, lemma) {
  const [inductions, taggers] = [useJobs("inductions", dataset), useJobs("taggers", dataset)];
  const own = (inductions.data?.items ?? []).filter(({ spec }) => spec.lemmas?.includes(lemma) ?? true);
  const done = [...own, ...(taggers.data?.items ?? [])].filter((job) => job.status === "succeeded");
  return {
    loading: [inductions, taggers],
    job: /** @type {Job | undefined} */ (own[0]),
    /** Whether a model has read the word's lines, and so can suggest their senses. */
    isRead: done.length > 0 || (taggers.data?.items ?? []).some((job) => job.dataset_version != null),
    stamp: done.map((job) => job.id).join(),
  };
}

/** What there is to say or to ask before a word's senses. */
export function Induction({ dataset, query, induction: { job, isRead } }) {
  const find = (preset) => () => findSenses(dataset, { preset });
  const rough = html`<${Button} onClick=${find("classic")}>Use a rougher method, with no download<//>`;
  async function adopt() {
    await findSenses(dataset, { experiment: query.experiment });
    adjust({ experiment: null });
  }
  if (query.experiment) {
    return html`<${Note}>
      The experiment’s clusters can replace the proposed senses. Labels and kept senses stay.${" "}
      <${Button} kind="primary" onClick=${adopt}>Propose its clusters<//>
    <//>`;
  }
  if (job?.status === "succeeded") return html`<${Warnings} of=${job} purpose="on how these were found" />`;
  if (job) return html`<${JobStatus} kind="inductions" job=${job} title="Finding the senses">${rough}<//>`;
  if (isRead) return null;
  return html`<${Empty} title="Let Senseline find this word’s senses">
    <p>It needs no labels, and keeps any that you have. The first time, it downloads language models of up to 3.4 GB.</p>
    <div class="row"><${Button} kind="primary" onClick=${find("auto")}>Find the senses<//>${rough}</div>
  <//>`;
}

/** @param {{dataset: Dataset, lemma: string, job?: Job}} props */
export function Grain({ dataset, lemma, job }) {
  const { preset, grain } = job?.spec ?? {};
  if (job?.status !== "succeeded" || !["auto", "quick"].includes(preset)) return null;
  const choose = (other) => other !== grain && findSenses(dataset, { preset, grain: other, lemmas: [lemma] });
  return html`<${Segments} label="Proposed senses" choices=${GRAINS} value=${grain} onChange=${choose} />`;
}
