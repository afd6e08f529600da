// A job's methods paragraph and its references.

import { saveBlob } from "../lib/files.js";
import { useGet } from "../lib/resource.js";
import { html } from "../lib/ui.js";
import { Button } from "./controls.js";
import { untilLoaded } from "./feedback.js";
import { Card } from "./layout.js";

/** @param {{kind: string, job: Job}} props */
export function Methods({ kind, job }) {
  const found = useGet(`/${kind}/${job.id}/methods`, {}, { stamp: job.dataset_version });
  const saving = (
    title,
    text,
    name,
  ) => html`<${Button} kind="quiet" aria-label="Download the methods as ${title}"
    onClick=${() => saveBlob(new Blob([text]), name)}>${title}<//>`;
  const tools = found.data && [
    saving("Text", `${found.data.paragraph}\n`, "methods.txt"),
    saving("BibTeX", found.data.bibtex, "methods.bib"),
  ];
  return html`<${Card} title="Methods, for a paper" tools=${tools}>
    ${untilLoaded(found) ?? html`<p>${found.data.paragraph}</p>`}
  <//>`;
}
