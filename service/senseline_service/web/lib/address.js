// The address after the # is the state of a view. Nothing else says what is shown.

import { signal } from "./ui.js";

function read() {
  const hash = location.hash.slice(1);
  const [path] = hash.split("?", 1);
  return { path: path || "/", query: Object.fromEntries(new URLSearchParams(hash.slice(path.length))) };
}

export const address = signal(read());

/** @param {Query} query */
export function queryString(query) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

/** @type {(path: string, query?: Query) => string} */
export const href = (path, query = {}) => `#${path}${queryString(query)}`;

/** This view, with some of its state changed. @param {Query} change */
export const here = (change) => href(address.value.path, { ...address.value.query, ...change });

/** A step that Back returns from. @param {string} to */
export function go(to) {
  location.hash = to;
  address.value = read();
}

/** In place of the present step. @param {string} to */
export function replace(to) {
  history.replaceState(history.state, "", to);
  address.value = read();
}

/** For typing, sorting and selecting, which would otherwise fill the history. @param {Query} change */
export const adjust = (change) => replace(here(change));

addEventListener("hashchange", () => {
  address.value = read();
});
