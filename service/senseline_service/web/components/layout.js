// The parts of a page.

import { go, here } from "../lib/address.js";
import { whole } from "../lib/format.js";
import { html, useEffect } from "../lib/ui.js";
import { Button, Select } from "./controls.js";

/** `title` also names the tab and its step in the history. */
export function Heading({ title, headword, about, children }) {
  useEffect(() => {
    document.title = `${title} · Senseline`;
  }, [title]);
  return html`<div class="heading">
    <div>
      <h1 class=${headword && "headword"} dir="auto">${title}</h1>
      ${about && html`<p class="soft">${about}</p>`}
    </div>
    ${children && html`<div class="row">${children}</div>`}
  </div>`;
}

export function Card({ title, tools, children }) {
  return html`<section class="card">
    <header><h2>${title}</h2>${tools && html`<div class="tools">${tools}</div>`}</header>
    ${children}
  </section>`;
}

export const Swatch = ({ colour }) => html`<span class="swatch" style=${{ background: colour }}></span>`;

/** The page that the address names, or the last one that there is. */
export function pageOf(text, total, size) {
  return Math.min(Math.max(Number(text) || 1, 1), Math.max(Math.ceil(total / size), 1));
}

/** `name` is its parameter in the address. */
export function Pager({ name = "page", page, size, total }) {
  if (total <= size) return null;
  function turn(event, to) {
    event.target.closest("section")?.scrollIntoView();
    go(here({ [name]: to > 1 ? to : null }));
  }
  return html`<div class="pager">
    <${Button} disabled=${page === 1} onClick=${(event) => turn(event, page - 1)}>Previous<//>
    <span role="status">${whole((page - 1) * size + 1)}–${whole(Math.min(page * size, total))} of ${whole(total)}</span>
    <${Button} disabled=${page * size >= total} onClick=${(event) => turn(event, page + 1)}>Next<//>
  </div>`;
}

/** @type {(lemmas: string[], lemma: string, step: number) => string} */
export const neighbour = (lemmas, lemma, step) =>
  lemmas[(lemmas.indexOf(lemma) + step + lemmas.length) % lemmas.length];

/** `reset` names what the address holds about one word alone. */
export function WordPicker({ lemmas, lemma, reset = [] }) {
  if (lemmas.length < 2) return null;
  const choose = (other) =>
    go(here({ ...Object.fromEntries(reset.map((name) => [name, null])), lemma: other }));
  return html`<div class="word-picker">
    <${Select} label="Word" choices=${lemmas} value=${lemma} onChange=${choose} />
    <${Button} aria-label="Previous word" onClick=${() => choose(neighbour(lemmas, lemma, -1))}>‹<//>
    <${Button} aria-label="Next word" onClick=${() => choose(neighbour(lemmas, lemma, 1))}>›<//>
  </div>`;
}
