// The plots of a comparison. Each function returns a card whose `paint` draws it, or nothing without data.

import { field, fixed, h, select } from "./dom.js";
import { BARE, BLUES, COLOURS, draw, literal, plotCard, tooltips } from "./plot.js";

export const MEASURES = { ari: "ARI", purity: "purity", nmi: "NMI", pair_f1: "pair F1" };
const unique = (values) => [...new Set(values)];
const mean = (values) => (values.length ? values.reduce((a, b) => a + b) / values.length : null);
const soft = (text) => h("p.soft", {}, text);

function heat(xs, ys, z, style) {
  const trace = { type: "heatmap", x: xs.map(literal), y: ys.map(literal), z, xgap: 2, ygap: 2, hoverinfo: "skip",
    text: z.map((row) => row.map((value) => (value == null ? "" : fixed(value, style.digits)))), texttemplate: "%{text}",
    textfont: { size: 10 }, showscale: false, ...style.trace };
  const axis = { type: "category", automargin: true, showgrid: false, ticks: "" };
  return [[trace], { xaxis: { ...axis, side: "top", tickangle: xs.length > 8 ? -45 : "auto" }, yaxis: { ...axis, autorange: "reversed", dtick: 1 } }];
}

export function heatMap(runs) {
  const usable = runs.filter((run) => run.complete && run.ari != null && run.model?.weighting);
  const algorithm = (run) => run.label.slice(run.label.lastIndexOf(" + ") + 3);
  const [rows, columns] = [unique(usable.map(algorithm)), unique(usable.map((run) => run.model.weighting))];
  if (rows.length * columns.length < 2 || rows.length > 60) return null;
  const paint = (measure = "ari") => draw(card.plot, ...heat(columns, rows, rows.map((row) => columns.map((column) =>
    mean(usable.filter((run) => algorithm(run) === row && run.model.weighting === column).map((run) => run[measure])))),
  { digits: 3, trace: { colorscale: BLUES } }));
  const card = plotCard("Algorithms by weightings", {
    height: 60 + 20 * Math.max(rows.length, 6),
    tools: field("", Object.assign(select(Object.entries(MEASURES), "ari", paint), { ariaLabel: "Measure" })),
    below: soft("Darker is better. A cell is the mean over the grid's other options."),
  });
  return Object.assign(card, { paint });
}

export function effects(comparison, measure) {
  const rows = (comparison?.effects ?? []).flatMap(({ option, values }, group) =>
    values.slice(0, 12).map((value) => ({ ...value, group, name: `${option.replace(".type", "").replace(/^\w+\./, "")}: ${value.value ?? "none"}` }))).slice(0, 40);
  if (!rows.length) return null;
  const card = plotCard("What each option does", {
    height: 60 + 17 * Math.max(rows.length, 6),
    below: soft("Against otherwise equal settings. Bars are 95% intervals over words."),
  });
  const reach = (end) => rows.map((row) => (row.interval ? Math.abs(row.interval[end] - row.effect) : 0));
  const paint = () => draw(card.plot, [{
    x: rows.map((row) => row.effect), y: rows.map((_, i) => i), mode: "markers", hoverinfo: "x",
    marker: { size: 8, color: rows.map((row) => COLOURS[row.group % COLOURS.length]) },
    error_x: { array: reach(1), arrayminus: reach(0), color: "#8593a3", width: 0, thickness: 1.5 },
  }], {
    xaxis: { title: { text: `difference in ${measure}` }, automargin: true, zerolinecolor: "#5a6675" },
    yaxis: { tickvals: rows.map((_, i) => i), ticktext: rows.map((row) => literal(row.name)), range: [rows.length - 0.5, -0.5],
      automargin: true, zeroline: false, gridcolor: "#f1f3f5" },
  });
  return Object.assign(card, { paint });
}

export function correlations(items, title) {
  const names = unique(items.flatMap(({ a, b }) => [a, b]));
  if (!items.some((item) => item.spearman != null)) return null;
  const of = (a, b) => (a === b ? 1 : items.find((i) => (i.a === a && i.b === b) || (i.a === b && i.b === a)).spearman);
  const card = plotCard(title, { height: 430, below: soft("Spearman's ρ. Entropy and the distance ratio are better when low.") });
  const colorscale = [[0, "#d55e00"], [0.5, "#ffffff"], [1, "#0072b2"]];
  const paint = () => draw(card.plot, ...heat(names, names, names.map((a) => names.map((b) => of(a, b))),
    { digits: 2, trace: { colorscale, zmin: -1, zmax: 1 } }));
  return Object.assign(card, { paint });
}

export function modelMap(distances, open) {
  if (!distances) return null;
  const { items, medoids } = distances;
  const group = (item) => medoids.indexOf(item.medoid);
  const isMedoid = (item) => item.medoid === item.model_number;
  const card = plotCard("Map of the models", {
    height: 430,
    tools: h("a", { href: open(medoids) }, "Look at the medoids"),
    below: soft("Models that arrange the lines alike lie together; hover for their names. A star is the medoid of its colour."),
  });
  const points = (chosen, marker) => ({
    x: chosen.map((item) => item.point[0]), y: chosen.map((item) => item.point[1]), customdata: chosen.map((item) => item.model_number),
    mode: "markers", hoverinfo: "none", marker: { color: chosen.map((item) => COLOURS[group(item)]), ...marker },
  });
  const stars = medoids.map((number) => items[number - 1]).map((item) => ({
    ...points([item], { symbol: "star", size: 19, line: { color: "#fff", width: 1 } }), name: literal(item.label), showlegend: true,
  }));
  async function paint() {
    const others = { ...points(items.filter((item) => !isMedoid(item)), { size: 9, opacity: 0.65 }), showlegend: false };
    await draw(card.plot, [others, ...stars], {
      xaxis: BARE, yaxis: { ...BARE, scaleanchor: "x" }, showlegend: true,
      legend: { orientation: "h", y: 0, yanchor: "top", font: { size: 10 }, itemclick: false, itemdoubleclick: false },
    });
    tooltips(card.plot, (number) => items[number - 1].label);
    card.plot.on("plotly_click", ({ points: [point] }) => (location.hash = open([point.customdata])));
  }
  return Object.assign(card, { paint });
}
