// Sending files to the service.

import { go, href } from "../../lib/address.js";
import { failure } from "../../lib/alerts.js";
import { jsonOf, Problem, remove, send, url } from "../../lib/api.js";
import { findSenses } from "../../lib/jobs.js";

/** @type {(files: File[], options: Record<string, any>) => FormData} */
function formOf(files, options) {
  const form = new FormData();
  for (const file of files) form.append("file", file);
  for (const [name, value] of Object.entries(options)) {
    const given = typeof value === "string" ? value.trim() : value;
    if (given) form.append(name, given);
  }
  return form;
}

export const preview = (files, options, signal) =>
  send("POST", url("/datasets", { dry_run: true }), { body: formOf(files, options), signal }).then(jsonOf);

/** Texts are kept and indexed, so that any word can be looked up later. @returns {Promise<Job>} */
export const storeCorpus = (files, options) =>
  send("POST", url("/corpora"), { body: formOf(files, options) }).then(jsonOf);

// A cancelled upload is heard out for so long. If it was all but stored, it can then be deleted.
const LAST_WORD = 1000;

/** @type {(files: File[], options: object, onProgress?: (share: number) => void, cancel?: AbortSignal) => Promise<Dataset>} */
export async function store(files, options, onProgress, cancel) {
  const [headers, stop] = [{ Accept: "application/x-ndjson" }, new AbortController()];
  cancel?.addEventListener("abort", () => setTimeout(() => stop.abort(), LAST_WORD));
  const request = { body: formOf(files, options), headers, signal: stop.signal };
  const { body } = await send("POST", url("/datasets"), request);
  const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const { progress, dataset, problem } of lines.map((line) => JSON.parse(line))) {
      if (problem) throw new Problem(problem);
      if (dataset && cancel?.aborted) {
        await remove(`/datasets/${dataset.id}`);
        throw cancel.reason;
      }
      if (dataset) return dataset;
      onProgress?.(progress);
    }
  }
  throw new Error("The upload broke off, and nothing was stored. Try again.");
}

/** The dataset is stored by now, so its page opens even if its senses cannot be looked for. @param {Dataset} dataset */
export async function openSenses(dataset) {
  const refused = await findSenses(dataset).then(
    () => null,
    (error) => error,
  );
  go(href(`/datasets/${dataset.id}`));
  if (refused) setTimeout(() => Object.assign(failure, { value: refused }));
}
