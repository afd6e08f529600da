// Plotly, with colours that colour-blind readers can tell apart.

import { card, fill, h } from "./dom.js";

// Okabe and Ito's, then some of Tol's.
export const COLOURS = [
  "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#999933", "#882255", "#000000",
];
export const SHAPES = ["circle", "triangle-up", "square", "diamond", "cross", "x", "star", "triangle-down"];
export const GREY = "#b4bcc6";
export const BLUES = [[0, "#f4f8fb"], [0.5, "#7db4d8"], [1, "#08457e"]];

const LAYOUT = {
  font: { family: "system-ui, Segoe UI, Roboto, sans-serif", size: 12, color: "#1c2430" },
  margin: { l: 10, r: 10, t: 10, b: 10 },
  hovermode: "closest",
  showlegend: false,
  dragmode: false,
};
export const BARE = { showticklabels: false, showgrid: false, zeroline: false };

// Plotly reads some tags in its text, so users' text goes through this first.
export const literal = (text) => String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

let library;
const loaded = () => (library ??= new Promise((onload, fail) => {
  const onerror = () => fail(new Error("The plotting library did not load. Reload the page."));
  document.head.append(h("script", { src: "/app/plotly.min.js", onload, onerror }));
}));

export async function draw(element, traces, layout) {
  await loaded();
  return window.Plotly.react(element, traces, { ...LAYOUT, ...layout }, { displayModeBar: false, responsive: true });
}

// A card with an empty plot, which is drawn once the card is on the page.
export function plotCard(title, { height, tools, below }) {
  const plot = h("div", { role: "img", "aria-label": `Plot: ${title}`, style: { height: `${height}px` } });
  const save = (format) => h("button.quiet", {
    "aria-label": `Save as ${format.toUpperCase()}: ${title}`,
    onclick: () => window.Plotly.downloadImage(plot, {
      format, filename: "senseline", width: plot.clientWidth, height: plot.clientHeight, scale: format === "png" ? 3 : 1,
    }),
  }, format.toUpperCase());
  return Object.assign(card(title, [tools, save("svg"), save("png")], plot, below), { plot });
}

// Our own tooltip, built of text nodes. `describe` gets a point's `customdata`.
export function tooltips(plot, describe) {
  const tip = document.getElementById("tip");
  plot.on("plotly_hover", ({ points, event }) => {
    fill(tip, describe(points[0].customdata)).hidden = false;
    tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 10)}px`;
    tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 10)}px`;
  });
  plot.on("plotly_unhover", () => (tip.hidden = true));
}
