// A word's entry as this tab has edited it, before the tagger has caught up.

import { effectsSince, withLatestSenses } from "../../lib/edits.js";
import { unique } from "../../lib/format.js";

const MOST_MOVED = 5;

/** @param {string} name @returns {EntrySense} */
const newSense = (name) => ({
  name,
  definition: null,
  cluster: null,
  n_lines: 0,
  n_labelled: 0,
  share: null,
  mark_reason: null,
  examples: [],
  collocates: [],
});

/** @param {EntrySense} kept @param {EntrySense} other */
function merge(kept, other) {
  kept.definition = unique([kept.definition, other.definition].filter(Boolean)).join("; ") || null;
  kept.n_lines += other.n_lines;
  kept.n_labelled += other.n_labelled;
  kept.share = (kept.share ?? 0) + (other.share ?? 0);
  kept.examples = [...kept.examples, ...other.examples];
}

/** @param {EntrySense[]} given @param {Effect[]} effects of this word */
export function editedSenses(given, effects) {
  /** @type {Map<string, EntrySense>} */
  const senses = new Map(given.map((sense) => [sense.name, { ...sense, known: sense.name }]));
  const named = (name) =>
    senses.get(name) ?? /** @type {EntrySense} */ (senses.set(name, newSense(name)).get(name));
  for (const { rename, labels = [], independent, define } of effects) {
    const old = rename && senses.get(rename.from[0]);
    if (old && old.name !== rename.to) {
      senses.delete(old.name);
      if (senses.has(rename.to)) merge(named(rename.to), old);
      else senses.set(rename.to, { ...old, name: rename.to });
    }
    for (const { sense } of independent ? [] : labels) if (sense != null) named(sense);
    const defined = define && named(define.sense);
    if (defined && define.definition !== undefined) defined.definition = define.definition;
  }
  return [...senses.values()];
}

/** The lines that this tab moved, with the senses that they have now. The latest comes first. */
export function movedLines(dataset, lemma) {
  const effects = effectsSince(dataset, 0);
  const lines = effects.flatMap((effect) => (effect.lemma === lemma && effect.moved) || []);
  const latest = Map.groupBy(withLatestSenses(lines.toReversed(), effects, lemma), (line) => line.sense);
  return (sense) => latest.get(sense)?.slice(0, MOST_MOVED) ?? [];
}
