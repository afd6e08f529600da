// What a user does to labels and senses. Each edit shows at once, is saved by the outbox, and can be undone.

import { count } from "./format.js";
import { discard, enqueue, savedWrites, waitingWrites } from "./outbox.js";
import { annotator } from "./session.js";
import { signal } from "./ui.js";

const MOST_LABELS = 50_000; // in one request

/** This tab's edits, oldest first. Only very many labels take several writes. */
const edits = signal(/** @type {Write[][]} */ ([]));

/** @type {(dataset: string, kind: Write["kind"], body: object, summary: string, effect?: Effect) => Write} */
function newWrite(dataset, kind, body, summary, effect = {}) {
  const who = annotator.value.trim() || undefined;
  return { id: String(Math.random()), dataset, kind, body: { annotator: who, ...body }, summary, effect };
}

/**
 * Each label names the sense that the page showed, so one that someone else gave meanwhile is not replaced.
 * With the version that the page showed, a sense that they renamed gets the label under its new name.
 * @param {Dataset} dataset
 * @param {Pick<Line, "id" | "sense">[]} lines
 * @param {string | null} sense
 * @param {Effect} [more] what else the page shows of it
 * @param {{dataset_version?: number, keep?: string[]}} [fields]
 */
export function labelling(dataset, lines, sense, more = {}, fields = {}) {
  const { independent } = more;
  const writes = [];
  for (let start = 0; start < lines.length; start += MOST_LABELS) {
    const labels = lines.slice(start, start + MOST_LABELS).map((line) => ({
      id: line.id,
      sense,
      ...(!independent && { previous: line.sense }),
    }));
    const what = count(labels.length, "line");
    const summary = sense == null ? `Took the label off ${what}` : `Labelled ${what} “${sense}”`;
    const body = { labels, independent, dataset_version: dataset.version, ...fields };
    writes.push(newWrite(dataset.id, "labels", body, summary, { ...more, labels }));
  }
  return writes;
}

/** @type {(name: string, fields: Record<string, any>) => string} */
function summaryOf(name, fields) {
  if (fields.merge_into) return `Merged “${name}” into “${fields.merge_into}”`;
  return fields.name ? `Renamed “${name}” to “${fields.name}”` : `Edited “${name}”`;
}

/**
 * The edits of a word's senses as a reply of `version` showed them. Each is one request, which the service
 * refuses if it would overwrite what someone else has done since.
 * @param {Dataset} dataset @param {string} lemma @param {number} version
 */
export function editsOf(dataset, lemma, version) {
  /** @type {(kind: Write["kind"], sense: {id: string, name: string}, body: object, summary: string, to?: string) => void} */
  function edit(kind, { id, name }, body, summary, to) {
    const effect = to ? { lemma, rename: { from: [name], to } } : {};
    save({
      ...newWrite(dataset.id, kind, { ...body, dataset_version: version }, summary, effect),
      sense: id,
    });
  }
  return {
    change(sense, fields, summary = summaryOf(sense.name, fields)) {
      edit("change", sense, fields, summary, fields.name ?? fields.merge_into);
    },
    split(sense, [staying, other]) {
      edit("split", sense, { ...staying, parts: [other] }, `Split “${sense.name}”`);
    },
    takeOut: (sense, { id, name }, nested) =>
      edit("split", sense, { parts: [{ id, nested }] }, `Made “${name}” a ${nested ? "subsense" : "sense"}`),
    remove: (sense) => edit("delete", sense, {}, `Deleted “${sense.name}”`),
    keep: (senses) =>
      save(
        newWrite(
          dataset.id,
          "keep",
          { senses: senses.map(({ id }) => id) },
          `Kept ${count(senses.length, "sense")}`,
        ),
      ),
    add({ name, ...fields }) {
      const body = { senses: [{ lemma, sense: name, ...fields }], dataset_version: version };
      save(newWrite(dataset.id, "senses", body, `Added “${name}”`));
    },
    /** The senses that the lines are shown under are kept too. */
    label(lines, name, senses) {
      const left = senses.filter((sense) => lines.some((line) => line.under === sense.name));
      const fields = { dataset_version: version, keep: left.map(({ id }) => id) };
      save(...labelling(dataset, lines, name, { lemma }, fields));
    },
  };
}

