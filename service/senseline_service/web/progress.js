// Follow a job until it ends.

import { get, pause, post } from "./api.js";
import { card, fill, h } from "./dom.js";

export async function follow(page, path, job, { cancel = true } = {}) {
  const [bar, status] = [h("progress", { "aria-label": "Progress" }), h("p", { role: "status" })];
  const stop = cancel && h("button", { onclick: () => post(`${path}/cancel`) }, "Cancel");
  const hint = h("p.soft", {}, "You can leave this page. The work goes on, and the start page lists it.");
  fill(page, card("Working", stop, bar, status, hint));
  while (["queued", "running"].includes(job.status)) {
    const left = job.seconds_left > 90 ? `, about ${Math.round(job.seconds_left / 60)} minutes left` : "";
    status.textContent = job.status === "queued"
      ? "Waiting for a worker. Its very first start takes about a minute."
      : `${job.message}${left}…`;
    if (job.progress.done) Object.assign(bar, { max: job.progress.total, value: job.progress.done });
    await pause(300);
    job = await get(path);
  }
  return job;
}
