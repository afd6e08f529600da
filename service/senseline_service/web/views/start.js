// Drop a file, check how it is read, and find earlier work.

import { get, post } from "../api.js";
import { card, count, field, fill, h, href, notes, problem, select, waiting } from "../dom.js";
import { concordance, sortable } from "../tables.js";

const ROLES = ["left", "target", "right", "sense", "lemma", "id"];

function form(file, options) {
  const data = new FormData();
  Object.entries({ file, ...options }).forEach(([name, value]) => value && data.append(name, value));
  return data;
}

async function tryExample() {
  const file = new File([await (await fetch("/app/example.tsv")).blob()], "Example (model-written).tsv");
  const dataset = await post("/datasets", form(file, { language: "en" }));
  const experiment = await post("/experiments", { dataset: dataset.id, preset: "broda-mazur" });
  location.hash = href(`/experiments/${experiment.id}`);
}

function upload(box, file, declared) {
  const [options, mapping, result] = [{}, h("div", { style: { display: "contents" } }), h("div")];
  let [names, latest] = [[], 0];
  const set = (name) => (value) => {
    options[name] = value;
    return preview();
  };
  const control = ({ name, help, schema }) => {
    const choices = (schema.anyOf?.[0] ?? schema).enum ?? (schema.type === "boolean" && ["true"]);
    const input = choices ? select([["", "default"], ...choices], "", set(name))
      : h("input", { type: "text", onchange: (event) => set(name)(event.target.value.trim()) });
    return field(name === "language" ? "language (pl, en, nl…)" : name, input, help);
  };

  function showMapping(columns) {
    const focused = mapping.contains(document.activeElement) && [...mapping.querySelectorAll("select")].indexOf(document.activeElement);
    fill(mapping, names.length > 0 && ROLES.map((role) => {
      const found = columns.find((column) => column.role === role)?.name;
      const choices = [["", found && !options[`${role}_column`] ? `${found} (found)` : "find it"], ["-", "none"], ...names];
      return field(`${role} column`, select(choices, options[`${role}_column`], set(`${role}_column`)));
    }));
    if (focused !== false) mapping.querySelectorAll("select")[focused].focus();
  }

  async function preview() {
    const mine = ++latest;
    fill(result, waiting("Reading the file…"));
    const found = await post("/datasets", form(file, options), { dry_run: true }).catch((error) => error);
    if (mine !== latest) return;
    if (found instanceof Error) {
      if (found.field?.endsWith("_column")) names = found.choices ?? names;
      showMapping([]);
      fill(result, problem(found));
      return;
    }
    names = found.columns.map((column) => column.name);
    showMapping(found.columns);
    const labelled = found.words.flatMap((word) => Object.values(word.senses)).reduce((a, b) => a + b, 0);
    const keep = async () => (location.hash = href(`/datasets/${(await post("/datasets", form(file, options))).id}`));
    fill(result,
      h("p.lead", {}, `${count(found.n_occurrences, "line")} of ${count(found.words.length, "word")}, `,
        `${labelled.toLocaleString("en")} with a sense. Read as ${[found.format, found.encoding].filter(Boolean).join(", ")}.`),
      concordance(found.occurrences.slice(0, 8), { lemma: (line) => line.lemma, sense: (line) => line.sense }),
      notes(found.warnings),
      found.left_out.length > 0 && h("details", {}, h("summary", {}, `${count(found.left_out.length, "row")} left out`),
        sortable(["place", "reason"].map((key) => ({ title: key, value: (row) => row[key] })), found.left_out)),
      h("div.row", {}, h("button.primary", { onclick: keep }, "Use these lines")));
  }

  const others = declared.filter(({ name }) => name !== "language" && !ROLES.includes(name.replace("_column", "")));
  const key = h("input", { type: "file", onchange: (event) => set("key")(event.target.files[0]) });
  fill(box, card(file.name, null,
    h("div.row", {}, control(declared.find(({ name }) => name === "language")), mapping),
    h("details", {}, h("summary", {}, "More options"), h("div.row", {}, others.map(control), field("key file", key))),
    result));
  return preview();
}

function earlier(title, empty, items, columns) {
  const made = { title: "made", value: (item) => item.created_at, show: (item) => new Date(item.created_at).toLocaleString() };
  return card(title, null, items.length ? sortable([...columns, made], items) : h("p.soft", {}, empty));
}

export async function show(page) {
  const [methods, datasets, experiments] = await Promise.all(
    [get("/methods"), get("/datasets", { limit: 200 }), get("/experiments", { limit: 200 })]);
  const box = h("div");
  const take = (file) => file && upload(box, file, methods.upload);
  const drop = h("div.drop", {
    ondragover: (event) => (event.preventDefault(), drop.classList.add("over")),
    ondragleave: () => drop.classList.remove("over"),
    ondrop: (event) => (event.preventDefault(), drop.classList.remove("over"), take(event.dataTransfer.files[0])),
  },
  h("p.lead", { style: { margin: "0 auto" } }, "Drop a concordance here"),
  h("p.soft", {}, "A table or workbook, or an export from a concordancer or annotation tool."),
  h("div.row", {},
    h("input", { type: "file", "aria-label": "Choose a file", onchange: (event) => take(event.target.files[0]) }),
    "or", h("button", { onclick: tryExample }, "Try the example")));
  const nameOf = Object.fromEntries(datasets.items.map((dataset) => [dataset.id, dataset.name]));
  const title = (job) => job.name ?? job.spec.preset ?? "own grid";
  fill(page, h("h1", {}, "Which model finds the senses in your lines?"), drop, box, h("div.columns", {},
    earlier("Experiments", "None yet. Drop a file, or try the example.", experiments.items, [
      { title: "experiment", value: title, show: (job) => h("a", { href: href(`/experiments/${job.id}`) }, title(job)) },
      { title: "dataset", value: (job) => nameOf[job.dataset] },
      { title: "status", value: (job) => job.status },
    ]),
    earlier("Datasets", "None yet.", datasets.items, [
      { title: "dataset", value: (d) => d.name, show: (d) => h("a", { href: href(`/datasets/${d.id}`) }, d.name) },
      { title: "words", number: true, value: (d) => d.words.length },
      { title: "lines", number: true, value: (d) => d.n_occurrences },
    ])));
}
