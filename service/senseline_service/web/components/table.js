// A table whose order and page are in the address.

import { address, adjust } from "../lib/address.js";
import { fixed, natural, when, whole } from "../lib/format.js";
import { html } from "../lib/ui.js";
import { Pager, pageOf } from "./layout.js";

/** @type {(name: string, title: string, digits?: number, value?: (row: any) => any) => Column} */
export function numberColumn(name, title, digits = 3, value = (row) => row[name]) {
  return { name, title, number: true, value, show: (row) => fixed(value(row), digits) };
}

/** @type {(name: string, title: string, value?: (row: any) => number | null) => Column} */
export function countColumn(name, title, value = (row) => row[name]) {
  return {
    name,
    title,
    number: true,
    value,
    show: (row) => (value(row) == null ? "–" : whole(Number(value(row)))),
  };
}

/** @type {(name: string, title: string, show?: (row: any) => unknown) => Column} */
export const textColumn = (name, title, show) => ({ name, title, value: (row) => row[name], show });

export const madeColumn = textColumn("created_at", "Made", (row) => when(row.created_at));

/** Rows with no value come last either way. */
function sorted(rows, column, sign) {
  const compare = (a, b) => (typeof a === "string" ? natural(a, b) : a - b);
  return rows.toSorted((one, other) => {
    const [a, b] = [column.value(one), column.value(other)];
    return a == null || b == null ? Number(a == null) - Number(b == null) : sign * compare(a, b);
  });
}

/** A table's order as the service takes it, unless the address names none of these columns. */
export function orderOf(query, name, columns) {
  const order = query[`${name}_sort`];
  return columns.includes(order?.replace(/^-/, "")) ? order : undefined;
}

/** Where a wide table scrolls sideways, also by keyboard. */
export const Scroller = ({ label, children }) =>
  html`<div class="scroller" role="group" aria-label=${label} tabindex="0">${children}</div>`;

/**
 * `name` starts its parameters in the address. `actions` gives the buttons at the end of a row.
 * `presorted` rows come from the service in that order, as its files do.
 * @param {{presorted?: boolean, name: string, label: string, columns: Column[], rows: any[], footer?: any[], size?: number, actions?: (row: any) => unknown}} props
 */
export function Table({ name, label, columns, rows, footer = [], size = 50, actions, presorted }) {
  const { [`${name}_sort`]: order = "", [`${name}_page`]: asked } = address.value.query;
  const [descending, by] = [order.startsWith("-"), columns.find((x) => x.name === order.replace(/^-/, ""))];
  const page = pageOf(asked, rows.length, size);
  const shown = (by && !presorted ? sorted(rows, by, descending ? -1 : 1) : rows).slice(
    (page - 1) * size,
    page * size,
  );

  function head(column) {
    const next = (column === by ? !descending : column.number) ? `-${column.name}` : column.name;
    const direction = descending ? "descending" : "ascending";
    return html`<th scope="col" class=${column.number && "number"} title=${column.help}
      aria-sort=${column === by ? direction : undefined}>
      <button type="button" onClick=${() => adjust({ [`${name}_sort`]: next, [`${name}_page`]: null })}>
        ${column.title}
      </button>
    </th>`;
  }

  const cells = (row) => html`<tr key=${row.id}>
    ${columns.map((x) => html`<td class=${x.number ? "number" : String(x.value(row) ?? "").length > 24 && "long"}>${(x.show ?? x.value)(row)}</td>`)}
    ${actions && html`<td class="actions">${actions(row)}</td>`}
  </tr>`;

  return html`
    <${Scroller} label=${label}>
      <table>
        <thead>
          <tr>${columns.map(head)}${actions && html`<th scope="col"><span class="unseen">Actions</span></th>`}</tr>
        </thead>
        <tbody>${shown.map(cells)}</tbody>
        ${footer.length > 0 && html`<tfoot>${footer.map(cells)}</tfoot>`}
      </table>
    <//>
    <${Pager} name="${name}_page" page=${page} size=${size} total=${rows.length} />`;
}
