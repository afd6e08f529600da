// Preact, htm and signals under one name. A string in a template becomes a text node, never markup.

import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export {
  useEffect,
  useErrorBoundary,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "../vendor/hooks.js";
export { batch, effect, signal } from "../vendor/signals.js";

export const html = htm.bind(h);

/** @param {unknown[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * For a callback that outlives the render that made it.
 * @template T
 * @param {T} value
 */
export function useLatest(value) {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/**
 * Keys that are pressed outside fields and dialogs. The handler returns true for one that it took.
 * @param {(event: KeyboardEvent) => unknown} handler
 */
export function useKeys(handler) {
  const latest = useLatest(handler);
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function listen(event) {
      const target = /** @type {Element} */ (event.target);
      const typing = target.closest("input:not([type=checkbox]), textarea, select, dialog");
      if (!typing && !event.repeat && latest.current(event)) event.preventDefault();
    }
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}

/** @param {KeyboardEvent} event */
export const isPlain = (event) => !(event.ctrlKey || event.metaKey || event.altKey);
