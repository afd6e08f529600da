// The senses of all words, with their definitions and parents.

import { Button, FileButton, Select } from "../../components/controls.js";
import { openDialog } from "../../components/dialog.js";
import { Downloads } from "../../components/downloads.js";
import { Empty, Notes, untilLoaded } from "../../components/feedback.js";
import { Card, Heading } from "../../components/layout.js";
import { countColumn, Table, textColumn } from "../../components/table.js";
import { adjust, href } from "../../lib/address.js";
import { post } from "../../lib/api.js";
import { editsOf, isBehind } from "../../lib/edits.js";
import { count } from "../../lib/format.js";
import { findSenses, useJobs } from "../../lib/jobs.js";
import { allSaved } from "../../lib/outbox.js";
import { useGet } from "../../lib/resource.js";
import { refresh } from "../../lib/revision.js";
import { annotator } from "../../lib/session.js";
import { html, useState } from "../../lib/ui.js";
import { lemmasOf, wordOf } from "../../lib/words.js";
import { SenseDialog } from "../senses/dialogs.js";

/** With no `item` it adds a sense. */
function Editor({ dataset, found, item, lemma: first }) {
  const [lemma, setLemma] = useState(first);
  const named = (own) => ({ ...own, name: own.sense });
  const senses = found.items.filter((other) => other.lemma === lemma).map(named);
  const [sense, edit] = [item && named(item), editsOf(dataset, lemma, found.dataset_version)];
  return html`<${SenseDialog} title=${item ? `Edit “${item.sense}”` : "Add a sense"} defines ...${{ sense, senses }}
    onSave=${item ? (fields) => edit.change(sense, fields) : edit.add}>
    ${!item && html`<${Select} label="Word" choices=${lemmasOf(dataset)} value=${lemma} onChange=${setLemma} />`}
  <//>`;
}

/** @param {ViewProps} props */
export function Inventory({ dataset, query }) {
  const path = `/datasets/${dataset.id}/senses`;
  const found = useGet(path, {}, { live: true, all: true });
  const inductions = useJobs("inductions", dataset);
  const [notes, setNotes] = useState(/** @type {string[]} */ ([]));
  const items = found.data?.items ?? [];
  const rows = items.filter((item) => !query.lemma || item.lemma === query.lemma);
  const edit = (item) =>
    openDialog(
      html`<${Editor} ...${{ dataset, item }} found=${found.data} lemma=${item?.lemma ?? wordOf(dataset, query.lemma).lemma} />`,
    );

  async function send([file]) {
    const form = new FormData();
    form.append("file", file);
    if (annotator.value.trim()) form.append("annotator", annotator.value.trim());
    await allSaved();
    const { n_senses: size, warnings } = await post(path, form);
    setNotes([`The inventory now has ${count(size, "sense")}.`, ...warnings]);
    // Proposals are matched with a dictionary when they are made.
    const { preset, grain } = inductions.data?.items[0]?.spec ?? {};
    if (["auto", "quick"].includes(preset)) await findSenses(dataset, { preset, grain });
    refresh();
  }

  const columns = [
    textColumn(
      "lemma",
      "Word",
      ({ lemma }) => html`<a href=${href(`/datasets/${dataset.id}`, { lemma })}>${lemma}</a>`,
    ),
    textColumn("sense", "Sense"),
    textColumn("definition", "Definition"),
    textColumn("parent", "Subsense of"),
    countColumn("n_lines", "Labelled lines"),
  ];
  const table = html`<${Card} title=${count(rows.length, "sense")} tools=${html`<${Downloads} what="the inventory" path=${path} query=${{ lemma: query.lemma }} />`}>
    <${Table} name="senses" label="Senses" columns=${columns} rows=${rows}
      actions=${(item) => html`<${Button} kind="quiet" disabled=${isBehind(dataset, found)} aria-label="Edit ${item.sense}" onClick=${() => edit(item)}>Edit<//>`} />
  <//>`;
  const empty = html`<${Empty} title="No senses yet">
    <p>Name them in the view Senses, or bring the ones that you have: a dictionary in LIFT, TEI Lex-0, DMLex or WN-LMF,
      or a table with the columns lemma, sense and definition.</p>
  <//>`;
  return html`
    <${Heading} title="Inventory" about="The kept senses of all words. Their definitions give lines a sense before the first label.">
      <${FileButton} onFiles=${send}>Upload a dictionary<//>
      <${Button} kind="primary" disabled=${!found.data || isBehind(dataset, found)} onClick=${() => edit()}>Add a sense<//>
    <//>
    <div role="status" class="stack tight"><${Notes} texts=${notes} /></div>
    ${dataset.words.length > 1 && html`<div class="fields"><${Select} label="Word" choices=${[["", "all"], ...lemmasOf(dataset)]} value=${query.lemma} onChange=${(lemma) => adjust({ lemma, senses_page: null })} /></div>`}
    ${untilLoaded(found) ?? (rows.length ? table : empty)}`;
}
