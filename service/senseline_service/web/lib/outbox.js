// Labels and changes of senses on their way to the service.
//
// They go one at a time and in order, whatever view is open. Each stays in the browser's storage until the
// service has it, so it outlasts a failed network, a reload and a closed tab.

import { keyProblem, pause, readAll, send, url } from "./api.js";
import { refresh } from "./revision.js";
import { batch, signal } from "./ui.js";

/** By the kind of write: its method, and its path under the dataset. */
const ROUTES = {
  labels: ["POST", "labels"],
  senses: ["POST", "senses"],
  rename: ["POST", "senses/rename"], // only in what an earlier release left unsent
  keep: ["POST", "senses/keep"],
  change: ["PATCH", "senses/ID"],
  delete: ["DELETE", "senses/ID"],
  split: ["POST", "senses/ID/split"],
  undo: ["POST", "undo"],
};
const SHELF = "outbox/";
// A tab that crashed could not say so. A live one renews its shelf.
const ABANDONED = 180_000;

const shelf = `${SHELF}${Math.random()}`;
let [sending, closed] = [false, false];

export const waitingWrites = signal(/** @type {Write[]} */ ([]));
export const savedWrites = signal(/** @type {Write[]} */ ([]));
export const refusedWrites = signal(/** @type {Write[]} */ ([]));
/** Why the first waiting write has not gone through. */
export const delay = signal(/** @type {Error | null} */ (null));

function shelve() {
  const writes = [...refusedWrites.value, ...waitingWrites.value];
  try {
    if (writes.length) localStorage.setItem(shelf, JSON.stringify({ writes, time: closed ? 0 : Date.now() }));
    else localStorage.removeItem(shelf);
  } catch {
    // Too many for the storage. They are still sent, and the tab warns before it closes.
  }
}

/**
 * Returns the version that it made, or nothing if it had nothing to do. An earlier attempt may have been saved
 * though its reply never came, which the service tells by the write's id.
 * @param {Write} write
 */
async function deliver({ id, dataset, kind, sense = "", body }) {
  if (kind === "undo" && body.version == null) return undefined;
  const [method, path] = ROUTES[kind];
  const [query, sent] = method === "DELETE" ? [body, undefined] : [{}, body];
  const address = url(`/datasets/${dataset}/${path.replace("ID", sense)}`, query);
  try {
    const reply = await send(method, address, { body: sent, headers: { "Idempotency-Key": id } });
    return Number(reply.headers.get("ETag")?.replace(/\D/g, ""));
  } catch (error) {
    if (error.code !== "already_saved") throw error;
    return (await readAll(`/datasets/${dataset}/changes`)).items.find((x) => x.request === id).version;
  }
}

/** @param {Write} write @param {Partial<Write>} outcome */
function settle(write, outcome) {
  Object.assign(write, outcome);
  for (const other of waitingWrites.value) {
    if (other.undoes === write.id) other.body.version = write.version;
  }
  const list = write.refusal ? refusedWrites : savedWrites;
  batch(() => {
    waitingWrites.value = waitingWrites.value.filter((other) => other !== write);
    list.value = [...list.value, write];
    delay.value = null;
  });
  shelve();
}

async function sendAll() {
  if (sending) return;
  sending = true;
  for (let wait = 250; waitingWrites.value.length; ) {
    const [write] = waitingWrites.value;
    try {
      settle(write, { version: await deliver(write) });
      wait = 250;
    } catch (error) {
      if (error.transient || error.status === 401) {
        delay.value = error;
        shelve();
        wait = Math.min(2 * wait, 4000);
        do await pause(wait);
        while (keyProblem.value);
      } else {
        settle(write, { refusal: { detail: error.message, code: error.code } });
      }
    }
  }
  sending = false;
  refresh();
}

/** @param {Write[]} writes */
export function enqueue(...writes) {
  waitingWrites.value = [...waitingWrites.value, ...writes];
  shelve();
  sendAll();
}

/** @param {Write} write */
export function discard(write) {
  refusedWrites.value = refusedWrites.value.filter((other) => other !== write);
  shelve();
}

/** Resolves once the service has all that is waiting, and fails if that cannot be soon. */
export async function allSaved() {
  while (waitingWrites.value.length) {
    if (delay.value) throw new Error("Your latest labels are not saved yet. Try again once they are.");
    await pause(50);
  }
}

/** So that the next person to sign in does not send them. */
export function discardAll() {
  waitingWrites.value = refusedWrites.value = [];
  shelve();
}

/** Takes over what closed tabs left unsent. */
export function resumeWrites() {
  for (const name of Object.keys(localStorage).filter((key) => key.startsWith(SHELF) && key !== shelf)) {
    /** @type {{writes: Write[], time: number}} */
    const { writes, time } = JSON.parse(localStorage[name]);
    if (Date.now() - time < ABANDONED) continue;
    localStorage.removeItem(name);
    refusedWrites.value = [...refusedWrites.value, ...writes.filter((write) => write.refusal)];
    enqueue(...writes.filter((write) => !write.refusal));
  }
}

for (const name of ["pagehide", "pageshow"]) {
  addEventListener(name, () => {
    closed = name === "pagehide";
    shelve();
  });
}
setInterval(() => {
  shelve();
  resumeWrites();
}, ABANDONED / 6);
addEventListener("beforeunload", (event) => {
  if (waitingWrites.value.length) event.preventDefault();
});