/** Whether a reply lacks something that this tab has done. @type {(dataset: Dataset, found: Resource) => boolean} */
export const isBehind = (dataset, { since }) =>
  [...savedWrites.value.slice(since), ...waitingWrites.value].some((write) => write.dataset === dataset.id);

/** Sends these writes as one edit. @param {Write[]} writes */
export function save(...writes) {
  if (writes.length) {
    edits.value = [...edits.value, writes];
    enqueue(...writes);
  }
}

/** @param {string} dataset */
export function lastEdit(dataset) {
  void waitingWrites.value; // a write may have been refused since
  return edits.value.findLast((edit) => edit[0].dataset === dataset && edit.some((write) => !write.refusal));
}

/** @param {Write} write @returns {Effect} */
function opposite({ effect: { labels, independent } }) {
  return labels
    ? { labels: labels.map(({ id, previous }) => ({ id, sense: previous ?? null })), independent }
    : {};
}

/** @param {string} dataset */
export function undo(dataset) {
  const edit = lastEdit(dataset);
  if (!edit) return;
  edits.value = edits.value.filter((other) => other !== edit);
  const undoings = edit.toReversed().map((write) => {
    const body = { annotator: write.body.annotator, version: write.version };
    const effect = write.refusal ? {} : opposite(write);
    return { ...newWrite(dataset, "undo", body, `Undone: ${edit[0].summary}`, effect), undoes: write.id };
  });
  enqueue(...undoings);
}

/** @param {Write} write */
export const isConflict = ({ refusal, kind }) =>
  refusal?.code === "label_conflict" || (refusal?.code === "edit_conflict" && kind !== "labels");

/** Sends a refused write again. After a conflict, it replaces what someone else gave. @param {Write} write */
export function insist(write) {
  const body = { ...write.body };
  if (isConflict(write) && body.labels) body.labels = body.labels.map(({ id, sense }) => ({ id, sense }));
  else if (isConflict(write)) body.dataset_version = undefined;
  discard(write);
  (write.kind === "undo" ? enqueue : save)({ ...write, body, refusal: undefined });
}

/** What this tab did, and has not undone, that a reply may not show yet. The oldest comes first. */
export function effectsSince(dataset, since) {
  const writes = [...savedWrites.value.slice(since), ...waitingWrites.value];
  const [ids, undone] = [new Set(writes.map((x) => x.id)), new Set(writes.map((x) => x.undoes))];
  return writes
    .filter((x) => x.dataset === dataset.id && !undone.has(x.id) && !(x.undoes && ids.has(x.undoes)))
    .map((write) => write.effect);
}

/**
 * The lines of a reply, with the senses that this tab has given them since.
 * @template {Pick<Line, "id" | "sense" | "lemma">} T
 * @param {T[]} lines
 * @param {Effect[]} effects
 * @param {string} [lemma] of lines that do not name theirs
 */
export function withLatestSenses(lines, effects, lemma) {
  const latest = new Map(lines.map((line) => [line.id, line]));
  for (const { labels = [], independent, rename, lemma: renamed } of effects) {
    for (const line of rename ? latest.values() : []) {
      const isOld = (line.lemma ?? lemma) === renamed && rename?.from.includes(line.sense ?? "");
      if (isOld) latest.set(line.id, { ...line, sense: rename?.to });
    }
    for (const { id, sense } of independent ? [] : labels) {
      const line = latest.get(id);
      if (line) latest.set(id, { ...line, sense });
    }
  }
  return [...latest.values()];
}
