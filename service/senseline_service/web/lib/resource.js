// Replies of the API as state. A view that is visited again shows its last data at once, and then the latest.

import { pause, read, readAll, url } from "./api.js";
import { savedWrites } from "./outbox.js";
import { revision } from "./revision.js";
import { key } from "./session.js";
import { effect, useLatest, useLayoutEffect, useRef, useState } from "./ui.js";

const MOST_CACHED = 40;
const POLL = 400;

/** @type {Map<string, Resource>} */
const cache = new Map();
effect(() => {
  void key.value; // another key has other datasets
  cache.clear();
});

/** @param {string} name @param {Resource} resource */
function remember(name, resource) {
  cache.delete(name);
  if (resource.data) cache.set(name, resource);
  if (cache.size > MOST_CACHED) cache.delete([...cache.keys()][0]);
}

/** Runs `task` one at a time. Calls that come meanwhile cause one more run. */
function coalesced(task) {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await task();
    }
    running = false;
  };
}

/**
 * @param {string | null | undefined | false} path nothing is asked for without one
 * @param {Query} [query]
 * @param {object} [options]
 * @param {boolean} [options.live] ask again whenever this tab has changed something
 * @param {unknown} [options.stamp] ask again when this changes
 * @param {(data: any) => boolean} [options.poll] ask again for as long as this holds
 * @param {boolean} [options.keep] show the last address's data until this one's comes
 * @param {boolean} [options.fresh] never show what an earlier visit got
 * @param {boolean} [options.all] every page of a list
 * @param {object} [options.body] for a POST that changes nothing
 * @returns {Resource}
 */
export function useGet(path, query, { live, stamp, poll, keep, fresh, all, body } = {}) {
  const address = path ? url(path, query) : "";
  const name = address + (body ? JSON.stringify(body) : "");
  const [last, setLast] = useState({ name: "", resource: /** @type {Resource} */ ({ since: 0 }) });
  const load = useRef(() => {});
  const shouldPoll = useLatest(poll);

  useLayoutEffect(() => {
    const left = new AbortController();
    load.current = coalesced(async () => {
      if (!address || left.signal.aborted) return;
      const since = savedWrites.peek().length;
      /** @type {Resource} */
      const resource = await (all
        ? readAll(path || "", query, left.signal)
        : read(address, left.signal, body)
      ).then(
        (data) => ({ data, since }),
        (error) => ({ error, since }),
      );
      if (left.signal.aborted) return;
      if (!fresh) remember(name, resource);
      setLast({ name, resource });
      if (resource.data && shouldPoll.current?.(resource.data)) {
        await pause(POLL);
        if (!left.signal.aborted) load.current();
      }
    });
    return () => left.abort();
  }, [name]);
  useLayoutEffect(() => void load.current(), [name, stamp, live && revision.value]);

  if (!address) return { since: 0 };
  if (last.name === name) return last.resource;
  return (
    cache.get(name) ?? (keep && last.resource.data ? { ...last.resource, outdated: true } : { since: 0 })
  );
}
