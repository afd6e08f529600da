// What a user does to labels and senses. Each edit shows at once, is saved by the outbox, and can be undone.

import { count } from "./format.js";
import { discard, enqueue, savedWrites, waitingWrites } from "./outbox.js";
import { annotator } from "./session.js";
import { passSlot } from "./slots.js";
import { signal } from "./ui.js";

const MOST_LABELS = 50_000; // in one request

/** This tab's edits, oldest first. An edit may take several writes. */
const edits = signal(/** @type {Write[][]} */ ([]));

/** @type {(dataset: string, kind: Write["kind"], body: object, summary: string, effect: Effect) => Write} */
function newWrite(dataset, kind, body, summary, effect) {
  const who = annotator.value.trim() || undefined;
  return { id: String(Math.random()), dataset, kind, body: { annotator: who, ...body }, summary, effect };
}

/**
 * Each label names the sense that the page showed, so one that someone else gave meanwhile is not replaced.
 * @param {Dataset} dataset
 * @param {Pick<Line, "id" | "sense">[]} lines
 * @param {string | null | ((line: any) => string)} sense
 * @param {Effect} [more] what else the page shows of it
 */
export function labelling(dataset, lines, sense, more = {}) {
  const { independent } = more;
  const writes = [];
  for (let start = 0; start < lines.length; start += MOST_LABELS) {
    const labels = lines.slice(start, start + MOST_LABELS).map((line) => ({
      id: line.id,
      sense: typeof sense === "function" ? sense(line) : sense,
      ...(!independent && { previous: line.sense }),
    }));
    const [what, name] = [count(labels.length, "line"), typeof sense === "string" ? ` “${sense}”` : ""];
    const summary = sense == null ? `Took the label off ${what}` : `Labelled ${what}${name}`;
    writes.push(newWrite(dataset.id, "labels", { labels, independent }, summary, { ...more, labels }));
  }
  return writes;
}

/** @type {(dataset: Dataset, lemma: string, sense: string, fields: {definition?: string | null, parent?: string | null}) => Write} */
export function defining(dataset, lemma, sense, fields) {
  const effect = { lemma, define: { sense, definition: fields.definition } };
  return newWrite(
    dataset.id,
    "senses",
    { senses: [{ lemma, sense, ...fields }] },
    `Defined “${sense}”`,
    effect,
  );
}

/** It merges if `to` is a sense already. */
export function renaming(dataset, lemma, from, to, { merges = false } = {}) {
  if (!merges) passSlot(dataset, lemma, from, to);
  const summary = merges ? `Merged “${from}” into “${to}”` : `Renamed “${from}” to “${to}”`;
  const rename = { from: [from], to };
  return newWrite(dataset.id, "rename", { lemma, ...rename }, summary, { lemma, rename });
}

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

/** Sends a refused write again. Labels then replace what someone else gave. @param {Write} write */
export function insist(write) {
  const replaces = write.refusal?.code === "label_conflict";
  const labels = replaces ? write.body.labels.map(({ id, sense }) => ({ id, sense })) : write.body.labels;
  discard(write);
  const again = { ...write, body: { ...write.body, labels }, refusal: undefined };
  if (replaces) save({ ...again, after: undefined });
  else enqueue(again);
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
