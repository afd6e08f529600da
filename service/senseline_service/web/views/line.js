// One line: what its model makes of it.

import { get, whenReady } from "../api.js";
import { card, field, fill, fixed, h, href, select, trail, waiting } from "../dom.js";
import { concordance } from "../tables.js";

export async function show(page, { id, query }) {
  const path = `/experiments/${id}`;
  const [job, models] = await Promise.all([get(path), get(`${path}/models`)]);
  const dataset = await get(`/datasets/${job.dataset}`);
  const { lemma, model = 1 } = query;
  const link = (change) => href(`${path}/line`, { ...query, ...change });
  trail([dataset.name, href(`/datasets/${dataset.id}`)], [job.name ?? job.spec.preset ?? "own grid", href(path)],
    [lemma, href(`${path}/word`, { lemma, models: model })], [query.id]);
  fill(page, waiting("A worker is finding the neighbours…"));
  const line = await whenReady(`${path}/models/${model}/line`, { lemma, id: query.id });

  const weights = [...line.left_words, ...line.right_words].map((word) => word.weight);
  const top = Math.max(...weights);
  const shaded = ({ text, weight }) => [" ", h("span", {
    title: weight != null && `weight ${fixed(weight)}`,
    style: weight > 0 ? { background: `rgb(230 159 0 / ${(0.85 * weight) / top})` } : { color: weight === 0 ? "#7b8794" : "inherit" },
  }, text), " "];
  const choices = [...(models.total > 1 ? [[0, "all models together"]] : []), ...models.items.map((m) => [m.model_number, m.label])];
  const facts = Object.entries({ sense: line.sense, ...line.variables }).filter(([, value]) => value);
  fill(page, h("h1", {}, `${lemma}: one line`),
    h("div.row", { style: { "margin-bottom": "1rem" } }, field("model", select(choices, model, (value) => (location.hash = link({ model: value }))))),
    card("Context words by their weight", null,
      h("p.passage", {}, line.left_words.map(shaded), h("b", {}, line.target), line.right_words.map(shaded)),
      h("p.soft", {}, weights.includes(null)
        ? "This model weighs no single words. Choose a bow or second_order model to see weights."
        : "Darker words weigh more. Grey words do not count in this model."),
      h("div.chips", {}, facts.map(([name, value]) => h("span", {}, `${name}: ${value}`)))),
    card("Nearest lines", null, line.neighbours.length
      ? concordance(line.neighbours, { sense: (n) => n.sense, cosine: (n) => fixed(n.cosine) }, (n) => link({ id: n.id }))
      : h("p.soft", {}, "In this model the line shares nothing with any other. Try a wider window.")));
}
