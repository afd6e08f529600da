// The edits of the Senses view.
//
// Clusters are only proposals. The first edit makes senses of them, by labelling the examples on show, which the
// user has read. The other lines stay unlabelled, so no share or test mistakes a cluster for a person's work.

import { failure } from "../../lib/alerts.js";
import { defining, labelling, renaming, save } from "../../lib/edits.js";
import { giveSlot } from "../../lib/slots.js";

/**
 * @param {object} word
 * @param {Dataset} word.dataset
 * @param {string} word.lemma
 * @param {EntrySense[]} word.senses
 * @param {boolean} word.proposed whether the senses are still clusters
 * @param {() => Promise<Job>} word.start
 */
export function editing({ dataset, lemma, senses, proposed, start }) {
  const exists = (name) => senses.some((sense) => sense.name === name);

  /** With one cluster under another name, and less the lines that the same edit labels otherwise. */
  function adoption(from, to, except = new Set()) {
    const name = (sense) => (sense.name === from ? to : sense.name);
    for (const [slot, sense] of senses.entries()) {
      if (sense.name !== from || !exists(to)) giveSlot(dataset, lemma, name(sense), slot);
    }
    const lines = senses.flatMap((sense) =>
      sense.examples.map(({ id }) => ({ id, sense: null, given: name(sense) })),
    );
    const rename = from == null ? undefined : { from: [from], to };
    return labelling(
      dataset,
      lines.filter(({ id }) => !except.has(id)),
      (line) => line.given,
      { lemma, rename, adopts: true },
    );
  }

  function commit(...writes) {
    save(...writes);
    start().catch((error) => Object.assign(failure, { value: error }));
  }

  function renamed(from, to, except) {
    if (proposed) return adoption(from, to, except);
    return from === to ? [] : [renaming(dataset, lemma, from, to, { merges: exists(to) })];
  }

  const idsOf = (lines) => new Set(lines.map(({ id }) => id));

  return {
    keep: () => commit(...adoption()),

    /** @type {(sense: EntrySense, name: string, definition: string | null) => void} */
    describe(sense, name, definition) {
      const define = (own) =>
        definition === sense.definition ? [] : [defining(dataset, lemma, own, { definition })];
      // A sense is defined under its old name, so that a merge joins that text with the other sense's.
      if (proposed) commit(...renamed(sense.name, name), ...define(name));
      else commit(...define(sense.name), ...renamed(sense.name, name));
    },

    add: (name, definition) =>
      commit(
        ...(proposed ? adoption() : []),
        defining(dataset, lemma, name, { definition: definition ?? undefined }),
      ),

    /** `moved` is false for lines that stay in their column. @type {(lines: Line[], sense: string | null, moved?: boolean) => void} */
    label(lines, sense, moved = true) {
      const first = proposed ? adoption(undefined, undefined, idsOf(lines)) : [];
      commit(...first, ...labelling(dataset, lines, sense, { lemma, moved: moved ? lines : [] }));
    },

    /** The first part keeps the sense, under the first name. Lines that have a label go with their part. */
    split(sense, parts, [first, second]) {
      const lines = parts.map(({ typical, labelled }, i) => {
        const own = new Map([...typical, ...(i ? labelled : [])].map((line) => [line.id, line]));
        return [...own.values()].map((line) => ({
          ...line,
          sense: line.sense === sense.name ? first : line.sense,
        }));
      });
      // A cluster's examples may lie in either part, so none of them is labelled.
      const except = idsOf(sense.examples);
      commit(
        ...renamed(sense.name, first, except),
        ...labelling(dataset, lines[0], first, { lemma, rename: { from: [sense.name], to: first } }),
        ...labelling(dataset, lines[1], second, { lemma, moved: parts[1].typical }),
      );
    },
  };
}
