// Corpus text. It wraps at any width, and takes its direction from its script.

import { endOf, startOf } from "../lib/format.js";
import { html } from "../lib/ui.js";

const NO_SPACE_BEFORE =
  /^'s\b|^-\p{L}|^[\s,.;:!?)\]}”’»、。，\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const NO_SPACE_AFTER = /[\s([{“‘«、。，\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]$/u;

/** A sentence of an entry, which has its own spaces. @param {{line: Line}} props */
export const Sentence = ({ line }) =>
  html`<span class="passage" dir="auto">${line.left}<mark>${line.target}</mark>${line.right}</span>`;

/** `reach` is about how many characters it shows on each side. @param {{line: Line, reach?: number}} props */
export function Passage({ line, reach = 90 }) {
  const [left, right] = [endOf(line.left, reach), startOf(line.right, reach)];
  return html`<span class="passage" dir="auto">
    ${left}${NO_SPACE_AFTER.test(left) ? "" : " "}
    <mark>${line.target || line.id}</mark>
    ${NO_SPACE_BEFORE.test(right) ? "" : " "}${right}
  </span>`;
}

/**
 * Lines with their targets under one another, or as running text where there is no room for that.
 * @param {{lines: any[], link?: (line: any) => string, aside?: (line: any) => unknown}} props
 */
export function Concordance({ lines, link, aside }) {
  const target = (line) => html`<mark>${line.target || line.id}</mark>`;
  return html`<ol class="concordance">
    ${lines.map(
      (line) => html`<li key=${line.id} data-line=${line.id}>
        <div class="kwic passage" dir="auto">
          <span class="left"><span>${endOf(line.left, 120)}</span></span>${" "}
          <span class="target">${link ? html`<a href=${link(line)}>${target(line)}</a>` : target(line)}</span>${" "}
          <span class="right">${startOf(line.right, 120)}</span>
        </div>
        ${aside && html`<div class="aside">${aside(line)}</div>`}
      </li>`,
    )}
  </ol>`;
}
