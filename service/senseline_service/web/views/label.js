// A tagger: go through one word's queue, or its suspects, by keyboard.

import { get, pause } from "../api.js";
import { card, count, field, fill, guarded, h, href, notes, select, trail, waiting } from "../dom.js";
import { downloads, entryDownloads } from "../downloads.js";
import { annotatorField, label } from "../labelling.js";
import { follow } from "../progress.js";

const LISTS = [["queue", "lines to label"], ["suspects", "labels to check"]];
const REASONS = { typical: "Typical of a cluster", uncertain: "The tagger is unsure here", novel: "Unlike any labelled line" };
const percent = (share) => `${Math.round(100 * share)}%`;

// A refit takes a moment. Behind a long grid it takes more, and then the last fit serves.
async function refitted(path) {
  for (let i = 0; i < 20 && (await get(path)).status !== "succeeded"; i++) await pause(75);
}

export async function show(page, { id, query, signal }) {
  const path = `/taggers/${id}`;
  let job = await get(path);
  const dataset = await get(`/datasets/${job.dataset}`);
  trail([dataset.name, href(`/datasets/${dataset.id}`)], ["tagger"]);
  if (job.dataset_version == null) job = await follow(page, path, job, { cancel: false });
  if (job.status === "failed") throw new Error(job.error);
  const lemmas = dataset.words.map((word) => word.lemma);
  const { lemma = lemmas[0], list = "queue" } = query;
  const go = (change) => (location.hash = href(path, { lemma, list, ...change }));
  const word = dataset.words.find((item) => item.lemma === lemma);
  // A sense keeps its digit for as long as the page is open.
  const [senses, passed, history, box] = [Object.keys(word?.senses ?? {}).sort(), new Set(), [], h("div")];
  let [keys, labelled] = [{}, Object.values(word?.senses ?? {}).reduce((a, b) => a + b, 0)];

  // No key counts between two lines, so a quick second press cannot label a line unseen.
  const step = (action) => async () => {
    keys = {};
    fill(box, waiting("Saving…"));
    let line;
    try {
      line = await action();
    } finally {
      if (!signal.aborted) present(line ?? (await next()));
    }
  };

  async function next() {
    await refitted(path);
    const size = passed.size + 1;
    const { items } = await get(`${path}/${list}`, { lemma, ...(list === "queue" ? { per_word: size } : { limit: size }) });
    return items.find((item) => !passed.has(item.id));
  }

  async function change(line, sense) {
    const before = line.sense;
    await label(dataset, [line], sense);
    labelled += (sense != null) - (before != null);
    if (sense != null && !senses.includes(sense)) senses.push(sense);
  }

  const give = (line, sense) => step(async () => {
    const before = line.sense;
    if (sense !== undefined) await change(line, sense);
    history.push([line, before]);
    passed.add(line.id);
  });

  const undo = step(async () => {
    const [line, before] = history.pop();
    if (line.sense !== before) await change(line, before);
    passed.delete(line.id);
    return line;
  });

  function present(line) {
    keys = {};
    const button = (key, text, action, kind = "button") => {
      if (key) keys[key] = action;
      return h(kind, { type: "button", onclick: action }, key && h("kbd", {}, key), " ", text);
    };
    const others = [history.length > 0 && button("u", "undo", undo),
      lemmas.length > 1 && button("w", "next word", () => go({ lemma: lemmas[(lemmas.indexOf(lemma) + 1) % lemmas.length] }))];
    const tally = h("span.soft", { role: "status" }, `${labelled.toLocaleString("en")} of ${count(word.n_occurrences, "line")} labelled`);
    if (!line) return fill(box, card("No line is left in this list", tally, h("div.row", {}, others)));
    const input = h("input", { type: "text", required: true, "aria-label": "A new sense", placeholder: "a new sense" });
    const onsubmit = (event) => (event.preventDefault(), input.value.trim() && give(line, input.value.trim())());
    const title = line.sense == null ? REASONS[line.reason] : [`Labelled ${line.sense}, `, h("span.soft", {}, `with ${percent(line.doubt)} doubt`)];
    fill(box, card(title, tally,
      h("p.passage", { "data-line": line.id }, line.left.slice(-600), " ", h("b", {}, line.target || line.id), " ", line.right.slice(0, 600)),
      h("div.row", {},
        line.suggested && button("Enter", `${line.suggested} (${percent(line.confidence)})`, give(line, line.suggested), "button.primary"),
        senses.map((sense, i) => button(i < 9 && String(i + 1), sense, give(line, sense)))),
      h("form.row", { onsubmit }, button("n", "new", () => input.focus()), input,
        button("s", line.sense == null ? "skip" : "keep the label", give(line)), others)));
    if (!document.activeElement.matches("input")) page.closest("main").focus();
  }

  addEventListener("keydown", guarded((event) => {
    if (event.key === "Escape") return page.closest("main").focus();
    const own = event.target.matches(event.key === "Enter" ? "input, select, button, a" : "input, select");
    if (own || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return null;
    event.preventDefault();
    return keys[event.key]();
  }), { signal });

  fill(page, h("h1", {}, lemma), notes(job.warnings),
    h("div.row", { style: { "margin-bottom": "1rem" } }, field("word", select(lemmas, lemma, (value) => go({ lemma: value }))),
      field("list", select(LISTS, list, (value) => go({ list: value }))), annotatorField()),
    box,
    card("The labelled file", [...downloads(`${path}/assignments`, ["csv", "xlsx"]), ...entryDownloads(path, lemma)],
      h("p.soft", {}, "Your table with its latest labels, and for each line the tagger's suggestion and confidence.")));
  present(await next());
}
