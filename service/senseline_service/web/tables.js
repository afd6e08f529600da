// Sortable tables and concordances. Long ones show a page at a time.

import { count, fill, h } from "./dom.js";

const PAGE = 100;

function paged(body, rows, makeRow, width) {
  const more = (from) => {
    const button = h("button.quiet", {
      onclick: () => {
        last.remove();
        more(from + PAGE);
        body.children[from + PAGE].querySelector("a, button")?.focus();
      },
    }, `Show more of the other ${count(rows.length - from - PAGE, "row")}`);
    const last = h("tr", {}, h("td", { colspan: width }, button));
    body.append(...rows.slice(from, from + PAGE).map(makeRow), ...(rows.length > from + PAGE ? [last] : []));
  };
  fill(body);
  more(0);
}

// A column is {title, value(row), show(row)?, number?, help?}.
export function sortable(columns, rows, footer = []) {
  const cells = (row) => h("tr", {}, columns.map((c) => h(c.number ? "td.number" : "td", {}, (c.show ?? c.value)(row))));
  const body = h("tbody");
  const heads = columns.map((column, i) => h(column.number ? "th.number" : "th", { scope: "col", title: column.help },
    h("button", { onclick: () => sortBy(i) }, column.title)));

  function sortBy(i) {
    const before = heads[i].getAttribute("aria-sort");
    const sign = (before ? before === "ascending" : columns[i].number) ? -1 : 1;
    heads.forEach((head) => head.removeAttribute("aria-sort"));
    heads[i].setAttribute("aria-sort", sign < 0 ? "descending" : "ascending");
    const compare = (a, b) => (a == null) - (b == null) || sign * ((a > b) - (a < b));
    paged(body, rows.toSorted((a, b) => compare(columns[i].value(a), columns[i].value(b))), cells, columns.length);
  }

  paged(body, rows, cells, columns.length);
  const table = h("table", {}, h("thead", {}, h("tr", {}, heads)), body, h("tfoot", {}, footer.map(cells)));
  return h("div.scroll", {}, table);
}

// `extras` maps a column's title to its cell; `link` gives the address of a line.
export function concordance(lines, extras = {}, link) {
  const titles = Object.keys(extras);
  const body = h("tbody");
  paged(body, lines, (line) => h("tr", {},
    h("td.left", { title: line.left }, h("bdi", {}, line.left.slice(-200))),
    h("td.target", {}, link ? h("a", { href: link(line) }, line.target || line.id) : line.target),
    h("td", { title: line.right }, h("bdi", {}, line.right.slice(0, 200))),
    titles.map((title) => h("td", {}, extras[title](line))),
  ), 3 + titles.length);
  const head = h("tr", {}, h("th.left", {}, "left"), h("th.target", {}, "target"), h("th", {}, "right"),
    titles.map((title) => h("th.extra", {}, title)));
  return h("div.scroll", {}, h("table.kwic", {}, h("thead", {}, head), body));
}
