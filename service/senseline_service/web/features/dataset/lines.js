// The concordance: search it, filter it, and correct a label.

import { AnnotatorField, Search, Select, TextField, useSettled } from "../../components/controls.js";
import { Downloads } from "../../components/downloads.js";
import { untilLoaded, Warnings } from "../../components/feedback.js";
import { Card, Heading, Pager } from "../../components/layout.js";
import { DatasetActions } from "../../components/manage.js";
import { Concordance } from "../../components/passage.js";
import { SenseInput, SenseList } from "../../components/sense-input.js";
import { adjust, go } from "../../lib/address.js";
import { effectsSince, labelling, save, withLatestSenses } from "../../lib/edits.js";
import { count, natural, unique } from "../../lib/format.js";
import { useGet } from "../../lib/resource.js";
import { html } from "../../lib/ui.js";
import { lemmasOf } from "../../lib/words.js";

const SIZE = 50;
const LABELLED = [
  ["", "all"],
  ["true", "labelled"],
  ["false", "not labelled"],
];

/** @param {ViewProps} props */
export function Lines({ dataset, query }) {
  const path = `/datasets/${dataset.id}/occurrences`;
  const [search, value, page] = [
    useSettled(query.q),
    useSettled(query.value),
    Math.max(Number(query.page) || 1, 1),
  ];
  const { lemma, sense, labelled } = query;
  const filter = {
    lemma,
    sense,
    labelled,
    search,
    variable: query.variable && value && `${query.variable}=${value.trim()}`,
  };
  const found = useGet(path, { ...filter, limit: SIZE, offset: (page - 1) * SIZE }, { keep: true });
  const lines = withLatestSenses(found.data?.items ?? [], effectsSince(dataset, found.since));
  const words = dataset.words.filter((word) => !lemma || word.lemma === lemma);
  const senses = unique(words.flatMap((word) => Object.keys(word.senses))).sort(natural);
  const set = (name, more) => (own) => adjust({ [name]: own, page: null, ...more });
  const aside = (line) => html`
    <span class="soft">${[words.length > 1 && line.lemma, query.variable && line.variables[query.variable]].filter(Boolean).join(" · ")}</span>
    <${SenseInput} label="Sense of ${line.id}" value=${line.sense} onSave=${(own) => save(...labelling(dataset, [line], own, { lemma: line.lemma }))} />`;
  return html`
    <${Heading} title="Lines" about="${count(dataset.n_occurrences, "line")} of ${count(dataset.words.length, "word")}">
      <${DatasetActions} dataset=${dataset} onDeleted=${() => go("#/")} />
    <//>
    <${Warnings} of=${dataset} purpose="on how the file was read" />
    <div class="fields">
      <${Search} label="Search the lines" query=${query} />
      ${dataset.words.length > 1 && html`<${Select} label="Word" choices=${[["", "all"], ...lemmasOf(dataset)]} value=${lemma} onChange=${set("lemma", { sense: null })} />`}
      <${Select} label="Sense" choices=${[["", "all"], ...senses]} value=${sense} onChange=${set("sense")} />
      <${Select} label="Lines" choices=${LABELLED} value=${labelled} onChange=${set("labelled")} />
      ${dataset.variables.length > 0 && html`<${Select} label="Variable" choices=${[["", "none"], ...dataset.variables]} value=${query.variable} onChange=${set("variable", { value: null })} />`}
      ${query.variable && html`<${TextField} label="Value" placeholder="any" value=${query.value} onInput=${set("value")} />`}
      <${AnnotatorField} />
    </div>
    <${SenseList} senses=${senses} />
    ${
      untilLoaded(found) ??
      html`<${Card} title=${count(found.data.total, "line")} tools=${html`<${Downloads} what="these lines" path=${path} query=${filter} />`}>
        ${lines.length ? html`<${Concordance} lines=${lines} aside=${aside} />` : html`<p class="soft">No line matches. Change the search or the filters.</p>`}
        <${Pager} page=${page} size=${SIZE} total=${found.data.total} />
      <//>`
    }`;
}
