// A word's shares with their intervals: as bars, or over time with a panel for each sense.

import { percent } from "../../lib/format.js";
import { literal } from "../../lib/plotly.js";
import { COLOURS, colourOf, slotsByName } from "../../lib/slots.js";

const PANEL = 150; // pixels
const GAP = 34;

const errorBars = (items, color) => ({
  array: items.map((item) => item.high - item.share),
  arrayminus: items.map((item) => item.share - item.low),
  color,
  thickness: 1.2,
});

const shareAxis = (colours) => ({ tickformat: ".0%", automargin: true, gridcolor: colours.grid });

const points = (items) => ({
  y: items.map((item) => item.share),
  hoverinfo: "text",
  hovertext: items.map((x) =>
    literal(`${x.value}: ${percent(x.share)} (${percent(x.low)} to ${percent(x.high)})`),
  ),
});

function bars(series, { values }, by, colours) {
  const data = series.map(({ name, items, colour }) => ({
    ...points(items),
    type: "bar",
    name,
    showlegend: true,
    x: items.map((item) => literal(item.value)),
    marker: { color: colour },
    error_y: errorBars(items, colours.text),
  }));
  const xaxis = { type: "category", categoryorder: "array", categoryarray: values.map(literal) };
  const layout = {
    showlegend: true,
    xaxis: { ...xaxis, title: { text: by }, automargin: true, showgrid: false },
    yaxis: { ...shareAxis(colours), title: { text: "share, with its 95% interval" }, range: [0, 1.02] },
  };
  return { data, layout };
}

function panels(series, { values, positions }, by, colours) {
  const axisOf = (i) => (i ? `${i + 1}` : "");
  const top = (i) => 1 - (i + GAP / PANEL) / series.length;
  const data = series.map(({ name, items, colour }, i) => ({
    ...points(items),
    mode: "lines+markers",
    name,
    yaxis: `y${axisOf(i)}`,
    x: items.map((item) => positions[values.indexOf(item.value)]),
    marker: { color: colour },
    error_y: errorBars(items, colour),
  }));
  // Of names that would run into each other, the first is written.
  const room = (positions.at(-1) - positions[0]) / 30;
  const ticks = [0];
  for (const [i, at] of positions.entries()) if (at - positions[ticks.at(-1) ?? 0] >= room) ticks.push(i);
  const layout = {
    xaxis: {
      title: { text: by },
      anchor: `y${axisOf(series.length - 1)}`,
      tickvals: ticks.map((i) => positions[i]),
      ticktext: ticks.map((i) => literal(values[i])),
      autotickangles: [0, -45],
      ticklabeloverflow: "allow",
      automargin: true,
      showgrid: false,
      zeroline: false,
    },
    annotations: series.map(({ name }, i) => ({
      text: `<b>${name}</b>: share, with its 95% interval`,
      xref: "paper",
      yref: "paper",
      x: 0,
      y: top(i),
      xanchor: "left",
      yanchor: "bottom",
      showarrow: false,
    })),
  };
  for (const i of series.keys()) {
    const domain = [Math.max(1 - (i + 1) / series.length, 0), top(i)];
    layout[`yaxis${axisOf(i)}`] = {
      ...shareAxis(colours),
      domain,
      range: [-0.06, 1.06],
      dtick: 0.5,
      zeroline: false,
    };
  }
  return { data, layout };
}

/** `reply` is that of the route `shares`. There are colours for the commonest senses, and a note counts the rest. */
export function sharesPlot(reply, by) {
  const inTime = reply.items.toSorted(
    (a, b) => reply.values.indexOf(a.value) - reply.values.indexOf(b.value),
  );
  const bySense = Map.groupBy(inTime, (item) => item.sense);
  const weight = (sense) => (bySense.get(sense) ?? []).reduce((total, item) => total + item.share, 0);
  const common = [...slotsByName(bySense.keys()).keys()]
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, COLOURS.length);
  const series = [...slotsByName(common)].map(([sense, slot]) => ({
    name: literal(sense),
    items: bySense.get(sense),
    colour: colourOf(slot),
  }));
  const overTime = reply.positions && reply.values.length > 2;
  return {
    figure: (colours) => (overTime ? panels : bars)(series, reply, literal(by), colours),
    height: overTime ? 70 + PANEL * series.length : 320,
    notes:
      bySense.size > series.length
        ? [`The plot shows the ${series.length} commonest of ${bySense.size} senses.`]
        : [],
  };
}
