// A job that has no results yet.

import { post } from "../lib/api.js";
import { count } from "../lib/format.js";
import { isActive } from "../lib/jobs.js";
import { refresh } from "../lib/revision.js";
import { html } from "../lib/ui.js";
import { Button } from "./controls.js";
import { Trouble, Warnings } from "./feedback.js";
import { Card } from "./layout.js";

/** @param {Job} job */
function doing({ status, message, seconds_left: seconds }) {
  if (status === "queued") return "Waiting for a worker…";
  const left = seconds && seconds > 90 ? `, about ${count(Math.round(seconds / 60), "minute")} left` : "";
  return `${message ?? "Working"}${left}…`;
}

/** `children` offer another way on, if it has failed. @param {{kind: string, job: Job, title: string, children?: unknown}} props */
export function JobStatus({ kind, job, title, children }) {
  const ask = (action) => () => post(`/${kind}/${job.id}/${action}`).then(refresh);
  if (!isActive(job)) {
    return html`<${Trouble} error=${new Error(job.error ?? "This was cancelled.")}>
      <div class="row"><${Button} onClick=${ask("retry")}>Run it again<//>${children}</div>
    <//>`;
  }
  const { done, total } = job.progress;
  return html`<${Card} title=${title} tools=${html`<${Button} onClick=${ask("cancel")}>Cancel<//>`}>
    ${done ? html`<progress aria-label="Progress" max=${total} value=${done} />` : html`<progress key="unknown" aria-label="Progress" />`}
    <p role="status">${doing(job)}</p>
    <p class="soft">You can leave this page, and the work goes on.</p>
    <${Warnings} of=${job} />
  <//>`;
}
