// The public API.

import { queryString } from "./address.js";
import { key } from "./session.js";
import { signal } from "./ui.js";

const TRANSIENT = [0, 408, 429, 502, 503, 504];

/** An error reply. Its `status` is 0 if the service did not answer. */
export class Problem extends Error {
  /** @param {{status: number, detail: string, code?: string, field?: string, choices?: string[], faults?: object[]}} body */
  constructor({ status, detail, code, field, choices, faults }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.field = field;
    this.choices = choices;
    this.faults = faults;
    this.transient = TRANSIENT.includes(status);
  }
}

export const offline = signal(false);
/** Set while the service asks for a key. */
export const keyProblem = signal(/** @type {Problem | null} */ (null));

/** @type {(path: string, query?: Query) => string} */
export const url = (path, query = {}) => `/v1${path}${queryString(query)}`;

/** @param {Error} error */
function unanswered(error) {
  if (error.name === "AbortError") return error;
  offline.value = true;
  return new Problem({ status: 0, detail: "Senseline does not answer. Check that it is running." });
}

/**
 * @param {string} method
 * @param {string} address
 * @param {{body?: object, headers?: Record<string, string>, signal?: AbortSignal}} [options]
 */
export async function send(method, address, { body, headers = {}, signal } = {}) {
  const isForm = body instanceof FormData;
  const response = await fetch(address, {
    method,
    signal,
    body: isForm ? body : JSON.stringify(body),
    headers: {
      ...(body && !isForm && { "Content-Type": "application/json" }),
      ...(key.peek() && { Authorization: `Bearer ${key.peek()}` }),
      ...headers,
    },
  }).catch((error) => Promise.reject(unanswered(error)));
  offline.value = false;
  if (response.ok) return response;
  const { status } = response;
  const said = await response.json().catch(() => ({ detail: `The service answered ${status}.` }));
  signal?.throwIfAborted(); // a reply that was cut off must not replace another request's reason
  const problem = new Problem({ ...said, status });
  if (status === 401) keyProblem.value = problem;
  throw problem;
}

/** A reply can break off after its first bytes. @param {Response} response */
export const jsonOf = (response) => response.json().catch((error) => Promise.reject(unanswered(error)));

/** @type {(path: string, query?: Query) => Promise<any>} */
export const get = (path, query) => send("GET", url(path, query)).then(jsonOf);
/** @type {(path: string, body?: object, headers?: Record<string, string>) => Promise<any>} */
export const post = (path, body, headers) => send("POST", url(path), { body, headers }).then(jsonOf);
/** @type {(path: string, body: object) => Promise<any>} */
export const patch = (path, body) => send("PATCH", url(path), { body }).then(jsonOf);
/** @param {string} path */
export const remove = (path) => send("DELETE", url(path));

/** @type {(milliseconds: number, signal?: AbortSignal) => Promise<void>} */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

/**
 * A request that changes nothing. It is repeated while the service is away, or a worker is still computing.
 * @type {(address: string, signal?: AbortSignal, body?: object) => Promise<any>}
 */
export async function read(address, signal, body) {
  for (let delay = 100; ; delay = Math.min(delay * 1.5, 2000)) {
    try {
      const response = await send(body ? "POST" : "GET", address, { signal, body });
      if (response.status !== 202) return await jsonOf(response);
    } catch (error) {
      if (!error.transient) throw error;
    }
    await pause(delay, signal);
  }
}

/** Every page of a list. @type {(path: string, query?: Query, signal?: AbortSignal) => Promise<Page<any>>} */
export async function readAll(path, query, signal) {
  let items = [];
  for (;;) {
    const page = await read(url(path, { ...query, offset: items.length }), signal);
    items = items.concat(page.items);
    if (items.length >= page.total || !page.items.length) return { ...page, items };
  }
}
