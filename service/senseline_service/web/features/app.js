// The frame of every page, and which view an address stands for.

import { Button } from "../components/controls.js";
import { DialogPlace, openDialog } from "../components/dialog.js";
import { Empty, Trouble } from "../components/feedback.js";
import { Heading } from "../components/layout.js";
import { SaveTrouble } from "../components/save-status.js";
import { address } from "../lib/address.js";
import { failure } from "../lib/alerts.js";
import { keyProblem, offline } from "../lib/api.js";
import { delay } from "../lib/outbox.js";
import "../lib/scroll.js";
import { chosenTheme, key, theme } from "../lib/session.js";
import { html, useErrorBoundary, useLayoutEffect, useRef } from "../lib/ui.js";
import { Contrast } from "./contrasts/contrast.js";
import { Contrasts } from "./contrasts/contrasts.js";
import { Sample } from "./contrasts/sample.js";
import { WordList } from "./corpus/corpus.js";
import { CorpusFrame, ScanFrame } from "./corpus/frame.js";
import { Agreement } from "./dataset/agreement.js";
import { DatasetFrame, JobFrame } from "./dataset/frame.js";
import { Inventory } from "./dataset/inventory.js";
import { Label } from "./dataset/label.js";
import { Lines } from "./dataset/lines.js";
import { Compare } from "./experiment/compare.js";
import { Experiments } from "./experiment/experiments.js";
import { LineView } from "./experiment/line.js";
import { WordView } from "./experiment/word.js";
import { Scan } from "./scans/scan.js";
import { Scans } from "./scans/scans.js";
import { Senses } from "./senses/senses.js";
import { SignIn, SignOut } from "./sign-in.js";
import { Start } from "./start/start.js";

/** By the address without its id: the view, and the tab that it lies under. */
const VIEWS = new Map(
  Object.entries({
    datasets: { view: Senses, tab: "" },
    "datasets/label": { view: Label, tab: "label" },
    "datasets/lines": { view: Lines, tab: "lines" },
    "datasets/inventory": { view: Inventory, tab: "inventory" },
    "datasets/agreement": { view: Agreement, tab: "agreement" },
    "datasets/contrasts": { view: Contrasts, tab: "contrasts" },
    "datasets/experiments": { view: Experiments, tab: "experiments" },
    taggers: { view: Label, tab: "label" },
    contrasts: { view: Contrast, tab: "contrasts" },
    "contrasts/sample": { view: Sample, tab: "contrasts" },
    experiments: { view: Compare, tab: "experiments" },
    "experiments/word": { view: WordView, tab: "experiments" },
    "experiments/line": { view: LineView, tab: "experiments" },
    corpora: { view: WordList, tab: "" },
    "corpora/scans": { view: Scans, tab: "scans" },
    scans: { view: Scan, tab: "scans" },
  }),
);
const FRAMES = { datasets: DatasetFrame, corpora: CorpusFrame, scans: ScanFrame };

function Page() {
  const { path, query } = address.value;
  if (path === "/") return html`<${Start} query=${query} />`;
  const [, kind, id, part] = path.match(/^\/(\w+)\/(\w+)(\/\w+)?$/) ?? [];
  const found = VIEWS.get(`${kind}${part ?? ""}`);
  if (!found) {
    return html`<${Heading} title="No such page" />
      <${Empty} title="This address leads nowhere"><a href="#/">Back to the start</a><//>`;
  }
  return html`<${FRAMES[kind] ?? JobFrame} key=${id} ...${{ kind, id, query, ...found }} />`;
}

/** A view that throws shows why, until the address changes. */
function Guarded() {
  const [error, reset] = useErrorBoundary();
  useLayoutEffect(() => {
    if (error) reset();
  }, [address.value]);
  if (!error) return html`<${Page} />`;
  return html`<${Heading} title="This view cannot be shown" />
    <${Trouble} error=${error}><a href="#/">Back to the start</a><//>`;
}

function Alerts() {
  function dismiss() {
    failure.value = null;
  }
  return html`<section class="alerts" aria-label="Alerts">
    <${SaveTrouble} />
    ${offline.value && !delay.value && html`<p class="message note" role="alert">Senseline does not answer. This page goes on trying.</p>`}
    ${failure.value && html`<${Trouble} error=${failure.value}><${Button} onClick=${dismiss}>Dismiss<//><//>`}
  </section>`;
}

export function App() {
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const other = theme() === "dark" ? "light" : "dark";
  useLayoutEffect(() => {
    failure.value = null;
    openDialog(null);
    main.current?.focus({ preventScroll: true });
  }, [address.value.path]);

  function switchTheme() {
    chosenTheme.value = other;
  }
  return html`
    <header class="masthead">
      <a class="brand" href="#/"><img src="/app/icon.svg" alt="" width="24" height="24" />Senseline</a>
      <nav aria-label="Service" class="row">
        <a href="/docs">API</a>
        <${Button} kind="quiet" aria-label="Switch to ${other} colours" onClick=${switchTheme}>${other === "dark" ? "Dark" : "Light"}<//>
        ${key.value && html`<${SignOut} />`}
      </nav>
    </header>
    <main ref=${main} tabindex="-1">${keyProblem.value ? html`<${SignIn} />` : html`<${Guarded} key=${key.value} />`}</main>
    <${Alerts} />
    <${DialogPlace} />`;
}
