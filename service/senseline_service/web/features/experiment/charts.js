// The plots of a comparison. Each shows nothing where it has no data.

import { Select } from "../../components/controls.js";
import { PlotCard } from "../../components/plot.js";
import { adjust, go } from "../../lib/address.js";
import { fixed, sum, unique } from "../../lib/format.js";
import { BARE, literal } from "../../lib/plotly.js";
import { COLOURS, colourOf } from "../../lib/slots.js";
import { html, useMemo } from "../../lib/ui.js";

const MEASURES = [
  ["ari", "ARI"],
  ["purity", "purity"],
  ["nmi", "NMI"],
  ["pair_f1", "pair F1"],
];
const mean = (values) => (values.length ? sum(values) / values.length : null);

/** `about` stands under the plot, and under a saved one's title with the experiment's warnings. */
function Chart({ card: { subject, warnings }, about, ...plot }) {
  return html`<${PlotCard} ...${plot} subject=${subject} notes=${[about, ...warnings]}><p class="soft">${about}</p><//>`;
}

function heat(xs, ys, z, digits, style) {
  const text = z.map((row) => row.map((value) => (value == null ? "" : fixed(value, digits))));
  const trace = {
    type: "heatmap",
    x: xs.map(literal),
    y: ys.map(literal),
    z,
    text,
    texttemplate: "%{text}",
    xgap: 2,
    ygap: 2,
  };
  const axis = { type: "category", automargin: true, showgrid: false, ticks: "", dtick: 1 };
  return {
    data: [{ ...trace, hoverinfo: "skip", showscale: false, ...style }],
    layout: { xaxis: { ...axis, tickangle: -45 }, yaxis: { ...axis, autorange: "reversed" } },
  };
}

/** The names of runs' algorithms, with the options in which the grid's runs of that type differ. */
function algorithmNames(runs) {
  const names = new Map();
  for (const [type, alike] of Map.groupBy(runs, (run) => run.algorithm.type)) {
    const differs = (name) => unique(alike.map((run) => JSON.stringify(run.algorithm[name]))).length > 1;
    const varied = Object.keys(alike[0].algorithm).filter(differs);
    for (const { run, algorithm } of alike) {
      const own = varied.map((name) =>
        typeof algorithm[name] === "string" ? algorithm[name] : `${name}=${algorithm[name]}`,
      );
      names.set(run, own.length ? `${type}(${own.join(", ")})` : type);
    }
  }
  return names;
}

export function HeatMap({ runs, card, measure: asked }) {
  const [measure, name] = MEASURES.find(([own]) => own === asked) ?? MEASURES[0];
  const { rows, columns, figure } = useMemo(() => {
    const usable = runs.filter((run) => run.complete && run.ari != null && run.model?.weighting);
    const names = algorithmNames(usable);
    const [rows, columns] = [
      unique(usable.map(({ run }) => names.get(run))),
      unique(usable.map((run) => run.model.weighting)),
    ];
    const cells = Map.groupBy(usable, (run) => `${names.get(run.run)}\n${run.model.weighting}`);
    const z = rows.map((row) =>
      columns.map((column) => mean((cells.get(`${row}\n${column}`) ?? []).map((run) => run[measure]))),
    );
    const figure = (colours) =>
      heat(columns, rows, z, 3, {
        textfont: { color: colours.text },
        colorscale: [
          [0, colours.paper],
          [1, colours.high],
        ],
      });
    return { rows, columns, figure };
  }, [runs, measure]);
  if (rows.length * columns.length < 2) return null;
  const tools = html`<${Select} label="Measure" choices=${MEASURES} value=${measure} onChange=${(own) => adjust({ measure: own })} />`;
  const title = `${name} of algorithms by weightings`;
  return html`<${Chart} ...${{ title, card, figure, tools }} height=${80 + 22 * Math.max(rows.length, 6)}
    about="Bluer is better. A cell is the mean over the grid’s other options." />`;
}

