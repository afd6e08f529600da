// Plotly, which is loaded only when a view has a plot.

import { saveAs } from "./files.js";

export const BARE = { showticklabels: false, showgrid: false, zeroline: false };
export const THEMES = {
  light: {
    text: "#1d2329",
    paper: "#ffffff",
    grid: "#e7e5df",
    soft: "#59636e",
    high: "#5fb0e5",
    low: "#f0955a",
  },
  dark: {
    text: "#e7e9ec",
    paper: "#1b1f24",
    grid: "#30363e",
    soft: "#a3acb7",
    high: "#17669c",
    low: "#a04700",
  },
};
// At three times this size, a PNG has over 400 dots an inch across a page.
const PRINT = { width: 1000, height: 700, scale: 3, font: 16 };

/** Plotly reads some tags in its text, so users' text goes through this first. */
export function literal(text) {
  return String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** @type {Promise<any> | undefined} */
let library;

function plotly() {
  library ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "/app/plotly.min.js" });
    script.addEventListener("load", () => resolve(window.Plotly));
    script.addEventListener("error", () => {
      library = undefined;
      reject(new Error("The plotting library did not load. Reload the page."));
    });
    document.head.append(script);
  });
  return library;
}

function themed(layout, colours, size) {
  return {
    font: { family: "system-ui, Segoe UI, Roboto, Arial, sans-serif", size, color: colours.text },
    paper_bgcolor: colours.paper,
    plot_bgcolor: colours.paper,
    margin: { l: 10, r: 10, t: 10, b: 10 },
    hovermode: "closest",
    showlegend: false,
    dragmode: false,
    ...layout,
  };
}

/** @type {(element: HTMLElement, figure: Figure, colours: object) => Promise<void>} */
export async function draw(element, { data, layout }, colours) {
  const config = { displayModeBar: false, responsive: true };
  await (await plotly()).react(element, data, themed(layout, colours, 12), config);
}

/** Plotly does not break lines. */
function wrapped(text, letters) {
  return (text.match(new RegExp(`\\S.{0,${letters - 1}}(?=\\s|$)|\\S{1,${letters}}`, "gu")) ?? []).map(
    literal,
  );
}

/**
 * Drawn afresh for print: light, with room for the whole legend and no trace of the lasso. The title and
 * the notes under it say all that the page says around the plot.
 * @type {(figure: Figure, title: string, notes: string[], format: string, height: number) => Promise<void>}
 */
export async function savePlot({ data, layout }, title, notes, format, height) {
  const entries = data.filter((trace) => /** @type {any} */ (trace).showlegend).length;
  const [heading, remarks] = [wrapped(title, 80), notes.flatMap((note) => wrapped(note, 130))];
  const small = remarks.map((line) => `<span style="font-size:13px">${line}</span>`);
  const text = [...heading.map((line) => `<b>${line}</b>`), ...small].join("<br>");
  const above = 40 + 21 * (heading.length + remarks.length);
  const printed = themed(
    {
      ...layout,
      title: { text, font: { size: PRINT.font }, x: 0.02, y: 1, pad: { t: 30 }, yanchor: "top" },
      margin: { l: 20, r: 20, t: above, b: 20 },
      legend: { itemsizing: "constant", title: layout.legend?.title },
    },
    THEMES.light,
    PRINT.font,
  );
  const tall = Math.max(PRINT.height, above + 1.25 * height, above + 60 + 28 * entries);
  const options = { format, width: PRINT.width, height: tall, scale: format === "png" ? PRINT.scale : 1 };
  const image = await (await plotly()).toImage({ data, layout: printed }, options);
  saveAs(image, `${title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80)}.${format}`);
}
