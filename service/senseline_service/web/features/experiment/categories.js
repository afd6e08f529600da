// What colours or shapes a word's points: their senses, their clusters or a variable.

import { natural } from "../../lib/format.js";
import { senseSlots, valueSlots } from "../../lib/slots.js";

/** A variable is `v:` and its name, so that a user's column `cluster` or `sense` is not taken for ours. */
export function valueIn(grouping, line) {
  if (grouping === "sense") return line.sense;
  if (grouping === "cluster") return line.cluster == null ? null : `cluster ${line.cluster}`;
  return line.variables[grouping.slice(2)] || null;
}

export const groupings = (dataset, hasClusters) => [
  ["sense", "sense"],
  ...(hasClusters ? [["cluster", "cluster"]] : []),
  ...dataset.variables.map((name) => [
    `v:${name}`,
    ["sense", "cluster"].includes(name) ? `${name} (your column)` : name,
  ]),
];

/** The commonest values each get one of `styles`. The others, and lines with no value, share `other`. */
export function categories(dataset, lemma, lines, grouping, styles, other) {
  const values = lines.map((line) => valueIn(grouping, line));
  const counts = Map.groupBy(
    values.filter((value) => value != null),
    (value) => value,
  );
  const common = [...counts]
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, styles.length)
    .map(([value]) => value);
  let slots = new Map(common.toSorted(natural).map((value, i) => [value, i]));
  if (grouping === "sense") slots = senseSlots(dataset, lemma, common);
  if (grouping !== "cluster" && (grouping !== "sense" || Math.max(...slots.values()) >= styles.length)) {
    slots = valueSlots(dataset, grouping, common, styles.length);
  }
  const styleOf = (value) => styles[slots.get(value) ?? -1] ?? other;
  const rest = [counts.size > common.length && "other", values.includes(null) && "none"]
    .filter(Boolean)
    .join(" or ");
  const legend = common.toSorted(natural).map((value) => [value, styleOf(value)]);
  return { styles: values.map(styleOf), legend: rest ? [...legend, [`(${rest})`, other]] : legend };
}
