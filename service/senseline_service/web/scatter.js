// A word's lines as points under one model.

import { count, fill, fixed, h } from "./dom.js";
import { BARE, COLOURS, GREY, SHAPES, draw, literal, plotCard, tooltips } from "./plot.js";

// The commonest values each get one of `styles`; the rest, and lines with no value, share `other`.
function categories(values, styles, other) {
  const counts = Map.groupBy(values.filter((value) => value != null), (value) => value);
  const common = [...counts.keys()].sort((a, b) => counts.get(b).length - counts.get(a).length).slice(0, styles.length);
  const names = values.map((value) => (value == null ? "(none)" : common.includes(value) ? value : "(other)"));
  return { names, order: [...common, "(other)", "(none)"].filter((name) => names.includes(name)), style: (name) => styles[common.indexOf(name)] ?? other };
}

export const coloursOf = (values) => categories(values, COLOURS, GREY);
export const shapesOf = (values) => categories(values, SHAPES, "circle-open");

const legendEntry = (name, marker) => ({ x: [null], y: [null], customdata: [], name: literal(name), mode: "markers", marker });

export function scatter(title, { height, tools, describe, selected, opened }) {
  const below = h("small", { role: "status" }, "A worker is placing the lines…");
  const card = plotCard(title, { height, tools, below });
  let [listening, erasing] = [false, false];

  // `items` has x and y for each line. Lines that the model lost go in a strip at the bottom.
  async function paint({ items, stress }, colours, shapes, selection) {
    const lost = items.flatMap((item, i) => (item.x == null ? [i] : []));
    const size = items.length > 1500 ? 5 : items.length > 150 ? (height > 400 ? 8.5 : 6.5) : 11;
    const group = (name, lines, axes, place) => {
      const own = lines.filter((i) => colours.names[i] === name);
      return {
        ...axes, x: own.map((i) => place(i).x), y: own.map((i) => place(i).y), customdata: own,
        mode: "markers", hoverinfo: "none", showlegend: false,
        marker: { color: colours.style(name), size, opacity: 0.85, symbol: shapes ? own.map((i) => shapes.style(shapes.names[i])) : "circle" },
        unselected: { marker: { opacity: 0.1 } },
      };
    };
    const placed = items.flatMap((item, i) => (item.x == null ? [] : [i]));
    const strip = new Map(lost.map((line, i) => [line, { x: i % 60, y: Math.floor(i / 60) }]));
    const traces = [
      ...colours.order.map((name) => group(name, placed, {}, (i) => items[i])),
      ...colours.order.map((name) => group(name, lost, { xaxis: "x2", yaxis: "y2" }, (i) => strip.get(i))).filter((t) => t.x.length),
      ...colours.order.map((name) => legendEntry(name, { color: colours.style(name) })),
      ...(shapes?.order ?? []).map((name) => legendEntry(name, { symbol: shapes.style(name), color: "#5a6675" })),
    ];
    const apart = lost.length > 0 && {
      xaxis2: { ...BARE, anchor: "y2", range: [-1, 60] }, yaxis2: { ...BARE, anchor: "x2", domain: [0, 0.08] },
      annotations: [{ text: "lost by this model", xref: "paper", yref: "paper", x: 0, y: 0.08, yanchor: "bottom", showarrow: false, font: { size: 10 } }],
      shapes: [{ type: "line", xref: "paper", yref: "paper", x0: 0, x1: 1, y0: 0.14, y1: 0.14, line: { color: GREY, width: 1, dash: "dot" } }],
    };
    await draw(card.plot, traces.map((trace) => ({ ...trace, selectedpoints: among(trace, selection) })), {
      dragmode: "lasso", xaxis: BARE, yaxis: { ...BARE, scaleanchor: "x", domain: [lost.length ? 0.16 : 0, 1] }, ...apart,
      showlegend: true, legend: { orientation: "h", y: 0, yanchor: "top", itemsizing: "constant", itemclick: false, itemdoubleclick: false },
    });
    fill(below, [stress != null && `stress ${fixed(stress, 2)}`, lost.length > 0 && `${count(lost.length, "line")} lost`].filter(Boolean).join(" · "));
    if (listening) return;
    listening = true;
    tooltips(card.plot, describe);
    card.plot.on("plotly_selected", (event) => event?.points.length && selected(new Set(event.points.map((point) => point.customdata))));
    card.plot.on("plotly_deselect", () => erasing || selected(null));
    card.plot.on("plotly_click", ({ points }) => opened(points[0].customdata));
  }

  const among = (trace, selection) => selection && trace.customdata.flatMap((line, i) => (selection.has(line) ? [i] : []));

  // Redrawing 5,000 points takes half a second, so they are dimmed in place. Saved images come from the data.
  async function mark(selection, drawnHere) {
    if (!listening) return;
    if (!drawnHere && card.plot.layout.selections?.length) {
      erasing = true;
      await window.Plotly.relayout(card.plot, { selections: [] });
      erasing = false;
    }
    card.plot.data.forEach((trace) => (trace.selectedpoints = among(trace, selection)));
    card.plot.querySelectorAll(".scatterlayer .point").forEach((point) =>
      (point.style.opacity = !selection || selection.has(point.__data__.data) ? 0.85 : 0.1));
  }
  return Object.assign(card, { paint, mark, fail: (error) => fill(below, h("p.problem", {}, error.message, " Reload to try again.")) });
}
