// Inductions, experiments, taggers and contrasts have the same life.

import { post } from "./api.js";
import { useGet } from "./resource.js";
import { refresh } from "./revision.js";
import { lemmasOf } from "./words.js";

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

export async function startJob(kind, spec) {
  /** @type {Job} */
  const job = await post(`/${kind}`, spec);
  refresh();
  return job;
}

/** It replaces the proposed senses, and leaves labels and kept senses alone. */
export const findSenses = (dataset, spec = {}) => startJob("inductions", { dataset: dataset.id, ...spec });
