// A card with a plot that can be saved.

import { failure } from "../lib/alerts.js";
import { draw, savePlot, THEMES } from "../lib/plotly.js";
import { theme } from "../lib/session.js";
import { html, useEffect, useLatest, useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { Button } from "./controls.js";
import { Card } from "./layout.js";

// Thousands of points take a while to draw, and must not hold up the label or the key that changed them.
const DRAW_AFTER = 120;

/** Ours is made of text nodes, where Plotly's would read tags. */
function Tooltip({ x, y, children }) {
  const place = {
    left: `${Math.max(8, Math.min(x + 14, innerWidth - 360))}px`,
    ...(y < innerHeight / 2 ? { top: `${y + 14}px` } : { bottom: `${innerHeight - y + 14}px` }),
  };
  return html`<div class="tooltip" role="tooltip" style=${place}>${children}</div>`;
}

/**
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.subject what a saved plot's title starts with
 * @param {string[]} props.notes what a saved plot says under its title, such as its job's warnings
 * @param {number} props.height
 * @param {((colours: typeof THEMES.light, forPrint: boolean) => Figure) | undefined} props.figure redrawn when it changes
 * @param {(point: any) => unknown} [props.describe] these three get points' `customdata`
 * @param {(point: any) => void} [props.onOpen]
 * @param {(points: any[]) => void} [props.onSelect]
 * @param {unknown} [props.tools]
 * @param {unknown} [props.children]
 */
export function PlotCard({
  title,
  subject,
  notes,
  height,
  figure,
  describe,
  onOpen,
  onSelect,
  tools,
  children,
}) {
  const element = useRef(/** @type {any} */ (null));
  const listening = useRef(false);
  const handlers = useLatest({ onOpen, onSelect });
  const [hovered, setHovered] = useState(/** @type {any} */ (null));
  const colours = THEMES[theme()];

  function listen(plot) {
    listening.current = true;
    plot.on("plotly_hover", ({ points, event }) => {
      setHovered({ point: points[0].customdata, x: event.clientX, y: event.clientY });
    });
    plot.on("plotly_unhover", () => setHovered(null));
    plot.on("plotly_click", ({ points }) => handlers.current.onOpen?.(points[0].customdata));
    plot.on("plotly_selected", (event) => {
      // Plotly repeats this event after a resize, but then with no lasso.
      if (event?.lassoPoints) handlers.current.onSelect?.(event.points.map((point) => point.customdata));
    });
  }

  async function paint() {
    const plot = element.current;
    if (!figure || !plot) return;
    try {
      await draw(plot, figure(colours, false), colours);
      if (!listening.current) listen(plot);
    } catch (error) {
      if (plot.isConnected) failure.value = error;
    }
  }

  useEffect(() => {
    const timer = setTimeout(paint, listening.current ? DRAW_AFTER : 0);
    return () => clearTimeout(timer);
  }, [figure, colours, height]);
  useLayoutEffect(() => {
    const plot = element.current;
    return () => listening.current && window.Plotly.purge(plot);
  }, []);

  const saving = (format) => html`<${Button} kind="quiet" disabled=${!figure}
    aria-label="Save as ${format.toUpperCase()}: ${title}"
    onClick=${() => figure && savePlot(figure(THEMES.light, true), `${subject}: ${title}`, notes, format, height)}>
    ${format.toUpperCase()}
  <//>`;
  return html`<${Card} title=${title} tools=${[tools, saving("svg"), saving("png")]}>
    <div ref=${element} role="img" aria-label="Plot: ${title}" style=${{ height: `${height}px` }}></div>
    ${children}
    ${describe && hovered?.point != null && html`<${Tooltip} ...${hovered}>${describe(hovered.point)}<//>`}
  <//>`;
}
