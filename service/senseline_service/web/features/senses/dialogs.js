// Naming, merging and splitting senses.

import { Check, Select, TextField } from "../../components/controls.js";
import { Dialog } from "../../components/dialog.js";
import { Note, untilLoaded } from "../../components/feedback.js";
import { Passage } from "../../components/passage.js";
import { asName, count } from "../../lib/format.js";
import { useGet } from "../../lib/resource.js";
import { html, useState } from "../../lib/ui.js";

const NONE = ["", "none"];
const PARTS_OF_SPEECH = ["noun", "verb", "adjective", "adverb"];

const selectAll = (event) => event.target.select();

/**
 * With no `sense` it is for a new one. `onSave` gets the fields that were changed, with `merge_into` in place of
 * a name that another of `senses` has. `children` are further fields.
 */
export function SenseDialog({ title, sense, senses = [], defines, onSave, children }) {
  const first = { name: "", definition: "", parent: "", part_of_speech: "" };
  for (const field of Object.keys(first)) first[field] = sense?.[field] ?? "";
  const [typed, setTyped] = useState(first);
  const set = (field) => (value) => setTyped({ ...typed, [field]: value });
  const [name, others] = [asName(typed.name), senses.map((x) => x.name).filter((x) => x !== sense?.name)];
  const taken = others.includes(name);

  function submit() {
    const given = Object.entries({ ...typed, name, definition: typed.definition.trim() });
    const changed = given.filter(([field, value]) => value !== first[field]);
    const fields = changed.map(([field, value]) => [
      field === "name" && taken ? "merge_into" : field,
      value || null,
    ]);
    return onSave(Object.fromEntries(fields));
  }

  const details = html`
    <${TextField} label="Definition" wide multiline rows="3" maxlength="30000" value=${typed.definition} onInput=${set("definition")}
      hint="Write it in the language of the lines." />
    <div class="fields">
      ${sense && "part_of_speech" in sense && html`<${Select} label="Part of speech" choices=${[NONE, ...PARTS_OF_SPEECH]} value=${typed.part_of_speech} onChange=${set("part_of_speech")} />`}
      ${others.length > 0 && html`<${Select} label="Subsense of" choices=${[NONE, ...others]} value=${typed.parent} onChange=${set("parent")} />`}
    </div>`;
  return html`<${Dialog} title=${title} action=${taken && sense ? "Merge" : "Save"} disabled=${!name || (taken && !sense)} onSubmit=${submit}>
    <${TextField} label="Name" wide value=${typed.name} onInput=${set("name")} onFocus=${selectAll} />
    ${taken && html`<${Note}>The word has this sense already${sense ? ", so the two will be merged, and their definitions joined" : ""}.<//>`}
    ${defines && details}
    ${children}
  <//>`;
}

export function MergeDialog({ sense, senses, onSave }) {
  const others = senses.map(({ name }) => name).filter((name) => name !== sense.name);
  const [chosen, setChosen] = useState(others.length === 1 ? others[0] : null);
  return html`<${Dialog} title="Merge “${sense.name}” into…" action="Merge" disabled=${chosen == null} onSubmit=${() => onSave(chosen)}>
    <div class="stack tight" role="radiogroup" aria-label="The sense that stays">
      ${others.map((other) => html`<${Check} type="radio" name="into" checked=${other === chosen} onChange=${() => setChosen(other)}>${other}<//>`)}
    </div>
  <//>`;
}

export function SplitDialog({ dataset, sense, senses, onSave }) {
  const found = useGet(`/datasets/${dataset.id}/senses/${sense.id}/split`, {}, { fresh: true });
  const [typed, setTyped] = useState([sense.name, ""]);
  const [names, parts] = [typed.map(asName), found.data?.items ?? []];
  const taken =
    names[0] === names[1] ||
    senses.some(({ name }) => names.includes(name) && (name !== sense.name || name === names[1]));
  const part = ({ n_lines: size, typical, labelled }, i) => html`<section class="stack tight">
    <${TextField} label="Name of part ${i + 1}" wide value=${typed[i]} onInput=${(text) => setTyped(typed.with(i, text))}
      hint="${count(size, "line")}${labelled.length ? `, of which ${labelled.length} labelled` : ""}" />
    <ul class="examples">${typical.map((line) => html`<li><${Passage} line=${line} /></li>`)}</ul>
  </section>`;
  return html`<${Dialog} title="Split “${sense.name}”" action="Split" disabled=${!parts.length || names.includes("") || taken}
    onSubmit=${() => onSave(parts.map(({ lines }, i) => ({ name: names[i], lines })))}>
    ${untilLoaded(found)}
    ${found.data?.total === 0 && html`<p>These lines are too few or too alike to be divided, or the word’s senses have not been found yet.</p>`}
    ${
      parts.length > 0 &&
      html`<p class="soft">Any lines can be divided. Split them only if these two groups mean different things.</p>
        <div class="pair">${parts.map(part)}</div>
        ${taken && names[1] && html`<${Note}>Each part needs a name that no other sense has.<//>`}`
    }
  <//>`;
}
