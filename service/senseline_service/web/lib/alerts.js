// An action's failure is shown, never lost in the console.

import { signal, useRef, useState } from "./ui.js";

export const failure = signal(/** @type {Error | null} */ (null));

/**
 * An action that cannot be started again while it runs, so that a double click does it once.
 * @param {((event: any) => unknown) | undefined} action
 * @returns {[(event?: any) => Promise<void>, boolean]} the guarded action, and whether it is running
 */
export function useAction(action) {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  async function run(event) {
    if (running.current) return;
    try {
      const result = action?.(event);
      if (!(result instanceof Promise)) return;
      running.current = true;
      setBusy(true);
      failure.value = null;
      await result;
    } catch (error) {
      failure.value = error;
    } finally {
      running.current = false;
      setBusy(false);
    }
  }
  return [run, busy];
}
