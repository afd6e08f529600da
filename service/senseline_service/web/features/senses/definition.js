// A sense's definition with its source, and the others that it could have.

import { post } from "../../lib/api.js";
import { percent } from "../../lib/format.js";
import { allSaved } from "../../lib/outbox.js";
import { refresh } from "../../lib/revision.js";
import { annotator } from "../../lib/session.js";
import { html } from "../../lib/ui.js";
import { Action } from "./lines.js";

/** @param {Source} source */
function creditOf({ kind, title, language }) {
  if (kind === "model") return `a model’s draft: ${title}`;
  if (kind === "joined") return `in part from ${title}`;
  return language === "en" ? `in English; ${title}` : title;
}

/** @param {{of: {definition: string | null, source: Source | null}}} props */
export function Definition({ of: { definition, source } }) {
  if (!definition) return null;
  return html`<p><span class="definition" dir="auto" lang=${source?.language}>${definition}</span>
    ${source && html` <small class="soft" title=${source.licence}>(${creditOf(source)})</small>`}</p>`;
}

/** @param {{sense: EntrySense}} props */
export function Findings({ sense }) {
  const findings = [
    sense.mark_reason,
    sense.possibly_missing &&
      "Possibly missing from the dictionary: none of its senses fits these lines well.",
    sense.attested === false && "Not found in these texts. A rare sense can hide in a commoner one’s lines.",
  ];
  return findings.filter(Boolean).map((text) => html`<p class="mark">${text}</p>`);
}

/** The dictionaries' next best definitions. @param {{word: WordProps, sense: EntrySense}} props */
export function Alternatives({ word: { senses, edit }, word, sense }) {
  const offered = sense.alternatives.filter(
    (x) => x.definition !== sense.definition && (!x.sense_id || senses.some(({ id }) => id === x.sense_id)),
  );
  if (!offered.length) return null;
  /** A proposal takes the name too. @param {Alternative} other */
  function take({ name, definition, sense_id: id }) {
    if (id) return edit.change(sense, { merge_into: senses.find((x) => x.id === id)?.name });
    const renames = name && sense.status === "proposed" && senses.every((x) => x.name !== name);
    return edit.change(sense, renames ? { name, definition } : { definition });
  }
  const item = (other) => html`<li key=${other.definition}>
    <${Definition} of=${other} />
    <${Action} word=${word} kind="quiet" onClick=${() => take(other)} title=${other.definition}>
      Use this (${percent(other.probability)} likely)<//>
  </li>`;
  return html`<details class="subsenses" open=${!sense.definition}>
    <summary>${sense.definition ? "Other definitions" : "Possible definitions"}</summary>
    <ul class="examples">${offered.map(item)}</ul>
  </details>`;
}

/** It never replaces a person's words. @param {{word: WordProps, sense: EntrySense, id: string}} props */
export function Draft({ word, sense, id }) {
  const isBorrowed = !sense.definition || sense.source?.kind === "wordnet" || sense.source?.kind === "model";
  if (!word.canDraft || !isBorrowed || !sense.examples.length) return null;
  async function draft() {
    await allSaved();
    await post(`/datasets/${word.dataset.id}/senses/${sense.id}/draft`, {
      annotator: annotator.value.trim() || undefined,
    });
    refresh();
  }
  return html`<${Action} word=${word} aria-describedby=${id} onClick=${draft}>Draft a definition<//>`;
}
