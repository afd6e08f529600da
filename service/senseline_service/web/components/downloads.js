// Buttons that save a route's files.

import { url } from "../lib/api.js";
import { download } from "../lib/files.js";
import { html } from "../lib/ui.js";
import { Button } from "./controls.js";

const NAMES = {
  csv: "CSV",
  xlsx: "Excel",
  md: "Markdown",
  tex: "LaTeX",
  json: "JSON",
  svg: "SVG",
  html: "HTML",
  docx: "Word",
  tei: "TEI Lex-0",
  dmlex: "DMLex",
  lift: "LIFT",
};
export const REPORT_FORMATS = ["csv", "xlsx", "md", "tex"];

/** `what` completes “Download …”. A `body` is posted. */
export function Downloads({ what, path, query = {}, body, formats = ["csv", "xlsx"], kind = "quiet" }) {
  const save = (format) =>
    download(url(path, format === "json" ? query : { ...query, format }), `${what}.${format}`, body);
  return html`<span class="downloads">
    ${formats.map(
      (format) => html`<${Button} kind=${kind} aria-label="Download ${what} as ${NAMES[format]}"
        onClick=${() => save(format)}>${NAMES[format]}<//>`,
    )}
  </span>`;
}
