// Experiments, taggers and contrasts have the same life.

import { post } from "./api.js";
import { useGet } from "./resource.js";
import { refresh } from "./revision.js";
import { lemmasOf } from "./words.js";

const ONE_RUN_PRESETS = ["auto", "contextual", "classic"];

/** @param {Job | undefined} job */
export const isActive = (job) => job?.status === "queued" || job?.status === "running";

/** A tagger or contrast runs again after each label, and meanwhile has its last results. @param {Job} [job] */
export const hasResults = (job) => job?.dataset_version != null;

/** @param {Job} job */
export function experimentName({ name, spec }) {
  const grain = spec.grain && spec.grain !== "normal" ? `, ${spec.grain}` : "";
  return name ?? `${spec.preset ?? "own grid"}${grain}`;
}

/** @param {Job} job */
export const contrastName = ({ name, spec }) => name ?? `by ${spec.by}`;

/** @type {(job: Job, dataset: Dataset) => string[]} */
export const experimentLemmas = (job, dataset) => job.spec.words ?? lemmasOf(dataset);

/** @type {(kind: string, dataset: Dataset) => Resource<Page<Job>>} */
export function useJobs(kind, dataset) {
  const poll = ({ items }) => items.some(isActive);
  return useGet(`/${kind}`, { dataset: dataset.id }, { live: true, poll });
}

/** With `once`, a request that is repeated, here or in another tab, starts no second job. */
export async function startJob(kind, spec, once = "") {
  /** @type {Job} */
  const job = await post(`/${kind}`, spec, once ? { "Idempotency-Key": `explorer/${once}` } : {});
  refresh();
  return job;
}

/** The experiment that groups a dataset's lines without looking at their labels. */
export function findSenses(dataset, preset = "auto", grain = "normal") {
  const spec = { dataset: dataset.id, preset, k: "auto", ...(grain !== "normal" && { grain }) };
  return startJob("experiments", spec, `senses/${dataset.id}/${preset}/${grain}`);
}

/** @type {(dataset: Dataset, model: string) => Promise<Job>} */
export function startTagger(dataset, model) {
  return startJob("taggers", { dataset: dataset.id, name: model, model }, `tagger/${dataset.id}/${model}`);
}

/**
 * The experiment that the address names, or else the newest that proposes senses for all words at this grain.
 * @type {(jobs: Job[], query: Record<string, string>) => Job | undefined}
 */
export function senseExperiment(jobs, { experiment, grain = "normal" }) {
  if (experiment) return jobs.find((job) => job.id === experiment);
  const fitting = jobs.filter(
    ({ spec }) => ONE_RUN_PRESETS.includes(spec.preset) && !spec.words && (spec.grain ?? "normal") === grain,
  );
  return fitting.find((job) => job.status === "succeeded" || isActive(job)) ?? fitting[0];
}

/** @param {Job[]} jobs */
export const workingTagger = (jobs) => jobs.find((job) => job.status === "succeeded" || isActive(job));

/** A tagger uses a neural model unless the senses were found without one. @param {Job} [experiment] */
export const taggerModel = (experiment) => (experiment?.spec.preset === "classic" ? "classic" : "auto");
