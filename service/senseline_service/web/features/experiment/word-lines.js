// The lines of a word's plot as a concordance, and the words that mark those which are selected.

import { Button, Search } from "../../components/controls.js";
import { Downloads } from "../../components/downloads.js";
import { untilLoaded } from "../../components/feedback.js";
import { Card, Pager, pageOf, Swatch } from "../../components/layout.js";
import { Concordance } from "../../components/passage.js";
import { SenseInput, SenseList } from "../../components/sense-input.js";
import { Table, textColumn } from "../../components/table.js";
import { adjust } from "../../lib/address.js";
import { labelling, save } from "../../lib/edits.js";
import { count, natural, percent, unique, whole } from "../../lib/format.js";
import { useGet } from "../../lib/resource.js";
import { html } from "../../lib/ui.js";
import { valueIn } from "./categories.js";

const SIZE = 30;
const shareColumn = (name, help) => ({
  name,
  title: name,
  help,
  number: true,
  value: (row) => row[name],
  show: (row) => percent(row[name]),
});
const KEY_WORDS = [
  textColumn("word", "word"),
  shareColumn("recall", "Of the selected lines, those that have it"),
  shareColumn("precision", "Of the lines that have it, those selected"),
];

export function KeyWords({ job, lemma, ids }) {
  const found = useGet(ids && `/experiments/${job.id}/key-words`, {}, { body: { lemma, ids } });
  function body() {
    if (!ids)
      return html`<p class="soft">Draw around some points, or pick a cell of the cluster table, to see the words that mark those lines.</p>`;
    if (found.data?.total === 0)
      return html`<p class="soft">No context word marks these lines. Select more of them.</p>`;
    return (
      untilLoaded(found) ??
      html`<${Table} name="keys" label="Key words" columns=${KEY_WORDS} rows=${found.data.items} />`
    );
  }
  return html`<${Card} title="Words that mark the selection">${body()}<//>`;
}

export function WordLines({ dataset, lemma, lines, style: { selection, colours }, colour, query, link }) {
  const wanted = (query.q ?? "").trim().toLowerCase();
  const has = ({ left, target, right }) =>
    !wanted || `${left} ${target} ${right}`.toLowerCase().includes(wanted);
  const found = lines.filter((line) => (selection?.has(line.number) ?? true) && has(line));
  const page = pageOf(query.page, found.length, SIZE);
  const aside = (line) => html`
    <${Swatch} colour=${colours.styles[line.number]} />
    <span class="soft">${unique([
      colour !== "sense" && valueIn(colour, line),
      valueIn("cluster", line),
      line.sense !== line.label && line.sense,
    ])
      .filter(Boolean)
      .join(" · ")}</span>
    <${SenseInput} label="Sense of ${line.id}" value=${line.label}
      onSave=${(sense) => save(...labelling(dataset, [{ id: line.id, sense: line.label }], sense, { lemma }))} />`;
  const tools = html`
    <span class="soft" role="status">${whole(found.length)} of ${count(lines.length, "line")}</span>
    ${selection && html`<${Button} onClick=${() => adjust({ selected: null, page: null })}>Clear the selection<//>`}
    <${Search} label="Search the lines" query=${query} />
    <${Downloads} what="these lines" path="/datasets/${dataset.id}/selection" body=${{ ids: found.map(({ id }) => id) }} />`;
  return html`<${Card} title="Concordance" tools=${tools}>
    <${SenseList} senses=${unique(lines.flatMap((line) => line.label ?? [])).sort(natural)} />
    ${
      found.length
        ? html`<${Concordance} lines=${found.slice((page - 1) * SIZE, page * SIZE)} ...${{ link, aside }} />`
        : html`<p class="soft">No line matches. Change the search or the selection.</p>`
    }
    <${Pager} page=${page} size=${SIZE} total=${found.length} />
  <//>`;
}
