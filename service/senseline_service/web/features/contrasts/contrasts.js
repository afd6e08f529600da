// A dataset's contrasts, and the form that starts one.

import { Form, Select, Submit, TextField, useSettled } from "../../components/controls.js";
import { Empty, Note, Notes, untilLoaded } from "../../components/feedback.js";
import { Card, Heading } from "../../components/layout.js";
import { Scroller } from "../../components/table.js";
import { adjust, go, href } from "../../lib/address.js";
import { count, whole } from "../../lib/format.js";
import { contrastName, startJob, useJobs } from "../../lib/jobs.js";
import { allSaved } from "../../lib/outbox.js";
import { useGet } from "../../lib/resource.js";
import { html, useState } from "../../lib/ui.js";
import { JobTable } from "../dataset/job-table.js";

const LIKELY = /year|date|period|decade|country|region|register|genre|folder/i;

/** For all the groups, or for none. */
function sizesOf(groups, typed) {
  const texts = groups.map(({ value }) => [value, typed.get(value)?.trim() ?? ""]);
  if (texts.every(([, text]) => !text)) return undefined;
  const [wrong] = texts.find(([, text]) => !/^(\d+|\d{1,3}([,.\s]\d{3})+)$/.test(text)) ?? [];
  if (wrong)
    throw new Error(`Give the words in “${wrong}” as a whole number, or leave them out for all groups.`);
  return Object.fromEntries(texts.map(([value, text]) => [value, Number(text.replace(/\D/g, ""))]));
}

function Groups({ found, typed, onType }) {
  const { items, warnings } = found;
  const known = items[0].n_words != null;
  const field = (
    value,
  ) => html`<input inputmode="numeric" size="12" placeholder="optional" aria-label="Words in ${value}"
    value=${typed.get(value) ?? ""} onInput=${(event) => onType(new Map(typed).set(value, event.target.value))} />`;
  const row = ({ value, n_lines, n_words }) => html`<tr key=${value}>
    <th scope="row" dir="auto">${value}</th>
    <td class="number">${whole(n_lines)}</td>
    <td class="number">${known ? whole(n_words) : field(value)}</td>
  </tr>`;
  return html`
    <p role="status">
      ${items.length > 1 ? `This compares ${count(items.length, "group")}.` : "This gives only one group, so there is nothing to compare."}${" "}
      ${!known && html`<span class="soft">For rates per million words, give the size of the texts in which you found all these lines.</span>`}
    </p>
    <${Notes} texts=${warnings} />
    <${Scroller} label="Groups"><table class="groups">
      <thead><tr><th scope="col">Group</th><th scope="col" class="number">Lines</th><th scope="col" class="number">Words in its texts</th></tr></thead>
      <tbody>${items.map(row)}</tbody>
    </table><//>`;
}

function NewContrast({ dataset, variables, query }) {
  const inductions = useJobs("inductions", dataset);
  const usual = variables.find((name) => LIKELY.test(name)) ?? variables[0];
  const [by, bins] = [variables.includes(query.by) ? query.by : usual, query.bins?.trim() || undefined];
  const groups = useGet(`/datasets/${dataset.id}/groups`, { by, bins: useSettled(bins) }, { keep: true });
  const [typed, setTyped] = useState(new Map());

  const tooMany =
    groups.error?.code === "too_many_groups"
      ? html`<${Note}>That makes too many groups. Give wider bins, such as “decade”, or compare by something else.<//>`
      : null;

  async function start() {
    const sizes = sizesOf(groups.data?.items ?? [], typed);
    await allSaved();
    const preset = inductions.data?.items[0]?.spec.preset ?? "auto";
    const spec = { dataset: dataset.id, by, preset, bins, sizes, document: query.document };
    go(href(`/contrasts/${(await startJob("contrasts", spec)).id}`));
  }

  return html`<${Card} title="New contrast">
    <${Form} class="stack" onSubmit=${start}>
      <div class="fields">
        <${Select} label="Compare by" choices=${variables} value=${by} onChange=${(own) => adjust({ by: own, bins: null })} />
        <${TextField} label="Bins" wide placeholder="none" value=${query.bins} onInput=${(own) => adjust({ bins: own })}
          hint="For years and dates: decade, 25 years, how many bins, or where each starts, as in 1950, 1990" />
        <${Select} label="Document or speaker" choices=${[["", "find it"], "none", ...variables.filter((name) => name !== by)]}
          value=${query.document} onChange=${(document) => adjust({ document })} />
      </div>
      <div class="row"><${Submit} disabled=${Boolean(groups.error)}>Compare<//></div>
      ${tooMany ?? untilLoaded(groups) ?? html`<${Groups} found=${groups.data} typed=${typed} onType=${setTyped} />`}
    <//>
  <//>`;
}

/** @param {ViewProps} props */
export function Contrasts({ dataset, query }) {
  const contrasts = useJobs("contrasts", dataset);
  const variables = dataset.variables.filter((name) => !name.startsWith("annotator_"));
  const none = html`<${Empty} title="This dataset has no variables">
    <p>A contrast needs a column such as country, register or year. Texts in folders have their folder’s name.</p>
  <//>`;
  return html`
    <${Heading} title="Contrasts" about="Do the senses differ by country, register or period?" />
    ${untilLoaded(contrasts) ?? html`<${JobTable} kind="contrasts" title="Earlier contrasts" jobs=${contrasts.data?.items} nameOf=${contrastName} />`}
    ${variables.length ? html`<${NewContrast} ...${{ dataset, variables, query }} />` : none}`;
}
