// What people come for. Each goal says what it needs, where a stored dataset leads, and has an example.

import { Button, Check } from "../../components/controls.js";
import { adjust, go, href } from "../../lib/address.js";
import { startJob } from "../../lib/jobs.js";
import { html } from "../../lib/ui.js";
import { openSenses, store, storeCorpus } from "./storing.js";

async function storeExample(name, options) {
  const file = new File([await (await fetch(`/app/${name}`)).blob()], name);
  return store([file], { language: "en", ...options });
}

const tryEntry = () =>
  storeExample("example.tsv", { name: "Example (model-written)", sense_column: "-" }).then(openSenses);

async function tryContrast() {
  const { id } = await storeExample("periods.tsv", { name: "Periods (model-written)", sense_column: "-" });
  const job = await startJob("contrasts", { dataset: id, by: "year", bins: [1980] });
  go(href(`/contrasts/${job.id}`));
}

async function tryScan() {
  const [header, ...rows] = (await (await fetch("/app/periods.tsv")).text())
    .trim()
    .split("\n")
    .map((row) => row.split("\t"));
  const cell = (row, name) => row[header.indexOf(name)];
  const texts = rows.map((row) => ({
    year: cell(row, "year"),
    text: ["left", "target", "right"].map((name) => cell(row, name)).join(" "),
  }));
  const file = new File([texts.map((text) => JSON.stringify(text)).join("\n")], "periods.jsonl");
  const { id } = await storeCorpus([file], { name: "Periods (model-written)", language: "en" });
  go(href(`/corpora/${id}/scans`, { by: "year", bins: 1980 }));
}

async function tryComparison() {
  const { id } = await storeExample("example.tsv", { name: "Labelled example (model-written)" });
  const job = await startJob("experiments", { dataset: id, preset: "broda-mazur" });
  go(href(`/experiments/${job.id}`));
}

export const GOALS = [
  {
    name: "entry",
    title: "A word’s entry",
    about: "Its senses, with examples and collocates, for you to edit and download.",
    needs: "Texts, a table, or the export of a concordancer or annotation tool. It needs no labels.",
    action: "Find the senses",
    open: openSenses,
    example: { text: "Try the example", run: tryEntry },
  },
  {
    name: "contrast",
    title: "A contrast",
    about: "Whether a word’s senses differ by period, country or register, with intervals and a test.",
    needs: "A table with a column such as year or country, or texts in a folder for each group.",
    action: "Set up a contrast",
    open: (dataset) => go(href(`/datasets/${dataset.id}/contrasts`)),
    example: { text: "See how “mouse” changed", run: tryContrast },
  },
  {
    name: "scan",
    title: "A scan of all words",
    about: "Which words changed between groups of texts, or which senses a dictionary lacks.",
    needs:
      "Whole texts. To compare them, put each group in a folder, or use a table with a column such as year.",
    example: { text: "Scan a small example", run: tryScan },
  },
  {
    name: "methods",
    title: "A comparison of methods",
    about: "Which model and which clustering recover the senses that you have labelled.",
    needs: "Lines with their senses. Telling methods apart takes at least seven words.",
    action: "Set up an experiment",
    open: (dataset) => go(href(`/datasets/${dataset.id}/experiments`)),
    example: { text: "Compare methods on a labelled example", run: tryComparison },
  },
];

export function Goals({ goal }) {
  const offer = ({ name, title, about, example }) => html`<div class="goal">
    <${Check} type="radio" name="goal" checked=${name === goal.name} onChange=${() => adjust({ goal: name })}>
      <b>${title}</b> <span class="soft">${about}</span>
    <//>
    <${Button} kind="quiet" onClick=${example.run}>${example.text}<//>
  </div>`;
  return html`<div class="goals" role="group" aria-label="What you want">${GOALS.map(offer)}</div>`;
}
