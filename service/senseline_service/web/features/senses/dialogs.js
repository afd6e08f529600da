// Naming, merging and splitting senses.

import { Check, TextField } from "../../components/controls.js";
import { Dialog } from "../../components/dialog.js";
import { Loading, Note, Trouble } from "../../components/feedback.js";
import { Passage } from "../../components/passage.js";
import { failure } from "../../lib/alerts.js";
import { asName, count } from "../../lib/format.js";
import { hasResults, isActive } from "../../lib/jobs.js";
import { allSaved } from "../../lib/outbox.js";
import { useGet } from "../../lib/resource.js";
import { html, useEffect, useState } from "../../lib/ui.js";

const selectAll = (event) => event.target.select();

/** `names` are those of the word's senses. `children` are further fields. */
export function SenseDialog({ title, name = "", definition, names, onSave, children }) {
  const [typed, setTyped] = useState(name);
  const [meaning, setMeaning] = useState(definition ?? "");
  const taken = asName(typed) !== name && names.includes(asName(typed));
  return html`<${Dialog} title=${title} action=${taken && name ? "Merge" : "Save"} disabled=${!asName(typed) || (taken && !name)}
    onSubmit=${() => onSave(asName(typed), meaning.trim() || null)}>
    <${TextField} label="Name" wide value=${typed} onInput=${setTyped} onFocus=${selectAll} />
    ${taken && html`<${Note}>The word has this sense already${name ? ", so the two will be merged, and their definitions joined" : ""}.<//>`}
    ${definition !== undefined && html`<${TextField} label="Definition" wide multiline rows="3" maxlength="30000" value=${meaning} onInput=${setMeaning} hint="The tagger reads it too. Write it in the language of the lines." />`}
    ${children}
  <//>`;
}

export function MergeDialog({ name, names, onSave }) {
  const others = names.filter((other) => other !== name);
  const [chosen, setChosen] = useState(others.length === 1 ? others[0] : null);
  return html`<${Dialog} title="Merge “${name}” into…" action="Merge" disabled=${chosen == null} onSubmit=${() => onSave(chosen)}>
    <div class="stack tight" role="radiogroup" aria-label="The sense that stays">
      ${others.map((other) => html`<${Check} type="radio" name="into" checked=${other === chosen} onChange=${() => setChosen(other)}>${other}<//>`)}
    </div>
  <//>`;
}

/** The tagger's two parts of a sense or cluster, once it has the latest labels. */
function useParts(start, query) {
  const [id, setId] = useState("");
  useEffect(() => {
    allSaved()
      .then(() => start())
      .then((job) => setId(job.id))
      .catch((error) => Object.assign(failure, { value: error }));
  }, []);
  const { data: tagger } = useGet(id && `/taggers/${id}`, {}, { poll: (job) => isActive(job) });
  const parts = useGet(hasResults(tagger) && `/taggers/${id}/split`, query, { fresh: true });
  return tagger?.error ? { error: new Error(tagger.error) } : parts;
}

export function SplitDialog({ name, names, start, query, onSave }) {
  const { data, error } = /** @type {Resource} */ (useParts(start, query));
  const [typed, setTyped] = useState([name, ""]);
  const [first, second] = typed.map(asName);
  const taken = first === second || [first, second].some((own) => own !== name && names.includes(own));
  const part = ({ n_lines: size, typical, labelled }, i) => html`<section class="stack tight">
    <${TextField} label="Name of part ${i + 1}" wide value=${typed[i]} onInput=${(text) => setTyped(typed.with(i, text))}
      hint="About ${count(size, "line")}${labelled.length ? `, of which ${labelled.length} labelled` : ""}" />
    <ul class="examples">${typical.map((line) => html`<li><${Passage} line=${line} /></li>`)}</ul>
  </section>`;
  return html`<${Dialog} title="Split “${name}”" action="Split" disabled=${!data?.total || !first || !second || taken}
    onSubmit=${() => onSave(data.items, [first, second])}>
    ${error ? html`<${Trouble} error=${error} />` : !data && html`<${Loading}>Looking for two groups…<//>`}
    ${data?.total === 0 && html`<p>These lines are too few, or too alike, to be divided.</p>`}
    ${
      data?.total > 0 &&
      html`<p class="soft">Any lines can be divided. Split them only if these two groups mean different things.</p>
        <div class="pair">${data.items.map(part)}</div>
        ${taken && second && html`<${Note}>Each part needs a name that no other sense has.<//>`}`
    }
  <//>`;
}
