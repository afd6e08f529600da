// Numbers, dates and corpus text as people read them.

export const natural = new Intl.Collator("en", { numeric: true }).compare;

/** @param {number} n */
export const whole = (n) => n.toLocaleString("en");

/** @type {(n: number, noun: string) => string} */
export const count = (n, noun) => `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @type {(value: number | null | undefined, digits?: number) => string} */
export function fixed(value, digits = 3) {
  if (value == null) return "–";
  return (Number(value.toFixed(digits)) + 0).toFixed(digits).replace("-", "−");
}

/** It never rounds to all or nothing. @param {number | null | undefined} share */
export function percent(share) {
  if (share == null) return "–";
  if (share > 0 && share < 0.005) return "<1%";
  if (share >= 0.995 && share < 1) return ">99%";
  return `${Math.round(100 * share)}%`;
}

/** @param {number | null} p */
export const pValue = (p) => (p != null && p < 0.001 ? "<0.001" : fixed(p));

/** @param {string} time */
export const when = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {number[]} values */
export const sum = (values) => values.reduce((a, b) => a + b, 0);

/** @template T @param {T[]} values */
export const unique = (values) => [...new Set(values)];

/** The service trims and composes a label, so the page must do the same to know it again. @param {string} text */
export const asName = (text) => text.trim().normalize("NFC");

/** About the last `length` characters, from the start of a word. */
export function endOf(text, length) {
  return text.length <= length ? text : `… ${text.slice(-length).replace(/^\S{0,20}\s+/, "")}`;
}

/** About the first `length` characters, up to the end of a word. */
export function startOf(text, length) {
  return text.length <= length ? text : `${text.slice(0, length).replace(/\s+\S{0,20}$/, "")} …`;
}
