// A dataset's contrasts, and the form that starts one.

import { Form, Select, Submit, TextField } from "../../components/controls.js";
import { Empty, untilLoaded } from "../../components/feedback.js";
import { Card, Heading } from "../../components/layout.js";
import { adjust, go, href } from "../../lib/address.js";
import { contrastName, senseExperiment, startJob, taggerModel, useJobs } from "../../lib/jobs.js";
import { allSaved } from "../../lib/outbox.js";
import { html } from "../../lib/ui.js";
import { JobTable } from "../dataset/job-table.js";

/** A name or a width stays text. Numbers and dates are the places where bins start. @param {string} text */
function binsOf(text) {
  if (!text || /\p{L}/u.test(text)) return text || undefined;
  return text
    .split(/[;,]\s+|\s+|;|,(?=\d{4})/)
    .map((start) => (/^-?\d+([.,]\d+)?$/.test(start) ? Number(start.replace(",", ".")) : start));
}

/** @param {ViewProps} props */
export function Contrasts({ dataset, query }) {
  const [contrasts, experiments] = [useJobs("contrasts", dataset), useJobs("experiments", dataset)];
  const variables = dataset.variables.filter((name) => !name.startsWith("annotator_"));
  const by = query.by ?? variables[0];

  async function start() {
    await allSaved();
    const preset = taggerModel(senseExperiment(experiments.data?.items ?? [], {}));
    const spec = {
      dataset: dataset.id,
      by,
      preset,
      bins: binsOf(query.bins?.trim() ?? ""),
      document: query.document,
    };
    go(href(`/contrasts/${(await startJob("contrasts", spec)).id}`));
  }

  const form = html`<${Card} title="New contrast">
    <${Form} class="stack" onSubmit=${start}>
      <div class="fields">
        <${Select} label="Compare by" choices=${variables} value=${by} onChange=${(own) => adjust({ by: own })} />
        <${TextField} label="Bins" wide placeholder="none" value=${query.bins} onInput=${(bins) => adjust({ bins })}
          hint="For years and dates: decade, 25 years, or where each bin starts, as in 1950, 1990" />
        <${Select} label="Document or speaker" choices=${[["", "find it"], "none", ...variables]} value=${query.document}
          onChange=${(document) => adjust({ document })} />
      </div>
      <div class="row"><${Submit}>Compare<//></div>
    <//>
  <//>`;
  const none = html`<${Empty} title="This dataset has no variables">
    <p>A contrast needs a column such as country, register or year. Texts in folders have their folder’s name.</p>
  <//>`;
  return html`
    <${Heading} title="Contrasts" about="Do the senses differ by country, register or period?" />
    ${variables.length ? form : none}
    ${untilLoaded(contrasts) ?? html`<${JobTable} kind="contrasts" title="Earlier contrasts" jobs=${contrasts.data?.items} nameOf=${contrastName} />`}`;
}
