// What a view says besides its data.

import { count } from "../lib/format.js";
import { html } from "../lib/ui.js";

// These change what the results mean, so they are never folded away.
const URGENT = ["failed", "model_unavailable"]; // the second is on stored jobs that ran a rougher method

export const Trouble = ({ error, children }) => html`<div class="message problem" role="alert">
  <p>${error.message}</p>${children}
</div>`;

export const Note = ({ children }) => html`<p class="message note">${children}</p>`;

export const Notes = ({ texts }) => texts.map((text) => html`<${Note}>${text}<//>`);

export const Loading = ({ children = "Loading…" }) => html`<p class="loading" role="status">${children}</p>`;

export const Empty = ({ title, children }) => html`<div class="empty"><h2>${title}</h2>${children}</div>`;

/** @param {{of: Warned, more?: string[], purpose?: string}} props */
export function Warnings({ of, more = [], purpose = "" }) {
  const isUrgent = (i) => URGENT.includes(of.warning_codes[i]);
  const rest = [...of.warnings.filter((_, i) => !isUrgent(i)), ...more];
  return html`
    <${Notes} texts=${of.warnings.filter((_, i) => isUrgent(i))} />
    ${
      rest.length > 0 &&
      html`<details>
        <summary>${count(rest.length, "note")} ${purpose}</summary>
        <ul class="remarks">${rest.map((text) => html`<li>${text}</li>`)}</ul>
      </details>`
    }`;
}

/** What to show until all these resources have their data, and after that null. @param {Resource[]} resources */
export function untilLoaded(...resources) {
  const error = resources.find((resource) => resource.error)?.error;
  if (error) return html`<${Trouble} error=${error} />`;
  return resources.every((resource) => resource.data) ? null : html`<${Loading} />`;
}
