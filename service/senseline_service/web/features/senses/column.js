// One sense of a word, with its lines.

import { openDialog } from "../../components/dialog.js";
import { Loading } from "../../components/feedback.js";
import { Sentence } from "../../components/passage.js";
import { count, percent, whole } from "../../lib/format.js";
import { classes, html, useId, useState } from "../../lib/ui.js";
import { Alternatives, Definition, Draft, Findings } from "./definition.js";
import { MergeDialog, SenseDialog, SplitDialog } from "./dialogs.js";
import { Action, dragged, Item, relabelled, useLines } from "./lines.js";

const KINDS = { name: "a name", compound: "a compound", phrase: "a fixed phrase" };
const LISTS = { all: { sort: "confidence" }, doubtful: { sort: "doubt", labelled: false } };

/** As a dictionary has it: 2, or 2.1 for a subsense. @type {(sense: EntrySense, senses: EntrySense[]) => string} */
function numberOf(sense, senses) {
  const parent = senses.find(({ name }) => name === sense.parent);
  return parent ? `${numberOf(parent, senses)}.${sense.order}` : String(sense.order);
}

/** @param {{word: WordProps, sense: EntrySense, id: string}} props */
function Order({ word, sense, id }) {
  const last = word.senses.filter(({ parent }) => parent === sense.parent).length;
  const move = (sign, where, order) => html`<${Action} word=${word} kind="quiet" aria-describedby=${id}
    aria-label="Move it ${where}" title="Move it ${where}" disabled=${order < 1 || order > last}
    onClick=${() => word.edit.change(sense, { order }, `Moved “${sense.name}” ${where}`)}>${sign}<//>`;
  return html`<span class="order">${last > 1 && [move("←", "earlier", sense.order - 1), move("→", "later", sense.order + 1)]}</span>`;
}

/** @param {{word: WordProps, sense: EntrySense, id: string}} props */
function Actions({ word, sense, id }) {
  const { dataset, senses, edit } = word;
  const action = (text, onClick, more) =>
    html`<${Action} word=${word} aria-describedby=${id} onClick=${onClick} ...${more}>${text}<//>`;
  const open = (dialog, more) => () =>
    openDialog(html`<${dialog} ...${{ dataset, sense, senses, ...more }} />`);
  const describe = {
    title: "Name and define this sense",
    defines: true,
    onSave: (fields) => edit.change(sense, fields),
  };
  return html`<div class="row sense-actions">
    ${action("Name and define", open(SenseDialog, describe))}
    <${Draft} ...${{ word, sense, id }} />
    ${senses.length > 1 && action("Merge", open(MergeDialog, { onSave: (into) => edit.change(sense, { merge_into: into }) }))}
    ${sense.n_lines > 1 && action("Split", open(SplitDialog, { onSave: (parts) => edit.split(sense, parts) }))}
    ${action("Delete", () => edit.remove(sense), { kind: "quiet" })}
  </div>`;
}

/** What makes a line an example of the sense, or no longer one. @param {WordProps} word @param {EntrySense} sense */
function exampleActions(word, sense, line) {
  const [shown, chosen] = [sense.examples.map(({ id }) => id), sense.chosen_examples];
  const place = shown.indexOf(line.id);
  return (id) => {
    const action = (text, summary, fields) => html`<${Action} word=${word} kind="quiet" aria-describedby=${id}
      onClick=${() => word.edit.change(sense, fields, `${summary} of “${sense.name}”`)}>${text}<//>`;
    if (place < 0) return action("Use as example", "Chose an example", { examples: [...shown, line.id] });
    const rejected = { rejected_examples: [...sense.rejected_examples, line.id] };
    const raised = { examples: shown.toSpliced(place - 1, 2, line.id, shown[place - 1]) };
    return html`
      ${action("Reject", "Rejected an example", chosen.length ? { ...rejected, examples: shown.toSpliced(place, 1) } : rejected)}
      ${place > 0 && !word.query.show && action("Up", "Reordered the examples", raised)}`;
  };
}

