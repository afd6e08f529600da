// Links to files. A plain link could not carry the key.

import { key, send, url } from "./api.js";
import { h } from "./dom.js";

export function download(text, address, name = "") {
  async function save(event) {
    if (!key()) return;
    event.preventDefault();
    const response = await send("GET", address, undefined, null);
    const given = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
    const link = h("a", { href: URL.createObjectURL(await response.blob()), download: given ?? name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  return h("a", { href: address, download: name, onclick: save }, text);
}

const ENTRY_FORMATS = { html: "page", docx: "Word", tei: "TEI", dmlex: "DMLex" };

// `path` is that of a run or a tagger.
export const entryDownloads = (path, lemma) =>
  ["entry:", ...Object.entries(ENTRY_FORMATS).map(([format, text]) => download(text, url(`${path}/entries`, { lemma, format })))];

export const downloads = (path, formats, query) => formats.map((format) => download(format, url(path, { ...query, format })));
