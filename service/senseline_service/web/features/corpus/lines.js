// From a word of a corpus to a dataset of its lines.

import { Button, Check, Select, TextField } from "../../components/controls.js";
import { Dialog, openDialog } from "../../components/dialog.js";
import { untilLoaded } from "../../components/feedback.js";
import { go, href } from "../../lib/address.js";
import { get, post } from "../../lib/api.js";
import { whole } from "../../lib/format.js";
import { useGet } from "../../lib/resource.js";
import { html, useState } from "../../lib/ui.js";
import { lemmasOf } from "../../lib/words.js";
import { openSenses } from "../start/storing.js";

const SAMPLE = 300; // lines, which the default model reads in under a minute

/** Those that can divide a corpus's documents. @type {(corpus: any) => string[]} */
export const variablesOf = (corpus) =>
  corpus.variables.filter(({ name, n_values: n }) => n > 1 && name !== "document").map(({ name }) => name);

const cut = (corpus, lemma, options) =>
  post("/datasets", { corpus, lemmas: [lemma], sample: SAMPLE, ...options }).then(openSenses);

/** The word's newest dataset, with whatever was done in it; or else a new one. */
export async function openWord(corpus, lemma) {
  const { items } = await get("/datasets");
  const earlier = items.find((x) => x.corpus === corpus && lemmasOf(x).includes(lemma));
  if (earlier) go(href(`/datasets/${earlier.id}`, { lemma }));
  else await cut(corpus, lemma);
}

const listed = (counts) =>
  Object.entries(counts)
    .map(([form, n]) => `${form} (${whole(n)})`)
    .join(", ");

/** `taken` are the forms to start with, if not all. */
export function LinesDialog({ corpus, lemma, taken = /** @type {string[] | null} */ (null) }) {
  const stored = useGet(`/corpora/${corpus}`);
  const preview = useGet("/datasets", { dry_run: true }, { body: { corpus, lemmas: [lemma], sample: 1 } });
  const [chosen, setChosen] = useState(taken);
  const [options, setOptions] = useState({ sample: String(SAMPLE), by: "", bins: "" });
  const set = (name) => (value) => setOptions({ ...options, [name]: value });
  const { counted = {}, not_counted: others = {} } = preview.data?.forms[0] ?? {};
  const all = Object.keys(counted);
  const kept = chosen ?? all;

  function submit() {
    const dropped = all.filter((form) => !kept.includes(form));
    return cut(corpus, lemma, {
      forms: dropped.length ? `${lemma}: ${dropped.map((form) => `-${form}`).join(", ")},` : undefined,
      sample: options.sample ? Number(options.sample) : null,
      sample_by: options.by || undefined,
      bins: (options.by && options.bins.trim()) || undefined,
    });
  }
  const form = (name) => html`<${Check} checked=${kept.includes(name)}
    onChange=${(on) => setChosen(on ? [...kept, name] : kept.filter((x) => x !== name))}>${listed({ [name]: counted[name] })}<//>`;
  const fields = () => html`
    <div class="row" role="group" aria-label="Forms">${all.map(form)}</div>
    ${listed(others) && html`<p class="soft">Similar, but not taken: ${listed(others)}.</p>`}
    <div class="fields">
      <${TextField} label="At most so many lines" type="number" min="1" placeholder="all" value=${options.sample} onInput=${set("sample")} />
      <${Select} label="Equally from each" choices=${[["", "at random"], ...variablesOf(stored.data)]} value=${options.by} onChange=${set("by")} />
      ${options.by && html`<${TextField} label="Bins" placeholder="none" hint="Such as decade, or 1900, 1950" value=${options.bins} onInput=${set("bins")} />`}
    </div>`;
  return html`<${Dialog} title="The lines of “${lemma}”" action="Find the senses" disabled=${!kept.length} onSubmit=${submit}>
    ${untilLoaded(stored, preview) ?? fields()}
  <//>`;
}

/** Above the views of a dataset that was cut from a corpus. @param {{dataset: any, lemma?: string}} props */
export function Origin({ dataset, lemma }) {
  const forms = dataset.forms.find((x) => x.lemma === (lemma ?? dataset.words[0].lemma));
  const isKept = Boolean(useGet(`/corpora/${dataset.corpus}`).data);
  const change = () =>
    openDialog(
      html`<${LinesDialog} corpus=${dataset.corpus} lemma=${forms.lemma} taken=${Object.keys(forms.counted)} />`,
    );
  return html`<div class="row soft">
    ${isKept && html`<a href=${href(`/corpora/${dataset.corpus}`)}>Word list</a>`}
    ${forms && html`<span dir="auto">Forms: ${listed(forms.counted)}</span>`}
    ${forms && isKept && html`<${Button} kind="quiet" onClick=${change}>Change forms or sample<//>`}
  </div>`;
}