/** @param {{word: WordProps, sense: EntrySense}} props */
function Subsenses({ word, sense }) {
  const part = (own) => html`<li key=${own.id} aria-label=${own.name}>
    <p><b dir="auto">${own.name}</b> <span class="soft">${count(own.n_lines, "line")}</span></p>
    <${Definition} of=${own} />
    ${own.examples.slice(0, 1).map((line) => html`<p><${Sentence} line=${line} /></p>`)}
    <div class="line-actions">
      <${Action} word=${word} kind="quiet" onClick=${() => word.edit.takeOut(sense, own, true)}>Make it a subsense<//>
      <${Action} word=${word} kind="quiet" onClick=${() => word.edit.takeOut(sense, own, false)}>Make it a sense<//>
    </div>
  </li>`;
  return html`<details class="subsenses" open>
    <summary>${count(sense.possible_subsenses.length, "possible subsense")}</summary>
    <ul class="examples">${sense.possible_subsenses.map(part)}</ul>
  </details>`;
}

/** @param {{word: WordProps, sense: EntrySense, colour: string}} props */
export function Column({ word, sense, colour }) {
  const [{ name }, id, wanted] = [sense, useId(), LISTS[word.query.show] ?? false];
  const [over, setOver] = useState(false);
  const listed = useLines(word, wanted && { sense: name, ...wanted });
  const examples = sense.examples.map((line) => ({
    ...line,
    sense: line.labelled ? name : null,
    under: name,
  }));
  const lines = (wanted ? listed.lines : relabelled(word, examples, word.since)).filter(
    (line) => line.sense == null || (line.sense === name && wanted.labelled !== false),
  );

  function receive(event) {
    const line = dragged.value;
    if (!line || lines.some((own) => own.id === line.id)) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") word.edit.label([line], name, word.senses);
  }

  const facts = [
    KINDS[sense.kind] ?? sense.part_of_speech,
    count(sense.n_lines, "line"),
    sense.n_labelled > 0 && `${whole(sense.n_labelled)} labelled`,
    sense.parent && `a subsense of “${sense.parent}”`,
  ];
  const automatic = () =>
    word.edit.change(sense, { examples: [] }, `Left the examples of “${name}” to Senseline`);
  return html`<section class=${classes("sense", sense.status, over && "over")} aria-labelledby=${id} style=${{ "--colour": colour }}
    onDragOver=${receive} onDragLeave=${receive} onDrop=${receive}>
    <header>
      <span class="number">${numberOf(sense, word.senses)}</span>
      <h2 id=${id} dir="auto">${name}</h2>
      <${Order} ...${{ word, sense, id }} />
      ${sense.share != null && html`<b class="share">${percent(sense.share)}</b>`}
    </header>
    <${Definition} of=${sense} />
    <p class="soft">${sense.status === "proposed" && html`<span class="badge">Proposed</span> `}${facts.filter(Boolean).join(", ")}</p>
    <${Findings} sense=${sense} />
    ${sense.collocates.length > 0 && html`<ul class="chips" aria-label="Collocates">${sense.collocates.map((x) => html`<li dir="auto">${x.word}</li>`)}</ul>`}
    <${Actions} ...${{ word, sense, id }} />
    <${Alternatives} ...${{ word, sense }} />
    <ul class="examples">
      ${lines.map((line) => html`<${Item} key=${line.id} ...${{ word, line }} under=${sense}>${exampleActions(word, sense, line)}<//>`)}
    </ul>
    ${wanted && !listed.found.data && !listed.found.error && html`<${Loading} />`}
    ${wanted.labelled === false && listed.found.data?.total === 0 && html`<p class="soft">All its lines are labelled.</p>`}
    ${listed.more}
    ${!wanted && sense.chosen_examples.length > 0 && html`<${Action} word=${word} kind="quiet" onClick=${automatic}>Let Senseline choose the examples<//>`}
    ${!wanted && sense.possible_subsenses.length > 0 && html`<${Subsenses} ...${{ word, sense }} />`}
  </section>`;
}
