// The colours of senses and of a variable's values. A slot is a place in their order.

import { natural } from "./format.js";

// Okabe and Ito's, then some of Tol's. Colour-blind readers can tell them apart on light and on dark.
export const COLOURS = [
  "#1f7fc1",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#6cc3ee",
  "#d55e00",
  "#7a63c9",
  "#999933",
  "#b0406f",
  "#8c6d4f",
];
export const GREY = "#9aa1a9";

/** @param {number | undefined} slot */
export const colourOf = (slot) => (slot == null ? GREY : (COLOURS[slot] ?? GREY));

/** The same in every browser, as it depends only on the names. @param {Iterable<string>} names */
export const slotsByName = (names) => new Map([...new Set(names)].sort(natural).map((name, i) => [name, i]));
