// The public API. Requests end when the reader leaves the view that made them.

let current = new AbortController();

export function startView() {
  current.abort();
  current = new AbortController();
  return current.signal;
}

export function url(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return `/v1${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

// The key lasts as long as the tab. No cookie holds it, so no other page can make the browser send it.
export const key = () => sessionStorage.getItem("key");
export const setKey = (value) => (value ? sessionStorage.setItem("key", value) : sessionStorage.removeItem("key"));

export async function send(method, address, body, signal = current.signal) {
  const json = body !== undefined && !(body instanceof FormData);
  const headers = { ...(json && { "Content-Type": "application/json" }), ...(key() && { Authorization: `Bearer ${key()}` }) };
  const response = await fetch(address, { method, headers, body: json ? JSON.stringify(body) : body, signal }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("Senseline does not answer. Start it, then reload.");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  throw Object.assign(new Error(problem.detail), problem);
}

async function request(...parts) {
  const response = await send(...parts);
  return { data: response.status === 204 ? null : await response.json(), status: response.status };
}

export const get = async (path, query) => (await request("GET", url(path, query))).data;
export const post = async (path, body, query) => (await request("POST", url(path, query), body)).data;
export const remove = (path) => request("DELETE", url(path));

export async function pause(milliseconds) {
  const { signal } = current;
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

// For what a worker computes on first request.
export async function whenReady(path, query) {
  for (let delay = 100; ; delay = Math.min(delay * 1.4, 1500)) {
    const { data, status } = await request("GET", url(path, query));
    if (status === 200) return data;
    await pause(delay);
  }
}

export async function all(path, query) {
  const first = await get(path, query);
  while (first.items.length < first.total) {
    first.items = first.items.concat((await get(path, { ...query, offset: first.items.length })).items);
  }
  return first;
}
