// The tagger that follows a dataset's labels.

import { Button } from "../../components/controls.js";
import { Empty } from "../../components/feedback.js";
import { JobStatus } from "../../components/job-status.js";
import { senseExperiment, startTagger, taggerModel, useJobs, workingTagger } from "../../lib/jobs.js";
import { html } from "../../lib/ui.js";

/** @type {(dataset: Dataset, query: Record<string, string>) => {loading: Resource[], experiment?: Job, tagger?: Job, start: () => Promise<Job>}} */
export function useTagger(dataset, query) {
  const [experiments, taggers] = [useJobs("experiments", dataset), useJobs("taggers", dataset)];
  const experiment = senseExperiment(experiments.data?.items ?? [], query);
  const working = workingTagger(taggers.data?.items ?? []);
  return {
    loading: [experiments, taggers],
    experiment,
    tagger: working ?? taggers.data?.items[0],
    start: async () => working ?? startTagger(dataset, taggerModel(experiment)),
  };
}

/** What to show while the dataset has no tagger with results. */
export function NoTagger({ dataset, tagger, start }) {
  const quick = html`<${Button} onClick=${() => startTagger(dataset, "classic")}>Use a quicker one, with no neural model<//>`;
  if (tagger)
    return html`<${JobStatus} kind="taggers" job=${tagger} title="Preparing the tagger">${quick}<//>`;
  return html`<${Empty} title="Label a few lines, and get the rest">
    <p>A tagger learns from your labels and definitions, sorts the other lines, and asks about those that it doubts.</p>
    <div class="row"><${Button} kind="primary" onClick=${start}>Start the tagger<//>${quick}</div>
  <//>`;
}
