// Clusters against senses. A cell selects its lines, and a name labels a cluster's.

import { h } from "./dom.js";
import { senseInput } from "./labelling.js";

export function confusion(lines, clusters, choose, rename) {
  const senses = [...new Set(lines.map((line) => line.sense).filter((sense) => sense != null))].sort();
  const matching = (test) => new Set(lines.flatMap((line, i) => (test(line) ? [i] : [])));
  const rows = [...clusters, ...(lines.some((line) => line.cluster == null) ? [{ cluster: null }] : [])];
  const row = ({ cluster, label }) => {
    const own = matching((line) => line.cluster === cluster);
    const name = cluster == null ? "unclustered" : `cluster ${cluster}`;
    const cell = (sense) => {
      const found = matching((line) => line.cluster === cluster && line.sense === sense);
      const share = found.size / Math.max(own.size, 1);
      return h("td", { style: { background: `rgb(0 114 178 / ${share * 0.75})`, color: share > 0.8 ? "#fff" : "inherit" } },
        found.size > 0 && h("button", { onclick: () => choose(found), "aria-label": `${name}, ${sense}: ${found.size}` }, found.size));
    };
    return h("tr", {}, h("th", { scope: "row" }, h("button.quiet", { onclick: () => choose(own) }, `${name} (${own.size})`), " ",
      h("span.soft", { style: { "font-weight": 400 } }, label)), senses.map(cell),
      h("td", {}, cluster != null && senseInput(`Name ${name}`, null, (sense) => rename(cluster, sense), "a sense")));
  };
  const head = h("tr", {}, h("th", {}, "cluster and key words"), senses.map((sense) => h("th", { scope: "col" }, sense)),
    h("th", { title: "Gives this sense to all the cluster's lines" }, "name it"));
  return h("div.scroll", {}, h("table.confusion", {}, h("thead", {}, head), h("tbody", {}, rows.slice(0, 100).map(row))));
}
