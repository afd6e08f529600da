// What colours or shapes a word's points: their senses, their clusters or a variable.
// It depends on the data alone, so that an address looks the same in every browser.

import { natural, unique } from "../../lib/format.js";
import { COLOURS, GREY, slotsByName } from "../../lib/slots.js";

const SHAPES = ["circle", "square", "diamond", "triangle-up", "cross", "star"];
// Viridis, without the ends that vanish on a dark or a light page.
const RISING = ["#5b3f9b", "#3f5aa0", "#2f7b9a", "#21988b", "#35b779", "#6ccd5a", "#aad531", "#e8d421"];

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

/** A number, or the year of a date. */
function numberOf(value) {
  const [number] = value.trim().match(/^-?\d+(\.\d+)?$/) ?? value.match(/(?<!\d)[12]\d{3}(?!\d)/) ?? [];
  return number == null ? null : Number(number);
}

/** Up to eight equal ranges with round ends, if most values are numbers or dates. */
function ranges(values) {
  const numbers = values.map((value) => (value == null ? null : numberOf(value)));
  const known = numbers.filter((number) => number != null);
  const [least, most] = [Math.min(...known), Math.max(...known)];
  if (known.length < 0.8 * values.filter((value) => value != null).length || least === most) return null;
  const whole = known.every(Number.isInteger);
  const unit = Math.max(10 ** Math.floor(Math.log10((most - least) / RISING.length)), whole ? 1 : 0);
  const step = (number, width) => Math.floor(number / width + 1e-9);
  const steps = (width) => step(most, width) - step(least, width);
  const width = [1, 2, 5, 10].map((n) => n * unit).find((own) => steps(own) < RISING.length) ?? 20 * unit;
  const colour = (n) =>
    RISING[Math.round(((n - step(least, width)) * (RISING.length - 1)) / (steps(width) || 1))];
  function name(n) {
    const [start, end] = [n, n + 1].map((own) => Number((own * width).toPrecision(12)));
    if (!whole) return `${start} to under ${end}`;
    return width === 1 ? `${start}` : `${start}–${end - 1}`;
  }
  const used = unique(known.map((number) => step(number, width))).sort((a, b) => a - b);
  return {
    styles: numbers.map((number) => (number == null ? GREY : colour(step(number, width)))),
    legend: [
      ...used.map((n) => [name(n), colour(n)]),
      ...(numbers.includes(null) ? [["(other or none)", GREY]] : []),
    ],
  };
}

/**
 * The commonest values each get one of `styles`. The others, and lines with no value, share `other`.
 * If the styles suffice for the `known` values too, each value keeps its own from one word to the next.
 */
function categories(values, known, styles, other) {
  const counts = Map.groupBy(
    values.filter((value) => value != null),
    (value) => value,
  );
  const common = [...counts]
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, styles.length)
    .map(([value]) => value);
  const all = slotsByName([...known, ...counts.keys()]);
  const slots = all.size <= styles.length ? all : slotsByName(common);
  const styleOf = (value) => styles[slots.get(value) ?? -1] ?? other;
  const rest = [counts.size > common.length && "other", values.includes(null) && "none"]
    .filter(Boolean)
    .join(" or ");
  const legend = common.toSorted(natural).map((value) => [value, styleOf(value)]);
  return { styles: values.map(styleOf), legend: rest ? [...legend, [`(${rest})`, other]] : legend };
}

export function coloursOf(lines, grouping, known) {
  const values = lines.map((line) => valueIn(grouping, line));
  const many = grouping.startsWith("v:") && unique(values).length > COLOURS.length;
  return (many && ranges(values)) || categories(values, known, COLOURS, GREY);
}

export function shapesOf(lines, grouping, known) {
  const values = lines.map((line) => valueIn(grouping, line));
  return categories(values, known, SHAPES, "circle-open");
}
