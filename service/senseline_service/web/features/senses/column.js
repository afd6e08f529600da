// One sense of a word, with its lines.

import { Button } from "../../components/controls.js";
import { openDialog } from "../../components/dialog.js";
import { Loading, Trouble } from "../../components/feedback.js";
import { Passage, Sentence } from "../../components/passage.js";
import { adjust } from "../../lib/address.js";
import { effectsSince, withLatestSenses } from "../../lib/edits.js";
import { count, percent, whole } from "../../lib/format.js";
import { useGet } from "../../lib/resource.js";
import { classes, html, signal, useId, useState } from "../../lib/ui.js";
import { MergeDialog, SenseDialog, SplitDialog } from "./dialogs.js";

export const PAGE = 8;

const dragged = signal(/** @type {Line | null} */ (null));
const drag = (line) => Object.assign(dragged, { value: line });

function Item({ line, name, names, edit }) {
  const [open, setOpen] = useState(false);
  const id = useId();
  const elsewhere = () =>
    openDialog(
      html`<${SenseDialog} title="A new sense for this line" names=${names} onSave=${(own) => edit.label([line], own)} />`,
    );
  const labelled = line.sense != null;
  return html`<li data-line=${line.id} draggable onDragStart=${() => drag(line)} onDragEnd=${() => drag(null)}>
    <p id=${id}><${"whole" in line ? Sentence : Passage} line=${line} /></p>
    <div class="line-actions">
      <${Button} kind="quiet" aria-describedby=${id} aria-pressed=${labelled} title=${labelled ? "Take the label off" : "It belongs here"}
        onClick=${() => edit.label([line], labelled ? null : name, false)}>${labelled ? "✓ Labelled" : "Confirm"}<//>
      <${Button} kind="quiet" aria-describedby=${id} aria-expanded=${open} onClick=${() => setOpen(!open)}>Move<//>
      ${!labelled && line.suggested && html`<span class="soft">${percent(line.confidence)} sure</span>`}
    </div>
    ${
      open &&
      html`<div class="row choices" role="group" aria-label="Move to">
        ${names.filter((other) => other !== name).map((other) => html`<${Button} onClick=${() => edit.label([line], other)}>${other}<//>`)}
        <${Button} onClick=${elsewhere}>A new sense…<//>
      </div>`
    }
  </li>`;
}

/** A list is not asked for again after each label, or lines would shift under the pointer. */
function useListed({ source, query }, sense) {
  const own = sense.cluster == null ? { sense: sense.known } : { cluster: sense.cluster, text: true };
  const wanted =
    query.show === "doubtful"
      ? { sort: "doubt", ...(sense.cluster == null && { labelled: false }) }
      : { sort: "confidence" };
  const path = query.show && sense.known != null && `${source.path}/assignments`;
  return useGet(
    path,
    { lemma: source.lemma, ...own, ...wanted, limit: Number(query.n) || PAGE },
    { keep: true, stamp: query.round },
  );
}

/** `word` has what all the columns share. @param {{word: any, sense: EntrySense, colour: string}} props */
export function Column({ word, sense, colour }) {
  const { dataset, source, query, names, edit, start } = word;
  const [{ name }, id, listed] = [sense, useId(), useListed(word, sense)];
  const [over, setOver] = useState(false);
  const examples = sense.examples.map((line) => ({
    ...line,
    sense: line.labelled && !source.proposed ? name : null,
  }));
  const [given, since] = query.show ? [listed.data?.items ?? [], listed.since] : [examples, source.since];
  const staying = withLatestSenses(given, effectsSince(dataset, since), source.lemma).filter(
    (x) => x.sense == null || x.sense === name,
  );
  const arrived = word.moved(name).filter((line) => !staying.some((other) => other.id === line.id));

  const describe = () =>
    openDialog(html`<${SenseDialog} title="Name and define this sense" name=${name} names=${names}
    definition=${sense.definition} onSave=${(own, definition) => edit.describe(sense, own, definition)} />`);
  const merge = () =>
    openDialog(
      html`<${MergeDialog} name=${name} names=${names} onSave=${(into) => edit.describe(sense, into, sense.definition)} />`,
    );
  const lines = source.proposed ? { experiment: source.job.id, cluster: sense.cluster } : { sense: name };
  const split = () =>
    openDialog(html`<${SplitDialog} ...${{ name, names, start }} query=${{ lemma: source.lemma, ...lines }}
    onSave=${(parts, own) => edit.split(sense, parts, own)} />`);

  function receive(event) {
    const line = dragged.value;
    if (!line || [...arrived, ...staying].some((own) => own.id === line.id)) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") edit.label([line], name);
  }

  const more = query.show && listed.data?.total > listed.data?.items.length;
  return html`<section class=${classes("sense", over && "over")} aria-labelledby=${id} style=${{ "--colour": colour }}
    onDragOver=${receive} onDragLeave=${receive} onDrop=${receive}>
    <header>
      <h2 id=${id} dir="auto">${name}</h2>
      ${sense.share != null && html`<b class="share">${percent(sense.share)}</b>`}
    </header>
    ${sense.definition && html`<p class="definition" dir="auto">${sense.definition}</p>`}
    <p class="soft">
      ${sense.known == null ? "The tagger is sorting the lines…" : count(sense.n_lines, "line")}${sense.n_labelled > 0 && !source.proposed && `, ${whole(sense.n_labelled)} labelled`}
    </p>
    ${sense.mark_reason && html`<p class="mark">${sense.mark_reason}</p>`}
    ${sense.collocates.length > 0 && html`<ul class="chips" aria-label="Collocates">${sense.collocates.slice(0, 8).map((x) => html`<li dir="auto">${x.word}</li>`)}</ul>`}
    <div class="row">
      <${Button} aria-describedby=${id} onClick=${describe}>Name and define<//>
      ${names.length > 1 && html`<${Button} aria-describedby=${id} onClick=${merge}>Merge<//>`}
      ${sense.n_lines > 1 && html`<${Button} aria-describedby=${id} onClick=${split}>Split<//>`}
    </div>
    <ul class="examples">
      ${[...arrived, ...staying].map((line) => html`<${Item} key=${line.id} ...${{ line, name, names, edit }} />`)}
    </ul>
    ${listed.error && html`<${Trouble} error=${listed.error} />`}
    ${query.show && sense.known != null && !listed.data && !listed.error && html`<${Loading} />`}
    ${query.show === "doubtful" && listed.data?.total === 0 && html`<p class="soft">All its lines are labelled.</p>`}
    ${more && html`<${Button} kind="quiet" onClick=${() => adjust({ n: (Number(query.n) || PAGE) + 20 })}>Show more<//>`}
  </section>`;
}
