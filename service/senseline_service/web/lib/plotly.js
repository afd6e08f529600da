// Plotly, which is loaded only when a view has a plot.

import { saveAs } from "./files.js";

export const BARE = { showticklabels: false, showgrid: false, zeroline: false };
export const THEMES = {
  light: { text: "#1d2329", paper: "#ffffff", grid: "#e7e5df", soft: "#59636e" },
  dark: { text: "#e7e9ec", paper: "#1b1f24", grid: "#30363e", soft: "#a3acb7" },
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

/**
 * Drawn afresh for print: light, titled, with room for the whole legend and no trace of the lasso.
 * @type {(figure: Figure, title: string, format: string, height: number) => Promise<void>}
 */
export async function savePlot({ data, layout }, title, format, height) {
  const entries = data.filter((trace) => /** @type {any} */ (trace).showlegend).length;
  const printed = themed(
    {
      ...layout,
      title: { text: literal(title), x: 0.02, y: 1, pad: { t: 18 }, yanchor: "top", automargin: true },
      margin: { l: 20, r: 20, t: 60, b: 20 },
      legend: { itemsizing: "constant" },
    },
    THEMES.light,
    PRINT.font,
  );
  const size = { width: PRINT.width, height: Math.max(PRINT.height, 1.4 * height, 120 + 28 * entries) };
  const options = { format, ...size, scale: format === "png" ? PRINT.scale : 1 };
  const image = await (await plotly()).toImage({ data, layout: printed }, options);
  saveAs(image, `${title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80)}.${format}`);
}
