// Whether a word has one sense or several.

import { html } from "../lib/ui.js";

export const VERDICTS = { one_sense: "One sense", several: "Several senses", unclear: "Unclear" };

export const VerdictBadge = ({ verdict }) => html`<span class="badge ${verdict}">${VERDICTS[verdict]}</span>`;

export function Verdict({ of }) {
  return (
    of && html`<p class="verdict"><${VerdictBadge} verdict=${of.verdict} /> <span>${of.reason}</span></p>`
  );
}
