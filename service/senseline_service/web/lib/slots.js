// A sense's slot gives it its column, its digit and its colour.
// The browser remembers them, so that none changes as senses are added, or from one word to the next.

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

const nameOf = (...scope) => `slots/${JSON.stringify(scope)}`;
/** @type {(name: string) => Map<string, number>} */
const recall = (name) => new Map(JSON.parse(localStorage.getItem(name) ?? "[]"));

/** @type {(name: string, slots: Map<string, number>) => void} */
function store(name, slots) {
  try {
    localStorage.setItem(name, JSON.stringify([...slots]));
  } catch {
    // With the storage full, slots last only as long as their senses stay the same.
  }
}

/** @param {Iterable<number>} taken */
export function freeSlot(taken) {
  const used = new Set(taken);
  let slot = 0;
  while (used.has(slot)) slot++;
  return slot;
}

/**
 * A new sense gets the slot that its name has in other words, or else the first that its word has never used.
 * @type {(dataset: Dataset, lemma: string, senses: string[]) => Map<string, number>}
 */
export function senseSlots(dataset, lemma, senses) {
  const [own, shared] = [nameOf(dataset.id, "word", lemma), nameOf(dataset.id, "senses")];
  const slots = recall(own);
  const fresh = senses.filter((sense) => !slots.has(sense)).sort(natural);
  if (fresh.length) {
    const elsewhere = recall(shared);
    const known = fresh.filter((sense) => elsewhere.has(sense));
    for (const sense of new Set([...known, ...fresh])) {
      const [taken, usual] = [[...slots.values()], elsewhere.get(sense)];
      const slot = usual == null || taken.includes(usual) ? freeSlot(taken) : usual;
      slots.set(sense, slot);
      elsewhere.set(sense, usual ?? slot);
    }
    store(own, slots);
    store(shared, elsewhere);
  }
  const ordered = new Map();
  // A renamed sense shares its slot with its old name, and both may be in use again.
  for (const sense of senses.toSorted((a, b) => Number(slots.get(a)) - Number(slots.get(b)))) {
    const clashes = [...ordered.values()].includes(slots.get(sense));
    if (clashes) store(own, slots.set(sense, freeSlot(slots.values())));
    ordered.set(sense, slots.get(sense));
  }
  return ordered;
}

/** So that a cluster keeps its place when it is named. */
export function giveSlot(dataset, lemma, sense, slot) {
  const name = nameOf(dataset.id, "word", lemma);
  store(name, recall(name).set(sense, slot));
}

export function passSlot(dataset, lemma, from, to) {
  giveSlot(dataset, lemma, to, senseSlots(dataset, lemma, [from]).get(from));
}