export function Effects({ comparison, measure, card }) {
  const rows = (comparison?.effects ?? []).flatMap(({ option, values }, group) =>
    values.map((own) => ({
      ...own,
      group,
      name: `${option.replace(".type", "").replace(/^\w+\./, "")}: ${own.value ?? "none"}`,
    })),
  );
  const figure = useMemo(() => {
    const reach = (end) => rows.map((row) => (row.interval ? Math.abs(row.interval[end] - row.effect) : 0));
    const places = rows.map((_, i) => i);
    return (colours) => ({
      data: [
        {
          x: rows.map((row) => row.effect),
          y: places,
          mode: "markers",
          hoverinfo: "x",
          marker: { size: 8, color: rows.map((row) => COLOURS[row.group % COLOURS.length]) },
          error_x: { array: reach(1), arrayminus: reach(0), color: colours.soft, width: 0, thickness: 1.5 },
        },
      ],
      layout: {
        xaxis: {
          title: { text: `difference in ${measure}` },
          automargin: true,
          zerolinecolor: colours.soft,
          gridcolor: colours.grid,
        },
        yaxis: {
          tickvals: places,
          ticktext: rows.map((row) => literal(row.name)),
          range: [rows.length - 0.5, -0.5],
          automargin: true,
          zeroline: false,
          gridcolor: colours.grid,
        },
      },
    });
  }, [comparison]);
  if (!rows.length) return null;
  return html`<${Chart} title="What each option does" ...${{ card, figure }} height=${60 + 18 * Math.max(rows.length, 6)}
    about="Against otherwise equal settings. Bars are 95% intervals over words." />`;
}

export function Correlations({ items, card }) {
  const figure = useMemo(() => {
    const names = unique(items.flatMap(({ a, b }) => [a, b]));
    const of = (a, b) =>
      a === b ? 1 : items.find((x) => [x.a, x.b].includes(a) && [x.a, x.b].includes(b))?.spearman;
    const z = names.map((a) => names.map((b) => of(a, b)));
    return (colours) =>
      heat(names, names, z, 2, {
        textfont: { color: colours.text },
        colorscale: [
          [0, colours.low],
          [0.5, colours.paper],
          [1, colours.high],
        ],
        zmin: -1,
        zmax: 1,
      });
  }, [items]);
  if (!items.some((item) => item.spearman != null)) return null;
  return html`<${Chart} title="Do the measures agree?" ...${{ card, figure }} height=${460}
    about="Spearman’s ρ. Entropy and the distance ratio are better when low." />`;
}

/** `link` gives the address that shows some models side by side. */
export function ModelMap({ distances, card, link }) {
  const figure = useMemo(() => {
    if (!distances) return undefined;
    const { items, medoids } = distances;
    const points = (chosen, marker) => ({
      x: chosen.map((item) => item.point[0]),
      y: chosen.map((item) => item.point[1]),
      customdata: chosen,
      mode: "markers",
      hoverinfo: "none",
      showlegend: false,
      marker: { color: chosen.map((item) => colourOf(medoids.indexOf(item.medoid))), ...marker },
    });
    const [stars, others] = [true, false].map((is) =>
      items.filter((item) => (item.medoid === item.model_number) === is),
    );
    return (colours) => ({
      data: [
        ...stars.map((item) => ({
          ...points([item], { symbol: "star", size: 19 }),
          name: literal(item.label),
          showlegend: true,
        })),
        points(others, { size: 9, opacity: 0.7, line: { color: colours.paper, width: 1 } }),
      ],
      layout: {
        xaxis: BARE,
        yaxis: { ...BARE, scaleanchor: "x" },
        showlegend: true,
        legend: { orientation: "h", y: 0, yanchor: "top", itemclick: false, itemdoubleclick: false },
      },
    });
  }, [distances]);
  if (!distances) return null;
  return html`<${Chart} title="Map of the models" ...${{ card, figure }} height=${460} describe=${(item) => item.label}
    onOpen=${(item) => go(link([item.model_number]))} tools=${html`<a href=${link(distances.medoids)}>Look at the medoids</a>`}
    about="Models that arrange the lines alike lie together. A star is the medoid of its colour." />`;
}
