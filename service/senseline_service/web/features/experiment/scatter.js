// A word's lines as points under one model.

import { Trouble } from "../../components/feedback.js";
import { PlotCard } from "../../components/plot.js";
import { count, fixed } from "../../lib/format.js";
import { BARE, literal } from "../../lib/plotly.js";
import { useGet } from "../../lib/resource.js";
import { html, useMemo } from "../../lib/ui.js";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const NEAR = 0.03; // the points have a mean square distance of 1 from their centre
const STRIP = 60; // lost lines in a row

/** Points that would hide each other fan out like the seeds of a sunflower. */
function spread(items) {
  const piles = Map.groupBy(
    items.keys(),
    (i) => items[i].x != null && `${Math.round(items[i].x / NEAR)} ${Math.round(items[i].y / NEAR)}`,
  );
  const places = [];
  for (const pile of piles.values()) {
    const step = Math.min(1.5 * NEAR, 0.3 / Math.sqrt(pile.length), 0.6 / Math.sqrt(items.length));
    for (const [k, i] of pile.entries()) {
      const [{ x, y }, radius] = [items[i], step * Math.sqrt(k)];
      places[i] =
        x == null
          ? { x: k % STRIP, y: Math.floor(k / STRIP), lost: true }
          : { x: x + radius * Math.cos(k * GOLDEN_ANGLE), y: y + radius * Math.sin(k * GOLDEN_ANGLE) };
    }
  }
  return places;
}

function figureOf(places, { colours, shapes, selection }, theme, forPrint) {
  // Mixed, or the last group in the file would lie on top of all the others.
  const order = [...places.keys()].sort((a, b) => ((a * 0.618034) % 1) - ((b * 0.618034) % 1));
  const size = (places.length > 1500 ? 5 : places.length > 150 ? 7.5 : 11) * (forPrint ? 1.25 : 1);
  const trace = (numbers, axes) => ({
    ...axes,
    x: numbers.map((i) => places[i].x),
    y: numbers.map((i) => places[i].y),
    customdata: numbers,
    mode: "markers",
    hoverinfo: "none",
    showlegend: false,
    selectedpoints: selection && numbers.flatMap((number, i) => (selection.has(number) ? [i] : [])),
    unselected: { marker: { opacity: 0.12 } },
    marker: {
      size,
      opacity: 0.85,
      color: numbers.map((i) => colours.styles[i]),
      symbol: shapes ? numbers.map((i) => shapes.styles[i]) : "circle",
      line: { color: theme.paper, width: 0.6 },
    },
  });
  const entry = (name, marker) => ({
    x: [null],
    y: [null],
    name: literal(name),
    mode: "markers",
    showlegend: true,
    marker,
  });
  const lost = order.filter((i) => places[i].lost);
  const strip = lost.length > 0 && {
    xaxis2: { ...BARE, anchor: "y2", range: [-1, STRIP] },
    yaxis2: { ...BARE, anchor: "x2", domain: [0, 0.08] },
    annotations: [
      {
        text: "lost by this model",
        xref: "paper",
        yref: "paper",
        x: 0,
        y: 0.08,
        yanchor: "bottom",
        showarrow: false,
      },
    ],
  };
  return {
    data: [
      trace(order.filter((i) => !places[i].lost)),
      ...(strip ? [trace(lost, { xaxis: "x2", yaxis: "y2" })] : []),
      ...colours.legend.map(([name, color]) => entry(name, { color })),
      ...(shapes?.legend ?? []).map(([name, symbol]) => entry(name, { symbol, color: theme.soft })),
    ],
    layout: {
      ...strip,
      dragmode: "lasso",
      selections: [],
      xaxis: BARE,
      yaxis: { ...BARE, scaleanchor: "x", domain: [strip ? 0.16 : 0, 1] },
      showlegend: true,
      legend: {
        orientation: "h",
        y: 0,
        yanchor: "top",
        itemsizing: "constant",
        itemclick: false,
        itemdoubleclick: false,
      },
    },
  };
}

/** Every model draws the same lines in the same order. The first panel is given its `projection`. */
export function Scatter({ path, query, projection, style, ...card }) {
  const own = useGet(!projection && path, query);
  const { data, error } = projection ?? own;
  const places = useMemo(() => data && spread(data.items), [data]);
  const figure = useMemo(
    () => places && ((theme, forPrint) => figureOf(places, style, theme, forPrint)),
    [places, style],
  );
  const lost = places?.filter((place) => place.lost).length;
  const facts = [
    data?.stress != null && `stress ${fixed(data.stress, 2)}`,
    lost > 0 && `${count(lost, "line")} lost`,
  ];
  const said = facts.filter(Boolean).join(" · ");
  const selected = style.selection
    ? [`The strong points are ${count(style.selection.size, "selected line")}.`]
    : [];
  const notes = [...card.notes, ...selected, said];
  return html`<${PlotCard} ...${card} ...${{ figure, notes }}>
    ${error ? html`<${Trouble} error=${error} />` : html`<small role="status">${data ? said : "A worker is placing the lines…"}</small>`}
  <//>`;
}
