// A dataset's words.

import { sum } from "./format.js";

/** @param {Word} word */
export const labelledLines = (word) => sum(Object.values(word.senses));

/** @param {Dataset} dataset */
export const lemmasOf = (dataset) => dataset.words.map((word) => word.lemma);

/** The word that the address names, or else the first. @type {(dataset: Dataset, lemma?: string) => Word} */
export function wordOf(dataset, lemma) {
  const word =
    lemma == null ? dataset.words[0] : dataset.words.find((x) => x.lemma === lemma.normalize("NFC"));
  if (!word) throw new Error(`This dataset has no word “${lemma}”.`);
  return word;
}
