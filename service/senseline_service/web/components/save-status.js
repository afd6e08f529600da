// Whether the labels are saved, and what to do about those that are not.

import { insist, isConflict, lastEdit, undo } from "../lib/edits.js";
import { count } from "../lib/format.js";
import { delay, discard, refusedWrites, savedWrites, waitingWrites } from "../lib/outbox.js";
import { html, useKeys } from "../lib/ui.js";
import { Button } from "./controls.js";

/** @param {{write: Write}} props */
function Refusal({ write }) {
  const conflict = isConflict(write);
  const text = write.body.definition ?? write.body.senses?.[0].definition;
  return html`<div class="message problem" role="alert">
    <p><b>Not saved: ${write.summary}.</b> ${write.refusal?.detail}</p>
    ${text && html`<p>Your definition: <q dir="auto">${text}</q></p>`}
    <div class="row">
      <${Button} onClick=${() => discard(write)}>${conflict ? "Keep theirs" : "Discard it"}<//>
      <${Button} onClick=${() => insist(write)}>${conflict ? "Replace with mine" : "Try again"}<//>
    </div>
  </div>`;
}

export function SaveTrouble() {
  return html`
    ${refusedWrites.value.map((write) => html`<${Refusal} key=${write.id} write=${write} />`)}
    ${
      delay.value &&
      html`<p class="message note" role="alert">
        <b>${count(waitingWrites.value.length, "change")} not saved yet.</b> ${delay.value.message}${" "}
        This browser keeps them, and goes on trying.
      </p>`
    }`;
}

/** The last edit of this dataset, and the way to undo it. */
export function LastEdit({ dataset }) {
  useKeys((event) => {
    const asked = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
    if (asked) undo(dataset.id);
    return asked;
  });
  const edit = lastEdit(dataset.id);
  const latest = [...savedWrites.value, ...waitingWrites.value].findLast((x) => x.dataset === dataset.id);
  const summary = (latest?.kind === "undo" ? latest : edit?.[0])?.summary;
  const state = waitingWrites.value.length ? "Saving…" : "Saved.";
  return html`<div class="last-edit">
    <span role="status">${summary && html`<span class="summary">${summary}.</span> <b>${state}</b>`}</span>
    ${edit && html`<${Button} kind="quiet" title="Ctrl+Z" onClick=${() => undo(dataset.id)}>Undo<//>`}
  </div>`;
}
