// Clusters against senses. A cell selects its lines, and a cluster's lines can be labelled all at once.

import { Button, Check } from "../../components/controls.js";
import { openDialog } from "../../components/dialog.js";
import { Downloads } from "../../components/downloads.js";
import { untilLoaded } from "../../components/feedback.js";
import { Card } from "../../components/layout.js";
import { Scroller } from "../../components/table.js";
import { Verdict } from "../../components/verdict.js";
import { readAll } from "../../lib/api.js";
import { labelling, save } from "../../lib/edits.js";
import { count, natural, unique } from "../../lib/format.js";
import { allSaved } from "../../lib/outbox.js";
import { useGet } from "../../lib/resource.js";
import { html, useState } from "../../lib/ui.js";
import { SenseDialog } from "../senses/dialogs.js";

function LabelCluster({ dataset, path, lemma, cluster, size }) {
  const [replace, setReplace] = useState(false);
  async function onSave({ name: sense }) {
    await allSaved();
    const { items } = await readAll(`${path}/assignments`, { lemma, cluster, labels: "latest" });
    const lines = items.filter(({ label }) => label !== sense && (replace || label == null));
    if (!lines.length) throw new Error("All these lines have a label already.");
    save(
      ...labelling(
        dataset,
        lines.map(({ id, label }) => ({ id, sense: label })),
        sense,
        { lemma },
      ),
    );
  }
  return html`<${SenseDialog} title="Label the ${count(size, "line")} of cluster ${cluster}" onSave=${onSave}>
    <${Check} checked=${replace} onChange=${setReplace}>Also replace the labels that its lines have<//>
    <p class="soft">Scores and contrasts will count these as your own labels, so read the lines first.</p>
  <//>`;
}

export function Clusters({ dataset, path, lemma, lines, onSelect }) {
  const found = useGet(`${path}/clusters`, { lemma });
  const waiting = untilLoaded(found);
  if (waiting) return waiting;
  const senses = unique(lines.flatMap((line) => line.sense ?? [])).sort(natural);
  const members = Map.groupBy(lines.keys(), (i) => lines[i].cluster);

  function row({ cluster, label, size }) {
    const [own, name] = [members.get(cluster) ?? [], cluster == null ? "unclustered" : `cluster ${cluster}`];
    const bySense = Map.groupBy(own, (i) => lines[i].sense);
    function cell(sense) {
      const chosen = bySense.get(sense);
      return html`<td class="number" style=${{ "--share": (chosen?.length ?? 0) / Math.max(own.length, 1) }}>
        ${chosen && html`<button type="button" aria-label="${name}, ${sense}: ${chosen.length}" onClick=${() => onSelect(chosen)}>${chosen.length}</button>`}
      </td>`;
    }
    const ask = () => openDialog(html`<${LabelCluster} ...${{ dataset, path, lemma, cluster, size }} />`);
    return html`<tr>
      <th scope="row"><${Button} kind="quiet" onClick=${() => onSelect(own)}>${name} (${own.length})<//> <span class="soft">${label}</span></th>
      ${senses.map(cell)}
      <td class="actions">${cluster != null && html`<${Button} kind="quiet" aria-label="Label all of ${name}" onClick=${ask}>Label all<//>`}</td>
    </tr>`;
  }

  const tools = html`<${Downloads} what="the clusters" path="${path}/assignments" query=${{ lemma, labels: "latest" }} />`;
  return html`<${Card} title=${senses.length ? "Clusters and senses" : "Clusters"} tools=${tools}>
    <${Verdict} of=${found.data.items[0]} />
    <${Scroller} label="Clusters by senses">
      <table class="confusion">
        <thead><tr>
          <th scope="col">Cluster and key words</th>
          ${senses.map((sense) => html`<th scope="col" class="number">${sense}</th>`)}
          <th scope="col"><span class="unseen">Actions</span></th>
        </tr></thead>
        <tbody>${[...found.data.items, ...(members.has(null) ? [{ cluster: null }] : [])].map(row)}</tbody>
      </table>
    <//>
    <div class="row soft">This run’s entry: <${Downloads} what="the entry" path="${path}/entries" query=${{ lemma }} formats=${["html", "docx", "tei", "dmlex", "lift"]} /></div>
  <//>`;
}
