// How far annotators agree, and settling the lines on which they differ.

import { AnnotatorField, Button, Check } from "../../components/controls.js";
import { Downloads } from "../../components/downloads.js";
import { Empty, Note, Notes, untilLoaded } from "../../components/feedback.js";
import { Card, Heading, Pager } from "../../components/layout.js";
import { Passage } from "../../components/passage.js";
import { SenseInput } from "../../components/sense-input.js";
import { countColumn, numberColumn, Table, textColumn } from "../../components/table.js";
import { adjust, href } from "../../lib/address.js";
import { post } from "../../lib/api.js";
import { effectsSince, labelling, save, withLatestSenses } from "../../lib/edits.js";
import { count } from "../../lib/format.js";
import { allSaved } from "../../lib/outbox.js";
import { useGet } from "../../lib/resource.js";
import { refresh } from "../../lib/revision.js";
import { annotator } from "../../lib/session.js";
import { html, useState } from "../../lib/ui.js";

const SIZE = 20;
const ANNOTATOR = /^annotator_/;
const COLUMNS = [
  textColumn("lemma", "Word"),
  countColumn("n_lines", "Lines"),
  countColumn("n_disputed", "Disputed"),
  numberColumn("observed", "Observed"),
  numberColumn("cohen_kappa", "Cohen’s κ"),
  numberColumn("fleiss_kappa", "Fleiss’ κ"),
  numberColumn("krippendorff_alpha", "Krippendorff’s α"),
];

function Disputed({ dataset, path, between, query }) {
  const page = Math.max(Number(query.page) || 1, 1);
  const found = useGet(
    `${path}/disputed`,
    { between: between.join(), limit: SIZE, offset: (page - 1) * SIZE },
    { keep: true },
  );
  const [outcome, setOutcome] = useState("");
  async function accept() {
    await allSaved();
    const done = await post(`${path}/adjudicate`, {
      between,
      annotator: annotator.value.trim() || undefined,
    });
    setOutcome(
      `${count(done.n_lines, "line")} got the agreed sense. Disputed and still without one: ${done.n_unsettled}.`,
    );
    refresh();
  }
  function item(line) {
    const labelOf = (name) => (name === "sense" ? line.sense : line.variables[name]);
    const give = (sense) => save(...labelling(dataset, [line], sense, { lemma: line.lemma }));
    return html`<li key=${line.id} data-line=${line.id} class="stack tight">
      <p><${Passage} line=${line} reach=${200} /></p>
      <div class="row">
        ${[...Map.groupBy(between.filter(labelOf), labelOf)].map(
          ([
            sense,
            names,
          ]) => html`<${Button} aria-pressed=${line.sense === sense} onClick=${() => give(sense)}>
            ${sense}<small>${names.map((name) => name.replace(ANNOTATOR, "")).join(", ")}</small>
          <//>`,
        )}
        <${SenseInput} label="Sense of ${line.id}" placeholder="not settled" value=${line.sense} onSave=${give} />
      </div>
    </li>`;
  }
  const tools = html`<${Button} onClick=${accept}>Accept the labels on which they agree<//>
    <${Downloads} what="the disputed lines" path="${path}/disputed" query=${{ between: between.join() }} />`;
  return (
    untilLoaded(found) ??
    html`<${Card} title=${count(found.data.total, "disputed line")} tools=${tools}>
      <p class="soft" role="status">${outcome || "Settling a line gives it a sense. The annotators’ independent labels, and their agreement, stay as they are."}</p>
      <ul class="examples">${withLatestSenses(found.data.items, effectsSince(dataset, found.since)).map(item)}</ul>
      <${Pager} page=${page} size=${SIZE} total=${found.data.total} />
    <//>`
  );
}

/** @param {ViewProps} props */
export function Agreement({ dataset, query }) {
  const [path, offered] = [`/datasets/${dataset.id}/agreement`, [...dataset.variables, "sense"]];
  const annotators = offered.filter((name) => ANNOTATOR.test(name));
  /** @type {string[]} */
  const between = query.between ? JSON.parse(query.between) : annotators;
  const found = useGet(between.length > 1 && path, { between: between.join() });
  const toggle = (name) => (on) =>
    adjust({
      between: JSON.stringify(offered.filter((own) => (own === name ? on : between.includes(own)))),
      page: null,
    });

  function body() {
    if (between.length > 1) {
      const tools = html`<${Downloads} what="the agreement" path=${path} query=${{ between: between.join() }} />`;
      return (
        untilLoaded(found) ??
        html`<${Notes} texts=${found.data.warnings} />
          <${Card} title="By word" tools=${tools}>
            <${Table} name="words" label="Agreement by word" size=${20} columns=${COLUMNS} rows=${found.data.items} footer=${[{ ...found.data.overall, lemma: "overall" }]} />
          <//>
          <${Disputed} key=${between.join()} ...${{ dataset, path, between, query }} />`
      );
    }
    if (annotators.length > 1) return html`<${Note}>Choose two columns or more.<//>`;
    return html`<${Empty} title="Agreement needs two annotators">
      <p>Have each of them <a href=${href(`/datasets/${dataset.id}/label`, { independent: 1 })}>label independently</a>, under their own name. If your file has a column for each, choose those above.</p>
    <//>`;
  }

  return html`
    <${Heading} title="Agreement"><${AnnotatorField} /><//>
    <fieldset><legend>Compare</legend><div class="row">
      ${offered.map((name) => html`<${Check} checked=${between.includes(name)} onChange=${toggle(name)}>${name.replace(ANNOTATOR, "")}<//>`)}
    </div></fieldset>
    ${body()}`;
}
