// The first page: bring lines, or find earlier work.

import { FileButton, Search } from "../../components/controls.js";
import { untilLoaded } from "../../components/feedback.js";
import { Card, Heading } from "../../components/layout.js";
import { DatasetActions } from "../../components/manage.js";
import { countColumn, madeColumn, Table } from "../../components/table.js";
import { href } from "../../lib/address.js";
import { useAction } from "../../lib/alerts.js";
import { droppedFiles } from "../../lib/files.js";
import { sum } from "../../lib/format.js";
import { experimentName, isActive } from "../../lib/jobs.js";
import { useGet } from "../../lib/resource.js";
import { classes, html, useState } from "../../lib/ui.js";
import { labelledLines, lemmasOf } from "../../lib/words.js";
import { Corpora } from "../corpus/frame.js";
import { JobTable } from "../dataset/job-table.js";
import { GOALS, Goals } from "./goals.js";
import { Upload } from "./upload.js";

function DropZone({ needs, onFiles }) {
  const [over, setOver] = useState(false);
  const [drop] = useAction(async (transfer) => {
    const files = await droppedFiles(transfer);
    if (!files.length) throw new Error("There is no file in what you dropped.");
    onFiles(files);
  });
  function handle(event) {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") drop(event.dataTransfer);
  }
  return html`<section class=${classes("drop", over && "over")} onDragOver=${handle} onDragLeave=${handle} onDrop=${handle}>
    <h2>Drop a concordance, some texts, or a folder</h2>
    <p class="soft">${needs}</p>
    <div class="row">
      <${FileButton} kind="primary" multiple onFiles=${onFiles}>Choose files<//>
      <${FileButton} folder onFiles=${onFiles}>Choose a folder<//>
    </div>
  </section>`;
}

/** @type {Column<Dataset>[]} */
const DATASET_COLUMNS = [
  {
    name: "name",
    title: "Dataset",
    value: (x) => x.name,
    show: (x) => html`<a href=${href(`/datasets/${x.id}`)}>${x.name}</a>`,
  },
  countColumn("words", "Words", (x) => x.words.length),
  countColumn("n_occurrences", "Lines"),
  countColumn("labelled", "Labelled", (x) => sum(x.words.map(labelledLines))),
  madeColumn,
];

function Earlier({ query }) {
  const datasets = useGet("/datasets", {}, { live: true });
  const experiments = useGet(
    "/experiments",
    { limit: 1000 },
    { live: true, poll: ({ items }) => items.some(isActive) },
  );
  const waiting = untilLoaded(datasets, experiments);
  if (waiting || !datasets.data.total) return waiting;
  const matches = (...texts) =>
    texts.some((x) => x?.toLowerCase().includes((query.q ?? "").trim().toLowerCase()));
  const names = new Map(datasets.data.items.map(({ id, name }) => [id, name]));
  const found = datasets.data.items.filter((x) => matches(x.name, ...lemmasOf(x)));
  const jobs = experiments.data.items.filter((x) => matches(experimentName(x), names.get(x.dataset)));
  const search = html`<${Search} label="Find by name or word" query=${query} pages=${["datasets_page", "experiments_page"]} />`;
  return html`
    <${Card} title="Datasets" tools=${search}>
      ${
        found.length
          ? html`<${Table} name="datasets" label="Datasets" size=${10} columns=${DATASET_COLUMNS} rows=${found}
              actions=${(dataset) => html`<${DatasetActions} dataset=${dataset} />`} />`
          : html`<p class="soft">No dataset has this name or word.</p>`
      }
    <//>
    <${JobTable} kind="experiments" title="Experiments" jobs=${jobs} nameOf=${experimentName}
      more=${[{ name: "dataset", title: "Dataset", value: (job) => names.get(job.dataset) }]} />`;
}

export function Start({ query }) {
  // Each choice of files has a key of its own, so that it starts with no options.
  const [chosen, setChosen] = useState(/** @type {{files: File[], key: number} | null} */ (null));
  const goal = GOALS.find(({ name }) => name === query.goal) ?? GOALS[0];
  return html`
    <${Heading} title="Find the senses of your words" about="Choose what you want, and bring your files." />
    ${!chosen && html`<${Goals} goal=${goal} />`}
    <${DropZone} needs=${goal.needs} onFiles=${(files) => setChosen({ files, key: Math.random() })} />
    ${chosen && html`<${Upload} ...${chosen} goal=${goal} onCancel=${() => setChosen(null)} />`}
    <${Corpora} />
    <${Earlier} query=${query} />`;
}
