// Giving lines senses.

import { post } from "./api.js";
import { count, field, h } from "./dom.js";

const MOST = 50_000; // labels in one request

export const annotatorField = () => field("your name, for the label log", h("input", {
  type: "text", value: localStorage.getItem("annotator") ?? "",
  onchange: (event) => localStorage.setItem("annotator", event.target.value.trim()),
}));

// Each label names the sense that the page showed, so one that someone else gave meanwhile is not overwritten.
export async function label(dataset, lines, sense) {
  for (let start = 0; start < lines.length; start += MOST) {
    const some = lines.slice(start, start + MOST);
    const labels = some.map((line) => ({ id: line.id, sense, previous: line.sense }));
    await post(`/datasets/${dataset.id}/labels`, { labels, annotator: localStorage.getItem("annotator") || undefined });
    some.forEach((line) => (line.sense = sense));
  }
}

// Returns the lines that got the sense.
export async function labelGroup(dataset, lines, sense) {
  const others = lines.filter((line) => line.sense != null && line.sense !== sense);
  const replace = others.length > 0 && confirm(`Another sense stands on ${count(others.length, "line")} of these. Replace it? Cancel keeps it.`);
  const chosen = lines.filter((line) => line.sense == null || (replace && line.sense !== sense));
  await label(dataset, chosen, sense);
  return chosen;
}

// It offers the senses of the page's <datalist id="senses">. After a failure it shows the old value again.
export function senseInput(name, value, save, placeholder) {
  async function onchange({ target }) {
    await save(target.value.trim() || null).then(() => (value = target.value), (error) => {
      target.value = value ?? "";
      throw error;
    });
  }
  return h("input.sense", { type: "text", list: "senses", "aria-label": name, value: value ?? "", placeholder, onchange });
}
