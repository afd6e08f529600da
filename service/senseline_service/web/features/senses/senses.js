// A word's senses side by side. It shows the service's entry and nothing else, so every download agrees with it.

import { Segments } from "../../components/controls.js";
import { openDialog } from "../../components/dialog.js";
import { Downloads } from "../../components/downloads.js";
import { untilLoaded } from "../../components/feedback.js";
import { Card, Heading, WordPicker } from "../../components/layout.js";
import { Verdict } from "../../components/verdict.js";
import { adjust, href } from "../../lib/address.js";
import { editsOf, isBehind } from "../../lib/edits.js";
import { count, whole } from "../../lib/format.js";
import { useGet } from "../../lib/resource.js";
import { colourOf } from "../../lib/slots.js";
import { html } from "../../lib/ui.js";
import { labelledLines, lemmasOf, wordOf } from "../../lib/words.js";
import { Column } from "./column.js";
import { SenseDialog } from "./dialogs.js";
import { Grain, Induction, useInduction } from "./induction.js";
import { Action, Misfits } from "./lines.js";

const ENTRY_FORMATS = ["html", "docx", "tei", "dmlex", "lift"];
const SHOW = [
  ["", "Examples"],
  ["all", "All lines"],
  ["doubtful", "Doubtful lines"],
];

/** @param {{word: WordProps, job?: Job}} props */
function Controls({ word, job }) {
  const { dataset, lemma, senses, query, edit } = word;
  const proposed = senses.filter((sense) => sense.status === "proposed");
  const add = () =>
    openDialog(html`<${SenseDialog} title="Add a sense" senses=${senses} defines onSave=${edit.add} />`);
  return html`<div class="fields">
    <${Segments} label="Show" choices=${SHOW} value=${query.show ?? ""} onChange=${(show) => adjust({ show, n: null })} />
    <${Grain} ...${{ dataset, lemma, job }} />
    <${Action} word=${word} onClick=${add}>Add a sense<//>
    ${
      proposed.length > 0 &&
      html`<${Action} word=${word} kind="primary" onClick=${() => edit.keep(proposed)}>
        Keep ${proposed.length > 1 ? "these senses" : "this sense"}<//>`
    }
  </div>`;
}

function Files({ dataset, lemma }) {
  const path = `/datasets/${dataset.id}`;
  const row = (title, [entries, lines], query) => html`<div class="row">
    <span>${title}</span>
    <${Downloads} what=${entries} query=${query} path="${path}/entries" formats=${ENTRY_FORMATS} kind="plain" />
    <span>Lines with their senses</span>
    <${Downloads} what=${lines} query=${query} path="${path}/assignments" kind="plain" />
  </div>`;
  return html`<${Card} title="Download the entry">
    ${row("This word", ["the entry", "the lines"], { lemma })}
    ${dataset.words.length > 1 && row("All words", ["all entries", "all lines"])}
  <//>`;
}

/** @param {{dataset: Dataset, query: Record<string, string>, found: Resource, job?: Job, stamp: string}} props */
function Board({ dataset, query, found, job, stamp }) {
  /** @type {Entry} */
  const entry = found.data.items[0];
  const { lemma, senses } = entry;
  /** @type {WordProps} */
  const word = {
    dataset,
    lemma,
    senses,
    query,
    canDraft: found.data.can_draft,
    since: found.since,
    stamp: `${stamp} ${found.data.dataset_version}`,
    busy: isBehind(dataset, found),
    edit: editsOf(dataset, lemma, found.data.dataset_version),
  };
  const hint =
    senses.some((sense) => sense.status === "proposed") && " A proposed sense is kept once you change it.";
  return html`
    ${senses.length > 0 && html`<${Verdict} of=${entry} />`}
    <${Controls} word=${word} job=${job} />
    <p class="soft status-line" role="status">${word.busy ? "Sorting the lines again…" : html`${entry.basis_note}${hint}`}</p>
    <div class="sense-columns">
      ${senses.map((sense, i) => html`<${Column} key=${sense.id} ...${{ word, sense }} colour=${colourOf(i)} />`)}
    </div>
    ${entry.dictionary_note && html`<p class="soft">${entry.dictionary_note}</p>`}
    <${Misfits} word=${word} unassigned=${entry.n_unassigned} />
    <${Files} dataset=${dataset} lemma=${lemma} />`;
}

/** @param {ViewProps} props */
export function Senses({ dataset, query }) {
  const word = wordOf(dataset, query.lemma);
  const induction = useInduction(dataset, word.lemma);
  const { job, stamp, isRead } = induction;
  const waiting = untilLoaded(...induction.loading);
  const hasSenses = isRead || dataset.version > 0 || labelledLines(word) > 0;
  const found = useGet(
    !waiting && hasSenses && `/datasets/${dataset.id}/entries`,
    { lemma: word.lemma },
    { live: true, fresh: true, stamp },
  );
  const board = () =>
    untilLoaded(found) ??
    ((isRead || found.data.items[0].senses.length > 0) &&
      html`<${Board} key=${word.lemma} ...${{ dataset, query, found, job, stamp }} />`);

  const labelled = labelledLines(word);
  const about = html`${count(word.n_occurrences, "line")}${labelled > 0 && `, ${whole(labelled)} labelled`} ·${" "}
    <a href=${href(`/datasets/${dataset.id}/label`, { lemma: word.lemma })}>Label them one at a time</a>`;
  return html`
    <${Heading} title=${word.lemma} headword about=${about}>
      <${WordPicker} lemmas=${lemmasOf(dataset)} lemma=${word.lemma} reset=${["n"]} />
    <//>
    ${waiting ?? html`<${Induction} ...${{ dataset, query, induction }} />${hasSenses && board()}`}`;
}
